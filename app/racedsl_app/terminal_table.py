"""Runs a game in the terminal: shows what happens, and asks the people at the keyboard."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import typer
from rich.text import Text

from racedsl.engine import events, views
from racedsl.engine.bots import suggested_answer
from racedsl.engine.journal import Entry
from racedsl.engine.narrator import flavour_of
from racedsl.engine.questions import Details, PickOne
from racedsl.engine.seats import Setup, Viewer
from racedsl.engine.sitting import OpenQuestion, Sitting, Suspended
from racedsl.english.declarations import order_of_play
from racedsl.english.narration import narrate
from racedsl.model.ruleset import Procedure, Ruleset
from racedsl.playtest.lookahead import STEPS_AT_THE_TABLE, STEPS_IN_BULK, Lookahead
from racedsl.problems import quoted_path
from racedsl_app import boards
from racedsl_app.hints import show_hint
from racedsl_app.prompts import INTERRUPTED, Command, Quit, prompt
from racedsl_app.save_files import SaveFile
from racedsl_app.screen import Screen

_HELP = [
    ["Enter", "take the suggested answer"],
    ["a number or a name", "choose that option; the start of a name will do"],
    ["hint", "try each answer in imagined games, and show how they went"],
    ["standings", "show every team"],
    ["sheet", "show this team's whole sheet"],
    ["rules", "explain these actions or the order of play, your cards and the game's charts"],
    ["gm", "take one of the GM's actions, then come back to this question"],
    ["quit", "stop here; every step is already saved"],
]


class TerminalTable:
    def __init__(self, screen: Screen, ruleset: Ruleset, setup: Setup, journal: Sequence[Entry] = ()) -> None:
        self.screen = screen
        self.save: SaveFile | None = None
        self.lookahead = Lookahead(ruleset, setup, STEPS_IN_BULK if setup.gm_is_bot else STEPS_AT_THE_TABLE)
        self.sitting = Sitting(
            ruleset,
            setup,
            journal,
            ask_person=self._ask,
            listen=self._hear,
            record=self._record,
            look_ahead=self.lookahead.answer,
        )
        self.game = self.sitting.game
        people = frozenset(team for seat in setup.seats if not seat.bot for team in seat.teams)
        self.viewer = Viewer(people, gm=not people or any(seat.gm and not seat.bot for seat in setup.seats))
        self._shared_shown: object = None
        self._skipping = False
        self._skipped: list[events.Event] = []
        self._speaker: str | None = None

    def play(self, save: SaveFile | None) -> None:
        self.save = save
        self._skipping = bool(self.sitting.journal)
        self._introduce()
        try:
            self.sitting.play()
        except (Quit, EOFError, KeyboardInterrupt) as stop:
            self.screen.say()
            self._say_stopped()
            raise typer.Exit(INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0) from None
        if save:
            save.mark_finished()
            self.screen.say()
            self.screen.say_as_is(Text(f"To see it again: racedsl replay {quoted_path(save.path)}", "dim"))

    def replay(self) -> None:
        self.viewer = Viewer(gm=True)
        self._introduce()
        try:
            self.sitting.play(replay_only=True)
        except Suspended:
            self.screen.say()
            self.screen.say("The saved game stops here.")

    def _introduce(self) -> None:
        setup = self.sitting.setup
        if not setup.gm_is_bot and not self.sitting.journal:
            self.screen.say()
        rows = [
            [", ".join(seat.teams), f"a bot, playing {seat.strategy}" if seat.bot else "a person"]
            for seat in setup.seats
        ]
        self.screen.table(["", ""], rows)
        if self.viewer.gm:
            self.screen.say(f"Seed {setup.seed}", "dim", indent=2)
        has_secrets = any(field.audience for field in self.game.ruleset.team.fields.values())
        if has_secrets and len(self.viewer.teams) > 1:
            self.screen.say(
                "This screen shows the secrets of every team that a person plays.", "yellow", indent=2
            )
        if self.save and not setup.gm_is_bot:
            self.screen.say('At any question, type "help" for the commands.', "dim", indent=2)

    def _say_stopped(self) -> None:
        if self.save:
            self.screen.say_as_is(Text(f"Saved. To go on: racedsl resume {quoted_path(self.save.path)}"))
        else:
            self.screen.say("Stopped.")

    def _record(self, entry: Entry) -> None:
        if self.save:
            self.save.record(entry)

    def _hear(self, event: events.Event) -> None:
        if not self.viewer.hears(event):
            return
        if self._skipping and self.sitting.catching_up:
            # A resumed game shows only the round that it stopped in.
            self._skipped = [event] if isinstance(event, events.RoundBegan) else [*self._skipped, event]
            return
        self._catch_up()
        self._show(event)

    def _catch_up(self) -> None:
        self._skipping = False
        while self._skipped:
            if not isinstance(event := self._skipped.pop(0), events.RoundEnded):
                self._show(event)

    def _called(self, team: str | None) -> str | None:
        """A team may have taken another name in play."""
        return team and str(views.team_named(self.game, team))

    def _show(self, event: events.Event) -> None:
        event = replace(event, team=self._called(event.team), actor=self._called(event.actor))
        match event:
            case events.RoundBegan():
                self.screen.heading(f"Round {event.number}")
                boards.show_rules(
                    self.screen, self.game, views.features_in_force(self.game, self.viewer, self.game.shared)
                )
                self._speaker = None
            case events.RoundEnded() if self.game.active:
                self.screen.say()
                boards.show_standings(self.screen, self.game, self.viewer)
                self._shared_shown = boards.shared_state(self.game, self.viewer)
                self._speaker = None
            case events.GameEnded():
                boards.show_results(self.screen, self.game, self.viewer, event)
            case events.Acted():
                self._speaker = event.team
                self.screen.say(Text.assemble((event.team or "GM", "bold"), f": {event.action}"))
        lines = narrate(event)
        if lines and (speaker := event.team or event.actor) != self._speaker:
            self._speaker = speaker
            if speaker:
                self.screen.say(speaker, "bold")
        for line in lines:
            self.screen.log(line, indented=self._speaker is not None)

    def _ask(self, asked: OpenQuestion) -> Any:
        self._catch_up()
        question, screen, game = asked.question, self.screen, self.game
        screen.say()
        if (
            question.team
            and not question.gm_answers
            and (state := boards.shared_state(game, self.viewer)) != self._shared_shown
        ):
            self._shared_shown = state
            boards.show_shared(screen, game, state)
        if question.team and question.name == "action":
            boards.show_status(screen, game, self.viewer, question.team)

        def show_sheets() -> None:
            for team in [question.team] if question.team else game.teams:
                boards.show_sheet(screen, game, self.viewer, team)

        def show_rules() -> None:
            labels = question.labels if isinstance(question, PickOne) and question.name == "action" else ()
            boards.show_rules(screen, game, [each for each in game.ruleset.procedures if each.name in labels])
            boards.show_entries(screen, [] if labels else order_of_play(game.ruleset))
            if question.team:
                boards.show_cards(screen, game, self.viewer, question.team)
            boards.show_charts(screen, game)

        commands: dict[str, Command] = {
            **dict.fromkeys(("help", "?"), lambda: screen.table(["", ""], _HELP, "<~")),
            "standings": lambda: boards.show_standings(screen, game, self.viewer),
            "hint": lambda: show_hint(screen, question, self.lookahead.weigh(self.sitting.journal, question)),
            "sheet": show_sheets,
            "rules": show_rules,
            "gm": lambda: self._choose_gm_action(asked.gm_actions),
        }
        answer = prompt(screen, question, suggested_answer(question), commands, game.ruleset)
        screen.say()
        self._speaker = None
        return answer

    def _choose_gm_action(self, actions: Sequence[Procedure]) -> Procedure | None:
        if not actions:
            self.screen.say("The GM has no action to take just now.")
            return None
        question = PickOne(
            name="GM action",
            prompt="What do you do?",
            team=None,
            gm_answers=True,
            options=[*actions, None],
            label=lambda action: action.name if action else "Nothing",
            details=lambda action: Details(flavour_of(action) if action else "Go back to the question."),
        )
        action: Procedure | None = prompt(self.screen, question, None)
        return action
