"""The order of Hutter and Wenger's operand caching: product scanning in rows, so narrow that
their operands stay in registers."""

from typing import NamedTuple


class Column(NamedTuple):
    position: int
    pairs: list[tuple[int, int]]  # bytes of a and of b
    is_stored: bool  # an earlier row has left a byte there, to be added


def _row(size: int, block: int, width: int) -> list[Column]:
    """The top `block` bytes of a times the low `block` of b, given that product for a block
    narrower by `width`."""
    done = max(block - width, 0)
    columns = []
    for index in range(size - block, size + block):
        pairs = [
            (i, index - i)
            for i in range(size - block, size)
            if 0 <= index - i < block and not (i >= size - done and index - i < done)
        ]
        # The byte that leaves the window goes first, which frees its register.
        ordered = pairs[::-1] if index < size else pairs
        columns.append(Column(index, ordered, size - done <= index < size + done))
    return columns


def rows(size: int, width: int) -> list[list[Column]]:
    """A row needs registers for `width` bytes of each operand."""
    return [_row(size, block, width) for block in range(size, 0, -width)[::-1]]
