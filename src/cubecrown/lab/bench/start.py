"""How long `analyse` takes to answer when its search is trivial, with the kernels cached.

The figure is the median of five runs. The peer is a Python that only imports Numba.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from cubecrown.games.catalog import GAMES
from cubecrown.lab.bench.figure import Figure

_RUNS = 5


def run(peers: Path | None) -> Iterator[Figure]:
    floor = _seconds("-c", "import numba")
    for game in GAMES:
        seconds = _seconds("-m", "cubecrown", "analyse", game, "--nodes", "1")
        yield Figure(f"Warm start of analyse {game}", seconds, "s", "importing Numba", floor)


def _seconds(*arguments: str) -> float:
    times = []
    for _ in range(1 + _RUNS):
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return median(times[1:])
