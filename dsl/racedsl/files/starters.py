"""The text that a new game or variant starts from."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from typing import TypeVar

from racedsl.check.checker import check_game
from racedsl.check.overlays.files import File
from racedsl.diagnostics.problems import Fault, counted, fault
from racedsl.diagnostics.source import Source, one_line
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Ruleset
from racedsl.syntax import tree
from racedsl.syntax.parser import parse_file

_WIDTH = 100

N = TypeVar("N", bound=tree.Node)


@dataclass(frozen=True)
class Suggestion:
    advice: str
    lines: str


def title_from(name: str) -> str:
    """A file called sled-dash holds a game called Sled Dash."""
    words = _quotable(re.sub("[-_]", " ", name)).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Race"


def _quotable(text: str) -> str:
    return re.sub('["“”„{}]', "", one_line(text))


def starter_game(name: str) -> str:
    template = files("racedsl.files").joinpath("starter.race").read_text(encoding="utf-8")
    return template.replace("TITLE", title_from(name))


def starter_variant(name: str, used_as: str, base: list[File]) -> str:
    """A file that plays just as the base does, with changes to try in comments."""
    ruleset = check_game(base, {})
    if ruleset.library:
        raise fault(
            "this is a library, not a game", ruleset.span, f'start without --from, and add: use "{used_as}"'
        )
    fewest, most = ruleset.fewest_teams, ruleset.most_teams
    teams = f"{fewest} to {most} teams" if fewest < most else counted(most, "team")
    opening = f'game "{title_from(name)}" for {teams}\n  "{_quotable(ruleset.title)}, with house rules."\n'
    opening = f'{opening}\nuse "{used_as}"\n'
    parts = [
        opening,
        "# Everything in that game holds here, until a line below replaces it or adds to it.\n"
        '# To try a change, take the "# " from the start of its lines, and leave the ## line above them.\n',
    ]
    tried = opening
    for choices in _Suggester(base, ruleset).all():
        for suggestion in choices:
            if _checks(f"{tried}{suggestion.lines}\n", base):
                tried += f"{suggestion.lines}\n"
                advice = textwrap.fill(
                    suggestion.advice, _WIDTH, initial_indent="## ", subsequent_indent="## "
                )
                parts.append(f"{advice}\n{textwrap.indent(suggestion.lines, '# ')}\n")
                break
    return "\n".join(parts)


def _checks(text: str, base: list[File]) -> bool:
    source = Source("variant.race", text)
    try:
        check_game([*base, File(source, parse_file(source))], {})
    except Fault:
        return False
    return True


class _Suggester:
    """Each method gives ways to show one sort of change, best first. The first that checks is used."""

    def __init__(self, base: list[File], ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.text = "\n".join(file.source.text for file in base)
        self.declarations = [each for file in reversed(base) for each in file.declarations]

    def all(self) -> Iterator[Iterable[Suggestion]]:
        yield self._setting()
        yield self._copy(tree.Table, "Replace a table: change its rows, and keep one for every roll.")
        yield self._course()
        yield self._copy(tree.ReadyTeam, "Replace a ready team.")
        yield self._team()
        yield self._rule()
        yield self._addition()

    def _fresh(self, name: str) -> str:
        return next(
            each for each in (f"{name} {n}" if n > 1 else name for n in count(1)) if each not in self.text
        )

    def _shortest(self, sort: type[N]) -> list[N]:
        return sorted(
            (each for each in self.declarations if isinstance(each, sort)), key=lambda n: len(_bare(n))
        )

    def _copy(self, sort: type[N], advice: str) -> Iterator[Suggestion]:
        for node in self._shortest(sort)[:3]:
            yield Suggestion(advice, f"replace {_bare(node)}")

    def _setting(self) -> Iterator[Suggestion]:
        numbers = {each.name: each.value for each in self.ruleset.settings if each.type is Basic.NUMBER}
        for node in [each for each in self.declarations if isinstance(each, tree.Setting)][:3]:
            value = numbers.get(node.name.text)
            if isinstance(value, int):
                limits = "".join(f", {limit.span.text}" for limit in node.limits)
                for other in (value + max(1, value // 5), value - 1):
                    lines = f"replace setting {node.name.text} = {other}{limits}"
                    yield Suggestion(f"Replace a setting. This one was {value}.", lines)
        yield from self._copy(tree.Setting, "Replace a setting.")

    def _course(self) -> Iterator[Suggestion]:
        if course := self.ruleset.course:
            advice = "Add a course. Yours becomes the usual one."
            name = self._fresh("House Course")
            for node in self.declarations:
                if isinstance(node, tree.Course) and node.name.text == course.name:
                    yield Suggestion(advice, _renamed(node, node.name, name))

    def _team(self) -> Iterator[Suggestion]:
        advice = "Add a ready team."
        if len(self.ruleset.ready_teams) >= self.ruleset.most_teams:
            advice += ' The game is full, so raise the number of teams on the "game" line, or use --with.'
        name = self._fresh("Newcomers")
        for node in self._shortest(tree.ReadyTeam):
            if not node.played_by_gm and node.condition is None:
                yield Suggestion(advice, _renamed(node, node.name, name))
                break

    def _rule(self) -> Iterator[Suggestion]:
        """A short action with something in it to change, or failing that any short rule."""
        procedures = self._shortest(tree.Procedure)
        procedures.sort(key=lambda each: (not re.search(r"\d", _bare(each)), each.word != "action"))
        for node in procedures[:3]:
            yield Suggestion("Replace a rule: give the whole of your version.", f"replace {_bare(node)}")

    def _addition(self) -> Iterator[Suggestion]:
        advice = "Add a setting, a table and a rule of your own."
        setting, table = self._fresh("Omen Interval"), self._fresh("Omen Table")
        data = (
            f"setting {setting} = 3, at least 1\n"
            f"table {table}, roll 1d6\n"
            "  | Roll | Omen                   |\n"
            "  | 1-4  | Nothing stirs.         |\n"
            "  | 5-6  | A crow flies overhead. |\n"
        )
        steps = f"  every {setting} rounds\n    each team in turn: roll on the {table}"
        in_round = self.ruleset.round.span.text if self.ruleset.round else ""
        for phase in self.ruleset.procedures:
            if phase.word == "phase" and phase.name in in_round:
                yield Suggestion(advice, f"{data}after {phase.name}\n{steps}")
        for node in self._shortest(tree.Round):
            head, *body = _bare(node).split("\n")
            if body:
                indent = body[0].removesuffix(body[0].lstrip())
                steps = steps.replace("  ", indent)
                yield Suggestion(advice, "\n".join([f"{data}replace {head}", *body, steps]))
        yield Suggestion(
            advice,
            f'{data}setup\n  say "An omen is due in round {{{setting}}}."\n'
            f"  each team in turn: roll on the {table}",
        )


def _bare(node: tree.Node) -> str:
    """A declaration's own lines, without its flavour, rulings and comments."""
    span, text = node.span, node.span.text
    for note in reversed(getattr(getattr(node, "body", node), "notes", ())):
        end = note.text.span.end
        text = text[: note.span.start - span.start] + text[end - span.start :]
    return "\n".join(line.rstrip() for line in text.split("\n") if line.strip()[:1] not in ("", "#"))


def _renamed(node: tree.Node, name: tree.Name, new: str) -> str:
    head, _, rest = _bare(node).partition("\n")
    start = name.span.start - node.span.start
    return f"{head[:start]}{new}{head[start + len(name.span.text) :]}\n{rest}"
