"""The `check` command."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from racedsl.diagnostics.problems import Problem, counted, listed
from racedsl.diagnostics.source import Span, one_line
from racedsl_app.commands.options import GamesArgument
from racedsl_app.messages import say, say_wrapped, show_problems

if TYPE_CHECKING:
    from racedsl.files.checking import Findings
    from racedsl.files.locating import Notice


def check(
    games: GamesArgument,
    as_json: Annotated[bool, Option("--json", help="Write the findings as JSON, for a program.")] = False,
    watching: Annotated[bool, Option("--watch", help="Check again whenever a file is saved.")] = False,
) -> None:
    """Find a game's mistakes, and list its settings, optional rules and strategies."""
    from racedsl.files.checking import examine
    from racedsl_app.commands.watching import watch

    def check_all(notice: Notice) -> bool:
        found = [(one_line(game), examine(game, notice)) for game in games]
        if as_json:
            say(json.dumps({"games": [_as_data(*each) for each in found]}, ensure_ascii=False))
        else:
            for game, findings in found:
                _show(game, findings)
        return not any(findings.errors for _, findings in found)

    if watching:
        watch(check_all)
    elif not check_all(id):
        raise SystemExit(1)


def _show(game: str, findings: Findings) -> None:
    if findings.ruleset:
        say(f"{findings.ruleset.title}: {'no errors' if findings.problems else 'no problems'}.")
        _describe(_as_data(game, findings))
    if findings.problems:
        if findings.ruleset:
            say(err=True)
        show_problems(findings.problems)
        counts = {"error": findings.errors, "warning": len(findings.problems) - findings.errors}
        say(f"\n{game}: {listed(counted(n, sort) for sort, n in counts.items() if n)}.", err=True)


def _describe(data: dict[str, Any]) -> None:
    for heading, names in {
        "Settings": [
            f"{each['name']}={each['value']}" + f" (with {each['needs']})" * bool(each["needs"])
            for each in data["settings"]
        ],
        "Optional rules": [each["name"] + " (on)" * each["on"] for each in data["optional_rules"]],
        "Courses": [each["name"] + " (usual)" * each["on"] for each in data["courses"]],
        "Ready teams": data["teams"],
        "Strategies": data["strategies"],
    }.items():
        if names:
            say_wrapped(f"{heading}: {listed(names)}", "  ", "    ")


def _as_data(game: str, findings: Findings) -> dict[str, Any]:
    from racedsl.model.values import shown

    ruleset = findings.ruleset

    def overlays(word: str) -> list[dict[str, object]]:
        return (
            [{"name": each.name, "on": each.on} for each in ruleset.overlays if each.word == word]
            if ruleset
            else []
        )

    return {
        "game": game,
        "title": ruleset and ruleset.title,
        "errors": findings.errors,
        "warnings": len(findings.problems) - findings.errors,
        "problems": [_problem_as_data(problem) for problem in findings.problems],
        "settings": [
            {"name": setting.name, "value": shown(setting.value, setting.type), "needs": needs}
            for setting, needs in findings.settings
        ],
        "optional_rules": overlays("optional rule"),
        "courses": overlays("course"),
        "teams": [sheet.name for sheet in ruleset.ready_teams] if ruleset else [],
        "strategies": [strategy.name for strategy in ruleset.strategies] if ruleset else [],
    }


def _problem_as_data(problem: Problem) -> dict[str, object]:
    span = problem.span
    end = span and Span(span.source, *[span.start + len(span.text.rstrip())] * 2)
    return {
        "severity": problem.severity,
        "file": span and one_line(span.source.path or span.source.name),
        "line": span and span.line,
        "column": span and span.column,
        "end_line": end and end.line,
        "end_column": end and end.column,
        "message": problem.title,
        "hint": problem.hint or None,
    }
