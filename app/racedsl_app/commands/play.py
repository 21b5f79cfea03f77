"""The `play` and `resume` commands."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from racedsl.diagnostics.problems import Fault, Problem, WrongUsage, fault, listed, quoted_path
from racedsl_app.commands.options import (
    DiceOption,
    GameArgument,
    SaveOption,
    SeedOption,
    SetOption,
    StrategyOption,
    TeamsOption,
    WithOption,
    open_plan,
)
from racedsl_app.messages import INTERRUPTED

if TYPE_CHECKING:
    from racedsl.files.save_files import SaveFile
    from racedsl.runners.saving import SavedGame
    from racedsl_app.terminal.prompts import Prompter

_Auto = Annotated[bool, Option("--auto", help="Bots take every seat, the GM's too.")]


def play(
    game: GameArgument,
    seed: SeedOption = None,
    auto: _Auto = False,
    strategy: StrategyOption = None,
    dice: DiceOption = None,
    set_: SetOption = None,
    teams: TeamsOption = None,
    with_: WithOption = None,
    save: SaveOption = None,
) -> None:
    """Play a game in the terminal, with people, bots or both."""
    from racedsl.files.save_files import SaveFile
    from racedsl.runners.entrants import require_playable
    from racedsl.runners.saving import SavedGame
    from racedsl_app.terminal.log_and_results import welcome
    from racedsl_app.terminal.prompts import Prompter
    from racedsl_app.terminal.screen import Screen
    from racedsl_app.terminal.table import TerminalTable

    plan = open_plan(game, set_, teams, with_, strategy, dice)
    if auto and plan.physical:
        raise WrongUsage(
            Problem("with --auto nobody is there to roll real dice", hint="leave out one of the two")
        )
    SaveFile.require_free(save)
    prompter = Prompter(Screen())
    if auto:
        require_playable(plan.ruleset, plan.sheets)
    welcome(prompter.screen, plan.ruleset)
    if auto:
        plan = replace(plan, chosen_people=frozenset())
    else:
        from racedsl_app.terminal.setting_up import SettingUp

        with _before_play(prompter):
            plan = SettingUp(prompter, plan).run()
    saved = SavedGame(plan.ruleset, plan.checked().setup(seed, auto=auto))
    file = _new_save(prompter, save, saved) if save or not auto else None
    TerminalTable(prompter, saved, file, auto=auto).play()


def _new_save(prompter: Prompter, path: Path | None, saved: SavedGame) -> SaveFile:
    """A person is asked for another place, so that the set-up which they typed is not lost."""
    from racedsl.files.save_files import SaveFile
    from racedsl.play.asking import Asker

    while True:
        try:
            return SaveFile.create(path, saved.ruleset, saved.setup)
        except Fault as found:
            if not prompter.screen.live:
                raise
            prompter.screen.say(found.problems[0].title, "red")
        from racedsl_app.terminal.setting_up import typed_path

        with _before_play(prompter):
            path = Asker(prompter.aside).fill("Which file shall it be saved in?", typed_path)


def resume(
    file: Annotated[
        Path | None,
        Argument(
            metavar="FILE", help="A saved game. Without one, choose from the unfinished.", readable=False
        ),
    ] = None,
    auto: _Auto = False,
    rules: Annotated[
        str | None,
        Option(
            "--rules", metavar="GAME", help="A corrected ruleset to go on under, if the game so far fits it."
        ),
    ] = None,
    yes: Annotated[
        bool, Option("--yes", help="With --rules: do not ask, even if the game so far would change.")
    ] = False,
) -> None:
    """Go on with a saved game."""
    from racedsl.files.save_files import SaveFile, find_save
    from racedsl_app.terminal.prompts import Prompter
    from racedsl_app.terminal.screen import Screen
    from racedsl_app.terminal.table import TerminalTable

    prompter = Prompter(Screen())
    save, saved = SaveFile.open(find_save(file) if file else _choose_save(prompter))
    try:
        if rules:
            saved = _under_corrected_rules(prompter, saved, save, rules, ask=not yes)
        prompter.screen.heading(saved.ruleset.title)
        if rules:
            prompter.screen.say(f"The game goes on under {rules} as it is now.", "green")
        elif _rules_have_changed(saved):
            command = f"racedsl resume {quoted_path(save.path)} --rules {quoted_path(saved.origin)}"
            prompter.screen.say(f"The ruleset has been edited since. To go on under it: {command}", "yellow")
        TerminalTable(prompter, saved, save, auto=auto).play()
    finally:
        save.close()


def _under_corrected_rules(
    prompter: Prompter, saved: SavedGame, save: SaveFile, rules: str, *, ask: bool
) -> SavedGame:
    from racedsl.files import saves
    from racedsl.files.loading import load_game
    from racedsl.play.corrections import correction_of

    correction = correction_of(saved, load_game(rules, saved.ruleset.choices))
    if correction.changes:
        prompter.screen.say(f"Under {rules}, the game so far comes out differently:", "yellow")
        for change in correction.changes:
            prompter.screen.say(change, indent=2)
        if ask and not _says_yes(prompter, "Go on with these changes?"):
            hint = f"answer yes or add --yes to take the changes, or leave out --rules; {saves.UNTOUCHED}"
            raise fault("the game keeps the rules that it had", hint=hint)
    save.append(saves.correction_line(correction.corrected))
    return correction.corrected


def _says_yes(prompter: Prompter, prompt: str) -> bool:
    """It takes the word itself, so that a line piped in for the game's next question is no consent."""
    from racedsl.play.asking import Asker
    from racedsl.play.views.menus import Cancelled
    from racedsl_app.terminal.prompts import Quit

    with suppress(EOFError, Cancelled, Quit):
        return Asker(prompter.aside).fill(prompt, str.lower, "Type yes or no.", "no") in ("yes", "y")
    return False


def _rules_have_changed(saved: SavedGame) -> bool:
    from racedsl.files.loading import read_game

    with suppress(Fault):
        if saved.origin.endswith(".race"):
            texts = {file.source.text for file in read_game(saved.origin)}
            return texts != {source.text for source in saved.ruleset.sources}
    return False


def _choose_save(prompter: Prompter) -> Path:
    from racedsl.files.save_files import unfinished_saves
    from racedsl.play.asking import Asker

    games = {each.path: each for each in unfinished_saves()}
    if not games:
        raise fault(
            "there is no unfinished game to resume", hint="for one saved with --save, give its file's name"
        )

    def about(path: Path) -> str:
        game = games[path]
        return f"{game.last_played:%Y-%m-%d %H:%M}, {game.title}" + f", with {listed(game.people)}" * bool(
            game.people
        )

    with _before_play(prompter), suppress(EOFError):
        if len(games) > 1 or prompter.screen.live:
            return Asker(prompter.aside).one("Which game?", {path: path.stem for path in games}, about=about)
    return next(iter(games))


@contextmanager
def _before_play(prompter: Prompter) -> Iterator[None]:
    from racedsl.play.views.menus import Cancelled
    from racedsl_app.terminal.prompts import Quit

    try:
        yield
    except (Quit, Cancelled, KeyboardInterrupt) as stop:
        prompter.screen.say("Stopped before the game began.")
        raise SystemExit(INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0) from None
