"""What is settled before play: who plays which team, and which save to open."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import typer

from racedsl.engine.bots import RANDOM
from racedsl.engine.narrator import flavour_of
from racedsl.engine.questions import Details, PickOne, PickSome, Question
from racedsl.engine.seats import Seat
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.problems import fault, pick_by_name
from racedsl_app.prompts import INTERRUPTED, Quit, prompt
from racedsl_app.save_files import unfinished_saves
from racedsl_app.screen import Screen

T = TypeVar("T")


class Strategies:
    """The strategy of each team, from `--strategy`, its own sheet, or the game's first."""

    def __init__(self, ruleset: Ruleset, sheets: Sequence[Sheet], asked: Sequence[str]) -> None:
        self.sheets = sheets
        known = [strategy.name for strategy in ruleset.strategies]
        self._first = known[0] if known else None
        self._for_all: str | None = None
        self.by_team: dict[str, str] = {}
        for each in asked:
            team, equals, name = each.rpartition("=")
            strategy = pick_by_name(name, [*known, RANDOM], "strategy")
            if equals:
                self.by_team[pick_by_name(team, (sheet.name for sheet in sheets), "team")] = strategy
            else:
                self._for_all = strategy

    def seat(self, sheet: Sheet, *, bot: bool) -> Seat:
        strategy = self.by_team.get(sheet.name) or self._for_all or sheet.strategy or self._first
        if not bot and strategy == RANDOM:
            strategy = sheet.strategy or self._first
        return Seat(sheet.name, (sheet.name,), bot, strategy or (RANDOM if bot else None), sheet.played_by_gm)


def seat_everyone(screen: Screen, strategies: Strategies, *, auto: bool) -> tuple[Seat, ...]:
    free = [sheet for sheet in strategies.sheets if sheet.name not in strategies.by_team]
    people: Sequence[Sheet] = [] if auto else free
    if len(people) > 1:
        question = PickSome(
            name="people",
            prompt="Which teams do people play? Bots take the rest.",
            team=None,
            options=free,
            label=lambda sheet: sheet.name,
            details=lambda sheet: Details(flavour_of(sheet)),
            fewest=0,
            most=len(free),
        )
        people = _before_play(screen, question, free if strategies.by_team else free[:1])
    return tuple(strategies.seat(sheet, bot=sheet not in people) for sheet in strategies.sheets)


def choose_save(screen: Screen) -> Path:
    paths = unfinished_saves()
    if not paths:
        raise fault(
            "there is no unfinished game to resume", hint="for one saved with --save, give its file's name"
        )
    if len(paths) == 1:
        return paths[0]
    question = PickOne(
        name="save",
        prompt="Which game?",
        team=None,
        options=paths,
        label=lambda path: path.stem,
        details=lambda path: Details(
            f"last played {datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
        ),
    )
    return _before_play(screen, question, paths[0])


def _before_play(screen: Screen, question: Question, suggested: T) -> T:
    try:
        answer: T = prompt(screen, question, suggested)
    except EOFError:
        return suggested
    except (Quit, KeyboardInterrupt) as stop:
        screen.say("\nStopped before the game began.")
        raise typer.Exit(0 if isinstance(stop, Quit) else INTERRUPTED) from None
    return answer
