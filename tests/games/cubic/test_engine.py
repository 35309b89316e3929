import random

import pytest

from cubecrown.core.analysis import Limit
from cubecrown.core.outcome import Side
from cubecrown.games.cubic.board import Board
from cubecrown.games.cubic.engine import CubicEngine
from cubecrown.games.cubic.rules import CUBE, Cubic
from tests.games.cubic.oracle import minimax, position_of
from tests.support import random_game, reference

UNHURRIED = Limit()
CASES = reference("cubic")
QUICK_CASES = [case for case in CASES if len(case["moves"].split()) >= 6]
TOO_EARLY = Cubic(moves_each=12).play_all("1b1 1a2 pass")


@pytest.fixture
def engine():
    return CubicEngine(seed=1)


def play_out(engine, position, levels):
    while position.outcome is None:
        level = levels[position.turn]
        if level == "random":
            move = random.Random(position.x + position.o).choice(position.legal_moves)
        else:
            move = engine.choose(position, level, UNHURRIED).move
        position = position.play(move)
    return position


@pytest.mark.parametrize("case", QUICK_CASES, ids=lambda case: case["moves"])
def test_analysis_gives_the_reference_score_and_a_best_move(engine, case):
    position = position_of(case)
    found = engine.analyse(position, UNHURRIED)
    assert found.score == case["first_minus_second"] * (-1 if position.turn else 1)
    assert found.outcome == ("draw", "win", "loss")[(found.score > 0) - (found.score < 0)]
    assert found.move in case["best_moves"]


def test_all_lines_name_exactly_the_reference_best_moves(engine):
    for case in CASES:
        if (position := position_of(case)).plies_left <= 11:
            found = engine.analyse(position, UNHURRIED, lines=27)
            best = {each.move for each in found.candidates if each.score == found.score}
            assert best == set(case["best_moves"])


@pytest.mark.parametrize("lines", [1, 3, 27])
@pytest.mark.parametrize("seed", range(4))
def test_each_candidate_has_its_exact_score_and_a_line_that_earns_it(engine, seed, lines):
    start = Cubic(moves_each=13 if seed % 2 else None, turn=Side(seed // 2)).play_all("2b2 pass")
    position = random_game(start, seed)[17]
    board = Board.of(position)
    exact = {CUBE.names[cell]: -minimax(board.after(cell)) for cell in board.cells}
    found = engine.analyse(position, UNHURRIED, lines=lines).candidates
    assert [each.score for each in found] == sorted(exact.values(), reverse=True)[:lines]
    for each in found:
        end = position.play_all(" ".join(each.line))
        assert each.outcome == end.outcome.result(position.turn)
        assert each.plies == (len(each.line) if each.score else None)
        lead = end.score(position.turn) - end.score(position.turn.other)
        assert each.score == exact[each.move] == lead


@pytest.mark.parametrize("limit", [Limit(nodes=1), Limit(nodes=50_000), Limit(depth=3)])
def test_what_is_not_proved_has_no_outcome(engine, limit):
    found = engine.analyse(TOO_EARLY, limit, lines=27)
    assert found.move == "2b2"
    assert len(found.candidates) == len(TOO_EARLY.legal_moves)
    assert {each.outcome for each in found.candidates} == {None}
    assert engine.choose(TOO_EARLY, "expert", limit).outcome is None


def test_a_partial_analysis_claims_only_true_scores():
    position = Cubic(moves_each=7).play_all("2b2 1c3 3c1 1a3")
    whole = CubicEngine(book=False).analyse(position, UNHURRIED, lines=27)
    exact = {each.move: each.score for each in whole.candidates}
    updates = []
    limit = Limit(nodes=whole.nodes // 3)
    CubicEngine(book=False).analyse(position, limit, lines=27, on_update=updates.append)
    assert {each.outcome is None for each in updates[-1].candidates} == {True, False}
    for each in (each for update in updates for each in update.candidates if each.outcome):
        assert each.score == exact[each.move]


@pytest.mark.parametrize("moves_each", [None, 4, 8, 12])
def test_expert_proves_every_move_of_a_game_as_either_side(engine, moves_each):
    for side in Side:
        position, promised = Cubic(moves_each=moves_each), 0
        while position.outcome is None:
            level = "expert" if position.turn is side else "intermediate"
            found = engine.choose(position, level, Limit(nodes=6_000_000))
            if level == "expert":
                assert found.outcome is not None
                assert found.score >= promised
                promised = found.score
            position = position.play(found.move)
        assert position.score(side) - position.score(side.other) >= promised


def test_expert_prefers_a_trap_to_the_mirroring_move(engine):
    position = Cubic(moves_each=5).play_all("1b1 3b3 2a1")
    scores = {each.move: each.score for each in engine.analyse(position, lines=27).candidates}
    assert scores["2c3"] == scores["3b1"] == max(scores.values())
    assert engine.choose(position).move == "3b1"


def test_expert_varies_outside_the_book(engine):
    assert len({engine.choose(Cubic(moves_each=4).play("2b2")).move for _ in range(12)}) > 2


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("beginner", "random"), ("intermediate", "beginner")]
)
def test_each_amateur_beats_the_level_below(engine, stronger, weaker):
    points = 0
    for game in range(20):
        side = Side(game % 2)
        end = play_out(engine, Cubic(), {side: stronger, side.other: weaker})
        points += {"win": 1, "draw": 0.5, "loss": 0}[end.outcome.result(side)]
    assert points >= 0.65 * 20
