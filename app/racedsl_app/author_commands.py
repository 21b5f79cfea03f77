"""The `list`, `check` and `test` commands."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from racedsl.problems import Fault, Report, listed

if TYPE_CHECKING:
    from racedsl.model.ruleset import Ruleset

_Games = Annotated[
    list[str],
    typer.Argument(metavar="GAME...", help=".race files, or names of bundled games.", show_default=False),
]
_WIDTH = 80


def list_games() -> None:
    """List the games that come with racedsl."""
    from racedsl.loading import bundled_games, load_game
    from racedsl.model.constants import constant_value

    for path in bundled_games():
        ruleset = load_game(str(path))
        typer.echo(f"{path.stem}: {ruleset.title}")
        for text in ruleset.notes.flavour[:1]:
            typer.echo(
                textwrap.fill(constant_value(text), _WIDTH, initial_indent="  ", subsequent_indent="  ")
            )


def check(games: _Games) -> None:
    """Check games for mistakes, under each optional rule and on each course."""
    from racedsl.engine.generate.program import compile_rules
    from racedsl.engine.lineup import line_up
    from racedsl.loading import every_variant, read_game

    report = Report()
    for game in games:
        with report.gathering():
            variants = dict(every_variant(read_game(game)))
            usual = variants[None]
            compile_rules(usual, narrated=False)
            for sheet in usual.ready_teams:
                line_up(usual, sheet)
            typer.echo(f"{usual.title}: no problems.")
            _describe(usual, variants)
    report.raise_if_any()


def _describe(usual: Ruleset, variants: dict[str | None, Ruleset]) -> None:
    from racedsl.model.values import shown

    settings = [
        f"{setting.name}={shown(setting.value, setting.type)}" + f" (with {name})" * bool(name)
        for name, variant in variants.items()
        for setting in variant.settings
        if name is None
        or (setting.origin == name and setting.name not in (each.name for each in usual.settings))
    ]
    overlays = usual.overlays
    for heading, names in {
        "Settings": settings,
        "Optional rules": [
            each.name + " (on)" * each.on for each in overlays if each.word == "optional rule"
        ],
        "Courses": [each.name + " (usual)" * each.on for each in overlays if each.word == "course"],
        "Ready teams": [sheet.name for sheet in usual.ready_teams],
        "Strategies": [strategy.name for strategy in usual.strategies],
    }.items():
        if names:
            typer.echo(
                textwrap.fill(
                    f"{heading}: {listed(names)}", _WIDTH, initial_indent="  ", subsequent_indent="    "
                )
            )


def test(games: _Games) -> None:
    """Run the worked examples in games. Those in an optional rule or a course run with it on."""
    from racedsl.engine.examples import run_example
    from racedsl.loading import every_example, read_game

    passed = failed = 0
    for game in games:
        for ruleset, example in every_example(read_game(game)):
            try:
                run_example(ruleset, example)
            except Fault as found:
                failed += 1
                typer.echo(f"FAILED  {example.name}")
                typer.echo(f"{found}\n", err=True)
            else:
                passed += 1
                typer.echo(f"ok      {example.name}")
    typer.echo(
        f"{passed} of {passed + failed} examples hold." if passed + failed else "There are no examples."
    )
    if failed:
        raise typer.Exit(1)
