/* The way into Montgomery's form and out of it, once for a point multiplication. */
#include "field.h"

extern const uint8_t study_formula_enter[], study_formula_leave[];

void study_montgomery_point_multiply(mitecc_machine *machine)
{
    mitecc_interpret(machine, study_formula_enter);
    study_point_multiply(machine);
    mitecc_set(machine, MITECC_T2, 1);
    mitecc_interpret(machine, study_formula_leave);
}
