"""Replaces all that one seat can't see with a guess."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece
from racedsl.runtime.records.seats import Viewer
from racedsl.runtime.records.signals import CutShort, RuleError
from racedsl.runtime.talking.narrator import team_name

# A secret whose rule is long over may no longer make sense.
_STALE = (CutShort, RuleError, ArithmeticError, AttributeError, IndexError, NameError, ValueError)


class Guesser:
    def __init__(self, game: Game, viewer: Viewer) -> None:
        """The game stands at the open question."""
        self.game, self.viewer = game, viewer
        self._fixed = set[Field]().union(*game.ruleset.secrets.fixing.values())
        self._zones = [zone for zone in game.maker.zones if not self._sees(zone.holder, zone.field)]
        self._stats = [
            (piece, field, game.rules.slots[field])
            for piece in (*game.pieces, *game.maker.made)
            for field in game.maker.kind_of(piece).fields.values()
            if field.audience and field.stored and not (field.zone or field.members)
            if field.given or field in game.rules.changing or game.program.ruled or self._is_unknown(field)
            if not self._sees(piece, field)
        ]
        self._noted: list[list[Any]] = []

    def _sees(self, holder: Piece, field: Field) -> bool:
        return self.viewer.sees(field.audience, team_name(holder))

    def _is_unknown(self, field: Field) -> bool:
        """Whether the players' rules leave out how it starts."""
        return field.audience is Audience.GM or field in self._fixed

    @property
    def has_unseen_stats(self) -> bool:
        return bool(self._stats)

    @contextmanager
    def putting_back(self) -> Iterator[None]:
        """Restoring a game leaves alone the stats that no rule changes, but guesses change those too."""
        truth = self._read()
        try:
            yield
        finally:
            for (piece, field, slot), value in zip(self._stats, truth, strict=True):
                if field not in self.game.rules.changing:
                    setattr(piece, slot, value)

    @contextmanager
    def blindfolded(self) -> Iterator[None]:
        """A game that is lined up forgets what the sheets say in secret."""
        with self.putting_back():
            self._write([self._without_sheet(*each) for each in self._stats])
            yield

    def _without_sheet(self, piece: Piece, field: Field, slot: str) -> Any:
        game = self.game
        if self._is_unknown(field) and (guess := self._any_value(field)) is not None:
            return guess
        if not field.given:
            return getattr(piece, slot)
        if isinstance(field.type, ListOf):
            return []
        if field.start:
            return game.rules.starts[field](piece)
        # With no usual value, the best guess is that it is like one of our own.
        alike = (each for each in game.pieces if type(each) is type(piece) and self._sees(each, field))
        return next((getattr(each, slot) for each in alike), game.maker.blank(field))

    def _any_value(self, field: Field) -> Any:
        luck = self.game.luck
        if isinstance(field.type, Ladder):
            return luck.randrange(len(field.type.rungs))
        if field.type in (Basic.NUMBER, Basic.FRACTION):
            # Many hidden numbers are counts from 0.
            return max(0, luck.randint(-10, 20))
        if field.type is Basic.YES_NO:
            return luck.random() < 1 / 3
        if isinstance(field.type, Kind) and field in self._fixed:
            kind_of = self.game.maker.kind_of
            return luck.choice(
                [each for each in self.game.pieces if kind_of(each).is_a(field.type)] or [None]
            )
        return self.game.maker.blank(field) if isinstance(field.type, Basic) else None

    def note_stats(self) -> None:
        self._noted.append(self._read())

    def _read(self) -> list[Any]:
        return [getattr(piece, slot) for piece, _, slot in self._stats]

    def _write(self, values: Sequence[Any]) -> None:
        for (piece, _, slot), value in zip(self._stats, values, strict=True):
            setattr(piece, slot, value)
        self.game.forget_derived()

    def make_up_secrets(self, shown: Sequence[Any]) -> None:
        """`shown` are the options of the open question, which the seat sees wherever they lie."""
        game = self.game
        if self._noted:
            self._write(game.luck.choice(self._noted))
            self._keep_revealed()
        if self._zones:
            self._redeal(shown)
        # Which secrets the rules have come to is a secret too, and must not sway the luck.
        seed = game.luck.getrandbits(32)
        for name, (team, guess) in list(game.secrets.items()):
            if not self.viewer.sees(Audience.TEAM if team else Audience.GM, team_name(team)):
                game.luck.seed(f"{seed} {name if isinstance(name, str) else team_name(team)}")
                with suppress(*_STALE):
                    guess()
        game.luck.seed(seed)

    def _keep_revealed(self) -> None:
        for piece, field, slot in self._stats:
            for feature in self.game.ruleset.features:
                if feature.holder is field and (piece, feature) in self.game.revealed:
                    held = getattr(piece, slot)
                    is_list = isinstance(held, list)
                    setattr(
                        piece, slot, list(dict.fromkeys([*held, feature.rung])) if is_list else feature.rung
                    )
        self.game.forget_derived()

    def _redeal(self, shown: Sequence[Any]) -> None:
        """The unseen cards of each deck change places, and lose whatever was done to them."""
        game, moved = self.game, dict[Piece, Piece]()
        unseen = [card for zone in self._zones for card in zone.cards() if card not in shown]
        is_unseen = set(unseen)
        for home in (zone for zone in game.maker.zones if zone.deck):
            cards = [card for card in home.deck if card in is_unseen]
            game.maker.renew(cards)
            of_deck = set(cards)
            game.luck.shuffle(cards)
            moved.update(zip((card for card in unseen if card in of_deck), cards, strict=True))
        for zone in self._zones:
            zone.lay([moved.get(card, card) for card in zone.cards()])
            for card in zone.cards():
                card.zone, card.owner = zone, zone.holder.owner
        game.redealt = lambda dealt: (
            [moved.get(card, card) for card in dealt] if isinstance(dealt, list) else moved.get(dealt, dealt)
        )
        game.forget_derived()
