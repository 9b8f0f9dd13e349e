/* The affine group law: an inversion, two products and a square for each operation. */
#include "point.h"

/* p += q, given the slope of their line and the sum of their x. */
static void follow_line(affine_point *p, const word *slope, const word *x_sum)
{
    element x, rise;
    gf_square(x, slope);
    poly_add_three(x, x, slope, x_sum);
    x[0] ^= 1U;
    poly_add(rise, p->x, x);
    gf_multiply(rise, rise, slope);
    poly_add_three(p->y, p->y, rise, x);
    memcpy(p->x, x, sizeof x);
}

void affine_double(affine_point *p)
{
    if (poly_equals_word(p->x, 0)) {
        memset(p, 0, sizeof *p);
        return;
    }
    element slope, x_sum = {0};
    gf_invert(slope, p->x);
    gf_multiply(slope, slope, p->y);
    poly_accumulate(slope, p->x);
    follow_line(p, slope, x_sum);
}

void affine_add(affine_point *p, const affine_point *q)
{
    if (affine_is_infinity(q)) {
        return;
    }
    if (affine_is_infinity(p)) {
        *p = *q;
        return;
    }
    element x_sum, y_sum, slope;
    poly_add(x_sum, p->x, q->x);
    poly_add(y_sum, p->y, q->y);
    if (!poly_equals_word(x_sum, 0)) {
        gf_invert(slope, x_sum);
        gf_multiply(slope, slope, y_sum);
        follow_line(p, slope, x_sum);
    } else if (poly_equals_word(y_sum, 0)) {
        affine_double(p);
    } else {
        memset(p, 0, sizeof *p);
    }
}
