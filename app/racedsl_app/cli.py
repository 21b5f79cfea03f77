"""The `racedsl` command. Only the subcommand that runs is imported, and it imports only what it needs."""

import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import typer
from typer.core import TyperArgument
from typer.main import get_command

from racedsl.collector import collect_seldom
from racedsl.diagnostics.problems import Fault, Problem, WrongUsage, did_you_mean
from racedsl.diagnostics.source import one_line
from racedsl.dice import DiceError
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
_TAKE_DICE = ("odds", "roll")
_HELP = ["-h", "--help"]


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
    if name in (*_HELP, "help"):
        _show_help(err=False)
    elif name in _COMMANDS:
        _run_command(name, rest)
    else:
        hint = did_you_mean(name, _COMMANDS) or '"racedsl --help" lists the commands'
        raise WrongUsage(Problem(f'there is no command called "{one_line(name)}"', hint=hint))


def _run_command(name: str, words: list[str]) -> None:
    if name in _TAKE_DICE:
        # The minus in `3d6 -1d4` starts no option, and to Typer neither does a space.
        words = [re.sub("^-(?=[^-h])", " -", word) for word in words]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(_command(name))
    command = get_command(app)
    for each in command.params:
        if isinstance(each, TyperArgument):
            # Typer's own list of arguments gives their Python types.
            each.hidden = True
            command.help = f"{command.help}\n\n{each.metavar}: {each.help}"
    see_help = f'"racedsl {name} --help" says what it takes'
    # Calling the app would take Ctrl-C and the wording of errors away from main(). Exit follows --help.
    with suppress(typer.Exit):
        try:
            context = command.make_context(
                f"racedsl {name}", [*words], help_option_names=_HELP, allow_extra_args=True
            )
        except typer.TyperException as error:
            flags = [*_HELP, *(flag for each in command.params for flag in each.opts)]
            raise WrongUsage(_usage_problem(error, words, flags, see_help)) from None
        if context.args:
            raise WrongUsage(
                Problem(one_line(f'I didn\'t expect "{" ".join(context.args)}" here'), hint=see_help)
            )
        command.invoke(context)


def _usage_problem(error: typer.TyperException, words: list[str], flags: list[str], hint: str) -> Problem:
    if option := getattr(error, "option_name", None):
        # Of "-json", Typer names only "-j".
        for typed in (word.partition("=")[0] for word in words):
            if option not in flags and typed not in flags and typed.startswith(option):
                return Problem(
                    f"there is no option {one_line(typed)}", hint=did_you_mean(typed, flags) or hint
                )
    message = one_line(error.format_message()).removesuffix(".")
    return Problem(message[0].lower() + message[1:], hint=hint)


def _command(name: str) -> Callable[..., None]:
    module, function = _COMMANDS[name].split(".")
    command: Callable[..., None] = getattr(import_module(f"racedsl_app.commands.{module}"), function)
    return command


def _show_help(*, err: bool) -> None:
    say("Usage: racedsl COMMAND ...\n", err=err)
    say("Write a tabletop mini-game once, then play it, print it and playtest it.\n\nCommands:", err=err)
    for name in _COMMANDS:
        say_wrapped(_command(name).__doc__ or "", f"  {name:10}", " " * 12, err=err)
    say('\n"racedsl COMMAND --help" says what each takes.', err=err)


def _stop(problems: Sequence[Problem], status: int) -> NoReturn:
    show_problems(problems)
    sys.exit(status)
