"""Collects generated Python. Authors' text never enters it: names are made up, and values are constants."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from racedsl.analysis.effects import Ends, effects_of
from racedsl.analysis.effort import effort_of
from racedsl.analysis.reads import reads_of
from racedsl.analysis.survey import survey
from racedsl.codegen.caches import Caches
from racedsl.codegen.openings import quiet_openings
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Field, Kind
from racedsl.model.ruleset import Procedure, Ruleset
from racedsl.model.secrets import Secrets
from racedsl.runtime.counts import Common, Counted, Counters


class Jump(NamedTuple):
    """A "break" or "continue", which holds only inside exactly so many loops."""

    word: str
    loops: int


@dataclass(frozen=True)
class Frame:
    """The Python names of what one line can see."""

    subjects: Mapping[Kind, str] = field(default_factory=dict)
    items: Mapping[Kind, str] = field(default_factory=dict)
    variables: Mapping[x.Variable, str] = field(default_factory=dict)
    has_left: str | None = None
    """A test of whether the subject's team has left the game since this rule or block began."""
    way_out: str = "return"
    on_leaving: Jump | None = None
    """A cheaper way out, straight to the next team."""
    end_turn: Jump | None = None
    """A cheaper way to end the turn than raising."""
    last_of_turn: s.Statement | None = None
    written_out: tuple[Procedure, ...] = ()
    """The rules whose steps these are, one written out inside another."""

    def about(self, kind: Kind | None, name: str) -> Frame:
        return replace(self, subjects={**self.subjects, kind: name}) if kind else self

    def looking_at(self, kind: Kind, name: str) -> Frame:
        return replace(self, items={**self.items, kind: name})

    def knowing(self, variables: Mapping[x.Variable, str]) -> Frame:
        return replace(self, variables={**self.variables, **variables})


