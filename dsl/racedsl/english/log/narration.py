"""A game's events as lines of its log."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from racedsl.diagnostics.problems import counted, listed
from racedsl.dice import Dice, percent
from racedsl.english.grammar.voice import tn_or_dc
from racedsl.runtime.records import events
from racedsl.runtime.records.attempts import Attempt, Part, Reading, Throw

Tone = Literal["plain", "good", "bad", "detail", "story"]


class LogLine(NamedTuple):
    text: str
    tone: Tone = "plain"
    shorter: str = ""

    @property
    def in_brief(self) -> str:
        """For a bot's turn, which is told without its details."""
        return "" if self.tone == "detail" else self.shorter or self.text


def narrate(event: events.Event) -> list[LogLine]:
    """The lines go under the name of the event's team. Rounds, deeds and results head their own parts."""
    lines = _lines(event)
    if event.cause and event.cause not in lines[0].text:
        lines[0] = lines[0]._replace(text=f"{lines[0].text} ({event.cause})", shorter=lines[0].in_brief)
    return lines


def _lines(event: events.Event) -> list[LogLine]:
    match event:
        case events.RoundBegan() | events.RoundEnded() | events.GameEnded() | events.Acted() | events.Ruled():
            return []
        case events.Answered():
            question = event.question.capitalize() if event.question.islower() else event.question
            return [
                LogLine(f"{question}: {event.answer}" + ", says the GM" * (event.by_gm and bool(event.team)))
            ]
        case events.Checked(attempt=attempt, throw=throw, reading=reading):
            against = f" against {target_in_full(attempt)}" if attempt.aim else ""
            again = f", with {event.offer}" if event.offer else ""
            whose, result = _whose(attempt, event), _fated(attempt) or _result(attempt, reading)
            tone: Tone = "good" if reading.margin >= 0 else "bad"
            details = [LogLine(text, "detail") for text in (_rolled(attempt, throw), event.note) if text]
            return [
                LogLine(f"{whose}{against}{again}: {result}", tone, f"{whose}{again}: {result}"),
                *details,
            ]
        case events.Chanced():
            how = f"{event.die} rolls " if event.die and event.die != event.purpose else ""
            return [LogLine(f"{event.purpose}: {how}{event.result}" + ", at random" * (not event.die))]
        case events.Stepped(jump=True):
            return [LogLine(f"Goes {'on' if event.distance > 0 else 'back'} to {event.space}")]
        case events.Stepped(past_the_finish=past):
            where = f"{past} past the finish" if past else event.space
            return [LogLine(f"Moves {'back ' * (event.distance < 0)}{abs(event.distance)}, to {where}")]
        case events.LostTurns(count=count):
            return [LogLine("Loses a turn" if count == 1 else f"Loses {count} turns", "bad")]
        case events.SatOut():
            return [LogLine("Sits this turn out")]
        case events.Lasts():
            return [LogLine(f"until the end of round {event.last_round}", "detail")]
        case events.LeftToGm():
            return [LogLine(f"For the GM to judge: {event.rule}", "story")]
        case events.Entered(attempt=attempt):
            again, fated = (
                ", again for the tie" * event.breaks_a_tie,
                f"; {_fated(attempt)}" * bool(attempt.fate),
            )
            whose = f"{_whose(attempt, event)}{again}"
            return [
                LogLine(
                    f"{whose}: {_rolled(attempt, event.throw)}{fated}",
                    shorter=f"{whose}: {event.throw.total}{fated}",
                )
            ]
        case events.Contested(attempts=(ours, theirs), throws=(our_throw, their_throw)):
            margin = ours.margin_over(theirs, our_throw.total - their_throw.total)
            result = f"{(ours if margin > 0 else theirs).roller} wins by {abs(margin)}" if margin else "a tie"
            sides = zip(event.attempts, event.throws, strict=True)
            rolls = (
                LogLine(f"{side.roller}: {_rolled(side, throw)} {_fated(side)}".rstrip(), "detail")
                for side, throw in sides
            )
            return [
                LogLine(f"{ours.check} against {theirs.roller}: {result}", "bad" if margin < 0 else "good"),
                *rolls,
            ]
        case events.Laid(taken_from=taken_from) if taken_from:
            cards = listed(event.cards) or counted(event.count, "unseen card")
            if event.team is None:
                return [LogLine(f"From {taken_from} to {event.zone}: {cards}")]
            return [LogLine(f"{'Takes' if event.team == event.actor else 'Gets'} {cards} from {taken_from}")]
        case events.Laid():
            return [LogLine(f"To {event.zone}: {listed(event.cards) or f'{event.count} unseen'}")]
        case events.Revealed():
            return [LogLine(f"A secret is out: {event.feature}. {event.flavour}".rstrip(), "story")]
        case events.Rolled():
            purpose = f"{event.purpose}: " if event.purpose else ""
            roll = LogLine(
                f"{purpose}{event.dice.settled()} {_fell(event.dice, event.throw)}",
                shorter=f"{purpose or 'Rolls '}{event.throw.total}",
            )
            return [roll, LogLine(event.row, "story")] if event.row else [roll]
        case events.Changed():
            whose = "" if event.holder in ("", event.team) else f"{event.holder}: "
            if event.before == event.after:
                return [LogLine(f"{whose}{event.field} stays at {event.after}, the end of its track")]
            return [LogLine(f"{whose}{event.field} {event.before or 'none'} → {event.after or 'none'}")]
        case events.Shared():
            return [LogLine(f"{event.field} lost: {losses_in_words(event.losses)}")]
        case events.Moved():
            moves = f"Moves {'back ' * (event.distance < 0)}{abs(event.distance)} {event.unit}"
            if event.ahead > 0:
                return [LogLine(f"{moves}; {event.next_place} is {event.ahead} ahead", shorter=moves)]
            reaching = f"{-event.ahead} past" if event.ahead else "to"
            return [LogLine(f"{moves}, {reaching} {event.next_place}")]
        case events.Said():
            return [LogLine(event.text, "story")]
        case events.Left(reason=reason):
            return [LogLine("Finished!", "good") if reason is None else LogLine(f"Out: {reason}", "bad")]
        case _:
            assert_never(event)


