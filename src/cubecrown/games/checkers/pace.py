"""When a search may stop short of its limit, and when it has something new to show."""

from collections.abc import Sequence

from cubecrown.core.search import Search
from cubecrown.games.checkers.scores import MAN, PROVED, WIN
from cubecrown.games.checkers.searcher import Line, Searcher

_FORCED_DEPTH = 6  # a forced move is searched only to give it a score
_PROOF_PATIENCE = 8  # further plies in which to look for a shorter win, or a longer defence
_NOTICED_SECONDS = 0.2  # a shorter wait is not worth saving
_STEADY_PLIES = 8
_OBVIOUS_LEAD = MAN * 3 // 4
_ALWAYS_NEWS = 100_000  # nodes, beside which spelling out the lines costs nothing


class Pace:
    """Follows one search from depth to depth. Only in play, not in analysis, is time saved."""

    def __init__(self, search: Search, moves: Sequence[int], *, is_playing: bool) -> None:
        self._search, self._moves, self._is_playing = search, moves, is_playing
        self._best, self._steady, self._proved, self._shown = 0, 0, 0, 0

    def is_enough(self, searcher: Searcher, depth: int, lines: list[Line]) -> bool:
        """Call this once for each depth, with its best lines."""
        best = lines[0]
        self._steady = self._steady + 1 if best.moves[0] == self._best else 0
        self._best = best.moves[0]
        longest = WIN - min(abs(line.score) for line in lines)
        self._proved = self._proved + 1 if longest <= WIN - PROVED else 0
        if depth >= min(self._search.depth, longest) or self._proved > _PROOF_PATIENCE:
            return True
        return self._is_playing and self._is_decided(searcher, depth, best)

    def is_news(self, searcher: Searcher) -> bool:
        """Whether enough work has been done since the last report."""
        if searcher.stopped or searcher.nodes - self._shown < min(self._shown, _ALWAYS_NEWS):
            return False
        self._shown = searcher.nodes
        return not self._is_playing

    def _is_decided(self, searcher: Searcher, depth: int, best: Line) -> bool:
        others = [move for move in self._moves if move != self._best]
        if not others:
            return depth >= _FORCED_DEPTH
        elapsed, allowed = self._search.elapsed, self._search.time
        if self._steady < _STEADY_PLIES or elapsed < max(_NOTICED_SECONDS, allowed / 8):
            return False
        if elapsed > allowed * 2 / 3:  # the next depth would hardly finish
            return True
        second = searcher.best_of(others, depth // 2, best.score)
        return second is None or second.score < best.score - _OBVIOUS_LEAD
