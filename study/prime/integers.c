/* Multi-precision addition and subtraction in C. */
#include "field.h"

mitecc_limb study_integer_add(mitecc_limb *sum, const mitecc_limb *a, const mitecc_limb *b,
                              mitecc_limb mask)
{
    mitecc_wide column = 0;
    for (const mitecc_limb *end = a + STUDY_LIMBS; a != end;) {
        column = (mitecc_wide)(column + *a++ + (*b++ & mask));
        *sum++ = (mitecc_limb)column;
        column >>= MITECC_LIMB_BITS;
    }
    return (mitecc_limb)column;
}

/* a - b is a + ~b + 1, which carries unless the subtraction borrows. */
mitecc_limb study_integer_subtract(mitecc_limb *difference, const mitecc_limb *a,
                                   const mitecc_limb *b)
{
    mitecc_wide column = 1;
    for (const mitecc_limb *end = a + STUDY_LIMBS; a != end;) {
        column = (mitecc_wide)(column + *a++ + (mitecc_limb) ~*b++);
        *difference++ = (mitecc_limb)column;
        column >>= MITECC_LIMB_BITS;
    }
    return (mitecc_limb)(column ^ 1U);
}

mitecc_limb study_subtract_prime(mitecc_limb *number, mitecc_limb top)
{
    top = (mitecc_limb)(top - study_integer_subtract(number, number, study_prime));
    return (mitecc_limb)(top +
                         study_integer_add(number, number, study_prime, mitecc_sign_mask(top)));
}
