"""The game's own decks, as cards to cut out."""

from collections.abc import Iterator
from dataclasses import replace

from racedsl.analysis.constants import value_if_known
from racedsl.english.grammar.prose import Sentence, finished, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.rules.declarations import effect_flavour, effect_sentences
from racedsl.english.steps.cards import crossed_by
from racedsl.english.steps.statements import procedure_steps
from racedsl.model import expressions as x
from racedsl.model.cards import Deck
from racedsl.model.kinds import Audience, Basic, Ladder
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.statements import Block, Call
from racedsl_print.aids.cards.art import back
from racedsl_print.aids.cards.faces import Blanks, CardContent, Part, Tone, in_strips
from racedsl_print.aids.cards.fitting import playing_faces
from racedsl_print.aids.cards.pages import FOR_THE_GM, pages_html
from racedsl_print.aids.cards.placement import PlayingCard, deck_pages
from racedsl_print.aids.sheets.holdings import is_ticked_off
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import figure
from racedsl_print.typesetting.lines import RuleLine, lines_of

_MOST_COPIED = 216
"""Past this many cards, a deck that every team has is printed once, to be copied."""
_TONES: tuple[Tone, ...] = ("strong", "dark", "light")


def decks_html(job: Job) -> str:
    return _html(job, for_gm=False)


def gm_decks_html(job: Job) -> str:
    return _html(job, for_gm=True)


def _html(job: Job, *, for_gm: bool) -> str:
    size = job.look.card_size
    cards: list[PlayingCard] = []
    for number, deck in enumerate(job.ruleset.decks):
        if not (sets := _sets_for(deck, job, for_gm=for_gm)):
            continue
        reverse = back(deck.name, job.ruleset.title, number, size)
        fitted = [(playing_faces(each, size), each.copies) for each in deck_cards(deck, job)]
        cards += [PlayingCard(faces[0], reverse) for faces, copies in fitted for _ in range(copies)] * sets
        # A continuation is looked up, not shuffled in, so it has no back and no copies.
        cards += [PlayingCard(each, ()) for faces, _ in fitted for each in faces[1:]]
    title, warning = ("The GM's decks", FOR_THE_GM) if for_gm else ("Decks", "")
    return pages_html(deck_pages(cards, job.look), job, title, warning, playing=True)


def sets_of(deck: Deck, job: Job) -> int:
    """How many times over the deck is printed: once for each zone that starts with it."""
    return sum(_sets(deck, job))


def _sets(deck: Deck, job: Job) -> tuple[int, int]:
    """For the players, and for the teams that the GM plays."""
    ruleset = job.ruleset
    zones = [each for each in ruleset.team.fields.values() if each.contents is deck]
    held = [team.played_by_gm for team in job.teams for each in zones if team.has(each)]
    players = held.count(False) + len(zones) * max(ruleset.fewest_teams - len(job.teams), 0)
    players += sum(each.contents is deck for each in ruleset.shared.fields.values())
    if 0 < (players + held.count(True)) * sum(card.count for card in deck.cards) <= _MOST_COPIED:
        return players, held.count(True)
    return (0, 1) if any(held) and not players else (1, 0)


def _sets_for(deck: Deck, job: Job, *, for_gm: bool) -> int:
    if crossed_by(deck) or is_ticked_off(deck, job):
        return 0
    if deck in job.entries:
        return _sets(deck, job)[for_gm]
    return sets_of(deck, job) if for_gm and deck in job.secrets else 0


def deck_cards(deck: Deck, job: Job) -> list[CardContent]:
    return [_face(card, deck, job) for card in deck.cards]


def _face(card: Sheet, deck: Deck, job: Job) -> CardContent:
    fields = [each for each in deck.kind.fields.values() if each.stored and each.audience < Audience.GM]
    values = {each: card.values.get(each, value_if_known(each.start)) for each in fields if each.given}
    stats = {each: text for each, value in values.items() if (text := figure(value, each.type))}
    named = [deck.name] * (len(job.ruleset.decks) > 1)
    sort, tone = "".join(named), _TONES[0]
    # A lone ladder is the card's suit or side, and is shown in its head.
    match [each for each in values if isinstance(each.type, Ladder)]:
        case [suit] if isinstance(rung := values[suit], int):
            sort, tone = " · ".join((*named, stats.pop(suit))), _TONES[rung % len(_TONES)]
    texts = {each.name: stats.pop(each) for each in list(stats) if each.type is Basic.TEXT}
    flavour = [*job.flavour(card), *([texts.pop("Text")] if "Text" in texts else [])]
    lead: list[Part] = [
        replace(each, inline=True) for each in in_strips([(stat.name, text) for stat, text in stats.items()])
    ]
    lead += (RuleLine(phrase(text), phrase(name)) for name, text in texts.items())
    if len(card.effects) == 1:
        lead += (
            RuleLine(phrase(each), style="heading") for each in effect_flavour(card.effects, job.ruleset)
        )
    changing = [each for each in fields if not each.given and not each.quiet]
    boxes = tuple(each.name for each in changing if each.type is Basic.YES_NO)
    spaces = tuple(each.name for each in changing if each.type is not Basic.YES_NO)
    foot: tuple[Part, ...] = tuple(RuleLine(phrase(each), style="flavour") for each in flavour)
    if not card.effects:
        # Its text is then all that the card says.
        lead, foot = [*lead, *foot], ()
    foot += (Blanks(boxes, spaces),) if changing else ()
    brief = effect_sentences(card.effects, job.ruleset)
    in_full = (
        tuple(_spelled_out(card.effects, job.ruleset))
        if any(isinstance(each, Call) for each in card.effects)
        else brief
    )
    body = (*lead, *lines_of(in_full, numbered=len(in_full) > 2))
    # A card that is nothing but one short number bears it large.
    seal = "".join(stats.values()) if len(stats) == 1 and not card.effects else ""
    return CardContent(
        card.name,
        sort,
        tone,
        body,
        foot,
        brief=(*lead, *lines_of(brief)),
        copies=card.count,
        seal=seal * (len(seal) <= 3),
    )


def _spelled_out(effects: Block, ruleset: Ruleset) -> Iterator[Sentence]:
    """With the steps of each rule in place of its name."""
    for step in effects:
        told = effect_sentences((step,), ruleset)
        is_named = isinstance(step, Call) and any(step.procedure in each.mentions() for each in told)
        if is_named and isinstance(step, Call) and isinstance(step.subject, x.Subject | None):
            rule = step.procedure
            voice = Voice(ruleset, in_brief=True, folding=frozenset({rule}))
            voice = voice.giving((each.variable for each in rule.parameters), step.arguments)
            told = finished(procedure_steps(rule, voice)) or told
        yield from told
