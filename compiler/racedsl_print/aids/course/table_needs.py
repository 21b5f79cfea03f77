"""What a game needs on the table besides its course, found from the shape of its rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from racedsl.analysis.constants import Known, value_if_known
from racedsl.analysis.reads import reads_of
from racedsl.analysis.survey import survey
from racedsl.model import expressions as x
from racedsl.model.cards import Deck
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Ask, AskEach, OneOf
from racedsl_print.aids.course.rounds import last_round
from racedsl_print.job import Job

LONGEST_TRACK = 120
_MOST_SPARE_TEAMS = 12


class Count(NamedTuple):
    """A track's values, from where it starts to its end."""

    name: str
    values: range


class Lanes(NamedTuple):
    stat: Field
    track: Field
    rows: list[tuple[Sheet, range]]


class Battlefield(NamedTuple):
    stat: Field
    kind: Kind
    lines: list[list[tuple[Sheet, Sheet | None]]]
    """From left to right, each column of a line has a near row, and perhaps one that faces it."""
    apart: list[Sheet]


@dataclass
class TableNeeds:
    job: Job

    @cached_property
    def seats(self) -> int:
        """The teams that need tokens, with spares for any more that the game allows."""
        return max(len(self.job.teams), min(self.job.ruleset.most_teams, _MOST_SPARE_TEAMS))

    def changing(
        self, kind: Kind, widest: Audience = Audience.EVERYONE, *, quiet: bool = False
    ) -> list[Field]:
        """The stats that someone must keep up to date in play."""
        changed = survey(self.job.ruleset).changes
        return [
            each
            for each in kind.fields.values()
            if each in changed and not each.zone and each.audience <= widest and (quiet or not each.quiet)
            if each.type not in self.job.secrets
        ]

    @cached_property
    def ladders(self) -> list[tuple[Field, Ladder]]:
        stats = self.changing(self.job.ruleset.shared)
        return [(each, each.type) for each in stats if isinstance(each.type, Ladder)]

    @cached_property
    def clocks(self) -> list[Count]:
        stats = self.changing(self.job.ruleset.shared)
        return [Count(each.name, values) for each in stats if (values := _values(each, Sheet(name="")))]

    @cached_property
    def rounds(self) -> int | None:
        last = last_round(self.job.ruleset)
        return last if last and 1 < last <= LONGEST_TRACK else None

    @cached_property
    def _lists(self) -> list[tuple[Field, Deck]]:
        stats = self.job.ruleset.shared.fields.values()
        return [
            (s, s.contents) for s in stats if s.contents and not s.zone and s.audience is Audience.EVERYONE
        ]

    @cached_property
    def lanes(self) -> list[Lanes]:
        found = []
        for stat, deck in self._lists:
            for track in self.changing(deck.kind):
                rows = [(row, values) for row in deck.cards if (values := _values(track, row))]
                if len(rows) == len(deck.cards):
                    found.append(Lanes(stat, track, rows))
                    break
        return found

    @cached_property
    def battlefields(self) -> list[Battlefield]:
        return [field for stat, deck in self._lists if (field := _battlefield(stat, deck)).lines]

    @cached_property
    def orders(self) -> dict[Ladder, int]:
        """How many tokens each rung needs."""
        needed: dict[Ladder, int] = {}
        for step in survey(self.job.ruleset).steps:
            match step:
                case AskEach(field=Field(type=Ladder() as ladder)):
                    copies = self._copies(step)
                case Ask(variable=x.Variable(type=Ladder() as ladder, audience=Audience.TEAM), form=form):
                    # A choice that only follows from another secret is never laid down to be revealed.
                    if isinstance(form, OneOf) and reads_of(form.options).audience:
                        continue
                    copies = self.seats
                case _:
                    continue
            if ladder not in self.job.secrets:
                needed[ladder] = max(copies, needed.get(ladder, 0))
        return needed

    def _copies(self, step: AskEach) -> int:
        kind = step.field.kind
        decks = [*(deck for _, deck in self._lists), *self.job.ruleset.decks]
        things = sum(row.count for deck in decks if deck.kind.is_a(kind) for row in deck.cards)
        things += sum(
            row.count
            for team in self.job.teams
            for stat, rows in team.lists.items()
            if stat.members and stat.members.is_a(kind)
            for row in rows
        )
        if not step.different:
            return min(things or self.seats, 24)
        faces = (
            far for each in self.battlefields if each.kind is kind for row in each.lines for _, far in row
        )
        return 2 if any(faces) else min(self.seats, things or self.seats)

    @cached_property
    def dials(self) -> list[Field]:
        stats = self.changing(self.job.ruleset.team, Audience.TEAM)
        return [each for each in stats if isinstance(each.type, Ladder)]

    @cached_property
    def card_marks(self) -> dict[Field, int]:
        """Each yes-or-no stat of cards, and how many cards have it."""
        marks: dict[Field, int] = {}
        for deck in self.job.ruleset.decks:
            for stat in self.changing(deck.kind):
                if stat.type is Basic.YES_NO:
                    marks[stat] = marks.get(stat, 0) + sum(card.count for card in deck.cards)
        return marks


def _values(stat: Field, row: Sheet) -> range | None:
    if not stat.track:
        return None
    known: Known = dict(row.values.items())
    start = row.values.get(stat, value_if_known(stat.start, known))
    end = value_if_known(stat.track.end, known)
    if not (isinstance(start, int) and isinstance(end, int) and 0 < abs(end - start) <= LONGEST_TRACK):
        return None
    return range(start, end + 1) if end > start else range(start, end - 1, -1)


def _battlefield(stat: Field, deck: Deck) -> Battlefield:
    named = {row.name: row for row in deck.cards}

    def linked(row: Sheet, *, several: bool) -> list[Sheet]:
        links = (each for each in row.links.items() if each[0].audience is Audience.EVERYONE)
        names = (name for link, names in links if isinstance(link.type, ListOf) == several for name in names)
        return [named[name] for name in names if named.get(name, row) is not row]

    facing: dict[Sheet, Sheet] = {}
    beside: dict[Sheet, list[Sheet]] = {row: linked(row, several=True) for row in deck.cards}
    for row in deck.cards:
        for other in linked(row, several=False):
            if row in linked(other, several=False) and row not in facing and other not in facing:
                facing |= {row: other, other: row}
        for other in beside[row]:
            beside[other] += [] if row in beside[other] else [row]

    waiting = [row for row in deck.cards if row in facing or beside[row]]
    apart = [row for row in deck.cards if row not in waiting]
    lines = []
    while waiting:
        # A line is walked from one of its ends.
        near: Sheet | None = min(waiting, key=lambda row: sum(each in waiting for each in beside[row]))
        columns = []
        while near:
            columns.append((near, facing.get(near)))
            waiting = [row for row in waiting if row not in columns[-1]]
            near = next((row for row in beside[near] if row in waiting), None)
        lines.append(columns)
    return Battlefield(stat, deck.kind, lines, apart)
