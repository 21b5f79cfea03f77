"""The names that a ruleset declares, and what each line can see."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from racedsl.check.overlays.absences import Absence, Missing
from racedsl.check.overlays.absences import SwitchedOff as SwitchedOff
from racedsl.check.overlays.subjects import Subjects
from racedsl.check.values.slips import capitals_in, slip_in
from racedsl.diagnostics.problems import Fault, Report, closest, fault, listed
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model.cards import Deck
from racedsl.model.kinds import Declared, Field, Kind, Ladder, Notes, SymbolDie, Type
from racedsl.model.ruleset import (
    Chart,
    Check,
    Feature,
    Formula,
    Headed,
    Offer,
    Passage,
    Procedure,
    Ruleset,
    Setting,
    Table,
)
from racedsl.model.statements import Roll, RollSymbols
from racedsl.syntax import tree

_FEW = 4
# These are looked up among other sorts too, and those would be wrong to suggest.
_MIXED = ("an action", "a contest", "a definition", "a zone")
_A_STAT = 'declare it beside the other stats: "{}: number, usually 0"'
_DECLARED_AS = {
    "a stat": 'declare it under "team": "{}: number, starting at 0"',
    "a stat of a card": 'declare it under "kind Card": "{0}: {0}", with "ladder {0}: Low, High"',
    "a rule": 'declare "rule {}", with its steps under it',
    "an action": 'declare "action {}", with its steps under it',
    "a check": 'declare "check {}", with "roll d20" and "target 10" under it',
    "a contest": 'declare "contest {}", with "roll d20" under it',
    "a table": 'declare "table {}, roll d6", with its rows under it',
    "an offer": 'declare "offer {}", with "gives +1 to the roll" under it',
    "a kind": 'declare "kind {}"',
    "a kind or ladder": 'declare "kind {0}" or "ladder {0}: Low, High"; for a number, write "number"',
    "a ladder or a list of features": 'declare "ladder {}: Low, High"',
    "a definition": 'declare "define {} using Level = Level + 1"',
    "a die with symbols": 'declare "die {}: Hit, Miss"',
    "a deck": 'declare "deck {}, each a Card", with its rows under it',
    "a zone": 'declare it beside this one: "{}: zone of Card"',
    "a feature": 'declare it under "features"; to show words, put them in quotes: "{}"',
    "a ready team": 'declare "ready team {}"',
    "a strategy": 'declare "strategy {}", with lines of "prefer" under it',
}

T = TypeVar("T")
D = TypeVar("D", bound=Declared | Passage)


class Pending(Generic[T]):
    """A declaration that is checked when first needed, so that the order in a file never matters."""

    def __init__(
        self, name: tree.Name, names: Names, work: Callable[[], T], about: Sequence[tree.Node | None] = ()
    ) -> None:
        """If one of the parts that it is `about` is switched off, so is the declaration."""
        self.name = name
        self._names = names
        self._work: Callable[[], T] | None = work
        self._about = about
        self._working = False
        self.result: T | None = None
        self._off = SwitchedOff()

    def get(self, used_at: Span) -> T:
        if self._working:
            raise fault(
                f'"{self.name.text}" is worked out from itself',
                used_at,
                "give it, or one of those that it uses, a plain value such as 3",
            )
        if self._work:
            work, self._work, self._working = self._work, None, True
            with self._names.line(*self._about) as line:
                self.result = work()
            self._working, self._off = False, SwitchedOff(line.left_out_with)
        if self.result is None:
            off = self._off.used_at(used_at)
            self._names.met += [off.missing] if off.missing else []
            raise off
        return self.result

    def settled(self) -> T | None:
        with suppress(SwitchedOff):
            return self.get(self.name.span)
        return None

    def is_left_out(self) -> bool:
        return not self._working and self.settled() is None


class LineCheck:
    """Checks one line, and goes on with the next whatever becomes of it."""

    def __init__(self, names: Names, about: Sequence[tree.Node | None], scope: Scope) -> None:
        self._names, self._about, self._scope = names, about, scope
        self.left_out_with: Missing | None = None

    def __enter__(self) -> LineCheck:
        return self

    def __exit__(self, sort: object, raised: BaseException | None, trace: object) -> bool:
        if not isinstance(raised, SwitchedOff):
            return raised is not None and self._names.report.gathering().__exit__(sort, raised, trace)
        if missing := raised.missing:
            if any(map(Subjects(self._names, self._scope.variables, missing).is_absent, self._about)):
                self.left_out_with = missing
            else:
                self._names.needed.append(missing)
        return True


class Scope(NamedTuple):
    subjects: tuple[x.Subject | x.Item, ...] = ()
    """Outermost first."""
    variables: Mapping[str, x.Expression | SwitchedOff] = {}
    """SwitchedOff for one whose own line was left out."""
    within: Procedure | None = None
    gm_answers: bool = False
    rolls: Mapping[str, Roll | RollSymbols] = {}
    """The steps that rolled some of the variables."""

    def about(self, kind: Kind | None) -> Scope:
        return self._replace(subjects=(*self.subjects, x.Subject(kind))) if kind else self

    def looking_at(self, kind: Kind) -> Scope:
        return self._replace(subjects=(*self.subjects, x.Item(kind)))

    def knowing(self, variables: Mapping[str, x.Expression | SwitchedOff]) -> Scope:
        return self._replace(variables={**self.variables, **variables})

    def things(self, *, items: bool = True) -> Iterator[tuple[x.Expression, Kind]]:
        """Everything that a bare field may belong to, innermost first. A member brings its team."""
        present = [each for each in reversed(self.subjects) if items or isinstance(each, x.Subject)]
        for subject in present:
            yield subject, subject.type
        for subject in present:
            if subject.type.owner:
                yield x.OwnerOf(subject.type.owner, subject), subject.type.owner

    def subject_of(self, kind: Kind) -> x.Expression | None:
        return next((thing for thing, its in self.things(items=False) if its.is_a(kind)), None)


_NO_SCOPE = Scope()


def scope_of(declared: Headed) -> Scope:
    gm_answers = isinstance(declared, Procedure) and declared.word == "GM action"
    parameters = {each.variable.name: each.variable for each in declared.parameters}
    return Scope(variables=parameters, gm_answers=gm_answers).about(declared.subject)


@dataclass
class Names:
    """One run of the checker: the Ruleset being built, and every name in it by its sort."""

    ruleset: Ruleset
    report: Report
    dormant: set[str]
    absent: dict[str, Absence]
    met: list[Missing] = field(default_factory=list)
    """Each use so far of a name that is switched off."""
    needed: list[Missing] = field(default_factory=list)
    """What lines can't do without. These are errors, unless a later run finds that the line goes."""
    local_names: dict[str, Span] = field(default_factory=dict)
    """Where each answer, roll or parameter was last named."""
    kinds: dict[str, Kind] = field(default_factory=dict)
    fields: dict[Kind, dict[str, Pending[Field]]] = field(default_factory=dict)
    ladders: dict[str, Ladder] = field(default_factory=dict)
    columns: dict[Ladder, Pending[Ladder]] = field(default_factory=dict)
    rungs: dict[str, list[Ladder]] = field(default_factory=dict)
    features: dict[str, Pending[Feature]] = field(default_factory=dict)
    replacements: dict[str, list[tuple[Pending[Feature], tree.DerivedField]]] = field(default_factory=dict)
    """What features make of the team's derived stats, by the stat's name."""
    decks: dict[str, Deck] = field(default_factory=dict)
    cards: dict[str, list[Kind]] = field(default_factory=dict)
    """The kinds that have a card of each name."""
    sides: Mapping[str, tuple[tree.Name, tree.Name]] = field(default_factory=dict)
    """For each stat that only one side has, the stat and the rung that mark that side."""
    values: dict[str, Pending[Setting] | Pending[Formula] | Pending[Chart]] = field(default_factory=dict)
    procedures: dict[str, Procedure] = field(default_factory=dict)
    checks: dict[str, Check] = field(default_factory=dict)
    offers: dict[str, Offer] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    questions: dict[str, tuple[Type, Kind | None]] = field(default_factory=dict)
    """Each answer's type, and the kind of thing that is in view wherever it is asked."""
    beside: dict[Procedure, list[Procedure]] = field(default_factory=dict)
    """The actions that join any menu which lists each."""
    splits: set[str] = field(default_factory=set)
    chances_asked: list[tuple[Procedure, Span]] = field(default_factory=list)
    notes: list[tuple[tree.Notes, Notes]] = field(default_factory=list)
    """Flavour and rulings, checked last since they may mention anything."""
    held: list[tuple[Check, Span]] = field(default_factory=list)
    parts: set[str] = field(default_factory=set)
    """The names of all fields and columns: what may stand before "of"."""

    @property
    def has_mistakes(self) -> bool:
        """If so, parts of the game are missing, and what is said of the whole would mislead."""
        return bool(self.report.problems or self.needed)

    def line(self, *about: tree.Node | None, scope: Scope = _NO_SCOPE) -> LineCheck:
        """The line goes if a part that it is `about` is switched off. Elsewhere in it, that is an error."""
        return LineCheck(self, about, scope)

    def switch_off(self, called: Iterable[str], cause: Missing | None) -> None:
        """The names of a declaration that is left out. With no cause, it has a problem that is reported."""
        for name in called:
            self.dormant.add(name)
            if cause:
                self.absent.setdefault(name, cause.absence)

    def off(self, name: tree.Name) -> SwitchedOff:
        # Language 1 left out every line that named something switched off.
        if name.text not in self.absent or name.span.source.language == 1:
            return SwitchedOff()
        self.met.append(Missing(name.span, self.absent[name.text]))
        return SwitchedOff(self.met[-1])

    def is_absent_rung(self, part: tree.Node) -> bool:
        """A rung or a card that is switched off. Language 1 left out each line that named one."""
        if not isinstance(part, tree.Name) or part.span.source.language == 1:
            return False
        absence = self.absent.get(part.text)
        is_there = part.text in self.rungs or part.text in self.cards
        return absence is not None and absence.name == part.text and absence.is_rung and not is_there

    def is_left_out(self, name: str) -> bool:
        declared: list[Pending[Any]] = [each[name] for each in self.fields.values() if name in each]
        declared += [self.values[name]] if name in self.values else []
        if declared:
            return all(each.is_left_out() for each in declared)
        return name in self.absent and name not in self.rungs and name not in self.parts

    def is_fixed_value(self, name: str) -> bool:
        """A setting, a rung or a card that is in force."""
        if name in self.values:
            return not self.values[name].is_left_out() and isinstance(self.values[name].result, Setting)
        return name in self.rungs or name in self.cards

    def cause_since(self, place: int) -> Missing | None:
        """The first name that is switched off among those `met` from this place on."""
        return next(iter(self.met[place:]), None)

    def noted(self, declared: D, notes: tree.Notes) -> D:
        self.notes.append((notes, declared.notes))
        return declared

    def note_question(self, name: str, type_: Type, about: Kind | None) -> None:
        _, earlier = self.questions.get(name, (type_, about))
        self.questions[name] = type_, about if about is earlier else None

    def find(self, name: tree.Name, among: Mapping[str, T], what: str) -> T:
        if name.text in among:
            return among[name.text]
        raise self.unknown(name, what, {each: getattr(among[each], "span", None) for each in among})

    def unknown(self, name: tree.Name, what: str, known: Mapping[str, Span | None]) -> Fault | SwitchedOff:
        if name.text in self.dormant:
            return self.off(name)
        if not name.text:
            return fault(f"this cell is empty, but it must name {what}", name.span, "write the name in it")
        if (named := self.local_names.get(name.text)) and what == "a stat":
            hint = "indent this line to stand with those steps, or keep the value in a stat of another name"
            return fault(
                f'"{name.text}" lasts only for the steps below line {named.line}, in its block',
                name.span,
                hint,
            )
        hint = self._hint(name, known) or _choose_or_declare(name.text, what, known)
        return fault(f'I don\'t know {what} called "{name.text}"', name.span, hint)

    def _hint(self, name: tree.Name, known: Mapping[str, Span | None]) -> str:
        dice = {name: each for name, each in self.ladders.items() if isinstance(each, SymbolDie)}
        sorts: Iterable[tuple[Mapping[str, object], str]] = (
            (self.checks, 'is a check: write "make {}"'),
            (self.tables, 'is a table: write "roll on {}"'),
            (self.procedures, "is a rule, which stands on a line of its own"),
            (self.decks, 'is a deck; give a zone ", starting with {}"'),
            (dice, 'is a die: write "roll {} as Result"'),
            (self.kinds, "is a kind; name a stat or an answer that holds one"),
        )
        for among, advice in sorts:
            if name.text in among:
                return f"{name.text} {advice.format(name.text)}"
        if hint := slip_in(name.text, known):
            return hint
        if near := closest(name.text, known):
            span = known[near]
            if span is None:
                return f'did you mean "{near}"?'
            file = "" if span.source is name.span.source else f" of {span.source.name}"
            return f'did you mean "{near}" (line {span.line}{file})?'
        return capitals_in(name.text, known)


def _choose_or_declare(name: str, what: str, known: Collection[str]) -> str:
    own = [] if what in _MIXED else [each for each in known if not each.islower()]
    if form := _DECLARED_AS.get(what, _A_STAT if what.startswith("a stat of") else ""):
        declare = form.format(name)
        return f"choose from {listed(own, 'or')}; or {declare}" if 0 < len(own) <= _FEW else declare
    if len(own) > _FEW:
        return f"name one that there is, such as {listed(own[:_FEW], 'or')}"
    return f"choose from {listed(own, 'or')}" if own else "there are none yet, so declare it first"
