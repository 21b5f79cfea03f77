"""Which tokens a game needs, and how many."""

import math

from racedsl.problems import listed
from racedsl_print.course.drawing import Heading, Piece
from racedsl_print.course.furniture import Furniture
from racedsl_print.course.token_shapes import (
    initials,
    lane_marker_rows,
    marker_rows,
    order_rows,
    stand_rows,
    team_rows,
)

_MOST_CARD_MARKS = 12


def _seats(furniture: Furniture) -> tuple[list[str], list[str]]:
    """Names and initials. A spare seat has no name, and goes by its number."""
    names = [team.name for team in furniture.job.teams]
    spares = range(len(names) + 1, furniture.seats + 1)
    return [*names, *[""] * len(spares)], initials([*names, *map(str, spares)])


def markers(furniture: Furniture) -> list[str]:
    return [
        *["Round"] * bool(furniture.rounds),
        *(stat.name for stat, _ in furniture.ladders),
        *(clock.name for clock in furniture.clocks),
        *(stat.name for stat in furniture.dials for _ in range(furniture.seats)),
        *(
            stat.name
            for stat, cards in furniture.card_marks.items()
            for _ in range(min(cards, _MOST_CARD_MARKS))
        ),
    ]


def token_pieces(furniture: Furniture) -> list[Piece]:
    width, course = furniture.job.paper.text_width, furniture.job.ruleset.course
    names, letters = _seats(furniture)
    copies = 2 if course and course.laps > 1 else 1
    note = "Cut them out, and glue them to card or to coins."
    note += " Each team’s second token counts its laps." * (copies > 1)
    for stats, home in ((furniture.dials, "each team’s sheet"), (furniture.card_marks, "cards")):
        note += f" {listed(each.name for each in stats)} markers go on {home}." if stats else ""
    pieces: list[Piece] = [
        Heading("Tokens", note, width),
        *team_rows([each or "Spare" for each in names], letters, width, copies),
        *marker_rows(markers(furniture), width),
        *lane_marker_rows([row.name for lanes in furniture.lanes for row, _ in lanes.rows], width),
    ]
    for ladder, sets in furniture.orders.items():
        note = "Fold each on the dashed line and glue it, so that all look alike face down."
        pieces += [Heading(ladder.name, note, width), *order_rows(ladder.rungs * sets, ladder.name, width)]
    return pieces


def stand_pieces(furniture: Furniture, height: float) -> list[Piece]:
    """Name cards, which fill what is left of the page if that is enough."""
    width = furniture.job.paper.text_width
    names, letters = _seats(furniture)
    heading = Heading(
        "Name cards", "Fold each on the dashed line, and stand it in front of its player.", width
    )
    for across, least in ((1, 70), (2, 42), (3, 26), (4, 24)):
        each = (height - heading.height) / math.ceil(len(names) / across) - 2
        if each >= least:
            return [heading, *stand_rows(names, letters, width, across, min(104, each))]
    return []
