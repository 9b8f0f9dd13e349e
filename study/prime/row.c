/* The inner loop of Barrett's and Montgomery's reductions. */
#include "limb_products.h"

mitecc_limb study_add_row(mitecc_limb *number, const mitecc_limb *row, mitecc_limb factor,
                          uint8_t count)
{
    return study_scan_row(number, row, factor, count);
}
