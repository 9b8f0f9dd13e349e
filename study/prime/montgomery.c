/* Montgomery's reduction, by rows, apart from the product (Koç's SOS). It divides by R. */
#include "limb_products.h"

void study_reduce(mitecc_limb *result, mitecc_limb *product)
{
    /* A row clears its lowest limb, which then keeps the row's carry for the upper half. */
    for (mitecc_limb *limb = product; limb != product + STUDY_LIMBS; limb++) {
        mitecc_limb factor = (mitecc_limb)study_limb_product(*limb, study_negated_inverse);
        *limb = study_add_row(limb, study_prime, factor, STUDY_LIMBS);
    }
    mitecc_limb top = study_integer_add(result, product, product + STUDY_LIMBS, MITECC_ALL_ONES);
    (void)study_subtract_prime(result, top);
}
