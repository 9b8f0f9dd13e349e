/* One operation with its operands and result, as the tool's study/binary/cases.py lays it out. */
#ifndef STUDY_BINARY_OPERATIONS_H
#define STUDY_BINARY_OPERATIONS_H

#include "point.h"

enum {
    STUDY_ADD,
    STUDY_ADD_THREE,
    STUDY_REDUCE,
    STUDY_MULTIPLY,
    STUDY_SQUARE,
    STUDY_INVERT,
    STUDY_MULTIPLY_POINT
};

typedef struct {
    union {
        struct {
            element a, b, c;
        } elements;
        wide_element product;
        struct {
            element scalar;
            affine_point point;
        } multiple;
    } in;
    union {
        element value;
        affine_point point;
    } out;
} study_case;

/* Leaves the operands as they are. */
void study_operate(uint8_t operation, study_case *job);

#endif
