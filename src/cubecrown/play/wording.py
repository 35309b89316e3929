"""What the table says: captions, results and news."""

from cubecrown.core.level import find_level
from cubecrown.core.outcome import Outcome, Reason, Side
from cubecrown.play.state import State
from cubecrown.play.view import Proposal

_REASONS = {
    Reason.LINES_BLOCKED: "every line holds both colours",
    Reason.CUBE_FULL: "the cube is full",
    Reason.MOVE_LIMIT: "both sides have made all their moves",
    Reason.NO_MOVES: "{loser} has no moves left",
    Reason.FORTY_MOVES: "the 40-move rule (40 moves each with no capture and no man moved)",
    Reason.RESIGNATION: "{loser} resigned",
    Reason.AGREEMENT: "by agreement",
    Reason.TIME: "the game’s time has expired",
}
_ASKING = {
    "take_back": "asks to take back a move",
    "draw": "offers a draw",
    "rematch": "asks for a new game",
}
_ASKED_FOR = {"take_back": "take-back", "draw": "draw", "rematch": "new game"}


def level_title(state: State) -> str:
    return find_level(state.house.game.levels, state.level).title


def caption(state: State, own: Side | None) -> str:
    """Whose turn it is, or who has won, for a viewer who plays `own` and no other side."""
    house, outcome, turn = state.house, state.outcome, state.position.turn
    facing_computer = own is not None and state.rival == "computer"
    if outcome is None:
        if turn is own:
            return "Your move"
        return house.thinking_caption if facing_computer else f"{house.sides[turn]} to move"
    if outcome.winner is None:
        return house.draw_caption
    if outcome.winner is own:
        return "You win"
    return house.winning_caption if facing_computer else f"{house.sides[outcome.winner]} wins"


def ending(state: State, outcome: Outcome, scores: tuple[int, int] | None) -> str:
    """The result, and the rule that brought it about."""
    sides, winner = state.house.sides, outcome.winner
    headline = state.house.draw_caption if winner is None else f"{sides[winner]} wins"
    if scores and outcome.reason not in (Reason.RESIGNATION, Reason.AGREEMENT):
        headline += f", {max(scores)} to {min(scores)}"
    why = _REASONS.get(outcome.reason, outcome.reason)
    return f"{headline}: {why.format(loser='' if winner is None else sides[winner.other])}."


def match_result(state: State, wins: tuple[int, int]) -> str:
    if wins[Side.FIRST] == wins[Side.SECOND]:
        return "The match goes to CATS."
    return f"{state.house.sides[wins.index(max(wins))]} wins the match, {max(wins)} to {min(wins)}."


def lost_turn(state: State, side: Side) -> str:
    return f"{state.house.sides[side]} ran out of time and lost the turn."


def offered(state: State, kind: Proposal, by: Side) -> str:
    return f"{state.house.sides[by]} {_ASKING[kind]}."


def declined(state: State, by: Side) -> str | None:
    """The news that the standing offer is turned down; none if its maker withdraws it."""
    assert state.offer is not None
    kind, maker = state.offer
    if by is maker and state.rival != "person":
        return None
    who = level_title(state) if state.is_computer(by) else state.house.sides[maker.other]
    return f"{who} declines the {_ASKED_FOR[kind]}."
