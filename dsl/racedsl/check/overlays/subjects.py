"""Tells whether a line is only about something switched off. If it is, it goes; if not, it is an error."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from racedsl.check.overlays.absences import Absence, Missing, SwitchedOff
from racedsl.model.expressions import Expression
from racedsl.model.kinds import Kind
from racedsl.model.operators import Op
from racedsl.syntax import tree

_PLAIN_WORDS = ("yes", "no", "none", "empty", "teams", "active teams", "rivals", "finishers", "dropouts")
# Each part of these counts for something without the others: "2 - Tired" is about the 2 as well.
_JOINS = (Op.ADD, Op.SUBTRACT, Op.AND, Op.OR, Op.LARGER, Op.SMALLER, Op.CONDITIONAL)


def parts_about(node: tree.Statement, absent: Mapping[str, Absence]) -> tuple[tree.Node | None, ...]:
    """What a step changes, runs, names or tells. If one of these is switched off, the step does nothing."""
    match node:
        case tree.Call() | tree.Reroll():
            return (node.name,)
        case tree.Make() | tree.RollOn():
            return (node.call.name,)
        case tree.Hold():
            return (node.contest,)
        case tree.Assign() | tree.Add() | tree.Subtract() | tree.Climb():
            return (node.target,)
        case tree.Let():
            return (node.value,)
        case tree.Roll():
            return (node.dice,)
        case tree.RollSeveral():
            return node.count, node.die
        case tree.PickAtRandom():
            return (node.options,)
        case tree.Say() | tree.Prose():
            return (node.text,)
        case tree.Reveal():
            return (node.secret,)
        case tree.Gather():
            return (node.zone,)
        case tree.Play():
            return (node.card,)
        case tree.Deal():
            return (node.source,)
        case tree.Put() | tree.Take():
            # A card that is put in a zone also leaves another.
            absences = (absent.get(each) for each in _pieces(node.target.span.text))
            return node.things, None if any(each and each.is_zone for each in absences) else node.target
        case tree.Share():
            return (node.field,)
        case tree.Question(form=tree.ForEach() as form):
            return form.name, form.things
        case tree.Focus():
            return (node.subject,)
    return ()


class Declarations(Protocol):
    """What the checker knows of the names in a game."""

    def is_left_out(self, name: str) -> bool: ...
    def is_fixed_value(self, name: str) -> bool: ...
    def is_absent_rung(self, part: tree.Node) -> bool: ...


@dataclass(frozen=True)
class Subjects:
    """Judges the parts of a line whose check has met something `missing`."""

    names: Declarations
    variables: Mapping[str, Expression | SwitchedOff]
    missing: Missing

    def is_absent(self, part: tree.Node | None) -> bool:
        """Whether it is about what is switched off, and about nothing else."""
        match part:
            case None:
                return False
            case tree.Name():
                return self._holds_the_missing(part) or any(map(self._is_off, _pieces(part.text)))
            case tree.FieldOf():
                return self.is_absent(part.field) or self.is_absent(part.owner)
            case tree.FormulaUse():
                return self.is_absent(part.name)
            case tree.Operation(op=Op.IS | Op.IN) if any(map(self.names.is_absent_rung, part.operands)):
                return True
            case tree.WhoseFilter() | tree.ExtremeFilter() if not isinstance(part.source, tree.Filter):
                if self.is_absent(part.source):
                    return True
        inner = _values_in(part)
        present = [each for each in inner if not self.is_absent(each)]
        if isinstance(part, tree.Operation) and part.op in _JOINS:
            others_are_idle = all(isinstance(each, tree.Number) and each.value == 0 for each in present)
        else:
            others_are_idle = all(
                map(self._is_whom if isinstance(part, tree.Text) else self._is_plain, present)
            )
        return len(present) < len(inner) and others_are_idle

    def _holds_the_missing(self, name: tree.Name) -> bool:
        at = self.missing.at
        return name.span.source is at.source and name.span.start <= at.start < name.span.end

    def _is_off(self, name: str) -> bool:
        if name in self.variables:
            return isinstance(self.variables[name], SwitchedOff)
        return self.names.is_left_out(name)

    def _is_whom(self, part: tree.Node) -> bool:
        """A team or thing that only says whom the line is about."""
        if not isinstance(part, tree.Name):
            return isinstance(part, tree.This)
        sort = getattr(self.variables.get(part.text), "type", None)
        return part.text == "this team" or isinstance(sort, Kind)

    def _is_plain(self, part: tree.Node) -> bool:
        """A value that only serves to measure or compare another."""
        if not isinstance(part, tree.Name):
            return isinstance(part, tree.Number | tree.Percent | tree.Dice | tree.This) or (
                isinstance(part, tree.Text | tree.Operation) and all(map(self._is_plain, _values_in(part)))
            )
        return part.text in _PLAIN_WORDS or self.names.is_fixed_value(part.text) or self._is_whom(part)


def _pieces(phrase: str) -> list[str]:
    """Each name that "Wear of the Lead Dog" may hold."""
    words = phrase.split(" of ")
    return [
        " of ".join(words[first:last]).removeprefix("the ")
        for first in range(len(words))
        for last in range(first + 1, len(words) + 1)
    ]


def _values_in(node: tree.Node) -> list[tree.Node]:
    parts = (each for part in vars(node).values() for each in (part if isinstance(part, tuple) else (part,)))
    return [each for each in parts if isinstance(each, tree.Node)]
