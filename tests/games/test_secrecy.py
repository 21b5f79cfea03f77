"""Changing what a seat cannot see changes nothing in its view, its questions, its odds or its log."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import played, setup_for
from racedsl.diagnostics.problems import Fault
from racedsl.files.loading import load_game
from racedsl.model.kinds import Ladder, ListOf
from racedsl.runners.journalled import JournalledGame, Suspended
from racedsl.runtime import views
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import Choice
from racedsl.runtime.records import events
from racedsl.runtime.strategies import suggested_answer

SEATS = [
    ("fast-times", "Newcomer"),
    ("fast-times", "M.O.P."),
    ("quadrigarium", "Adventurers"),
    ("quadrigarium", "Rival"),
    ("mass-battle", "Chiyo"),
]
RULESETS = {name: load_game(name) for name, _ in SEATS}


def scramble(game, viewer, luck):
    """Redeal the cards and reassign the features that the viewer cannot see. Returns how to undo it."""
    unseen = [
        (piece, field, game.rules.slots[field])
        for piece, kind in [
            (game.shared, game.ruleset.shared),
            *((team, game.ruleset.team) for team in game.teams),
        ]
        for field in kind.fields.values()
        if field.stored and not viewer.sees(field.audience, piece.owner and piece.owner.name)
    ]
    before = [(piece, slot, getattr(piece, slot)) for piece, _, slot in unseen]
    piles = {}
    for piece, field, slot in unseen:
        if field.zone:
            # A team's own deck mixes only with that team's hand.
            own_deck = any(each.contents and each.type == field.type for each in field.kind.fields.values())
            piles.setdefault((field.type, piece.owner if own_deck else None), []).append(
                getattr(piece, f"{slot}_zone")
            )
        elif isinstance(field.type, ListOf) and isinstance(field.type.item, Ladder):
            known = {feature.rung for holder, feature in game.revealed if holder is piece}
            rungs = range(len(field.type.item.rungs))
            setattr(piece, slot, [rung for rung in rungs if rung in known or luck.random() < 0.5])
    for zones in piles.values():
        cards = [card for zone in zones for card in zone.cards()]
        luck.shuffle(cards)
        for zone in zones:
            lay(zone, [cards.pop() for _ in zone.cards()])

    def undo():
        for piece, slot, value in before:
            zone = getattr(piece, f"{slot}_zone", None)
            lay(zone, value) if zone else setattr(piece, slot, value)

    return undo, any(getattr(piece, slot) != value for piece, slot, value in before)


def lay(zone, cards):
    zone.lay(cards)
    for card in cards:
        card.zone, card.owner = zone, zone.holder.owner


def everything_shown(game, viewer, question):
    ruleset = game.ruleset
    pieces = [(game.shared, ruleset.shared), *((team, ruleset.team) for team in game.teams)]
    stats = [
        views.stat(game, viewer, piece, field) for piece, kind in pieces for field in kind.fields.values()
    ]
    listings = [
        [str(thing), *(views.stat(game, viewer, thing, field) for field in listing.fields)]
        for listing in ruleset.listings
        for thing in views.listed_things(game, viewer, listing)
    ]
    options = question.options if isinstance(question, Choice) else ()
    details = [(question.label(option), question.details(option)) for option in options]
    odds = getattr(question, "prospects", tuple)()
    suggestion = question.team.bot.name == "random" or question.written(suggested_answer(question))
    return stats, listings, views.standings(game, viewer), question.prompt, details, odds, suggestion


def at_each_question(journalled, team, look):
    """Call `look` with the function that poses it, before each question to the team."""
    ask = journalled.game.ask

    def asking(pose):
        question = pose()
        if question.team and question.team.name == team and not question.gm_answers and question.answers == 2:
            look(pose)
        return ask(pose)

    journalled.game.ask = asking


@pytest.mark.parametrize(("name", "team"), SEATS)
@settings(max_examples=5)
@given(seed=st.integers(0, 10**6), strategy=st.sampled_from([None, "random"]))
def test_view_questions_and_odds(name, team, seed, strategy):
    setup = setup_for(RULESETS[name], seed, strategy=strategy)
    journalled, viewer, luck = JournalledGame(RULESETS[name], setup), setup.seat_of(team).viewer, Random(seed)
    changes = []

    def look(pose):
        truly = everything_shown(journalled.game, viewer, pose())
        undo, changed = scramble(journalled.game, viewer, luck)
        assert everything_shown(journalled.game, viewer, pose()) == truly
        undo()
        changes.append(changed)

    at_each_question(journalled, team, look)
    journalled.play()
    assert any(changes)


def discloses(event):
    shows_cards = isinstance(event, events.Laid) and event.cards
    return (
        shows_cards
        or isinstance(event, events.Revealed)
        or (isinstance(event, events.Said) and event.reveals)
    )


class Counterfactual(JournalledGame):
    """A secret answer that names a card which the team no longer holds is made with another."""

    def _reply_in(self, entry, question):
        try:
            return super()._reply_in(entry, question)
        except Fault:
            if not question.audience or isinstance(question, Chance):
                raise
            return question.usual()


@pytest.mark.parametrize(("name", "team"), SEATS)
def test_the_log_until_a_rule_discloses_something(name, team):
    """The same answers and dice are replayed with other secrets, for as long as they still fit."""
    ruleset, compared = RULESETS[name], 0
    for seed in range(40):
        setup = setup_for(ruleset, seed, strategy="random" if seed % 2 else None)
        viewer, luck = setup.seat_of(team).viewer, Random(seed)
        whole, happened = played(ruleset, setup)
        heard, scrambled_at, countdown = [], [], [luck.randrange(3)]
        other = Counterfactual(ruleset, setup, whole.journal, listen=heard.append)

        def look(_, other=other, luck=luck, viewer=viewer, heard=heard, at=scrambled_at, countdown=countdown):
            countdown[0] -= 1
            if countdown[0] == -1:
                scramble(other.game, viewer, luck)
                at.append(sum(map(viewer.hears, heard)))

        at_each_question(other, team, look)
        with suppress(Fault, Suspended):
            other.play(replay_only=True)
        logs = zip(filter(viewer.hears, happened), filter(viewer.hears, heard), strict=False)
        for truly, otherwise in list(logs)[scrambled_at[0] :] if scrambled_at else ():
            if truly != otherwise:
                assert discloses(truly) or discloses(otherwise)
                break
            compared += 1
    assert compared > 100


def test_fire_against_the_oiled_ship_shows_the_open_odds_until_it_has_failed():
    ruleset, chances = RULESETS["fast-times"], []

    def ask(asked):
        question = asked.question
        if question.name == "Victim":
            chances.append(question.details(question.read("Iron Wind")).prospects[0].attempt.chance)
            return question.read("Iron Wind")
        return question.read("Set A Fire") if question.name == "action" else suggested_answer(question)

    played(ruleset, setup_for(ruleset, people=["Newcomer"]), ask_person=ask)
    assert chances[:2] == [pytest.approx(0.55), 0]
