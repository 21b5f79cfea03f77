"""Load, play and playtest `.race` games. docs/api.md describes what is here; all else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from racedsl.api.games import Game, load
    from racedsl.api.odds import odds
    from racedsl.api.tables import Question, Table, resume
    from racedsl.diagnostics.problems import Fault
    from racedsl.dice import Odds
    from racedsl.runtime.questions.forms import WrongAnswer

__all__ = ["Fault", "Game", "Odds", "Question", "Table", "WrongAnswer", "load", "odds", "resume"]

_HOMES = {
    "Fault": "diagnostics.problems",
    "Odds": "dice",
    "WrongAnswer": "runtime.questions.forms",
    "odds": "api.odds",
    **dict.fromkeys(("Game", "load"), "api.games"),
    **dict.fromkeys(("Question", "Table", "resume"), "api.tables"),
}

if not TYPE_CHECKING:
    # Every command imports this package, and must not pay for what it does not use.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'racedsl' has no attribute {name!r}")
        return getattr(import_module(f"racedsl.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
