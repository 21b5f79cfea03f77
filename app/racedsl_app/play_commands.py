"""The `play`, `resume` and `replay` commands."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from racedsl_app.options import (
    GameArgument,
    SetOption,
    TeamsOption,
    WithOption,
    open_game,
    require_playable,
)

_Auto = Annotated[bool, typer.Option("--auto", help="Bots take every seat, the GM's too.")]
_SEEDS = 10**9


def play(
    game: GameArgument,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed rolls the same dice.")] = None,
    auto: _Auto = False,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[TEAM=]NAME",
            help='How bots play: a strategy, "random" or "lookahead". With TEAM=, a bot plays that team.',
        ),
    ] = None,
    set_: SetOption = None,
    teams: TeamsOption = None,
    with_: WithOption = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to save the game as it goes.")
    ] = None,
) -> None:
    """Play a game in the terminal, with people, bots or both."""
    from racedsl.engine.seats import Setup
    from racedsl_app.save_files import SaveFile
    from racedsl_app.screen import Screen
    from racedsl_app.seating import seat_everyone
    from racedsl_app.strategy_option import Strategies
    from racedsl_app.terminal_table import TerminalTable

    ruleset, sheets = open_game(game, set_, teams, with_)
    require_playable(ruleset, sheets)
    strategies = Strategies(ruleset, sheets, strategy or [])
    SaveFile.require_free(save)
    screen = Screen()
    screen.welcome(ruleset)
    seats = seat_everyone(screen, strategies, auto=auto)
    has_gm_actions = any(procedure.word == "GM action" for procedure in ruleset.procedures)
    setup = Setup(
        tuple(sheets),
        seats,
        secrets.randbelow(_SEEDS) if seed is None else seed,
        gm_is_bot=auto,
        gm_starts_rounds=has_gm_actions and not auto and all(seat.bot for seat in seats),
    )
    table = TerminalTable(screen, ruleset, setup)
    table.play(SaveFile.create(save, ruleset, setup) if save or not auto else None)


def resume(
    file: Annotated[
        Path | None, typer.Argument(help="A saved game. Without one, choose from the unfinished.")
    ] = None,
    auto: _Auto = False,
) -> None:
    """Go on with a saved game."""
    from racedsl.engine.bots import LOOKAHEAD
    from racedsl_app.save_files import SaveFile, open_save
    from racedsl_app.screen import Screen
    from racedsl_app.seating import choose_save
    from racedsl_app.terminal_table import TerminalTable

    screen = Screen()
    path = file or choose_save(screen)
    saved = open_save(path)
    setup = saved.setup
    if auto:
        seats = tuple(replace(seat, bot=True, strategy=seat.strategy or LOOKAHEAD) for seat in setup.seats)
        setup = replace(setup, seats=seats, gm_is_bot=True)
    screen.heading(saved.ruleset.title)
    TerminalTable(screen, saved.ruleset, setup, saved.journal).play(
        None if saved.finished else SaveFile(path)
    )


def replay(file: Annotated[Path, typer.Argument(help="A saved game.")]) -> None:
    """Show a saved game from the start, as the GM saw it."""
    from racedsl_app.save_files import open_save
    from racedsl_app.screen import Screen
    from racedsl_app.terminal_table import TerminalTable

    saved = open_save(file)
    screen = Screen()
    screen.welcome(saved.ruleset)
    TerminalTable(screen, saved.ruleset, saved.setup, saved.journal).replay()
