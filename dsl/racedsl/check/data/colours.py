"""Checks the colour of a game's printed kit."""

import re

from racedsl.check.names import Names
from racedsl.check.values.expressions import check_constant
from racedsl.diagnostics.problems import fault, listed
from racedsl.diagnostics.source import loose
from racedsl.model.kinds import Basic
from racedsl.syntax import tree

_NAMED = {
    "red": "#8c2a1e",
    "orange": "#a8500f",
    "gold": "#86660a",
    "green": "#2f6330",
    "teal": "#11626a",
    "blue": "#1f4e86",
    "purple": "#5d3487",
    "pink": "#a32a62",
    "brown": "#6b4226",
    "grey": "#4d5358",
    "black": "#211d1a",
}


def check_colour(names: Names, node: tree.Accent) -> str:
    typed = loose(check_constant(names, node.colour, Basic.TEXT)).replace("gray", "grey")
    if digits := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", typed):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    if typed not in _NAMED:
        hint = f'write a code such as "#1f4e86", or {listed(_NAMED, "or")}'
        raise fault("I don't know this colour", node.colour.span, hint)
    return _NAMED[typed]
