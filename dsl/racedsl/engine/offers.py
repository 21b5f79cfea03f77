"""Puts offers to a team before it rolls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from racedsl.engine.attempts import Attempt, Part, Prospect
from racedsl.engine.bots import UNKNOWN_CHANCE
from racedsl.engine.pieces import Piece, Team
from racedsl.engine.questions import Details, PickNumber, PickSome, Question, yes_or_no
from racedsl.model.kinds import Audience
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Offer
from racedsl.model.values import shown

if TYPE_CHECKING:
    from racedsl.engine.game import Game

MOST_PROSPECTS = 10
MOST_TAKINGS = 1000


@dataclass(frozen=True)
class LiveOffer:
    offer: Offer
    allowed: Callable[[Piece], bool]
    most: Callable[[Piece], int]
    bonus: Callable[[Piece], Any]
    pay: Callable[[Piece], None]


class Allowed(NamedTuple):
    live: LiveOffer
    givers: Piece | list[Piece]
    fewest: int | None
    most: int | None
    prompt: str | None

    def possible(self) -> list[Piece]:
        """The longest list of takers. From several givers, each takes it once at most."""
        live, givers = self.live, self.givers
        if isinstance(givers, list):
            return [giver for giver in givers if live.allowed(giver)][
                : 1 if live.offer.once_per else self.most
            ]
        most = live.most(givers) if self.most is None else self.most
        return [givers] * min(most, MOST_TAKINGS) if live.allowed(givers) else []


def put_offers(
    game: Game,
    team: Team | None,
    attempt: Callable[[bool], Attempt],
    allowed: Sequence[Allowed],
    *,
    show_odds: bool,
) -> tuple[Attempt, list[int]]:
    """The attempt with what was taken, and how often each offer was.

    `attempt(True)` is the roll as the team sees it, without the secrets of others.
    """
    taken: list[tuple[LiveOffer, list[Piece]]] = []

    def with_offers(seen: bool, *more: tuple[LiveOffer, list[Piece]]) -> Attempt:
        result = attempt(seen)
        for live, givers in (*taken, *more):
            for giver in dict.fromkeys(givers):
                label = live.offer.name if str(giver) == result.roller else f"{giver}'s {live.offer.name}"
                result = result.plus(
                    Part(label, live.bonus(giver) * givers.count(giver)), live.offer.bonus.part
                )
        return result

    for each in allowed:
        takers: list[Piece] = []
        if each.possible():
            asking = _Asking(game, each, team, lambda *more: with_offers(True, *more), show_odds)
            answer = game.ask(asking.question)
            takers = answer if isinstance(answer, list) else each.possible()[:answer]
        taken.append((each.live, takers))
    # Bonuses are worked out before any cost changes what they read.
    final = with_offers(False)
    for live, takers in taken:
        for taker in takers:
            live.pay(taker)
    return final, [len(takers) for _, takers in taken]


@dataclass
class _Asking:
    game: Game
    allowed: Allowed
    team: Team | None
    attempt: Callable[[tuple[LiveOffer, list[Piece]]], Attempt]
    show_odds: bool

    def _with(self, count: int) -> Attempt:
        return self.attempt((self.allowed.live, self.allowed.possible()[:count]))

    def _prospects(self, counts: range) -> list[Prospect]:
        return [
            Prospect(str(count), self._with(count)) for count in counts[:MOST_PROSPECTS] if self.show_odds
        ]

    def _stock(self, giver: Piece) -> str:
        """What decides whether the giver may take the offer."""
        offer = self.allowed.live.offer
        fields = sorted(reads_of(*offer.requirements).fields, key=lambda field: field.name)
        facts = [
            f"{each.name} {shown(self.game.workshop.read(giver, each), each.type)}"
            for each in fields
            if each.stored and each.kind is offer.subject and each.audience < Audience.GM
        ]
        return ", ".join(facts + [f"once per {offer.once_per}"] * bool(offer.once_per))

    def _advised_count(self, counts: range) -> int:
        """Take one more for as long as the strategy, seeing the chance so far, wants more."""
        name, team = self.allowed.live.offer.name, self.team
        if team is None or name not in team.bot.advice:
            return counts[0]
        for count in counts:
            chance = self.game.budget.chance(self._with(count)) if self.show_odds else UNKNOWN_CHANCE
            if next(iter(team.bot.preferences(name, team, chance)), 0) <= count:
                break
        return count

    def question(self) -> Question:
        offer, givers, possible = self.allowed.live.offer, self.allowed.givers, self.allowed.possible()
        counts = range(max(0, min(self.allowed.fewest or 0, len(possible))), len(possible) + 1)
        shared: dict[str, Any] = {
            "name": offer.name,
            "team": self.team,
            "gm_answers": not self.team,
            "audience": None,
        }
        asking = self.allowed.prompt
        # Only a person reads a prompt.
        check = self._with(0).check if self.game.program.narrated else ""
        if isinstance(givers, list):
            return PickSome(
                **shared,
                prompt=asking or f"Who uses {offer.name} on {check}?",
                options=possible,
                details=lambda giver: Details(self._stock(giver)),
                fewest=counts[0],
                most=counts[-1],
                prospects=lambda: self._prospects(counts),
                follow=lambda: possible[: self._advised_count(counts)],
            )
        stock = f" ({stock})" if check and (stock := self._stock(givers)) else ""
        if offer.most or self.allowed.most is not None or len(counts) == 1:
            return PickNumber(
                **shared,
                prompt=(asking or f"{offer.name} for {givers}'s {check}: how many?") + stock,
                low=counts[0],
                high=counts[-1],
                prospects=lambda: self._prospects(counts),
                follow=lambda: self._advised_count(counts),
            )
        return yes_or_no(
            **shared,
            prompt=(asking or f"Does {givers} use {offer.name} on {check}?") + stock,
            details=lambda answer: Details(prospects=[Prospect("", self._with(answer))] * self.show_odds),
            follow=lambda: self._advised_count(counts) > 0,
        )
