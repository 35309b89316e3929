"""Checkers perft to depth 11 from the start, in leaves a second of processor time.

Cubecrown and the C++ baseline take turns, and each is given its best of three runs.
"""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from cubecrown.games.checkers.perft import perft
from cubecrown.games.checkers.rules import Checkers
from cubecrown.lab.bench.figure import Figure, find_peer

_DEPTH = 11
_RUNS = 3


def run(peers: Path | None) -> Iterator[Figure]:
    baseline = find_peer(peers, "checkers_perft")
    ours, theirs = [], []
    for _ in range(_RUNS):
        started = time.process_time()
        leaves = perft(Checkers(), _DEPTH)
        ours.append(leaves / (time.process_time() - started) / 1e6)
        if baseline:
            theirs.append(_baseline_speed(baseline))
    peer = "C++ baseline" if baseline else None
    yield Figure("Checkers perft", max(ours), "M leaves/s", peer, max(theirs, default=None))


def _baseline_speed(program: Path) -> float:
    """The program prints a line for each depth, which ends with its speed."""
    output = subprocess.run([program, str(_DEPTH)], capture_output=True, text=True, check=True)
    return float(output.stdout.split()[-1])
