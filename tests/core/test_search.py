import time

import pytest

from cubecrown import Analysis, Limit, OptionError
from cubecrown.core.search import Search


@pytest.mark.parametrize("value", [0, -1, float("nan"), float("inf")])
def test_a_limit_must_be_above_zero(value):
    with pytest.raises(OptionError, match="time limit"):
        Limit(time=value)


def think_until_stopped(search):
    while not search.stopped:
        time.sleep(0.001)
    return Analysis(move="1a1", score=0)


def test_the_flag_rises_when_the_clock_passes_the_limit():
    readings = iter(range(100))
    search = Search(Limit(time=3), lambda: next(readings))
    assert search.run(lambda: think_until_stopped(search)).seconds == 4


def test_ctrl_c_stops_the_thinking_thread(monkeypatch):
    def interrupted(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("cubecrown.core.search.wait", interrupted)
    search = Search(Limit(), time.monotonic)
    with pytest.raises(KeyboardInterrupt):
        search.run(lambda: think_until_stopped(search))
    assert search.stopped
