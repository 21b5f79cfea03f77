"""What can be typed at any question, besides an answer."""

import re

from racedsl.diagnostics.problems import counted, listed
from racedsl.play.asking import Asker
from racedsl.play.gm.menu import GmMenu, choose_a_decision
from racedsl.play.views.boards import board_of, sheet_of
from racedsl.play.views.log import passages, round_start, step_in_words
from racedsl.play.views.menus import Fill, menu_of
from racedsl.play.views.rules_help import further_reading, look_up, rulebook_for, rules_at_hand
from racedsl.runners.journalled import OpenQuestion, Step
from racedsl.runtime.questions.forms import Choice, WrongAnswer, match_label
from racedsl.runtime.records.rulings import Note
from racedsl.runtime.records.seats import GM, THE_GM, Seat
from racedsl.runtime.talking.narrator import team_name
from racedsl_app.terminal.board import sheet_lines
from racedsl_app.terminal.log_and_results import show_board, show_passages, show_topics
from racedsl_app.terminal.prompts import Command
from racedsl_app.terminal.shared_screen import SharedScreen

_MOST_HINTS = 6
_HELP = [
    ["Enter", "take the suggested answer"],
    ["arrows, a number, a name", "choose; the start of a name will do"],
    ["?", "explain the rule at hand; ? NAME looks any rule up"],
    ["hint", "try each answer in imagined games"],
    ["board", "show every team in full"],
    ["sheet [TEAM]", "show a whole sheet"],
    ["log [ROUNDS]", "show the latest rounds with every roll"],
    ["look", "pass the device to someone, to see their own secrets"],
    ["undo [N], redo [N]", "take back the latest decisions, or make them again"],
    ["history", "go back to any earlier decision"],
    ["gm", "make a ruling: change a stat, adjust a roll, and more"],
    ["reroll, note TEXT", "two of the GM's rulings, in short"],
    ["quit", "stop here; every step is already saved"],
]


class TypedCommands:
    def __init__(self, device: SharedScreen, asked: OpenQuestion | None) -> None:
        self.device, self.asked = device, asked
        self.session, self.screen, self.prompter = device.session, device.screen, device.prompter
        self.asker = Asker(self.prompter.aside)

    def by_word(self) -> dict[str, Command]:
        return {
            "help": lambda _: self.screen.table([], _HELP, "<~"),
            **dict.fromkeys(("?", "rules"), self.explain),
            "hint": self.hint,
            **dict.fromkeys(("board", "standings"), self.board),
            "sheet": self.sheet,
            "log": self.log,
            "look": self.look,
            "undo": self.undo,
            "redo": self.redo,
            "history": self.history,
            "gm": self.gm,
            "reroll": lambda _: self.gm("reroll"),
            "note": self.note,
        }

    def explain(self, name: str) -> None:
        game, viewer, asked = self.session.game, self.device.viewer, self.asked
        option = self.prompter.keyboard.pointed_at if self.screen.live else ""
        if asked and name.isdecimal() and isinstance(asked.question, Choice):
            labels = [each.label for each in menu_of(asked.question, asked.question.usual()).options]
            name, option = "", labels[match_label(name, labels)]
        topics = (
            look_up(game, viewer, name)
            if name
            else rules_at_hand(game, viewer, asked, option)
            if asked
            else []
        )
        self.screen.say()
        show_topics(self.screen, topics)
        known = [topic.entry.title for topic in rulebook_for(game, viewer).values()]
        if not topics:
            self.screen.say(f"No rule is called that. There are {listed(dict.fromkeys(known))}.")
        elif more := [each for each in further_reading(topics) if each in known]:
            self.screen.say(f'Type "? NAME" for {listed(more, "or")}.', "dim")

    def hint(self, _: str) -> None:
        if not (self.asked and (tried := self.session.hint(question := self.asked.question))):
            self.screen.say("There is nothing to weigh here.")
            return
        self.screen.say(f"Try {question.shown(tried[0].answer)}. Imagining the rest of the game, you win:")
        rows = [
            [question.shown(each.answer), f"{each.chance:.0%}", f"of {counted(len(each.wins), 'game')}"]
            for each in tried[:_MOST_HINTS]
        ]
        self.screen.table([], rows, "~><")

    def board(self, _: str) -> None:
        focus = team_name(self.asked.question.team) if self.asked else None
        show_board(self.screen, board_of(self.session.game, self.device.viewer), focus=focus)

    def sheet(self, name: str) -> None:
        game = self.session.game
        teams = [team] if self.asked and (team := self.asked.question.team) else game.teams
        for team in [game.teams[match_label(name, list(map(str, game.teams)))]] if name else teams:
            self.screen.say()
            self.screen.write(
                sheet_lines(sheet_of(game, self.device.viewer, team), self.screen.drawing_width)
            )

    def log(self, rounds: str) -> None:
        events = self.session.events
        latest = events[round_start(events, _how_many(rounds, 2) - 1) :]
        show_passages(self.screen, passages(self.session.game, latest, self.device.viewer))

    def look(self, name: str) -> None:
        seats: dict[Seat | None, str] = {
            seat: seat.name for seat in self.session.seating.seats if not seat.bot
        }
        self.prompter.typed_ahead = [name] * bool(name)
        seat = self.asker.one("Who wants to look?", {**seats, None: GM})
        self.device.hand_to(seat.name if seat else GM)
        if seat:
            self.sheet(str(next(team for team in self.session.game.teams if team.name == seat.team)))
        else:
            show_board(self.screen, board_of(self.session.game, THE_GM))
        if self.device.is_passed:
            self.prompter.pause("When you have read this, go on.", "go on")

    def undo(self, count: str) -> None:
        if not (decision := self.session.undo_latest(_how_many(count, 1))):
            raise WrongAnswer("There is nothing to undo.")
        self._say_undone(decision)

    def _say_undone(self, decision: Step) -> None:
        who, what = step_in_words(decision, self.device.viewer)
        self.device.why_back = f'Undone, back to before {who}: {what}. "redo" brings it back.'

    def redo(self, count: str) -> None:
        self.session.redo(_how_many(count, 1))

    def history(self, _: str) -> None:
        if decision := choose_a_decision(self.asker, self.session, self.device.viewer):
            self.session.undo(decision)
            self._say_undone(decision)

    def gm(self, item: str) -> None:
        game = self.session.game
        kinds = (game.ruleset.team, game.ruleset.shared, game.ruleset.place, *game.ruleset.kinds)
        if any(field.audience for kind in kinds for field in kind.fields.values()):
            self.device.hand_to(GM)
        self.prompter.typed_ahead = [item] * bool(item)
        GmMenu(self.session, self.prompter.aside, self.device.viewer).run()

    def note(self, text: str) -> None:
        if not (text and self.session.open):
            self.gm("note")
            return
        self.session.rule(Note(Fill(name="", prompt="", team=None).read(text), False))


def _how_many(typed: str, usually: int) -> int:
    if typed and not re.fullmatch(r"[1-9][0-9]{0,8}", typed):
        raise WrongAnswer(f'"{typed}" is not a count, such as 3.')
    return int(typed or usually)
