"""Gathers the warnings about a game."""

from collections.abc import Sequence

from racedsl.model.ruleset import Ruleset
from racedsl.problems import Problem


def warnings_about(variants: Sequence[Ruleset]) -> list[Problem]:
    """The first variant is the game as it is usually played; the others have overlays switched."""
    usual = variants[0]
    if usual.library or usual.round:
        return []
    hint = 'it prints as it is; to play it, add "each round" with the order of play indented under it'
    return [Problem("this game never says what happens in a round", usual.span, hint, "warning")]
