"""The command line. Exit status: 0 done, 1 refused or a failed check, 2 wrong usage."""

import sys

import typer

from mitecc.commands import (
    area,
    bench,
    check,
    demo,
    explore,
    generate,
    key,
    reproduce,
    run,
    stack,
    targets,
)
from mitecc.errors import CheckError, UsageError

app = typer.Typer(
    help="Generate, run and measure elliptic-curve code for small microcontrollers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run.run)
app.add_typer(key.app, name="key")
app.command()(targets.targets)
app.command()(demo.demo)
app.command()(bench.bench)
app.command()(stack.stack)
app.command()(area.area)
app.command()(reproduce.reproduce)
app.command()(explore.explore)
app.add_typer(check.app, name="check")
app.command()(generate.generate)


def main() -> None:
    try:
        app()
    except (UsageError, CheckError, OSError) as error:
        print(f"mitecc: {error}", file=sys.stderr)
        sys.exit(1 if isinstance(error, CheckError) else 2)
