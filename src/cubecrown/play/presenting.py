"""A game as others see it: the view for a front end, and the record for the library."""

from cubecrown.core.outcome import Side
from cubecrown.core.record import Node, Record
from cubecrown.play import wording
from cubecrown.play.board import board_view
from cubecrown.play.permissions import allowed
from cubecrown.play.state import State
from cubecrown.play.view import Board, Ending, MatchScore, Offer, Role, Seat, Times, View


def view_of(state: State, role: Role, *, running: bool = False) -> View:
    """The view, but for the fields that only a table at work can fill."""
    history, house = state.history, state.house
    can = allowed(state, role)
    last = (history.positions[history.ply - 1], history.played[-1]) if history.ply else ()
    board = board_view(state.position, *last, playable="move" in can)
    one_side = role != "watcher" and state.rival in ("computer", "guest")
    own = state.side_of(role) if one_side else None
    host = role == "host"
    return View(
        game=house.game.name,
        start=(state.position if state.rewound else history.start).start_tags(),
        board=board,
        history=tuple(history.moves),
        ply=history.ply,
        first=history.start.turn,
        seats=(_seat(state, Side.FIRST, role, own), _seat(state, Side.SECOND, role, own)),
        bottom=state.host if own is None else own,
        caption=house.styled(wording.caption(state, own)),
        announcement=state.announcement,
        can=tuple(can),
        setup=state.setup and host,
        cursor=_cursor(state),
        ending=_ending(state, board),
        match=_match(state),
        times=_times(state, running),
        offer=Offer(*state.offer, wording.offered(state, *state.offer)) if state.offer else None,
        options=state.options if host else (),
        settings=state.settings if host else {},
    )


def record_of(state: State) -> Record:
    """The moves on the board, with the players' names and the result."""
    history = state.history
    names = history.start.side_names
    tags = {"Date": f"{state.date:%Y.%m.%d}"}
    for side in Side:
        person = "Guest" if state.rival == "guest" and side is not state.host else "Player"
        tags[names[side]] = wording.level_title(state) if state.is_computer(side) else person
    record = Record(history.start, tags)
    node = record.root
    # The positions are at hand, and this runs for every save: nothing is played again.
    for move, position in zip(history.played, history.positions[1:], strict=False):
        node.children.append(Node(position, move, node))
        node = node.children[0]
    record.outcome = state.outcome
    return record


def _seat(state: State, side: Side, role: Role, own: Side | None) -> Seat:
    name = state.house.sides[side]
    if state.rival == "demo" or (state.rival == "computer" and side is not state.side_of("host")):
        return Seat(name, wording.level_title(state), computer=True, yours=False)
    if own is None:
        return Seat(name, f"Player {side + 1}", computer=False, yours=role == "host")
    return Seat(name, "You" if side is own else "Your friend", computer=False, yours=side is own)


def _ending(state: State, board: Board) -> Ending | None:
    if (outcome := state.outcome) is None:
        return None
    return Ending(outcome.winner, outcome.reason, wording.ending(state, outcome, board.scores))


def _match(state: State) -> MatchScore | None:
    if not state.house.plays_matches or state.rival == "demo":
        return None
    winners = state.winners
    wins = (winners.count(Side.FIRST), winners.count(Side.SECOND))
    result = wording.match_result(state, wins) if len(winners) >= state.match_length else None
    return MatchScore(state.match_length, len(state.earlier) + 1, wins, winners.count(None), result)


def _times(state: State, running: bool) -> Times | None:
    if (clocks := state.clocks) is None:
        return None
    return Times(clocks.move_left, clocks.game_left, running, clocks.warning and not state.outcome)


def _cursor(state: State) -> str | None:
    """The cell on which the computer's last choice ended, if nobody has had a turn since."""
    history = state.history
    ply = next(filter(state.is_choice, reversed(range(history.ply))), None)
    if ply is None or not state.is_computer(history.positions[ply].turn):
        return None
    path = state.house.route(history.positions[ply], history.moves[ply]).path
    return path[-1] if path else None
