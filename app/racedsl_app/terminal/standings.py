"""The teams side by side: their lanes, and the table of their stats."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from racedsl.play.board_views import BoardView, CourseView, TeamRow
from racedsl_app.terminal.bars import LONG_BAR, NO_BAR, SHORT_BAR, alignment, gauge, labelled
from racedsl_app.terminal.fitting import clipped, flowed, wrapped
from racedsl_app.terminal.grid import GAP, grid, unwrapped_width
from racedsl_app.terminal.lanes import colour_of, lane, place_names

_SHORTEST_LANE, _LONGEST_LANE = 8, 90
_CELLS_TO_A_COLUMN = 8


class Rows(NamedTuple):
    heading: list[Text]
    teams: list[list[Text]]

    def lines(self) -> list[Text]:
        return self.heading + [line for team in self.teams for line in team]


def _labels(teams: Sequence[TeamRow], width: int, focus: str | None, *, places: bool = True) -> list[Text]:
    marks = any(team.name == focus for team in teams)
    place_width = max(len(team.place) for team in teams) if places else 0
    labels = []
    for team in teams:
        asked = team.name == focus
        label = Text.assemble(
            ("▶ " if asked else "  " * marks, "bold"),
            f"{team.place:>{place_width}} " if place_width else "",
            (team.title, "dim" if team.out else "bold " * asked + colour_of(team.seat)),
        )
        labels.append(clipped(label, max(12, width * 2 // 5)))
    return labels


def _brief_status(team: TeamRow) -> str:
    """One team's long story would take the room from every lane."""
    return "out" if team.out else team.status.partition(" in ")[0]


def lanes(course: CourseView, view: BoardView, width: int, focus: str | None, *, wheres: bool) -> Rows:
    labels = _labels(view.teams, width, focus)
    indent = max(label.cell_len for label in labels) + GAP
    status_width = max(len(_brief_status(team)) for team in view.teams)
    length = min(max(width - indent - GAP - status_width, _SHORTEST_LANE), _LONGEST_LANE)
    rows = []
    for team, label in zip(view.teams, labels, strict=True):
        status = _brief_status(team).rjust(status_width + GAP)
        lines = [Text.assemble(label, " " * (indent - label.cell_len), lane(course, team, length), status)]
        if wheres:
            words = wrapped(Text(team.where or team.status, "dim"), max(_SHORTEST_LANE, width - indent))
            lines += (Text.assemble(" " * indent, line) for line in words)
        rows.append(lines)
    return Rows([Text.assemble(" " * indent, place_names(course, length))], rows)


def stat_table(
    view: BoardView,
    width: int,
    focus: str | None,
    *,
    progress: bool,
    tight: bool = False,
    final: bool = False,
) -> Rows:
    """With `progress` it tells each team's place and status too. A `tight` one gives up bars to save lines."""
    teams = view.teams
    labels = _labels(teams, width, focus, places=progress)
    statuses = [(_brief_status(team) if tight else team.status) * progress for team in teams]
    stats = [{stat.name: stat for stat in team.stats} for team in teams]
    headings = ["", "", *view.columns]

    def rows_with(longest: int) -> list[list[str | Text]]:
        return [
            [
                label,
                status,
                *(
                    gauge(own[name], longest, colour_of(team.seat)) if name in own else ""
                    for name in view.columns
                ),
            ]
            for team, label, status, own in zip(teams, labels, statuses, stats, strict=True)
        ]

    course = view.course if progress and not final and teams[0].share is not None else None
    room = width - (_SHORTEST_LANE + GAP if course else 0)
    for longest in (SHORT_BAR, NO_BAR) if tight else (LONG_BAR, SHORT_BAR, NO_BAR):
        rows = rows_with(longest)
        if (needed := unwrapped_width(headings, rows)) <= room:
            break
    if needed > width and len(headings) * _CELLS_TO_A_COLUMN > width:
        return _stats_in_words(view, labels, statuses, width)
    align = "<~" + "".join(
        alignment([own[name] for own in stats if name in own], longest) for name in view.columns
    )
    if course and needed <= room:
        # A lane takes what the headings leave, or else what they leave when stacked.
        spare = width - GAP - unwrapped_width(headings, rows, stacked=False)
        length = min(spare if spare >= _SHORTEST_LANE else width - GAP - needed, _LONGEST_LANE)
        for team, row in zip(teams, rows, strict=True):
            row.insert(1, lane(course, team, length))
        headings, align = ["", *headings], f"<{align}"
    blocks = grid(headings, rows, align, width)
    return Rows(blocks[0], blocks[1:]) if view.columns else Rows([], blocks)


def _stats_in_words(view: BoardView, labels: list[Text], statuses: list[str], width: int) -> Rows:
    """For more stats than there is room for columns."""
    indent = max(label.cell_len for label in labels) + 1
    rows = []
    for team, label, status in zip(view.teams, labels, statuses, strict=True):
        facts = [labelled(stat, NO_BAR) for stat in team.stats if stat.name in view.columns]
        lead = label + " " * (indent - label.cell_len)
        rows.append(list(flowed(filter(None, (Text(status), *facts)), width, lead)) or [label])
    return Rows([], rows)
