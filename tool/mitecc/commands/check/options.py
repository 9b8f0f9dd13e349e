"""The options that choose a build to check."""

import shlex
from typing import Annotated

import typer

from mitecc.curves import find_curve
from mitecc.device import Design
from mitecc.errors import UsageError
from mitecc.targets import find_target

CflagsOption = Annotated[
    str, typer.Option("--cflags", help="Flags for the library, such as '-O2 -flto'.")
]
CompilerOption = Annotated[
    str | None, typer.Option("--compiler", help="Another of the target's compilers, such as clang.")
]


def choose_design(
    target: str, curve: str, small: bool, cflags: str, compiler: str | None
) -> Design:
    try:
        flags = tuple(shlex.split(cflags))
    except ValueError as error:
        raise UsageError(f"--cflags: {error}; quote them as for a shell") from error
    row = find_target(target)
    return Design(
        row.compiled_by(compiler) if compiler else row, find_curve(curve), small, flags=flags
    )
