/* ECDSA signing (FIPS 186-5, 6.4.1). */
#include "../field/division.h"
#include "../point/point.h"
#include "../point/scalar.h"
#include "call.h"
#include "nonce.h"

#define R MITECC_X
#define S MITECC_Y
#define OPERAND MITECC_Z
#define NONCE MITECC_KEPT
/* r plus the odd one of k and -k, from other copies than R and NONCE. A fault that changes either
 * of those, to a constant or to the key, shows when the signature is written. */
#define CHECKSUM (MITECC_KEPT + 1)

static void divide(mitecc_machine *machine, uint8_t quotient, uint8_t dividend, uint8_t divisor)
{
    mitecc_divide(machine, quotient, dividend, divisor, MITECC_CONSTANT_ORDER);
}

static void compute_r(mitecc_machine *machine)
{
    mitecc_step *multiply_base = machine->curve->multiply_base;
    /* -k gives the same r. The comb wants the odd one, and the checksum covers it if made here. */
    (void)mitecc_scalar_make_odd(machine, MITECC_K);
    mitecc_copy(machine, CHECKSUM, MITECC_K, 1);
    machine->steps_owed++;
    multiply_base(machine);
    mitecc_point_check(machine, MITECC_ERROR_FAULT);
    mitecc_field_widen(machine, MITECC_PX);
    /* With a cofactor of 2, an x can be 2n or more. */
    mitecc_scalar_reduce(machine, MITECC_PX);
    mitecc_scalar_reduce(machine, MITECC_PX);
    mitecc_copy(machine, R, MITECC_PX, 1);
    mitecc_scalar_add(machine, CHECKSUM, MITECC_PX, MITECC_ALL_ONES);
}

/* s = d / (k / r) + z / k. So the key is only ever combined with values that depend on the
 * nonce, never with the public r, and no multiplication modulo n is needed. */
static void compute_s(mitecc_machine *machine)
{
    divide(machine, S, NONCE, R);
    mitecc_read_private_key(machine, OPERAND);
    divide(machine, S, OPERAND, S);
    mitecc_read_digest(machine, OPERAND);
    divide(machine, OPERAND, OPERAND, NONCE);
    mitecc_scalar_add(machine, S, OPERAND, MITECC_ALL_ONES);
}

/* Reads both halves back, since a fault here could write another register, such as the nonce. */
static void write_signature(mitecc_machine *machine)
{
    const mitecc_call *call = mitecc_call_of(machine);
    uint8_t size = machine->curve->order_size;
    mitecc_limbs_to_bytes(call->output, mitecc_register(machine, R), size);
    mitecc_limbs_to_bytes(call->output + size, mitecc_register(machine, S), size);
    mitecc_read_scalar(machine, OPERAND, call->output, MITECC_ERROR_FAULT);
    (void)mitecc_scalar_make_odd(machine, NONCE);
    mitecc_scalar_add(machine, OPERAND, NONCE, MITECC_ALL_ONES);
    mitecc_scalar_expect_equal(machine, OPERAND, CHECKSUM);
    mitecc_read_scalar(machine, OPERAND, call->output + machine->curve->order_size,
                       MITECC_ERROR_FAULT);
    mitecc_scalar_expect_equal(machine, OPERAND, S);
    mitecc_confirm(machine);
}

static void sign(mitecc_machine *machine)
{
    uint8_t skipped = 0;
    do {
        mitecc_read_private_key(machine, MITECC_X);
        mitecc_read_digest(machine, MITECC_Y);
        if (machine->status != MITECC_OK) {
            return;
        }
        mitecc_derive_nonce(machine, skipped++);
        compute_r(machine);
        compute_s(machine);
        /* Revealed: r and s are the public result, unless zero, when the nonce is thrown away. */
    } while (
        !mitecc_reveal(mitecc_scalar_is_valid(machine, R) & mitecc_scalar_is_valid(machine, S)));

    if (machine->status == MITECC_OK) {
        write_signature(machine);
    }
}

mitecc_status mitecc_sign(const mitecc_curve *curve, uint8_t *signature, size_t signature_size,
                          const uint8_t *private_key, size_t private_key_size,
                          const uint8_t *digest, size_t digest_size, const mitecc_hooks *hooks)
{
    mitecc_call call;
    mitecc_set_output(&call, signature);
    call.output_size = signature_size;
    call.scalar.bytes = private_key;
    call.scalar.size = private_key_size;
    call.digest.bytes = digest;
    call.digest.size = digest_size;
    call.machine.hooks = hooks;
    return mitecc_perform(&call, curve, sign, MITECC_WORKSPACE_BASE, MITECC_OUTPUT_SIGNATURE);
}
