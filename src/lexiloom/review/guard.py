"""Keeping other sites and accounts out. Any page in the browser, and any program, can send requests to 127.0.0.1."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexiloom.review.access import Access
from lexiloom.review.uploads import MAX_UPLOAD_BYTES, TOO_LARGE

MAX_BODY_BYTES = 4 << 20
UPLOAD_PATH = "/api/upload"
_HOSTS = ("127.0.0.1", "localhost")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses what does not come from the page itself, and tells the browser to isolate every response."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_admitted = self.access.admits(Headers(scope=scope).get("authorization", ""))
        credentials = {"Lexiloom-Proof": self.access.proof} if is_admitted else {"Lexiloom-Run": self.access.run}

        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | credentials)
            await send(message)

        refusal = _refusal(scope, is_admitted)
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await answer(scope, receive, send_protected)


def _refusal(scope: Scope, is_admitted: bool) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    # A site can make its own name resolve to this machine, but then that name is in the Host header.
    if host.partition(":")[0] not in _HOSTS:
        return 403, "open this page at 127.0.0.1 or localhost"
    is_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not is_link
    if is_foreign or origin not in (None, f"http://{host}"):
        return 403, "requests from other sites are refused"
    if scope["method"] in ("GET", "HEAD"):
        return None  # the page's own files, which hold nothing of a project
    if not is_admitted:
        return 401, "open the whole address that `lexiloom review` printed"
    is_upload = scope["path"] == UPLOAD_PATH
    if not origin or headers.get("content-type") != ("application/octet-stream" if is_upload else "application/json"):
        return 403, "a change needs this page's Origin and a JSON body"
    length = headers.get("content-length", "")
    if "transfer-encoding" in headers or not length.isdecimal():
        return 413, "a request must state its length"
    if is_upload:
        return (413, TOO_LARGE) if int(length) > MAX_UPLOAD_BYTES else None
    if int(length) > MAX_BODY_BYTES:
        return 413, f"a request holds at most {MAX_BODY_BYTES >> 20} MB: select fewer terms"
    return None
