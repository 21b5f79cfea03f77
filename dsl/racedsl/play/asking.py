"""Short ways to put questions that are not the rules' own: those of set-up and of the GM's menu."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from racedsl.play.views.menus import Ask, Cancelled, Fill
from racedsl.runtime.questions.forms import Details, PickOne, PickSome, Question

T = TypeVar("T")


class Item(NamedTuple):
    label: str
    about: str
    do: Callable[[], None]


class Asker:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask

    def _listing(self, prompt: str, labels: Mapping[T, str], about: Callable[[T], str]) -> dict[str, Any]:
        return {
            "name": "",
            "prompt": prompt,
            "team": None,
            "options": list(labels),
            "label": labels.__getitem__,
            "details": lambda option: Details(about(option)),
        }

    def one(
        self,
        prompt: str,
        labels: Mapping[T, str],
        usually: Any = None,
        about: Callable[[T], str] = lambda _: "",
    ) -> T:
        if not labels:
            raise Cancelled
        chosen: T = self.ask(PickOne(**self._listing(prompt, labels, about), usually=usually))
        return chosen

    def some(
        self,
        prompt: str,
        labels: Mapping[T, str],
        usually: Sequence[T] = (),
        about: Callable[[T], str] = lambda _: "",
        count: tuple[int, int] | None = None,
    ) -> list[T]:
        fewest, most = count or (0, len(labels))
        question = PickSome(**self._listing(prompt, labels, about), usually=usually, fewest=fewest, most=most)
        chosen: list[T] = self.ask(question)
        return chosen

    def fill(
        self,
        prompt: str,
        parse: Callable[[str], T],
        how: str = "",
        usually: str = "",
        *,
        optional: bool = False,
    ) -> T:
        blank = Fill(
            name="", prompt=prompt, team=None, parse=parse, how=how, usually=usually, optional=optional
        )
        filled: T = self.ask(blank)
        return filled

    def stepping_back(self, run: Callable[["Asker"], T]) -> T:
        """For a long run of questions, in which going back takes away only the last answer."""
        answers: list[Any] = []
        to_replay: list[Any] = []

        def ask(question: Question) -> Any:
            answers.append(to_replay.pop(0) if to_replay else self.ask(question))
            return answers[-1]

        while True:
            try:
                return run(Asker(ask))
            except Cancelled:
                if not answers:
                    raise
                to_replay[:], answers[:] = answers[:-1], []

    def menu(self, prompt: str, items: Sequence[Item], way_out: str, about: str) -> bool:
        """Does the item that is chosen. The way out comes first, and then this gives False."""
        leave = Item(way_out, about, lambda: None)
        item = self.one(prompt, {each: each.label for each in (leave, *items)}, about=lambda each: each.about)
        item.do()
        return item is not leave
