"""The pages that are open, and what each has been sent."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from racedsl_app.browser.keys import Role
from racedsl_app.browser.pages import Regions

MOST_PAGES = 200
# A page that hears nothing for twice as long takes the line for dead.
_HEARTBEAT = 10


class OpenPages:
    """Used on the event loop alone, except that `roles` may be read from any thread."""

    def __init__(self) -> None:
        self._open: dict[asyncio.Event, Role] = {}
        self._latest: dict[Role, Regions] = {}
        self.roles: frozenset[Role] = frozenset()

    def show(self, latest: dict[Role, Regions]) -> None:
        self._latest = latest
        for changed in self._open:
            changed.set()

    async def attend(
        self,
        socket: WebSocket,
        role: Role,
        has_key: Callable[[], bool],
        refresh: Callable[[], Awaitable[None]],
    ) -> None:
        """Until the page goes away, or another game's keys take the place of its own."""
        if len(self._open) >= MOST_PAGES:
            await socket.close()
            return
        await socket.accept()
        changed = asyncio.Event()
        self._open[changed] = role
        self.roles = frozenset(self._open.values())
        sending = asyncio.create_task(self._send(socket, role, has_key, changed))
        try:
            await refresh()
            # Pages say nothing on this line, so whatever comes ends it.
            await socket.receive()
        finally:
            sending.cancel()
            del self._open[changed]
            self.roles = frozenset(self._open.values())
        if role not in self.roles:
            await refresh()

    async def _send(
        self, socket: WebSocket, role: Role, has_key: Callable[[], bool], changed: asyncio.Event
    ) -> None:
        sent: Regions = {}
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while True:
                is_quiet = False
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT)
                except TimeoutError:
                    is_quiet = True
                changed.clear()
                if not has_key():
                    return await socket.close()
                latest = self._latest.get(role, sent)
                news = {name: html for name, html in latest.items() if sent.get(name) != html}
                # A secret step changes nothing here, and then nothing is sent.
                if news or is_quiet:
                    await socket.send_json(news)
                sent = latest
