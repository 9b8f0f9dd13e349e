/* Polynomials over GF(2), lowest word first. Each has WORDS words unless it says otherwise. */
#ifndef STUDY_BINARY_POLYNOMIAL_H
#define STUDY_BINARY_POLYNOMIAL_H

#include <limbs/limb.h>
#include <string.h>

#include "words.h"

#define WORDS ((word_count)ELEMENT_WORDS)
#define WIDE_WORDS ((word_count)(2 * ELEMENT_WORDS))

typedef mitecc_limb word;
typedef uint_fast8_t word_count;
typedef word element[WORDS];
typedef word wide_element[WIDE_WORDS];

static inline bool poly_bit(const word *a, unsigned index)
{
    return a[index / WORD_BITS] >> index % WORD_BITS & 1U;
}

/* Whether `a` is the polynomial in the one word `low`. */
bool poly_equals_word(const word *a, word low);

/* A sum may be one of its operands. */
void poly_add(word *sum, const word *a, const word *b);
void poly_add_three(word *sum, const word *a, const word *b, const word *c);

/* a /= z, without the remainder. */
void poly_shift_right(word *a);

/* The degree plus one, or 0 for zero, of `count` words (at least 1). It tries each bit in turn. */
unsigned poly_length(const word *a, word_count count);

/* ---- The critical routines: critical.c, or avr_critical.S ---------------------------------- */

/* As poly_length, by bisection of the top word. */
unsigned poly_length_fast(const word *a, word_count count);

/* sum += addend */
void poly_accumulate(word *sum, const word *addend);

/* a = a z + carry, for a carry of 0 or 1. Returns the bit that leaves the top word. */
word poly_shift_left(word *a, word carry);

/* sum += addend z^shift, where shift <= DEGREE and the result fits. The two do not overlap. */
void poly_add_shifted(word *sum, const word *addend, unsigned shift);

/* ---- Products of two field elements, not reduced. A product overlaps no operand. ------------ */

void poly_multiply_right_to_left(wide_element product, const word *a, const word *b);
void poly_multiply_left_to_right(wide_element product, const word *a, const word *b);
void poly_multiply_windowed(wide_element product, const word *a, const word *b);
void poly_square_by_table(wide_element product, const word *a);

/* Only avr_gfmul.S has these. */
void poly_multiply_gfmul(wide_element product, const word *a, const word *b);
void poly_square_gfmul(wide_element product, const word *a);

#endif
