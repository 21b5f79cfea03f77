"""Which declarations a rulebook needs: those that its own sentences send a reader to."""

from collections import deque

from racedsl.english.declarations import Explained, explain, order_of_play, ranking_sentence
from racedsl.english.prose import Entry
from racedsl.english.tables import row_effects
from racedsl.model.kinds import Declared
from racedsl.model.ruleset import Ruleset, Table


def contents(ruleset: Ruleset) -> dict[Explained, Entry]:
    """Entries in the order that a reader meets them. What is folded in, or never used, has none."""
    libraries = {each.name for each in ruleset.overlays if each.word == "library"}
    kinds = (ruleset.team, *ruleset.kinds)
    own: list[Declared] = [field for kind in kinds for field in kind.fields.values() if not field.built_in]
    own += [*ruleset.ladders, *ruleset.tables]
    ranking = ranking_sentence(ruleset)
    waiting = deque(each for entry in order_of_play(ruleset) for each in entry.mentions())
    waiting += ranking.mentions() if ranking else []
    waiting += [each for each in own if each.origin not in libraries]
    waiting += [each for each in ruleset.procedures if each.word == "GM action"]
    waiting += [*ruleset.titles, *ruleset.standings_fields, *ruleset.results_fields]
    waiting += [each for each in ruleset.overlays if each.on]
    found: dict[Explained, Entry] = {}
    while waiting:
        declared = waiting.popleft()
        if isinstance(declared, Explained) and declared not in found:
            found[declared] = explain(declared, ruleset)
            waiting += found[declared].mentions()
            if isinstance(declared, Table):
                effects = (line for row in declared.rows for line in row_effects(row, declared, ruleset))
                waiting += (each for line in effects for each in line.mentions())
    return found
