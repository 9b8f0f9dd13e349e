"""The frame of a whole operation, and the idioms that its parts share."""

from mitecc.curves import PrimeCurve
from mitecc.generate.dsp.columns import ONES, limb_count, limbs
from mitecc.generate.dsp.machine import Machine, Word
from mitecc.generate.formulas import Register
from mitecc.mailbox import Status

WINDOW_ENTRIES = 8


class Frame:
    """Registers have room for a scalar. A field operation leaves the limbs past an element alone,
    so integers go only in K and, until it is filled, in `table`.

    Subroutines that can fail return a status in the accumulator.
    """

    def __init__(
        self, machine: Machine, curve: PrimeCurve, table_entries: int = WINDOW_ENTRIES
    ) -> None:
        self.machine, self.curve = machine, curve
        self.limbs = limb_count(curve)
        self.stride = (curve.order_size + 1) // 2
        new = machine.allocate
        self.output, self.output_size = new("output"), new("output_size")
        self.scalar, self.scalar_size = new("scalar"), new("scalar_size")
        self.point, self.point_size = new("point"), new("point_size")
        self.hooks, self.hook, self.user = new("hooks"), new("hook"), new("user")
        self.status, self.mask, self.negated = new("status"), new("mask"), new("negated")
        self.cursor, self.place, self.count = new("cursor"), new("place"), new("count")
        self.left, self.bits, self.digit = new("left"), new("bits"), new("digit")
        self.spare = new("spare")
        self.table = [
            new(f"{axis}{2 * entry + 1}", self.stride)
            for entry in range(table_entries)
            for axis in "XY"
        ]
        # The scalar has one more limb, for the mark above its top digit.
        self.registers = {r: new(r.name, self.stride + (r == Register.K)) for r in Register}

    def __getitem__(self, names: str) -> list[Word]:
        return [self.registers[Register[name]] for name in names.split()]

    def apply(self, routine: str, result: Word, a: Word | None = None) -> None:
        self.machine.run(routine, result, a or result, a or result)

    def copy(self, results: list[Word], sources: list[Word]) -> None:
        for result, source in zip(results, sources, strict=True):
            self.apply("copy", result, source)

    def set_integer(self, register: Word, value: int) -> None:
        self.apply("clear", register)
        for index, limb in enumerate(limbs(value, self.stride)):
            if limb:
                self.machine.assign(register[index], limb)

    def set_element(self, register: Word, value: int) -> None:
        self.set_integer(register, value)
        self.apply("import", register)

    def zero_mask(self) -> None:
        """Turns the accumulator into all ones if it is zero, else into zero."""
        m = self.machine
        m.store(self.spare)
        m.compute(0, ("sub", self.spare), ("or", self.spare))
        m.shift(-15)
        m.combine("add", ONES)

    def give(self, status: Status) -> None:
        self.machine.load(int(status))
        self.machine.ret()

    def fail_when(self, status: Status, *, zero: bool) -> None:
        with self.machine.when(zero=zero):
            self.give(status)

    def attempt(self, subroutine: str) -> None:
        """Calls a subroutine, and passes its failure on."""
        self.machine.call(subroutine)
        self.machine.branch("pass_on", zero=False)

    def read_octets(self, register: Word, size: int) -> None:
        """Reads a big-endian number at `cursor`, and moves that past it."""
        m = self.machine
        self.apply("clear", register)
        if size % 2:
            m.fetch(self.cursor, octet=True)
            m.store(register[size // 2])
            m.assign(self.cursor, self.cursor, ("add", 1))
        m.address(register[size // 2])
        m.store(self.place)
        with m.loop(self.count, size // 2):
            m.assign(self.place, self.place, ("sub", m.word_size))
            m.fetch(self.cursor, octet=True)
            m.shift(8)
            m.store(self.spare)
            m.fetch(self.cursor, 1, octet=True)
            m.combine("or", self.spare)
            m.put(self.place)
            m.assign(self.cursor, self.cursor, ("add", 2))

    def write_octets(self, register: Word) -> None:
        """Writes a field element at `cursor`, and moves that past it."""
        m = self.machine
        self.apply("export", register)
        m.address(register[self.limbs])
        m.store(self.place)
        with m.loop(self.count, self.limbs):
            m.assign(self.place, self.place, ("sub", m.word_size))
            m.fetch(self.place)
            m.shift(-8)
            m.put(self.cursor, octet=True)
            m.fetch(self.place)
            m.combine("and", 0xFF)
            m.put(self.cursor, 1, octet=True)
            m.assign(self.cursor, self.cursor, ("add", 2))
