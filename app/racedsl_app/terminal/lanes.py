"""The course drawn as a line: a team's lane, the names above it, or a strip of stages."""

from functools import lru_cache
from itertools import chain

from rich.cells import cell_len
from rich.text import Text

from racedsl.play.views.board_views import CourseView, Landmark, TeamRow

_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
_CELLS_TO_A_TICK = 3
_NAME_GAP = 2


def colour_of(seat: int) -> str:
    return _COLOURS[seat % len(_COLOURS)]


def _cell(share: float, length: int) -> int:
    """Only the start and the finish themselves are at the ends."""
    return min(max(round(share * (length - 1)), share > 0), length - 1 - (share < 1))


@lru_cache(maxsize=8)
def _named(course: CourseView, length: int) -> dict[range, Landmark]:
    """The cells of each name that has room to stand over its place. The ends come first."""
    named: dict[range, Landmark] = {}
    for place in (course.places[-1], *course.places[:-1]):
        size, at = cell_len(place.name), _cell(place.share, length)
        centred = at - size // 2
        starts = range(max(0, at - size + 1), min(at, length - size) + 1)
        for start in sorted(starts, key=lambda start: abs(start - centred)):
            if all(
                start >= each.stop + _NAME_GAP or start + size + _NAME_GAP <= each.start for each in named
            ):
                named[range(start, start + size)] = place
                break
    return named


def _ticks(course: CourseView, length: int) -> set[int]:
    """On a crowded course, only the places that are named."""
    roomy = len(course.places) * _CELLS_TO_A_TICK <= length
    return {
        _cell(place.share, length) for place in (course.places if roomy else _named(course, length).values())
    }


def lane(course: CourseView, team: TeamRow, length: int) -> Text:
    ticks = _ticks(course, length)
    at = _cell(team.share or 0, length)
    behind = "".join("┝" if cell == 0 else "┿" if cell in ticks else "━" for cell in range(at))
    ahead = "".join(
        "┤" if cell == length - 1 else "┼" if cell in ticks else "─" for cell in range(at + 1, length)
    )
    colour = colour_of(team.seat)
    return Text.assemble((behind, colour), ("×" if team.out else "●", f"bold {colour}"), (ahead, "dim"))


def place_names(course: CourseView, length: int) -> Text:
    line, used = "", 0
    for cells, place in sorted(_named(course, length).items(), key=lambda each: each[0].start):
        line, used = line + " " * (cells.start - used) + place.name, cells.stop
    return Text(line, "dim")


def stages(course: CourseView, width: int) -> Text:
    """Stages that have no room for their names are dots: first those behind, and then the farthest."""
    current = course.current or 0
    names = [place.name for place in course.places]
    here = Text(f"[{names[current]}]", "bold cyan")
    before, after = names[:current], names[current + 1 :]
    shorter = (
        (["●"] * current, after[:kept] + ["○"] * (len(after) - kept)) for kept in range(len(after), -1, -1)
    )
    for passed, coming in chain([(before, after)], shorter):
        behind, ahead = "".join(f"{name} ━ " for name in passed), "".join(f" ─ {name}" for name in coming)
        if cell_len(behind + ahead) + here.cell_len <= width:
            return Text.assemble((behind, "cyan"), here, (ahead, "dim"))
    return Text.assemble(here, (f" {current + 1} of {len(names)}", "dim"))
