"""Which names each optional rule and course has to do with, judged before anything is checked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from racedsl.check.overlays.declared_names import declared_names
from racedsl.check.overlays.files import File
from racedsl.check.overlays.plan import is_given, key_of
from racedsl.check.overlays.switches import Switch, contents
from racedsl.syntax import tree

_WORD = re.compile(r"\w+")
# Longer names are known by their first words, which can only keep more rules apart.
_LONGEST_NAME = 6

Name = tuple[str, ...]


@dataclass(frozen=True)
class Footprint:
    declares: frozenset[Name]
    replaces: frozenset[Name]
    mentions: frozenset[Name]
    reaches: frozenset[Name]
    """All that it declares, replaces or removes, and the core declarations that this affects."""

    def meets(self, other: "Footprint") -> bool:
        """Whether having both on could hide a mistake in one, or make one that neither has."""
        return not (
            self.reaches.isdisjoint(other.reaches)
            and self.reaches.isdisjoint(other.mentions)
            and other.reaches.isdisjoint(self.mentions)
        )


class Index:
    """Mentions are found in the text, since a table's cells are not parsed until they are checked."""

    def __init__(self, files: list[File]) -> None:
        declarations = [each for file in files for each in file.declarations]
        core = list(_pieces(each for each in declarations if not isinstance(each, Switch)))
        inner = _pieces(
            each for switch in declarations if isinstance(switch, Switch) for each in contents(switch)
        )
        self.core = frozenset(name for piece in core for name in _names(piece))
        self._known = self.core.union(*map(_names, inner))
        self._first_words = {name[0] for name in self._known if name}
        self._teams = {name for each in core if isinstance(each, tree.ReadyTeam) for name in _names(each)}
        self._users: dict[Name, list[frozenset[Name]]] = defaultdict(list)
        for piece in core:
            names = _names(piece)
            for name in self.mentions(piece):
                self._users[name].append(names)

    def mentions(self, node: tree.Node) -> frozenset[Name]:
        words = tuple(_WORD.findall(node.span.text))
        return self._known.intersection(
            words[start : start + length]
            for start, word in enumerate(words)
            if word in self._first_words
            for length in range(1, _LONGEST_NAME + 1)
        )

    def footprint(self, switch: Switch) -> Footprint:
        declares: set[Name] = set()
        replaces: set[Name] = set()
        removes: set[Name] = set()
        affects: set[Name] = set()
        for piece in _pieces(contents(switch)):
            if isinstance(piece, tree.Removal):
                removes.update(_name(each.text) for each in piece.names)
            elif isinstance(piece, tree.Replacement | tree.FieldReplacement):
                replaces |= _names(piece)
            else:
                declares |= _names(piece)
            if isinstance(piece, tree.Addition):
                grown = {_name(piece.part.name.text)}
                affects |= grown | self._affected_by(grown)
            if isinstance(piece, tree.StoredField) and is_given(piece) and not piece.options:
                affects |= self._teams
        # What is switched off takes the lines that use it along, and a rule left empty does the same in turn.
        gone = removes | (
            declares if isinstance(switch, tree.OptionalRule) and switch.on_by_default else set()
        )
        fresh = gone
        while fresh := self._affected_by(fresh) - gone:
            gone = gone | fresh
        changed = declares | replaces
        reaches = changed | self._affected_by(changed) | gone | affects
        return Footprint(*map(frozenset, (declares, replaces, self.mentions(switch), reaches)))

    def _affected_by(self, names: set[Name]) -> set[Name]:
        return set[Name]().union(*{users for name in names for users in self._users.get(name, ())})


def _pieces(declarations: Iterable[tree.Declaration]) -> Iterator[tree.Node]:
    """The declarations, with each stat of a kind as one of its own."""
    for each in declarations:
        if isinstance(each, tree.Kind):
            yield each.name
        yield from each.lines if isinstance(each, tree.Kind | tree.Extension) else [each]


def _names(piece: tree.Node) -> frozenset[Name]:
    match piece:
        case tree.Name():
            return frozenset({_name(piece.text)})
        case tree.Parent():
            return frozenset()
        case tree.Replacement():
            return _names(piece.declaration)
        case tree.FieldReplacement():
            return _names(piece.field)
    names = list(declared_names(piece))
    if isinstance(piece, tree.Declaration) and isinstance(known_by := key_of(piece)[1], str):
        names.append(known_by)
    return frozenset(map(_name, names))


def _name(text: str) -> Name:
    return tuple(_WORD.findall(text)[:_LONGEST_NAME])
