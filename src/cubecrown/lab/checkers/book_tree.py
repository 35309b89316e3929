"""The searched openings as a graph: what each move is worth, and where to search next.

A move that leads to a searched position takes its worth from there, by negamax; any other keeps
the score that its own position's search gave it. Forced moves are passed over.
"""

import heapq
from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import NamedTuple

from cubecrown.games.checkers.book import Book, Entry
from cubecrown.games.checkers.fen import Placement
from cubecrown.games.checkers.rules import Checkers

# Drop-out expansion: a line is followed one choice less far for each so many hundredths of a man
# that its moves give away.
_LOSS_A_CHOICE = 6
_DECIDED = 100  # a man up or down: the search needs no help from here


class Step(NamedTuple):
    """The next position with a choice of moves, and 1 or -1 to turn its score into the mover's."""

    position: Checkers
    sign: int


def next_choice(position: Checkers) -> Step:
    sign = 1
    while len(position.legal_moves) == 1:
        position, sign = position.play(position.legal_moves[0]), -sign
    return Step(position, sign)


@cache
def _step(placement: Placement, move: str) -> Step:
    position, sign = next_choice(Checkers(**placement._asdict()).play(move))
    return Step(position, -sign)


class Tree:
    """A view of `searches` as they stand. It holds no position with a king, and so no cycle."""

    def __init__(self, searches: Book) -> None:
        self._searched = searches.entries
        self._worths: dict[Placement, dict[str, int]] = {}

    def worths(self, placement: Placement) -> dict[str, int]:
        """What each searched move is worth to the mover."""
        if placement not in self._worths:
            worths = dict(self._searched[placement].scores)
            for move in worths:
                reached, sign = _step(placement, move)
                if reached.placement in self._searched:
                    worths[move] = sign * max(self.worths(reached.placement).values())
            self._worths[placement] = worths
        return self._worths[placement]

    def frontier(self, roots: Iterable[Checkers], most: int) -> list[Checkers]:
        """The unsearched positions that play from any of `roots` is likeliest to reach."""
        order = count()
        queue = [(0, next(order), root) for root in roots]
        seen: set[Placement] = set()
        found: list[Checkers] = []
        while queue and len(found) < most:
            cost, _, position = heapq.heappop(queue)
            placement = position.placement
            if placement in seen or position.kings or position.outcome:
                continue
            seen.add(placement)
            if placement not in self._searched:
                found.append(position)
                continue
            worths = self.worths(placement)
            best = max(worths.values())
            for move, worth in worths.items():
                if abs(worth) < _DECIDED:
                    further = cost + _LOSS_A_CHOICE + best - worth
                    heapq.heappush(queue, (further, next(order), _step(placement, move).position))
        return found

    def entry(self, placement: Placement, margin: int) -> Entry:
        """The moves within `margin` of the best, and the work of all the searches from here on."""
        worths = self.worths(placement)
        least = max(worths.values()) - margin
        sound = {move: worth for move, worth in worths.items() if worth >= least}
        return Entry(sound, sum(self._searched[each].nodes for each in self._onward(placement)))

    def _onward(self, placement: Placement) -> set[Placement]:
        found, waiting = {placement}, [placement]
        for here in waiting:
            reached = {_step(here, move).position.placement for move in self._searched[here].scores}
            new = (reached & self._searched.keys()) - found
            found |= new
            waiting += new
        return found
