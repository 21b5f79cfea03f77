"""Whether setting a game out could find a mistake. It takes the engine, so a check does it only in doubt.

Nothing here words a problem. A needless doubt costs only time.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from racedsl.analysis.constants import NotConstant, constant_value
from racedsl.check.overlays.files import File
from racedsl.dice import DiceError
from racedsl.model.kinds import Field, Kind, ListOf
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.syntax import tree

# Python allows 20 loops and "try"s inside each other, 100 levels of indentation, and 200 of brackets.
_SAFE_DEPTH = 24
# One of our loops may take four of the 20, and its rule takes some too.
_DEPTH_OF_A_LOOP = 5
_LOOPS = (tree.EachTeam, tree.Each, tree.Focus, tree.Repeat, tree.RepeatUntil)


def may_nest_too_deeply(files: list[File]) -> bool:
    waiting: list[tuple[object, int]] = [(file.declarations, 0) for file in files]
    replacements = 0
    while waiting:
        part, depth = waiting.pop()
        if isinstance(part, tuple):
            waiting += ((each, depth) for each in part)
        elif isinstance(part, tree.Node) and not isinstance(part, tree.Name | tree.Row):
            if isinstance(part, tree.Feature):
                # Each that replaces a stat puts one more test round its formula.
                replacements += any(isinstance(each, tree.FieldReplacement) for each in part.lines)
            if max(depth, replacements) > _SAFE_DEPTH:
                return True
            depth += _DEPTH_OF_A_LOOP if isinstance(part, _LOOPS) else 1
            waiting.append((tuple(vars(part).values()), depth))
    return False


def may_refuse_a_sheet(ruleset: Ruleset) -> bool:
    """False only if every piece's starting values are known by now, and plainly allowed."""
    try:
        return not all(_is_allowed(kind, sheet) for kind, sheets in _sheets(ruleset) for sheet in sheets)
    except (NotConstant, ArithmeticError, DiceError, TypeError):
        # The last is from a sum with something that is none.
        return True


def _sheets(ruleset: Ruleset) -> Iterator[tuple[Kind, Iterable[Sheet]]]:
    teams = ruleset.every_team
    yield ruleset.team, teams
    yield ruleset.shared, [Sheet(name="")]
    for kind in (ruleset.team, ruleset.shared, ruleset.place, ruleset.stretch, *ruleset.kinds):
        for stat in kind.fields.values():
            if stat.members:
                yield stat.members, (member for team in teams for member in team.lists.get(stat, ()))
            elif stat.contents:
                yield stat.contents.kind, stat.contents.cards
    if course := ruleset.course:
        yield ruleset.place, (each.sheet for each in course.places)
        yield ruleset.stretch, (each.sheet for each in course.stretches)


def _is_allowed(kind: Kind, sheet: Sheet) -> bool:
    stats = [stat for stat in kind.fields.values() if stat.stored]
    known: dict[Any, Any] = {
        stat: sheet.values[stat] for stat in stats if stat.start is None and stat in sheet.values
    }
    if group_size := kind.fields.get("group size"):
        known[group_size] = sheet.count
    for stat in stats:
        if isinstance(stat.type, ListOf):
            if not _is_a_fair_pick(stat, sheet.values.get(stat)):
                return False
        elif stat.start or stat in known:
            usual = constant_value(stat.start, known) if stat.start else None
            value = known[stat] = sheet.values.get(stat, usual)
            if stat.track and not _is_on_its_track(stat, value, value if stat.given else usual, known):
                return False
        elif stat.track and stat.track.end:
            constant_value(stat.track.end, known)
    return all(constant_value(test, known) for test, _ in kind.requirements)


def _is_a_fair_pick(stat: Field, rungs: object) -> bool:
    return not isinstance(rungs, tuple) or len(set(rungs)) == len(rungs) == (stat.pick or len(rungs))


def _is_on_its_track(stat: Field, value: Any, start: Any, known: dict[Any, Any]) -> bool:
    assert stat.track
    end = constant_value(stat.track.end, known) if stat.track.end else value
    return bool(start <= value <= end if stat.track.direction == "up" else end <= value <= start)
