"""Sessions that tests drive as a person would, by what they type."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from helpers import setup_for
from racedsl.model.values import shown
from racedsl.play.gm.menu import GmMenu
from racedsl.play.session import Session
from racedsl.play.views.log import passages
from racedsl.play.views.menus import Cancelled, Fill, read_reply
from racedsl.runners.saving import SavedGame
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.records.seats import THE_GM

TYPED = ["+2", "-3", "7", "1d4", "2k1", "=-1", "fog", "0", "120"]


def with_real_dice(setup):
    seats = tuple(replace(seat, physical=not seat.bot) for seat in setup.seats)
    return replace(setup, seats=seats, gm_physical=True)


def started(ruleset, people=("Red", "Blue"), *, real=False, save=None, setup=None, **options):
    setup = setup or setup_for(ruleset, people=people, **options)
    session = Session(SavedGame(ruleset, with_real_dice(setup) if real else setup), save, recalls_rolls=True)
    session.start()
    return session


def say(session, *lines, seat=None):
    for typed in lines:
        asked = next(each for each in session.open if seat in (None, each.seat))
        session.answer(asked, read_reply(asked.question, typed, session.suggestion(asked)))


def gm(session, *lines):
    left = list(lines)
    GmMenu(session, lambda question: read_reply(question, left.pop(0), question.usual())).run()
    assert left == []


def menu(session):
    return session.menu(session.open[0])


def log(session, viewer=THE_GM):
    told = passages(session.game, session.events, viewer)
    return [text for each in told for text in (each.heading, *(line.text for line in each.lines)) if text]


def written(value, type_):
    """A long fraction is shown rounded."""
    return str(value) if isinstance(value, Fraction) and 10_000 % value.denominator else shown(value, type_)


def state(session):
    """Every stored stat of every piece, where each team is, and what is being asked."""
    game = session.game
    stats = {
        f"{field.name} of {name}": written(game.maker.read(piece, field), field.type)
        for name, piece in game.gm.holders().items()
        for field in game.maker.kind_of(piece).fields.values()
        if field.stored
    }
    teams = {
        team.name: [getattr(team, "travelled", None), team.finishing_round, team.out_because]
        for team in game.teams
    }
    asked = [[each.seat, each.question.name] for each in session.open]
    winners = [team.name for team in game.winners()] if session.over else None
    return {"round": game.round, "asked": asked, "winners": winners, "teams": teams, "stats": stats}


def any_reply(question, luck):
    if not isinstance(question, Fill):
        return question.at_random(luck)
    for _ in range(20):
        with suppress(WrongAnswer):
            return question.read(luck.choice(TYPED))
    raise Cancelled


def meddle(session, luck):
    """One thing that a table might do: mostly an answer, and else a ruling, an undo or a redo."""
    share = luck.random()
    if (share < 0.06 or not session.open) and session.decisions:
        session.undo(luck.choice(session.decisions[-3:]))
    elif share < 0.1 and session.can_redo:
        session.redo()
    elif share < 0.35:
        items = [
            each
            for each in GmMenu(session, lambda question: any_reply(question, luck)).items()
            if each.label not in ("End", "Withdraw") or share < 0.12
        ]
        with suppress(Cancelled):
            luck.choice(items).do()
    else:
        asked = luck.choice(session.open)
        question = asked.question
        is_random = isinstance(question, Chance) or share < 0.6
        session.answer(asked, question.at_random(luck) if is_random else session.suggestion(asked))
