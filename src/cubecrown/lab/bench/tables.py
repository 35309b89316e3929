"""The endgame tables.

Solves every ending of up to five pieces in memory, on one thread, once the solver is compiled.
Then, in the longest win there is, it times the choice of a move with its proof under the 40-move
rule and its whole line. All times are processor time.
"""

import time
from collections.abc import Iterator
from pathlib import Path

from cubecrown.core.analysis import Limit
from cubecrown.core.progress import no_progress
from cubecrown.core.search import Search
from cubecrown.games.checkers.rules import Checkers
from cubecrown.games.checkers.tables.generate import extend_distances
from cubecrown.games.checkers.tables.layout import DISTANCE_PIECES, FIRST_USE_PIECES
from cubecrown.games.checkers.tables.probe import NOTHING
from cubecrown.games.checkers.tables.verdicts import Judge
from cubecrown.lab.bench.figure import Figure

_LONGEST_WIN = "B:WK14,23:B1,4,5"


def run(peers: Path | None) -> Iterator[Figure]:
    distances = NOTHING
    started = time.process_time()
    for pieces in (FIRST_USE_PIECES, DISTANCE_PIECES):
        distances = extend_distances(distances, pieces, no_progress)
        yield Figure(
            f"Solving endings of up to {pieces} pieces", time.process_time() - started, "s"
        )

    started = time.process_time()
    search = Search(Limit(), time.process_time)
    (best,) = Judge(distances, Checkers.from_fen(_LONGEST_WIN), search).candidates()
    yield Figure(f"Proving a table win in {best.plies} plies", time.process_time() - started, "s")
