"""`cubecrown tables`: build the checkers endgame tables."""

from typing import Annotated

import typer

from cubecrown.cli.console import progress

app = typer.Typer()


@app.command()
def tables(
    pieces: Annotated[
        int,
        typer.Option(
            help="4 or 5: exact distances (5 takes 174 MB). "
            "6: also who wins with six pieces; it takes minutes, and resumes if stopped."
        ),
    ] = 5,
) -> None:
    """Build the checkers endgame tables, or check them and mend any that are damaged."""
    from cubecrown.games.checkers.tables import files
    from cubecrown.games.checkers.tables.build import build

    files.forget_checks()
    with progress(f"Solving endings of up to {pieces} pieces") as report:
        build(pieces, report)
    for size in range(files.SIZES.start, pieces + 1):
        path = files.path_for(size)
        print(f"{size} pieces: {path} ({path.stat().st_size / 1e6:,.0f} MB)")
