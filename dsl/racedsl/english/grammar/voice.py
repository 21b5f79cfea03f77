"""Whom a rule speaks to, and what its variables stand for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from racedsl.analysis.constants import Known, value_if_known
from racedsl.analysis.walk import within
from racedsl.english.grammar.inflection import TeamWord, team_word
from racedsl.english.grammar.prose import NOTHING, Phrase, phrase
from racedsl.model import expressions as x
from racedsl.model.kinds import Column, Field, Kind
from racedsl.model.operators import Op
from racedsl.model.ruleset import Check, Formula, Headed, Ruleset

YOU = phrase("you")
_DEEPEST_FOLD = 3


@dataclass(frozen=True)
class Voice:
    ruleset: Ruleset
    subjects: tuple[tuple[Kind, Phrase], ...] = ()
    """What each subject is called, innermost first. A team that is not here is "you"."""
    given: Mapping[x.Variable, tuple[x.Expression, Voice]] = field(default_factory=dict)
    """The parameters of what is being folded in, each with the voice of the rule that gave it."""
    supposed: Known = field(default_factory=dict)
    """Values to take for the subject's fields, as on the card for one rung of a ladder."""
    bare: bool = False
    """Leave out "your", as a formula or a dice pool does."""
    called: Mapping[x.Variable, Phrase] = field(default_factory=dict)
    """Variables that need no name here: "the answer", "it"."""
    teamless: bool = False
    """The rule is about no team yet, so "you" is free for the next one."""
    in_brief: bool = False
    """Short rules are written out in place, as on a playing card."""
    folding: frozenset[Headed] = frozenset()
    """The rules and checks that are being told in place, one inside another."""
    check: Check | None = None
    """The check that "the roll" and its target belong to."""
    passing: Phrase = NOTHING
    """Whom the innermost "each" or "for" is about, since "skip the rest" ends only that."""

    @property
    def team(self) -> TeamWord:
        return team_word(self.ruleset)

    @property
    def aim(self) -> str:
        return target_word(self.check) if self.check else "TN"

    def may_fold(self, declared: Headed) -> bool:
        return declared not in self.folding and len(self.folding) < _DEEPEST_FOLD

    def about(self, kind: Kind, called: Phrase) -> Voice:
        teamless = self.teamless and kind is not self.ruleset.team
        return replace(self, subjects=((kind, called), *self.subjects), teamless=teamless)

    def calling(self, variable: x.Variable, called: Phrase) -> Voice:
        return replace(self, called={**self.called, variable: called})

    def subject(self, kind: Kind) -> Phrase:
        for each, called in self.subjects:
            if each.is_a(kind):
                return called
        return YOU if kind is self.ruleset.team else phrase(f"the {kind.name}")

    def giving(self, variables: Iterable[x.Variable], arguments: Iterable[x.Expression]) -> Voice:
        given = {each: (argument, self) for each, argument in zip(variables, arguments, strict=True)}
        return replace(self, given={**self.given, **given})

    def value(self, expression: x.Expression) -> Any:
        """The value if it is known before play, else None."""
        values = {variable: voice.value(argument) for variable, (argument, voice) in self.given.items()}
        known: Known = {variable: value for variable, value in values.items() if value is not None}
        return value_if_known(expression, {**self.supposed, **known})

    def unfolded(self, expression: x.Expression) -> tuple[x.Expression, Voice]:
        """What is really to be said: a parameter's argument, a trivial formula's body, a settled "if"."""
        match expression:
            case x.Variable() if expression in self.given:
                argument, voice = self.given[expression]
                return replace(voice, bare=self.bare).unfolded(argument)
            case x.FormulaUse(formula=formula, arguments=arguments) if _is_trivial(formula):
                return self.giving(formula.inputs, arguments).unfolded(formula.value)
            case x.Rating(choice=choice, stats=stats) if (rung := self.value(choice)) is not None:
                return stats[rung], self
            case x.Operation(op=Op.CONDITIONAL, operands=(value, condition, otherwise)):
                if (holds := self.value(condition)) is not None:
                    return self.unfolded(value if holds else otherwise)
            case x.Operation(op=Op.AND | Op.OR, operands=operands) if self.value(expression) is None:
                open_ = tuple(each for each in operands if self.value(each) is None)
                if len(open_) == 1:
                    return self.unfolded(open_[0])
                return replace(expression, operands=open_), self
        return expression, self


def voice_of(declared: Headed, ruleset: Ruleset) -> Voice:
    """For the lines of a rule, check or offer."""
    kind = declared.subject
    teamless = kind is None or (kind is not ruleset.team and not kind.member)
    voice = Voice(
        ruleset,
        teamless=teamless,
        folding=frozenset({declared}),
        check=declared if isinstance(declared, Check) else None,
    )
    return voice.about(kind, voice.subject(kind)) if kind and kind is not ruleset.team else voice


def _is_trivial(formula: Formula) -> bool:
    """One operation on its inputs, which is shorter to say than to look up."""
    value = formula.value
    return (
        bool(formula.inputs)
        and isinstance(value, x.Operation)
        and all(isinstance(each, x.Variable | x.Constant | x.SettingValue) for each in value.operands)
    )


def target_word(check: Check) -> str:
    parts = (part.column if isinstance(part, x.ColumnRead) else part for part in within([check.target]))
    return tn_or_dc(part.name for part in parts if isinstance(part, x.Variable | Field | Column))


def tn_or_dc(names: Iterable[str]) -> str:
    """A target is a DC if the author's own name for it says so, and else a TN."""
    return "DC" if any("DC" in each.split() for each in names) else "TN"
