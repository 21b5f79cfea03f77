"""A question as a person is shown it, and their reply as they type it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from racedsl.diagnostics.source import tidy
from racedsl.english.log.narration import losses_in_words, odds_in_brief, target_in_full
from racedsl.english.rules.declarations import effect_in_words
from racedsl.model.ruleset import Ruleset
from racedsl.runtime.pieces import Piece
from racedsl.runtime.questions.chance import Chance, DrawCards, RollDice
from racedsl.runtime.questions.forms import (
    Choice,
    Details,
    PickNumber,
    PickOne,
    PickSome,
    Question,
    WriteText,
    WrongAnswer,
    match_label,
)
from racedsl.runtime.questions.sharing import ShareOut
from racedsl.runtime.questions.typed_dice import how_to_type
from racedsl.runtime.records.attempts import Prospect

Ask = Callable[[Question], Any]
"""Puts a question to whoever is setting up or ruling. It raises to break off."""


class Cancelled(Exception):
    """The person has gone back without answering."""


@dataclass(kw_only=True)
class Fill(WriteText):
    """A blank to fill in. `parse` raises ValueError with what is needed."""

    parse: Callable[[str], Any] = str
    how: str = ""
    optional: bool = False

    def read(self, typed: str) -> Any:
        text = self.restored(typed)
        if not (text or self.optional):
            raise Cancelled
        try:
            return self.parse(text)
        except WrongAnswer:
            raise
        except ValueError as needed:
            raise WrongAnswer(f'"{text}" is not {needed}.') from None


@dataclass(frozen=True)
class Odds:
    label: str
    roll: str
    chance: str


@dataclass(frozen=True)
class Option:
    numbers: tuple[int, ...]
    """What is typed to choose it. A group of equals has one for each."""
    label: str
    about: str = ""
    odds: tuple[Odds, ...] = ()
    suggested: int = 0
    """How many of it are in the suggested answer."""
    card: bool = False


@dataclass(frozen=True)
class Menu:
    sort: Literal["one", "some", "number", "share", "chance", "text"]
    whose: str
    prompt: str
    suggestion: str
    options: tuple[Option, ...] = ()
    odds: tuple[Odds, ...] = ()
    """For each number that may be chosen."""
    situation: str = ""
    how: str = ""
    limits: tuple[int, int] = (0, 0)
    """The lowest and highest number, or the fewest and most to choose."""
    rooms: tuple[tuple[str, int], ...] = ()
    """In a share-out, what each row can take."""

    @property
    def title(self) -> str:
        return f"{self.whose}: {self.prompt}" if self.whose else self.prompt


def read_reply(question: Question, typed: str, suggested: Any) -> Any:
    """An empty line takes the suggested answer. Raises WrongAnswer."""
    typed = tidy(typed).strip()
    if isinstance(question, Fill):
        return question.read(typed or question.usually)
    if not typed:
        return suggested
    if isinstance(question, PickOne) and len(places := list(_copies(question))) < len(question.options):
        return question.options[places[match_label(typed, [question.labels[each] for each in places])]]
    return question.read(typed)


def menu_of(question: Question, suggested: Any, ruleset: Ruleset | None = None) -> Menu:
    team = str(question.team) if question.team else ""
    whose = (f"GM ({team})" if team else "GM") if question.gm_answers else team
    menu = Menu("text", whose, question.prompt, "")
    match question:
        case PickSome(fewest=fewest, most=most):
            count = f"{most}" if fewest == most else f"{fewest or 'up'} to {most}"
            none = ', or "none"' if fewest == 0 else ""
            menu = replace(
                menu,
                sort="some",
                options=_options(question, suggested, ruleset),
                odds=_odds(question.prospects()),
                how=f"Choose {count}, by numbers or names with commas between{none}.",
                limits=(fewest, most),
            )
        case Choice():
            menu = replace(menu, sort="one", options=_options(question, [suggested], ruleset))
        case PickNumber(low=low, high=high):
            how = f"A number from {low} to {high}."
            menu = replace(menu, sort="number", odds=_odds(question.prospects()), how=how, limits=(low, high))
        case ShareOut():
            return _share_out(menu, question, suggested)
        case Chance():
            menu = _chance(menu, question)
        case Fill():
            blank = "nothing" if question.optional else "go back"
            return replace(menu, how=question.how, suggestion=question.usually or blank)
    return replace(menu, suggestion=question.shown(suggested) or "nothing")


def _odds(prospects: Sequence[Prospect]) -> tuple[Odds, ...]:
    return tuple(Odds(each.label, *odds_in_brief(each.attempt)) for each in prospects)


def _copies(question: Choice) -> dict[int, int]:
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


def _options(question: Choice, suggested: Sequence[Any], ruleset: Ruleset | None) -> tuple[Option, ...]:
    options: list[Option] = []
    all_details = [question.details(option) for option in question.options]
    # What all the options have in common is no help in choosing, unless it is a figure.
    common = set.intersection(*(set(details.stats) for details in all_details)) if all_details else set()
    unmarked, last_group = list(suggested), None
    for number, (place, copies) in enumerate(_copies(question).items(), 1):
        thing, details = question.options[place], all_details[place]
        is_card = isinstance(thing, Piece) and thing.zone is not None
        marked = thing in unmarked or (is_card and copies > 1 and str(thing) in map(str, unmarked))
        if thing in unmarked:
            unmarked.remove(thing)
        label = question.labels[place] + f" ×{copies}" * (copies > 1)
        option = Option(
            (number,), label, _about(details, common, ruleset), _odds(details.prospects), marked, is_card
        )
        group = (thing.group, option.about) if isinstance(thing, Piece) and not is_card else None
        # A large group of equals takes one line.
        if isinstance(question, PickSome) and group and group == last_group and not option.odds:
            earlier = options.pop()
            option = Option((*earlier.numbers, number), *group, suggested=earlier.suggested + marked)
        options.append(option)
        last_group = group
    return tuple(options)


def _about(details: Details, common: set[str], ruleset: Ruleset | None) -> str:
    stats = ", ".join(stat for stat in details.stats if stat not in common or stat[-1].isdigit())
    effect = effect_in_words(details.effects, ruleset) if details.effects and ruleset else ""
    *earlier, last = [part for part in (details.about, stats, effect) if part] or [""]
    return " ".join([*(part if part[-1] in '.!?…"”' else f"{part}." for part in earlier), last])


def _share_out(menu: Menu, question: ShareOut, suggested: Any) -> Menu:
    rooms = tuple(
        (
            f"{group} ×{len(holders)}" if len(holders) > 1 else holders[0].name,
            sum(map(question.room.__getitem__, holders)),
        )
        for group, holders in question.groups.items()
    )
    held = ", ".join(f"{name} has {room}" for name, room in rooms)
    splits = {name: question.split(name) for name in question.splits}
    suggestion = next(name for name, shares in splits.items() if shares == suggested)
    own = ", ".join(f"{group} {points}" for group, points in zip(question.groups, (1, 2), strict=False))
    return replace(
        menu,
        sort="share",
        suggestion=suggestion,
        options=tuple(
            Option((number,), name, losses_in_words(question.losses(shares)), suggested=name == suggestion)
            for number, (name, shares) in enumerate(splits.items(), 1)
        ),
        situation=f"{question.amount} to share out. {held}.",
        how=f'Choose a split, or give your own amounts in the form "{own}".',
        limits=(question.amount, question.amount),
        rooms=rooms,
    )


def _chance(menu: Menu, question: Chance) -> Menu:
    if isinstance(question, DrawCards):
        return replace(
            menu,
            sort="chance",
            prompt=f"{menu.prompt}.",
            how="Type the cards' names, or the starts of their words.",
        )
    assert isinstance(question, RollDice)
    attempt, roller = question.attempt, question.about
    against = f", against {target_in_full(attempt)}" if attempt and attempt.aim else ""
    whose = (
        f"{roller} ({menu.whose})" if roller and roller.owner and roller is not question.team else menu.whose
    )
    how = how_to_type(question.dice, faces=question.faces, symbols=question.symbols)
    return replace(menu, sort="chance", whose=whose, prompt=f"{menu.prompt}{against}.", how=how)
