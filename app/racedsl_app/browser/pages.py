"""What each page shows. A page is made of regions, and those that change are sent to it live."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from typing import Any

import segno
from jinja2 import Environment
from markupsafe import Markup

from racedsl.diagnostics.problems import listed
from racedsl.english.log.narration import ending_in_words
from racedsl.files.save_files import unfinished_saves
from racedsl.model.ruleset import Ruleset
from racedsl.model.values import shown
from racedsl.play.asking import Item
from racedsl.play.session import Session
from racedsl.play.views.boards import BoardView, SheetView, board_of, shared_sheet_of, sheet_of
from racedsl.play.views.chronicle import opening_words
from racedsl.play.views.log import LatestRoll, Passage, latest_roll, passages, step_in_words
from racedsl.play.views.rules_help import HelpTopic, rules_at_hand
from racedsl.runners.journalled import OpenQuestion
from racedsl.runners.saving import NotSaved
from racedsl.runtime.records import events
from racedsl.runtime.records.seats import GM
from racedsl.runtime.talking.narrator import flavour_of
from racedsl_app.browser import set_up_form
from racedsl_app.browser.host import GO_BACK, NEW_TEAM, Host, Reply, rulings_of
from racedsl_app.browser.keys import Role
from racedsl_app.browser.listening import LOOPBACK
from racedsl_print.aids.course.live import LivePicture, emblem_svg
from racedsl_print.markup import templates_of
from racedsl_print.typesetting.look import Palette

_LATEST_EVENTS = 80
_PIPS = {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}
_REGIONS = {
    "set-up": ["plan"],
    "waiting": [],
    "gm": ["moment", "question", "rulings", "course", "tokens", "board", "sheets", "log", "seats", "news"],
    "seat": ["moment", "question", "hand", "latest", "sheet", "course", "tokens", "board", "log", "news"],
    "screen": ["moment", "course", "tokens", "standings", "table", "roll", "latest", "news"],
}

Regions = dict[str, str]


@cache
def _templates() -> Environment:
    environment = templates_of("racedsl_app.browser")
    environment.globals.update(
        listed=listed,
        shown=shown,
        flavour_of=flavour_of,
        ending_in_words=ending_in_words,
        opening_words=opening_words,
        unfinished_saves=unfinished_saves,
        set_up_form=set_up_form,
        qr_code=_qr_code,
        PIPS=_PIPS,
        GM=GM,
        GO_BACK=GO_BACK,
        NEW_TEAM=NEW_TEAM,
    )
    return environment


@lru_cache(maxsize=256)
def _qr_code(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=5, border=3, light="#fff")


def _macros(name: str) -> Any:
    return _templates().get_template(name).module


@lru_cache(maxsize=1)
def _picture_of(game: Any) -> LivePicture:
    return LivePicture(game)


class RolePage:
    """One role's view at this moment. Everything in it has been through that role's viewer."""

    def __init__(self, host: Host, role: Role, address: str, present: Collection[Role] = ()) -> None:
        """`address` is where phones find the table."""
        self.host, self.role, self.address, self.present = host, role, address, present
        self.viewer = host.viewer_of(role)
        self.is_gm = role.sort == "gm"
        self.sort = role.sort if host.session else "set-up" if self.is_gm else "waiting"

    @property
    def session(self) -> Session:
        assert self.host.session
        return self.host.session

    @property
    def ruleset(self) -> Ruleset:
        game = self.host.session or self.host.plan
        assert game
        return game.ruleset

    @property
    def palette(self) -> Palette:
        return Palette.of(self.ruleset.colour, low_ink=False)

    @property
    def shape(self) -> str:
        """When this changes, regions will not do, and the page is loaded afresh."""
        return f"{self.sort} {self.ruleset.title}"

    def regions(self) -> Regions:
        if self.host.session:
            with self.session.game.budget.on_the_house():
                return self._regions(_macros("regions.html"))
        return self._regions(_macros("set_up.html"))

    def _regions(self, macros: Any) -> Regions:
        return {"shape": self.shape} | {
            name: str(getattr(macros, name)(self)).strip() for name in _REGIONS[self.sort]
        }

    def whole(self, key: str, reply: Reply) -> str:
        regions = {name: Markup(html) for name, html in self.regions().items()}
        return self.fill(f"{self.sort}_page.html".replace("-", "_"), key, regions=regions, reply=reply)

    def fill(self, template: str, key: str, **values: object) -> str:
        return _templates().get_template(template).render(page=self, key=key, **values)

    def dialog(self, reply: Reply) -> Markup:
        return Markup(_macros("menus.html").dialog(reply.dialog, self.host.ticket()) if reply.dialog else "")

    def link(self, sort: Any, seat: str = "") -> str:
        assert self.is_gm
        return f"{self.address}/{self.host.keys.key_of(Role(sort, seat))}/"

    @property
    def is_alone(self) -> bool:
        return f"//{LOOPBACK}:" in self.address

    def is_present(self, seat: str) -> bool:
        return Role("seat", seat) in self.present

    @cached_property
    def board(self) -> BoardView:
        return board_of(self.session.game, self.viewer, final=self.session.over)

    @cached_property
    def sheets(self) -> list[SheetView]:
        game = self.session.game
        own = [seat.team for seat in self.session.seating.seats if self.is_gm or seat.name == self.role.seat]
        return [sheet_of(game, self.viewer, team) for team in game.teams if team.name in own]

    @property
    def shared_sheet(self) -> SheetView:
        return shared_sheet_of(self.session.game, self.viewer)

    @cached_property
    def log(self) -> list[Passage]:
        heard = list(filter(self.viewer.hears, self.session.events[-4 * _LATEST_EVENTS :]))
        return passages(self.session.game, heard[-_LATEST_EVENTS:], self.viewer)

    @property
    def roll(self) -> LatestRoll | None:
        return latest_roll(self.session.game, self.session.events, self.viewer)

    @property
    def ending(self) -> events.GameEnded | None:
        last = self.session.events[-1] if self.session.over else None
        return last if isinstance(last, events.GameEnded) else None

    @cached_property
    def questions(self) -> list[OpenQuestion]:
        return self.host.questions_for(self.role)

    @property
    def waiting_for(self) -> list[str]:
        seats = {seat.name: seat for seat in self.session.seating.seats}
        called = {team.name: team.title for team in self.board.teams}
        names = (each.seat for each in self.session.open)
        return [
            "the GM" if name == GM else seats[name].character or called[seats[name].team]
            for name in dict.fromkeys(names)
        ]

    @property
    def asked_teams(self) -> set[str]:
        waited = {each.seat for each in self.session.open}
        return {seat.team for seat in self.session.seating.seats if seat.name in waited}

    def help_with(self, asked: OpenQuestion) -> list[HelpTopic]:
        return rules_at_hand(self.session.game, self.viewer, asked)

    @property
    def rulings(self) -> list[Item]:
        return rulings_of(self.session)

    @property
    def last_decision(self) -> str:
        decisions = self.session.decisions
        return ": ".join(step_in_words(decisions[-1], self.viewer)) if decisions else ""

    @property
    def can_retry(self) -> bool:
        return isinstance(self.session.broken, NotSaved)

    @property
    def picture(self) -> LivePicture:
        return _picture_of(self.session.game)

    @property
    def has_a_layout(self) -> bool:
        """What lies on the table matters more than the picture, which then only counts rounds."""
        return not self.ruleset.course and bool(self.ruleset.listings or self.ruleset.decks)

    def emblem(self, seat: int) -> Markup:
        return emblem_svg(self.ruleset, tuple(team.name for team in self.session.game.teams), seat)

    def seat_number(self, team: str) -> int:
        return [each.name for each in self.session.game.teams].index(team)
