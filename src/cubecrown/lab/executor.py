"""Where the lab's long jobs run: on local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from cubecrown.core.errors import OptionError, quoted

_CONNECT_SECONDS = 10


@contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """An executor whose unfinished jobs are dropped when the block ends."""
    with _cluster(scheduler) if scheduler else _local(workers or os.cpu_count() or 1) as executor:
        yield executor


@contextmanager
def _local(workers: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_ignore_ctrl_c)
    try:
        yield pool
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise OptionError("--scheduler needs Dask: install Cubecrown's `cluster` extra") from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS)
    except (ValueError, OSError) as error:
        raise OptionError(f"no Dask scheduler answers at {quoted(scheduler)}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
