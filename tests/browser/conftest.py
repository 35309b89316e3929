"""One Chromium for all browser tests, and for each a server with its own data, clock and engines.

A test fails if its page logs an error. Override the `engines` fixture with None for the real ones.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import DESKTOP, FakePad, Game
from tests.web.conftest import clock, engines, server
from tests.web.harness import PATIENCE

__all__ = ["clock", "engines", "server"]  # the fixtures of the server's own tests

TIMEOUT_MS = 1000 * PATIENCE
expect.set_options(timeout=TIMEOUT_MS)

# Chromium draws hidden pages for each window's address bar, which nearly doubles a page's cost.
# This list replaces Playwright's own, so it repeats what matters of that.
_NEEDLESS_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,AimEnabled,LensOverlay,"
    "PaintHolding,HttpsUpgrades,DestroyProfileOnBrowserClose,OptimizationHints,MediaRouter,"
    "NetworkTimeServiceQuerying,PreconnectToSearch"
)

# Only toasts have timers this long. They stay, so that a slow machine cannot miss one.
_KEEP_TOASTS = """{
  const start = setTimeout;
  window.setTimeout = (run, ms, ...rest) => (ms >= 4000 ? 0 : start(run, ms, ...rest));
}"""


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CUBECROWN_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        args = ["--disable-gpu", f"--disable-features={_NEEDLESS_FEATURES}"]
        chromium = playwright.chromium.launch(executable_path=path, args=args)
        yield chromium
        chromium.close()


def _is_a_fault(message):
    """Chromium also logs a refusal by the API, and a lost socket. The page deals with both."""
    expected = "/api/" in message.location["url"] or message.text.startswith("WebSocket")
    return message.type == "error" and not expected


@pytest.fixture
def new_page(browser, server):
    """Opens a page as on a device of its own. It takes Playwright's options for a context."""
    contexts, faults = [], []

    def open_page(viewport=DESKTOP, reduced_motion="reduce", **options):
        context = browser.new_context(
            base_url=server.url, viewport=viewport, reduced_motion=reduced_motion, **options
        )
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(_KEEP_TOASTS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda message: _is_a_fault(message) and faults.append(message.text))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def game(page):
    return Game(page)


@pytest.fixture
def pad(page):
    """A gamepad that is plugged in. Ask for it before the page is opened."""
    return FakePad(page)
