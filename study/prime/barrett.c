/* Barrett's reduction, with half products for the quotient and for its multiple of p. */
#include "field.h"

/* The product's lower half, the reciprocal's fraction and the rounding each cost the quotient
 * about 1, and the skipped columns at most 1/8. */
#define LARGEST_SHORTFALL 3

void study_reduce(mitecc_limb *result, mitecc_limb *product)
{
    const mitecc_limb *high = product + STUDY_LIMBS;

    /* high * study_reciprocal, from two columns below its upper half. */
    mitecc_limb columns[STUDY_LIMBS + 2];
    mitecc_limb *quotient = columns + 2;
    columns[0] = columns[1] = 0;
    for (size_t i = 0; i < STUDY_LIMBS; i++) {
        uint8_t count = i + 2 < STUDY_LIMBS ? (uint8_t)(i + 2) : STUDY_LIMBS;
        quotient[i] = study_add_row(quotient + i - count, study_reciprocal + STUDY_LIMBS - count,
                                    high[i], count);
    }
    (void)study_integer_add(quotient, quotient, high, MITECC_ALL_ONES);

    for (size_t i = 0; i < STUDY_LIMBS; i++) {
        (void)study_add_row(product + i, study_negated_prime, quotient[i],
                            (uint8_t)(STUDY_LIMBS + 1 - i));
    }
    mitecc_limb top = product[STUDY_LIMBS];
    mitecc_limbs_copy(result, product, STUDY_LIMBS);
    for (uint8_t i = 0; i < LARGEST_SHORTFALL; i++) {
        top = study_subtract_prime(result, top);
    }
}
