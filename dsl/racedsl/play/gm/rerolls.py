"""Works out a reroll on a copy of the game: what it comes to, and which later steps can't stay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from racedsl.play.gm.changes import made_again
from racedsl.play.session import Session
from racedsl.runners.journalled import DoesNotFit, OpenQuestion, Step
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.records import rulings as r
from racedsl.runtime.records.journal import Answer, Entry
from racedsl.runtime.talking.narrator import team_name


@dataclass(frozen=True)
class Rerolled:
    place: int
    entries: list[Entry]
    """The journal from that place on."""
    lost: list[Step]


def rerolled(session: Session, chance: Step, real_roll: Callable[[Session, OpenQuestion], Any]) -> Rerolled:
    """Later rulings are made again at the first stop after the new roll. Later choices are asked again.

    If the dice are real and a ruling has to wait for them, `real_roll` gives what they show.
    """
    journal, place = session.history.journal, chance.place
    later = [step for step in session.journalled.steps if step.seat and step.place > place]
    trial = session.copy_with([*journal[:place], r.Reroll(chance.reply)])
    has_rulings = any(isinstance(step.what, r.Ruling) for step in later)
    lost: list[Step] = []
    notes: list[Entry] = []
    if has_rulings and trial.open and len(trial.history.journal) == place + 1:
        trial.answer(trial.open[0], real_roll(trial, trial.open[0]))
    for step in later:
        if isinstance(step.what, r.Note) and not trial.open:
            # The new roll has ended the game. A note changes nothing, so it can stand before the roll.
            notes.append(step.what)
        elif has_rulings and (kept := _with_step(trial, step, journal[step.place :])):
            trial = kept
        else:
            lost.append(step)
    return Rerolled(place, [*notes, *trial.history.journal[place:]], lost)


def _with_step(trial: Session, step: Step, entries: Sequence[Entry]) -> Session | None:
    """A copy that has gone on by this step, if it still has a place. `entries` begin with its own."""
    if not trial.open:
        return None
    what, asked = step.what, trial.open[0]
    if isinstance(what, Chance):
        now = asked.seat, asked.question.name, team_name(asked.question.team)
        is_the_same = now == (step.seat, what.name, team_name(what.team))
        return _with_entries(trial, entries[:1]) if is_the_same else None
    if not isinstance(what, r.Ruling) or not (ruling := _as_it_applies_now(what, trial)):
        return None
    # What the computer rolled for a ruling is a part of it.
    rolls = list(takewhile(lambda each: not (isinstance(each, r.Ruling | Answer) or each.seat), entries[1:]))
    is_its_own = rolls and not isinstance(ruling, r.PassOver | r.Withdraw | r.HandOver | r.SwitchDice)
    return (_with_entries(trial, [ruling, *rolls]) if is_its_own else None) or _with_entries(trial, [ruling])


def _as_it_applies_now(ruling: r.Ruling, trial: Session) -> r.Ruling | None:
    match ruling:
        case r.Reroll():
            # The roll that it was about is gone.
            return None
        case r.PassOver():
            return ruling if ruling.team == team_name(trial.open[0].question.team) else None
        case r.GmAction():
            return ruling if ruling.action in (each.name for each in trial.game.gm_actions()) else None
        case r.SetStat():
            return made_again(ruling, trial.game)
    return ruling


def _with_entries(trial: Session, entries: Sequence[Entry]) -> Session | None:
    # While teams answer at once, a ruling goes before the answers that bots have given.
    try:
        copy = trial.copy_with([*trial.history.journal[: trial.journalled.entries_read], *entries])
    except DoesNotFit:
        return None
    return None if copy.broken else copy
