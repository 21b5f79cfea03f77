"""Reads a command line into the parameters of a command's function, as their annotations describe them."""

import argparse
import inspect
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, get_args, get_origin

from racedsl.diagnostics.problems import Problem, WrongUsage, did_you_mean
from racedsl.diagnostics.source import one_line


class Argument(NamedTuple):
    metavar: str
    help: str
    signed: bool = False
    """Its words may start with a minus, as in `3d6 -1d4`."""


class Option(NamedTuple):
    flags: str
    """Such as "-o --output"."""
    metavar: str = ""
    help: str = ""
    within: range | None = None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str, hint: str = "") -> NoReturn:
        raise WrongUsage(Problem(one_line(message), hint=hint or f'"{self.prog} --help" says what it takes'))


def read_arguments(name: str, command: Callable[..., None], words: Sequence[str]) -> dict[str, Any]:
    """Raises WrongUsage. With --help, it shows the help and exits."""
    parser = _Parser(f"racedsl {name}", description=command.__doc__, add_help=False, allow_abbrev=False)
    flags = ["-h", "--help"]
    for parameter in inspect.signature(command, eval_str=True).parameters.values():
        sort, described = get_args(parameter.annotation)
        if isinstance(described, Option):
            flags += described.flags.split()
            _add_option(parser, parameter, sort, described)
            continue
        several, needed = _is_list(sort), parameter.default is parameter.empty
        parser.usage = f"%(prog)s {described.metavar if needed else f'[{described.metavar}]'} [options]"
        parser.add_argument(
            parameter.name,
            metavar=described.metavar,
            help=described.help,
            type=Path if Path in (sort, *get_args(sort)) else str.lstrip if described.signed else str,
            nargs="+" if several else None if needed else "?",
        )
        if described.signed:
            # To argparse, a word that starts with a space is no option.
            words = [f" {word}" if word[:1] == "-" and word[1:2] not in "-h" else word for word in words]
    parser.add_argument("-h", "--help", action="help", help="Show this help.")
    # An option may stand between two games, but that way of reading takes no notice of "--".
    read = parser.parse_known_args if "--" in words else parser.parse_known_intermixed_args
    found, left_over = read(words)
    for word in left_over:
        if word.startswith("-"):
            flag = word.partition("=")[0]
            parser.error(f"there is no option {flag}", did_you_mean(flag, flags))
    if left_over:
        parser.error(f'I didn\'t expect "{" ".join(left_over)}" here')
    return vars(found)


def _is_list(sort: object) -> bool:
    return any(get_origin(each) is list for each in (sort, *get_args(sort)))


def _add_option(parser: _Parser, parameter: inspect.Parameter, sort: object, option: Option) -> None:
    add = partial(
        parser.add_argument,
        *option.flags.split(),
        dest=parameter.name,
        default=parameter.default,
        help=option.help,
    )
    sorts = (sort, *get_args(sort))
    if bool in sorts:
        add(action="store_true")
    elif int in sorts:
        add(metavar=option.metavar, type=partial(_whole_number, option.within))
    else:
        add(
            metavar=option.metavar,
            type=Path if Path in sorts else str,
            action="append" if _is_list(sort) else "store",
        )


def _whole_number(within: range | None, word: str) -> int:
    try:
        number = int(word)
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{word.strip()}" is not a whole number') from None
    if within and number not in within:
        raise argparse.ArgumentTypeError(f"it must be from {within[0]:,} to {within[-1]:,}")
    return number
