"""A position as the page draws it, at a table or away from one."""

from cubecrown.core.position import Position
from cubecrown.play.house import HOUSES
from cubecrown.play.view import Board


def board_view(
    position: Position,
    before: Position | None = None,
    move: str | None = None,
    *,
    playable: bool = True,
) -> Board:
    """`position`, which `move` reached from `before`. Unless `playable`, it offers no moves."""
    house = HOUSES[position.game]
    moves = position.legal_moves if playable else ()
    board = Board(
        pieces=position.pieces,
        turn=position.turn,
        moves=tuple(house.route(position, legal) for legal in moves),
        refusals={},
        last=house.route(before, move) if before and move else None,
    )
    return house.annotate(board, position)
