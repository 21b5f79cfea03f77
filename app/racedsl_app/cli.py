"""The `racedsl` command. Only the subcommand that runs is imported, and it imports only what it needs."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from racedsl.diagnostics.problems import Fault, Problem, WrongUsage, did_you_mean
from racedsl.diagnostics.source import one_line
from racedsl.dice import DiceError
from racedsl_app.commands.arguments import read_arguments
from racedsl_app.garbage import collect_seldom
from racedsl_app.messages import INTERRUPTED, say, say_wrapped, show_problems

_COMMANDS = {
    "play": "play.play",
    "resume": "play.resume",
    "replay": "replay.replay",
    "serve": "serve.serve",
    "print": "print.print_kit",
    "simulate": "simulate.simulate",
    "list": "list_and_test.list_games",
    "new": "new.new",
    "check": "check.check",
    "test": "list_and_test.test",
    "odds": "dice.odds",
    "roll": "dice.roll",
}


def main() -> NoReturn:
    collect_seldom()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        run(sys.argv[1:])
    except Fault as found:
        _stop(found.problems, 2 if isinstance(found, WrongUsage) else 1)
    except DiceError as error:
        _stop([Problem(error.message, hint=error.hint)], 2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Whoever was reading has gone, as `head` does. Python would complain as it flushed what is left.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if os.environ.get("RACEDSL_DEBUG"):
            raise
        hint = "this is a bug in racedsl; set RACEDSL_DEBUG=1 to see where, and please report it"
        _stop([Problem(f"{type(error).__name__}: {error}", hint=hint)], 1)
    sys.exit(0)


def run(words: Sequence[str]) -> None:
    if not words:
        _show_help(err=True)
        sys.exit(2)
    name, *rest = words
    if name in ("-h", "--help", "help"):
        _show_help(err=False)
    elif name in _COMMANDS:
        command = _command(name)
        command(**read_arguments(name, command, rest))
    else:
        hint = did_you_mean(name, _COMMANDS) or '"racedsl --help" lists the commands'
        raise WrongUsage(Problem(f'there is no command called "{one_line(name)}"', hint=hint))


def _command(name: str) -> Callable[..., None]:
    module, function = _COMMANDS[name].split(".")
    command: Callable[..., None] = getattr(import_module(f"racedsl_app.commands.{module}"), function)
    return command


def _show_help(*, err: bool) -> None:
    say("usage: racedsl COMMAND ...\n", err=err)
    say("Write a tabletop mini-game once, then play it, print it and playtest it.\n\ncommands:", err=err)
    for name in _COMMANDS:
        say_wrapped(_command(name).__doc__ or "", f"  {name:10}", " " * 12, err=err)
    say('\n"racedsl COMMAND --help" says what each takes.', err=err)


def _stop(problems: Sequence[Problem], status: int) -> NoReturn:
    show_problems(problems)
    sys.exit(status)
