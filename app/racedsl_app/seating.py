"""What is settled before play: who plays which team, and which save to open."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import typer

from racedsl.engine.narrator import flavour_of
from racedsl.engine.questions import Details, PickOne, PickSome, Question
from racedsl.engine.seats import Seat
from racedsl.model.sheets import Sheet
from racedsl.problems import fault
from racedsl_app.prompts import INTERRUPTED, Quit, prompt
from racedsl_app.save_files import unfinished_saves
from racedsl_app.screen import Screen
from racedsl_app.strategy_option import Strategies

T = TypeVar("T")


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
