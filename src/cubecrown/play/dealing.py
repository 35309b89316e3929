"""How games begin: from settings, after another game, or from a position reached elsewhere."""

import random

from cubecrown.core.errors import GameOverError
from cubecrown.core.outcome import Side
from cubecrown.core.record import Node
from cubecrown.play.history import History
from cubecrown.play.house import HOUSES, House
from cubecrown.play.settings import Settings, changed
from cubecrown.play.state import Rival, State


def chosen_rival(settings: Settings) -> Rival:
    return "computer" if settings["opponent"] == "computer" else "person"


def deal(
    house: House,
    settings: Settings,
    chance: random.Random,
    rival: Rival | None = None,
    host: Side | None = None,
    earlier: tuple[Side | None, ...] = (),
) -> State:
    """A new game. Unless they are given, the rival and the host's side follow the settings."""
    history = History(house.start(settings, len(earlier)))
    state = _seated(house, settings, history, house.side(settings) if host is None else host)
    state.rival = rival or state.rival
    state.earlier = earlier
    opening = house.opening(settings, state.computer_to_move, chance)
    if state.rival == "demo":
        opening = opening or [chance.choice(history.start.legal_moves)]
    elif state.computer_to_move:
        state.announcement = house.greeting
    for move in opening:
        history.play(move)
    return state


def deal_next(state: State, settings: Settings, chance: random.Random) -> State:
    """The game after `state`: the next of its match, unless that is over or the terms have changed.

    An unfinished game is begun again. In a rematch on two devices the players change sides.
    """
    house = state.house
    same_match = len(state.winners) < state.match_length and not restarts(state, settings)
    earlier = state.winners if same_match else ()
    if state.rival == "guest":
        host = state.host if house.plays_matches else state.host.other
        return deal(house, settings, chance, rival="guest", host=host, earlier=earlier)
    if state.rival == "demo":
        return deal(house, settings, chance, rival="demo")
    # Within a match the players keep their sides, or the score would lose its meaning.
    return deal(house, settings, chance, host=state.host if earlier else None, earlier=earlier)


def restarts(state: State, settings: Settings) -> bool:
    """Whether a change to `settings` needs a new game or match."""
    options = state.house.options
    return any(
        item.restarts and settings[item.name] != state.settings[item.name] for item in options
    )


def deal_from_ply(state: State, ply: int) -> State:
    """A new game that begins with the first moves of `state`'s, between the same players."""
    history = History(state.history.start, state.history.moves[:ply])
    return _seated(state.house, state.settings, history, state.host)


def deal_from_node(node: Node, settings: Settings) -> State:
    """A new game against the computer from a place in a record, with the player to move."""
    house = HOUSES[node.position.game]
    history = _history_to(node)
    if outcome := history.position.outcome:
        raise GameOverError(f"the game is over there ({outcome.reason}): choose an earlier move")
    described = {**house.settings_of(history.start), "opponent": "computer"}
    settings = changed(house.options, settings, described)
    house.game.rules.from_tags(history.start.start_tags())  # a file's start may be impossible
    if house.automatic_move(history.position):
        raise GameOverError("no choice is left there: choose an earlier move")
    return _seated(house, settings, history, history.position.turn)


def _history_to(node: Node) -> History:
    """The moves to `node`, since the start or since the record last went on past a draw rule."""
    first = node
    while first.parent is not None and first.position.outcome is None:
        first = first.parent
    return History(first.position.resumed(), node.moves[len(first.moves) :])


def _seated(house: House, settings: Settings, history: History, host: Side) -> State:
    return State(
        house=house,
        settings=settings,
        history=history,
        host=host,
        rival=chosen_rival(settings),
        level=str(settings["level"]),
        clocks=house.clocks(settings),
    )
