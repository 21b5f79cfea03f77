"""Which tokens a game needs, and how many."""

import math

from racedsl.diagnostics.problems import listed
from racedsl_print.aids.course.drawing import Heading, Piece
from racedsl_print.aids.course.table_needs import TableNeeds
from racedsl_print.aids.course.token_shapes import (
    initials,
    lane_marker_rows,
    marker_rows,
    order_rows,
    stand_rows,
    team_rows,
)

_MOST_CARD_MARKS = 12


def _seats(needs: TableNeeds) -> tuple[list[str], list[str]]:
    """Names and initials. A spare seat has no name, and goes by its number."""
    names = [team.name for team in needs.job.teams]
    spares = range(len(names) + 1, needs.seats + 1)
    return [*names, *[""] * len(spares)], initials([*names, *map(str, spares)])


def markers(needs: TableNeeds) -> list[str]:
    return [
        *["Round"] * bool(needs.rounds),
        *(stat.name for stat, _ in needs.ladders),
        *(clock.name for clock in needs.clocks),
        *(stat.name for stat in needs.dials for _ in range(needs.seats)),
        *(stat.name for stat, cards in needs.card_marks.items() for _ in range(min(cards, _MOST_CARD_MARKS))),
    ]


def token_pieces(needs: TableNeeds) -> list[Piece]:
    width, course = needs.job.paper.text_width, needs.job.ruleset.course
    names, letters = _seats(needs)
    copies = 2 if course and course.laps > 1 else 1
    note = "Cut them out, and glue them to card or to coins."
    note += " Each team’s second token counts its laps." * (copies > 1)
    for stats, home in ((needs.dials, "each team’s sheet"), (needs.card_marks, "cards")):
        note += f" {listed(each.name for each in stats)} markers go on {home}." if stats else ""
    pieces: list[Piece] = [
        Heading("Tokens", note, width),
        *team_rows([each or "Spare" for each in names], letters, width, copies),
        *marker_rows(markers(needs), width),
        *lane_marker_rows([row.name for lanes in needs.lanes for row, _ in lanes.rows], width),
    ]
    for ladder, sets in needs.orders.items():
        note = "Fold each on the dashed line and glue it, so that all look alike face down."
        pieces += [Heading(ladder.name, note, width), *order_rows(ladder.rungs * sets, ladder.name, width)]
    return pieces


def stand_pieces(needs: TableNeeds, height: float) -> list[Piece]:
    """Name cards, which fill what is left of the page if that is enough."""
    width = needs.job.paper.text_width
    names, letters = _seats(needs)
    heading = Heading(
        "Name cards", "Fold each on the dashed line, and stand it in front of its player.", width
    )
    for across, least in ((1, 70), (2, 42), (3, 26), (4, 24)):
        each = (height - heading.height) / math.ceil(len(names) / across) - 2
        if each >= least:
            return [heading, *stand_rows(names, letters, width, across, min(104, each))]
    return []
