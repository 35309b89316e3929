"""One phase's network in floating point, and one step of fitting it to samples.

The first layer's inputs are sparse, so kernels add up its rows; NumPy multiplies the dense layers.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.jit import array_of, ctz, inline, kernel, record_of, u64
from cubecrown.core.jit.vectors import aligned_zeros
from cubecrown.games.checkers.evaluation import material
from cubecrown.games.checkers.network import HIDDEN, INPUTS, PRODUCTS, SUMS
from cubecrown.lab.checkers.samples import POINTS_PER_LOGIT, SAMPLE, Samples

# The layers of `network`. The output's unit is a logit.
MODEL = np.dtype(
    [
        ("rows", np.float32, (INPUTS, SUMS)),
        ("row_bias", np.float32, SUMS),
        ("hidden", np.float32, (PRODUCTS, HIDDEN)),
        ("hidden_bias", np.float32, HIDDEN),
        ("output", np.float32, HIDDEN),
        ("output_bias", np.float32),
    ],
    align=True,
)
Model: TypeAlias = Annotated[Any, record_of(MODEL)]
Sample: TypeAlias = Annotated[Any, record_of(SAMPLE)]
Vector: TypeAlias = Annotated[NDArray[np.float32], array_of(np.float32)]
Matrix: TypeAlias = Annotated[NDArray[np.float32], array_of(np.float32, 2)]

BATCH = 256
LARGEST_WEIGHT = 3.9  # so that the rows of 24 pieces add up within 16 bits
_ZERO, _ONE = np.float32(0), np.float32(1)
_MOMENTUM, _MEMORY, _EPSILON = np.float32(0.9), np.float32(0.999), np.float32(1e-8)  # Adam's
_DECAY = 0.02  # of the weights, for each unit of learning rate


@inline
def _inputs(sample: Sample) -> tuple[int, int]:
    """The set inputs: 64 for the men and 64 for the kings."""
    pieces = np.int64(sample.own) | np.int64(sample.other) << 32
    crowned = pieces & (np.int64(sample.kings) | np.int64(sample.kings) << 32)
    return int(pieces ^ crowned), int(crowned)


@kernel
def _first_layer(
    model: Model, samples: Samples, sums: Matrix, products: Matrix, logits: Vector
) -> None:
    """Write each sample's clipped sums and their products, and the logit of its material."""
    for n in range(len(samples)):
        sample, total = samples[n], sums[n]
        for i in range(SUMS):
            total[i] = model.row_bias[i]
        for half, inputs in enumerate(_inputs(sample)):
            while inputs:
                row = u64(64 * half + ctz(inputs))
                inputs &= inputs - 1
                for i in range(SUMS):
                    total[i] += model.rows[row, i]
        for i in range(SUMS):
            total[i] = min(max(total[i], _ZERO), _ONE)
        for i in range(PRODUCTS):
            products[n, i] = total[i] * total[PRODUCTS + i]
        logits[n] = material(sample.own, sample.other, sample.kings) / POINTS_PER_LOGIT


@kernel
def _first_layer_back(
    slopes: Model, samples: Samples, sums: Matrix, product_slopes: Matrix
) -> None:
    """Add to the first layer's slopes, given those of the products. Overwrites `sums`."""
    for n in range(len(samples)):
        total = sums[n]
        for i in range(PRODUCTS):
            a, b, slope = total[i], total[PRODUCTS + i], product_slopes[n, i]
            total[i] = slope * b if a * (_ONE - a) > _ZERO else _ZERO
            total[PRODUCTS + i] = slope * a if b * (_ONE - b) > _ZERO else _ZERO
        for i in range(SUMS):
            slopes.row_bias[i] += total[i]
        for half, inputs in enumerate(_inputs(samples[n])):
            while inputs:
                row = u64(64 * half + ctz(inputs))
                inputs &= inputs - 1
                for i in range(SUMS):
                    slopes.rows[row, i] += total[i]


@kernel
def _adam(weights: Vector, slopes: Vector, means: Vector, squares: Vector, rate: float) -> None:
    """Move the weights against their slopes, which are then cleared."""
    step, kept, most = np.float32(rate), np.float32(1 - rate * _DECAY), np.float32(LARGEST_WEIGHT)
    for i in range(len(weights)):
        # Without the epsilons, an idle weight's averages would decay to slow subnormal numbers.
        slope = slopes[i] + _EPSILON * _EPSILON
        means[i] = _MOMENTUM * means[i] + (_ONE - _MOMENTUM) * slope
        squares[i] = _MEMORY * squares[i] + (_ONE - _MEMORY) * (slope * slope + _EPSILON)
        moved = kept * weights[i] - step * means[i] / np.sqrt(squares[i])
        weights[i], slopes[i] = min(max(moved, -most), most), _ZERO


class Learner:
    """Changes a model, which is an array of one MODEL, in place."""

    def __init__(self, model: NDArray[Any]) -> None:
        slopes = aligned_zeros(1, MODEL)
        self._model, self._slopes = model[0], slopes[0]
        self._flat = model.view(np.float32), slopes.view(np.float32)
        self._averages = np.zeros((2, len(self._flat[0])), np.float32)
        self._sums = aligned_zeros(BATCH * SUMS, np.float32).reshape(BATCH, SUMS)
        self._products = aligned_zeros(BATCH * PRODUCTS, np.float32).reshape(BATCH, PRODUCTS)

    def logits(self, batch: Samples) -> Vector:
        """The model's verdict on at most BATCH samples."""
        model, logits = self._model, np.empty(len(batch), np.float32)
        _first_layer(model, batch, self._sums, self._products, logits)
        self._hidden = self._products[: len(batch)] @ model["hidden"] + model["hidden_bias"]
        np.maximum(self._hidden, 0, out=self._hidden)
        logits += self._hidden @ model["output"] + model["output_bias"]
        return logits

    def errors(self, batch: Samples) -> Vector:
        """Expected less target, which is also the slope of the cross-entropy by the logit."""
        errors: Vector = (1 + np.tanh(self.logits(batch) / 2)) / 2 - batch["target"]
        return errors

    def step(self, batch: Samples, rate: float) -> None:
        model, slopes, errors = self._model, self._slopes, self.errors(batch)
        slopes["output"], slopes["output_bias"] = errors @ self._hidden, errors.sum()
        hidden_slopes = errors[:, None] * model["output"] * (self._hidden > 0)
        slopes["hidden"] = self._products[: len(batch)].T @ hidden_slopes
        slopes["hidden_bias"] = hidden_slopes.sum(axis=0)
        _first_layer_back(slopes, batch, self._sums, hidden_slopes @ model["hidden"].T)
        _adam(*self._flat, self._averages[0], self._averages[1], rate)
