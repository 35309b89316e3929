"""Keys that are equal for positions that a symmetry turns into each other.

A position has a Zobrist hash under each of the 192 symmetries, and its key is the least of them.
"""

import random
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.jit import U64, array_of, ctz, helper, kernel, record_of
from cubecrown.games.fourcube.lines import CELLS, rest
from cubecrown.games.fourcube.symmetry import IMAGES

_SYMMETRIES = IMAGES.shape[1]
_RANDOM = np.frombuffer(random.Random(0).randbytes(8 * (2 * CELLS + 1)), "<i8")
_STONE_HASHES = np.ascontiguousarray(_RANDOM[:-1].reshape(2, CELLS)[:, IMAGES], np.int64)
_DEFENDER_TO_MOVE = int(_RANDOM[-1])

HASHER = np.dtype(
    [
        ("stones", np.uint64, 2),  # the attacker's and the defender's
        ("hashes", np.int64, _SYMMETRIES),  # of those stones
    ],
    align=True,
)
Hasher: TypeAlias = Annotated[Any, record_of(HASHER)]
Keys: TypeAlias = Annotated[NDArray[np.int64], array_of(np.int64)]
_Stones: TypeAlias = Annotated[NDArray[np.uint64], array_of(np.uint64)]


@helper
def key_of(hasher: Hasher, attacker: U64, defender: U64, attacking: bool) -> int:
    """A position's key. The work is in proportion to its difference from the last position."""
    for side, stones in enumerate((attacker, defender)):
        changed = stones ^ hasher.stones[side]
        hasher.stones[side] = stones
        while changed:
            hashes = _STONE_HASHES[side, ctz(changed)]
            changed = rest(changed)
            for symmetry in range(_SYMMETRIES):
                hasher.hashes[symmetry] ^= hashes[symmetry]
    least: int = hasher.hashes[0]
    for symmetry in range(_SYMMETRIES):
        least = min(least, hasher.hashes[symmetry])
    return least if attacking else least ^ _DEFENDER_TO_MOVE


@kernel
def _fill_keys(hasher: Hasher, attackers: _Stones, defenders: _Stones, keys: Keys) -> None:
    for index in range(len(keys)):
        keys[index] = key_of(hasher, attackers[index], defenders[index], True)


def keys_of(attackers: NDArray[np.uint64], defenders: NDArray[np.uint64]) -> Keys:
    """The keys of positions with the attacker to move."""
    keys = np.empty(len(attackers), np.int64)
    _fill_keys(np.zeros(1, HASHER)[0], attackers, defenders, keys)
    return keys
