"""Which declarations a rulebook needs: those that its own sentences send a reader to."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import TypeVar

from racedsl.analysis.survey import survey
from racedsl.analysis.walk import parts_of
from racedsl.english.grammar.prose import Entry
from racedsl.english.rules.courses import course_tables
from racedsl.english.rules.declarations import Explained, effect_sentences, explain
from racedsl.english.rules.order import order_of_play, ranking_sentence
from racedsl.english.rules.tables import row_effects
from racedsl.model.cards import Deck
from racedsl.model.courses import Course
from racedsl.model.kinds import Declared, Ladder
from racedsl.model.ruleset import Feature, Ruleset, Table
from racedsl.model.statements import Prose

_Key = TypeVar("_Key")


def contents(ruleset: Ruleset, *, secrets: bool = True) -> dict[Explained, Entry]:
    """Entries in the order that a reader meets them. What is folded in, or never used, has none.

    Without `secrets`, neither has a secret feature, nor anything that only such a feature leads to,
    and the steps that name one or are for the GM alone are veiled.
    """
    withheld = set() if secrets else _secrets(ruleset)
    waiting = deque(_starting_points(ruleset, secrets))
    found: dict[Explained, Entry] = {}
    while waiting:
        declared = waiting.popleft()
        if isinstance(declared, Explained) and declared not in found and declared not in withheld:
            found[declared] = explain(declared, ruleset, secrets=secrets)
            waiting += found[declared].mentions()
            waiting += _within(declared, ruleset, secrets)
    return found


def users_of(entries: Mapping[_Key, Entry]) -> dict[Declared, list[_Key]]:
    """The entries that name each declaration. A feature only adds to what it names, so it is no user."""
    users = defaultdict(list)
    for key, entry in entries.items():
        if not isinstance(key, Feature):
            for each in set(entry.mentions()):
                users[each].append(key)
    return users


def _secrets(ruleset: Ruleset) -> set[Declared]:
    """A ladder of secret features would give their names away."""
    return {each for feature in ruleset.features if feature.secret for each in (feature, feature.ladder)}


def _starting_points(ruleset: Ruleset, secrets: bool) -> Iterator[Declared]:
    libraries = {each.name for each in ruleset.overlays if each.word == "library"}
    kinds = (ruleset.team, ruleset.shared, *ruleset.kinds)
    own: list[Declared] = [field for kind in kinds for field in kind.fields.values() if field.stored]
    own += [*ruleset.ladders, *ruleset.tables]
    yield from (each for entry in order_of_play(ruleset, secrets=secrets) for each in entry.mentions())
    if ranking := ranking_sentence(ruleset):
        yield from ranking.mentions()
    yield from (each for each in own if each.origin not in libraries)
    yield from (each for each in ruleset.procedures if each.word == "GM action")
    yield from (*ruleset.titles, *ruleset.standings_fields, *ruleset.results_fields, *ruleset.roll_fields)
    yield from (field for listing in ruleset.listings for field in listing.fields)
    yield from (each for each in ruleset.overlays if each.on)
    yield from [ruleset.course] if ruleset.course else []
    yield from (each for each in _left_to_the_gm(ruleset) if each.origin not in libraries)


def _left_to_the_gm(ruleset: Ruleset) -> list[Declared]:
    """In a game that is unfinished or partly prose, a rule that no step uses is still one of its rules."""
    if ruleset.round and not survey(ruleset).has(Prose):
        return []
    used = {part for step in survey(ruleset).steps for part in parts_of(step) if isinstance(part, Declared)}
    return [each for each in (*ruleset.procedures, *ruleset.checks) if each not in used]


def _within(declared: Explained, ruleset: Ruleset, secrets: bool) -> Iterator[Declared]:
    """What its rows, cards or rungs lead to."""
    match declared:
        case Table():
            effects = [
                line for row in declared.rows for line in row_effects(row, declared, ruleset, secrets=secrets)
            ]
        case Deck():
            effects = [
                line
                for card in declared.cards
                for line in effect_sentences(card.effects, ruleset, secrets=secrets)
            ]
        case Course():
            rows = (row for table in course_tables(declared, ruleset, secrets=secrets) for row in table.rows)
            effects = [line for row in rows for cell in row for line in cell]
        case Ladder():
            yield from (each for each in ruleset.features if each.ladder is declared)
            return
        case _:
            return
    yield from (each for line in effects for each in line.mentions())
