"""Shows what the look-ahead bot makes of a question."""

from collections.abc import Sequence

from racedsl.engine.questions import Question
from racedsl.playtest.lookahead import Tried
from racedsl.problems import counted
from racedsl_app.screen import Screen

_MOST_SHOWN = 6


def show_hint(screen: Screen, question: Question, tried: Sequence[Tried]) -> None:
    if not tried:
        screen.say("There is nothing to weigh here.")
        return
    screen.say(f"Try {question.shown(tried[0].answer)}. Imagining the rest of the game, you win:")
    rows = [
        [question.shown(each.answer), f"{each.chance:.0%}", f"of {counted(len(each.wins), 'game')}"]
        for each in tried[:_MOST_SHOWN]
    ]
    screen.table(["", "", ""], rows, "~><")
