"""A team's whole sheet, as lines that fit a terminal."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil

from rich.text import Text

from racedsl.play.views.board_views import MembersView, SheetView, Stat
from racedsl_app.terminal.bars import LONG_BARS, gauge
from racedsl_app.terminal.cards import features, zones
from racedsl_app.terminal.fitting import clipped, spaced, wrapped
from racedsl_app.terminal.grid import TextGrid, across, grid
from racedsl_app.terminal.lanes import colour_of

_COLUMN = 38
_FEWEST_IN_A_COLUMN = 4


def sheet_lines(view: SheetView, width: int) -> list[Text]:
    colour = colour_of(view.seat)
    title = Text.assemble((view.title, f"bold {colour}"), f" is {view.where}." if view.where else "")
    stats = [stat for stat in (*view.stats, *view.zones) if stat.text and not stat.cards]
    lines = [*wrapped(title, width), *_stat_columns(stats, colour, width)]
    for members in view.members:
        lines += _member_tables(members, width)
    for zone in view.zones:
        lines += spaced(zones([zone], "", colour, width, boxed=True))
    lines += spaced(features(view.features, width))
    return [clipped(line, width) for line in lines]


def _member_tables(members: MembersView, width: int) -> Iterator[Text]:
    """Columns that do not fit go on in another table below."""

    def table(columns: Sequence[int]) -> TextGrid:
        headings = [members.name, *(members.columns[at] for at in columns)]
        rows = [[name, *(values[at] for at in columns)] for name, *values in members.rows]
        return TextGrid(headings, rows, "~" + ">" * len(columns))

    groups: list[list[int]] = [[]]
    for at in range(len(members.columns)):
        if groups[-1] and across(table([*groups[-1], at]).stacked) > width:
            groups.append([])
        groups[-1].append(at)
    for group in groups:
        yield from spaced(chain(*table(group).blocks(width)))


def _stat_columns(stats: Sequence[Stat], colour: str, width: int) -> Iterator[Text]:
    """Names and values, read downward in as many columns as fit."""
    abreast = max(1, width // _COLUMN)
    down = max(ceil(len(stats) / abreast), min(len(stats), _FEWEST_IN_A_COLUMN))
    pairs = [(Text(f"  {stat.name}", "dim"), gauge(stat, LONG_BARS, colour)) for stat in stats]
    return chain(*grid([], [list(chain(*pairs[row::down])) for row in range(down)], "<~" * abreast, width))
