"""The language of point formulas: field operations over a few numbered registers."""

import re
from dataclasses import dataclass
from enum import IntEnum


class Opcode(IntEnum):
    MULTIPLY = 0
    SQUARE = 1
    ADD = 2
    SUBTRACT = 3
    HALVE = 4
    LOAD = 5


class Register(IntEnum):
    X = 0  # the accumulator A
    Y = 1
    Z = 2
    PX = 3  # the second point P
    PY = 4
    T0 = 5
    T1 = 6
    T2 = 7
    K = 8  # the scalar, which no formula touches


class Constant(IntEnum):
    PRIME = 0
    ORDER = 1
    B = 2
    GX = 3
    GY = 4
    ROOT_EXPONENT = 5
    A = 6  # only on a binary curve whose a is not 1
    ROOT_B = B  # binary curves keep the square root of b


class Slot(IntEnum):
    """The formulas that the C code runs. A curve fills only those that its methods need."""

    EQUATION = 0
    NEGATE = 1
    LIFT = 2
    DOUBLE = 3
    ALIGN = 4
    ADD = 5
    COMPARE_X = 6
    ROOT_START = 7
    ROOT_SQUARE = 8
    ROOT_MULTIPLY = 9
    ROOT_UNSETTLED = 10
    SUM_AND_DIFFERENCE = 11
    TABLE_OFFSET = 12
    TABLE_RATIO = 13
    TABLE_ENTRY = 14
    WINDOW_DOUBLINGS = 15
    WINDOW_LEAVE = 16


CONTRACTS = {
    Slot.EQUATION: "T0 = 0 if the affine P is on the curve. Overwrites T1.",
    Slot.NEGATE: "Turns a T0 of zero into the y of -P.",
    Slot.LIFT: "A = the affine P, with the Z that is there. Overwrites T0.",
    Slot.DOUBLE: "A = 2A, and P = the old A with the new Z. Overwrites T0 and T1.",
    Slot.ALIGN: "Gives the affine P the Z of A, ready for ADD. Overwrites T0 and T1.",
    Slot.ADD: "A = A + P for points with one Z, which P keeps sharing. Overwrites T0 and T1.",
    Slot.COMPARE_X: "T0 = 0 if A's affine x is PX.",
    Slot.ROOT_START: "With PY = 1, starts a try at the y for PX.",
    Slot.ROOT_SQUARE: "Squares the power.",
    Slot.ROOT_MULTIPLY: "Multiplies the power by its base.",
    Slot.ROOT_UNSETTLED: "T0 = 0 if PY is the y, or there is none.",
    Slot.SUM_AND_DIFFERENCE: "P = A + P and A = A - P, with Z left in T1 for ADD. Uses T0 and T2.",
    Slot.TABLE_OFFSET: "T0 = X - PX, which is also what ADD will multiply Z by.",
    Slot.TABLE_RATIO: "T2 = T2 * X.",
    Slot.TABLE_ENTRY: "Scales an offset in X and a y in Y by T2, and adds PX. Overwrites T0.",
    Slot.WINDOW_DOUBLINGS: "A = 16A, where A's true Z is Z * T2. Overwrites P, T0 and T1.",
    Slot.WINDOW_LEAVE: "Z = Z * T2.",
}

END = 0xFF


@dataclass(frozen=True)
class Instruction:
    opcode: Opcode
    result: Register
    a: Register | Constant
    b: Register | Constant  # the same as `a` where there is one operand

    def encode(self) -> bytes:
        return bytes([self.opcode << 4 | self.result, self.a << 4 | self.b])


Formula = tuple[Instruction, ...]

_STATEMENT = re.compile(r"(\w+) = (\w+)(?: ([-+*/^]) (\w+))?")
_BINARY = {"*": Opcode.MULTIPLY, "+": Opcode.ADD, "-": Opcode.SUBTRACT}
_UNARY = {("^", "2"): Opcode.SQUARE, ("/", "2"): Opcode.HALVE}


def _parse_statement(text: str) -> Instruction:
    match = _STATEMENT.fullmatch(text)
    if match is None:
        raise ValueError(f"not a field operation: {text!r}")
    result, a, operator, b = match.groups()
    if operator is None:
        return Instruction(Opcode.LOAD, Register[result], Constant[a], Constant[a])
    if (operator, b) in _UNARY:
        return Instruction(_UNARY[operator, b], Register[result], Register[a], Register[a])
    return Instruction(_BINARY[operator], Register[result], Register[a], Register[b])


def parse(text: str) -> Formula:
    """Reads `R = A * B` (or +, -), `R = A ^ 2`, `R = A / 2` and `R = CONSTANT`, split by `;`."""
    return tuple(_parse_statement(part.strip()) for part in text.split(";") if part.strip())
