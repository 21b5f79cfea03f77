"""Tokens to cut out."""

from racedsl_print.course import table_top
from racedsl_print.drawing import height_of
from racedsl_print.job import Job
from racedsl_print.markup import fill
from racedsl_print.token_sets import stand_pieces


def tokens_html(job: Job) -> str:
    """Where they fit under the course, the styles drop their masthead and name cards if it is printed too."""
    top = table_top(job)
    stands = stand_pieces(top.furniture, top.height_under("Tokens") - height_of(top.tokens))
    return fill("tokens.html", job=job, pieces=top.tokens, stands=stands, joins=top.has_room_for_tokens)
