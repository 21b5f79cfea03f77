"""The teams side by side: their lanes, and the table of their stats."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from racedsl.play.views.board_views import BoardView, CourseView, TeamRow
from racedsl_app.terminal.bars import EVER_SHORTER, NO_BARS, SHORT_BARS, Bars, alignment, gauge, labelled
from racedsl_app.terminal.fitting import clipped, flowed, wrapped
from racedsl_app.terminal.grid import GAP, TextGrid, across
from racedsl_app.terminal.lanes import colour_of, lane, place_names

_SHORTEST_LANE, _LONGEST_LANE = 12, 90


class StandingsRows(NamedTuple):
    heading: list[Text]
    teams: list[list[Text]]

    def lines(self) -> list[Text]:
        return self.heading + [line for team in self.teams for line in team]


class Standings:
    def __init__(self, view: BoardView, width: int, focus: str | None) -> None:
        self.view, self.width, self.focus = view, width, focus
        self.teams = view.teams
        self._stats = [{stat.name: stat for stat in team.stats} for team in view.teams]

    def _labels(self, *, places: bool) -> list[Text]:
        marks = any(team.name == self.focus for team in self.teams)
        place_width = max(len(team.place) for team in self.teams) if places else 0
        labels = []
        for team in self.teams:
            asked = team.name == self.focus
            label = Text.assemble(
                ("▶ " if asked else "  " * marks, "bold"),
                f"{team.place:>{place_width}} " if place_width else "",
                (team.title, "dim" if team.out else "bold " * asked + colour_of(team.seat)),
            )
            labels.append(clipped(label, max(12, self.width * 2 // 5)))
        return labels

    def lanes(self, course: CourseView, corner: Text | None = None) -> StandingsRows:
        """With a `corner` to stand before the places' names, a team has one line and not two."""
        labels = self._labels(places=True)
        indent = max(label.cell_len for label in (*labels, corner or Text())) + GAP
        status_width = max(len(_brief_status(team)) for team in self.teams) + GAP
        length = min(max(self.width - indent - status_width, _SHORTEST_LANE), _LONGEST_LANE)
        rows = []
        for team, label in zip(self.teams, labels, strict=True):
            status = _brief_status(team).rjust(status_width)
            lines = [Text.assemble(_padded(label, indent), lane(course, team, length), status)]
            if not corner:
                words = wrapped(Text(team.where or team.status, "dim"), max(length, self.width - indent))
                lines += (Text.assemble(" " * indent, line) for line in words)
            rows.append(lines)
        return StandingsRows([_padded(corner or Text(), indent) + place_names(course, length)], rows)

    def table(self, *, progress: bool) -> StandingsRows:
        """The stats, with the longest bars that fit. With `progress`, each team's place and status too."""
        labels = self._labels(places=progress)
        statuses = [team.status if progress else "" for team in self.teams]
        if len(statuses) > 1 and len(set(statuses)) == 1:
            # What is true of all tells nothing, and takes the room of the bars.
            statuses = [""] * len(statuses)
        for bars in EVER_SHORTER:
            table = self._grid([labels, statuses], "<~", bars)
            if across(table.stacked) <= self.width:
                break
        return self._rows(table) if across(table.narrowed) <= self.width else self._in_words(labels, statuses)

    def table_with_lanes(self, course: CourseView) -> StandingsRows | None:
        """One line for each team, if there is room."""
        labels, statuses = self._labels(places=True), [_brief_status(team) for team in self.teams]
        for bars in EVER_SHORTER[1:]:
            spare = self.width - GAP - across(self._grid([labels, statuses], "<>", bars).natural)
            if spare >= _SHORTEST_LANE:
                lanes = [lane(course, team, min(spare, _LONGEST_LANE)) for team in self.teams]
                return self._rows(self._grid([labels, lanes, statuses], "<<>", bars))
        return None

    def stats_of_focus(self) -> list[Text]:
        """In the place of the table, where only the lanes fit."""
        facts = [
            labelled(stat, SHORT_BARS, colour_of(team.seat))
            for team in self.teams
            for stat in team.stats
            if team.name == self.focus and stat.name in self.view.columns
        ]
        return list(flowed(facts, self.width, Text("▶", "bold"), gap=GAP))

    def _grid(self, leading: Sequence[Sequence[str | Text]], align: str, bars: Bars) -> TextGrid:
        names = self.view.columns
        rows = [
            [*first, *(gauge(own[name], bars, colour_of(team.seat)) if name in own else "" for name in names)]
            for team, own, first in zip(self.teams, self._stats, zip(*leading, strict=True), strict=True)
        ]
        align += "".join(alignment([own[name] for own in self._stats if name in own], bars) for name in names)
        return TextGrid([*[""] * len(leading), *names], rows, align)

    def _rows(self, table: TextGrid) -> StandingsRows:
        blocks = table.blocks(self.width)
        return StandingsRows(blocks[0], blocks[1:]) if self.view.columns else StandingsRows([], blocks)

    def _in_words(self, labels: list[Text], statuses: list[str]) -> StandingsRows:
        """For more stats than there is room for columns."""
        indent = max(label.cell_len for label in labels) + 1
        rows = []
        for team, label, status in zip(self.teams, labels, statuses, strict=True):
            facts = (labelled(stat, NO_BARS) for stat in team.stats if stat.name in self.view.columns)
            lines = flowed(filter(None, (Text(status), *facts)), self.width, _padded(label, indent), gap=GAP)
            rows.append(list(lines) or [label])
        return StandingsRows([], rows)


def _padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def _brief_status(team: TeamRow) -> str:
    """One team's long story would take the room from every lane."""
    return "out" if team.out else team.status if team.where else "finished"
