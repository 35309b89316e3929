"""Checkers at the table, in the manner of Arthur Samuel's cartridge."""

import random
import threading
from dataclasses import replace
from itertools import pairwise
from typing import Any

from cubecrown.core.analysis import Analysis, Limit
from cubecrown.core.engine import Engine
from cubecrown.core.position import Position
from cubecrown.games.catalog import GAMES
from cubecrown.games.checkers.ballots import BALLOTS
from cubecrown.games.checkers.board import KING_DIAGONALS, SQUARES
from cubecrown.games.checkers.rules import Checkers
from cubecrown.play.house.base import House, side_option
from cubecrown.play.job import Answer, Job
from cubecrown.play.settings import OPPONENT, Option, Settings, level_option
from cubecrown.play.view import Board, Route

# The search behind every announcement and every answer to a draw offer, whatever the level.
VERDICT_LIMIT = Limit(nodes=30_000)
# For finding an announced win again, should the next search miss it or find only a slower one.
_PROMISE_LIMIT = Limit(nodes=3_000_000)
_NEVER_RESIGNS = "tom"
# In hundredths of a man. The computer takes a draw when it is behind, or when a game that has left
# the opening is level.
_BEHIND = -50
_LEVEL = 25
_OPENING_PLIES = 30
_JUMPED = {
    (square, landing): over
    for square, diagonals in KING_DIAGONALS.items()
    for over, landing in diagonals
}


class CheckersHouse(House):
    game = GAMES["checkers"]
    sides = ("Black", "Red")
    options = (
        level_option("Skill", game.levels, default="tom"),
        Option(
            name="seconds",
            title="Arthur’s seconds a move",
            kind="number",
            default=2,
            low=1,
            high=30,
            when=("level", "arthur"),
        ),
        OPPONENT,
        side_option(sides),
        Option(
            name="ballot",
            title="Open with a three-move ballot",
            kind="switch",
            default=False,
            restarts=True,
        ),
    )
    asks_first = True
    weighs_draws = True
    thinking_caption = "My move"
    winning_caption = "I win"
    greeting = "THANK YOU"

    def start(self, settings: Settings, games_played: int) -> Position:
        return Checkers()

    def opening(self, settings: Settings, computer_opens: bool, chance: random.Random) -> list[str]:
        if settings["ballot"]:
            return chance.choice(BALLOTS).split()
        return [chance.choice(Checkers().legal_moves)] if computer_opens else []

    def limit(self, settings: Settings) -> Limit | None:
        if settings["level"] != self.game.levels[-1].name:
            return None
        # The verdict comes first, and the whole answer must fit in the time.
        return Limit(time=int(settings["seconds"]) - 0.1)

    def choose(self, job: Job, engine: Engine[Any], stop: threading.Event | None) -> Answer:
        """A move, and an announcement that is true of the position which the player then sees."""
        verdict = engine.analyse(job.position, VERDICT_LIMIT, stop=stop)
        if job.promise and not 0 < _moves_to(verdict, "win") <= job.promise:
            verdict = engine.analyse(job.position, _PROMISE_LIMIT, stop=stop)
        if moves := _moves_to(verdict, "win"):
            # Having said so, it must win: every level plays the proved move.
            left = moves - 1
            return Answer(verdict.move, announcement=_announce("I", left), promise=left or None)
        moves = _moves_to(verdict, "loss")
        if moves and job.may_resign and job.level != _NEVER_RESIGNS:
            return Answer(instead="resign", announcement=_announce("YOU", moves))
        answer = super().choose(job, engine, stop)
        if not moves or answer.move is None:
            return answer
        # This level's move may lose sooner than the best defence does.
        after = engine.analyse(job.position.play(answer.move), VERDICT_LIMIT, stop=stop)
        moves = min(moves, _moves_to(after, "win") or moves)
        return replace(answer, announcement=_announce("YOU", moves))

    def weigh_draw(self, job: Job, engine: Engine[Any], stop: threading.Event | None) -> Answer:
        verdict = engine.analyse(job.position, VERDICT_LIMIT, stop=stop)  # the player is to move
        if verdict.outcome is not None:
            agrees = verdict.outcome != "loss"
        else:
            agrees = -verdict.score <= (_LEVEL if job.ply >= _OPENING_PLIES else _BEHIND)
        return Answer(instead="accept" if agrees else "decline")

    def styled(self, caption: str) -> str:
        return caption.upper()

    def route(self, position: Position, move: str) -> Route:
        assert isinstance(position, Checkers)
        squares, captured = position.routes[move]
        jumped = [_JUMPED[hop] for hop in pairwise(squares)] if captured else []
        return Route(move, tuple(map(str, squares)), tuple(map(str, jumped)))

    def annotate(self, board: Board, position: Position) -> Board:
        assert isinstance(position, Checkers)
        return replace(board, refusals=_refusals(position) if board.moves else {})


def _moves_to(verdict: Analysis, outcome: str) -> int:
    """How many moves the winner needs, if `outcome` is proved for the side to move; else 0."""
    if verdict.outcome != outcome or verdict.plies is None:
        return 0
    return (verdict.plies + 1) // 2


def _announce(winner: str, moves: int) -> str | None:
    return f"{winner} WIN IN {moves} MOVE{'S' * (moves > 1)}" if moves else None


def _refusals(position: Checkers) -> dict[str, str]:
    """The reason for every wrong press, keyed as `Board` describes."""
    routes = [route.squares for route in position.routes.values()]
    begun = {route[:length] for route in routes for length in range(1, len(route) + 1)}
    reasons = {str(n): position.why_illegal((n,)) for n in SQUARES if (n,) not in begun}
    empty = sorted(set(SQUARES).difference(map(int, position.pieces)))
    for path in sorted(begun.difference(routes)):
        key = "-".join(map(str, path))
        near = [neighbour for neighbour, _ in KING_DIAGONALS[path[-1]]]
        wrong = [n for n in near if (*path, n) not in begun]
        reasons |= {f"{key}-{n}": position.why_illegal((*path, n)) for n in wrong}
        far = next(n for n in empty if n not in near and (*path, n) not in begun)
        reasons[f"{key}-*"] = position.why_illegal((*path, far))
    return reasons
