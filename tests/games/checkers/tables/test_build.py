"""Making, checking and mending the files."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cubecrown.games.checkers.rules import Checkers
from cubecrown.games.checkers.tables import files, generate
from cubecrown.games.checkers.tables.build import TablesError, build, ensure
from cubecrown.games.checkers.tables.endgames import Endgames
from cubecrown.games.checkers.tables.layout import UNKNOWN, cells_up_to
from tests.support import run_cubecrown

THREE_PIECES = Checkers.from_fen("W:WK3,K4:BK14")
FOUR_PIECES = Checkers.from_fen("B:W29,30:B2,15")


@pytest.fixture
def solved(endgames, folder, monkeypatch):
    """Replaces the solver by its known answer, and lists the sizes that are asked for."""
    asked = []

    def answer(known, pieces, progress):
        asked.append(pieces)
        return endgames.distances[: cells_up_to(4)]

    monkeypatch.setattr(generate, "extend_distances", answer)
    return asked


def test_progress_rises_to_the_whole(folder):
    reports = []
    build(4, lambda done, total: reports.append(done / total))
    assert len(reports) > 10
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_first_use_builds_once_and_an_open_engine_takes_the_tables_up(solved):
    endgames = Endgames()
    assert (endgames.pieces, endgames.value(FOUR_PIECES)) == (0, UNKNOWN)
    assert (files.available(), files.wanted()) == (0, 4)
    ensure()
    ensure()
    endgames.refresh()
    assert (solved, endgames.pieces, endgames.value(FOUR_PIECES)) == ([4], 4, 109)


def test_engines_share_one_read_only_map(endgames):
    assert Endgames(4).distances is Endgames(3).distances
    assert not Endgames(4).distances.flags.writeable


def test_an_engine_can_be_held_to_fewer_pieces(endgames):
    assert Endgames(3).value(THREE_PIECES) == 33
    assert Endgames(3).value(FOUR_PIECES) == UNKNOWN
    assert Endgames(0).value(THREE_PIECES) == UNKNOWN


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:5_000_000] + bytes([data[5_000_000] ^ 1]) + data[5_000_001:],
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: b"",
        lambda data: data[:16] + b"\x63" + data[17:],
    ],
    ids=["one bit", "cut short", "too long", "empty", "another version"],
)
def test_a_damaged_file_is_never_used_and_is_rebuilt(solved, caplog, damage):
    ensure()
    path = files.path_for(4)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert Endgames().pieces == 0
    assert "damaged" in caplog.text
    ensure()
    assert path.read_bytes() == whole


def test_damaged_five_piece_tables_are_rebuilt_unasked(solved):
    build(5)
    files.path_for(5).write_bytes(b"rubbish")
    assert (files.available(), files.wanted()) == (4, 5)
    ensure()
    assert (solved, files.available()) == ([4, 5, 5], 5)


def test_a_file_is_read_through_once_and_again_on_request(solved, monkeypatch):
    ensure()
    monkeypatch.setattr(files, "_checksum_is_right", lambda pieces: False)
    files._passes.cache_clear()  # as in a new process
    assert files.available() == 4
    files.forget_checks()
    assert files.available() == 0


def test_a_full_disk_leaves_the_old_tables_whole(solved, folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    ensure()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TablesError, match=r"5-piece .* No space left"):
        build(5)
    files.forget_checks()
    assert Endgames().value(FOUR_PIECES) == 109
    assert [path.name for path in folder.glob("*.table*")] == ["4-pieces.table"]


def test_play_goes_on_where_nothing_can_be_saved(solved, folder, caplog):
    folder.write_text("a file where the folder should be")
    ensure()
    assert "playing on without them" in caplog.text
    assert (solved, Endgames().pieces) == ([], 0)


def test_what_a_killed_build_left_is_cleared(solved, folder):
    folder.mkdir()
    leftover = folder / "4-pieces.table.123.partial"
    leftover.write_bytes(b"half")
    ensure()
    assert not leftover.exists()


def test_of_several_builders_at_once_only_one_solves(solved):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(build, [4] * 4))
    assert (solved, files.available()) == ([4], 4)


def test_two_commands_at_once_both_succeed(endgames, folder):
    with ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(lambda _: run_cubecrown("tables", "--pieces", 4), range(2)))
    for run in runs:
        assert run.returncode == 0, run.stderr
        assert "4-pieces.table (7 MB)" in run.stdout
    assert files.load(4).data == endgames.distances[: cells_up_to(4)].data


@pytest.mark.parametrize("pieces", [3, 7])
def test_the_command_refuses_other_sizes(cubecrown, pieces):
    run = cubecrown("tables", "--pieces", pieces)
    assert run.status == 1
    assert f"tables are for 4 to 6 pieces, not {pieces}" in run.errors


def test_tables_that_are_present_cost_no_import_of_numba(endgames):
    code = (
        "import sys; from cubecrown.games.checkers.tables.build import ensure;"
        "ensure(); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
