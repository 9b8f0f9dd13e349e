"""Files that the commands write. None replaces a file of the user's."""

import io
from pathlib import Path

from rich.console import Console
from rich.table import Table

from mitecc.errors import UsageError


def require_new_file(path: Path | None, *suffixes: str) -> None:
    """Refuses a bad path before the work starts."""
    if path and (path.suffix not in suffixes or path.exists() or not path.parent.is_dir()):
        kinds = " or ".join(suffixes)
        raise UsageError(
            f"cannot write {str(path)!r}; name a new {kinds} file in a folder that exists"
        )


def write_new_file(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8", newline="") as file:
        file.write(text)


def require_own_page(page: Path | None, mark: str) -> None:
    """A page may replace only an earlier one, which has this mark in it."""
    if page and page.exists() and mark.encode() not in page.read_bytes():
        raise UsageError(f"{page} is not a page of these figures; name another file")


def write_page(page: Path, text: str) -> None:
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(text, encoding="utf-8")


def markdown(table: Table) -> str:
    """The text of a table whose box is `box.MARKDOWN`."""
    text = io.StringIO()
    Console(file=text, width=1000, markup=False, emoji=False).print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines()).strip()
