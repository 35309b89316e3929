"""JSON in and out of HTTP routes."""

from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from cubecrown.web.limits import BusyError, Limits, TooLargeError
from cubecrown.web.messages import read

T = TypeVar("T")


def json_response(content: object, status: int = 200) -> Response:
    """`content` may hold dataclasses."""
    return Response(to_json(content), status, media_type="application/json")


def error_response(error: Exception) -> Response:
    status = {BusyError: 503, TooLargeError: 413}.get(type(error), 400)
    return json_response({"error": str(error)}, status)


async def read_json(request: Request, adapter: TypeAdapter[T]) -> T:
    """The request's body, checked against `adapter`."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > Limits.json_bytes:
            raise TooLargeError("request", Limits.json_bytes)
    return read(adapter, bytes(body))
