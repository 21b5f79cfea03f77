"""Gathers the warnings about a game."""

from collections.abc import Sequence

from racedsl.diagnostics.problems import Problem
from racedsl.diagnostics.source import place_of
from racedsl.lint.dead_steps import dead_steps
from racedsl.lint.endings import missing_endings
from racedsl.lint.fixed_conditions import fixed_conditions
from racedsl.lint.local_names import unused_local_names
from racedsl.lint.preferences import idle_preferences
from racedsl.lint.table_rows import rows_against_dice
from racedsl.lint.teams import too_few_teams
from racedsl.lint.unused import unused_names
from racedsl.lint.variants import Variant
from racedsl.model.ruleset import Ruleset

_ABOUT_ANY_FILE = (dead_steps, unused_local_names)
# Until a game has its order of play, nearly everything in it would seem unused.
_ABOUT_PLAY = (unused_names, fixed_conditions, idle_preferences, too_few_teams)


def warnings_about(rulesets: Sequence[Ruleset]) -> list[Problem]:
    """The first variant is the game as it is usually played; the others have overlays switched.

    A hole in a table that only the whole game reveals is among these, but as an error.
    """
    usual = rulesets[0]
    variants = [Variant(each, usual) for each in rulesets]
    concerns = [*_ABOUT_ANY_FILE, rows_against_dice]
    if not usual.library:
        concerns += [missing_endings, *(_ABOUT_PLAY if usual.round else ())]
    found = {
        (place_of(problem.span), problem.title): problem
        for concern in concerns
        for problem in concern(variants)
    }
    return [found[key] for key in sorted(found)]
