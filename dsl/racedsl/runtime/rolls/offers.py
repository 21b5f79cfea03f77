"""Puts offers to a team before it rolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from racedsl.analysis.effort import STEP
from racedsl.analysis.reads import reads_of
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Offer
from racedsl.model.values import shown
from racedsl.runtime.counts import Common
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.forms import Details, PickNumber, PickSome, Question, yes_or_no
from racedsl.runtime.records.attempts import Attempt, Prospect
from racedsl.runtime.strategies import UNKNOWN_CHANCE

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
    unsure: bool = False
    """Whether it is on offer rests on a secret."""

    def possible(self) -> list[Piece]:
        """The longest list of takers. From several givers, each takes it once at most."""
        live, givers = self.live, self.givers
        if isinstance(givers, list):
            return [giver for giver in givers if live.allowed(giver)][
                : 1 if live.offer.once_per else self.most
            ]
        most = live.most(givers) if self.most is None else self.most
        return [givers] * min(most, MOST_TAKINGS) if live.allowed(givers) else []

    def counts(self, possible: list[Piece]) -> range:
        """How many of those may take it."""
        return range(max(0, min(self.fewest, len(possible))) if self.fewest else 0, len(possible) + 1)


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
    times = []
    game.budget.pay(3 * STEP * len(allowed))

    def so_far(seen: bool = True) -> Attempt:
        result = attempt(seen)
        for live, takers in taken:
            result = _with(result, live, takers)
        return result

    for each in allowed:
        takers = each.possible()
        if takers and game.quick and team and not team.bot.is_random:
            counts = each.counts(takers)
            game.rules.fired[Common.DECISION] += len(counts) > 1
            takers = takers[: _advised_count(game, team, each.live, takers, counts, show_odds and so_far)]
        elif takers:
            answer = game.ask(_Asking(game, each, team, so_far, show_odds).question)
            takers = answer if isinstance(answer, list) else each.possible()[:answer]
        if each.unsure:
            game.pause_for(team)
        if takers:
            taken.append((each.live, takers))
        times.append(len(takers))
    # Bonuses are worked out before any cost changes what they read.
    final = so_far(seen=False)
    for live, takers in taken:
        for taker in takers:
            live.pay(taker)
    return final, times


def _with(attempt: Attempt, live: LiveOffer, takers: list[Piece]) -> Attempt:
    offer = live.offer
    for taker in dict.fromkeys(takers):
        is_anothers = attempt.roller and str(taker) != attempt.roller
        label = f"{taker}'s {offer.name}" if is_anothers else offer.name
        bonus, times = live.bonus(taker), takers.count(taker)
        attempt = attempt.plus(label, bonus * times if times > 1 else bonus, offer.bonus.part)
    return attempt


def _advised_count(
    game: Game,
    team: Team | None,
    live: LiveOffer,
    possible: list[Piece],
    counts: range,
    so_far: Callable[[], Attempt] | Literal[False],
) -> int:
    """Take one more for as long as the strategy, seeing the chance so far if it may, wants more."""
    if team is None or not (advice := team.bot.advice.get(live.offer.name)):
        return counts[0]
    attempt = so_far and so_far()
    game.budget.walk(counts[:MOST_PROSPECTS], 10 * STEP)
    for count in counts[:-1]:
        chance = game.budget.chance(_with(attempt, live, possible[:count])) if attempt else UNKNOWN_CHANCE
        if next(iter(advice(team, chance, None)), 0) <= count:
            return count
    return counts[-1]


@dataclass
class _Asking:
    game: Game
    allowed: Allowed
    team: Team | None
    so_far: Callable[[], Attempt]
    show_odds: bool

    def _with(self, count: int) -> Attempt:
        return _with(self.so_far(), self.allowed.live, self.allowed.possible()[:count])

    def _prospects(self, counts: range) -> list[Prospect]:
        return [
            Prospect(str(count), self._with(count)) for count in counts[:MOST_PROSPECTS] if self.show_odds
        ]

    def _stock(self, giver: Piece) -> str:
        """What decides whether the giver may take the offer."""
        offer = self.allowed.live.offer
        fields = sorted(reads_of(*offer.requirements).fields, key=lambda field: field.name)
        facts = [
            f"{each.name} {shown(self.game.maker.read(giver, each), each.type)}"
            for each in fields
            if each.stored and each.kind is offer.subject and each.audience < Audience.GM
        ]
        return ", ".join(facts + [f"once per {offer.once_per}"] * bool(offer.once_per))

    def _advised_count(self, counts: range) -> int:
        live, possible = self.allowed.live, self.allowed.possible()
        return _advised_count(self.game, self.team, live, possible, counts, self.show_odds and self.so_far)

    def question(self) -> Question:
        offer, givers, possible = self.allowed.live.offer, self.allowed.givers, self.allowed.possible()
        counts = self.allowed.counts(possible)
        shared: dict[str, Any] = {
            "name": offer.name,
            "team": self.team,
            "gm_answers": not self.team,
            "audience": None,
            "secret": self.allowed.unsure and bool(self.team),
            "unsure": self.allowed.unsure,
            "about": None if isinstance(givers, list) else givers,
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
