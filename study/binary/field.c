/* The build's choice of methods. Without STUDY_PRODUCT, multiplication is by shift-and-add. */
#include "field.h"

#ifndef STUDY_REDUCTION
#define STUDY_REDUCTION gf_reduce_by_word
#endif
#ifndef STUDY_SQUARING
#define STUDY_SQUARING poly_square_by_table
#endif
#ifndef STUDY_INVERSION
#define STUDY_INVERSION gf_invert_optimised_eea
#endif

void gf_reduce(word *result, wide_element product)
{
    STUDY_REDUCTION(result, product);
}

#ifdef STUDY_PRODUCT

void gf_multiply(word *result, const word *a, const word *b)
{
    wide_element product;
    STUDY_PRODUCT(product, a, b);
    STUDY_REDUCTION(result, product);
}

#else

/* The paper's algorithm 3, which reduces as it goes. */
void gf_multiply(word *result, const word *a, const word *b)
{
    element shifted, sum = {0};
    memcpy(shifted, b, sizeof shifted);
    word mask = 1;
    for (unsigned bits_left = DEGREE;;) {
        if (*a & mask) {
            poly_accumulate(sum, shifted);
        }
        if (!--bits_left) {
            break;
        }
        poly_shift_left(shifted, 0);
        if (poly_bit(shifted, DEGREE)) {
            poly_accumulate(shifted, gf_modulus);
        }
        mask = (word)(mask << 1);
        if (!mask) {
            mask = 1;
            a++;
        }
    }
    memcpy(result, sum, sizeof sum);
}

#endif

void gf_square(word *result, const word *a)
{
    wide_element product;
    STUDY_SQUARING(product, a);
    STUDY_REDUCTION(result, product);
}

void gf_invert(word *result, const word *a)
{
    STUDY_INVERSION(result, a);
}
