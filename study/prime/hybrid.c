/* Gura's hybrid with d = 2: columns of blocks, and within a block two rows of two limbs. */
#include "limb_products.h"

#define BLOCKS ((STUDY_LIMBS + 1) / 2)

/* An odd number of limbs leaves the last block half empty. */
STUDY_INLINE mitecc_limb upper_limb(const mitecc_limb *number, size_t block)
{
    return STUDY_LIMBS % 2 && block == BLOCKS - 1 ? 0 : number[2 * block + 1];
}

void study_product(mitecc_limb *product, const mitecc_limb *a, const mitecc_limb *b)
{
    mitecc_wide sums[4] = {0, 0, 0, 0};
    for (size_t column = 0; column < STUDY_LIMBS; column++) {
        size_t first = column < BLOCKS ? 0 : column - (BLOCKS - 1);
        for (size_t i = first; i <= column - first; i++) {
            const mitecc_limb a_low = a[2 * i];
            const mitecc_limb a_high = upper_limb(a, i);
            const mitecc_limb b_low = b[2 * (column - i)];
            const mitecc_limb b_high = upper_limb(b, column - i);
            study_accumulate(sums, a_low, b_low);
            study_accumulate(sums + 1, a_low, b_high);
            study_accumulate(sums + 1, a_high, b_low);
            study_accumulate(sums + 2, a_high, b_high);
        }
        sums[1] += sums[0] >> MITECC_LIMB_BITS;
        *product++ = (mitecc_limb)sums[0];
        *product++ = (mitecc_limb)sums[1];
        sums[0] = (mitecc_wide)(sums[2] + (sums[1] >> MITECC_LIMB_BITS));
        sums[1] = sums[3];
        sums[2] = sums[3] = 0;
    }
}
