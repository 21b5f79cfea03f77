"""Puts a question to the person at the terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich.text import Text

from racedsl.engine.attempts import Prospect
from racedsl.engine.pieces import Piece
from racedsl.engine.questions import (
    Choice,
    PickNumber,
    PickOne,
    PickSome,
    Question,
    WriteText,
    WrongAnswer,
    match_label,
)
from racedsl.engine.sharing import ShareOut
from racedsl.english.declarations import effect_in_words
from racedsl.english.narration import losses_in_words, odds_in_brief
from racedsl.model.ruleset import Ruleset
from racedsl.source import loose
from racedsl_app.screen import Screen

INTERRUPTED = 130

# Returns what is to stand in place of an answer, or None to ask again.
Command = Callable[[], Any]


class Quit(Exception):
    pass


def prompt(
    screen: Screen,
    question: Question,
    suggested: Any,
    commands: Mapping[str, Command] | None = None,
    ruleset: Ruleset | None = None,
) -> Any:
    """The person's answer; an empty line takes the suggested one. Raises Quit, and EOFError."""
    commands = commands or {}
    _show(screen, question, suggested, ruleset)
    while True:
        typed = screen.read_line(f"[Enter: {_suggestion(question, suggested)}] > ").strip()
        if not typed:
            return suggested
        word = _command_word(question, typed)
        if word in ("quit", "q", "exit"):
            raise Quit
        if word and word in commands:
            if (instead := commands[word]()) is not None:
                return instead
            screen.say()
            _show(screen, question, suggested, ruleset)
            continue
        try:
            if isinstance(question, PickOne) and len(places := list(_menu(question))) < len(question.options):
                return question.options[
                    places[match_label(typed, [question.labels[each] for each in places])]
                ]
            return question.read(typed)
        except WrongAnswer as wrong:
            more = ' Type "help" for more.' if "help" in commands else ""
            screen.say(f"{wrong}{more}", "red")


def _command_word(question: Question, typed: str) -> str | None:
    """An answer wins over a command of the same name, unless that starts with a slash."""
    if typed.startswith("/"):
        return loose(typed[1:])
    is_option = isinstance(question, Choice) and loose(typed) in map(loose, question.labels)
    return None if is_option or isinstance(question, WriteText) else loose(typed)


def _suggestion(question: Question, suggested: Any) -> str:
    if isinstance(question, ShareOut):
        return next(name for name in question.splits if question.split(name) == suggested)
    return question.shown(suggested) or "nothing"


def _show(screen: Screen, question: Question, suggested: Any, ruleset: Ruleset | None) -> None:
    whose = "GM" if question.gm_answers else str(question.team) if question.team else ""
    about = f" ({question.team})" if question.gm_answers and question.team else ""
    screen.say(f"{whose}{about}: {question.prompt}" if whose else question.prompt, "bold")
    match question:
        case Choice():
            _show_options(screen, question, suggested, ruleset)
        case PickNumber():
            _show_prospects(screen, question.prospects())
            screen.say(f"A number from {question.low} to {question.high}.", "dim", indent=2)
        case ShareOut():
            _show_share_out(screen, question)


def _menu(question: Choice) -> dict[int, int]:
    """The options that get a line, by their places, and how many equal cards each stands for."""
    copies: dict[int, int] = {}
    namesakes: dict[str, list[int]] = {}
    for place, option in enumerate(question.options):
        first = place
        if isinstance(question, PickOne) and isinstance(option, Piece) and option.zone:
            details, earlier = question.details(option), namesakes.setdefault(str(option), [])
            first = next(
                (each for each in earlier if question.details(question.options[each]) == details), place
            )
            earlier += [place] * (first == place)
        copies[first] = copies.get(first, 0) + 1
    return copies


def _show_options(screen: Screen, question: Choice, suggested: Any, ruleset: Ruleset | None) -> None:
    some = isinstance(question, PickSome)
    rows: list[list[str | Text]] = []
    alike: list[tuple[int, str]] = []
    all_details = [question.details(option) for option in question.options]
    # What all the options have in common is no help in choosing, unless it is a figure.
    common = set.intersection(*(set(details.stats) for details in all_details)) if all_details else set()
    for number, (place, copies) in enumerate(_menu(question).items(), 1):
        option, details = question.options[place], all_details[place]
        label = question.labels[place] + f" ×{copies}" * (copies > 1)
        stats = ", ".join(stat for stat in details.stats if stat not in common or stat[-1].isdigit())
        effect = effect_in_words(details.effects, ruleset) if details.effects and ruleset else ""
        *earlier, last = [part for part in (details.about, stats, effect) if part] or [""]
        about = " ".join([*(part if part[-1] in '.!?…"”' else f"{part}." for part in earlier), last])
        group = (option.group if isinstance(option, Piece) and not option.zone else label, about)
        # A large group of equals takes one line.
        if some and alike and alike[-1][1] == repr(group) and not details.prospects:
            rows[-1][:2] = f"{alike[-1][0]}-{number}", group[0]
            continue
        alike.append((number, repr(group)))
        style = "bold" if (option in suggested if some else option == suggested) else ""
        rows.append([str(number), Text(label, style), "", "", Text(about, "dim")])
        for prospect in details.prospects:
            if prospect.label:
                rows.append(["", f"  {prospect.label}", "", "", ""])
            rows[-1][2:4] = odds_in_brief(prospect.attempt)
    screen.table([""] * 5, rows, "><<>~")
    if isinstance(question, PickSome):
        _show_prospects(screen, question.prospects(), " of them")
        count = (
            f"{question.most}"
            if question.fewest == question.most
            else f"{question.fewest or 'up'} to {question.most}"
        )
        none = ', or "none"' if question.fewest == 0 else ""
        screen.say(f"Choose {count}, by numbers or names with commas between{none}.", "dim", indent=2)


def _show_prospects(screen: Screen, prospects: Sequence[Prospect], after: str = "") -> None:
    if prospects:
        screen.table(
            [""] * 3, [[f"{each.label}{after}:", *odds_in_brief(each.attempt)] for each in prospects], "><>"
        )


def _show_share_out(screen: Screen, question: ShareOut) -> None:
    groups = [
        f"{group if len(holders) > 1 else holders[0].name}{f' ×{len(holders)}' * (len(holders) > 1)} "
        f"has {sum(question.room[holder] for holder in holders)}"
        for group, holders in question.groups.items()
    ]
    screen.say(f"{question.amount} to share out. {', '.join(groups)}.", indent=2)
    splits = enumerate(question.splits, 1)
    rows = [
        [str(number), name, losses_in_words(question.losses(question.split(name)))] for number, name in splits
    ]
    screen.table([""] * 3, rows, "><~")
    own = ", ".join(f"{group} {points}" for group, points in zip(question.groups, (1, 2), strict=False))
    screen.say(f'Choose a split, or give your own amounts in the form "{own}".', "dim", indent=2)
