"""What each command does to a game, once `permissions` has let it through."""

import random

from cubecrown.core.errors import IllegalMoveError
from cubecrown.core.outcome import Outcome, Reason, Side
from cubecrown.core.position import Position
from cubecrown.play import dealing, wording
from cubecrown.play.commands import Command, Configure, Move, NewGame, PlayOn
from cubecrown.play.history import History
from cubecrown.play.permissions import RefusedError
from cubecrown.play.settings import Settings, changed
from cubecrown.play.state import State
from cubecrown.play.view import Proposal


def obey(state: State, command: Command, side: Side, chance: random.Random) -> State:
    """Carry out `side`'s command. Returns `state`, or the new game that takes its place."""
    match command:
        case Move():
            _move(state, command.move)
            return state
        case NewGame() if state.rival == "guest":
            if not command.settings.items() <= state.settings.items():
                raise RefusedError("the settings cannot be changed in a game on two devices")
            return _propose(state, "rematch", side, chance)
        case NewGame():
            settings = changed(state.house.options, state.settings, command.settings)
            return dealing.deal_next(state, settings, chance)
        case Configure():
            return _configure(state, command.settings, chance)
        case PlayOn():
            return _play_on(state, command.ply)
    return _act(state, command.type, side, chance)


def _act(state: State, action: str, side: Side, chance: random.Random) -> State:
    match action:
        case "take_back" if state.rival == "guest":
            return _propose(state, "take_back", side, chance)
        case "offer_draw":
            return _propose(state, "draw", side, chance)
        case "accept":
            return _accept(state, chance)
        case "board_mode":
            opponent = "person" if state.settings["opponent"] == "computer" else "computer"
            return _configure(state, {"opponent": opponent}, chance)
        case "decline":
            state.announcement, state.offer = wording.declined(state, side), None
        case "take_back":
            _take_back(state, side)
        case "step_forward":
            state.go_to(state.forward_to())
        case "resign":
            state.end(Outcome(side.other, Reason.RESIGNATION))
        case "play_out":
            state.stated, state.setup, state.playing_out = None, False, True
        case _ if action in state.house.openers:
            _computer_opens(state, state.house.openers[action])
    return state


def _move(state: State, text: str) -> None:
    position = state.position
    move = position.parse_move(text)
    if move not in position.legal_moves:
        raise IllegalMoveError("you cannot pass: a turn is lost only on time")
    if state.rewound:
        state.history, state.host = History(position), position.turn
    state.play(move)


def _take_back(state: State, side: Side) -> None:
    state.go_to(state.back_to(side) or 0)
    state.rewound = state.computer_to_move


def _computer_opens(state: State, start: Position | None) -> None:
    state.history = History(start or state.house.start(state.settings, 0))
    state.settings = {**state.settings, "opponent": "computer"}
    state.rival, state.host = "computer", state.history.start.turn.other
    state.go_to(0)


def _configure(state: State, changes: Settings, chance: random.Random) -> State:
    settings = {**state.settings, **changed(state.options, state.settings, changes)}
    if dealing.restarts(state, settings):
        return dealing.deal_next(state, settings, chance)
    state.settings = settings
    if state.outcome is None:
        state.level = str(settings["level"])
        rival = dealing.chosen_rival(settings)
        if state.rival not in ("demo", rival):
            state.seat(rival)
    return state


def _play_on(state: State, ply: int | None) -> State:
    if ply is None:
        ply = state.back_to(state.host) or 0
    last = max(filter(state.is_choice, range(state.history.ply + 1)))
    if not 0 <= ply <= last:
        raise RefusedError(f"choose a move from 0 to {last} to play on from, not {ply}")
    return dealing.deal_from_ply(state, ply)


def _propose(state: State, kind: Proposal, side: Side, chance: random.Random) -> State:
    """Ask for the other side's consent. Asking for the rematch that it has asked for gives it."""
    if kind == "rematch" and state.offer == (kind, side.other):
        return _accept(state, chance)
    state.offer, state.announcement = (kind, side), None
    return state


def _accept(state: State, chance: random.Random) -> State:
    assert state.offer is not None
    kind, side = state.offer
    if kind == "rematch":
        return dealing.deal_next(state, state.settings, chance)
    if kind == "draw":
        state.end(Outcome(None, Reason.AGREEMENT))
    else:
        _take_back(state, side)
    return state
