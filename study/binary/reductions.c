/* Reductions by any modulus of few terms, which they read from gf_taps as they run. */
#include "field.h"

static void flip(word *a, unsigned index)
{
    a[index / WORD_BITS] ^= (word)((word)1 << index % WORD_BITS);
}

void gf_reduce_by_bit(word *result, wide_element product)
{
    unsigned length = poly_length(product, WIDE_WORDS);
    while (length > DEGREE) {
        const unsigned highest = length - 1;
        const uint8_t *tap = gf_taps;
        flip(product, highest);
        do {
            flip(product, highest - DEGREE + *tap);
        } while (*tap++);
        length = poly_length(product, (word_count)(highest / WORD_BITS + 1));
    }
    memcpy(result, product, sizeof(element));
}

/* Adds terms z^power (f - z^DEGREE), where f is the modulus. */
static void fold(word *product, word terms, unsigned power)
{
    const uint8_t *tap = gf_taps;
    do {
        word *const low = product + (power + *tap) / WORD_BITS;
        const word_count bits = (power + *tap) % WORD_BITS;
        low[0] ^= (word)(terms << bits);
        if (bits) {
            low[1] ^= terms >> (WORD_BITS - bits);
        }
    } while (*tap++);
}

void gf_reduce_by_word(word *result, wide_element product)
{
    for (word_count i = WIDE_WORDS - 1; i >= WORDS; i--) {
        if (product[i]) {
            fold(product, product[i], i * WORD_BITS - DEGREE);
        }
    }
    const word excess = product[WORDS - 1] >> DEGREE % WORD_BITS;
    product[WORDS - 1] ^= (word)(excess << DEGREE % WORD_BITS);
    fold(product, excess, 0);
    memcpy(result, product, sizeof(element));
}
