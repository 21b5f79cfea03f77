"""Puts the offers that come after a roll: a bonus, another die, or a reroll."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from racedsl.dice import Dice
from racedsl.model.ruleset import Offer
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.forms import Details, PickOne, yes_or_no
from racedsl.runtime.records import events
from racedsl.runtime.records.attempts import Attempt, Part, Prospect, Reading, Throw
from racedsl.runtime.records.signals import RuleError
from racedsl.runtime.rolls.offers import Allowed
from racedsl.runtime.strategies import UNKNOWN_CHANCE
from racedsl.runtime.talking.narrator import team_name


def put_late_offers(
    game: Game,
    roller: Piece,
    attempt: Attempt,
    reading: Reading,
    allowed: Sequence[Allowed],
    *,
    show_odds: bool,
) -> tuple[Reading, list[int]]:
    """The roll as it finally stands, and how often each offer was taken."""
    taken, team = [0] * len(allowed), roller.owner
    for place, each in enumerate(() if attempt.fate else allowed):
        if reading.margin >= 0 and each.live.offer.afterwards == "after a failure":
            continue
        offer, givers, declined = each.live.offer, each.possible(), set()
        for number, giver in enumerate(givers):
            if reading.margin >= 0 and offer.afterwards == "after a failure":
                break
            if giver in declined or not each.live.allowed(giver):
                continue
            bonus = each.live.bonus(giver)
            if (retry := _retry(attempt, reading, offer, bonus)) is None:
                continue
            # Small bonuses may be needed several times over.
            best = _retry(attempt, reading, offer, bonus * (len(givers) - number)) if _adds(offer) else retry
            if offer.afterwards == "after a failure" and not (best and game.budget.chance(best)):
                continue
            if not game.ask(partial(_question, game, each, giver, team, retry, show_odds=show_odds)):
                declined.add(giver)
                continue
            each.live.pay(giver)
            taken[place] += 1
            attempt = attempt.plus(offer.name, bonus, offer.bonus.part) if _adds(offer) else attempt
            reading = _roll_again(game, roller, offer, retry)
        if each.unsure and not taken[place]:
            game.pause_for(team)
    return reading, taken


def _adds(offer: Offer) -> bool:
    return offer.bonus.part != "reroll"


def _retry(attempt: Attempt, reading: Reading, offer: Offer, bonus: Any) -> Attempt | None:
    """What is left to roll if the offer is taken, with what stands of the first roll."""
    if _adds(offer):
        standing = attempt.rolling((Part("So far", reading.total),), reading.faces)
        return standing.plus(offer.name, bonus, offer.bonus.part)
    if bonus is None:
        return attempt
    low = [face for face in reading.faces if face < bonus]
    terms = [term for term in attempt.dice.settled().terms if term.sides in attempt.sides]
    if len(terms) > 1:
        raise RuleError("I can't reroll just some of these dice", "that takes a roll of one kind of dice")
    if not low:
        return None
    term = terms[0]._replace(rolled=len(low), chosen=len(low))
    again = Dice((term if term.style == "pool" else term._replace(choice="", chosen=0),))
    parts = Part("Kept", reading.total - sum(low) * terms[0].times), Part(offer.name, again)
    return attempt.rolling(parts, reading.faces[: -len(low)])


def _question(
    game: Game, allowed: Allowed, giver: Piece, team: Team | None, retry: Attempt, *, show_odds: bool
) -> PickOne:
    name = allowed.live.offer.name

    def follow() -> bool:
        if team is None or name not in team.bot.advice:
            return False
        chance = game.budget.chance(retry) if show_odds else UNKNOWN_CHANCE
        return bool(next(iter(team.bot.preferences(name, team, chance)), 0))

    return yes_or_no(
        name=name,
        prompt=allowed.prompt or f"Does {giver} use {name} on {retry.check}?",
        team=team,
        about=giver,
        gm_answers=not team,
        audience=None,
        secret=allowed.unsure and bool(team),
        unsure=allowed.unsure,
        details=lambda answer: Details(prospects=[Prospect("", retry)] * (answer and show_odds)),
        follow=follow,
    )


def _roll_again(game: Game, roller: Piece, offer: Offer, retry: Attempt) -> Reading:
    throw = Throw(retry.dice.bonus, None)
    if retry.dice.terms:
        retry, throw = game.roller.attempt(retry, roller, bool(retry.sides))
    reading = retry.read(throw)
    if game.program.narrated:
        told = events.Checked(retry, throw, reading, "", offer.name, team=team_name(roller))
        game.narrator.tell(told)
    return reading
