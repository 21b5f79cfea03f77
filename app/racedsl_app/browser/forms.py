"""What a page has posted."""

from dataclasses import dataclass, field

from racedsl.diagnostics.source import one_line
from racedsl.play.views.menus import Menu


class Malformed(Exception):
    """No page of ours sends such a form."""


@dataclass
class Form:
    fields: list[tuple[str, str]]
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    """Each with its own name."""

    def __contains__(self, name: str) -> bool:
        return any(key == name for key, _ in self.fields)

    def all(self, name: str) -> list[str]:
        return [one_line(value) for key, value in self.fields if key == name]

    def one(self, name: str) -> str:
        if len(values := self.all(name)) != 1:
            raise Malformed
        return values[0]

    def typed(self, menu: Menu) -> str:
        """The answer, as it would be typed in the terminal."""
        if menu.sort == "chance" and "luck" in self:
            return ""
        if menu.sort == "some":
            return ", ".join(filter(None, self.all("answer"))) or "none"
        if menu.sort == "share" and "answer" not in self:
            return ", ".join(each or "0" for each in self.all("share")) + ","
        if not (typed := self.one("answer")) and menu.sort not in ("text", "chance"):
            raise Malformed
        return typed
