"""The web application: the page's files, and the calls that it makes."""

import json
import sqlite3
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from lexiloom.core.errors import LexiloomError
from lexiloom.project.browsing.browser import Browser
from lexiloom.review import wire
from lexiloom.review.calls.base import Calls, ProjectCalls
from lexiloom.review.calls.registry import OWNERS
from lexiloom.review.guard import UPLOAD_PATH, Guard
from lexiloom.review.messages import for_the_page
from lexiloom.review.session import Session

_STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows takes these from the registry, where scripts are often listed as plain text.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(session: Session) -> ASGIApp:
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES}
    made: dict[tuple[type[Calls], Browser | None], Calls] = {}

    def carry_out(name: str, project: str | None, arguments: object) -> Response:
        owner, browser = OWNERS[name], None
        if issubclass(owner, ProjectCalls) and not (browser := session.browser(project)):
            if name == "overview":
                return wire.as_json(None)
            raise HTTPException(409, "no project is open")
        if (owner, browser) not in made:
            made.setdefault((owner, browser), owner(session, *filter(None, [browser])))
        result = wire.call(getattr(made[owner, browser], name), arguments=arguments)
        return result if isinstance(result, Response) else wire.as_json(result)

    async def send_file(request: Request) -> Response:
        if not (path := files.get(request.path_params["name"] or "index.html")):
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    async def answer(request: Request) -> Response:
        if (name := request.path_params["name"]) not in OWNERS:
            raise HTTPException(404)
        try:
            arguments = json.loads(await request.body())
        except (ValueError, RecursionError) as error:
            raise HTTPException(400, "the request is not JSON") from error
        return await run_in_threadpool(carry_out, name, request.query_params.get("project"), arguments)

    async def receive_file(request: Request) -> Response:
        upload, name = (request.query_params.get(key, "") for key in ("upload", "name"))
        try:
            with session.uploads.receiving(upload, name, int(request.headers["content-length"])) as file:
                async for chunk in request.stream():
                    file.write(chunk)
        except ClientDisconnect:
            return Response(status_code=400)
        return wire.as_json(None)

    routes = [
        Route(UPLOAD_PATH, receive_file, methods=["POST"]),
        Route("/api/{name}", answer, methods=["POST"]),
        Route("/{name:path}", send_file),
    ]
    handlers = dict.fromkeys([HTTPException, LexiloomError, OSError], _explain)
    return Guard(Starlette(routes=routes, exception_handlers=handlers), session.access)


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return wire.as_json({"error": error.detail}, error.status_code)
    # Trouble with the disk may pass, so the page must keep the decision and not take it as refused.
    is_refusal = isinstance(error, LexiloomError) and not isinstance(error.__cause__, OSError | sqlite3.Error)
    return wire.as_json({"error": for_the_page(str(error))}, 400 if is_refusal else 500)
