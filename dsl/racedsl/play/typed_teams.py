"""Asks for a team stat by stat, and makes a roster of the answers."""

import csv
import io
from collections.abc import Callable
from functools import partial

from racedsl.blank_roster import Column, roster_columns
from racedsl.model.kinds import Type
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.values import read_value
from racedsl.play.asking import Asker
from racedsl.play.plans import OwnTeams
from racedsl.roster import crew_of, read_roster, roster_stats
from racedsl.source import Source


def type_in_a_team(asker: Asker, ruleset: Ruleset) -> OwnTeams:
    crew, stats = crew_of(ruleset), {stat.name: stat for stat in roster_stats(ruleset)}
    columns = [each for each in roster_columns(ruleset) if each.heading in stats]
    of_team = [each for each in columns if each.heading in ruleset.team.fields]

    def cells(whose: str, wanted: list[Column]) -> dict[str, str]:
        return {
            each.heading: asker.fill(
                f"{each.heading} of {whose}?",
                _checking(stats[each.heading].type),
                f"{each.takes[0].upper()}{each.takes[1:].replace('; once for each team', '')}.",
                optional=not each.needed,
            )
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


def _checking(type_: Type) -> Callable[[str], str]:
    def check(text: str) -> str:
        if text:
            read_value(text, type_)
        return text

    return check
