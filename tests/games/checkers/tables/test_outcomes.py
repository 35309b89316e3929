"""The code for six pieces, run with the limit for distances lowered so that it makes four."""

import numpy as np
import pytest

from cubecrown.games.checkers.tables import build, files, generate
from cubecrown.games.checkers.tables import endgames as endgames_module
from cubecrown.games.checkers.tables.endgames import Endgames
from cubecrown.games.checkers.tables.layout import (
    BLOCK,
    DRAW,
    ENDINGS,
    LOST,
    UNKNOWN,
    cells_up_to,
    sign,
)
from cubecrown.games.checkers.tables.probe import RUN_LENGTHS
from cubecrown.games.checkers.tables.solver import solve
from tests.games.checkers.tables.support import random_positions, search_for

FOUR_PIECE_ENDINGS = [ending for ending in ENDINGS if ending.pieces == 4]


@pytest.fixture(autouse=True)
def _distances_stop_at_three(folder, monkeypatch):
    monkeypatch.setattr(files, "SIZES", range(3, 5))
    for module in (build, endgames_module):
        monkeypatch.setattr(module, "FIRST_USE_PIECES", 3)
        monkeypatch.setattr(module, "DISTANCE_PIECES", 3)


def expanded(outcomes, first_block, cells):
    """Decode a table by the description of the format, without the compiled reader."""
    blocks = -(-cells // BLOCK)
    starts = outcomes[4 * first_block : 4 * (first_block + blocks + 1)].view("<u4")
    runs = np.split(outcomes[starts[0] : starts[-1]], starts[1:-1] - starts[0])
    values = [np.repeat(LOST + (one & 3), RUN_LENGTHS[one >> 2])[:BLOCK] for one in runs]
    return np.concatenate(values)[:cells]


def test_every_stored_outcome_agrees_with_the_distances(endgames):
    build.build(4)
    small = Endgames()
    assert len(small.outcomes) < cells_up_to(4) / 10
    for ending in FOUR_PIECE_ENDINGS:
        tables = solve(ending, small.distances, small.outcomes, exact=False)
        for start, table in zip(ending.table_starts, tables, strict=True):
            exact = endgames.distances[start : start + ending.cells]
            stored = expanded(small.outcomes, (start - cells_up_to(3)) // BLOCK, ending.cells)
            expected = np.where(exact == DRAW, DRAW, LOST + exact % 2)
            kept = table != UNKNOWN
            assert kept.mean() > 0.5
            assert np.array_equal(stored[kept], expected[kept])


def test_an_engine_reads_outcomes_and_resolves_the_captures_left_out(endgames):
    build.build(4)
    small = Endgames()
    for ending in FOUR_PIECE_ENDINGS:
        for position in random_positions(ending, 60):
            exact = endgames.value(position)
            assert sign(small.value(position)) == sign(exact), position.fen
            assert small.keeping_moves(position) == [
                move
                for move in position.legal_moves
                if sign(endgames.value(position.play(move))) == -sign(exact)
            ]
            assert small.candidates(position, search_for()) is None


def test_a_stopped_build_resumes_and_redoes_only_what_is_damaged(folder, monkeypatch):
    def stop_part_way(done, total):
        if done == FOUR_PIECE_ENDINGS[5].end:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build.build(4, stop_part_way)
    assert files.available() == 3
    damaged = next((folder / "4-pieces.parts").iterdir())
    damaged.write_bytes(damaged.read_bytes()[:-40])

    solved = []

    def solve_and_note(ending, *tables, exact):
        solved.append(ending)
        return solve(ending, *tables, exact=exact)

    monkeypatch.setattr(generate, "solve", solve_and_note)
    build.build(4)
    assert solved[1:] == FOUR_PIECE_ENDINGS[6:]
    assert not (folder / "4-pieces.parts").exists()

    resumed = files.path_for(4).read_bytes()
    files.path_for(4).unlink()
    build.build(4)
    assert files.path_for(4).read_bytes() == resumed


def test_damaged_outcomes_are_set_aside_and_the_user_is_told_how_to_mend_them(caplog):
    build.build(3)
    files.path_for(4).write_bytes(b"rubbish")
    build.ensure()
    assert (Endgames().pieces, files.wanted()) == (3, 4)
    assert "cubecrown tables --pieces 4" in caplog.text
