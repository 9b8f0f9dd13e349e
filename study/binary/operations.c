#include "operations.h"

/* A bit for each operation that is linked. */
#ifndef STUDY_OPERATIONS
#define STUDY_OPERATIONS 0xffU
#endif

#define IS(wanted) ((STUDY_OPERATIONS >> (wanted) & 1U) && operation == (wanted))

void study_operate(uint8_t operation, study_case *job)
{
    const word *a = job->in.elements.a, *b = job->in.elements.b, *c = job->in.elements.c;
    word *result = job->out.value;
    if (IS(STUDY_ADD)) {
        poly_add(result, a, b);
    } else if (IS(STUDY_ADD_THREE)) {
        poly_add_three(result, a, b, c);
    } else if (IS(STUDY_REDUCE)) {
        wide_element product;
        memcpy(product, job->in.product, sizeof product);
        gf_reduce(result, product);
    } else if (IS(STUDY_MULTIPLY)) {
        gf_multiply(result, a, b);
    } else if (IS(STUDY_SQUARE)) {
        gf_square(result, a);
    } else if (IS(STUDY_INVERT)) {
        gf_invert(result, a);
    } else if (IS(STUDY_MULTIPLY_POINT)) {
        point_multiply(&job->out.point, job->in.multiple.scalar, &job->in.multiple.point);
    }
}
