"""Fourcube at the table: the computer opens on request, and Faircube."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from cubecrown.core.position import Position
from cubecrown.games.catalog import GAMES
from cubecrown.games.fourcube.rules import CUBE, Fourcube
from cubecrown.play.house.base import House, side_option, taken_cells
from cubecrown.play.settings import OPPONENT, Option, Settings, level_option
from cubecrown.play.view import Board, Line, Route


class FourcubeHouse(House):
    game = GAMES["fourcube"]
    sides = Fourcube.side_names
    cube = CUBE
    options = (
        level_option("Strength", game.levels, default="2"),
        OPPONENT,
        side_option(sides),
        Option(
            name="fair",
            title="Faircube: nobody opens on a corner or central cell",
            kind="switch",
            default=False,
            restarts=True,
        ),
    )
    openers: ClassVar[Mapping[str, Position | None]] = {
        "computer_opens": None,
        "faircube": Fourcube(fair=True),
    }

    def start(self, settings: Settings, games_played: int) -> Position:
        return Fourcube(fair=bool(settings["fair"]))

    def route(self, position: Position, move: str) -> Route:
        return Route(move, (move,))

    def annotate(self, board: Board, position: Position) -> Board:
        assert isinstance(position, Fourcube)
        barred = () if board.pieces else tuple(sorted(set(CUBE.names) - set(position.legal_moves)))
        unfair = dict.fromkeys(barred, "Faircube may not open on a corner or central cell")
        return replace(
            board,
            refusals=taken_cells(position) | unfair,
            lines=tuple(Line(position.turn.other, cells) for cells in position.completed_lines),
            shaded=barred,
        )
