"""The real `cubecrown serve` in a process of its own, on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from cubecrown.core.errors import CubecrownError
from cubecrown.core.folders import cache_folder

_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class ServerProcess:
    process: subprocess.Popen[str]
    url: str

    @property
    def megabytes(self) -> float:
        """Its resident memory."""
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def interrupt(self) -> float:
        """Press Ctrl-C, and return the seconds until it has exited."""
        started = time.perf_counter()
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        self.process.wait(_PATIENCE_SECONDS)
        return time.perf_counter() - started


@contextmanager
def server_process(home: Path, cache: Path | None = None) -> Iterator[ServerProcess]:
    """A server with its games in `home`. If it is still running at the end, it is killed."""
    folders = {"CUBECROWN_HOME": str(home), "CUBECROWN_CACHE": str(cache or cache_folder())}
    command = [sys.executable, "-m", "cubecrown", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | folders, text=True
    ) as process:
        try:
            assert process.stdout is not None
            address = re.search(r"http://[\d.:]+", process.stdout.readline())
            if address is None:
                raise CubecrownError("the server did not start")
            yield ServerProcess(process, address[0])
        finally:
            process.kill()
