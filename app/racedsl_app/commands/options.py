"""The arguments that several commands share, and what they select."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from racedsl.diagnostics.problems import Problem, WrongUsage, pick_by_name
from racedsl.diagnostics.source import one_line

if TYPE_CHECKING:
    from racedsl.files.locating import Notice
    from racedsl.model.ruleset import Ruleset
    from racedsl.model.sheets import Sheet
    from racedsl.play.set_up.plans import Plan


def number_option(flag: str, about: str, within: range | None = None) -> object:
    """Typer's own complaints about a number are worded for programmers."""

    def parse(word: str) -> int:
        try:
            number = int(word)
        except ValueError:
            raise BadParameter(f'"{word.strip()}" is not a whole number') from None
        if within and number not in within:
            raise BadParameter(f"it must be from {within[0]:,} to {within[-1]:,}")
        return number

    return Option(flag, metavar="N", help=about, parser=parse)


def path_option(flags: str, metavar: str, about: str) -> object:
    """Typer takes whatever follows an option as its value, and would write a file called "--json"."""

    def parse(word: str | Path) -> Path:
        if str(word).startswith("--"):
            raise BadParameter(f'the name of a file or folder is missing before "{word}"')
        return Path(word)

    return Option(*flags.split(), metavar=metavar, help=about, parser=parse)


GameArgument = Annotated[str, Argument(metavar="GAME", help="A .race file, or the name of a bundled game.")]
GamesArgument = Annotated[list[str], Argument(metavar="GAME", help=".race files, or names of bundled games.")]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar='"NAME=VALUE"', help="Change a setting, or turn an optional rule on or off."),
]
TeamsOption = Annotated[
    Path | None, path_option("--teams", "ROSTER", "A CSV or XLSX file of teams, in place of the ready ones.")
]
WithOption = Annotated[
    list[str] | None, Option("--with", metavar="TEAM", help="A ready team to add to the roster's teams.")
]
SeedOption = Annotated[int | None, number_option("--seed", "The same seed rolls the same dice.")]
StrategyOption = Annotated[
    list[str] | None,
    Option(
        "--strategy",
        metavar="[TEAM=]NAME",
        help='How bots play: a strategy, "random" or "lookahead". With TEAM=, a bot plays that team.',
    ),
]
DiceOption = Annotated[
    list[str] | None,
    Option(
        "--dice",
        metavar="[TEAM=]physical",
        help="People and the GM roll real dice and draw real cards. With TEAM= or GM=, only that one does.",
    ),
]
SaveOption = Annotated[Path | None, path_option("--save", "FILE", "Where to save the game as it goes.")]


def open_game(
    game: str, set_: list[str] | None, teams: Path | None, with_: list[str] | None, notice: Notice = id
) -> tuple[Ruleset, list[Sheet]]:
    from racedsl.runners.entrants import chosen_teams
    from racedsl_app.own_teams import own_teams

    ruleset = _open_ruleset(game, set_, notice)
    return ruleset, chosen_teams(ruleset, own_teams(teams)(ruleset) if teams else [], with_ or [])


def _open_ruleset(game: str, set_: list[str] | None, notice: Notice = id) -> Ruleset:
    from racedsl.files.loading import load_game
    from racedsl.runners.entrants import require_a_game

    return require_a_game(load_game(game, _choices(set_ or []), notice))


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


def open_plan(
    game: str,
    set_: list[str] | None,
    teams: Path | None,
    with_: list[str] | None,
    strategy: list[str] | None,
    dice: list[str] | None,
) -> Plan:
    from racedsl.play.set_up.plans import Plan
    from racedsl.runners.entrants import chosen_teams, require_a_round
    from racedsl_app.commands.strategy_option import Strategies
    from racedsl_app.own_teams import own_teams

    ruleset, roster = _open_ruleset(game, set_), own_teams(teams) if teams else None
    sheets = chosen_teams(ruleset, roster(ruleset) if roster else [], with_ or [])
    require_a_round(ruleset)
    asked = Strategies(ruleset, sheets, strategy or [])
    return Plan(
        game,
        ruleset,
        (roster,) if roster else (),
        tuple(sheet.name for sheet in sheets) if teams or with_ else None,
        strategies=({"": asked.for_all[-1]} if asked.for_all else {}) | asked.by_team,
        physical=frozenset(_whose_dice(each, sheets) for each in dice or []),
    )


def _whose_dice(asked: str, sheets: list[Sheet]) -> str:
    from racedsl.runtime.records.seats import GM

    team, equals, sort = asked.rpartition("=")
    pick_by_name(sort, ["physical"], "sort of dice")
    return pick_by_name(team, [*(sheet.name for sheet in sheets), GM], "team") if equals else ""
