"""The addresses of the browser table. Each begins with a key, which says whose page it is."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from racedsl.diagnostics.problems import Fault
from racedsl.play.views.chronicle import chronicle_of
from racedsl.play.views.rules_help import rulebook_for
from racedsl.runners.saving import SavedGame
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.records.seats import GM, PUBLIC
from racedsl_app.browser.forms import Form, Malformed
from racedsl_app.browser.guards import Guards
from racedsl_app.browser.host import Host, Reply
from racedsl_app.browser.keys import THE_SCREENS, Role
from racedsl_app.browser.open_pages import OpenPages
from racedsl_app.browser.pages import RolePage
from racedsl_print.chronicles import as_html, as_markdown
from racedsl_print.job import Job
from racedsl_print.typesetting.look import Look
from racedsl_print.typesetting.paper import PAPERS

T = TypeVar("T")
Handler = Callable[[Request, Role], Awaitable[Response]]

_TYPES = {"css": "text/css", "js": "text/javascript", "ttf": "font/ttf"}
_ASSETS = {
    each.name: each
    for folder in (files("racedsl_app.browser") / "static", files("racedsl_print") / "fonts")
    for each in folder.iterdir()
    if each.name.rpartition(".")[2] in _TYPES
}
_NO_KEY = "This link opens no page here. Ask the GM for yours."
_MOST_FIELDS = 5000


class Server:
    def __init__(self, host: Host, address: str, *, lan: bool) -> None:
        self.host, self.address = host, address
        self.open_pages = OpenPages()
        self.loop: asyncio.AbstractEventLoop | None = None
        host.on_change = self._publish
        post = ["POST"]
        routes = [
            Route("/{key}/", self._keyed(self.page)),
            Route("/{key}/static/{name}", self._keyed(self.asset)),
            Route("/{key}/rules", self._keyed(self.rules)),
            Route("/{key}/log.{form}", self._keyed(self.log)),
            Route("/{key}/players-log.{form}", self._keyed(self.players_log)),
            Route("/{key}/hint", self._keyed(self.hint), methods=post),
            Route("/{key}/answer", self._keyed(self.answer), methods=post),
            Route("/{key}/kit-{paper}.zip", self._keyed(self.kit, gm=True)),
            Route("/{key}/set-up", self._gm_posts(host.set_up), methods=post),
            Route("/{key}/go-on", self._gm_posts(host.go_on_with), methods=post),
            Route("/{key}/step", self._gm_posts(host.step), methods=post),
            Route("/{key}/dialog", self._gm_posts(host.converse), methods=post),
            WebSocketRoute("/{key}/live", self.live),
        ]
        self.app: ASGIApp = Guards(Starlette(routes=routes, exception_handlers={404: _no_page}), lan=lan)

    async def _at_the_table(self, work: Callable[[], T]) -> T:
        """One thing at a time, and off the event loop, which must go on while a bot thinks."""

        def in_turn() -> T:
            with self.host.lock:
                return work()

        self.loop = asyncio.get_running_loop()
        return await run_in_threadpool(in_turn)

    def _page(self, role: Role) -> RolePage:
        return RolePage(self.host, role, self.address, self.open_pages.roles)

    def _publish(self) -> None:
        if self.loop:
            latest = {
                role: self._page(role).regions() for role in self.open_pages.roles if self.host.admits(role)
            }
            self.loop.call_soon_threadsafe(self.open_pages.show, latest)

    def _keyed(self, handler: Handler, *, gm: bool = False) -> Callable[[Request], Awaitable[Response]]:
        async def handle(request: Request) -> Response:
            role = self.host.role_of(request.path_params["key"])
            if role is None:
                raise HTTPException(404)
            if gm and role.sort != "gm":
                raise HTTPException(403, "Only the GM may do that.")
            try:
                return await handler(request, role)
            except Malformed:
                raise HTTPException(400, "That is not a form of this table's.") from None
            except Fault as found:
                raise HTTPException(500, _told(found, role)) from None

        return handle

    def _gm_posts(self, act: Callable[[Form], Reply]) -> Callable[[Request], Awaitable[Response]]:
        return self._keyed(partial(self._post, act=act), gm=True)

    async def page(self, request: Request, role: Role) -> Response:
        key = request.path_params["key"]
        return HTMLResponse(await self._at_the_table(lambda: self._page(role).whole(key, Reply())))

    async def asset(self, request: Request, role: Role) -> Response:
        if (name := request.path_params["name"]) not in _ASSETS:
            raise HTTPException(404)
        sort = _TYPES[name.rpartition(".")[2]]
        return Response(_ASSETS[name].read_bytes(), 200, {"Cache-Control": "private, max-age=3600"}, sort)

    async def answer(self, request: Request, role: Role) -> Response:
        return await self._post(request, role, partial(self.host.answer, role))

    async def hint(self, request: Request, role: Role) -> Response:
        return await self._post(request, role, partial(self.host.hint, role))

    async def _post(self, request: Request, role: Role, act: Callable[[Form], Reply]) -> Response:
        form, key = await _form_of(request), request.path_params["key"]

        def carry_out() -> Response:
            try:
                reply = act(form)
            except WrongAnswer as wrong:
                reply = Reply(str(wrong), 422)
            except Fault as found:
                reply = Reply(_told(found, role), 422)
            self._publish()
            page = self._page(role)
            if "application/json" in request.headers.get("accept", ""):
                told = {"notice": reply.notice, "typed": reply.typed, "dialog": page.dialog(reply)}
                return JSONResponse(told, reply.status)
            if reply == Reply():
                return RedirectResponse(f"/{key}/", 303)
            return HTMLResponse(page.whole(key, reply), reply.status)

        return await self._at_the_table(carry_out)

    async def live(self, socket: WebSocket) -> None:
        key = socket.path_params["key"]
        if role := self.host.role_of(key):
            await self.open_pages.attend(
                socket,
                role,
                lambda: self.host.role_of(key) == role,
                lambda: self._at_the_table(self._publish),
            )
        else:
            await socket.close()

    async def rules(self, request: Request, role: Role) -> Response:
        def fill() -> str:
            page = self._page(role)
            topics = rulebook_for(page.session.game, page.viewer).values() if self.host.session else ()
            return page.fill("rules_page.html", request.path_params["key"], topics=list(topics))

        return HTMLResponse(await self._at_the_table(fill))

    async def players_log(self, request: Request, role: Role) -> Response:
        return await self.log(request, THE_SCREENS)

    async def log(self, request: Request, role: Role) -> Response:
        form, seat = request.path_params["form"], {"gm": GM, "screen": PUBLIC}.get(role.sort, role.seat)

        def export() -> str:
            if form not in ("html", "md") or not (session := self.host.session):
                raise HTTPException(404)
            saved = SavedGame(session.ruleset, session.journalled.setup, session.history)
            return (as_html if form == "html" else as_markdown)(
                chronicle_of(saved, seat, self.host.viewer_of(role))
            )

        text = await self._at_the_table(export)
        if form == "html":
            return HTMLResponse(text)
        name = {"gm": "gm-log-with-secrets", "screen": "players-log"}.get(role.sort, "my-log")
        return _download(text.encode(), "text/markdown", f"{name}.md")

    async def kit(self, request: Request, role: Role) -> Response:
        from racedsl_app.browser.kit_download import zipped_kit

        if (paper := PAPERS.get(request.path_params["paper"])) is None:
            raise HTTPException(404)
        ruleset, sheets = await self._at_the_table(self.host.rules_and_teams)
        return _download(
            await run_in_threadpool(zipped_kit, Job(ruleset, sheets, Look(paper))), "application/zip"
        )


def _download(content: bytes, sort: str, name: str = "") -> Response:
    return Response(
        content, 200, {"Content-Disposition": "attachment" + f'; filename="{name}"' * bool(name)}, sort
    )


def _told(found: Fault, role: Role) -> str:
    """A message may quote the ruleset, or name the GM's files."""
    return str(found) if role.sort == "gm" else "The game has stopped. The GM can see why."


async def _no_page(request: Request, error: Exception) -> Response:
    return Response(_NO_KEY, 404, media_type="text/plain")


async def _form_of(request: Request) -> Form:
    form = Form([])
    async with request.form(max_files=1, max_fields=_MOST_FIELDS) as posted:
        for name, value in posted.multi_items():
            if isinstance(value, UploadFile):
                form.files[name] = value.filename or "", await value.read()
            else:
                form.fields.append((name, value))
    return form
