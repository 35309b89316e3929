"""Positions as the study screens receive them."""

from dataclasses import dataclass

from cubecrown.core.outcome import Outcome
from cubecrown.core.position import Position
from cubecrown.play.board import board_view
from cubecrown.play.view import Board
from cubecrown.study.coach import Threat
from cubecrown.study.coaches import COACHES


@dataclass(frozen=True)
class Stop:
    """One position along a line of play."""

    move: str | None
    board: Board
    threats: list[Threat]
    outcome: Outcome | None
    text: str = ""  # as a FEN or a list of moves, on the analysis board


def stop_at(position: Position, before: Position | None = None, move: str | None = None) -> Stop:
    threats = COACHES[position.game].threats(position)
    return Stop(move, board_view(position, before, move), threats, position.outcome)


def stops_along(position: Position, moves: list[str]) -> list[Stop]:
    """The position after each of `moves`."""
    stops = []
    for text in moves:
        before = position.resumed()
        move = before.parse_move(text)
        position = before.play(move)
        stops.append(stop_at(position, before, move))
    return stops
