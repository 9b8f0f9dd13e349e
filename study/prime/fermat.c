/* Inversion as the power p - 2, by a fixed chain. */
#include "field.h"

/* Rows of a count, and a formula of one instruction to run that often. A count of 0 ends them. */
extern const uint8_t study_inversion_chain[][4];

void study_invert(mitecc_machine *machine)
{
    for (size_t row = 0; mitecc_rom_byte(study_inversion_chain[row]); row++) {
        for (uint8_t left = mitecc_rom_byte(study_inversion_chain[row]); left; left--) {
            mitecc_interpret(machine, study_inversion_chain[row] + 1);
        }
    }
}
