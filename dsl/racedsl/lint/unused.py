"""Warns of declarations that nothing uses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from racedsl.analysis.call_graph import reached
from racedsl.analysis.survey import Holder
from racedsl.diagnostics.problems import Problem, listed
from racedsl.lint.mentions import NameFinder, lines_of, prose_in
from racedsl.lint.variants import Variant, identity, warning
from racedsl.model.cards import Deck
from racedsl.model.kinds import Basic, Declared, Field, Kind, Ladder, SymbolDie
from racedsl.model.ruleset import Chart, Check, Formula, Offer, Procedure, Setting, Table
from racedsl.model.statements import Prose

_Key = tuple[str, str]
_THE_GAME: _Key = ("", "")
_DISPLAY = re.compile(r"(replace )?(the )?\w+ show ")
_MOST_NAMED = 5


def unused_names(variants: Sequence[Variant]) -> Iterator[Problem]:
    """Of several that only use each other, one is reported, and its hint names the rest."""
    web = _Web(variants)
    used = set(reached([_THE_GAME], web.uses.__getitem__))
    unused = sorted((key for key in web.declared if key not in used), key=web.place)
    for key in unused:
        if isinstance(kind := web.declared[key], Kind):
            web.uses[key] += map(web.key, kind.fields.values())
    # One that leads to an earlier one takes its place.
    seen = set(used)
    firsts = [key for key in unused if reached([key], web.uses.__getitem__, seen)]
    for key in reversed(firsts):
        if found := reached([key], web.uses.__getitem__, used):
            others = [web.declared[each] for each in sorted(found[1:], key=web.place)]
            yield _unused(web.declared[key], others)


class _Web:
    """What uses what, in any variant. All that needs no using, or is from another file, is the game."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        self.declared: dict[_Key, Declared] = {}
        self.uses: defaultdict[_Key, list[_Key]] = defaultdict(list)
        self._named: dict[str, list[_Key]] = {}
        self._on_line: dict[int, _Key] = {}
        self._called: defaultdict[str, dict[_Key, None]] = defaultdict(dict)
        for variant in variants:
            for each in variant.survey.each(Declared):
                if each.span and variant.needs_using(each) and variant.is_own(each.span):
                    self._declare(each, each.span.line)
        everything = (each.name for variant in variants for each in variant.survey.each(Declared))
        self._finder = NameFinder(dict.fromkeys([*self._called, *everything]))
        for variant in variants:
            self._follow_rules(variant)
        self._follow_lines(variants[0])

    def _declare(self, declared: Declared, line: int) -> None:
        key = identity(declared)
        self.declared.setdefault(key, declared)
        self._on_line.setdefault(line, key)
        for name in (declared.name, *(declared.rungs if isinstance(declared, Ladder) else ())):
            self._called[name][key] = None

    def key(self, holder: Holder) -> _Key:
        return (
            key if isinstance(holder, Declared) and (key := identity(holder)) in self.declared else _THE_GAME
        )

    def place(self, key: _Key) -> int:
        span = self.declared[key].span
        return span.start if span else 0

    def _named_in(self, text: str) -> list[_Key]:
        # The variants have most of their sentences in common.
        if text not in self._named:
            names = self._finder.names_in(text)
            self._named[text] = [key for name in names for key in self._called.get(name, ())]
        return self._named[text]

    def _follow_rules(self, variant: Variant) -> None:
        for holder, parts in variant.survey.held_by.items():
            user = self.uses[self.key(holder)]
            user += map(self.key, variant.uses[holder])
            user += (key for sentence in prose_in(parts) for key in self._named_in(sentence))
            if isinstance(holder, Procedure) and all(isinstance(step, Prose) for step in holder.block):
                self.uses[_THE_GAME].append(self.key(holder))
            elif isinstance(holder, Field) and _is_for_show(holder):
                self.uses[self.key(holder.kind)].append(self.key(holder))

    def _follow_lines(self, variant: Variant) -> None:
        """What is known before play leaves no trace in the Ruleset when a cell or a limit uses it."""
        for source in variant.ruleset.sources:
            above: list[tuple[int, _Key]] = []
            for number, indent, line in lines_of(source):
                while above and above[-1][0] >= indent:
                    above.pop()
                if variant.is_own(source.whole) and number in self._on_line:
                    above.append((indent, self._on_line[number]))
                sorts = (Field,) if _DISPLAY.match(line) else (Setting, Formula, Chart, Ladder)
                self.uses[above[-1][1] if above else _THE_GAME] += (
                    key for key in self._named_in(line) if isinstance(self.declared[key], sorts)
                )


def _is_for_show(stat: Field) -> bool:
    """Whether a stat that no rule names is likely to be there for people to read."""
    on_a_card_or_place = stat.given and not stat.kind.is_team and not stat.kind.member
    described = stat.notes.flavour or stat.notes.rulings
    return bool(described or on_a_card_or_place or stat.type is Basic.TEXT or stat.members or stat.contents)


def _unused(declared: Declared, others: list[Declared]) -> Problem:
    title, advice = _complaint(declared)
    hint = f"{advice}, or delete it"
    names = [each.name for each in others if not (isinstance(each, Field) and each.kind is declared)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    if names:
        hint += f". Without it, {listed(names)} {'is' if len(names) == 1 else 'are'} not used either"
    return warning(title, declared.span, hint)


def _complaint(declared: Declared) -> tuple[str, str]:
    name = declared.name
    given = getattr(declared, "parameters", ())
    call = name + "".join(f" {each.preposition} ..." for each in given)
    match declared:
        case Procedure(word="action"):
            return (
                f"no menu offers the action {name}",
                'add it to a "choose" line, or give it a line "offered beside ..."',
            )
        case Procedure(word=word):
            return f"the {word} {name} never runs", f'write "{call}" as a step where it should happen'
        case Check(contest=True):
            return f"the contest {name} is never held", f'add a step such as "make {name} against Rival"'
        case Check():
            return f"the check {name} is never made", f'add the step "make {call}" to a rule'
        case Offer():
            return f"the offer {name} is never put to anyone", f'add "allow {name}" to a check'
        case Table():
            return f"nothing rolls on the table {name}", f'add the step "roll on {call}" to a rule'
        case Deck():
            return f"the deck {name} is never dealt", f'give a zone ", starting with {name}"'
        case Chart():
            return f"the chart {name} is never read", f'look it up with "{name} using ... and ..."'
        case Field():
            for_show = "give it a sentence in quotes if it is only for the sheet"
            return f"no rule uses the stat {name}", f"use it in a rule, {for_show}"
        case Kind():
            return f"nothing in the game is of the kind {name}", f'add a stat that is a "list of {name}"'
        case Setting():
            return f"the setting {name} changes nothing", f'write "{name}" in a rule, in place of its value'
        case Formula():
            return f"the definition {name} is never used", f'write "{name}" in a rule'
        case SymbolDie():
            return f"the die {name} is never rolled", f'add a step such as "roll {name} as Result"'
    sort = type(declared).__name__.lower()
    return f"nothing uses the {sort} {name}", "name it in a stat or a rule"
