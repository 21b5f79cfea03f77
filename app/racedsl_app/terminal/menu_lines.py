"""A menu as lines of text."""

from collections.abc import Collection
from typing import NamedTuple

from rich.text import Text

from racedsl.play.views.menus import Menu, Option
from racedsl_app.terminal.grid import grid
from racedsl_app.terminal.screen import Screen, indented


class MenuLines(NamedTuple):
    above: list[Text]
    options: list[list[Text]]
    """Each lacks its first two columns, which are for the cursor."""
    below: list[Text]

    @property
    def height(self) -> int:
        return len(self.above) + sum(map(len, self.options)) + len(self.below)


def menu_lines(screen: Screen, menu: Menu, ticked: Collection[int] | None = None) -> MenuLines:
    """With `ticked`, each option has a box."""
    above = screen.paragraph(menu.title, "bold")
    above += screen.paragraph(menu.situation, indent=2) if menu.situation else []
    rows = [_rows(option, ticked) for option in menu.options]
    blocks = iter(grid([], [row for some in rows for row in some], "><<<>~", screen.width - 2))
    options = [[line for _ in some for line in next(blocks)] for some in rows]
    after = " of them" * (menu.sort == "some")
    odds = grid(
        [], [[f"{each.label}{after}:", each.roll, each.chance] for each in menu.odds], "><>", screen.width - 2
    )
    below = indented((line for block in odds for line in block), 2)
    how = "Space ticks and unticks. " * (ticked is not None) + menu.how
    return MenuLines(above, options, below + (screen.paragraph(how, "dim", 2) if how else []))


def _rows(option: Option, ticked: Collection[int] | None) -> list[list[str | Text]]:
    first, last = option.numbers[0], option.numbers[-1]
    count = sum(number in (ticked or ()) for number in option.numbers)
    box = "" if ticked is None else f"[{count if count and first != last else 'x' if count else ' '}]"
    label = Text(option.label, "bold" if option.suggested else "")
    rows: list[list[str | Text]] = [
        [f"{first}-{last}" if first != last else str(first), box, label, "", "", Text(option.about, "dim")]
    ]
    for odds in option.odds:
        if odds.label:
            rows.append(["", "", f"  {odds.label}", "", "", ""])
        rows[-1][3:5] = odds.roll, odds.chance
    return rows
