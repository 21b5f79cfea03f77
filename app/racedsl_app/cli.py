"""The `racedsl` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import io
import os
import sys
from collections.abc import Sequence

import typer

from racedsl.dice import DiceError
from racedsl.problems import Fault, Problem, WrongUsage
from racedsl_app import (
    author_commands,
    check_command,
    dice_commands,
    new_command,
    play_commands,
    print_command,
    replay_command,
    serve_command,
    simulate_command,
)
from racedsl_app.messages import show_problems

app = typer.Typer(
    help="Write a tabletop mini-game once, then play it, print it and playtest it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play_commands.play)
app.command()(play_commands.resume)
app.command()(replay_command.replay)
app.command()(serve_command.serve)
app.command("print")(print_command.print_kit)
app.command()(simulate_command.simulate)
app.command("list")(author_commands.list_games)
app.command()(new_command.new)
app.command()(check_command.check)
app.command()(author_commands.test)
app.command(context_settings=dice_commands.CONTEXT_SETTINGS)(dice_commands.odds)
app.command(context_settings=dice_commands.CONTEXT_SETTINGS)(dice_commands.roll)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Python can't then spell an accent in an argument or a file's name, and chooses only as it starts.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="racedsl")
    except Fault as found:
        _stop(found.problems, 2 if isinstance(found, WrongUsage) else 1)
    except DiceError as error:
        _stop([Problem(error.message, hint=error.hint)], 2)
    except Exception as error:
        if os.environ.get("RACEDSL_DEBUG"):
            raise
        hint = "this is a bug in racedsl; set RACEDSL_DEBUG=1 to see where, and please report it"
        _stop([Problem(f"{type(error).__name__}: {error}", hint=hint)], 1)


def _stop(problems: Sequence[Problem], status: int) -> None:
    show_problems(problems)
    sys.exit(status)
