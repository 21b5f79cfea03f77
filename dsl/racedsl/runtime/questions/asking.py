"""Puts the rules' questions to the table, and takes in the rulings that come before an answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from racedsl.runtime import events
from racedsl.runtime.counts import Common
from racedsl.runtime.gm.rulings import PassOver, Ruling
from racedsl.runtime.narrator import flavour_of, team_name
from racedsl.runtime.operations import no_action
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.questions.chance import Chance
from racedsl.runtime.questions.forms import Details, PickOne, Question
from racedsl.runtime.questions.strategies import Action
from racedsl.runtime.signals import AskAgain, CutShort

if TYPE_CHECKING:
    from racedsl.runtime.game import Game

T = TypeVar("T")


def ask(game: Game, pose: Callable[[], Question]) -> Any:
    while True:
        question = game.secrecy.covered(pose())
        game.budget.pay(question.effort)
        game.narrator.begin_round()
        if (answers := question.answers) > 1 and game.program.narrated:
            game.pauses.before_question(question)
        elif question.unsure:
            game.pauses.pause_for(question.team)
        if answers == 0:
            if question.told_of_none is not None:
                said = f"No {question.name} to choose."
                game.narrator.tell(
                    events.Said(said, False, team=team_name(question.team), audience=question.told_of_none)
                )
            raise CutShort
        game.rules.fired[Common.DECISION] += answers > 1 and not question.gm_answers
        team = question.team
        answer = question.usual() if answers == 1 else game.table.answer(question)
        if not (game.program.ruled and isinstance(answer, Ruling)):
            break
        _take_ruling(game, answer, team)
        if isinstance(answer, PassOver):
            return no_action
    says_nothing = answer == "" or (answers == 1 and answer == [])
    if game.program.narrated and question.audience is not None and not says_nothing:
        told = question.name, question.shown(answer), question.gm_answers
        game.narrator.tell(events.Answered(*told, team=team_name(team), audience=question.audience))
    return answer


def leave_to_chance(game: Game, pose: Callable[[], Chance]) -> Any:
    game.narrator.begin_round()
    while isinstance(reply := game.table.answer(question := pose()), Ruling):
        _take_ruling(game, reply, question.team)
    return reply


def _take_ruling(game: Game, ruling: Ruling, asked: Team | None) -> None:
    if game.narrator.held is not None:
        raise AskAgain(ruling)
    was_playing = asked and asked.playing
    game.gm.carry_out(ruling, in_a_turn=asked is not None)
    if asked and was_playing and not asked.playing:
        raise CutShort


def choose_action(
    game: Game, number: int, team: Team, actor: Piece, prompt: str | None, unsure: bool = False
) -> Action:
    menu = game.rules.menus[number]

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
            game.pauses.pause_for(team)
        return no_action
    action: Action = game.ask(pose)
    if action is no_action:
        return action
    name = menu.actions[action][0].name
    game.narrator.tell(events.Acted(name if actor is team else f"{actor}, {name}", team=team.name))
    return action


def together(
    game: Game, asking: Callable[[Team], T], teams: Sequence[Team], *, secret: bool = False
) -> list[tuple[Team, T]]:
    """Each team's answers, with nothing told until all have answered."""

    def one_team(team: Team) -> list[tuple[Team, T]]:
        mark = game.secrecy.mark()
        game.pauses.after_news()
        try:
            answered = [(team, asking(team))] if team in teams else []
        except CutShort:
            answered = []
        finally:
            game.secrecy.back_to(mark)
        if team in others:
            game.pauses.pause(team)
        return answered

    others = game.pauses.all_at_once()
    everyone = [team for team in game.teams if team in others or team in teams] if others else teams
    while True:
        held: list[events.Event] = []
        game.narrator.held = held
        try:
            answers = game.table.together(
                {team: partial(one_team, team) for team in everyone if team.playing or game.over}
            )
            break
        except AskAgain as again:
            ruling = again.ruling
        finally:
            game.narrator.held = None
        if ruling:
            game.gm.carry_out(ruling, in_a_turn=False)
    game.pauses.after_news()
    for event in held:
        game.table.hear(event)
    given = [answer for answered in answers for answer in answered]

    def guess(place: int) -> None:
        given[place] = (one_team(given[place][0]) or [given[place]])[0]

    for place, (team, _) in enumerate(given if secret and not game.quick else ()):
        game.secrets[asking, team] = team, partial(guess, place)
    return given
