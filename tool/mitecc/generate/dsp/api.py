"""The functions of the headers in src/dsp/ for one curve, with the checks of src/protocol/."""

from mitecc.curves import PrimeCurve
from mitecc.generate.dsp.frame import Frame
from mitecc.generate.dsp.machine import Machine, Word
from mitecc.generate.dsp.window import emit_multiplication, formula
from mitecc.generate.formulas import Slot
from mitecc.mailbox import Operation, Status

# Each function's buffers, in the order of its arguments.
BUFFERS = {
    Operation.PUBLIC_KEY: ("output", "scalar"),
    Operation.MULTIPLY: ("output", "scalar", "point"),
    Operation.ECDH: ("output", "scalar", "point"),
    Operation.GENERATE_KEY: ("output", "scalar"),
    Operation.CHECK_PUBLIC_KEY: ("point",),
}

# A draw is in range at least half the time, so a working source fails once in 2^128 calls.
_KEY_DRAWS = 128
# An operation's body, the multiplication, the choice of an entry, a formula and a kernel.
_CALL_DEPTH = 5
_RANDOM, _IDLE, _USER = range(3)  # the members of mitecc_hooks


def function_name(curve: PrimeCurve, operation: Operation) -> str:
    return f"mitecc_dsp_{curve.name}_{operation.name.lower()}"


def _find_hook(f: Frame, member: int) -> None:
    """Leaves the hook in the accumulator and in `hook`; zero if there is none."""
    m = f.machine
    m.load(f.hooks)
    with m.when(zero=False):
        m.fetch(f.hooks, _USER)
        m.store(f.user)
        m.fetch(f.hooks, member)
    m.store(f.hook)


def _hooks(f: Frame) -> None:
    """`call_idle`, and `call_random`, which asks for `count` octets at `cursor`."""
    m = f.machine
    for name, member, arguments, status in (
        ("call_idle", _IDLE, [f.user], Status.CANCELLED),
        ("call_random", _RANDOM, [f.user, f.cursor, f.count], Status.RANDOM_FAILED),
    ):
        m.label(name)
        _find_hook(f, member)
        m.branch("pass_on", zero=True)
        m.call_c(f.hook, arguments)
        f.fail_when(status, zero=True)
        f.give(Status.OK)
    m.label("pass_on")
    m.ret()


def _expect(f: Frame, word: Word, value: int, status: Status) -> None:
    f.machine.compute(word, ("xor", value))
    f.fail_when(status, zero=False)


def _expect_pointer(f: Frame, pointer: Word) -> None:
    f.machine.load(pointer)
    f.fail_when(Status.NULL_POINTER, zero=True)


def _read_scalar(f: Frame) -> None:
    m, (k,), bound = f.machine, f["K"], f.table[0]
    m.label("read_scalar")
    _expect(f, f.scalar_size, f.curve.order_size, Status.SCALAR_SIZE)
    _expect_pointer(f, f.scalar)
    m.assign(f.cursor, f.scalar)
    f.read_octets(k, f.curve.order_size)
    f.apply("any_bits", k)
    f.fail_when(Status.SCALAR_RANGE, zero=True)
    f.set_integer(bound, f.curve.n)
    m.run("difference", bound, k, bound)
    f.fail_when(Status.SCALAR_RANGE, zero=True)
    f.give(Status.OK)


def _check_equation(f: Frame, status: Status) -> None:
    f.machine.call(formula(Slot.EQUATION))
    f.apply("any_bits", *f["T0"])
    f.fail_when(status, zero=False)


def _read_point(f: Frame) -> None:
    m, size = f.machine, f.curve.field_size
    m.label("read_point")
    m.load(f.point)
    with m.when(zero=False):
        m.compute(f.point_size, ("xor", 1 + size))
        with m.when(zero=True):
            m.fetch(f.point, octet=True)
            m.combine("or", 1)
            m.combine("xor", 3)
            f.fail_when(Status.POINT_COMPRESSED, zero=True)
    _expect(f, f.point_size, 1 + 2 * size, Status.POINT_SIZE)
    _expect_pointer(f, f.point)
    m.fetch(f.point, octet=True)
    m.combine("xor", 4)
    f.fail_when(Status.POINT_FORMAT, zero=False)
    m.assign(f.cursor, f.point, ("add", 1))
    f.set_integer(f.table[0], f.curve.p)
    for coordinate in f["PX PY"]:
        f.read_octets(coordinate, size)
        m.run("difference", f.table[1], coordinate, f.table[0])
        f.fail_when(Status.POINT_RANGE, zero=True)
        f.apply("import", coordinate)
    _check_equation(f, Status.POINT_OFF_CURVE)
    m.jump("call_idle")


