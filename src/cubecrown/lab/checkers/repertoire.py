"""Which positions the opening book should know: those that a game is likeliest to bring it.

The book's side plays only its own sound moves. The opponent may play anything, but is likelier to
play what looks good. Forced moves are passed over.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cubecrown.games.checkers.fen import Placement
from cubecrown.games.checkers.rules import Checkers

# Scores are in hundredths of a man. A reply that looks worse by the temperature is e times less
# likely; this value best predicts what searches of 2,000 to 300,000 nodes play.
_TEMPERATURE = 5
_DECIDED = 100  # a man up or down: the search needs no help from here
_NEGLIGIBLE = 1e-4


class Turn(NamedTuple):
    """A position with a choice of moves, and whether it is the book's side that has it."""

    placement: Placement
    is_ours: bool

    @property
    def position(self) -> Checkers:
        return Checkers(**self.placement._asdict())


def next_choice(position: Checkers) -> Checkers:
    while len(position.legal_moves) == 1:
        position = position.play(position.legal_moves[0])
    return position


class Repertoire:
    """Hands out turns, the likeliest first, and learns from their scores which come next.

    The book may have either side in each of `roots`. No position with a king is handed out.
    """

    def __init__(self, roots: Iterable[Checkers]) -> None:
        turns = (Turn(root.placement, is_ours) for root in roots for is_ours in (True, False))
        self._waiting: defaultdict[Turn, float] = defaultdict(float, dict.fromkeys(turns, 1.0))
        self._taken: set[Turn] = set()

    def take(self, most: int) -> dict[Turn, float]:
        """Turns with their chances. None is so unlikely that it should wait for what these add."""
        turns = heapq.nlargest(most, self._waiting, key=self._waiting.__getitem__)
        turns = [turn for turn in turns if 2 * self._waiting[turn] >= self._waiting[turns[0]]]
        self._taken.update(turns)
        return {turn: min(self._waiting.pop(turn), 1.0) for turn in turns}

    def follow(self, turn: Turn, chance: float, scores: dict[str, int]) -> None:
        """Share a turn's chance among the moves in `scores`: evenly, if the turn is ours."""
        best = max(scores.values())
        if abs(best) >= _DECIDED:
            return
        weights = {
            move: 1.0 if turn.is_ours else math.exp((score - best) / _TEMPERATURE)
            for move, score in scores.items()
        }
        position, total = turn.position, sum(weights.values())
        for move, weight in weights.items():
            if (share := chance * weight / total) >= _NEGLIGIBLE:
                reached = next_choice(position.play(move))
                self._add(reached, turn.is_ours == (reached.turn == position.turn), share)

    def _add(self, position: Checkers, is_ours: bool, chance: float) -> None:
        turn = Turn(position.placement, is_ours)
        if turn not in self._taken and not position.kings and not position.outcome:
            self._waiting[turn] += chance
