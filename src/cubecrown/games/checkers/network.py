"""The learned evaluation's weights: their shape, their fixed-point scales and their file.

There is one network for each phase of the game. It sees the board from the side to move:

    128 inputs     mover's men, other's men, mover's kings, other's kings, on 32 squares each
    256 sums       one row of `rows` for each piece, kept up to date as pieces move
    128 products   sum i × sum 128 + i, each first clipped to between 0 and 1
     32 hidden     clipped at 0
      1 output     added to the count of material, as a correction
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.datafile import load_arrays, save_arrays
from cubecrown.core.errors import FormatError
from cubecrown.core.jit.vectors import aligned_zeros

SHIPPED = Path(__file__).with_name("network.npz")
_VERSION = 1

PHASES = 4
PHASE_OF = np.digitize(np.arange(33), (9, 13, 17))  # by the number of pieces
INPUTS, SUMS, PRODUCTS, HIDDEN = 128, 256, 128, 32

# The fraction bits of each fixed-point number.
SUM_BITS = 8
PRODUCT_BITS = 13
WEIGHT_BITS = 9  # of `hidden`
HIDDEN_BITS = 10
OUTPUT_BITS = 6  # of `output`, whose unit is a point of score

NETWORK = np.dtype(
    [
        ("rows", np.int16, (INPUTS, SUMS)),
        ("row_bias", np.int16, SUMS),
        ("hidden", np.int16, (PRODUCTS // 2, HIDDEN, 2)),  # in the order of `network_head`
        ("hidden_bias", np.int32, HIDDEN),
        ("output", np.int32, HIDDEN),
        ("output_bias", np.int32),
        ("padding", np.int32, 15),  # to a whole cache line
    ],
    align=True,
)
_LAYERS = ("rows", "row_bias", "hidden", "hidden_bias", "output", "output_bias")


def blank_networks() -> NDArray[Any]:
    """Networks that correct nothing, so that the evaluation is material alone."""
    return aligned_zeros(PHASES, NETWORK)


def save_networks(path: Path, networks: NDArray[Any]) -> None:
    save_arrays(path, _VERSION, {layer: networks[layer] for layer in _LAYERS})


def load_networks(path: Path) -> NDArray[Any]:
    networks = blank_networks()
    for layer, weights in zip(_LAYERS, load_arrays(path, _VERSION, *_LAYERS), strict=True):
        if (weights.shape, weights.dtype) != (networks[layer].shape, networks[layer].dtype):
            raise FormatError(f"{path.name} holds a network of another shape")
        networks[layer] = weights
    return networks


@cache
def shipped_networks() -> NDArray[Any]:
    """One copy, which all engines share."""
    return load_networks(SHIPPED)
