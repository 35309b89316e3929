import time

import pytest

from cubecrown import Outcome, Reason, Side
from cubecrown.store.games import DELETED_KEPT_SECONDS, SavedGame
from tests.store.samples import ids, saved


def test_a_game_comes_back_whole_in_another_run(store, open_store):
    text = '[Black "Zoë"] [FEN "W:W22,30:B5,12"] 22-18 {hm} (30-26) 5-9'
    assert store.games.save(saved("a", text, "tom", "loss", {"redo": ["30-26"]})) == "a"
    games = open_store().games
    table, record, [summary] = games.resume("a"), games.record("a"), games.summaries()
    assert (table, summary.level, summary.side) == ({"redo": ["30-26"]}, "tom", Side.FIRST)
    assert (record.moves, record.players) == (["22-18", "5-9"], ("Zoë", ""))
    assert record.outcome == Outcome(Side.SECOND, Reason.ADJUDICATION)
    assert [node.move for node in record.root.children] == ["22-18", "30-26"]
    assert store.games.resume("b") is None


@pytest.fixture
def library(store):
    second = saved("won as second", "9-13", "tom", "loss")
    for game in [
        saved("not begun", ""),
        saved("won", level="tom", result="win"),
        SavedGame(second.id, second.record, {}, "tom", Side.SECOND),
        saved("drawn", level="tom", result="draw"),
        saved("lost", "1a1 4d4", "6", "loss"),
        saved("for two", '[Black "100% O\'Neil"] 11-15', result="win"),
        saved("going on", level="harry"),
    ]:
        store.games.save(game)
    return store


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, ["going on", "for two", "lost", "drawn", "won as second", "won"]),
        ({"limit": 2, "offset": 1}, ["for two", "lost"]),
        ({"game": "fourcube"}, ["lost"]),
        ({"status": "unfinished"}, ["going on"]),
        ({"status": "win"}, ["won as second", "won"]),
        ({"status": "draw"}, ["drawn"]),
        ({"status": "loss"}, ["lost"]),
        ({"search": " HAR"}, ["going on"]),
        ({"search": "% o'n"}, ["for two"]),
        ({"search": "_"}, []),
        ({"search": "' OR 1 --\0\udc80"}, []),
    ],
)
def test_listing(library, filters, expected):
    assert ids(library, **filters) == expected


def test_the_record_against_each_level_counts_finished_games_that_are_kept(library):
    assert library.games.tallies() == [("checkers", "tom", 2, 1, 0), ("fourcube", "6", 0, 0, 1)]
    library.games.delete("lost")
    assert library.games.tallies() == [("checkers", "tom", 2, 1, 0)]


def test_looking_at_a_game_does_not_move_it_up_the_list(library):
    games = library.games
    games.save(SavedGame("won", games.record("won"), games.resume("won"), "tom", Side.FIRST))
    assert ids(library)[-1] == "won"


def test_a_deletion_can_be_undone(library):
    before = library.games.summaries()
    library.games.delete("drawn")
    assert "drawn" not in ids(library)
    assert library.games.resume("drawn") is None
    library.games.restore("drawn")
    assert library.games.summaries() == before


def test_only_a_move_brings_a_deleted_game_back(store):
    store.games.save(saved("a"))
    store.games.delete("a")
    store.games.save(saved("a", table={"clock": 3}))
    assert ids(store) == []
    store.games.save(saved("a", "11-15 23-19"))
    assert ids(store) == ["a"]


def test_an_old_deletion_is_made_final_by_a_later_one(library, monkeypatch):
    library.games.delete("won")
    later = time.time() + DELETED_KEPT_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    library.games.delete("lost")
    for game in ("won", "lost"):
        library.games.restore(game)
    assert ("won" in ids(library), "lost" in ids(library)) == (False, True)


def test_a_second_server_takes_over_a_game_that_the_first_has_left(store, open_store):
    store.games.save(saved("a"))
    other = open_store()
    other.games.resume("a")
    assert other.games.save(saved("a", "11-15 23-19")) == "a"


def test_when_two_servers_play_on_in_one_game_both_versions_are_kept(store, open_store):
    store.games.save(saved("a"))
    other = open_store()
    other.games.resume("a")
    store.games.save(saved("a", "11-15 23-19"))
    other.games.record("a")
    fork = other.games.save(saved("a", "11-15 24-20"))
    assert other.games.save(saved(fork, "11-15 24-20 8-11")) == fork
    assert store.games.save(saved("a", "11-15 23-19 9-13")) == "a"
    assert {game: store.games.record(game).moves[1:] for game in ids(store)} == {
        "a": ["23-19", "9-13"],
        fork: ["24-20", "8-11"],
    }
