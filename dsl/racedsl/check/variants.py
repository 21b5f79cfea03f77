"""A game under each of its courses and optional rules."""

from collections.abc import Iterator

from racedsl.check.checker import check_game
from racedsl.check.overlays.files import File
from racedsl.check.overlays.passes import Pass, Planner
from racedsl.diagnostics.problems import Report, fault
from racedsl.diagnostics.source import place_of
from racedsl.model.ruleset import Example, Ruleset
from racedsl.syntax import tree


def every_variant(game_files: list[File]) -> Iterator[tuple[str | None, Ruleset]]:
    """The game as it is usually played, then with each other course and each optional rule in turn."""
    planner = Planner(game_files)
    yield None, check_game(game_files, {})
    yield from _each_alone(planner, planner.each_alone())


def _each_alone(planner: Planner, passes: list[Pass]) -> Iterator[tuple[str, Ruleset]]:
    planner.spend(len(passes))
    report = Report()
    for each in passes:
        with report.gathering():
            yield each.names[0], planner.check(each)
    report.raise_if_any()


def every_example(game_files: list[File]) -> Iterator[tuple[Ruleset, Example]]:
    """Each example with the rules that it runs under: the usual ones, unless it is switched off in those.

    The examples of a game that this one builds on are left out, since they hold for its rules unchanged.
    """
    planner = Planner(game_files)
    usual = check_game(game_files, {})
    built_on = {
        file.source
        for file in game_files[:-1]
        if any(isinstance(each, tree.Game) for each in file.declarations)
    }
    yield from ((usual, each) for each in usual.examples if each.span and each.span.source not in built_on)
    waiting = {
        span
        for span in planner.examples.keys() - {each.span for each in usual.examples}
        if span.source not in built_on
    }
    unrun = {span for span in waiting if span.source is game_files[-1].source}
    for _, ruleset in _each_alone(planner, planner.each_alone(waking=waiting)):
        yield from ((ruleset, each) for each in ruleset.examples if each.span in waiting)
        unrun.difference_update(each.span for each in ruleset.examples)
    for _, ruleset in _each_alone(planner, planner.with_wakers() if unrun else []):
        yield from ((ruleset, each) for each in ruleset.examples if each.span in unrun)
        unrun.difference_update(each.span for each in ruleset.examples)
    if unrun:
        hint = "it names something that is off: put it under an optional rule that it needs, or delete it"
        raise fault("I can't find the rules to run this example with", min(unrun, key=place_of), hint)
