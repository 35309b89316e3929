"""Files written in the first format. Every later release must open them: never make them again."""

import shutil

import pytest

from cubecrown import Checkers, Cubic, Fourcube, Outcome, Reason, Side, read_records
from cubecrown.store.store import FILE_NAME
from tests.support import DATA
from tests.web.harness import ManualClock, ScriptedEngines, serving

FORMAT_1 = DATA / "format-1"
DELETED = "07a42225a99244069e23c30e0c0b042e"


@pytest.fixture
def old_database(path):
    shutil.copy(FORMAT_1 / FILE_NAME, path)


def test_the_database_opens(old_database, store):
    games = [store.games.record(summary.id) for summary in store.games.summaries()]
    assert store.warning is None
    assert [(game.root.position, " ".join(game.moves)) for game in games] == [
        (Checkers.from_fen("W:W22,K30,31:BK3,5,12"), "22-18 3-7"),
        (Fourcube(fair=True), "1b1 1a1 2b2 1c1 3b3 1d1 4b4"),
        (Cubic(), "1a1 2b2"),
        (Cubic(), "2b2"),
    ]
    assert games[3].outcome == Outcome(Side.FIRST, Reason.RESIGNATION)
    assert store.games.tallies() == [("fourcube", "2", 1, 0, 0)]
    assert store.settings.get("preferences") == {"theme": "dark"}
    store.games.restore(DELETED)
    assert store.games.record(DELETED).moves[0] == "11-15"


def test_its_match_is_resumed_with_its_score_redo_list_and_clock(old_database):
    with (
        serving(clock=ManualClock(), engines=ScriptedEngines()) as server,
        server.play("cubic") as page,
    ):
        view = page.view
    assert (view["history"], view["ply"]) == (["1a1", "2b2", "3c3"], 2)
    assert (view["match"]["length"], view["match"]["wins"]) == (5, [1, 0])
    assert view["times"]["move_left"] == 5.5


def test_the_text_file_opens():
    readings = list(read_records(FORMAT_1 / "games.txt"))
    checkers, fourcube, cubic = (reading.record for reading in readings)
    assert [(reading.error, reading.warnings) for reading in readings] == [(None, [])] * 3
    assert checkers.players == ('Zoë "Z"', "Arthur")
    assert checkers.end.position.fen == "B:WK2,22,32:B10,K31"
    assert checkers.outcome == Outcome(Side.SECOND, Reason.RESIGNATION)
    assert [(n.move, n.intro, n.glyphs) for n in checkers.root.children] == [
        ("27-23", "", [1]),
        ("22-17", "Slower is", [10]),
    ]
    assert fourcube.root.position == Fourcube(fair=True)
    assert fourcube.outcome == Outcome(Side.FIRST, Reason.FOUR_IN_A_LINE)
    assert cubic.root.position == Cubic(turn=Side.SECOND, moves_each=8)
    assert (cubic.moves, cubic.outcome) == (["2b2", "pass", "1a1"], None)
