"""`mitecc reproduce`: a paper's tables, measured again."""

import json
from typing import Annotated

import typer

from mitecc.commands.options import JsonOption
from mitecc.papers import find_paper
from mitecc.study import runner


def reproduce(
    paper: Annotated[str, typer.Argument()],
    table: Annotated[list[str] | None, typer.Option(help="Repeatable. Default: all.")] = None,
    match: Annotated[str, typer.Option(help="Only the rows with this text in their name.")] = "",
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one a core.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a paper's tables again, beside the published figures and the library's."""
    found = find_paper(paper)
    entries = [e for e in found.entries if e.table in (table or found.captions) and match in e.row]
    results = runner.run((job for entry in entries for job in entry.jobs), workers)
    rows = [entry.evaluate(results) for entry in entries]
    print(json.dumps(rows) if as_json else "\n".join(str([*row.values()]) for row in rows))
