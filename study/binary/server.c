/* Serves the case in buffer 0, on an AVR, where words need no alignment. */
#include <firmware.h>

#include "operations.h"

int firmware_serve(const mitecc_hooks *hooks)
{
    (void)hooks;
    study_operate(mailbox.operation, (study_case *)firmware_buffer(0));
    return MITECC_OK;
}