def _draw_key(f: Frame) -> None:
    """Draws into the output itself, which nothing else reads until the call is over."""
    m, size, drawn = f.machine, f.curve.order_size, f.machine.new_label()
    _expect_pointer(f, f.output)
    _expect_pointer(f, f.scalar)
    _find_hook(f, _RANDOM)
    f.fail_when(Status.RANDOM_MISSING, zero=True)
    with m.loop(f.left, _KEY_DRAWS):
        f.attempt("call_idle")
        m.assign(f.cursor, f.scalar)
        m.assign(f.count, size)
        f.attempt("call_random")
        m.fetch(f.scalar, octet=True)
        m.combine("and", 0xFF >> -f.curve.n.bit_length() % 8)
        m.put(f.scalar, octet=True)
        m.call("read_scalar")
        m.branch(drawn, zero=True)
    f.give(Status.RANDOM_FAILED)
    m.label(drawn)
    m.comment("One octet repeated is what a dead or unwired source gives.")
    with m.loop(f.count, size - 1):
        m.assign(f.cursor, f.scalar, ("add", f.count))
        m.fetch(f.cursor, octet=True)
        m.put(f.cursor, octet=True)  # where an octet takes a word, this drops the other bits
        m.store(f.spare)
        m.fetch(f.scalar, size - 1, octet=True)
        m.combine("xor", f.spare)
        m.combine("or", f.bits)
        m.store(f.bits)
    m.load(f.bits)
    f.fail_when(Status.RANDOM_FAILED, zero=True)


def _bodies(f: Frame, multiplication: str) -> None:
    m, (px, py) = f.machine, f["PX PY"]
    m.label("with_new_key")
    _draw_key(f)
    m.label("with_base")
    f.attempt("read_scalar")
    f.set_element(px, f.curve.g[0])
    f.set_element(py, f.curve.g[1])
    m.jump("multiply_and_write")

    m.label("with_point")
    f.attempt("read_scalar")
    f.attempt("read_point")
    m.label("multiply_and_write")
    f.attempt(multiplication)
    _check_equation(f, Status.FAULT)
    m.assign(f.cursor, f.output)
    m.compute(f.output_size, ("xor", f.curve.field_size))
    with m.when(zero=False):
        m.load(4)
        m.put(f.cursor, octet=True)
        m.assign(f.cursor, f.output, ("add", 1 + f.curve.field_size))
        f.write_octets(py)
        m.assign(f.cursor, f.output, ("add", 1))
    f.write_octets(px)
    f.give(Status.OK)


def _clear_buffer(f: Frame, pointer: Word, size: Word) -> None:
    m = f.machine
    m.load(pointer)
    with m.when(zero=False), m.loop(size):
        m.load(0)
        m.put(pointer, octet=True)
        m.assign(pointer, pointer, ("add", 1))


def _entry(f: Frame, operation: Operation) -> None:
    m, curve = f.machine, f.curve
    buffers = {
        "output": (f.output, f.output_size),
        "scalar": (f.scalar, f.scalar_size),
        "point": (f.point, f.point_size),
    }
    m.export(function_name(curve, operation))
    m.enter([*(word for name in BUFFERS[operation] for word in buffers[name]), f.hooks])
    if operation == Operation.CHECK_PUBLIC_KEY:
        m.call("read_point")
        m.jump("leave")
        return
    size = curve.field_size if operation == Operation.ECDH else 1 + 2 * curve.field_size
    outputs = [(f.output, f.output_size, size)]
    if operation == Operation.GENERATE_KEY:
        outputs.append((f.scalar, f.scalar_size, curve.order_size))
    else:
        m.load(f.output)
        m.branch("leave_null_pointer", zero=True)
    for _, given, wanted in outputs:
        m.compute(given, ("xor", wanted))
        m.branch("leave_output_size", zero=False)
    body = {Operation.GENERATE_KEY: "with_new_key", Operation.PUBLIC_KEY: "with_base"}
    m.call(body.get(operation, "with_point"))
    m.branch("leave", zero=True)
    m.store(f.status)
    for pointer, given, _ in outputs:
        _clear_buffer(f, pointer, given)
    m.load(f.status)
    m.jump("leave")


def emit_interface(f: Frame, multiplication: str) -> None:
    """All but the formula EQUATION and the subroutine `multiplication`, which sets P = K * P."""
    machine = f.machine
    machine.routines(f.stride, f.mask)
    for operation in BUFFERS:
        _entry(f, operation)
    for status in (Status.NULL_POINTER, Status.OUTPUT_SIZE):
        machine.label(f"leave_{status.name.lower()}")
        machine.load(int(status))
        machine.jump("leave")
    machine.label("leave")
    machine.leave(_CALL_DEPTH)
    _bodies(f, multiplication)
    _hooks(f)
    _read_scalar(f)
    _read_point(f)


def emit_operations(machine: Machine, curve: PrimeCurve) -> None:
    f = Frame(machine, curve)
    emit_interface(f, "window_multiply")
    emit_multiplication(f)
