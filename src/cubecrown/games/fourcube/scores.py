"""Moves with their scores, as the engine reports them."""

from collections.abc import Sequence

from cubecrown.core.analysis import Analysis, Candidate
from cubecrown.core.outcome import Result
from cubecrown.games.fourcube.rules import CUBE

WIN = 10_000  # a proved win scores this, less its plies
UNKNOWN_PLIES = 100  # more than any game has


def candidate(
    line: Sequence[int], score: int, outcome: Result | None = None, to_the_end: bool = False
) -> Candidate:
    """The first move of `line`. `to_the_end` says that the line is forced, and ends the game."""
    names = tuple(CUBE.names[cell] for cell in line)
    plies = len(line) if to_the_end else None
    return Candidate(move=names[0], score=score, outcome=outcome, plies=plies, line=names)


def answer(
    candidates: Sequence[Candidate], *, settled: bool, depth: int = 0, nodes: int = 0
) -> Analysis:
    """The analysis that plays the first candidate, whose outcome is the position's if `settled`."""
    best = candidates[0]
    return Analysis(
        move=best.move,
        score=best.score,
        outcome=best.outcome if settled else None,
        plies=best.plies if settled else None,
        line=best.line,
        candidates=tuple(candidates),
        depth=depth,
        nodes=nodes,
    )
