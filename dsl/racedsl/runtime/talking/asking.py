"""A game's dealings with its table: questions, the rulings that come before an answer, rolls and news."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, TypeVar

from racedsl.dice import Dice
from racedsl.model.ruleset import Feature
from racedsl.runtime.counts import Common
from racedsl.runtime.game_table import GameTable
from racedsl.runtime.pieces import Action, Piece, Team
from racedsl.runtime.program import Program, no_action
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import Details, PickOne, Question
from racedsl.runtime.records import events
from racedsl.runtime.records.attempts import Throw
from racedsl.runtime.records.rulings import PassOver, Ruling
from racedsl.runtime.records.signals import AskAgain, CutShort
from racedsl.runtime.state import GameState
from racedsl.runtime.talking.narrator import Narrator, flavour_of, team_name
from racedsl.runtime.talking.pauses import Pauses
from racedsl.runtime.talking.secrecy import Secrecy

T = TypeVar("T")


class AskingGame(GameState, ABC):
    def __init__(self, program: Program, table: GameTable, luck: Random) -> None:
        super().__init__(program, table, luck)
        self.pauses = Pauses(self, self.ask)
        self.secrecy = Secrecy(self, self.pauses)
        self.narrator = Narrator(self, self.secrecy, self.pauses)

    @abstractmethod
    def carry_out(self, ruling: Ruling, *, in_a_turn: bool) -> None:
        """A ruling may use any rule, and so ask more questions."""

    def ask(self, pose: Callable[[], Question]) -> Any:
        while True:
            question = self.secrecy.covered(pose())
            self.budget.pay(question.effort)
            self.narrator.begin_round()
            if (answers := question.answers) > 1 and self.program.narrated:
                self.pauses.before_question(question, at_once=self.narrator.held is not None)
            elif question.unsure:
                self.pause_for(question.team)
            if answers == 0:
                if question.told_of_none is not None:
                    said = f"No {question.name} to choose."
                    self.narrator.tell(
                        events.Said(
                            said, False, team=team_name(question.team), audience=question.told_of_none
                        )
                    )
                raise CutShort
            self.rules.fired[Common.DECISION] += answers > 1 and not question.gm_answers
            team = question.team
            answer = question.usual() if answers == 1 else self.table.answer(question)
            if not (self.program.ruled and isinstance(answer, Ruling)):
                break
            self._take_ruling(answer, team)
            if isinstance(answer, PassOver):
                return no_action
        says_nothing = answer == "" or (answers == 1 and answer == [])
        if self.program.narrated and question.audience is not None and not says_nothing:
            told = question.name, question.shown(answer), question.gm_answers
            self.narrator.tell(events.Answered(*told, team=team_name(team), audience=question.audience))
        return answer

    def leave_to_chance(self, pose: Callable[[], Chance]) -> Any:
        self.narrator.begin_round()
        while isinstance(reply := self.table.answer(question := pose()), Ruling):
            self._take_ruling(reply, question.team)
        return reply

    def _take_ruling(self, ruling: Ruling, asked: Team | None) -> None:
        if self.narrator.held is not None:
            raise AskAgain(ruling)
        was_playing = asked and asked.playing
        self.carry_out(ruling, in_a_turn=asked is not None)
        if asked and was_playing and not asked.playing:
            raise CutShort

    def choose_action(
        self, number: int, team: Team, actor: Piece, prompt: str | None, unsure: bool = False
    ) -> Action:
        menu = self.rules.menus[number]

        def details(action: Action) -> Details:
            procedure, prospects = menu.actions[action]
            return Details(flavour_of(procedure), prospects(actor))

        def pose() -> PickOne:
            return PickOne(
                name="action",
                prompt=prompt or ("What do you do?" if actor is team else f"What does {actor} do?"),
                team=team,
                options=menu.offered(actor),
                label=lambda action: menu.actions[action][0].name,
                details=details,
                follow=lambda: team.bot.menus[number](actor),
                always_asked=True,
                about=actor,
                unsure=unsure,
                audience=None,
            )

        if menu.offered(actor) in ([], [no_action]):
            if unsure:
                self.pause_for(team)
            return no_action
        action: Action = self.ask(pose)
        if action is no_action:
            return action
        name = menu.actions[action][0].name
        self.narrator.tell(events.Acted(name if actor is team else f"{actor}, {name}", team=team.name))
        return action

    def together(
        self, asking: Callable[[Team], T], teams: Sequence[Team], *, secret: bool = False
    ) -> list[tuple[Team, T]]:
        """Each team's answers, with nothing told until all have answered."""

        def one_team(team: Team) -> list[tuple[Team, T]]:
            mark = self.secrecy.mark()
            self.pauses.after_news()
            try:
                answered = [(team, asking(team))] if team in teams else []
            except CutShort:
                answered = []
            finally:
                self.secrecy.back_to(mark)
            if team in others:
                self.pauses.pause(team)
            return answered

        others = self.pauses.all_at_once(unknown=self.secrecy.hides_the_steps)
        everyone = [team for team in self.teams if team in others or team in teams] if others else teams
        while True:
            held: list[events.Event] = []
            self.narrator.held = held
            try:
                answers = self.table.together(
                    {team: partial(one_team, team) for team in everyone if team.playing or self.over}
                )
                break
            except AskAgain as again:
                ruling = again.ruling
            finally:
                self.narrator.held = None
            self.carry_out(ruling, in_a_turn=False)
        self.pauses.after_news()
        for event in held:
            self.table.hear(event)
        given = [answer for answered in answers for answer in answered]

        def guess(place: int) -> None:
            given[place] = (one_team(given[place][0]) or [given[place]])[0]

        for place, (team, _) in enumerate(given if secret and not self.quick else ()):
            self.secrets[asking, team] = team, partial(guess, place)
        return given

    def pause_for(self, team: Team | None) -> None:
        """In place of a question that a secret has kept from being asked."""
        if team and not self.secrecy.hides_the_steps:
            self.pauses.pause(team)

    def roll(self, dice: Dice, *, faces: bool = False) -> Throw:
        self.rules.fired[Common.ROLL] += 1
        return self.throw(dice, faces=faces)

    def throw(self, dice: Dice, *, faces: bool = False) -> Throw:
        """A roll that has been counted already."""
        if faces or self.program.narrated or not (dice.ready_odds or self.budget.prepare(dice)):
            self.budget.pay_for_roll(dice)
            self.narrator.begin_round()
        return self.table.roll(dice, faces=faces)

    def leave(self, team: Team, reason: str | None) -> None:
        if team.playing:
            team.playing, team.out_because = False, reason
            team.finishing_round = self.round if reason is None else None
            self.active = [each for each in self.active if each is not team]
            self.rules.forget()
            if self.program.narrated:
                self.narrator.tell(events.Left(reason, team=team.name))

    def reveal(self, secret: tuple[Piece, Feature]) -> None:
        if secret not in self.revealed:
            self.revealed.add(secret)
            holder, feature = secret
            self.narrator.tell(events.Revealed(feature.name, flavour_of(feature), team=team_name(holder)))
