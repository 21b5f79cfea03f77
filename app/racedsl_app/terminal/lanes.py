"""The course drawn as a line: a team's lane, the names above it, or a strip of stages."""

from rich.cells import cell_len
from rich.text import Text

from racedsl.play.board_views import CourseView, TeamRow

_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
_CELLS_TO_A_TICK = 3


def colour_of(seat: int) -> str:
    return _COLOURS[seat % len(_COLOURS)]


def _cell(share: float, length: int) -> int:
    """Only the start and the finish themselves are at the ends."""
    return min(max(round(share * (length - 1)), share > 0), length - 1 - (share < 1))


def lane(course: CourseView, team: TeamRow, length: int) -> Text:
    roomy = len(course.places) * _CELLS_TO_A_TICK <= length
    ticks = {_cell(place.share, length) for place in course.places} if roomy else set()
    at = _cell(team.share or 0, length)
    behind = "".join("┝" if cell == 0 else "┿" if cell in ticks else "━" for cell in range(at))
    ahead = "".join(
        "┤" if cell == length - 1 else "┼" if cell in ticks else "─" for cell in range(at + 1, length)
    )
    colour = colour_of(team.seat)
    return Text.assemble((behind, colour), ("×" if team.out else "●", f"bold {colour}"), (ahead, "dim"))


def place_names(course: CourseView, length: int) -> Text:
    """Each stands over its place. Where they would touch, the ends come first."""
    written: dict[range, str] = {}
    for place in (course.places[-1], *course.places[:-1]):
        size = cell_len(place.name)
        start = max(0, min(_cell(place.share, length) - size // 2, length - size))
        if size <= length and all(start > each.stop or start + size < each.start for each in written):
            written[range(start, start + size)] = place.name
    line, used = "", 0
    for cells in sorted(written, key=lambda each: each.start):
        line, used = line + " " * (cells.start - used) + written[cells], cells.stop
    return Text(line, "dim")


def stages(course: CourseView, width: int) -> Text:
    """Every stage by name if they fit, and otherwise the present one among dots."""
    current = course.current or 0
    names = [place.name for place in course.places]
    here = Text(f"[{names[current]}]", "bold cyan")
    for before, after in (
        (names[:current], names[current + 1 :]),
        (["●"] * current, names[current + 1 :]),
        (["●"] * current, ["○"] * (len(names) - current - 1)),
    ):
        behind, ahead = "".join(f"{name} ━ " for name in before), "".join(f" ─ {name}" for name in after)
        if (strip := Text.assemble((behind, "cyan"), here, (ahead, "dim"))).cell_len <= width:
            return strip
    return Text.assemble(here, (f" {current + 1} of {len(names)}", "dim"))
