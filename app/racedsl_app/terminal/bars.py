"""A stat in a few cells: its bar, and its figure."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from racedsl.diagnostics.problems import counted
from racedsl.play.views.board_views import Level, Stat


class Bars(NamedTuple):
    """The most cells for each sort of bar, and whether a track's figure has its top, as in 3/5."""

    track: int
    ladder: int
    tops: bool = True


LONG_BARS, SHORT_BARS, NO_BARS = Bars(10, 10), Bars(5, 5), Bars(0, 0, tops=False)
EVER_SHORTER = (LONG_BARS, SHORT_BARS, Bars(5, 0), Bars(5, 0, tops=False), NO_BARS)


def _cells(stat: Stat, bars: Bars) -> int:
    if not stat.level:
        return 0
    return min(stat.level.steps, bars.ladder if stat.level.top is None else bars.track)


def _bar(level: Level, cells: int, colour: str) -> Text:
    """Only a track at its very end looks empty or full."""
    filled = round(level.filled * cells / level.steps)
    filled = min(max(filled, level.filled > 0), cells - (level.filled < level.steps))
    full, empty = "●○" if level.top is None else "■□"
    return Text.assemble((full * filled, colour), (empty * (cells - filled), "dim"))


def figure(stat: Stat, *, tops: bool = False) -> str:
    if stat.cards:
        count = sum(card.copies for card in stat.cards)
        return counted(count, "card")
    if tops and stat.level and stat.level.top is not None:
        number, space, unit = stat.text.partition(" ")
        return f"{number}/{stat.level.top}{space}{unit}"
    return stat.text


def gauge(stat: Stat, bars: Bars, colour: str = "cyan") -> Text:
    words = figure(stat, tops=bars.tops)
    if stat.level and (cells := _cells(stat, bars)):
        return Text.assemble(_bar(stat.level, cells, colour), " ", words)
    return Text(words, "dim" if stat.blank else "")


def labelled(stat: Stat, bars: Bars, colour: str = "cyan") -> Text:
    return Text.assemble((f"{stat.name}:", "dim"), " ", gauge(stat, bars, colour))


def alignment(stats: Sequence[Stat], bars: Bars) -> str:
    """Of a column of these, as a grid's sign. Bars start in line, and bare numbers end in line."""
    if any(_cells(stat, bars) for stat in stats):
        return "<"
    return ">" if all(stat.numeric for stat in stats) else "~"
