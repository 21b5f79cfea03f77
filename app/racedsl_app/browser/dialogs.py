"""Puts a run of questions through forms. The page carries the answers so far, and each post replays them."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from racedsl.play.views.menus import Ask, Cancelled, Fill, Menu, menu_of, read_reply
from racedsl.runtime.questions.forms import Question, WrongAnswer
from racedsl_app.browser.forms import Form, Malformed


@dataclass
class Dialog:
    name: str
    nonce: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    answers: list[Any] = field(default_factory=list)
    """By name, so that they mean the same if the game moves on meanwhile."""
    menu: Menu | None = None
    notice: str = ""

    @staticmethod
    def posted(form: Form) -> "Dialog":
        dialog = Dialog(form.one("dialog"))
        if "nonce" in form:
            try:
                dialog.nonce, dialog.answers = form.one("nonce"), json.loads(form.one("answers"))
            except (ValueError, RecursionError):
                raise Malformed from None
            if not isinstance(dialog.answers, list):
                raise Malformed
        return dialog

    @property
    def written(self) -> str:
        return json.dumps(self.answers)

    def carry_on(self, run: Callable[[Ask], object], form: Form | None) -> bool:
        """With a form, its answer goes to the first open question. True once `run` has come to its end."""
        given, self.answers = self.answers, []

        def ask(question: Question) -> Any:
            nonlocal form
            try:
                if given:
                    reply = (question.read if isinstance(question, Fill) else question.restored)(
                        written := given.pop(0)
                    )
                elif form:
                    typed, form = form.typed(menu_of(question, question.usual())), None
                    reply = read_reply(question, typed, question.usual())
                    written = (
                        typed or question.usually if isinstance(question, Fill) else question.written(reply)
                    )
                else:
                    raise _Unanswered
            except (WrongAnswer, Cancelled, _Unanswered) as cause:
                self.menu = menu_of(question, question.usual())
                self.notice = "This needs an answer." if isinstance(cause, Cancelled) else str(cause)
                raise _Unanswered from None
            self.answers.append(written)
            return reply

        try:
            run(ask)
        except _Unanswered:
            return False
        except Cancelled:
            raise WrongAnswer("There is nothing to choose from.") from None
        return True


class _Unanswered(Exception):
    pass
