/* The routines that take most of the time, in C. */
#include "polynomial.h"

unsigned poly_length_fast(const word *a, word_count count)
{
    while (!a[--count]) {
        if (!count) {
            return 0;
        }
    }
    word top = a[count];
    unsigned length = count * WORD_BITS + 1U;
    for (word_count half = WORD_BITS / 2; half; half /= 2) {
        if (top >> half) {
            top >>= half;
            length += half;
        }
    }
    return length;
}

void poly_accumulate(word *sum, const word *addend)
{
    for (word_count i = 0; i < WORDS; i++) {
        sum[i] ^= addend[i];
    }
}

word poly_shift_left(word *a, word carry)
{
    for (word_count i = 0; i < WORDS; i++) {
        word current = a[i];
        a[i] = (word)(current << 1 | carry);
        carry = current >> (WORD_BITS - 1);
    }
    return carry;
}

void poly_add_shifted(word *sum, const word *addend, unsigned shift)
{
    const word *const end = sum + WORDS;
    const word_count bits = shift % WORD_BITS;
    sum += shift / WORD_BITS;
    if (bits == 0) {
        do {
            *sum++ ^= *addend++;
        } while (sum != end);
        return;
    }
    word carry = 0;
    do {
        word current = *addend++;
        *sum++ ^= (word)(current << bits | carry);
        carry = current >> (WORD_BITS - bits);
    } while (sum != end);
}
