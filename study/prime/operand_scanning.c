/* The schoolbook product: one row for each limb of b. */
#include "limb_products.h"

void study_product(mitecc_limb *product, const mitecc_limb *a, const mitecc_limb *b)
{
    for (size_t i = 0; i < STUDY_LIMBS; i++) {
        product[i] = 0;
    }
    for (size_t i = 0; i < STUDY_LIMBS; i++) {
        product[STUDY_LIMBS + i] = study_scan_row(product + i, a, b[i], STUDY_LIMBS);
    }
}
