"""The solved tables, against the reference counts and against the readable rules."""

import numpy as np
import pytest

from cubecrown.games.checkers.rules import Checkers
from cubecrown.games.checkers.tables.layout import (
    DISTANCE_PIECES,
    DRAW,
    ENDINGS,
    LOST,
    Material,
    merit,
    one_ply_before,
    sign,
)
from cubecrown.games.checkers.tables.probe import army_number
from cubecrown.games.checkers.tables.solver import armies_of
from tests.games.checkers.tables.support import (
    EXACT_ENDINGS,
    EXACT_PIECES,
    PIECES,
    random_positions,
)
from tests.support import reference

MATERIAL = ("mover_men", "mover_kings", "other_men", "other_kings")
COUNTS = {
    tuple(row[field] for field in MATERIAL): row
    for row in reference("checkers-table-counts")
    if sum(row[field] for field in MATERIAL) <= EXACT_PIECES
}


def test_every_table_has_the_reference_counts(endgames):
    found = {}
    for ending in EXACT_ENDINGS:
        materials = [ending.rows + ending.columns, ending.columns + ending.rows]
        for material, start in zip(materials, ending.table_starts, strict=False):
            counts = np.bincount(endgames.distances[start : start + ending.cells], minlength=256)
            distances = np.flatnonzero(counts[:LOST])
            longest_win = max(distances[distances % 2 == 1])
            found[material] = {
                "win": counts[1:LOST:2].sum(),
                "loss": counts[0:LOST:2].sum(),
                "draw": counts[DRAW],
                "longest_win_plies": longest_win,
                "n_longest_wins": counts[longest_win],
                "longest_loss_plies": max(distances[distances % 2 == 0], default=-1),
            }
    assert found.keys() == COUNTS.keys()
    for material, counts in found.items():
        assert counts.items() <= COUNTS[material].items()


@pytest.mark.parametrize("kind", ["win", "loss"])
def test_the_longest_reference_positions_have_their_distances(endgames, kind):
    for row in COUNTS.values():
        if fen := row[f"longest_{kind}_fen"]:
            assert endgames.value(Checkers.from_fen(fen)) == row[f"longest_{kind}_plies"], fen


@pytest.mark.parametrize("pieces", range(2, PIECES + 1))
def test_a_value_is_that_of_the_best_move_by_the_readable_rules(endgames, pieces):
    compared = int if pieces <= DISTANCE_PIECES else sign
    for ending in (ending for ending in ENDINGS if ending.pieces == pieces):
        for position in random_positions(ending, 100 if pieces <= 4 else 2000):
            after = [endgames.value(position.play(move)) for move in position.legal_moves]
            best = max(map(one_ply_before, after), key=merit, default=0)
            assert compared(endgames.value(position)) == compared(best), position.fen


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("material", [Material(0, 3), Material(2, 1), Material(4, 0)], ids=str)
def test_armies_are_numbered_without_gaps(material, side):
    numbers = [army_number(*army, side) for army in armies_of(material, side).tolist()]
    assert numbers == list(range(material.armies))
