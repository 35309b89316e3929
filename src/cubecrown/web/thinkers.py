"""Threads and engines for every search, in three lanes so that none can starve another.

A move at a middle level takes milliseconds, and so never queues behind a full-strength one, and
neither queues behind analysis.
"""

import asyncio
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Literal, TypeAlias, TypeVar

from cubecrown.core.engine import Engine
from cubecrown.core.errors import EngineError
from cubecrown.games.catalog import GAMES
from cubecrown.web.engines import Engines
from cubecrown.web.limits import BusyError, Limits
from cubecrown.web.tasks import Tasks

T = TypeVar("T")
Work: TypeAlias = Callable[[Engine[Any], threading.Event], T]
Lane: TypeAlias = Literal["quick", "deep", "study"]

# Long searches give way to the event loop, which would otherwise wait its turn for a core.
_DEEP_NICENESS, _STUDY_NICENESS = 8, 16
# Any search begins with Python, which would slow each step of a save. It waits, but no longer:
_SAVES_FIRST_SECONDS = 0.05


class Thinkers:
    def __init__(
        self, engines: Engines, limits: Limits, tasks: Tasks, saved: threading.Event
    ) -> None:
        """`saved` is set while no move is waiting to be saved."""
        self._saved = saved
        self._engines = engines
        self._limits = limits
        self._tasks = tasks
        self._lanes: dict[Lane, ThreadPoolExecutor] = {
            "quick": ThreadPoolExecutor(limits.quick_searches, "quick"),
            "deep": ThreadPoolExecutor(limits.deep_searches, "deep", _give_way, (_DEEP_NICENESS,)),
            "study": ThreadPoolExecutor(
                limits.study_searches, "study", _give_way, (_STUDY_NICENESS,)
            ),
        }
        self._asked: Counter[Lane] = Counter()
        self._compiling: dict[str, asyncio.Task[Exception | None]] = {}
        self._loaded: set[str] = set()
        self._idle: list[Engine[Any]] = []  # the most recently used last
        self._in_use = 0
        self._stock_lock = threading.Lock()

    def is_ready(self, game: str) -> bool:
        return game in self._loaded

    async def compile_all(self) -> None:
        """One engine after another, ahead of need. A failure is reported when it is needed."""
        for game in GAMES:
            await self._compiled(game)

    async def ready(self, game: str) -> None:
        """Wait until a search can start, or raise an `EngineError`. A later call tries again."""
        if game in self._loaded:
            return
        try:
            if failure := await self._compiled(game):
                raise failure
            await self._engines.load(game)
        except Exception as error:
            self._compiling.pop(game, None)
            raise EngineError(f"it could not be prepared ({error})") from error
        self._loaded.add(game)

    async def think(self, game: str, work: Work[T], lane: Lane) -> T:
        """Run `work(engine, stop)` on a thread. Cancelling the caller sets `stop`."""
        room_for = self._limits.study_searches + self._limits.study_queue
        if lane == "study" and self._asked[lane] >= room_for:
            raise BusyError("too much analysis is running: close some, and try again")
        stop = threading.Event()
        self._asked[lane] += 1
        try:
            await self.ready(game)
            return await asyncio.wrap_future(self._lanes[lane].submit(self._run, game, work, stop))
        finally:
            stop.set()
            self._asked[lane] -= 1

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)

    async def _compiled(self, game: str) -> Exception | None:
        if game not in self._compiling:
            self._compiling[game] = self._tasks.start(self._compile(game))
        return await asyncio.shield(self._compiling[game])

    async def _compile(self, game: str) -> Exception | None:
        try:
            await self._engines.compile(game)
        except (EngineError, OSError) as error:
            return error
        return None

    def _run(self, game: str, work: Work[T], stop: threading.Event) -> T:
        self._saved.wait(_SAVES_FIRST_SECONDS)
        engine = self._take(game)
        sound = None
        try:
            engine = engine or self._engines.open(game)
            result = work(engine, stop)
            sound = engine  # one that has failed is not used again
            return result
        finally:
            with self._stock_lock:
                self._in_use -= 1
                self._idle += [sound] if sound else []

    def _take(self, game: str) -> Engine[Any] | None:
        """An idle engine for `game`, if any. Each holds a hash table, so the stock is bounded."""
        limits = self._limits
        most = limits.quick_searches + limits.deep_searches + limits.study_searches
        with self._stock_lock:
            self._in_use += 1
            for engine in self._idle[::-1]:
                if engine.game == game:
                    self._idle.remove(engine)
                    return engine
            if self._in_use + len(self._idle) > most:
                del self._idle[0]
            return None


def _give_way(niceness: int) -> None:
    """Lower this thread's priority, and that of the threads it starts, where the system can."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(niceness)
