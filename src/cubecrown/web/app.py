"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response

from cubecrown.core.errors import CubecrownError
from cubecrown.store.store import Store
from cubecrown.web import pages, sockets, study
from cubecrown.web.api import error_response
from cubecrown.web.clock import Clock
from cubecrown.web.engines import Engines
from cubecrown.web.guard import Guard, Lan
from cubecrown.web.library import routes as library
from cubecrown.web.limits import Limits
from cubecrown.web.lobby import Lobby
from cubecrown.web.services import Services


def create_app(
    *,
    lan: Lan | None = None,
    clock: Clock | None = None,
    engines: Engines | None = None,
    limits: Limits | None = None,
) -> Starlette:
    """The application, on the games in the data folder. Without `lan` it answers only loopback."""
    lobby = Lobby(Store(), clock or Clock(), engines or Engines(), limits or Limits())
    services = Services(lobby)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        lobby.tasks.start(lobby.thinkers.compile_all())
        try:
            yield
        finally:
            await lobby.close()

    app = Starlette(
        routes=[
            *pages.routes(lobby, lan),
            *sockets.routes(lobby, lan),
            *library.routes(services),
            *study.routes(services),
        ],
        middleware=[Middleware(Guard, lan, lobby.limits)],
        exception_handlers={CubecrownError: _explain},
        lifespan=lifespan,
    )
    app.state.lobby, app.state.services = lobby, services
    return app


async def _explain(_request: Request, error: Exception) -> Response:
    return error_response(error)
