"""Fourcube: processor seconds to prove that the corner opening wins, with no book.

Cubecrown's solver, guided by its shipped estimate of proof size, and the C baseline take turns,
and each is given its best of three runs. Memory is that of the whole process when the proof ends.
"""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from cubecrown.core.errors import EngineError
from cubecrown.core.search import UNLIMITED
from cubecrown.games.fourcube import files
from cubecrown.games.fourcube.estimate import load_network
from cubecrown.games.fourcube.proof.prover import Prover, Question
from cubecrown.games.fourcube.rules import CUBE
from cubecrown.lab.bench.figure import Figure, find_peer
from cubecrown.lab.executor import open_executor

_OPENING = "1a1"
_RUNS = 3
_MEGABYTES = 400


def run(peers: Path | None) -> Iterator[Figure]:
    baseline = find_peer(peers, "fourcube_prove")
    ours, theirs = [], []
    with open_executor(1) as fresh_process:
        for _ in range(_RUNS):
            ours.append(fresh_process.submit(_prove).result())
            if baseline:
                theirs.append(_baseline_seconds(baseline))
    seconds, megabytes = zip(*ours, strict=True)
    peer = "C baseline" if baseline else None
    yield Figure("Fourcube corner proof", min(seconds), "s", peer, min(theirs, default=None))
    yield Figure("Fourcube corner proof, memory", max(megabytes), "MB")


def _prove() -> tuple[float, float]:
    started = time.process_time()
    prover = Prover(load_network(files.SHIPPED / files.ESTIMATE), _MEGABYTES)
    if not prover.ask(Question(1 << CUBE.numbers[_OPENING], 0, attacking=False), UNLIMITED).won:
        raise EngineError(f"Fourcube's solver did not prove {_OPENING}")
    return time.process_time() - started, psutil.Process().memory_info().rss / 1e6


def _baseline_seconds(program: Path) -> float:
    """Its arguments are a time limit, no file for a book, and the moves; Q keeps it quiet."""
    command = [str(program), "60", "-", _OPENING]
    quiet = os.environ | {"Q": "1"}
    output = subprocess.run(command, env=quiet, capture_output=True, text=True, check=True).stdout
    if not (won := re.match(r"WIN cpu=(\S+)", output)):
        raise EngineError(f"the C baseline did not prove {_OPENING}")
    return float(won[1])
