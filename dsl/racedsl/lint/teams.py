"""Warns of a game that has too few teams to be played without a roster."""

from collections.abc import Iterator, Sequence

from racedsl.diagnostics.problems import Problem, listed
from racedsl.lint.variants import Variant, warning


def too_few_teams(variants: Sequence[Variant]) -> Iterator[Problem]:
    """Told once, for the first variant that has it."""
    for variant in variants:
        ruleset = variant.ruleset
        ready, fewest = len(ruleset.ready_teams), ruleset.fewest_teams
        needed = ruleset.needed_stats
        if len(ruleset.usual_teams) >= fewest:
            continue
        has = f"only {ready} ready {'team' if ready == 1 else 'teams'}" if ready else "no ready team"
        title = f"this game needs {fewest} {'team' if fewest == 1 else 'teams'} to play, but has {has}"
        giving = f" that gives {listed(stat.name for stat in needed)}"
        hint = f'add a "ready team"{giving}; until then it plays only with a roster, given with --teams'
        yield warning(variant.circumstance + title, ruleset.span, hint)
        return
