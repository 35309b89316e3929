"""One coach for each game."""

from typing import Any

from cubecrown.study.coach import Coach
from cubecrown.study.coaches.checkers import CheckersCoach
from cubecrown.study.coaches.cubic import CubicCoach
from cubecrown.study.coaches.fourcube import FourcubeCoach

COACHES: dict[str, Coach[Any]] = {
    "fourcube": FourcubeCoach(),
    "cubic": CubicCoach(),
    "checkers": CheckersCoach(),
}
