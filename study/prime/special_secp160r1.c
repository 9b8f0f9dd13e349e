/* Reduction modulo 2^160 - d, where d = 2^31 + 1, by shifts and additions. */
#include "field.h"

typedef union {
    uint32_t value; /* every target is little-endian */
    mitecc_limb limbs[STUDY_LANE_LIMBS];
} lane;

/* result = low + high * d. Returns the part above 2^160. */
static uint32_t fold(mitecc_limb *result, const mitecc_limb *low, const mitecc_limb *high)
{
    const mitecc_limb *shifted = high;
    mitecc_limb below = 0;
    mitecc_wide sum = 0;
    for (size_t i = 0; i < STUDY_LIMBS; i++) {
        sum = (mitecc_wide)(sum + low[i] + high[i]);
        if (i + 1 >= STUDY_LANE_LIMBS) {
            sum += (mitecc_limb)(below >> 1 | *shifted << (MITECC_LIMB_BITS - 1));
            below = *shifted++;
        }
        result[i] = (mitecc_limb)sum;
        sum >>= MITECC_LIMB_BITS;
    }
    lane top;
    for (size_t i = 0; i < STUDY_LANE_LIMBS; i++) {
        top.limbs[i] = high[STUDY_LIMBS - STUDY_LANE_LIMBS + i];
    }
    return (uint32_t)((top.value >> 1) + sum);
}

/* The first fold overflows by t. Adding (t + 1) * d then carries just when that gives the reduced
 * value; when it does not, adding p takes one d off again. */
void study_reduce(mitecc_limb *result, mitecc_limb *product)
{
    const lane excess = {fold(result, product, product + STUDY_LIMBS) + 1};
    for (size_t i = 0; i < STUDY_LIMBS; i++) {
        product[i] = i < STUDY_LANE_LIMBS ? excess.limbs[i] : 0;
    }
    mitecc_limb carry = (mitecc_limb)fold(result, result, product);
    (void)study_integer_add(result, result, study_prime, (mitecc_limb)(carry - 1U));
}
