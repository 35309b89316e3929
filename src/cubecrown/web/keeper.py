"""Tables in the store. Its calls run in order on one thread, so a slow disk stalls no socket."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from cubecrown.core.errors import OptionError
from cubecrown.play import snapshot
from cubecrown.play.house import House
from cubecrown.play.presenting import record_of
from cubecrown.play.settings import Settings, changed
from cubecrown.play.state import State
from cubecrown.store.games import SavedGame
from cubecrown.store.store import Store
from cubecrown.web.invitation import Invitation

T = TypeVar("T")

_INVITATIONS = "invitations"  # a list of {"id", "seat", "watch"}, the latest last
_INVITATIONS_KEPT = 50


def saved_form(state: State) -> SavedGame:
    """A copy of `state` that later moves leave alone."""
    level, side = (state.level, state.host) if state.rival == "computer" else (None, None)
    return SavedGame(state.id, record_of(state), snapshot.dump(state), level, side)


class Keeper:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._thread = ThreadPoolExecutor(1, "store")
        self._bookmarks: dict[str, dict[str, Any]] = {}  # as this server last set them

    async def save(self, game: SavedGame) -> str:
        """The game's id, which is new if another server has played on in it meanwhile."""
        return await self._call(lambda: self.store.games.save(game))

    async def load(self, game_id: str) -> State | None:
        def load() -> State | None:
            game = self.store.games.load(game_id)
            return snapshot.load(game.id, game.table) if game else None

        return await self._call(load)

    async def bookmark(self, house: House) -> tuple[str | None, Settings | None]:
        """The game to return to, and the settings to start with should it be gone."""
        mark = await self._call(lambda: self.store.settings.get(f"table.{house.game.name}"))
        with suppress(LookupError, TypeError, OptionError):
            return str(mark["id"]), changed(house.options, mark["settings"], {})
        return None, None

    async def set_bookmark(self, state: State) -> None:
        key, mark = f"table.{state.house.game.name}", {"id": state.id, "settings": state.settings}
        if self._bookmarks.get(key) != mark:
            self._bookmarks[key] = mark
            await self._call(lambda: self.store.settings.put(key, mark))

    def is_bookmarked(self, game: str, game_id: str) -> bool:
        return bool(self._bookmarks.get(f"table.{game}", {}).get("id") == game_id)

    async def invitations(self) -> dict[str, Invitation]:
        """By the id of the game that each now leads to."""
        entries = await self._call(lambda: self.store.settings.get(_INVITATIONS, []))
        return {entry["id"]: Invitation(entry["seat"], entry["watch"]) for entry in entries}

    async def set_invitation(self, invitation: Invitation, game_id: str | None) -> None:
        """Make it lead to this game, or with None to nothing."""

        def revise(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
            kept = [entry for entry in entries if entry["seat"] != invitation.seat]
            added = [{"id": game_id, **vars(invitation)}] if game_id else []
            return (kept + added)[-_INVITATIONS_KEPT:]

        await self._call(lambda: self.store.settings.update(_INVITATIONS, revise, []))

    def close(self) -> None:
        self._thread.shutdown()
        self.store.close()

    async def _call(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))
