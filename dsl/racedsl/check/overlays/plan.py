"""Lays libraries, the course and optional rules over the core rules, before anything is checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from racedsl.check.overlays.absences import Absence, Why
from racedsl.check.overlays.additions import extended
from racedsl.check.overlays.choices import read_choices, setting_holders
from racedsl.check.overlays.declared_names import declarations_in, declared_names
from racedsl.check.overlays.files import File
from racedsl.check.overlays.switches import Switch, contents
from racedsl.check.overlays.usual import check_usual_lines
from racedsl.diagnostics.problems import Problem, Report, WrongUsage, did_you_mean, fault
from racedsl.diagnostics.source import Span
from racedsl.model.built_ins import BuiltInKind
from racedsl.syntax import tree

N = TypeVar("N", bound=tree.Node, covariant=True)


@dataclass(frozen=True)
class Placed(Generic[N]):
    node: N
    origin: str | None
    """The optional rule, course or library that holds it."""


@dataclass
class KindPlan:
    """A kind, with all that extends it."""

    declaration: Placed[tree.Kind] | None = None
    parents: list[tree.Name] = field(default_factory=list)
    requirements: list[tree.Requirement] = field(default_factory=list)
    fields: dict[str, Placed[tree.StoredField | tree.DerivedField]] = field(default_factory=dict)
    sides: dict[str, tuple[tree.Name, tree.Name]] = field(default_factory=dict)
    """For a field that only some have: the stat and the rung that mark them."""


@dataclass
class Plan:
    """The declarations that are in force."""

    declarations: list[Placed[tree.Declaration]]
    kinds: dict[str, KindPlan]
    switches: list[tuple[Switch, bool]]
    settings: dict[str, str]
    """The values asked for, by the setting's own name."""
    dormant: set[str]
    """Names that exist but can't be used: they are switched off, or their lines could not be read."""
    absent: dict[str, Absence]
    """Those of them that are switched off."""
    superseded: set[str]
    """Fields that sheets used to give, and that now start as a replacement says."""


def lay_overlays(files: list[File], choices: Mapping[str, str], report: Report) -> Plan:
    switches = [each for file in files for each in file.declarations if isinstance(each, Switch)]
    holders = setting_holders(files, switches)
    check_usual_lines(files, list(holders), report)
    on, settings = read_choices(files, switches, holders, choices)
    layers = _Layers(report)
    layers.dormant.update(name for file in files for name in file.unread)
    for file in files:
        for piece in (piece for switch in file.removed for piece in contents(switch)):
            layers.switch_off(piece, "removed", None)
        titles = [each.title for each in file.declarations if isinstance(each, tree.Library)]
        layers.lay(file.declarations, titles[0].span.text[1:-1] if titles else None, optional=False)
        for switch in file.declarations:
            if isinstance(switch, Switch):
                layers.lay_switch(switch, on=switch.name.text in on)
    layers.apply_additions()
    layers.apply_removals()
    for name, kind in layers.kinds.items():
        # Under a switched-off "is a Character", a Character's fields are switched off too.
        layers.dormant.update(kind.fields if name in layers.dormant else ())
        if absence := layers.absent.get(name):
            for placed in kind.fields.values():
                layers.switch_off(placed.node, absence.why, absence.by)
    return Plan(
        list(layers.declarations.values()),
        layers.kinds,
        [(switch, switch.name.text in on) for switch in switches],
        settings,
        layers.dormant,
        layers.absent,
        layers.superseded,
    )


_Key = tuple[str, object]
# The sorts of declaration that an addition may be meant for, the right one first.
_EXTENDS: dict[type, tuple[str, ...]] = {tree.MoreCards: ("Deck", "kind"), tree.ReadyTeam: ("ReadyTeam",)}


def key_of(node: tree.Declaration) -> _Key:
    """What a declaration is known by. Two with one key cannot both stand."""
    match node:
        case tree.Setting() | tree.Definition() | tree.Title() | tree.Chart():
            return "value", node.name.text
        case tree.Ladder() | tree.Die() | tree.Features() | tree.Hands() | tree.Kind():
            return "kind", node.name.text
        case tree.Procedure() | tree.Check() | tree.Offer() | tree.Table():
            return type(node).__name__, node.heading.name.text
        case tree.OptionalRule() | tree.Route() | tree.Map() | tree.Board():
            return "switch", node.name.text
        case tree.ReadyTeam() | tree.Strategy() | tree.Deck():
            return type(node).__name__, node.name.text
        case tree.Modifier():
            return "modifier", node.label.span.text[1:-1]
        case tree.Round():
            return "part", "each round"
        case tree.Ranking():
            return "part", "rank"
        case tree.Display(things=None):
            return "part", node.word
    return "unnamed", node


