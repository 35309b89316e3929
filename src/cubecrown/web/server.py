"""Listening for browsers."""

import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from cubecrown.core.errors import CubecrownError

LOOPBACK = "127.0.0.1"
# A larger message is cut off unread; a smaller one that is past `Limits` is told so in words.
_LARGEST_FRAME = 64 << 10
_GOODBYE_SECONDS = 0.2
# Home routers favour the first range; containers and VPNs the others.
_LIKELIEST = ("192.168.", "10.", "172.")


class PortError(CubecrownError):
    """The server cannot listen where it was asked to."""


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """A listening socket. Port 0 takes any that is free."""
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port), backlog=512)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use" if in_use else f"cannot be opened ({error.strerror})"
        raise PortError(f"port {port} {cause}: choose another with --port") from error
    # Or a reply that follows an update would wait for the browser to acknowledge that.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_address() -> str:
    """The address by which other devices on the network most likely know this computer."""
    import psutil

    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        str(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    if not usable:
        raise PortError("this computer is on no network, so --lan can reach nobody")
    return max(usable, key=lambda address: [address.startswith(start) for start in _LIKELIEST])


def make_server(app: ASGIApp) -> uvicorn.Server:
    """Call `run([socket])` on the result."""
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="websockets-sansio",
        ws_max_size=_LARGEST_FRAME,
        ws_per_message_deflate=False,
        lifespan="on",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    config.timeout_graceful_shutdown = _GOODBYE_SECONDS  # type: ignore[assignment]
    return uvicorn.Server(config)
