/* GF(2^m). Operands are reduced, and a result may be one of them. */
#ifndef STUDY_BINARY_FIELD_H
#define STUDY_BINARY_FIELD_H

#include "polynomial.h"

/* These and gf_reduce_fixed are generated for each field. The taps are the powers in the modulus
 * below DEGREE. They end with 0, and each is at least two words short of DEGREE. */
extern const element gf_modulus;
extern const uint8_t gf_taps[];

/* A reduction overwrites the product. */
void gf_reduce_by_bit(word *result, wide_element product);
void gf_reduce_by_word(word *result, wide_element product);
void gf_reduce_fixed(word *result, wide_element product);

/* `a` is not zero. */
void gf_invert_eea(word *result, const word *a);
void gf_invert_optimised_eea(word *result, const word *a);
void gf_invert_maia(word *result, const word *a);

/* By the methods that the build chooses: see field.c. */
void gf_reduce(word *result, wide_element product);
void gf_multiply(word *result, const word *a, const word *b);
void gf_square(word *result, const word *a);
void gf_invert(word *result, const word *a);

#endif
