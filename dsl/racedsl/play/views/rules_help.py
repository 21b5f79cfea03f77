"""The rules in the rulebook's words, as one viewer may read them during play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from racedsl.diagnostics.source import loose
from racedsl.english.grammar.prose import Entry
from racedsl.english.rules.contents import contents
from racedsl.english.rules.declarations import Explained, card_entry, explain
from racedsl.english.rules.order import order_of_play
from racedsl.english.rules.tables import roll_range, row_effects, row_texts
from racedsl.model.kinds import Declared, Ladder
from racedsl.model.ruleset import Chart, Check, Offer, Procedure, Ruleset, Table
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.runners.journalled import OpenQuestion
from racedsl.runtime import views
from racedsl.runtime.game import Game
from racedsl.runtime.questions.forms import Choice
from racedsl.runtime.records.seats import Viewer


@dataclass(frozen=True)
class HelpTopic:
    entry: Entry
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    """Of a table, a ladder or a chart."""


@lru_cache(maxsize=4)
def _rulebook(ruleset: Ruleset, secrets: bool) -> dict[object, HelpTopic]:
    book: dict[object, HelpTopic] = {
        each.title: HelpTopic(each) for each in order_of_play(ruleset, secrets=secrets)
    }
    for declared, entry in contents(ruleset, secrets=secrets).items():
        book[declared] = HelpTopic(entry, *_grid(declared, ruleset, secrets))
    return book


def _grid(
    declared: Explained, ruleset: Ruleset, secrets: bool
) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    match declared:
        case Table():
            effects = (
                " ".join(map(str, row_effects(row, declared, ruleset, secrets=secrets)))
                for row in declared.rows
            )
            rows = zip(declared.rows, effects, strict=True)
            headings = ("Roll", *declared.text_headings, "Effect")
            return headings, tuple(
                (roll_range(row), *row_texts(row, ruleset), effect) for row, effect in rows
            )
        case Chart():
            cells = zip(declared.rows.rungs, declared.cells, strict=True)
            headings = ("", *declared.columns.rungs)
            return headings, tuple(
                (rung, *(shown(cell, declared.type) for cell in row)) for rung, row in cells
            )
        case Ladder() if declared.columns:
            columns = declared.columns.values()
            return (declared.name, *declared.columns), tuple(
                (name, *(shown(each.values[rung], each.type) for each in columns))
                for rung, name in enumerate(declared.rungs)
            )
    return (), ()


def rulebook_for(game: Game, viewer: Viewer) -> dict[object, HelpTopic]:
    """The public rules, with the secret features and the cards that the viewer knows of."""
    ruleset = game.ruleset
    book = dict(_rulebook(ruleset, viewer.gm))
    for holder in (game.shared, *game.teams):
        for feature in views.features_in_force(game, viewer, holder):
            book.setdefault(feature, HelpTopic(explain(feature, ruleset)))
    for card in (card for team in game.teams for card in views.cards_held(game, viewer, team)):
        if (entry := card_entry(card, ruleset)).steps or entry.flavour:
            book[card] = HelpTopic(entry)
    return book


def rules_at_hand(game: Game, viewer: Viewer, asked: OpenQuestion, only: str = "") -> list[HelpTopic]:
    """What the question is about, and the checks that it leads to. `only` is one option's label."""
    book, question = rulebook_for(game, viewer), asked.question
    labels = [only] if only else question.labels if isinstance(question, Choice) else []
    offered = [key for label in labels for key in _called(book, label.rpartition(" ×")[0] or label)]
    named = [key for key in _called(book, question.name) if isinstance(key, Offer | Check | Table)]
    keys = [*named, *(key for key in offered if question.name == "action" or not isinstance(key, Procedure))]
    if not (keys and (only or question.name == "action")):
        # A check's outcomes are known by the check and the result together.
        in_general = "Each Round" if game.round or question.name == "round" else "Setting Up"
        rules = (rule[0] if isinstance(rule, tuple) else rule for rule in asked.rules)
        keys += [next((rule for rule in rules if rule in book), in_general)]
    keys = [key for key in keys if key in book]
    led_to = [each for key in keys for each in book[key].entry.mentions() if each in book]
    keys += [each for each in led_to if isinstance(each, Check | Chart)]
    keys += [
        each
        for key in keys
        if isinstance(key, Sheet)
        for each in book[key].entry.mentions()
        if isinstance(each, Procedure) and each in book
    ]
    return _in_play([book[key] for key in dict.fromkeys(keys)])


def _called(book: dict[object, HelpTopic], name: str) -> list[object]:
    return [key for key, topic in book.items() if loose(topic.entry.title) == loose(name)]


def look_up(game: Game, viewer: Viewer, name: str) -> list[HelpTopic]:
    """The rules of that name, or else those with a word that starts so."""
    book = rulebook_for(game, viewer)
    found = _called(book, name) or [
        key for key in book if f" {loose(name)}" in f" {loose(book[key].entry.title)}"
    ]
    return [book[key] for key in found]


def _in_play(topics: Iterable[HelpTopic]) -> list[HelpTopic]:
    """How the author settled doubtful points is for those who look a rule up."""
    return [replace(topic, entry=replace(topic.entry, rulings=())) for topic in topics]


def further_reading(topics: Sequence[HelpTopic]) -> list[str]:
    titles = {topic.entry.title for topic in topics}
    mentioned: Iterable[Declared] = (each for topic in topics for each in topic.entry.mentions())
    worth = (each.name for each in mentioned if isinstance(each, Procedure | Check | Offer | Table | Ladder))
    return [name for name in dict.fromkeys(worth) if name not in titles]
