"""One game's state, and its course from set-up to results."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from random import Random
from typing import Any

from racedsl.diagnostics.problems import Fault, Problem
from racedsl.diagnostics.source import Span
from racedsl.dice import Dice
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Feature, Procedure
from racedsl.model.secrets import Secret
from racedsl.model.sheets import Sheet
from racedsl.runtime import events
from racedsl.runtime.counts import Common
from racedsl.runtime.course import positions
from racedsl.runtime.course.spaces import Spaces
from racedsl.runtime.course.streets import Streets
from racedsl.runtime.failures import as_fault
from racedsl.runtime.game_table import GameTable
from racedsl.runtime.gm.carrying_out import Gm
from racedsl.runtime.limits import MOST_ROUNDS, Budget
from racedsl.runtime.narrator import Narrator, flavour_of, team_name
from racedsl.runtime.pauses import Pauses
from racedsl.runtime.piece_maker import PieceMaker
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.program import Program
from racedsl.runtime.questions import asking
from racedsl.runtime.questions.strategies import Action, MenuPicker
from racedsl.runtime.rolls.attempts import Throw
from racedsl.runtime.rolls.roller import Roller
from racedsl.runtime.secrecy import Secrecy
from racedsl.runtime.signals import CutShort, GameOver, TurnOver
from racedsl.runtime.turns import Turns


class Stuck(Fault):
    """The game went on past the limit on rounds."""


class Game:
    """Generated code reaches everything outside itself through this, as `g`."""

    streets: Streets | Spaces

    ask = asking.ask
    choose_action = asking.choose_action
    leave_to_chance = asking.leave_to_chance
    together = asking.together
    move_toward = positions.move_toward
    nearest_rival = positions.nearest_rival
    race_position = positions.race_position

    def __init__(
        self,
        program: Program,
        sheets: Sequence[Sheet],
        strategies: Sequence[str | None],
        table: GameTable,
        luck: Random | None = None,
    ) -> None:
        """`luck` rolls the dice of a silent game; a narrated one asks its table."""
        self.program, self.ruleset = program, program.ruleset
        self.table = table
        self.luck = luck or Random(0)
        self.narrator = Narrator(self)
        self.round = 0
        self.budget = Budget(lambda: self.round)
        self.turns, self.secrecy, self.pauses = Turns(self), Secrecy(self), Pauses(self)
        self.roller, self.gm = Roller(self), Gm(self)
        self.rules = program.bring_to_life(self)
        self.maker = PieceMaker(self.rules)
        self.secrets: dict[object, tuple[Team | None, Callable[[], None]]] = {}
        """For each secret that rules hold between steps: the team that sees it, and a way to make one up."""
        self.put_off: dict[tuple[Callable[..., None], tuple[Team, ...]], None] | None = None
        """While a trigger's steps run, the tests of other triggers that wait for their end."""
        self.give_again: dict[str, Callable[[], list[Any]]] = {}
        """For each rule that may be handed a secret: works out afresh what it was last handed."""
        self.is_guessing = False
        """A bot imagines this game, and must not learn a secret from the words of a step."""
        self.redealt: Callable[[Any], Any] = lambda cards: cards
        """While secrets are made up: what now lies where this card, or list of cards, lay."""
        self.stopped_at: dict[Team | None, Span] = {}
        """In an example, the step that took each team out of play; under None, that which ended the game."""
        self._final_ranks: dict[Team, int] | None = None
        with self.explaining():
            self.shared = self.maker.make(Piece, self.ruleset.shared, Sheet(name=""))
            self.teams = [self.maker.make(Team, self.ruleset.team, sheet) for sheet in sheets]
            self.teams_by_name = {team.name: team for team in self.teams}
            if (course := self.ruleset.course) and not course.scatter:
                self.streets = (Spaces if course.word == "board" else Streets)(self, course)
        self.pieces = list(self.maker.made)
        """All but the places that are scattered afresh for each game."""
        self._at_table: list[MenuPicker] = [
            partial(self._choose_silently, number) for number in range(len(self.rules.menus))
        ]
        self.quick = False
        self.hand_to_bots(strategies)
        self._restore, self._restore_turns = self.rules.remember(self.pieces), self.turns.remember()
        self._restore_rulings = self.gm.remember()

    @cached_property
    def cards_called(self) -> dict[str, list[Piece]]:
        cards = defaultdict(list)
        for card in (card for zone in self.maker.zones for card in zone.deck):
            cards[card.group].append(card)
        return cards

    def forget_derived(self) -> None:
        """After stats are changed from outside the rules."""
        self.rules.forget()
        for team in self.teams:
            for slot in self.rules.cached_slots:
                setattr(team, slot, None)

    def hand_to_bots(self, strategies: Sequence[str | None]) -> None:
        for team, strategy in zip(self.teams, strategies, strict=True):
            team.bot = self.rules.bots[strategy]
        self.skip_the_table(self.quick)

    def skip_the_table(self, quick: bool) -> None:
        """Let silent rules roll and ask their bots directly, which draws the same luck as a SilentTable."""
        self.quick = self.rules.namespace["quick"] = quick
        for team in self.teams:
            team.menus = team.bot.menus if quick else self._at_table

    def _choose_silently(self, number: int, actor: Piece) -> Action:
        assert actor.owner
        return self.choose_action(number, actor.owner, actor, None)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if found := as_fault(error, self.program, self.round):
                raise found from None
            raise

    def line_up(self) -> None:
        """Put everything as it is before set-up, however the last game ended."""
        self._restore()
        self.maker.made.clear()
        self.round, self.setting_up, self.over = 0, False, False
        self.round_is_played = True
        """False if a trigger ends the game as the round begins."""
        self.budget.start_game()
        self._restore_turns()
        if self.program.ruled:
            self._restore_rulings()
        self._final_ranks = None
        self.active = self.teams
        """Replaced, never changed, so that a loop over it is safe from teams that leave."""
        self.ending: str | None = None
        self.named_winners: list[Team] | None = None
        self.revealed: set[tuple[Piece, Feature]] = set()
        for team in self.teams:
            team.playing, team.finishing_round, team.out_because = True, None, None
        if course := self.ruleset.course:
            if course.scatter:
                self.streets = Streets(self, course)
            for team in self.teams:
                self.streets.line_up(team)
        if self.program.narrated:
            self._end_secrecy()
            self.narrator.start_watching()

    def _end_secrecy(self) -> None:
        self.secrecy.reset()
        self.pauses.reset()

    def play(self, before_round: Callable[[], None] | None = None) -> None:
        # A plain "try" is quicker than "with", and a short game takes only microseconds.
        try:
            self.line_up()
            self.play_on(before_round, set_up=True)
        except Exception:
            with self.explaining():
                raise

    def play_on(self, before_round: Callable[[], None] | None = None, *, set_up: bool = False) -> None:
        """From the line-up, or from between two rounds, to the end."""
        try:
            if set_up:
                self._set_up()
            self._play_rounds(before_round)
        except GameOver:
            self.narrator.new_round = None
            self._end_secrecy()
        self.setting_up, self.over = False, True
        if self.ruleset.ending:
            with suppress(GameOver):
                self.rules.end()
        self._final_ranks = {}
        if self.program.narrated:
            self.narrator.ended()

    def remember(self) -> Callable[[], None]:
        """A function that puts the game back as it is now: lined up, or between two rounds."""
        pieces = [*self.pieces, *self.maker.made]
        restorers = self.rules.remember(pieces), self.turns.remember(), self.gm.remember()
        teams = [
            (team, slot, getattr(team, slot))
            for team in self.teams
            for slot in Team.__slots__
            if slot not in ("bot", "menus") and hasattr(team, slot)
        ]
        number, active, revealed = self.round, self.active, set(self.revealed)

        def restore() -> None:
            for each in restorers:
                each()
            for team, slot, value in teams:
                setattr(team, slot, value)
            self.round, self.active, self.revealed = number, active, set(revealed)
            self.setting_up = self.over = False
            self.ending = self.named_winners = self._final_ranks = None
            self.secrets.clear()
            self.budget.start_game()

        return restore

    def _set_up(self) -> None:
        if self.ruleset.course and isinstance(self.streets, Streets) and len(self.streets.start.exits) > 1:
            for team in self.teams:
                with suppress(CutShort):
                    self.streets.set_off(team, self.streets.start)
        self.rules.set_up()

    def _play_rounds(self, before_round: Callable[[], None] | None) -> None:
        play_round = self.rules.play_round
        for _ in range(self.round, MOST_ROUNDS):
            if before_round and self.active:
                before_round()
            if not self.active:
                return
            play_round()
        if self.active:
            still = f"{self.active[0].name} is still playing"
            hint = 'some rule must "finish", "drop out" or "end the game"'
            span = self.ruleset.round.span if self.ruleset.round else None
            raise Stuck(Problem(f"after {MOST_ROUNDS:,} rounds, {still}", span, hint))

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        self.rules.fired[Common.ROLL] += 1
        return self.throw(dice, faces=faces)

    def throw(self, dice: Dice, *, faces: bool = False) -> Throw:
        """A roll that has been counted already."""
        if faces or self.program.narrated or not (dice.ready_odds or self.budget.prepare(dice)):
            self.budget.pay_for_roll(dice)
            self.narrator.begin_round()
        return self.table.roll(dice, faces=faces)

    def roll_amount(self, dice: Dice, team: Team | None, secret: Secret | None = None) -> int:
        if secret:
            mark = self.secrecy.mark()
            self.secrecy.enter(secret, team)
            total = self.roll_amount(dice, team)
            self.secrecy.leave(mark)
            return total
        dice, throw = self.roller.plain(dice, "", team) if self.program.ruled else (dice, self.roll(dice))
        if self.program.narrated:
            self.narrator.tell(events.Rolled("", dice, throw, team=team_name(team)))
        return throw.total

    def leave(self, team: Team, reason: str | None) -> None:
        if team.playing:
            team.playing, team.out_because = False, reason
            team.finishing_round = self.round if reason is None else None
            self.active = [each for each in self.active if each is not team]
            self.rules.forget()
            if self.program.narrated:
                self.narrator.tell(events.Left(reason, team=team.name))

    def fire(self, steps: Callable[..., None], given: tuple[Team, ...]) -> None:
        """One trigger's steps all run before another's begin."""
        put_off = self.put_off = {}
        turn_is_over = False
        try:
            steps(*given)
        except TurnOver:
            turn_is_over = True
        finally:
            self.put_off = None
        for test, its_given in put_off:
            test(*its_given)
        if turn_is_over:
            raise TurnOver

    def reveal(self, secret: tuple[Piece, Feature]) -> None:
        if secret not in self.revealed:
            self.revealed.add(secret)
            holder, feature = secret
            self.narrator.tell(events.Revealed(feature.name, flavour_of(feature), team=team_name(holder)))

    def knows(self, team: Team | None, secret: tuple[Piece, Feature]) -> bool:
        holder, feature = secret
        return secret in self.revealed or (holder is team and feature.holder.audience is Audience.TEAM)

    def finishers(self) -> list[Team]:
        return [team for team in self.teams if team.finishing_round is not None]

    def places(self) -> dict[Team, int]:
        """The place of each team that the ranking takes in. Where nobody wins, nobody is placed."""
        return {} if self.named_winners == [] else self.ranks()

    def ranks(self) -> dict[Team, int]:
        """Level teams share one."""
        if self._final_ranks:
            return self._final_ranks
        keys = self.rules.rank()
        winners = self.named_winners or []
        order = sorted(key for team, key in keys.items() if team not in winners)
        ranks = {team: 1 + len(winners) + bisect_left(order, key) for team, key in keys.items()}
        for team in winners:
            ranks[team] = 1
        if self._final_ranks is not None:
            self._final_ranks = ranks
        return ranks

    def standing(self, team: Team) -> int:
        self.budget.walk(self.teams, 20)
        ranks = self.ranks()
        # In language 1, first place was left empty where nobody won.
        is_lowered = self.named_winners == [] and self.ruleset.language == 1
        return ranks[team] + is_lowered if team in ranks else len(ranks) + 1

    def winners(self) -> list[Team]:
        if self.named_winners is not None:
            return self.named_winners
        return [team for team, place in self.places().items() if place == 1]

    def gm_actions(self) -> list[Procedure]:
        return [action for action, (allowed, _) in self.rules.gm_actions.items() if allowed()]
