"""Tokens to cut out."""

from racedsl_print.aids.course.drawing import height_of
from racedsl_print.aids.course.pages import table_top
from racedsl_print.aids.course.token_sets import stand_pieces
from racedsl_print.job import Job
from racedsl_print.markup import fill


def tokens_html(job: Job) -> str:
    """Under the course, the styles drop what only a page of their own needs."""
    top = table_top(job)
    pieces = [*top.tokens, *(stands := stand_pieces(top.needs, top.room_left))]
    own_room = top.height_under("To Cut Out") - height_of(pieces)
    extras = [] if stands else stand_pieces(top.needs, own_room)
    return fill("tokens.html", job=job, pieces=pieces, extras=extras, joins=top.room_left >= 0)
