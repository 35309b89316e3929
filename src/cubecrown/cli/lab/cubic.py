"""`cubecrown lab cubic`: builds Cubic's opening book, and checks Expert's speed beyond it."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Exit, Option, Typer

from cubecrown.cli.console import print_json, progress
from cubecrown.cli.options import AsJson, Seed
from cubecrown.games.cubic.rules import MOVES_EACH, Cubic

app = Typer(name="cubic", help="Cubic's opening book.")

_BookPath = Annotated[Path | None, Option(help="The book's file; the shipped one by default.")]
_MoveLimits = Annotated[
    list[int] | None,
    Option("--moves-each", help="Only this move limit, or 0 for none. May be repeated."),
]


@app.command()
def book(file: _BookPath = None, limits: _MoveLimits = None) -> None:
    """Add the positions that a book lacks. To rebuild it, name a new file."""
    from cubecrown.games.cubic.book import BOOK_PATH
    from cubecrown.lab.cubic.book import BOOK_STONES, build

    for limit, title in _variations(limits):
        if limit in BOOK_STONES:
            with progress(title) as report:
                added = build(file or BOOK_PATH, limit, BOOK_STONES[limit], report)
            print(f"{title}: {added:,} positions added", flush=True)


@app.command()
def check(
    file: _BookPath = None,
    limits: _MoveLimits = None,
    sample: Annotated[
        int | None, Option(min=1, help="Solve only so many exits for each move limit.")
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Solve the positions where Expert leaves the book. Exits 1 if any is slow."""
    from cubecrown.games.cubic.book import BOOK_PATH, Book
    from cubecrown.lab.cubic.check import check_exits

    checked, all_quick = Book.load(file or BOOK_PATH), True
    for limit, title in _variations(limits):
        with progress(title) as report:
            found = check_exits(checked, limit, sample, seed, report)
        all_quick &= found.quick
        if as_json:
            print_json({"moves_each": limit, **asdict(found), "quick": found.quick})
        else:
            print(f"{title}: {found}", flush=True)
    if not all_quick:
        raise Exit(1)


def _variations(limits: list[int] | None) -> list[tuple[int | None, str]]:
    """Each move limit with its title. The rules refuse one that is out of range."""
    starts = [Cubic(moves_each=limit or None) for limit in limits or [0, *MOVES_EACH]]
    return [
        (start.moves_each, f"{start.moves_each} moves each" if start.moves_each else "Standard")
        for start in starts
    ]
