"""Compiled code. This package is the only importer of Numba."""

from cubecrown.core.jit.annotations import U64, Flag, array_of, record_of
from cubecrown.core.jit.decorators import helper, inline, kernel
from cubecrown.core.jit.intrinsics import ctz, popcount, prefetch, stop_requested, u64

__all__ = [
    "U64",
    "Flag",
    "array_of",
    "ctz",
    "helper",
    "inline",
    "kernel",
    "popcount",
    "prefetch",
    "record_of",
    "stop_requested",
    "u64",
]
