"""Stats, cards and features as a board holds them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from racedsl.analysis.reads import reads_of
from racedsl.english.rules.declarations import effect_in_words, explain
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, SymbolDie
from racedsl.model.ruleset import Feature, Ruleset
from racedsl.model.sheets import Sheet
from racedsl.play.views.board_views import Card, Level, Stat
from racedsl.runtime import views
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece
from racedsl.runtime.records.seats import EVERYONE, Viewer
from racedsl.runtime.talking.narrator import flavour_of, team_name


def stats_of(game: Game, viewer: Viewer, piece: Piece, fields: Iterable[Field]) -> tuple[Stat, ...]:
    """Less those of other sides."""
    return tuple(
        stat_of(game, viewer, piece, field) for field in fields if views.has_stat(game, viewer, piece, field)
    )


def board_stats(game: Game, viewer: Viewer, piece: Piece, fields: Iterable[Field]) -> tuple[Stat, ...]:
    """A pile that is hidden from all lies face down on the GM's board too."""
    return tuple(
        stat_of(game, EVERYONE if field.zone and field.audience is Audience.GM else viewer, piece, field)
        for field in fields
        if views.has_stat(game, viewer, piece, field)
    )


def stat_of(game: Game, viewer: Viewer, piece: Piece, field: Field) -> Stat:
    text = _one_line(views.stat(game, viewer, piece, field, brief=True))
    value = views.value_of(game, piece, field)
    seen = viewer.sees(field.audience, team_name(piece))
    if field.zone:
        cards = _cards(game, viewer, value) if seen else ()
        return Stat(field.name, text, blank=not value, cards=cards, unseen=0 if seen else len(value))
    numeric = field.type in (Basic.NUMBER, Basic.FRACTION)
    if not seen or not text:
        return Stat(field.name, text, numeric, blank=not text)
    blank = value is None or value is False or value in ([], ())
    return Stat(
        field.name, text, numeric, blank, None if blank else _level(game, viewer, piece, field, value)
    )


def climbed_ladder(game: Game, field: Field) -> Ladder | None:
    """The ladder that a stat moves on. A side or a die's symbol is a rung too, but has no height."""
    if isinstance(field.type, Ladder) and not isinstance(field.type, SymbolDie):
        return field.type if field.formula or field in game.rules.changing else None
    return None


def _level(game: Game, viewer: Viewer, piece: Piece, field: Field, value: int) -> Level | None:
    if ladder := climbed_ladder(game, field):
        return Level(value + 1, len(ladder.rungs), None)
    if not field.track or not viewer.sees(reads_of(field.start, field.track.end).audience, team_name(piece)):
        return None
    ends = [getattr(piece, f"{game.rules.slots[field]}_{end}") for end in ("start", "end")]
    if None in ends or ends[0] == ends[1]:
        return None
    low, high = sorted(ends)
    return Level(value - low, high - low, high)


def _cards(game: Game, viewer: Viewer, pieces: Iterable[Piece]) -> tuple[Card, ...]:
    copies = Counter(_card(game, viewer, piece) for piece in pieces)
    return tuple(card if count == 1 else replace(card, copies=count) for card, count in copies.items())


def _card(game: Game, viewer: Viewer, piece: Piece) -> Card:
    facts = stats_of(game, viewer, piece, _card_fields(game.maker.kind_of(piece)))
    return Card(str(piece), 1, facts, *_card_words(piece.sheet, game.ruleset))


@lru_cache(maxsize=64)
def _card_fields(kind: Kind) -> list[Field]:
    """Less those that its name already tells, such as a rank and a suit."""
    naming = kind.fields.get("Name")
    told = {naming, *reads_of(naming.formula).fields} if naming else set()
    return [field for field in views.sheet_stats(kind) if field.stored and field not in told]


@lru_cache(maxsize=10_000)
def _card_words(card: Sheet, ruleset: Ruleset) -> tuple[str, str]:
    return _one_line(effect_in_words(card.effects, ruleset)), _one_line(flavour_of(card))


def features_of(game: Game, viewer: Viewer, holder: Piece) -> tuple[Card, ...]:
    return tuple(_feature(each, game.ruleset) for each in views.features_in_force(game, viewer, holder))


@lru_cache(maxsize=256)
def _feature(feature: Feature, ruleset: Ruleset) -> Card:
    entry = explain(feature, ruleset, secrets=False)
    effect = _one_line(" ".join(map(str, (*entry.terms, *entry.steps))))
    return Card(feature.name, effect=effect, flavour=_one_line(" ".join(entry.flavour)))


def _one_line(text: str) -> str:
    return " ".join(text.split())