def _result(attempt: Attempt, reading: Reading) -> str:
    """A margin is given only where it is the plain distance from the target."""
    margin = reading.margin
    result = "success" if margin >= 0 else "failure"
    plain = attempt.aim and abs(margin) == abs(reading.total - attempt.target)
    by = f" by {abs(margin)}" if plain and margin else ""
    if reading.grade and reading.grade.lower() != result:
        return f"{reading.grade}, a {result}{by}"
    return "just made" if plain and not margin else f"{result}{by}"


def _whose(attempt: Attempt, event: events.Event) -> str:
    return attempt.check if attempt.roller in ("", event.team) else f"{attempt.roller}'s {attempt.check}"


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
    if not sources and attempt.aim == "at most" and attempt.target_parts[0].label:
        sources = f" ({attempt.target_parts[0].label})"
    return f"{_aim(attempt)}{sources}"


def _aim(attempt: Attempt) -> str:
    if attempt.aim == "at most":
        return f"{attempt.target} or less"
    return f"{tn_or_dc(part.label for part in attempt.target_parts)} {attempt.target}"


def _rolled(attempt: Attempt, throw: Throw) -> str:
    dice, why = attempt.dice, _advantages(attempt)
    if not attempt.adds_up and throw.fallen:
        kept = f", beside {', '.join(map(str, attempt.standing_faces))}" * bool(attempt.standing_faces)
        return f"{_sources(attempt.dice_parts[bool(kept) :])}{why} rolls {throw.fallen.shown()}{kept}"
    if not dice.terms:
        return _sources(attempt.dice_parts) + f", so {throw.total}" * (not _is_plain(attempt.dice_parts))
    plain = _is_plain(attempt.dice_parts) and dice == dice.settled() and not why
    return (
        f"{_sources(attempt.dice_parts)}{why}{'' if plain else f', so {dice.settled()}'} {_fell(dice, throw)}"
    )


def _advantages(attempt: Attempt) -> str:
    sorts = [
        f"{word} ({listed(dict.fromkeys(labels))})"
        for word, good in (("advantage", True), ("disadvantage", False))
        if (labels := [part.label for part in attempt.advantages if bool(part.amount) == good])
    ]
    return f", {' cancelled by '.join(sorts)}" if sorts else ""


def _fell(dice: Dice, throw: Throw) -> str:
    faces = throw.fallen.shown() if throw.fallen else None
    if faces in (None, str(throw.total)):
        return f"rolls {throw.total}"
    bonus = dice.settled().bonus
    return f"rolls [{faces}]{f' {bonus:+}' if bonus else ''} = {throw.total}"


def odds_in_brief(attempt: Attempt) -> tuple[str, str]:
    """What is rolled against what, and the chance."""
    against = attempt.against.dice.settled() if attempt.against else _aim(attempt) if attempt.aim else None
    chance = percent(attempt.chance) if attempt.is_exact else f"about {attempt.chance:.0%}"
    dice = attempt.dice.settled() - (0 if attempt.adds_up else attempt.dice.settled().bonus)
    return f"{dice}{f' vs {against}' if against else ''}", chance


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def ending_in_words(event: events.GameEnded) -> str:
    winners = f"{'Winners' if len(event.winners) > 1 else 'Winner'}: {listed(event.winners)}!"
    return f"{event.ending}. " * bool(event.ending) + (winners if event.winners else "Nobody wins.")
