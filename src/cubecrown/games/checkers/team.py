"""Searching on several threads. The helpers search the same root, and share only the hash table."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np

from cubecrown.core.search import UNLIMITED, Search
from cubecrown.games.checkers.evaluation import Networks
from cubecrown.games.checkers.rules import Checkers
from cubecrown.games.checkers.searcher import Searcher, Sprint
from cubecrown.games.checkers.state import Tuning
from cubecrown.games.checkers.tables.endgames import Endgames
from cubecrown.games.checkers.transposition import new_table

_NON_STOP = Sprint(UNLIMITED, UNLIMITED)  # so that a helper never holds up the leader for the GIL


class Team:
    """A leader, whose answer counts, and its helpers. All remember their earlier searches."""

    def __init__(self, networks: Networks, tuning: Tuning, threads: int, kilobytes: int) -> None:
        table = new_table(kilobytes)
        self.leader, *self._helpers = (Searcher(networks, table, tuning) for _ in range(threads))
        self._turn = 0

    @property
    def nodes(self) -> int:
        return self.leader.nodes + sum(helper.nodes for helper in self._helpers)

    @contextmanager
    def at_work(
        self, position: Checkers, moves: Sequence[int], endgames: Endgames, search: Search
    ) -> Iterator[Searcher]:
        """The leader, ready to search. The helpers are busy with `moves` until the block ends."""
        self._turn += 1
        share = search.nodes // (1 + len(self._helpers))
        self.leader.start(position, endgames, search.flag, share, self._turn)
        done = np.zeros(1, np.int64)
        with ThreadPoolExecutor(len(self._helpers) or 1, "helper") as threads:
            try:
                for number, helper in enumerate(self._helpers, 1):
                    helper.start(position, endgames, done, share, self._turn)
                    # Each begins with another move, or all would walk the same tree in step.
                    turned = deque(moves)
                    turned.rotate(number)
                    threads.submit(deque, helper.deepen(turned, 1, _NON_STOP), 0)
                yield self.leader
            finally:
                done[0] = 1
