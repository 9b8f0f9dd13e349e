/* The paper's algorithms 4, 5 and 6 up to their reduction, and its squaring. */
#include "polynomial.h"

#define WINDOW_BITS 4
#define WINDOW_VALUES (1 << WINDOW_BITS)

void poly_multiply_right_to_left(wide_element product, const word *a, const word *b)
{
    element shifted;
    word overflow = 0; /* the word above `shifted` */
    memcpy(shifted, b, sizeof shifted);
    memset(product, 0, sizeof(wide_element));
    for (word mask = 1;;) {
        for (word_count j = 0; j < WORDS; j++) {
            if (a[j] & mask) {
                poly_accumulate(product + j, shifted);
                product[j + WORDS] ^= overflow;
            }
        }
        mask = (word)(mask << 1);
        if (!mask) {
            return;
        }
        overflow = (word)(overflow << 1 | poly_shift_left(shifted, 0));
    }
}

void poly_multiply_left_to_right(wide_element product, const word *a, const word *b)
{
    memset(product, 0, sizeof(wide_element));
    for (word mask = (word)1 << (WORD_BITS - 1);;) {
        for (word_count j = 0; j < WORDS; j++) {
            if (a[j] & mask) {
                poly_accumulate(product + j, b);
            }
        }
        mask >>= 1;
        if (!mask) {
            return;
        }
        poly_shift_left(product + WORDS, poly_shift_left(product, 0));
    }
}

static void shift_by_window(wide_element product)
{
    word carry = 0;
    for (word_count i = 0; i < WIDE_WORDS; i++) {
        word current = product[i];
        product[i] = (word)(current << WINDOW_BITS | carry);
        carry = current >> (WORD_BITS - WINDOW_BITS);
    }
}

void poly_multiply_windowed(wide_element product, const word *a, const word *b)
{
    element multiples[WINDOW_VALUES];
    memset(multiples[0], 0, sizeof(element));
    memcpy(multiples[1], b, sizeof(element));
    for (word_count u = 2; u < WINDOW_VALUES; u += 2) {
        memcpy(multiples[u], multiples[u / 2], sizeof(element));
        poly_shift_left(multiples[u], 0);
        poly_add(multiples[u + 1], multiples[u], b);
    }
    memset(product, 0, sizeof(wide_element));
    for (word_count shift = WORD_BITS - WINDOW_BITS;; shift -= WINDOW_BITS) {
        for (word_count j = 0; j < WORDS; j++) {
            poly_accumulate(product + j, multiples[a[j] >> shift & (WINDOW_VALUES - 1)]);
        }
        if (!shift) {
            return;
        }
        shift_by_window(product);
    }
}

/* Moves bit i of the word's lower half to bit 2i. */
static word spread(word half)
{
    static const uint8_t nibbles[16] = {0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15,
                                        0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55};
    word result = 0;
    for (word_count bit = 0; bit < WORD_BITS / 2; bit += 4) {
        result |= (word)((word)nibbles[half >> bit & 15U] << 2 * bit);
    }
    return result;
}

void poly_square_by_table(wide_element product, const word *a)
{
    for (word_count i = 0; i < WORDS; i++) {
        *product++ = spread(a[i]);
        *product++ = spread(a[i] >> WORD_BITS / 2);
    }
}
