"""Collects generated Python. Authors' text never enters it: names are made up, and values are constants."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count

from racedsl.model import expressions as x
from racedsl.model.effort import effort_of
from racedsl.model.kinds import Field, Kind
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Ruleset
from racedsl.model.statements import Menu
from racedsl.source import Span


@dataclass(frozen=True)
class Frame:
    """The Python names of what one line can see."""

    subjects: Mapping[Kind, str] = field(default_factory=dict)
    items: Mapping[Kind, str] = field(default_factory=dict)
    variables: Mapping[x.Variable, str] = field(default_factory=dict)
    has_left: str | None = None
    """A test of whether the subject's team has left the game since this rule or block began."""
    way_out: str = "return"

    def about(self, kind: Kind | None, name: str) -> Frame:
        return replace(self, subjects={**self.subjects, kind: name}) if kind else self

    def looking_at(self, kind: Kind, name: str) -> Frame:
        return replace(self, items={**self.items, kind: name})

    def knowing(self, variables: Mapping[x.Variable, str]) -> Frame:
        return replace(self, variables={**self.variables, **variables})


@dataclass(frozen=True)
class Counted:
    """One thing whose firing is counted."""

    name: str
    detail: str
    span: Span | None


class Writer:
    def __init__(self, ruleset: Ruleset, *, narrated: bool) -> None:
        self.ruleset = ruleset
        self.narrated = narrated
        self.lines: list[str] = []
        self.spans: list[Span | None] = []
        self.span: Span | None = None
        self.teams: list[str | None] = []
        """For each line, the name of the team whose turn it is, if that is known there."""
        self.team: str | None = None
        self.cause = ""
        """The rule that is being written, for the log to name beside what it changes."""
        self.constants: dict[str, object] = {}
        self.counted: dict[Counted, int] = {}
        self.menus: list[Menu] = []
        self.changed: set[Field] = set()
        self._names: dict[tuple[str, object], str] = {}
        self._numbers = count()
        self._depth = 0
        self.cached = {field: None for field in ruleset.team.fields.values() if _can_cache(ruleset, field)}
        """The team's derived fields that are kept until something that they read changes."""
        self.stale_after: defaultdict[Field, list[Field]] = defaultdict(list)
        for derived in self.cached:
            for source in reads_of(derived.formula).fields:
                self.stale_after[source].append(derived)
        self.watching: defaultdict[Field | None, list[int]] = defaultdict(list)
        """The numbers of the triggers that a change to each field may set off; under None, any change."""
        for number, trigger in enumerate(ruleset.triggers):
            reads = reads_of(trigger.condition)
            for watched in reads.fields if reads.local else [None]:
                self.watching[watched].append(number)

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def name(self, prefix: str, thing: object) -> str:
        """The same name each time for the same thing."""
        if (prefix, thing) not in self._names:
            self._names[prefix, thing] = self.fresh(prefix)
        return self._names[prefix, thing]

    def slot(self, field: Field) -> str:
        return self.name("stat", field)

    def constant(self, value: object) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value})" if str(value).startswith("-") else str(value)
        name = self.fresh("K")
        self.constants[name] = value
        return name

    def line(self, text: str) -> None:
        self.lines.append("    " * self._depth + text)
        self.spans.append(self.span)
        self.teams.append(self.team)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        before = len(self.lines)
        self._depth += 1
        yield
        if len(self.lines) == before:
            self.line("pass")
        self._depth -= 1

    def count(self, name: str, detail: str, span: Span | None) -> None:
        self.line(f"fired[{self.counted.setdefault(Counted(name, detail, span), len(self.counted))}] += 1")

    def spend(self, block: Sequence[object], more: int = 1) -> None:
        """Take the effort of these steps from the game's budget."""
        self.line(f"budget.left -= {more + sum(map(effort_of, block))}")
        self.line("if budget.left < 0: budget.run_out()")

    def tell(self, event: str, *arguments: str, about: str | None = None, audience: object = None) -> None:
        """In narrated rules, emit an event about a piece's team."""
        if self.narrated:
            named = [f"team=team_name({about})"] * bool(about)
            named += [f"audience={self.constant(audience)}"] * bool(audience)
            self.line(f"narrator.tell(events.{event}({', '.join([*arguments, *named])}))")


def _can_cache(ruleset: Ruleset, field: Field) -> bool:
    reads = reads_of(field.formula)
    moving = any(each.built_in and each.kind is ruleset.team for each in reads.fields)
    return field.formula is not None and reads.local and not moving
