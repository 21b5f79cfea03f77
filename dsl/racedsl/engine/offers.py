"""Puts offers to a team before it rolls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from racedsl.dice import Dice
from racedsl.engine.attempts import Attempt, Part, Prospect
from racedsl.engine.pieces import Piece, Team
from racedsl.engine.questions import Details, PickNumber, PickOne, PickSome, Question
from racedsl.model.kinds import Audience, Basic
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Offer
from racedsl.model.values import shown

if TYPE_CHECKING:
    from racedsl.engine.game import Game

MOST_PROSPECTS = 10


@dataclass(frozen=True)
class LiveOffer:
    offer: Offer
    times: Callable[[Piece], int]
    """How often this giver may take it now."""
    bonus: Callable[[Piece], int | Dice]
    pay: Callable[[Piece], None]


def put_offers(
    game: Game,
    team: Team | None,
    attempt: Callable[[], Attempt],
    allowed: Sequence[tuple[LiveOffer, Piece | list[Piece]]],
    *,
    show_odds: bool,
) -> tuple[Attempt, list[int]]:
    """The attempt with what was taken, and how often each offer was."""
    taken: list[tuple[LiveOffer, list[Piece]]] = []

    def with_offers(*more: tuple[LiveOffer, list[Piece]]) -> Attempt:
        result = attempt()
        for live, givers in (*taken, *more):
            for giver in dict.fromkeys(givers):
                label = (
                    live.offer.name if giver.name == result.roller else f"{giver.name}'s {live.offer.name}"
                )
                result = result.plus(
                    Part(label, live.bonus(giver) * givers.count(giver)), live.offer.bonus.part
                )
        return result

    for live, givers in allowed:
        asking = _Asking(game, live, givers, team, with_offers, show_odds)
        taken.append((live, asking.takers(game.ask(asking.question)) if asking.possible() else []))
    # Bonuses are worked out before any cost changes what they read.
    final = with_offers()
    for live, takers in taken:
        for taker in takers:
            live.pay(taker)
    return final, [len(takers) for _, takers in taken]


@dataclass
class _Asking:
    game: Game
    live: LiveOffer
    givers: Piece | list[Piece]
    team: Team | None
    attempt: Callable[[tuple[LiveOffer, list[Piece]]], Attempt]
    show_odds: bool

    def possible(self) -> list[Piece]:
        """The longest list of takers. From several givers, each takes it once at most."""
        if isinstance(self.givers, list):
            return [giver for giver in self.givers if self.live.times(giver) > 0]
        return [self.givers] * self.live.times(self.givers)

    def takers(self, answer: Any) -> list[Piece]:
        return answer if isinstance(answer, list) else self.possible()[:answer]

    def _prospects(self, counts: range) -> list[Prospect]:
        possible = self.possible()
        shown_counts = counts[:MOST_PROSPECTS] if self.show_odds else ()
        return [Prospect(str(count), self.attempt((self.live, possible[:count]))) for count in shown_counts]

    def _stock(self, giver: Piece) -> str:
        """The stats that decide whether the giver may take the offer."""
        offer = self.live.offer
        fields = sorted(reads_of(*offer.requirements).fields, key=lambda field: field.name)
        own = [
            each
            for each in fields
            if each.stored and each.kind is offer.subject and each.audience < Audience.GM
        ]
        return ", ".join(
            f"{each.name} {shown(self.game.workshop.read(giver, each), each.type)}" for each in own
        )

    def _advised_count(self) -> int:
        """Take one more for as long as the strategy, seeing the chance so far, wants more."""
        possible, name, count = self.possible(), self.live.offer.name, 0
        while self.team and name in self.team.bot.advice and count < len(possible):
            chance = self.attempt((self.live, possible[:count])).chance
            if next(iter(self.team.bot.preferences(name, self.team, chance)), 0) <= count:
                break
            count += 1
        return count

    def question(self) -> Question:
        name, possible = self.live.offer.name, self.possible()
        check = self.attempt((self.live, [])).check
        shared: dict[str, Any] = {
            "name": name,
            "team": self.team,
            "gm_answers": not self.team,
            "audience": None,
        }
        counts = range(len(possible) + 1)
        if isinstance(self.givers, list):
            return PickSome(
                **shared,
                prompt=f"Who uses {name} on {check}?",
                options=possible,
                details=lambda giver: Details(self._stock(giver)),
                fewest=0,
                most=len(possible),
                prospects=lambda: self._prospects(counts),
                follow=lambda: possible[: self._advised_count()],
            )
        stock = f" ({stock})" if (stock := self._stock(self.givers)) else ""
        if self.live.offer.most:
            return PickNumber(
                **shared,
                prompt=f"{name} for {self.givers.name}'s {check}: how many?{stock}",
                low=0,
                high=len(possible),
                prospects=lambda: self._prospects(counts),
                follow=self._advised_count,
            )
        return PickOne(
            **shared,
            prompt=f"Does {self.givers.name} use {name} on {check}?{stock}",
            options=[True, False][not possible :],
            usually=False,
            label=lambda answer: shown(answer, Basic.YES_NO),
            details=lambda answer: Details(
                prospects=[
                    Prospect("", each.attempt) for each in self._prospects(counts[answer : answer + 1])
                ]
            ),
            follow=lambda: self._advised_count() > 0,
        )
