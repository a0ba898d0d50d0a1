"""What every request must pass. Only a link's own addresses and the pages' files are open to others than the host."""

import re
from collections.abc import Collection
from hashlib import sha256
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from houserule.engine.saves import MOST_BYTES

FOR_GUESTS = ("/static/", "/seat/", "/api/seat/", "/referee/", "/api/referee/")
UPLOADS = "/api/uploads/"
MOST_UPLOAD_BYTES = MOST_BYTES
MOST_REQUEST_BYTES = 1_000_000

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_NO_KEY = "This page is for whoever runs houserule. Open it with the whole link that `houserule serve` printed."


class Door:
    """The server answers to `names`, and to any number, since no other site can pass itself off as one."""

    def __init__(self, app: ASGIApp, key: str, names: Collection[str]) -> None:
        self._app, self._key = app, key
        self._names = {"localhost", *(name.casefold() for name in names)}
        # A browser sends a machine's cookies to all its ports, so each club has its own.
        self._cookie = f"houserule-{sha256(key.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http":
            await (self._answer_at_door(Request(scope)) or self._app)(scope, receive, send_guarded)
        elif scope["type"] == "lifespan":
            await self._app(scope, receive, send)

    def _answer_at_door(self, request: Request) -> Response | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "").casefold()
        if not self._is_ours(host):
            return _refusal(path, 421, "This server does not answer to that name. Use the link that it printed.")
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path.startswith("/api/")
        if is_foreign or headers.get("origin", f"http://{host}").casefold() != f"http://{host}":
            return _refusal(path, 403, "Other sites cannot use this server.")
        if request.method == "GET" and self._is_key(request.query_params.get("key", "")):
            response = RedirectResponse("/" + quote(path.lstrip("/")), 303)
            response.set_cookie(self._cookie, self._key, max_age=_YEAR, httponly=True, samesite="lax")
            return response
        request.state.is_host = self._is_key(request.cookies.get(self._cookie, ""))
        if not request.state.is_host and not path.startswith(FOR_GUESTS):
            return _refusal(path, 403, _NO_KEY)
        most, length = (
            MOST_UPLOAD_BYTES if path.startswith(UPLOADS) else MOST_REQUEST_BYTES,
            headers.get("content-length", "0"),
        )
        if "transfer-encoding" in headers or not length.isdecimal():
            return _refusal(path, 411, "A request must say how long it is.")
        if len(length) > 12 or int(length) > most:
            return _refusal(path, 413, f"That is over the limit of {most / 1e6:g} MB.")
        return None

    def _is_key(self, given: str) -> bool:
        return compare_digest(given.encode(errors="replace"), self._key.encode())

    def _is_ours(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        try:
            ip_address(parts[1] or parts[2])
        except ValueError:
            return parts[2] in self._names
        return True


def _refusal(path: str, status: int, why: str) -> Response:
    return JSONResponse({"error": why}, status) if path.startswith("/api/") else PlainTextResponse(why, status)
