"""What set-up changes, and which of that rests on luck, a choice or a secret."""

from typing import Final

from racedsl.analysis.walk import parts_of
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Field
from racedsl.model.ruleset import Check, Offer, Procedure, Ruleset, Table

POSITION: Final = "position"
"""Stands among the stats for where the teams are on the course."""

_LUCK = (s.Roll, s.RollSymbols, s.Reroll, s.PickAtRandom, s.RollOn, s.Make, s.Hold, s.Deal, s.Play, x.Rolled)
_CHOICES = (s.Menu, s.Ask, s.AskEach, s.Vote, s.Share)
_EXITS = (s.Skip, s.EndTurn, s.Leave, s.EndGame, s.Halt)


class SetUp:
    def __init__(self, ruleset: Ruleset) -> None:
        self.changed: set[object] = set()
        self.unsure: set[object] = set()
        """Stats, and the names that steps give to values."""
        self._ruleset = ruleset
        self._cut_short = False
        # A loop may carry doubt back to an earlier step.
        doubts = -1
        while doubts < len(self.unsure):
            doubts = len(self.unsure)
            self._seen: set[tuple[object, bool]] = set()
            for passage in ruleset.setup:
                self._follow(passage, in_doubt=False)

    def _follow(self, whole: object, *, in_doubt: bool) -> None:
        for part in parts_of(whole):
            if isinstance(part, s.Step):
                self._step(part, in_doubt=in_doubt or self._cut_short)
            elif isinstance(part, Procedure | Check | Table | Offer):
                self._enter(part, in_doubt=in_doubt)
            elif not isinstance(part, x.Typed) and not hasattr(part, "name"):
                self._follow(part, in_doubt=in_doubt or self._rests_on_doubt(part))

    def _enter(self, whole: object, *, in_doubt: bool) -> None:
        if (whole, in_doubt) not in self._seen:
            self._seen.add((whole, in_doubt))
            self._follow(whole, in_doubt=in_doubt)

    def _step(self, step: s.Step, *, in_doubt: bool) -> None:
        in_doubt = in_doubt or isinstance(step, _LUCK + _CHOICES) or self._rests_on_doubt(step)
        written = written_by(step)
        self.changed.update(written)
        if in_doubt:
            self.unsure.update(written)
            self.unsure.update(each for each in parts_of(step) if each is getattr(step, "variable", None))
            self._cut_short |= isinstance(step, _EXITS)
        self._follow(step, in_doubt=in_doubt)
        if isinstance(step, s.Move) and self._ruleset.course:
            for rule in self._ruleset.course.rules:
                self._enter(rule, in_doubt=True)
        for deck in self._ruleset.decks if isinstance(step, s.Play) else ():
            for card in deck.cards:
                self._enter(card, in_doubt=True)

    def _rests_on_doubt(self, whole: object) -> bool:
        """Of its own values, and not those of the steps under it."""
        changed = whole.target if isinstance(whole, s.Assign | s.Shift) else None
        waiting, seen = list(parts_of(whole)), set()
        if isinstance(changed, x.FieldRead):
            waiting = [changed.owner, *(each for each in waiting if each is not changed)]
        while waiting:
            part = waiting.pop()
            if isinstance(part, x.Rolled) or (isinstance(part, Field | x.Variable) and part in self.unsure):
                return True
            if isinstance(part, Field):
                if part.audience is not Audience.EVERYONE or (part.built_in and POSITION in self.unsure):
                    return True
                waiting += [part.formula] if part.formula else []
            elif isinstance(part, x.Typed | x.Key | s.Guard) and part not in seen:
                seen.add(part)
                waiting += [
                    *parts_of(part),
                    *([part.formula.value] if isinstance(part, x.FormulaUse) else []),
                ]
        return False


def written_by(step: s.Step) -> list[object]:
    match step:
        case s.Assign(target=x.Rating(stats=stats)) | s.Shift(target=x.Rating(stats=stats)):
            return [each.field for each in stats]
        case (
            s.Assign(target=x.FieldRead(field=stat))
            | s.Shift(target=x.FieldRead(field=stat))
            | s.Put(target=x.FieldRead(field=stat))
            | s.Take(target=x.FieldRead(field=stat))
            | s.AskEach(field=stat)
            | s.Share(field=stat)
        ):
            return [stat]
        case s.Deal(source=source, target=target):
            return [source.field, target.field]
        case s.Move() | s.GoTo():
            return [POSITION]
    return []
