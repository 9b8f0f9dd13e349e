/* Points of y^2 + xy = x^3 + x^2 + b. Each function takes any points of the curve. */
#ifndef STUDY_BINARY_POINT_H
#define STUDY_BINARY_POINT_H

#include "field.h"

extern const element curve_b; /* generated */

/* Infinity is (0, 0), which is not on the curve. */
typedef struct {
    element x, y;
} affine_point;

/* Lopez and Dahab's coordinates, for (x / z, y / z^2). Infinity has z = 0. */
typedef struct {
    element x, y, z;
} projective_point;

static inline bool affine_is_infinity(const affine_point *p)
{
    return poly_equals_word(p->x, 0) && poly_equals_word(p->y, 0);
}

/* p = 2 p, and p += q. */
void affine_double(affine_point *p);
void affine_add(affine_point *p, const affine_point *q);
void projective_double(projective_point *p);
void projective_add(projective_point *p, const affine_point *q);

void projective_to_affine(affine_point *result, const projective_point *p);

/* By the method that the build chooses: see scalar.c. The scalar has at most DEGREE bits. */
void point_multiply(affine_point *result, const word *scalar, const affine_point *p);

#endif
