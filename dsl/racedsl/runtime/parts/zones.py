"""Moves cards between zones. A zone's list is replaced, never changed, so a loop over one is safe."""

from collections.abc import Sequence
from dataclasses import replace

from racedsl.diagnostics.problems import listed
from racedsl.model.kinds import Audience
from racedsl.runtime.pieces import Piece, Team, Zone
from racedsl.runtime.questions.chance import DrawCards, cards_named
from racedsl.runtime.records import events
from racedsl.runtime.records.seats import Viewer
from racedsl.runtime.records.signals import RuleError
from racedsl.runtime.talking.asking import AskingGame
from racedsl.runtime.talking.narrator import team_name


def deal(
    game: AskingGame,
    actor: Team | None,
    count: int,
    source: Zone,
    target: Zone,
    refill: Zone | None,
    up_to: bool,
) -> list[Piece]:
    cards, spare = game.budget.walk(source.cards()), refill.cards() if refill else []
    count = min(count, len(cards) + len(spare)) if up_to else count
    if count > len(cards) + len(spare):
        hint = 'give it ", refilled from" a discard pile, or write "deal up to"'
        if refill:
            hint = (
                f"{refill.field.name} holds {len(spare)} more, and the rest are in other zones; "
                'to take as many as there are, write "deal up to"'
            )
        whose = f"{source.holder}'s " if source.holder.owner not in (None, actor) else ""
        raise RuleError(
            f"I can't deal {count} from {whose}{source.field.name}, which holds {len(cards)}", hint
        )
    drawn = _draw(game, actor, count, source, target) if cards and count > 0 else []
    if count > len(cards):
        if game.program.narrated:
            game.narrator.tell(events.Said(f"{source.field.name} is refilled.", False, team=team_name(actor)))
        _lay(spare, source)
        drawn = drawn + _draw(game, actor, count - len(cards), source, target, drawn)
    put(game, actor, drawn, target)
    return drawn


def _draw(
    game: AskingGame, actor: Team | None, count: int, source: Zone, target: Zone, drawn: Sequence[Piece] = ()
) -> list[Piece]:
    def left() -> list[Piece]:
        return [card for card in source.cards() if card not in drawn] if drawn else source.cards()

    if not game.program.ruled:
        return game.table.draw(source.field.name, left(), min(count, len(left())))

    def pose() -> DrawCards:
        team, audience, cards = target.holder.owner or actor, target.field.audience, left()
        whose = f"{source.holder}'s " if source.holder.owner not in (None, team) else ""
        return DrawCards(
            name=source.field.name,
            prompt=f"Draw {min(count, len(cards))} from {whose}{source.field.name} for {target.field.name}",
            team=team,
            gm_answers=team is None or not Viewer(frozenset([team.name])).sees(audience, target.holder.name),
            secret=bool(audience),
            plain=not audience,
            audience=audience,
            cards=cards,
            count=min(count, len(cards)),
            homes=game.maker.zones,
        )

    cards: list[Piece] = game.leave_to_chance(pose)
    return cards


def put(game: AskingGame, actor: Team | None, cards: Sequence[Piece], target: Zone) -> None:
    moving = list(dict.fromkeys(cards))
    if game.program.narrated and moving:
        _tell(game, actor, moving, target)
    game.budget.walk(target.cards())
    _lay(moving, target)


def _lay(moving: list[Piece], target: Zone) -> None:
    _lift(moving)
    for card in moving:
        card.zone, card.owner = target, target.holder.owner
    target.lay(target.cards() + moving)


def gather(home: Zone) -> None:
    _lift(home.deck)
    home.renew()
    home.lay(home.cards() + home.deck)


def lay_named(game: AskingGame, names: str, target: Zone) -> None:
    """For an example: the holder's own cards come first, and the shared ones next."""
    holders = (target.holder, game.shared, *game.teams)
    zones = [
        getattr(holder, slot)
        for holder in holders
        for slot in type(holder).__slots__
        if slot.endswith("_zone")
    ]
    cards = [card for zone in zones if zone.field.type == target.field.type for card in zone.cards()]
    if len(found := cards_named(wanted := names.split(", "), cards)) < len(wanted):
        raise RuleError("the game has too few of these cards", "name each no more often than its Count")
    _lay(found, target)


def _lift(cards: Sequence[Piece]) -> None:
    lifted = set(cards)
    for zone in dict.fromkeys(card.zone for card in cards):
        if zone is None:
            raise RuleError(
                "only a card from a deck can be put in a zone",
                'move these rows to a "deck", and give a zone ", starting with" it',
            )
        left = zone.cards().copy()
        if len(lifted) == 1:
            left.remove(cards[0])
        else:
            left = [card for card in left if card not in lifted]
        zone.lay(left)


def _tell(game: AskingGame, actor: Team | None, cards: Sequence[Piece], target: Zone) -> None:
    """Whoever can see where the cards go is told which they are, as is everyone if they lay in the open."""
    in_the_open = all(card.zone and card.zone.field.audience is Audience.EVERYONE for card in cards)
    audience = Audience.EVERYONE if in_the_open else target.field.audience
    taker = target.holder.owner or actor
    zones = dict.fromkeys(card.zone for card in cards)
    others = [zone for zone in zones if zone and zone.holder.owner and zone.holder.owner is not taker]
    laid = events.Laid(
        target.field.name,
        len(cards),
        tuple(map(str, cards)),
        listed(f"{zone.holder}'s {zone.field.name}" for zone in others) if taker else "",
        team=team_name(target.holder),
        actor=team_name(actor),
        audience=audience,
    )
    game.narrator.tell(laid)
    if audience:
        game.narrator.tell(replace(laid, cards=(), for_the_rest=True))
    # Whoever could see the cards before knows which have gone.
    for zone in (each for each in others if audience and each.field.audience is Audience.TEAM):
        lost = f"Loses {listed(str(card) for card in cards if card.zone is zone)}."
        game.narrator.tell(events.Said(lost, False, team=team_name(zone.holder), audience=Audience.TEAM))