class Writer:
    def __init__(
        self,
        ruleset: Ruleset,
        write_block: Callable[..., None],
        *,
        narrated: bool,
        examples: bool = False,
        ruled: bool = False,
    ) -> None:
        self._write_block = write_block
        self.ruleset = ruleset
        self.narrated = narrated
        self.examples = examples
        self.ruled = ruled
        self.secrets = ruleset.secrets if narrated else Secrets()
        """Those that must be kept from someone who listens."""
        self.quiet_openings = quiet_openings(ruleset) if narrated else set()
        self.lines: list[str] = []
        self.spans: list[Span | None] = []
        self.span: Span | None = None
        self.teams: list[str | None] = []
        """For each line, the name of the team whose turn it is, if that is known there."""
        self.team: str | None = None
        self.cause = ""
        """The rule that is being written, for the log to name beside what it changes."""
        self.constants: dict[str, object] = {}
        self.counters = Counters([[each] for each in Common], [])
        self.menus: dict[s.Menu, int] = {}
        self.changed: set[Field] = set()
        self._names: dict[tuple[str, object], str] = {}
        self._numbers = count()
        self._open: list[str] = []
        """The first word of each block that this line is in."""
        self._function_start = 0
        self._counting = False
        """Whether this line surely runs each time that the latest counter does."""
        self._accounts: list[tuple[int, int, int]] = []
        """For each payment that this line comes after: its depth, its line and its effort."""
        # Narrated rules must be ready for whatever an example or the GM does.
        steps = [] if narrated else survey(ruleset).steps
        effects = list(map(effects_of, steps))
        self.teams_can_leave = narrated or ruled or any(each.ends is Ends.TEAM for each in effects)
        self.has_timed_steps = narrated or any(each.lasts for each in effects)
        shared_out = {each.field for each in steps if isinstance(each, s.Share)}
        self.caches = Caches(ruleset, None if narrated else shared_out)
        self.watching: defaultdict[Field | None, list[int]] = defaultdict(list)
        """The triggers that a change to each field may set off; under None, those that other events may."""
        self.watching_all: list[int] = []
        for number, trigger in enumerate(ruleset.triggers):
            reads = reads_of(trigger.condition)
            for watched in (*reads.fields, *[None] * (not reads.local)):
                self.watching[watched].append(number)
            if not (reads.local or reads.steady):
                self.watching_all.append(number)

    def write_block(self, block: Sequence[s.Statement], frame: Frame, *, last: bool = False) -> None:
        """For the writer of one sort of step, which may hold steps of every sort."""
        self._write_block(self, block, frame, last=last)

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def name(self, prefix: str, thing: object) -> str:
        """The same name each time for the same thing."""
        if (prefix, thing) not in self._names:
            self._names[prefix, thing] = self.fresh(prefix)
        return self._names[prefix, thing]

    @property
    def named(self) -> dict[str, object]:
        return {name: thing for (_, thing), name in self._names.items()}

    def slot(self, field: Field) -> str:
        return self.name("stat", field)

    def constant(self, value: object) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value})" if str(value).startswith("-") else str(value)
        name = self.fresh("K")
        self.constants[name] = value
        return name

    def line(self, text: str, *, runs_on: bool = False) -> None:
        """`runs_on` says that the next line surely follows."""
        self.lines.append("    " * self.depth + text)
        self.spans.append(self.span)
        self.teams.append(self.team)
        self._counting &= runs_on

    def local(self, python: str, prefix: str) -> str:
        """A name for a value that is used more than once, and must not change in between."""
        if python.isidentifier() or python.isdigit():
            return python
        name = self.fresh(prefix)
        self.line(f"{name} = {python}", runs_on=True)
        return name

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        if not self._open:
            self._function_start = len(self.lines)
        self.line(f"{header}:", runs_on=header == "try")
        before = len(self.lines)
        self._open.append(header.split()[0])
        yield
        if len(self.lines) == before:
            self.line("pass")
        self._open.pop()
        self._counting = False
        self._accounts = [each for each in self._accounts if each[0] <= self.depth]

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def loops(self) -> int:
        return self._open.count("for") + self._open.count("while")

    @property
    def nesting(self) -> int:
        return self.loops + self._open.count("try")

    @property
    def lines_in_function(self) -> int:
        return len(self.lines) - self._function_start

    def count(self, *things: Counted) -> None:
        counters = self.counters.stand_for
        if not self._counting:
            self.line(f"fired[{len(counters)}] += 1")
            counters.append([])
            self._counting = True
        counters[-1] += things

    def spend(self, block: Sequence[object], more: int = 1) -> None:
        """Take the effort of these steps from the game's budget."""
        effort = more + sum(map(effort_of, block))
        self._accounts.append((self.depth, len(self.lines), effort))
        self.line(f"budget.left -= {effort}", runs_on=True)
        self.line("if budget.left < 0: budget.top_up()", runs_on=True)

    def spend_earlier(self, more: int) -> None:
        """Add to the latest payment, which saves making another."""
        depth, place, effort = self._accounts.pop()
        self._accounts.append((depth, place, effort + more))
        self.lines[place] = f"{'    ' * depth}budget.left -= {effort + more}"

    def hide(self, names: Sequence[str], team: str, shared: str, guess: str) -> None:
        """These locals hold secrets. A bot that looks ahead replaces those that its seat can't see.

        `shared` tests whether the team sees them, and `guess` gives a list of other values.
        """
        if not self.narrated:
            with self.block("if not quick"):
                with self.block("def guess()"):
                    self.line(f"nonlocal {', '.join(names)}")
                    self.line(f"[{', '.join(names)}] = {guess}")
                self.line(f"g.secrets[{names[0]!r}] = {team} if {shared} else None, guess")

    def tell(self, event: str, *arguments: str, about: str | None = None, audience: object = None) -> None:
        """In narrated rules, emit an event about a piece's team."""
        if self.narrated:
            named = [f"team=team_name({about})"] * bool(about)
            named += [f"audience={self.constant(audience)}"] * bool(audience)
            self.line(f"narrator.tell(events.{event}({', '.join([*arguments, *named])}))")