def _name_span(node: tree.Node) -> Span:
    named = getattr(getattr(node, "heading", node), "name", node)
    span: Span = named.span
    return span


def declared_twice(name: str, again: Span, first: Span, hint: str = "") -> Exception:
    where = f"line {first.line}" + ("" if first.source is again.source else f" of {first.source.name}")
    return fault(f'"{name}" is already declared, on {where}', again, hint or "give this one another name")


class _Layers:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.declarations: dict[_Key, Placed[tree.Declaration]] = {}
        self.kinds = {kind.value: KindPlan() for kind in BuiltInKind}
        self.dormant: set[str] = set()
        self.absent: dict[str, Absence] = {}
        self.superseded: set[str] = set()
        self.removals: dict[tree.Name, str | None] = {}
        """Each with the optional rule, course or library that holds the line."""
        self.additions: list[tree.Addition] = []
        """Those of optional rules, which wait for whatever another rule replaces."""
        self.replaced_by: dict[_Key, str] = {}
        self.spared: set[_Key] = set()
        """A variant's own teams, which share a name with something that its game removes."""

    def lay_switch(self, switch: Switch, *, on: bool) -> None:
        for inner in contents(switch):
            if isinstance(inner, Switch):
                with self.report.gathering():
                    raise fault(
                        f"this can't stand inside {switch.name.text}",
                        inner.name.span,
                        "move it out to the left margin",
                    )
        if on:
            self.lay(contents(switch), switch.name.text, optional=isinstance(switch, tree.OptionalRule))
        else:
            for piece in contents(switch):
                why: Why = "option" if isinstance(switch, tree.OptionalRule) else "course"
                self.switch_off(piece, why, switch.name.text)

    def switch_off(self, node: tree.Node, why: Why, by: str | None) -> None:
        declared = declarations_in(node)
        self.dormant.update(declared)
        self.absent |= {name: Absence(name, part, why, by) for name, part in declared.items()}

    def lay(self, declarations: tuple[tree.Declaration, ...], origin: str | None, *, optional: bool) -> None:
        option = origin if optional else None
        # Extensions come last, so that a kind may be declared below them.
        for node in sorted(declarations, key=lambda each: isinstance(each, tree.Extension | tree.Addition)):
            with self.report.gathering():
                if isinstance(node, tree.Removal):
                    self.removals |= dict.fromkeys(node.names, origin)
                elif isinstance(node, tree.Addition) and optional:
                    self.additions.append(node)
                elif isinstance(node, tree.Addition):
                    self._add(node)
                elif isinstance(node, tree.Extension):
                    self._extend(node.kind, node.lines, origin, option)
                    self._note_sides(node)
                else:
                    self._declare(node, origin, option)

    def _declare(self, node: tree.Declaration, origin: str | None, option: str | None) -> None:
        new = node.declaration if isinstance(node, tree.Replacement) else node
        key = key_of(new)
        earlier = self.declarations.get(key)
        if new is not node:
            known = [str(name) for sort, name in self.declarations if sort == key[0]]
            if earlier is None and key[1] in self.dormant:
                return
            self._note_replacement(key, _name_span(new), known, option)
            self.switch_off(self.declarations[key].node, "replaced", origin)
            if new.span.source.language > 1:
                # What the new one declares again is still there, so a wrong use of it is a mistake.
                self.dormant.difference_update(declared_names(new))
        elif earlier is not None:
            hint = 'to change it, start this line with "replace"' if earlier.origin != origin else ""
            raise declared_twice(str(key[1]), _name_span(new), _name_span(earlier.node), hint)
        self.declarations[key] = Placed(new, origin)
        if isinstance(new, tree.ReadyTeam) and any(
            name.text == new.name.text and name.span.source is not new.span.source for name in self.removals
        ):
            self.spared.add(key)
        if isinstance(new, tree.Kind):
            self.kinds[new.name.text] = KindPlan(Placed(new, origin))
            self._extend(new.name, new.lines, origin, option)

    def _extend(
        self, kind: tree.Name, lines: tuple[tree.KindLine, ...], origin: str | None, option: str | None
    ) -> None:
        if kind.text not in self.kinds:
            if kind.text in self.dormant:
                return
            raise fault(
                f'I don\'t know a kind called "{kind.text}"',
                kind.span,
                did_you_mean(kind.text, sorted(self.kinds))
                or f'to declare a new one, write "kind {kind.text}"',
            )
        plan = self.kinds[kind.text]
        for line in lines:
            if isinstance(line, tree.Parent):
                plan.parents.append(line.name)
                continue
            if isinstance(line, tree.Requirement):
                plan.requirements.append(line)
                continue
            new = line.field if isinstance(line, tree.FieldReplacement) else line
            name = new.name.text
            with self.report.gathering():
                if new is not line:
                    self._note_replacement((kind.text, name), new.name.span, list(plan.fields), option)
                    if is_given(plan.fields[name].node) and not is_given(new):
                        self.superseded.add(name)
                elif name in plan.fields:
                    raise declared_twice(name, new.name.span, plan.fields[name].node.name.span)
                plan.fields[name] = Placed(new, origin)

    def apply_additions(self) -> None:
        for node in self.additions:
            with self.report.gathering():
                self._add(node)

    def _add(self, node: tree.Addition) -> None:
        name = node.part.name
        sorts = _EXTENDS.get(type(node.part), ("kind", "Deck"))
        key = next(((sort, name.text) for sort in sorts if (sort, name.text) in self.declarations), None)
        # If it comes to nothing, the lines that use its names are passed over.
        known = name.text in self.dormant
        unused = set(declared_names(node)) - self.dormant
        self.dormant |= unused
        if key:
            placed = self.declarations[key]
            self.declarations[key] = Placed(extended(placed.node, node.part), placed.origin)
            self.dormant -= unused
        elif absence := self.absent.get(name.text):
            self.switch_off(node, absence.why, absence.by)
        elif not known:
            others = sorted(str(each) for sort, each in self.declarations if sort == sorts[0])
            hint = did_you_mean(name.text, others) or 'to declare a new one, leave out "extend"'
            raise fault(f'there is no "{name.text}" to extend', name.span, hint)

    def _note_sides(self, node: tree.Extension) -> None:
        if not (node.side_stat and node.side):
            return
        if node.kind.text != "team":
            raise fault(
                "only teams have sides",
                node.side_stat.span,
                f'leave out "whose {node.side_stat.text} is {node.side.text}", or declare a second kind',
            )
        for line in node.lines:
            if isinstance(line, tree.StoredField | tree.DerivedField):
                self.kinds["team"].sides[line.name.text] = node.side_stat, node.side

    def _note_replacement(self, key: _Key, span: Span, known: list[str], option: str | None) -> None:
        name = str(key[1])
        if name not in known:
            raise fault(
                f'there is no "{name}" of this sort to replace',
                span,
                did_you_mean(name, sorted(known)) or 'to add a new one, leave out "replace"',
            )
        if option and self.replaced_by.setdefault(key, option) != option:
            title = f"{self.replaced_by[key]} and {option} can't both be on"
            raise WrongUsage(Problem(title, hint=f'each has its own version of "{name}"'))

    def apply_removals(self) -> None:
        known = {name for _, name in self.declarations if isinstance(name, str)}
        known.update(name for plan in self.kinds.values() for name in plan.fields)
        for name in self.removals:
            with self.report.gathering():
                if name.text not in known | self.dormant:
                    raise fault(
                        f'there is no "{name.text}" to remove',
                        name.span,
                        did_you_mean(name.text, sorted(known))
                        or "write its name as it is declared, or take it off this line",
                    )
        removed = {name.text: by for name, by in self.removals.items()}
        self.dormant.update(removed)
        for key in [key for key in self.declarations if key[1] in removed and key not in self.spared]:
            self.switch_off(self.declarations.pop(key).node, "removed", removed[str(key[1])])
        self.kinds = {name: plan for name, plan in self.kinds.items() if name not in removed}
        for plan in self.kinds.values():
            for stat in removed.keys() & plan.fields.keys():
                self.switch_off(plan.fields.pop(stat).node, "removed", removed[stat])


def is_given(node: tree.StoredField | tree.DerivedField) -> bool:
    """Whether a team's sheet is expected to give this field's value."""
    if isinstance(node, tree.DerivedField):
        return False
    if isinstance(node.type, tree.Track):
        return node.type.start is None
    if isinstance(node.type, tree.Name) and node.type.text == "tally":
        return False
    if node.rows or (isinstance(node.type, tree.ListType) and node.type.word == "zone"):
        return False
    starts = [
        each for each in node.options if isinstance(each, tree.Start | tree.StartWith | tree.StartEmpty)
    ]
    return all(isinstance(each, tree.Start) and each.word == "usually" for each in starts)
