"""The arguments that several commands share, and what they select."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from racedsl.problems import Problem, WrongUsage, fault, listed, pick_by_name
from racedsl.source import loose, one_line

if TYPE_CHECKING:
    from racedsl.locating import Notice
    from racedsl.model.ruleset import Ruleset
    from racedsl.model.sheets import Sheet

GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", help="A .race file, or the name of a bundled game.", show_default=False),
]
GamesArgument = Annotated[
    list[str],
    typer.Argument(metavar="GAME...", help=".race files, or names of bundled games.", show_default=False),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar='"NAME=VALUE"', help="Change a setting, or turn an optional rule on or off."
    ),
]
TeamsOption = Annotated[
    Path | None,
    typer.Option(
        "--teams", metavar="ROSTER", help="A CSV or XLSX file of teams, in place of the ready ones."
    ),
]
WithOption = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="TEAM", help="A ready team to add to the roster's teams."),
]


def open_game(
    game: str, set_: list[str] | None, teams: Path | None, with_: list[str] | None, notice: Notice = id
) -> tuple[Ruleset, list[Sheet]]:
    from racedsl.loading import load_game

    ruleset = load_game(game, _choices(set_ or []), notice)
    if ruleset.library:
        raise fault("this is a library, not a game", ruleset.span, 'a game brings it in with a "use" line')
    return ruleset, _teams(ruleset, teams, with_ or [])


def _choices(pairs: list[str]) -> dict[str, str]:
    choices = {}
    for pair in map(one_line, pairs):
        name, equals, value = pair.partition("=")
        if not equals:
            raise WrongUsage(
                Problem(
                    f'--set needs a name and a value, not just "{pair}"', hint=f'write --set "{pair}=..."'
                )
            )
        choices[name.strip()] = value.strip()
    return choices


def _teams(ruleset: Ruleset, roster_file: Path | None, added: list[str]) -> list[Sheet]:
    from racedsl.roster import open_roster

    ready = {sheet.name: sheet for sheet in (*ruleset.ready_teams, *ruleset.spare_teams)}
    sheets = []
    if roster_file:
        roster = open_roster(roster_file, ruleset)
        sheets = roster.teams
        if roster.ignored:
            typer.echo(f"note: these rules have no use for the roster's {listed(roster.ignored)}.", err=True)
        if roster.unread:
            others = listed(f'"{title}"' for title in roster.unread)
            typer.echo(f"note: a roster is one sheet, so I left out {others}.", err=True)
    for name in added:
        sheet = ready[pick_by_name(name, ready, "ready team")]
        if any(loose(each.name) == loose(sheet.name) for each in sheets):
            raise WrongUsage(Problem(f"there is already a team called {sheet.name}"))
        sheets.append(sheet)
    if sheets:
        # The GM's own side stays, unless the teams that were asked for fill the game.
        gms = [
            each
            for each in ruleset.ready_teams
            if each.played_by_gm and loose(each.name) not in (loose(sheet.name) for sheet in sheets)
        ]
        sheets += gms[: max(0, ruleset.most_teams - len(sheets))]
    return sheets or ruleset.usual_teams


def require_playable(ruleset: Ruleset, sheets: list[Sheet]) -> None:
    """Refuses to play a game that has too few teams or too many, or nothing for them to do."""
    if ruleset.round is None:
        hint = 'add "each round", with the order of play indented under it; it already checks and prints'
        raise fault(
            "this game can't be played yet: it never says what happens in a round", ruleset.span, hint
        )
    fewest, most = ruleset.fewest_teams, ruleset.most_teams
    if not fewest <= len(sheets) <= most:
        wanted = f"{fewest}" if fewest == most else f"{fewest} to {most}"
        hint = "give a roster with --teams, or add a ready team with --with" if len(sheets) < fewest else ""
        raise fault(f"this game is for {wanted} teams, and there are {len(sheets)}", hint=hint)
