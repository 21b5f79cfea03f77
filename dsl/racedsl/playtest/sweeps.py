"""Reads a sweep such as "Laps=3..7" into one match for each value."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count, cycle, islice

from racedsl.diagnostics.problems import Problem, WrongUsage, did_you_mean, listed, pick_by_name
from racedsl.diagnostics.source import loose, one_line
from racedsl.model.kinds import Basic, Field, Ladder, ListOf, Type, Value
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.values import read_value, shown
from racedsl.playtest.matches import Match
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.strategies import LOOKAHEAD

MOST_VALUES = 500
_RANGE = re.compile(
    r"([-+]?\d{1,15}) *(?:\.\.\.?|…|to|[-–]) *([-+]?\d{1,15})(?: *(?:by|step|:) *([1-9]\d{0,14}))?"
)

Rematch = Callable[[Mapping[str, str]], Match]
"""The match again, with more settings changed."""


@dataclass
class Sweep:
    name: str
    points: list[tuple[str, Match]]
    team: str | None = None
    """The one whose sheet or strategy varies."""


def read_sweep(typed: str, match: Match, rematch: Rematch) -> Sweep:
    name, _, values = (part.strip() for part in one_line(typed).partition("="))
    ruleset = match.ruleset
    choices = _choices(ruleset)
    if chosen := next((each for each in choices if loose(each) == loose(name)), None):
        points = _values(chosen, values, choices[chosen])
        return Sweep(chosen, [(value, rematch({chosen: value})) for value in points])
    if loose(name) in ("teams", "players", "team", "player", loose(ruleset.teams_are_called)):
        counts = _values(
            "teams", values, [str(each) for each in range(ruleset.fewest_teams, ruleset.most_teams + 1)]
        )
        return Sweep("teams", [(each, _with_team_count(match, each)) for each in counts])
    stat, whose = _split(name, match)
    if stat == "strategy":
        known = [*(each.name for each in ruleset.strategies), RANDOM]
        names = [pick_by_name(each, [*known, LOOKAHEAD], "strategy") for each in _values(stat, values, known)]
        team = pick_by_name(whose, (sheet.name for sheet in match.sheets), "team") if whose else None
        points_ = [(each, _with_strategy(match, team, each)) for each in names]
        return Sweep(f"strategy of {team}" if team else "strategy", points_, team)
    return _stat_sweep(match, _stats(ruleset)[stat], whose, values)


def _choices(ruleset: Ruleset) -> dict[str, list[str]]:
    """All that `--set` takes, each with its values if they can be listed."""
    choices = {each.name: _every_value(each.type) for each in ruleset.settings}
    choices |= {each.name: ["off", "on"] for each in ruleset.overlays if each.word == "optional rule"}
    courses = [each.name for each in ruleset.overlays if each.word == "course"]
    return choices | ({"Course": courses} if courses else {})


def _every_value(type_: Type) -> list[str]:
    return list(type_.rungs) if isinstance(type_, Ladder) else ["no", "yes"] * (type_ is Basic.YES_NO)


def _stats(ruleset: Ruleset) -> dict[str, Field]:
    """Those that a sheet gives, for a member or for the team."""
    kinds = [*(each.members for each in ruleset.team.fields.values() if each.members), ruleset.team]
    return {
        each.name: each for kind in kinds for each in kind.fields.values() if each.given and not each.members
    }


def _split(name: str, match: Match) -> tuple[str, str]:
    """ "Drive of Ace" as a stat and its holder. Either name may have "of" in it."""
    known = ["strategy", *_stats(match.ruleset)]
    for stat in sorted(known, key=len, reverse=True):
        if loose(name) == loose(stat) or loose(name).startswith(f"{loose(stat)} of "):
            return stat, loose(name)[len(loose(stat)) + 4 :]
    all_names = [*_choices(match.ruleset), "teams", *known]
    hint = did_you_mean(name.partition(" of ")[0], all_names) or f"choose from {listed(all_names, 'or')}"
    raise WrongUsage(Problem(f'there is nothing called "{name}" to sweep', hint=hint))


def _values(name: str, typed: str, usual: Sequence[str]) -> list[str]:
    values: list[str] = []
    for part in filter(None, (each.strip() for each in typed.split(","))):
        if found := _RANGE.fullmatch(part):
            first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
            way = 1 if last >= first else -1
            values += map(str, range(first, last + way, step * way)[: MOST_VALUES + 1])
        else:
            values.append(part)
    if not (values := list(dict.fromkeys(values or usual))):
        hint = f'write --sweep "{name}=1..5", "{name}=10..50 by 10" or "{name}=2,4,8"'
        raise WrongUsage(Problem(f"say which values of {name} to try", hint=hint))
    _require_few(len(values))
    return values


def _require_few(values: int) -> None:
    if values > MOST_VALUES:
        raise WrongUsage(Problem("that is too many values to sweep", hint=f"the limit is {MOST_VALUES}"))


def _with_strategy(match: Match, team: str | None, strategy: str) -> Match:
    """With no team named, it is for all but the GM's."""
    changes = [sheet.name == team if team else not sheet.played_by_gm for sheet in match.sheets]
    strategies = (
        strategy if changed else own for changed, own in zip(changes, match.strategies, strict=True)
    )
    return replace(match, strategies=tuple(strategies))


