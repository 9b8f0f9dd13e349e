/* The paper's m-ary method, for m = 2^STUDY_DIGIT_BITS. With one bit it is the left-to-right binary
 * method. The table is affine, and so is the sum unless STUDY_PROJECTIVE is defined. */
#include "point.h"

#ifndef STUDY_DIGIT_BITS
#define STUDY_DIGIT_BITS 1
#endif

#define MULTIPLES ((uint_fast8_t)((1 << STUDY_DIGIT_BITS) - 1))

#ifdef STUDY_PROJECTIVE
typedef projective_point sum_point;
#define SUM_DOUBLE projective_double
#define SUM_ADD projective_add
#define SUM_TO_AFFINE projective_to_affine
#else
typedef affine_point sum_point;
#define SUM_DOUBLE affine_double
#define SUM_ADD affine_add
#define SUM_TO_AFFINE(result, sum) (*(result) = *(sum))
#endif

void point_multiply(affine_point *result, const word *scalar, const affine_point *p)
{
    affine_point multiples[MULTIPLES]; /* p, 2 p, ... */
    multiples[0] = *p;
    for (uint_fast8_t i = 1; i < MULTIPLES; i++) {
        multiples[i] = multiples[i - 1];
        affine_add(&multiples[i], p);
    }
    sum_point sum;
    memset(&sum, 0, sizeof sum);
    uint_fast8_t digit = 0;
    for (unsigned bit = DEGREE; bit--;) {
        SUM_DOUBLE(&sum);
        digit = (uint_fast8_t)(digit << 1 | poly_bit(scalar, bit));
        if (digit && bit % STUDY_DIGIT_BITS == 0) {
            SUM_ADD(&sum, &multiples[digit - 1]);
            digit = 0;
        }
    }
    SUM_TO_AFFINE(result, &sum);
}
