"""Keeps the checkers endgame tables built, in the background."""

from collections.abc import Callable
from dataclasses import replace

from cubecrown.core.errors import EngineError
from cubecrown.games.checkers.tables.layout import DISTANCE_PIECES
from cubecrown.play.permissions import RefusedError
from cubecrown.web.engines import Engines
from cubecrown.web.messages import Endgames
from cubecrown.web.tasks import Tasks


class EndgameBuilder:
    game = "checkers"

    def __init__(self, engines: Engines, tasks: Tasks, on_change: Callable[[], None]) -> None:
        self.status = Endgames(pieces=0)
        self._engines = engines
        self._tasks = tasks
        self._on_change = on_change
        self._checked = False

    @property
    def can_extend(self) -> bool:
        return self.status.building is None and self.status.pieces < DISTANCE_PIECES

    def check(self) -> None:
        """On first use, build what is missing or damaged."""
        if not self._checked:
            self._checked = True
            self._tasks.start(self._mend())

    def extend(self) -> None:
        if not self.can_extend:
            raise RefusedError("the endgame tables are built, or being built")
        self._start(DISTANCE_PIECES)

    async def _mend(self) -> None:
        pieces, wanted = await self._engines.tables()
        self._show(replace(self.status, pieces=pieces))
        if pieces < wanted and self.status.building is None:
            self._start(wanted)

    def _start(self, pieces: int) -> None:
        self._show(Endgames(self.status.pieces, building=pieces))
        self._tasks.start(self._build(pieces))

    async def _build(self, pieces: int) -> None:
        failure = None
        try:
            await self._engines.build_tables(
                pieces, lambda done, total: self._show(replace(self.status, progress=done / total))
            )
        except (EngineError, OSError) as error:
            failure = str(error)
        built, _ = await self._engines.tables()
        self._show(Endgames(built, failure=failure))

    def _show(self, status: Endgames) -> None:
        if status != self.status:
            self.status = status
            self._on_change()