def _with_team_count(match: Match, typed: str) -> Match:
    """Teams are left out from the end, or copied from the start. The GM's stays."""
    ruleset = match.ruleset
    seated = list(zip(match.sheets, match.strategies, strict=True))
    gms = [each for each in seated if each[0].played_by_gm]
    players = [each for each in seated if not each[0].played_by_gm] or seated
    if not (typed.isdecimal() and max(ruleset.fewest_teams, len(gms)) <= int(typed) <= ruleset.most_teams):
        title = f"this game is for {ruleset.fewest_teams} to {ruleset.most_teams} teams, not {typed}"
        raise WrongUsage(Problem(title, ruleset.span))
    chosen: list[tuple[Sheet, str]] = []
    for sheet, strategy in islice(cycle(players), int(typed) - len(gms)):
        taken = {each.name for each, _ in (*chosen, *gms)}
        names = (sheet.name if number == 1 else f"{sheet.name} ({number})" for number in count(1))
        chosen.append((replace(sheet, name=next(name for name in names if name not in taken)), strategy))
    sheets, strategies = zip(*chosen, *gms, strict=True)
    return replace(match, sheets=sheets, strategies=strategies)


def _stat_sweep(match: Match, stat: Field, whose: str, typed: str) -> Sweep:
    of_team = stat.name in match.ruleset.team.fields and match.ruleset.team.fields[stat.name] is stat
    teams = {sheet.name: sheet for sheet in match.sheets}
    rows = {} if of_team else {row.name: sheet for sheet in match.sheets[::-1] for row in _rows(sheet)}
    holder = pick_by_name(whose, [*teams, *rows], "team") if whose else match.sheets[0].name
    team = teams.get(holder) or rows[holder]

    def changed(value: Value) -> Match:
        def giving(sheet: Sheet) -> Sheet:
            return replace(sheet, values=sheet.values | {stat: value})

        lists = {
            field: [giving(row) if holder in (team.name, row.name) else row for row in members]
            for field, members in team.lists.items()
            if field.members and field.members.fields.get(stat.name) is stat
        }
        new = giving(team) if of_team else replace(team, lists=team.lists | lists)
        return replace(match, sheets=tuple(new if sheet is team else sheet for sheet in match.sheets))

    points = [(shown(value, stat.type), changed(value)) for value in _stat_values(stat, typed)]
    return Sweep(f"{stat.name} of {holder}", points, team.name)


def _rows(sheet: Sheet) -> list[Sheet]:
    return [row for rows in sheet.lists.values() for row in rows]


def _stat_values(stat: Field, typed: str) -> list[Value]:
    if isinstance(stat.type, ListOf) and isinstance(ladder := stat.type.item, Ladder):
        # Values narrow the choice. A list of any length is tried with each rung alone, and with none.
        rungs = [_read(stat, each, ladder) for each in _values(stat.name, typed, ladder.rungs)]
        numbers = [rung for rung in rungs if isinstance(rung, int)]
        _require_few(math.comb(len(numbers), stat.pick or 1))
        if len(numbers) < (stat.pick or 1):
            raise WrongUsage(Problem(f"{stat.name} takes {stat.pick}", hint="name at least so many, or none"))
        return [*[()] * (not stat.pick), *combinations(numbers, stat.pick or 1)]
    return [_read(stat, each, stat.type) for each in _values(stat.name, typed, _every_value(stat.type))]


def _read(stat: Field, typed: str, type_: Type) -> Value:
    try:
        return read_value(typed, type_)
    except ValueError as needed:
        raise WrongUsage(Problem(f'{stat.name} can\'t be "{typed}"', hint=f"it must be {needed}")) from None
