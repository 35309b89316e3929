import httpx
import pytest

from tests.web.harness import PATIENCE, ManualClock, ScriptedEngines, serving


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def engines():
    return ScriptedEngines()


@pytest.fixture
def server(clock, engines):
    with serving(clock=clock, engines=engines) as served:
        yield served


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        yield client
