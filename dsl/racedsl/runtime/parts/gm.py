"""Carries out the GM's rulings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from racedsl.dice import DiceError, parse_dice
from racedsl.model.kinds import Audience, Declared, Field, Kind, ListOf
from racedsl.model.values import read_value, shown
from racedsl.runtime.parts.roller import GMS_WORD, Roller, amount_of
from racedsl.runtime.parts.zones import put
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.forms import distinct
from racedsl.runtime.records import events
from racedsl.runtime.records import rulings as r
from racedsl.runtime.records.attempts import Attempt, Part
from racedsl.runtime.records.signals import GameOver, Misfit, TurnOver
from racedsl.runtime.strategies import LOOKAHEAD, stand_in
from racedsl.runtime.talking.asking import AskingGame
from racedsl.runtime.talking.narrator import audience_of, team_name

SHARED = "shared"

T = TypeVar("T")
D = TypeVar("D", bound=Declared)


def _named(name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise Misfit(f'they have no "{name}"')
    return known[name]


def _by_name(declared: Iterable[D]) -> dict[str, D]:
    return {each.name: each for each in declared}


def thing_kind(field: Field) -> Kind | None:
    """The kind of thing that a stat holds, one or many."""
    item = field.type.item if isinstance(field.type, ListOf) else field.type
    return item if isinstance(item, Kind) else None


class Gm:
    def __init__(self, game: AskingGame, roller: Roller, move: Callable[[Team, int], None]) -> None:
        self.game, self._roller, self._move = game, roller, move
        self.seating: tuple[r.HandOver | r.SwitchDice, ...] = ()
        self.rerolls = 0
        self.teams_of: Callable[[str], Iterable[str]] = lambda seat: ()

    def remember(self) -> Callable[[], None]:
        kept = self.seating, self.rerolls, self._roller.waiting

        def restore() -> None:
            self.seating, self.rerolls, self._roller.waiting = kept

        return restore

    def holders(self) -> dict[str, Piece]:
        """Everything that has stats, each by a name that is its own for the whole game."""
        game = self.game

        def name(piece: Piece) -> str:
            if game.maker.kind_of(piece).member and piece.owner and not piece.zone:
                return f"{piece.name} of {piece.owner.name}"
            return SHARED if piece is game.shared else piece.name

        pieces = list(dict.fromkeys([*game.teams, *game.pieces, *game.maker.made]))
        return dict(zip(distinct(map(name, pieces)), pieces, strict=True))

    def _team(self, name: str) -> Team:
        return _named(name, self.game.teams_by_name)

    def _stat(self, piece: Piece, name: str) -> Field:
        return _named(name, self.game.maker.kind_of(piece).fields)

    def _tell(self, ruling: r.Ruling, was: str = "", **who: Any) -> None:
        self.game.narrator.tell(events.Ruled(ruling, was, **who))

    def carry_out(self, ruling: r.Ruling, *, in_a_turn: bool) -> None:
        game = self.game
        cause, game.narrator.cause = game.narrator.cause, ""
        try:
            game.secrecy.in_the_open(self._apply)(ruling)
        except TurnOver:
            # A rule that is used out of its place has no turn of its own to end.
            if in_a_turn and not isinstance(ruling, r.UseRule):
                raise
        except DiceError as error:
            raise Misfit(error.message) from None
        finally:
            game.narrator.cause = cause

    def _apply(self, ruling: r.Ruling) -> None:
        game = self.game
        if not isinstance(ruling, r.SetStat | r.Note | r.Reroll):
            self._tell(ruling)
        match ruling:
            case r.GmAction():
                game.rules.gm_actions[_named(ruling.action, _by_name(game.rules.gm_actions))][1]()
            case r.UseRule():
                self._use(ruling)
            case r.SetStat():
                self._set(ruling)
            case r.MoveTeam():
                if not game.ruleset.course:
                    raise Misfit("they have no course")
                self._move(self._team(ruling.team), ruling.distance)
                game.rules.test_triggers()
            case r.MoveCard():
                holders = self.holders()
                holder = _named(ruling.holder, holders)
                zones = {each.field.name: each for each in game.maker.zones if each.holder is holder}
                put(game, None, [_named(ruling.card, holders)], _named(ruling.zone, zones))
                game.rules.test_triggers()
            case r.Withdraw():
                game.leave(self._team(ruling.team), "Withdrawn")
                game.rules.test_triggers()
            case r.CallTheGame():
                game.ending = "Ended by the GM"
                game.named_winners = list(map(self._team, ruling.winners)) or None
                raise GameOver
            case r.Adjust():
                if ruling.part in ("roll", "target"):
                    amount_of(ruling)
                self._roller.waiting += (ruling,)
            case r.Reroll():
                self.rerolls += 1
            case r.Judge():
                self._judge(ruling)
            case r.Note():
                self._tell(ruling, audience=Audience.GM if ruling.private else Audience.EVERYONE)
            case r.HandOver() | r.SwitchDice():
                self._reseat(ruling)
            case r.PassOver():
                pass
            case _:
                assert_never(ruling)

    def _use(self, ruling: r.UseRule) -> None:
        usable = self.game.rules.usable
        rule = _named(ruling.rule, _by_name(usable))
        if len(ruling.numbers) != len(rule.parameters) or bool(rule.subject) != bool(ruling.team):
            raise Misfit(f"{rule.name} is used in another way")
        usable[rule](*([self._team(ruling.team)] if ruling.team else []), *ruling.numbers)

    def _set(self, ruling: r.SetStat) -> None:
        game, holders = self.game, self.holders()
        piece = _named(ruling.holder, holders)
        field = self._stat(piece, ruling.stat)
        if field not in game.rules.setters:
            raise Misfit(f"{field.name} can't be set")
        before = shown(game.maker.read(piece, field), field.type)
        game.rules.setters[field](piece, self._value(ruling.value, field, holders))
        after = shown(game.maker.read(piece, field), field.type)
        told = replace(ruling, holder=str(piece) if piece.zone or piece is piece.owner else ruling.holder)
        self._tell(
            replace(told, value=after), before, team=team_name(piece), audience=audience_of(piece, field)
        )
        if game.program.narrated:
            game.narrator.watch(piece.owner)
        game.rules.test_triggers()

    def _value(self, written: str | list[str], field: Field, holders: Mapping[str, Piece]) -> Any:
        if kind := thing_kind(field):
            kind_of = self.game.maker.kind_of
            fitting = {name: piece for name, piece in holders.items() if kind_of(piece).is_a(kind)}
            things = [_named(name, fitting) for name in written]
            return things if isinstance(field.type, ListOf) else next(iter(things), None)
        try:
            value = read_value(str(written), field.type)
        except ValueError as needed:
            raise Misfit(f'"{written}" is not {needed}') from None
        return list(value) if isinstance(value, tuple) else value

    def _judge(self, ruling: r.Judge) -> None:
        if not ruling.dice:
            return
        game, dice = self.game, parse_dice(ruling.dice)
        roller = self._team(ruling.team) if ruling.team else game.shared
        if ruling.target is None:
            dice, throw = self._roller.plain(dice, "", roller)
            game.narrator.tell(events.Rolled("", dice, throw, team=ruling.team))
            return
        parts = (Part("", dice),), (Part("", ruling.target),)
        attempt = Attempt(GMS_WORD, dice, ruling.target, 0, None, ruling.team or "", *parts)
        attempt, throw = self._roller.attempt(attempt, roller)
        game.narrator.tell(events.Checked(attempt, throw, attempt.read(throw), "", team=ruling.team))

    def _reseat(self, ruling: r.HandOver | r.SwitchDice) -> None:
        game = self.game
        self.seating += (ruling,)
        if isinstance(ruling, r.HandOver) and ruling.bot:
            if ruling.bot != LOOKAHEAD and ruling.bot not in game.rules.bots:
                raise Misfit(f'they have no strategy "{ruling.bot}"')
            for team in map(self._team, self.teams_of(ruling.seat)):
                team.bot = game.rules.bots[stand_in(game.ruleset, team.sheet, ruling.bot)]
