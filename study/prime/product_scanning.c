/* Comba's product: one column at a time, so that each limb of the result is written once. */
#include "limb_products.h"

void study_product(mitecc_limb *product, const mitecc_limb *a, const mitecc_limb *b)
{
    mitecc_wide sums[2] = {0, 0};
    uint8_t length = 1;
    for (uint8_t column = 1; length; column++) {
        for (uint8_t i = 0; i < length; i++) {
            study_accumulate(sums, a[i], *(b - i));
        }
        *product++ = (mitecc_limb)sums[0];
        sums[0] = (mitecc_wide)(sums[1] + (sums[0] >> MITECC_LIMB_BITS));
        sums[1] = 0;
        if (column < STUDY_LIMBS) {
            b++;
            length++;
        } else {
            a++;
            length--;
        }
    }
    *product = (mitecc_limb)sums[0];
}
