"""The board, a team's sheet and the results, as lines that fit a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from rich.text import Text

from racedsl.play.board_views import BoardView, Card, SheetView, Stat, TeamRow
from racedsl_app.terminal.bars import LONG_BAR, SHORT_BAR, gauge, labelled
from racedsl_app.terminal.cards import boxes, inline, tight_listing
from racedsl_app.terminal.fitting import clipped, flowed, wrapped
from racedsl_app.terminal.grid import grid
from racedsl_app.terminal.lanes import colour_of, stages
from racedsl_app.terminal.standings import Rows, lanes, stat_table

_THE_REST = "`board` shows the rest"
_SHEET_COLUMN = 38


def board_lines(
    view: BoardView, width: int, height: int | None = None, focus: str | None = None
) -> list[Text]:
    """With a height, the richest form that fits it. `focus` is the sheet name of the team being asked."""
    lines = _Drawing(view, width, focus).in_full() if height is None else _within(view, width, height, focus)
    return [clipped(line, width) for line in lines]


def _within(view: BoardView, width: int, height: int, focus: str | None) -> list[Text]:
    if len(view.teams) >= height:
        leaders = sorted(view.teams, key=lambda team: team.name != focus)[: max(1, height)]
        fewer = replace(view, teams=tuple(team for team in view.teams if team in leaders))
        return _Drawing(fewer, width, focus).cut_to(height)
    drawing = _Drawing(view, width, focus)
    for form in drawing.forms():
        # Forms are drawn line by line, so one that is too tall costs little.
        if len(lines := list(islice(form, height + 1))) <= height:
            return lines
    return drawing.cut_to(height)


class _Drawing:
    """The parts of one board. Those that several forms share are drawn once."""

    def __init__(self, view: BoardView, width: int, focus: str | None) -> None:
        self.view, self.width, self.focus = view, width, focus
        self.asked = [team for team in view.teams if team.name == focus]
        self.others = [team for team in view.teams if team.name != focus]
        self.raced = view.course if view.course and view.course.current is None else None

    def forms(self) -> Iterator[Iterable[Text]]:
        """From the richest to the tightest."""
        yield self.in_full()
        yield self._close(apart=True, boxed=True)
        yield self._close(apart=True, boxed=False)
        yield self._close(apart=False, boxed=False)

    def in_full(self) -> Iterator[Text]:
        view, width = self.view, self.width
        yield self._title(width)
        if self.raced:
            yield from lanes(self.raced, view, width, self.focus, wheres=True).lines()
        yield from _spaced(self._table, first=not self.raced)
        yield from _spaced(chain(_shared(view, width, LONG_BAR), _features(view.features, width)))
        for listing in view.listings:
            yield from _spaced(boxes(listing.things, width, "dim"))
        yield from _spaced(_zones(view.shared, "", "cyan", width, boxed=True))
        for team in (*self.others, *self.asked):
            yield from _spaced(self._hands([team], boxed=team.name == self.focus or not self.asked))

    def _close(self, *, apart: bool, boxed: bool) -> Iterator[Text]:
        """`apart` gives the lanes lines of their own."""
        yield self._title(self.width)
        if apart:
            yield from self._lanes
            yield from self._table
        else:
            yield from self._tight_table.lines()
        yield from self._where
        yield from self._shared
        yield from self._listings
        yield from _zones(self.view.shared, "", "cyan", self.width, boxed=boxed)
        yield from self._hands(self.others, boxed=False)
        yield from self._hands(self.asked, boxed=boxed)

    def cut_to(self, height: int) -> list[Text]:
        """The tightest form, less what matters least."""
        table = self._tight_table
        rows = dict(zip((team.name for team in self.view.teams), table.teams, strict=True))
        own, rivals = ([rows[team.name] for team in teams] for teams in (self.asked, self.others))
        hint = Text(f"  {_THE_REST}", "dim")
        top = [clipped(self._title(self.width - len(hint)), self.width - len(hint)) + hint]
        hand = list(islice(self._hands(self.asked, boxed=False), max(1, height // 2) + 1))
        if len(hand) > max(1, height // 2):
            hand[-2:] = [clipped(hand[-2] + " …", self.width)]
        open_cards = list(islice(_zones(self.view.shared, "", "cyan", self.width, boxed=False), height + 1))
        hands = [list(islice(self._hands([team], boxed=False), height + 1)) for team in self.others]
        kept: dict[int, int] = {}
        room = height
        # A part is kept whole or not at all, but for those that are of use in part.
        for part, least in (
            *((row, 1) for row in own),
            (hand, 1),
            (top, 1),
            *((part, len(part)) for part in (table.heading, open_cards, *rivals, self._where, self._shared)),
            (self._listings, min(3, len(self._listings))),
            *((part, len(part)) for part in hands),
        ):
            if least <= room:
                kept[id(part)] = min(len(part), room if part is self._listings else max(least, room - 2))
                kept[id(part)] = max(kept[id(part)], min(least, len(part)))
                room -= kept[id(part)]
        parts = (top, table.heading, *table.teams, self._where, self._shared, self._listings, open_cards)
        return [line for part in (*parts, *hands, hand) for line in part[: kept.get(id(part), 0)]]

    def _title(self, width: int) -> Text:
        view = self.view
        title = Text.assemble((f"Round {view.round}" if view.round else "Set-up", "bold"))
        if self.raced:
            title.append(f" · {self.raced.name}, in {self.raced.unit}", "dim")
        elif view.course:
            title.append(" · ", "dim").append_text(stages(view.course, width - title.cell_len))
        return title

    @cached_property
    def _lanes(self) -> list[Text]:
        return (
            lanes(self.raced, self.view, self.width, self.focus, wheres=False).lines() if self.raced else []
        )

    @cached_property
    def _table(self) -> list[Text]:
        if self.raced and not self.view.columns:
            return []
        return stat_table(self.view, self.width, self.focus, progress=not self.raced).lines()

    @cached_property
    def _tight_table(self) -> Rows:
        return stat_table(self.view, self.width, self.focus, progress=True, tight=True)

    @cached_property
    def _where(self) -> list[Text]:
        said = (Text(f"{team.title} is {team.where}.") for team in self.asked if team.where)
        return [line for each in said for line in wrapped(each, self.width)]

    @cached_property
    def _shared(self) -> list[Text]:
        view = self.view
        told = {stat.text for stat in view.shared}
        told |= {place.name for place in view.course.places} if view.course and not self.raced else set()
        features = [card for card in view.features if card.name not in told]
        return [
            *_shared(view, self.width, SHORT_BAR),
            *inline(features, self.width, Text("In force", "dim"), "cyan"),
        ]

    @cached_property
    def _listings(self) -> list[Text]:
        return [line for listing in self.view.listings for line in tight_listing(listing, self.width)]

    def _hands(self, teams: Sequence[TeamRow], *, boxed: bool) -> Iterator[Text]:
        for team in teams:
            yield from _zones(team.stats, f"{team.title}'s ", colour_of(team.seat), self.width, boxed=boxed)


def _spaced(lines: Iterable[Text], *, first: bool = False) -> Iterator[Text]:
    """After a blank line, if there are any."""
    for number, line in enumerate(lines):
        if not number and not first:
            yield Text()
        yield line


def _shared(view: BoardView, width: int, longest_bar: int) -> Iterator[Text]:
    return flowed(
        (labelled(stat, longest_bar) for stat in view.shared if stat.text and not stat.cards), width
    )


def _zones(stats: Iterable[Stat], whose: str, colour: str, width: int, *, boxed: bool) -> Iterator[Text]:
    for stat in stats:
        if not stat.cards:
            continue
        lead = Text(whose + stat.name, f"bold {colour}")
        if boxed:
            yield lead
            yield from boxes(stat.cards, width, colour)
        else:
            yield from inline(stat.cards, width, lead, colour)


def _features(features: Iterable[Card], width: int) -> Iterator[Text]:
    for card in features:
        words = Text(" ").join(filter(None, (Text(card.flavour, "italic"), Text(card.effect))))
        first, *rest = wrapped(Text.assemble((card.name, "bold"), ": " if words else "", words), width - 2)
        yield first
        yield from (Text.assemble("  ", line) for line in rest)


def results_lines(view: BoardView, width: int) -> list[Text]:
    lines = chain(
        stat_table(view, width, None, progress=True, final=True).lines(),
        _spaced(chain(_shared(view, width, LONG_BAR), _zones(view.shared, "", "cyan", width, boxed=False))),
    )
    return [clipped(line, width) for line in lines]


def sheet_lines(view: SheetView, width: int) -> list[Text]:
    colour = colour_of(view.seat)
    title = Text.assemble((view.title, f"bold {colour}"), f" is {view.where}." if view.where else "")
    stats = [stat for stat in (*view.stats, *view.zones) if stat.text and not stat.cards]
    lines = [*wrapped(title, width), *_stat_columns(stats, colour, width)]
    for members in view.members:
        blocks = grid([members.name, *members.columns], members.rows, "~" + ">" * len(members.columns), width)
        lines += _spaced(chain.from_iterable(blocks))
    for zone in view.zones:
        lines += _spaced(_zones([zone], "", colour, width, boxed=True))
    lines += _spaced(_features(view.features, width))
    return [clipped(line, width) for line in lines]


def _stat_columns(stats: Sequence[Stat], colour: str, width: int) -> Iterator[Text]:
    """Names and values, read downward in as many columns as fit."""
    across = max(1, width // _SHEET_COLUMN)
    down = max(-(-len(stats) // across), min(len(stats), 4))
    rows = [
        [
            cell
            for stat in stats[row::down]
            for cell in (Text(f"  {stat.name}", "dim"), gauge(stat, LONG_BAR, colour))
        ]
        for row in range(down)
    ]
    return chain.from_iterable(grid([], rows, "<~" * across, width))
