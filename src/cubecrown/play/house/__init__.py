"""How each game is played at the table: its settings, its captions and the computer's manners."""

from cubecrown.games.catalog import find_game
from cubecrown.play.house.base import House
from cubecrown.play.house.checkers import CheckersHouse
from cubecrown.play.house.cubic import CubicHouse
from cubecrown.play.house.fourcube import FourcubeHouse

__all__ = ["HOUSES", "House", "find_house"]

HOUSES = {house.game.name: house for house in (FourcubeHouse(), CubicHouse(), CheckersHouse())}


def find_house(game: str) -> House:
    return HOUSES[find_game(game).name]
