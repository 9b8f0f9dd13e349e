"""Options and input formats that the commands share."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from mitecc.errors import UsageError
from mitecc.keys import files
from mitecc.mailbox import Operation

TargetOption = Annotated[str, typer.Option("--target", help="A name from `mitecc targets`.")]
CurveOption = Annotated[str, typer.Option("--curve", help="Such as secp256r1.")]
SmallOption = Annotated[bool, typer.Option("--small", help="Use the build tuned for size.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
ClockOption = Annotated[float | None, typer.Option("--clock", help="In MHz. Default: a usual one.")]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", min=1, help="Processes. Default: one for each core.")
]
ExportOption = Annotated[
    Path | None, typer.Option("--export", help="A new .json or .csv file for the results.")
]


def choose_operation(label: str, known: Sequence[Operation]) -> Operation:
    by_label = {operation.label: operation for operation in known}
    if label not in by_label:
        raise UsageError(f"no operation {label!r} here; choose one of {', '.join(by_label)}")
    return by_label[label]


def parse_hex(option: str, text: str) -> bytes:
    """Hex in either case, with an optional 0x, and with spaces or colons anywhere."""
    digits = re.sub(r"[\s:]", "", re.sub(r"(?<![^\s:])0[xX]", "", text))
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        raise UsageError(f"{option} holds {stray[0]!r}, which is not hex; use 0-9 and a-f")
    if len(digits) % 2:
        raise UsageError(f"{option} has an odd number of digits; give two for each byte")
    return bytes.fromhex(digits)


def names_a_file(argument: str) -> bool:
    """Whether an argument that may be hex or a file is a file, even a missing one."""
    return os.access(argument, os.F_OK) or "." in argument or os.sep in argument


def read_bytes(option: str, argument: str) -> bytes:
    """Hex, or a file that holds hex or the bytes themselves. `-` is standard input."""
    if argument == "-":
        data = files.read_stream(sys.stdin.buffer, "standard input")
    elif names_a_file(argument):
        data = files.read(Path(argument))
    else:
        return parse_hex(option, argument)
    text = files.as_text(data)
    return parse_hex(option, text) if re.fullmatch(r"[ -~\s]*", text, re.ASCII) else data
