"""Refuses requests that are foreign or oversized, before any page sees them."""

import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 3_000_000
"""Only the GM's set-up, with its roster, may be so large."""
LARGEST_ANSWER = 32_000

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self' ws://{host}; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'"
)


class Guards:
    def __init__(self, app: ASGIApp, *, lan: bool) -> None:
        self.app = app
        machine = socket.gethostname().lower().removesuffix(".local")
        self.names = {*_LOOPBACK, *((machine, f"{machine}.local") if lan else ())}

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        address, port = scope["server"]
        host = headers.get("host", "").lower()
        # The address that the request came in on is the only one that is surely this machine's.
        if (host if port != 80 or ":" in host else f"{host}:80") not in (
            f"{name}:{port}" for name in (*self.names, address)
        ):
            return 403, "This table is not at that address."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Another site may not use this table."
        if "transfer-encoding" in headers:
            return 411, "A request must say how long it is."
        largest = LARGEST_REQUEST if scope["path"].endswith("/set-up") else LARGEST_ANSWER
        if int(headers.get("content-length", 0)) > largest:
            return 413, f"That is too large. The limit is {largest:,} bytes."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if refusal := self._refusal(scope, headers):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(refusal[1], refusal[0], {"Connection": "close"})(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(host=headers["host"])})
                sent.setdefault("Cache-Control", "no-store")
            await send(message)

        await self.app(scope, receive, send_guarded)
