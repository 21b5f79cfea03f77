"""Puts a question to the person at the terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich.text import Text

from racedsl.engine.attempts import Prospect
from racedsl.engine.pieces import Piece
from racedsl.engine.questions import Choice, PickNumber, PickSome, Question, WriteText, WrongAnswer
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


def _show_options(screen: Screen, question: Choice, suggested: Any, ruleset: Ruleset | None) -> None:
    some = isinstance(question, PickSome)
    rows: list[list[str | Text]] = []
    alike: list[tuple[int, str]] = []
    all_details = [question.details(option) for option in question.options]
    # What all the options have in common is no help in choosing, unless it is a figure.
    common = set.intersection(*(set(details.stats) for details in all_details)) if all_details else set()
    for number, (option, label, details) in enumerate(
        zip(question.options, question.labels, all_details, strict=True), 1
    ):
        stats = ", ".join(stat for stat in details.stats if stat not in common or stat[-1].isdigit())
        effect = effect_in_words(details.effects, ruleset) if details.effects and ruleset else ""
        about = ". ".join(filter(None, (details.about, stats, effect)))
        group = (option.group if isinstance(option, Piece) and not option.zone else label, about)
        if not some and isinstance(option, Piece) and option.zone:
            copies = [each for each in question.options if str(each) == str(option)]
            if all(all_details[question.options.index(each)] == details for each in copies):
                if option is not copies[0]:
                    continue
                label += f" ×{len(copies)}" * (len(copies) > 1)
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
