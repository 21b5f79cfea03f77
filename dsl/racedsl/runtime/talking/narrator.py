"""Turns what narrated rules do into events."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from racedsl.analysis.constants import constant_value
from racedsl.analysis.reads import reads_of
from racedsl.model.kinds import Audience, Declared, Field
from racedsl.model.values import shown
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.sharing import ShareOut, Shares
from racedsl.runtime.records import events
from racedsl.runtime.records.signals import RuleError
from racedsl.runtime.state import GameState
from racedsl.runtime.talking.pauses import Pauses
from racedsl.runtime.talking.secrecy import Secrecy


def team_name(piece: Piece | None) -> str | None:
    return piece.owner.name if piece and piece.owner else None


def audience_of(piece: Piece, field: Field) -> Audience:
    """A card's stats are as secret as the zone that it lies in, and a member's as its list."""
    holder = piece.zone.field if piece.zone else piece.listed_in
    return max(field.audience, holder.audience) if holder else field.audience


def flavour_of(declared: Declared) -> str:
    return " ".join(constant_value(text) for text in declared.notes.flavour)


class Narrator:
    def __init__(self, game: GameState, secrecy: Secrecy, pauses: Pauses) -> None:
        self.game, self._secrecy, self._pauses = game, secrecy, pauses
        self.held: list[events.Event] | None = None
        """While teams answer at once, what none of them may hear yet."""
        self.waiting: events.Event | None = None
        """Told only if something else is."""
        self.new_round: events.RoundBegan | None = None
        """Not told yet, since a trigger may end the game before anything happens in it."""
        self.cause = ""
        self._derived = [
            field
            for field in game.ruleset.standings_fields
            if field.formula and field.kind is not game.ruleset.shared and reads_of(field.formula).local
        ]
        self._watched: dict[tuple[Team, Field], Any] = {}

    def remember(self) -> Callable[[], None]:
        kept, watched = (self.waiting, self.new_round, self.cause), dict(self._watched)

        def restore() -> None:
            (self.waiting, self.new_round, self.cause), self._watched = kept, dict(watched)

        return restore

    def tell(self, event: events.Event) -> None:
        if not self.game.program.narrated:
            return
        self.begin_round()
        event = self._secrecy.as_told(event)
        if not event.audience or event.for_the_rest:
            self._pauses.after_news()
            if waiting := self.waiting:
                self.waiting = None
                self.tell(waiting)
        if self.held is None:
            self.game.table.hear(event)
        else:
            self.held.append(event)

    def begin_deed(self, cause: str, audience: Audience, team: Team | None) -> None:
        """Before a step that changes or says something, which this audience will notice."""
        self.cause = "" if self._secrecy.hides_the_steps else cause
        if audience is not Audience.GM:
            self._pauses.before_deed(audience, team)

    def begin_round(self) -> None:
        if began := self.new_round:
            self.new_round = None
            self.game.table.hear(began)

    def changed(
        self, piece: Piece, field: Field, before: Any, actor: Team | None, wanted: bool = False
    ) -> None:
        """`wanted`: the step set it to another value, which was past its end."""
        after, secrecy = self.game.maker.read(piece, field), self._secrecy
        if secrecy.hides_the_steps:
            wanted = False
        elif audience_of(piece, field) is Audience.TEAM:
            secrecy.chances_of_news += 1
        if (after != before or wanted) and not field.quiet:
            self._tell_change(piece, field, before, after, actor, self.cause)
        self.watch(piece.owner)

    def _tell_change(
        self, piece: Piece, field: Field, before: Any, after: Any, actor: Team | None, cause: str = ""
    ) -> None:
        values = shown(before, field.type), shown(after, field.type)
        self.tell(
            events.Changed(
                str(piece) if piece.zone is None else self._name_before(piece, field, before),
                field.name,
                *values,
                team=team_name(piece),
                actor=team_name(actor),
                audience=audience_of(piece, field),
                cause=cause,
            )
        )

    def _name_before(self, card: Piece, field: Field, before: Any) -> str:
        """A card may be named after the very stat that has changed."""
        slot = self.game.rules.slots[field]
        after = getattr(card, slot)
        setattr(card, slot, before)
        name = str(card)
        setattr(card, slot, after)
        return name

    def roll_note(self, roller: Piece) -> str:
        team, read = roller.owner, self.game.maker.read
        fields = [field for field in self.game.ruleset.roll_fields if not field.audience]
        return "; ".join(f"{field.name}: {shown(read(team, field), field.type)}" for field in fields if team)

    def start_watching(self) -> None:
        self._watched.clear()
        for team in self.game.teams:
            self.watch(team)

    def watch(self, team: Team | None) -> None:
        """Tell of any change in the team's derived stats that the standings show."""
        if team is None:
            return
        for field in (each for each in self._derived if self.game.maker.has(team, each)):
            after = None
            # An average, for one, has no value until there is something to divide by.
            with suppress(ArithmeticError, RuleError):
                after = self.game.maker.read(team, field)
            before = self._watched.setdefault((team, field), after)
            if before != after:
                self._watched[team, field] = after
                self._tell_change(team, field, before, after, team)

    def shared(self, question: ShareOut, shares: Shares, audience: Audience) -> None:
        if losses := question.losses(shares):
            self.tell(events.Shared(question.name, losses, team=team_name(question.team), audience=audience))
        self.watch(question.team)

    def moved(self, team: Team, travelled_before: int, unit: str) -> None:
        if distance := team.travelled - travelled_before:
            self.tell(
                events.Moved(
                    distance, unit, team.next_place.name, team.ahead, team=team.name, cause=self.cause
                )
            )

    def ended(self) -> None:
        game = self.game
        awards = [
            events.Award(title.name, flavour_of(title), tuple(map(str, game.rules.titles[title]())))
            for title in game.ruleset.titles
        ]
        winners = tuple(map(str, game.winners()))
        self.tell(events.GameEnded(game.ending, winners, tuple(award for award in awards if award.holders)))
