"""The board and the results, as lines that fit a terminal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, product

from rich.text import Text

from racedsl.play.views.board_views import BoardView, ListingView, TeamRow
from racedsl_app.terminal import listings
from racedsl_app.terminal.bars import LONG_BARS, SHORT_BARS, Bars, labelled
from racedsl_app.terminal.cards import features, inline, zones
from racedsl_app.terminal.fitting import clipped, flowed, spaced, wrapped
from racedsl_app.terminal.grid import GAP
from racedsl_app.terminal.lanes import colour_of, stages
from racedsl_app.terminal.line_budget import BoardPart, Priority, rationed
from racedsl_app.terminal.sheet import sheet_lines
from racedsl_app.terminal.standings import Standings, StandingsRows

__all__ = ["board_lines", "results_lines", "sheet_lines"]

_THE_REST, _THE_REST_IN_SHORT = "`board` shows the rest", "`board` for more"


def board_lines(
    view: BoardView, width: int, height: int | None = None, focus: str | None = None
) -> list[Text]:
    """With a height, the richest form that fits it. `focus` is the sheet name of the team being asked."""
    lines = _Drawing(view, width, focus).in_full() if height is None else _within(view, width, height, focus)
    return [clipped(line, width) for line in lines]


def results_lines(view: BoardView, width: int) -> list[Text]:
    shared = chain(_shared(view, width, LONG_BARS), zones(view.shared, "", "cyan", width, boxed=False))
    lines = chain(Standings(view, width, None).table(progress=True).lines(), spaced(shared))
    return [clipped(line, width) for line in lines]


def _within(view: BoardView, width: int, height: int, focus: str | None) -> list[Text]:
    if height < 1:
        return []
    if len(view.teams) > height:
        leaders = {team.name for team in sorted(view.teams, key=lambda team: team.name != focus)[:height]}
        fewer = replace(view, teams=tuple(team for team in view.teams if team.name in leaders))
        return _Drawing(fewer, width, focus).cut_to(height)
    drawing = _Drawing(view, width, focus)
    for form in drawing.forms():
        # Forms are drawn line by line, so one that is too tall costs little.
        if len(lines := list(islice(form, height + 1))) <= height:
            return lines
    return drawing.cut_to(height)


def _shared(view: BoardView, width: int, bars: Bars) -> Iterator[Text]:
    return flowed((labelled(stat, bars) for stat in view.shared if stat.text and not stat.cards), width)


class _Drawing:
    """The parts of one board. Those that several forms share are drawn once."""

    def __init__(self, view: BoardView, width: int, focus: str | None) -> None:
        self.view, self.width, self.focus = view, width, focus
        self.standings = Standings(view, width, focus)
        self.asked = [team for team in view.teams if team.name == focus]
        self.others = [team for team in view.teams if team.name != focus]
        self.raced = view.course if view.course and view.course.current is None else None
        self.round = Text.assemble((f"Round {view.round}" if view.round else "Set-up", "bold"))

    def forms(self) -> Iterator[Iterable[Text]]:
        """From the richest to the tightest that leaves out no stat and no card."""
        yield self.in_full()
        above = [*(self._lanes.lines() if self.raced else [self._title]), *self._table.lines()]
        yield self._close(above, boxed=True)
        yield self._close(above, boxed=False)
        if self.view.listings and self._short_listings == self.view.listings:
            yield self._close(above, boxed=False, bracketed=True)
        if self._table_with_lanes:
            yield self._close([self._title, *self._table_with_lanes.lines()], boxed=False)

    def in_full(self) -> Iterator[Text]:
        view, width = self.view, self.width
        yield self._title
        if self.raced:
            yield from self.standings.lanes(self.raced).lines()
        yield from spaced(self._table.lines()) if self.raced else self._table.lines()
        yield from spaced(chain(_shared(view, width, LONG_BARS), features(view.features, width)))
        for listing in view.listings:
            yield from spaced(listings.as_boxes(listing, width))
        yield from spaced(self._open_cards(boxed=True))
        for team in (*self.others, *self.asked):
            yield from spaced(self._hands([team], boxed=True))

    def _close(self, above: list[Text], *, boxed: bool, bracketed: bool = False) -> Iterator[Text]:
        yield from above
        yield from self._where
        yield from self._shared
        yield from self._in_short(listings.as_brackets) if bracketed else self._listings
        yield from self._open_cards(boxed=boxed)
        yield from self._hands(self.others, boxed=False)
        yield from self._hands(self.asked, boxed=boxed)

    def cut_to(self, height: int) -> list[Text]:
        """The tightest form, less what matters least."""
        parts = self._parts(height)
        lines = rationed(parts, height)
        if len(lines) == height:
            for hint, at in product((_THE_REST, _THE_REST_IN_SHORT), (-1, 0)):
                if (spare := self.width - lines[at].cell_len) >= len(hint) + GAP:
                    lines[at] = Text.assemble(lines[at], (hint.rjust(spare), "dim"))
                    return lines
            if height <= 2:
                return lines
            lines = rationed(parts, height - 1)
        return [*lines, Text(_THE_REST, "dim")]

    def _parts(self, height: int) -> list[BoardPart]:
        """In the order that they stand, each with its turn to be given lines."""
        only_lanes = self.raced and not (self.view.columns and self._table_with_lanes)
        rows = self._lanes if only_lanes else self._table_with_lanes or self._table
        tables, brackets = self._in_short(listings.as_table), self._in_short(listings.as_brackets)

        def cards(lines: Iterable[Text]) -> list[Text]:
            return list(islice(lines, height + 1))

        return [
            BoardPart(
                Priority.STAGES if self.view.course and not self.raced else Priority.TITLE,
                [[] if only_lanes else [self._title]],
            ),
            BoardPart(Priority.PLACE_NAMES if only_lanes else Priority.OWN_STATS, [rows.heading]),
            *(
                BoardPart(Priority.OWN_ROW, [lines], most=max(1, height // 2))
                if team.name == self.focus
                else BoardPart(Priority.RIVALS, [lines])
                for team, lines in zip(self.view.teams, rows.teams, strict=True)
            ),
            BoardPart(
                Priority.OWN_STATS,
                [self.standings.stats_of_focus() if only_lanes else []],
                most=max(1, height // 3),
            ),
            BoardPart(Priority.WHERE, [self._where]),
            BoardPart(Priority.SHARED, [self._shared], most=max(1, height // 4)),
            BoardPart(Priority.LISTINGS, [self._listings, tables, brackets], most=height, least=2),
            BoardPart(Priority.OPEN_CARDS, [cards(self._open_cards(boxed=False))], most=max(1, height // 3)),
            *(
                BoardPart(Priority.OTHER_HANDS, [cards(self._hands([team], boxed=False))])
                for team in self.others
            ),
            BoardPart(
                Priority.OWN_HAND, [cards(self._hands(self.asked, boxed=False))], most=max(1, height // 2)
            ),
        ]

    @cached_property
    def _title(self) -> Text:
        if self.raced:
            return Text.assemble(self.round, (f" · {self.raced.name}, in {self.raced.unit}", "dim"))
        if course := self.view.course:
            return Text.assemble(self.round, (" · ", "dim"), stages(course, self.width - len(self.round) - 3))
        return self.round

    @cached_property
    def _lanes(self) -> StandingsRows:
        assert self.raced
        return self.standings.lanes(self.raced, self.round)

    @cached_property
    def _table(self) -> StandingsRows:
        if self.raced and not self.view.columns:
            return StandingsRows([], [])
        return self.standings.table(progress=not self.raced)

    @cached_property
    def _table_with_lanes(self) -> StandingsRows | None:
        return self.standings.table_with_lanes(self.raced) if self.raced else None

    @cached_property
    def _where(self) -> list[Text]:
        said = (Text(f"{team.title} is {team.where}.") for team in self.asked if team.where)
        return [line for each in said for line in wrapped(each, self.width)]

    @cached_property
    def _shared(self) -> list[Text]:
        view = self.view
        told = {stat.text for stat in view.shared}
        told |= {place.name for place in view.course.places} if view.course and not self.raced else set()
        untold = (card for card in view.features if card.name not in told)
        return [
            *_shared(view, self.width, SHORT_BARS),
            *inline(untold, self.width, Text("In force", "dim"), "cyan"),
        ]

    @cached_property
    def _listings(self) -> list[Text]:
        return [line for listing in self.view.listings for line in listings.as_table(listing, self.width)]

    @cached_property
    def _short_listings(self) -> tuple[ListingView, ...]:
        return tuple(map(listings.in_short, self.view.listings))

    def _in_short(self, form: Callable[[ListingView, int], list[Text]]) -> list[Text]:
        return [line for listing in self._short_listings for line in form(listing, self.width)]

    def _open_cards(self, *, boxed: bool) -> Iterator[Text]:
        return zones(self.view.shared, "", "cyan", self.width, boxed=boxed)

    def _hands(self, teams: Sequence[TeamRow], *, boxed: bool) -> Iterator[Text]:
        for team in teams:
            whose = f"{team.title}'{'' if team.title.endswith('s') else 's'} "
            if team.name == self.focus:
                whose = f"▶ {whose}" if boxed else "▶ "
            yield from zones(team.stats, whose, colour_of(team.seat), self.width, boxed=boxed)
