"""A game's events as lines of its log."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from racedsl.dice import Dice, percent
from racedsl.engine import events
from racedsl.engine.attempts import Attempt, Part, Throw
from racedsl.problems import listed

Tone = Literal["plain", "good", "bad", "detail", "story"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


def narrate(event: events.Event) -> list[Line]:
    """The lines go under the name of the event's team. Rounds, actions and results head their own parts."""
    match event:
        case events.RoundBegan() | events.RoundEnded() | events.GameEnded() | events.Acted():
            return []
        case events.Answered():
            question = event.question.capitalize() if event.question.islower() else event.question
            return [
                Line(f"{question}: {event.answer}" + ", says the GM" * (event.by_gm and bool(event.team)))
            ]
        case events.Checked(attempt=attempt, throw=throw):
            margin = attempt.margin(throw.total)
            result = (
                f"success by {margin}" if margin > 0 else f"failure by {-margin}" if margin else "just made"
            )
            heading = (
                f"{_whose(attempt, event)} against {target_in_full(attempt)}: {_fated(attempt) or result}"
            )
            details = [Line(text, "detail") for text in (_rolled(attempt, throw), event.note) if text]
            return [Line(heading, "good" if margin >= 0 else "bad"), *details]
        case events.Saved():
            return [Line(f"{event.offer} {event.bonus:+} makes it a success", "good")]
        case events.Entered(attempt=attempt):
            again, fated = (
                ", again for the tie" * event.breaks_a_tie,
                f"; {_fated(attempt)}" * bool(attempt.fate),
            )
            return [Line(f"{_whose(attempt, event)}{again}: {_rolled(attempt, event.throw)}{fated}")]
        case events.Contested(attempts=(ours, theirs), throws=(our_throw, their_throw)):
            margin = ours.margin_over(theirs, our_throw.total - their_throw.total)
            result = f"{(ours if margin > 0 else theirs).roller} wins by {abs(margin)}" if margin else "a tie"
            sides = zip(event.attempts, event.throws, strict=True)
            rolls = (
                Line(f"{side.roller}: {_rolled(side, throw)} {_fated(side)}".rstrip(), "detail")
                for side, throw in sides
            )
            return [
                Line(f"{ours.check} against {theirs.roller}: {result}", "bad" if margin < 0 else "good"),
                *rolls,
            ]
        case events.Laid():
            return [Line(f"To {event.zone}: {listed(event.cards) or f'{event.count} unseen'}")]
        case events.Revealed():
            return [Line(f"A secret is out: {event.feature}. {event.flavour}".rstrip(), "story")]
        case events.Rolled():
            roll = Line(f"{event.purpose}: {event.dice.settled()} {_fell(event.dice, event.throw)}")
            return [roll, Line(event.row, "story")] if event.row else [roll]
        case events.Changed():
            whose = "" if event.holder in ("", event.team) else f"{event.holder}: "
            return [Line(f"{whose}{event.field} {event.before or 'none'} → {event.after or 'none'}")]
        case events.Shared():
            return [Line(f"{event.field} lost: {losses_in_words(event.losses)}")]
        case events.Moved():
            moves = f"Moves {'back ' * (event.distance < 0)}{abs(event.distance)} {event.unit}"
            if event.ahead > 0:
                return [Line(f"{moves}; {event.next_place} is {event.ahead} ahead")]
            past = f"{-event.ahead} past" if event.ahead else "to"
            return [Line(f"{moves}, {past} {event.next_place}")]
        case events.Said():
            return [Line(event.text, "story")]
        case events.Left(reason=reason):
            return [Line("Finished!", "good") if reason is None else Line(f"Out: {reason}", "bad")]
        case _:
            assert_never(event)


def _whose(attempt: Attempt, event: events.Event) -> str:
    return attempt.check if attempt.roller == event.team else f"{attempt.roller}'s {attempt.check}"


def _fated(attempt: Attempt) -> str:
    causes = listed(part.label for part in attempt.results if bool(part.amount) == (attempt.fate > 0))
    return f"automatic {'success' if attempt.fate > 0 else 'failure'} ({causes})" if attempt.fate else ""


def losses_in_words(losses: Sequence[events.Loss]) -> str:
    def one(loss: events.Loss) -> str:
        if loss.holders == 1:
            return f"{loss.points} from {loss.group}" + " (down to 0)" * loss.emptied
        emptied = f" ({loss.emptied} down to 0)" * bool(loss.emptied)
        return f"{loss.points} from {loss.group} ×{loss.holders}{emptied}"

    return ", ".join(map(one, losses))


def _sources(parts: Sequence[Part], unlabelled: str = "") -> str:
    """Where a sum comes from: "Base 20, Slow +10". Later parts that add nothing are left out."""
    first, *rest = parts
    words = [f"{first.label or unlabelled} {first.amount}".strip()]
    for part in rest:
        if part.amount != 0:
            amount = str(part.amount)
            words.append(f"{part.label} {'' if amount.startswith('-') else '+'}{amount}".strip())
    return ", ".join(words)


def _is_plain(parts: Sequence[Part]) -> bool:
    return all(part.amount == 0 for part in parts[1:])


def target_in_full(attempt: Attempt) -> str:
    sources = "" if _is_plain(attempt.target_parts) else f" ({_sources(attempt.target_parts, 'Base')})"
    return f"TN {attempt.target}{sources}"


def _rolled(attempt: Attempt, throw: Throw) -> str:
    dice = attempt.dice
    plain = _is_plain(attempt.dice_parts) and dice == dice.settled()
    return f"{_sources(attempt.dice_parts)}{'' if plain else f', so {dice.settled()}'} {_fell(dice, throw)}"


def _fell(dice: Dice, throw: Throw) -> str:
    if throw.faces in (None, str(throw.total)):
        return f"rolls {throw.total}"
    bonus = dice.settled().bonus
    return f"rolls [{throw.faces}]{f' {bonus:+}' if bonus else ''} = {throw.total}"


def odds_in_brief(attempt: Attempt) -> tuple[str, str]:
    """What is rolled against what, and the exact chance."""
    against = f"TN {attempt.target}" if attempt.against is None else attempt.against.dice.settled()
    return f"{attempt.dice.settled()} vs {against}", percent(attempt.chance)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def winners_in_words(event: events.GameEnded) -> str:
    if not event.winners:
        return "Nobody wins."
    return f"{'Winners' if len(event.winners) > 1 else 'Winner'}: {listed(event.winners)}!"
