import math

import pytest

from cubecrown.games.checkers.rules import Checkers
from cubecrown.lab.checkers.repertoire import Repertoire, Turn


def ours(line):
    return Turn(Checkers().play_all(line).placement, is_ours=True)


def theirs(line):
    return ours(line)._replace(is_ours=False)


@pytest.fixture
def repertoire():
    made = Repertoire([Checkers()])
    assert made.take(10) == {ours(""): 1, theirs(""): 1}
    return made


def test_our_moves_share_the_chance_evenly(repertoire):
    repertoire.follow(ours(""), 0.5, {"11-15": 9, "9-14": 0})
    assert repertoire.take(10) == {theirs("11-15"): 0.25, theirs("9-14"): 0.25}


def test_a_reply_that_looks_worse_waits_and_a_blunder_is_dropped(repertoire):
    repertoire.follow(theirs(""), 1, {"9-14": -5, "11-15": 0, "12-16": -200})
    assert repertoire.take(10) == {ours("11-15"): pytest.approx(math.e / (math.e + 1))}
    assert repertoire.take(10) == {ours("9-14"): pytest.approx(1 / (math.e + 1))}
    assert repertoire.take(10) == {}


def test_a_forced_move_is_passed_over(repertoire):
    repertoire.follow(ours("11-15"), 1, {"22-18": 0})
    assert repertoire.take(10) == {ours("11-15 22-18 15x22"): 1}


def test_two_ways_to_a_position_add_up_and_it_is_handed_out_once(repertoire):
    repertoire.follow(theirs("11-15 24-20"), 0.25, {"9-13": 0})
    repertoire.follow(theirs("9-13 24-20"), 0.125, {"11-15": 0})
    assert repertoire.take(10) == {ours("11-15 24-20 9-13"): 0.375}
    repertoire.follow(theirs("9-13 24-20"), 0.125, {"11-15": 0})
    assert repertoire.take(10) == {}


@pytest.mark.parametrize("score", [-100, 100])
def test_a_decided_game_is_not_followed(repertoire, score):
    repertoire.follow(ours(""), 1, {"11-15": score})
    assert repertoire.take(10) == {}


def test_no_position_with_a_king_is_handed_out(repertoire):
    position = Checkers.from_fen("B:W20,24:B1,26")
    repertoire.follow(Turn(position.placement, is_ours=True), 1, {"26-30": 0, "1-5": 0})
    assert repertoire.take(10) == {Turn(position.play("1-5").placement, is_ours=False): 0.5}
