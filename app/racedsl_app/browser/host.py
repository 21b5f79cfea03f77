"""The one game that a server holds, and all that pages can do to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from threading import Lock

from racedsl.files.save_files import SaveFile, unfinished_saves
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.play.asking import Asker, Item
from racedsl.play.gm.menu import GmMenu, choose_a_decision
from racedsl.play.session import Session
from racedsl.play.set_up.plans import Plan
from racedsl.play.set_up.typed_teams import type_in_a_team
from racedsl.play.views.menus import Ask, read_reply
from racedsl.runners.journalled import OpenQuestion
from racedsl.runners.saving import NotSaved, SavedGame
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.questions.typed_dice import THEN, Unfinished
from racedsl.runtime.records.rulings import HandOver
from racedsl.runtime.records.seats import EVERYONE, THE_GM, Viewer
from racedsl.runtime.strategies import LOOKAHEAD
from racedsl_app.browser.dialogs import Dialog
from racedsl_app.browser.forms import Form, Malformed
from racedsl_app.browser.keys import THE_GMS, THE_SCREENS, Keys, Role, keys_beside
from racedsl_app.browser.set_up_form import changed_plan

GO_BACK, NEW_TEAM = "Go back", "New team"
_MOST_HINTS = 4


@dataclass
class Reply:
    """What only the page that posted is told."""

    notice: str = ""
    status: int = 200
    typed: str = ""
    """What to go on typing from."""
    dialog: Dialog | None = None


STALE = Reply("The game has moved on, so that was not taken.", 409)


class Host:
    def __init__(self, plan: Plan | None, seed: int | None, save: Path | None) -> None:
        self.plan, self._seed, self._path = plan, seed, save
        self.session: Session | None = None
        self.save: SaveFile | None = None
        self.lock = Lock()
        """Held by whatever reads or changes the game while pages are served."""
        self.keys, self.port = Keys(), 0
        self._first_keys = self.keys
        self.on_change: Callable[[], None] = lambda: None
        self._done: set[str] = set()
        """The dialogs that have been carried out."""
        self._hinted: tuple[OpenQuestion | None, str] = None, ""
        self._roles: dict[bytes, Role] = {}
        self._let_in()

    def _let_in(self) -> None:
        seats = self.session.seating.seats if self.session else ()
        # Between two games, the last one's seats wait for the next.
        waiting = [] if self.session else list(self._roles.values())
        roles = [*waiting, THE_GMS, THE_SCREENS, *(Role("seat", seat.name) for seat in seats)]
        keys = {self.keys.key_of(role): role for role in roles} | {self._first_keys.key_of(THE_GMS): THE_GMS}
        self._roles = {sha256(key.encode()).digest(): role for key, role in keys.items()}

    def role_of(self, key: str) -> Role | None:
        """Safe on any thread. Keys are compared by their hashes, so the time taken tells nothing."""
        return self._roles.get(sha256(key.encode(errors="replace")).digest())

    def admits(self, role: Role) -> bool:
        """A seat's page may still be open from an earlier game, which had such a seat."""
        return role in self._roles.values()

    def rules_and_teams(self) -> tuple[Ruleset, Sequence[Sheet]]:
        if self.session:
            return self.session.ruleset, self.session.seating.sheets
        assert self.plan
        return self.plan.ruleset, self.plan.sheets

    def viewer_of(self, role: Role) -> Viewer:
        seats = self.session.seating.seats if self.session and role.sort == "seat" else ()
        usual = THE_GM if role.sort == "gm" else EVERYONE
        return next((seat.viewer for seat in seats if seat.name == role.seat), usual)

    def questions_for(self, role: Role) -> list[OpenQuestion]:
        """The GM may answer for anyone."""
        asked = self.session.open if self.session else ()
        return [
            each for each in asked if role.sort == "gm" or (role.sort == "seat" and each.seat == role.seat)
        ]

    def ticket(self, asked: OpenQuestion | None = None) -> str:
        """Signed, since a count of steps would tell of secret ones."""
        session = self.session
        game = self.save.path.name if self.save else ""
        return self.keys.sign("ticket", game, session.ticket(asked) if session else "")

    def open(self, save: SaveFile, saved: SavedGame, keys: Keys | None = None) -> None:
        """`keys` are for a game that was just set up here."""
        session = Session(saved, save, on_thinking=lambda: self.on_change(), pauses=True)
        try:
            session.start()
        except BaseException:
            save.close()
            raise
        self.session, self.save, self.keys = session, save, keys or keys_beside(save.path) or self.keys
        self.plan = self.plan if keys else Plan.like(saved)
        self._let_in()

    def keep_keys(self) -> None:
        if self.save:
            self.keys.keep_beside(self.save.path, self.port)

    def close(self) -> None:
        if self.save:
            self.save.close()

    def set_up(self, form: Form) -> Reply:
        if self.session or not self.plan:
            return STALE
        self.plan = changed_plan(self.plan, form)
        if "start" in form:
            setup = self.plan.setup(self._seed)
            save = SaveFile.create(self._path, self.plan.ruleset, setup)
            self._path = self._seed = None
            self.open(save, SavedGame(self.plan.ruleset, setup), self.keys)
            self.keep_keys()
        return Reply()

    def go_on_with(self, form: Form) -> Reply:
        paths = {each.path.name: each.path for each in unfinished_saves()}
        if self.session or form.one("save") not in paths:
            return STALE
        self.open(*SaveFile.open(paths[form.one("save")]))
        self.keep_keys()
        return Reply()

    def _asked_in(self, form: Form, role: Role) -> OpenQuestion | None:
        ticket = form.one("ticket")
        return next((each for each in self.questions_for(role) if self.ticket(each) == ticket), None)

    def hint(self, role: Role, form: Form) -> Reply:
        if not ((asked := self._asked_in(form, role)) and self.session):
            return STALE
        if self._hinted[0] is not asked:
            tried = self.session.hint(asked.question)[:_MOST_HINTS]
            chances = [f"{asked.question.shown(each.answer)}: {each.chance:.0%}" for each in tried]
            self._hinted = (
                asked,
                "\n".join(["Imagining the rest of the game, you win:", *chances])
                if tried
                else "There is nothing to weigh here.",
            )
        return Reply(self._hinted[1])

    def answer(self, role: Role, form: Form) -> Reply:
        if not ((asked := self._asked_in(form, role)) and self.session):
            return STALE
        typed = form.typed(self.session.menu(asked))
        try:
            reply = read_reply(asked.question, typed, self.session.suggestion(asked))
        except Unfinished as more:
            return Reply(str(more), typed=typed + THEN)
        except WrongAnswer as wrong:
            return Reply(str(wrong), 422, typed)
        self.session.answer(asked, reply)
        return Reply()

    def step(self, form: Form) -> Reply:
        """The GM's deeds that take one tap."""
        session = self.session
        if not session or form.one("ticket") != self.ticket():
            return STALE
        seats = {seat.name: seat for seat in session.seating.seats}
        match form.one("do").partition(" "):
            case "undo", _, _ if session.decisions:
                session.undo_latest()
            case "redo", _, _ if session.can_redo:
                session.redo()
            case "swap", _, name if name in seats and session.open:
                seat = seats[name]
                session.rule(HandOver(name, None if seat.bot else seat.strategy or LOOKAHEAD))
            case "retry", _, _ if isinstance(session.broken, NotSaved):
                session.start()
            case "again", _, _ if session.over:
                self.close()
                self.session = self.save = None
                self._let_in()
            case _:
                raise Malformed
        return Reply()

    def converse(self, form: Form) -> Reply:
        """The GM's deeds that take a run of questions."""
        dialog = Dialog.posted(form)
        if dialog.nonce in self._done or "cancel" in form:
            return Reply()
        if not (run := self._dialog_called(dialog.name)):
            return STALE
        is_fresh, is_opening = form.one("ticket") == self.ticket(), "nonce" not in form
        # Some rulings ask nothing, and are made by their first tap.
        if is_opening and not is_fresh:
            return STALE
        if "back" in form:
            del dialog.answers[-1:]
        is_answered = is_fresh and not is_opening and "back" not in form
        notice = "" if is_fresh or "back" in form else "The game has moved on. Check this, and answer again."
        if dialog.carry_on(run, form if is_answered else None):
            self._done.add(dialog.nonce)
            return Reply()
        dialog.notice = notice or dialog.notice
        return Reply(dialog=dialog)

    def _dialog_called(self, name: str) -> Callable[[Ask], object] | None:
        session, plan = self.session, self.plan

        def add_team(ask: Ask) -> None:
            assert plan
            self.plan = plan.with_teams(type_in_a_team(Asker(ask), plan.ruleset), alone=False)

        if session is None:
            return add_team if name == NEW_TEAM and plan else None

        def go_back(ask: Ask) -> None:
            if decision := choose_a_decision(Asker(ask), session, THE_GM):
                session.undo(decision)

        def rule(ask: Ask) -> None:
            next(item for item in GmMenu(session, ask).items() if item.label == name).do()

        if name == GO_BACK:
            return go_back
        return rule if name in (item.label for item in rulings_of(session)) else None


def rulings_of(session: Session) -> list[Item]:
    return GmMenu(session, lambda _: None).items()
