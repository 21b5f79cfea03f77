"""The questions that find the stat or the card that the GM wants to change."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from racedsl.model.kinds import Basic, Field, Ladder, ListOf
from racedsl.model.values import LARGEST_NUMBER, read_value, shown
from racedsl.play.asking import Asker
from racedsl.runtime import views
from racedsl.runtime.game import Game
from racedsl.runtime.operations import as_list
from racedsl.runtime.parts.gm import thing_kind
from racedsl.runtime.pieces import Piece, Zone
from racedsl.runtime.records import rulings as r
from racedsl.runtime.records.seats import Viewer


def _names(game: Game) -> dict[Piece, str]:
    return {piece: name for name, piece in game.gm.holders().items()}


def _stats(game: Game, piece: Piece) -> dict[Field, list[Piece]]:
    """Those that can be set, and those that hold members or cards with such stats, which are given too."""
    found: dict[Field, list[Piece]] = {}
    for field in filter(piece.sheet.has, game.maker.kind_of(piece).fields.values()):
        if field in game.rules.setters:
            found[field] = []
        elif field.stored and _holds_things_with_stats(game, field) and game.maker.read(piece, field):
            found[field] = game.maker.read(piece, field)
    return found


def _holds_things_with_stats(game: Game, field: Field) -> bool:
    kind = thing_kind(field)
    return bool(kind and game.rules.setters.keys() & kind.fields.values())


def change_a_stat(asker: Asker, game: Game, viewer: Viewer) -> r.Ruling:
    groups: dict[str, list[Any]] = {"Shared": [game.shared]}
    if game.ruleset.course:
        groups |= {"A place": game.streets.places, "A stretch": game.streets.stretches}
    holders: dict[Any, str] = {(team,): str(team) for team in game.teams}
    holders |= {tuple(pieces): name for name, pieces in groups.items() if pieces and _stats(game, pieces[0])}
    pieces = asker.one("Whose?", holders)
    while True:
        piece = pieces[0] if len(pieces) == 1 else asker.one("Which?", {each: str(each) for each in pieces})
        stats = _stats(game, piece)
        field = asker.one(
            "Which stat? Those that are worked out follow by themselves.",
            {field: field.name for field in stats},
            about={
                each: "…" if inside else views.stat(game, viewer, piece, each)
                for each, inside in stats.items()
            }.__getitem__,
        )
        if not (pieces := stats[field]):
            return _setting(asker, game, piece, field)


def _setting(asker: Asker, game: Game, piece: Piece, field: Field) -> r.SetStat:
    holder, now = _names(game)[piece], game.maker.read(piece, field)
    prompt = f"What is {field.name} now?"
    if field.type not in (Basic.NUMBER, Basic.FRACTION):
        return r.SetStat(holder, field.name, _new_value(asker, game, field, now, prompt))
    how = f"It is {shown(now, field.type)}. Type a value (=-5 if below 0), or a change: +5, -5."
    return asker.fill(
        prompt,
        lambda text: r.SetStat(holder, field.name, _changed(now, text, field), text * _is_a_change(text)),
        how,
    )


def made_again(ruling: r.SetStat, game: Game) -> r.SetStat | None:
    """A change counts from what the stat is now. None if it can't be made."""
    if not ruling.change:
        return ruling
    try:
        piece = game.gm.holders()[ruling.holder]
        field = game.maker.kind_of(piece).fields[ruling.stat]
        return replace(ruling, value=_changed(game.maker.read(piece, field), ruling.change, field))
    except (KeyError, ValueError):
        return None


def _new_value(asker: Asker, game: Game, field: Field, now: Any, prompt: str) -> str | list[str]:
    if kind := thing_kind(field):
        names = {each: name for each, name in _names(game).items() if game.maker.kind_of(each).is_a(kind)}
        if isinstance(field.type, ListOf):
            return [names[each] for each in asker.some(prompt, names, now)]
        options: dict[Piece | None, str] = {None: "none"}
        options.update(names.items())
        return [names[each] for each in as_list(asker.one(prompt, options, now))]
    match field.type:
        case ListOf(Ladder(rungs=rungs)):
            return shown(asker.some(prompt, dict(enumerate(rungs)), now), field.type)
        case Ladder(rungs=rungs):
            return rungs[asker.one(prompt, dict(enumerate(rungs)), now)]
        case Basic.YES_NO:
            return shown(asker.one(prompt, {True: "yes", False: "no"}, now), field.type)
    how = f"It is {shown(now, field.type) or 'empty'}."
    return asker.fill(prompt, lambda text: shown(read_value(text, field.type), field.type), how)


def _is_a_change(text: str) -> bool:
    return text[0] in "+-−–"


def _changed(now: int | Fraction, text: str, field: Field) -> str:
    number: Any = read_value(re.sub(r"[=\s]", "", text), field.type)
    value = number + now * _is_a_change(text)
    if abs(value) > LARGEST_NUMBER:
        raise ValueError("within 15 digits")
    return shown(value, field.type)


def move_a_card(asker: Asker, game: Game) -> r.Ruling:
    def label(zone: Zone) -> str:
        return f"{zone.field.name} of {zone.holder}" if zone.holder is not game.shared else zone.field.name

    def size(zone: Zone) -> str:
        return f"holds {len(zone.cards())}"

    zones = {zone: label(zone) for zone in game.maker.zones if zone.holder.sheet.has(zone.field)}
    source = asker.one(
        "From where?", {zone: name for zone, name in zones.items() if zone.cards()}, about=size
    )
    card = asker.one("Which card?", {card: str(card) for card in source.cards()})
    fitting = {
        zone: name
        for zone, name in zones.items()
        if zone.field.type == source.field.type and zone is not source
    }
    target, names = asker.one("To where?", fitting, about=size), _names(game)
    return r.MoveCard(names[card], names[target.holder], target.field.name)
