"""A table's game as JSON values. Saved games hold these, so every version must stay readable.

docs/server.md describes the fields.
"""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date
from typing import Any, get_args

from cubecrown.core.errors import FormatError
from cubecrown.core.outcome import Outcome, Reason, Side
from cubecrown.play.clocks import Clocks
from cubecrown.play.history import History
from cubecrown.play.house import find_house
from cubecrown.play.settings import changed
from cubecrown.play.state import Rival, State
from cubecrown.play.view import Proposal

VERSION = 1


def dump(state: State) -> dict[str, Any]:
    history, stated = state.history, state.stated
    return {
        "version": VERSION,
        "date": state.date.isoformat(),
        "game": state.house.game.name,
        "settings": dict(state.settings),
        "start": history.start.start_tags(),
        "moves": list(history.moves),
        "ply": history.ply,
        "host": state.host,
        "rival": state.rival,
        "level": state.level,
        "earlier": list(state.earlier),
        "clocks": state.clocks and asdict(state.clocks),
        "stated": stated and {"winner": stated.winner, "reason": stated.reason},
        "offer": state.offer and {"kind": state.offer[0], "by": state.offer[1]},
        "announcement": state.announcement,
        "setup": state.setup,
        "rewound": state.rewound,
        "playing_out": state.playing_out,
        "promise": state.promise,
    }


def load(game_id: str, snapshot: Mapping[str, Any]) -> State:
    """The game that `dump` described, or a `FormatError`."""
    try:
        if snapshot["version"] > VERSION:
            raise ValueError("it was saved by a newer Cubecrown")
        return _load(game_id, snapshot)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise FormatError(f"the saved game cannot be resumed: {error}") from error


def _load(game_id: str, saved: Mapping[str, Any]) -> State:
    house = find_house(saved["game"])
    history = History(house.game.rules.from_tags(saved["start"]), saved["moves"])
    history.ply = int(_one_of(saved["ply"], range(len(history.positions))))
    stated, offer, clocks = saved["stated"], saved["offer"], saved["clocks"]
    return State(
        id=game_id,
        date=date.fromisoformat(saved["date"]),
        house=house,
        settings=changed(house.options, saved["settings"], {}),
        history=history,
        host=Side(saved["host"]),
        rival=_one_of(saved["rival"], get_args(Rival)),
        level=_one_of(saved["level"], [level.name for level in house.game.levels]),
        earlier=tuple(map(_winner, saved["earlier"])),
        clocks=Clocks(**{name: float(clocks[name]) for name in clocks}) if clocks else None,
        stated=Outcome(_winner(stated["winner"]), Reason(stated["reason"])) if stated else None,
        offer=(_one_of(offer["kind"], get_args(Proposal)), Side(offer["by"])) if offer else None,
        announcement=saved["announcement"],
        setup=bool(saved["setup"]),
        rewound=bool(saved["rewound"]),
        playing_out=bool(saved["playing_out"]),
        promise=int(saved["promise"]) if saved["promise"] else None,
    )


def _winner(value: int | None) -> Side | None:
    return None if value is None else Side(value)


def _one_of(value: Any, allowed: Any) -> Any:
    if value not in allowed:
        raise ValueError(f"{value!r} is out of place")
    return value
