"""A stat in a few cells: its bar, and its figure."""

from collections.abc import Sequence

from rich.text import Text

from racedsl.play.board_views import Level, Stat

LONG_BAR, SHORT_BAR, NO_BAR = 10, 5, 0


def bar(level: Level, longest: int, colour: str) -> Text:
    """Only a track at its very end looks empty or full."""
    cells = min(level.steps, longest)
    filled = round(level.filled * cells / level.steps)
    filled = min(max(filled, level.filled > 0), cells - (level.filled < level.steps))
    full, empty = "●○" if level.top is None else "■□"
    return Text.assemble((full * filled, colour), (empty * (cells - filled), "dim"))


def figure(stat: Stat) -> str:
    if stat.cards is not None and not stat.blank and not stat.unseen:
        count = sum(card.copies for card in stat.cards)
        return f"{count} card{'s' * (count != 1)}"
    if stat.level and stat.level.top is not None:
        number, space, unit = stat.text.partition(" ")
        return f"{number}/{stat.level.top}{space}{unit}"
    return stat.text


def gauge(stat: Stat, longest: int, colour: str = "cyan") -> Text:
    if stat.level and longest:
        return Text.assemble(bar(stat.level, longest, colour), " ", figure(stat))
    return Text(figure(stat), "dim" if stat.blank else "")


def labelled(stat: Stat, longest: int, colour: str = "cyan") -> Text:
    return Text.assemble((stat.name, "dim"), " ", gauge(stat, longest, colour))


def alignment(stats: Sequence[Stat], longest: int) -> str:
    """Of a column of these, as a grid's sign. Bars start in line, and bare numbers end in line."""
    if longest and any(stat.level for stat in stats):
        return "<"
    return ">" if all(stat.numeric for stat in stats) else "~"
