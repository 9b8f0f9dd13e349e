/* Lopez and Dahab's formulas: four products to double, and nine to add an affine point. */
#include "point.h"

void projective_double(projective_point *p)
{
    if (poly_equals_word(p->z, 0)) {
        return;
    }
    element bz4;
    gf_square(p->x, p->x);
    gf_square(bz4, p->z);
    gf_multiply(p->z, p->x, bz4); /* Z' = X^2 Z^2 */
    gf_square(bz4, bz4);
    gf_multiply(bz4, bz4, curve_b);
    gf_square(p->x, p->x);
    poly_accumulate(p->x, bz4); /* X' = X^4 + b Z^4 */
    gf_square(p->y, p->y);
    poly_add_three(p->y, p->y, p->z, bz4);
    gf_multiply(p->y, p->y, p->x);
    gf_multiply(bz4, bz4, p->z);
    poly_accumulate(p->y, bz4); /* Y' = X' (Y^2 + Z' + b Z^4) + b Z^4 Z' */
}

void projective_add(projective_point *p, const affine_point *q)
{
    if (affine_is_infinity(q)) {
        return;
    }
    if (poly_equals_word(p->z, 0)) {
        memcpy(p->x, q->x, sizeof p->x);
        memcpy(p->y, q->y, sizeof p->y);
        p->z[0] = 1;
        return;
    }
    element rise, run, denominator, term;
    gf_square(term, p->z);
    gf_multiply(rise, q->y, term);
    poly_accumulate(rise, p->y); /* A = y Z^2 + Y */
    gf_multiply(run, q->x, p->z);
    poly_accumulate(run, p->x); /* B = x Z + X, which is 0 for -q too: then Z' = 0 */
    if (poly_equals_word(run, 0) && poly_equals_word(rise, 0)) {
        projective_double(p);
        return;
    }
    gf_multiply(denominator, p->z, run); /* C = Z B */
    gf_square(p->z, denominator);        /* Z' = C^2 */
    poly_accumulate(term, denominator);
    gf_square(run, run);
    gf_multiply(term, term, run); /* D = B^2 (C + Z^2) */
    gf_square(p->x, rise);
    gf_multiply(rise, rise, denominator);   /* E = A C */
    poly_add_three(p->x, p->x, term, rise); /* X' = A^2 + D + E */
    gf_multiply(term, q->x, p->z);
    poly_accumulate(term, p->x);
    gf_multiply(p->y, rise, term);
    gf_multiply(term, q->y, p->z);
    poly_accumulate(term, p->x);
    gf_multiply(term, term, p->z);
    poly_accumulate(p->y, term); /* Y' = E (X' + x Z') + Z' (X' + y Z') */
}

void projective_to_affine(affine_point *result, const projective_point *p)
{
    if (poly_equals_word(p->z, 0)) {
        memset(result, 0, sizeof *result);
        return;
    }
    element inverse;
    gf_invert(inverse, p->z);
    gf_multiply(result->x, p->x, inverse);
    gf_square(inverse, inverse);
    gf_multiply(result->y, p->y, inverse);
}
