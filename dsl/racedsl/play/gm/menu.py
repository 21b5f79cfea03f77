"""The questions that lead the GM to a ruling. The terminal and the browser both put them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from racedsl.dice import DiceError, parse_dice
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Headed, Procedure
from racedsl.model.values import read_value
from racedsl.play.asking import Asker, Item
from racedsl.play.gm.changes import change_a_stat, move_a_card
from racedsl.play.gm.rerolls import rerolled
from racedsl.play.session import Session
from racedsl.play.views.log import step_in_words
from racedsl.play.views.menus import Ask, read_reply
from racedsl.runners.entrants import strategies_of
from racedsl.runners.journalled import OpenQuestion, Step
from racedsl.runtime.parts.roller import amount_of
from racedsl.runtime.pieces import Team
from racedsl.runtime.questions.forms import Question, WrongAnswer, distinct
from racedsl.runtime.records import rulings as r
from racedsl.runtime.records.seats import GM, THE_GM, Viewer
from racedsl.runtime.talking.narrator import flavour_of

MOST_STEPS_LISTED = 30
_MOST_CHOICES_NAMED = 8

T = TypeVar("T")


def _whole_number(text: str) -> Any:
    return read_value(text, Basic.NUMBER)


def _reading_dice(read: Callable[[], T]) -> T:
    try:
        return read()
    except DiceError as error:
        raise WrongAnswer(f"{error.message[:1].upper()}{error.message[1:]}.") from None


def _goes_on(before: Step, step: Step) -> bool:
    """How many questions someone was asked would tell that they had something to decide."""
    return isinstance(step.what, Question) and step.what.passes_for_a_pause and before.seat == step.seat


def choose_a_decision(asker: Asker, session: Session, viewer: Viewer) -> Step | None:
    """Any earlier one, to go back to. In a long game its round is asked for first."""
    steps = session.decisions
    decisions = [*steps[:1], *(step for before, step in pairwise(steps) if not _goes_on(before, step))][::-1]
    rounds = {step.round: f"Round {step.round}" if step.round else "Set-up" for step in decisions}
    if len(decisions) > MOST_STEPS_LISTED and len(rounds) > 1:
        chosen = asker.one("Back to which round?", rounds)
        decisions = [step for step in decisions if step.round == chosen]
    told: dict[Step | None, str] = {None: "Stay here"}
    told |= {step: f"{rounds[step.round]}, {': '.join(step_in_words(step, viewer))}" for step in decisions}
    return asker.one("Go back to before which decision?", told)


class GmMenu(Asker):
    """Nothing is changed until the last question is answered."""

    def __init__(self, session: Session, ask: Ask, viewer: Viewer = THE_GM) -> None:
        """A lone player is also the GM, but is shown no secret that they have not asked for."""
        super().__init__(ask)
        self.session, self.game, self.viewer = session, session.game, viewer

    def items(self) -> list[Item]:
        game, session = self.game, self.session
        reroll = [Item("Reroll", "Roll or deal again. Later notes and rulings stay.", self.reroll)] * bool(
            session.chances
        )
        if not session.open:
            return reroll
        asked = session.open[0].question
        can_pass = asked.name == "action" and asked.team and not session.journalled.all_at_once
        usual: list[tuple[object, str, str, Callable[[], r.Ruling]]] = [
            (True, "Stat", "Change any stat.", lambda: change_a_stat(self, game, self.viewer)),
            (game.ruleset.course and game.active, "Move", "Move a team forward or back.", self._move),
            (game.maker.zones, "Card", "Move a card to another zone.", lambda: move_a_card(self, game)),
            (True, "Adjust", "Change the next roll, its target or its result.", self._adjust),
            (True, "Judge", "Rule on something that the rules do not list.", self._judge),
            (
                can_pass,
                "Pass over",
                f"{asked.team} takes no action now.",
                lambda: r.PassOver(self._asked_team()),
            ),
            (game.rules.usable, "Use a rule", "Carry out a rule or roll on a table, out of turn.", self._use),
            (True, "Note", "Write in the log.", self._note),
            (game.active, "Withdraw", "Take a team out of the game.", self._withdraw),
            (True, "Seat", "Hand a seat to a bot, or to a person.", self._hand_over),
            (True, "Dice", "Switch between real dice and the computer's.", self._switch_dice),
            (not game.over, "End", "End the game now.", self._call_the_game),
        ]
        items = [Item(label, about, self._ruling(make)) for offered, label, about, make in usual if offered]
        place = next(place for place, item in enumerate(items) if item.label == "Judge")
        items[place:place] = reroll
        actions = game.gm_actions()
        labels = distinct([*(item.label for item in items), *(action.name for action in actions)])[
            len(items) :
        ]
        own = [
            Item(label, flavour_of(action), self._ruling(partial(r.GmAction, action.name)))
            for label, action in zip(labels, actions, strict=True)
        ]
        return [*own, *items]

    def run(self) -> None:
        self.menu("What is your ruling?", self.items(), "Nothing", "Go back to the game.")

    def _ruling(self, make: Callable[[], r.Ruling]) -> Callable[[], None]:
        return lambda: self.session.rule(make())

    def _asked_team(self) -> str:
        team = self.session.open[0].question.team
        return team.name if team else ""

    def _team(self, prompt: str, teams: Sequence[Team] = (), nobody: str = "") -> str:
        """Empty for nobody."""
        names = {team.name: str(team) for team in teams or self.game.active or self.game.teams}
        return self.one(prompt, names | ({"": nobody} if nobody else {}), self._asked_team())

    def reroll(self) -> None:
        steps = self.session.chances[: -MOST_STEPS_LISTED - 1 : -1]
        told = {place: ", ".join(step_in_words(step, self.viewer)) for place, step in enumerate(steps)}
        chance = steps[self.one("Which one?", told, about=lambda place: f"round {steps[place].round}")]
        reroll = rerolled(self.session, chance, self._real_roll)
        if not reroll.lost or self._accepts_losing(reroll.lost):
            self.session.rewrite(reroll.place, reroll.entries)

    def _real_roll(self, game: Session, asked: OpenQuestion) -> Any:
        menu = game.menu(asked)
        return self.fill(
            menu.title, lambda typed: read_reply(asked.question, typed, None), menu.how, optional=True
        )

    def _accepts_losing(self, steps: Sequence[Step]) -> bool:
        # A long list must not hide a ruling, since nobody will be asked for that again.
        rulings = [step for step in steps if isinstance(step.what, r.Ruling)]
        choices = [step for step in steps if step not in rulings]
        named = [
            ": ".join(step_in_words(step, self.viewer)) for step in rulings + choices[:_MOST_CHOICES_NAMED]
        ]
        more = [f"{len(steps) - len(named)} more"] * (len(steps) > len(named))
        about = {True: "Undo brings it all back.", False: "Nothing changes."}
        prompt = f"What came later and can't stay: {'; '.join(named + more)}."
        return self.one(prompt, {True: "Reroll", False: "Leave it"}, about=about.__getitem__)

    def _move(self) -> r.Ruling:
        team = self._team("Which team?")
        how = f"In {self.game.streets.unit}, such as 10, or -10 to go back."
        return r.MoveTeam(team, self.fill("How far?", _whole_number, how))

    def _adjust(self) -> r.Ruling:
        team = self._team("Whose next roll?", nobody="Whoever rolls next") or None
        parts: Mapping[Any, str] = {
            "roll": "Add to the roll",
            "target": "Change the target",
            "success": "Automatic success",
            "failure": "Automatic failure",
        }
        part: Any = self.one("How?", parts) if self.game.ruleset.checks else "roll"
        if part in ("success", "failure"):
            return r.Adjust(team, part, "")

        def read(text: str) -> r.Adjust:
            text = text.replace("−", "-").replace(" ", "")
            adjust = r.Adjust(team, part, text if text[0] in "+-" else f"+{text}")
            if _reading_dice(lambda: amount_of(adjust)).terms and part == "target":
                raise ValueError("a whole number")
            return adjust

        return self.fill(
            "By how much?", read, "Such as +5 or -2" + (", or dice: +1d4, +1k1." if part == "roll" else ".")
        )

    def _judge(self) -> r.Ruling:
        team = self._team("Who is it about?", nobody="No team") or None
        text = self.fill("What is tried, or what happens?", str)
        how = "Such as 5k3 or d20+2. Leave it empty for no roll."
        dice = self.fill(
            "What is rolled?",
            lambda typed: typed and _reading_dice(lambda: str(parse_dice(typed))),
            how,
            optional=True,
        )
        if not dice:
            return r.Judge(team, text, "", None)
        target = self.fill(
            "What must it reach?", lambda typed: _whole_number(typed) if typed else None, optional=True
        )
        return r.Judge(team, text, dice, target)

    def _use(self) -> r.Ruling:
        def about(rule: Headed) -> str:
            return f"{rule.word if isinstance(rule, Procedure) else 'table'}. {flavour_of(rule)}".rstrip(". ")

        rule = self.one("Which?", {rule: rule.name for rule in self.game.rules.usable}, about=about)
        team = self._team("For which team?") if rule.subject else None
        numbers = [self.fill(f"What is {each.variable.name}?", _whole_number) for each in rule.parameters]
        return r.UseRule(rule.name, team, numbers)

    def _note(self) -> r.Ruling:
        text = self.fill("What is the note?", str)
        return r.Note(text, self.one("Who reads it?", {False: "Everyone", True: "Only the GM"}))

    def _withdraw(self) -> r.Ruling:
        return r.Withdraw(self._team("Which team?"))

    def _hand_over(self) -> r.Ruling:
        seats = {seat: seat.name for seat in self.session.seating.seats}
        asked = next((seat for seat in seats if seat.name == self.session.open[0].seat), None)
        seat = self.one(
            "Which seat?", seats, asked, lambda seat: f"a bot ({seat.strategy})" if seat.bot else "a person"
        )
        players: dict[str | None, str] = {None: "A person"} if seat.bot else {}
        players |= {name: f"A bot: {name}" for name in strategies_of(self.game.ruleset)}
        return r.HandOver(seat.name, self.one("Who plays it?", players, None if seat.bot else seat.strategy))

    def _switch_dice(self) -> r.Ruling:
        seating = self.session.seating
        physical = {**{seat.name: seat.physical for seat in seating.seats}, GM: seating.gm_physical}
        seat = self.one(
            "Whose dice and cards?",
            {name: name for name in physical},
            self.session.open[0].seat,
            lambda name: (
                "real, and will be the computer's" if physical[name] else "the computer's, and will be real"
            ),
        )
        return r.SwitchDice(seat, not physical[seat])

    def _call_the_game(self) -> r.Ruling:
        teams = {team.name: str(team) for team in self.game.teams}
        return r.CallTheGame(self.some("Who wins? With none, the game's own ranking decides.", teams))
