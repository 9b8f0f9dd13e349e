#include "polynomial.h"

bool poly_equals_word(const word *a, word low)
{
    for (word_count i = 1; i < WORDS; i++) {
        if (a[i]) {
            return false;
        }
    }
    return a[0] == low;
}

void poly_add(word *sum, const word *a, const word *b)
{
    for (word_count i = 0; i < WORDS; i++) {
        sum[i] = a[i] ^ b[i];
    }
}

void poly_add_three(word *sum, const word *a, const word *b, const word *c)
{
    for (word_count i = 0; i < WORDS; i++) {
        sum[i] = a[i] ^ b[i] ^ c[i];
    }
}

void poly_shift_right(word *a)
{
    word above = 0;
    for (word_count i = WORDS; i--;) {
        word current = a[i];
        a[i] = (word)(current >> 1 | above << (WORD_BITS - 1));
        above = current;
    }
}

unsigned poly_length(const word *a, word_count count)
{
    while (count && !a[count - 1]) {
        count--;
    }
    unsigned length = count * WORD_BITS;
    if (count) {
        for (word top = a[count - 1]; !(top >> (WORD_BITS - 1)); top = (word)(top << 1)) {
            length--;
        }
    }
    return length;
}
