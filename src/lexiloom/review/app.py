"""The web application: the page's files, and the calls that it makes."""

import json
import re
import sqlite3
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from lexiloom.core.errors import LexiloomError
from lexiloom.project.browsing.browser import Browser
from lexiloom.review import wire
from lexiloom.review.access import Access
from lexiloom.review.api import Api
from lexiloom.review.guard import Guard

_STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows takes these from the registry, where scripts are often listed as plain text.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TERMINAL = re.compile(r"`lexiloom \w+|`pip |(?<= )(--[a-z]{2}|-[lo] )")


def create_app(browser: Browser, access: Access) -> ASGIApp:
    api = Api(browser, access.key)
    calls = {name: getattr(api, name) for name in vars(Api) if not name.startswith("_")}
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES}

    async def send_file(request: Request) -> Response:
        if not (path := files.get(request.path_params["name"] or "index.html")):
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    async def answer(request: Request) -> Response:
        if not (function := calls.get(request.path_params["name"])):
            raise HTTPException(404)
        try:
            arguments = json.loads(await request.body())
        except (ValueError, RecursionError) as error:
            raise HTTPException(400, "the request is not JSON") from error
        result = await run_in_threadpool(wire.call, function, arguments=arguments)
        return result if isinstance(result, Response) else wire.as_json(result)

    routes = [Route("/api/{name}", answer, methods=["POST"]), Route("/{name:path}", send_file)]
    handlers = dict.fromkeys([HTTPException, LexiloomError, OSError], _explain)
    return Guard(Starlette(routes=routes, exception_handlers=handlers), access)


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return wire.as_json({"error": error.detail}, error.status_code)
    # Trouble with the disk may pass, so the page must keep the decision and not take it as refused.
    is_refusal = isinstance(error, LexiloomError) and not isinstance(error.__cause__, OSError | sqlite3.Error)
    return wire.as_json({"error": for_the_page(str(error))}, 400 if is_refusal else 500)


def for_the_page(message: str) -> str:
    """Leave out a remedy that takes a terminal. Messages put the remedy after the last colon, or in a last sentence."""
    if not (advice := _TERMINAL.search(message)):
        return message
    problem = message[: max(message.rfind(mark, 0, advice.start()) for mark in (": ", ". ", "; ")) + 1][:-1]
    remedy = ": build the project again" if advice[0] == "`lexiloom build" else ""
    return problem + remedy if problem else message
