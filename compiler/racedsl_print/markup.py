"""Fills the templates. Whatever an author wrote is escaped, and only ever lands in an element's text."""

import re
from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from racedsl_print.lines import lines_of
from racedsl_print.paper import BOTTOM_MARGIN, SIDE_MARGIN, Paper

_APOSTROPHE = re.compile(r"(?<=\w)'")


def fill(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def document(title: str, paper: Paper, parts: Iterable[str]) -> str:
    """A whole page of HTML around parts that `fill` made."""
    return fill("kit.html", title=title, paper=paper, parts=parts)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("racedsl_print"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_typeset,
    )
    environment.globals.update(lines_of=lines_of, side_margin=SIDE_MARGIN, bottom_margin=BOTTOM_MARGIN)
    return environment


def _typeset(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.2f}"
    # Markup is a kind of str too, and has been through here already.
    return _APOSTROPHE.sub("’", value) if type(value) is str else value
