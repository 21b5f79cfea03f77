"""Asks for a team stat by stat, and makes a roster of the answers."""

import csv
import io
from functools import partial

from racedsl.analysis.constants import value_if_known
from racedsl.diagnostics.problems import listed
from racedsl.diagnostics.source import Source
from racedsl.files.rosters.blank import Column, roster_columns
from racedsl.files.rosters.teams import crew_of, read_roster, roster_stats
from racedsl.model.kinds import Basic, Field, Ladder, ListOf
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.values import read_value, shown
from racedsl.play.asking import Asker
from racedsl.play.set_up.plans import OwnTeams
from racedsl.runners.lineup import line_up


def type_in_a_team(asker: Asker, ruleset: Ruleset) -> OwnTeams:
    crew, stats = crew_of(ruleset), {stat.name: stat for stat in roster_stats(ruleset)}
    columns = [each for each in roster_columns(ruleset) if each.heading in stats]
    of_team = [each for each in columns if each.heading in ruleset.team.fields]

    def cells(whose: str, wanted: list[Column]) -> dict[str, str]:
        return {
            each.heading: _cell(asker, f"{each.heading} of {whose}?", each, stats[each.heading])
            for each in wanted
        }

    name = asker.fill("What is the team called?", str)
    rows = [{"Team": name, **cells(name, of_team)}]
    while crew and crew.members:
        how = (
            "For several alike, put their number first: 12 Porters."
            + " Leave it empty when there are no more." * (len(rows) > 1)
        )
        member = asker.fill(
            f"What is {crew.members.name} {len(rows)} called?", str, how, optional=len(rows) > 1
        )
        if not member:
            break
        count, _, rest = member.partition(" ")
        count, member = (count, rest) if rest and count.isdecimal() else ("1", member)
        rows.append({"Team": name, "Name": member, "Count": count})
        rows[-1] |= cells(member, [each for each in columns if each not in of_team])
    text = io.StringIO()
    writer = csv.DictWriter(
        text, dict.fromkeys(heading for row in rows for heading in row), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return partial(_teams_in, Source(name, text.getvalue()))


def _teams_in(source: Source, ruleset: Ruleset) -> list[Sheet]:
    return read_roster(source, ruleset).teams


def _cell(asker: Asker, prompt: str, column: Column, stat: Field) -> str:
    def check(text: str) -> str:
        if text:
            read_value(text, stat.type)
        return text

    match stat.type:
        case ListOf(Ladder(rungs=rungs)):
            names = {rung: rung for rung in rungs}
            return ", ".join(asker.some(prompt, names, count=(stat.pick, stat.pick) if stat.pick else None))
    if column.menu:
        usual = value_if_known(stat.start)
        return asker.one(prompt, {each: each for each in column.menu}, shown(usual, stat.type))
    takes = column.takes.replace("; once for each team", "")
    return asker.fill(prompt, check, f"{takes[0].upper()}{takes[1:]}.", optional=not column.needed)


def compared_with_ready_teams(ruleset: Ruleset, sheet: Sheet) -> str:
    """The totals that the standings show, so that a hopeless team is noticed before the start."""
    ours, *ready = (line_up(ruleset, each).values for each in (sheet, *ruleset.ready_teams))
    told = []
    for stat in ruleset.standings_fields:
        if stat.formula and stat.type is Basic.NUMBER and not stat.audience and stat in ours:
            others = sorted(value for each in ready if isinstance(value := each.get(stat), int))
            usual = " to ".join(map(str, dict.fromkeys(others[:1] + others[-1:])))
            told.append(f"{stat.name} {ours[stat]}" + f" (ready teams: {usual})" * bool(usual))
    return f"{sheet.name} " + (f"has {listed(told)}." if told else "joins the game.")
