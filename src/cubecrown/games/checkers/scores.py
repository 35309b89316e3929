"""The checkers engine's scale: hundredths of a man, with bands at each end for decided games.

WIN − n                     a proved win in at most n plies
KNOWN_WIN − n               a table win in n plies, which the draw rules might yet spoil
LIKELY_WIN + an estimate    a table win of unknown length
up to ±MAX_ESTIMATE         an estimate
"""

from cubecrown.core.outcome import Result

MAN = 100
KING = 130
MAX_ESTIMATE = 2_000
LIKELY_WIN = 5_000
KNOWN_WIN = 10_000
WIN = 30_000
INFINITY = 32_000

_LONGEST = 1_000
COUNTS_PLIES = KNOWN_WIN - _LONGEST  # scores beyond this hold a distance
PROVED = WIN - _LONGEST


def proof_in(score: int) -> tuple[Result | None, int | None]:
    """The outcome that a score proves and the plies to it, or two Nones."""
    if abs(score) < PROVED:
        return None, None
    return "win" if score > 0 else "loss", WIN - abs(score)
