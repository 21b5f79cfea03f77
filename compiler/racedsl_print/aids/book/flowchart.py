"""The order of play, drawn down a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from racedsl.english.grammar.prose import phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.rules.flow import Node, flow
from racedsl.model.ruleset import Ruleset
from racedsl_print.typesetting.line_breaking import wrapped

WIDTH = 124
_TALLEST = 215
_LEAST_SCALE = 0.82
_POINTS = 9.5
_LINE = 4.0
_GAP = 4.5
_INSET = 4
_NARROWEST = 40
_LONGEST_STEP = 510
_SHORTENED_STEP = 170


class FlowchartLabel(NamedTuple):
    x: float
    y: float
    text: str
    style: str


@dataclass
class Flowchart:
    """Paths by how they are painted, so that each sort is one element."""

    paths: dict[str, str] = field(default_factory=dict)
    labels: list[FlowchartLabel] = field(default_factory=list)
    height: float = 0.5

    @property
    def scale(self) -> float:
        return min(1.0, _TALLEST / self.height)

    def draw(self, paint: str, path: str) -> None:
        self.paths[paint] = self.paths.get(paint, "") + path


def flowchart(ruleset: Ruleset) -> Flowchart | None:
    """With as much detail as a page has room for."""
    if not ruleset.round:
        return None
    voice = Voice(ruleset, teamless=True)
    for depth, longest in product((2, 1, 0), (_LONGEST_STEP, _SHORTENED_STEP)):
        setup = flow(tuple(step for each in ruleset.setup for step in each.block), voice, 0)
        phases = setup if any(each.shape == "phase" for each in setup) and depth else ()
        pen = _FlowchartDrawer(Flowchart(), longest)
        pen.game(phases, flow(ruleset.round.block, voice, depth))
        if pen.chart.scale >= _LEAST_SCALE:
            break
    return pen.chart


def _opening(text: str, longest: int) -> str:
    """As many whole sentences as there is room for."""
    if len(text) <= longest:
        return text
    ends = [each.end() for each in re.finditer(r"“[^”]*”\.?|[.:](?= )", text) if each[0].endswith((".", ":"))]
    end = max((each for each in ends if each <= longest), default=ends[0] if ends else len(text))
    return f"{text[:end]} The rule gives the rest." if end < len(text) else text


@dataclass
class _FlowchartDrawer:
    chart: Flowchart
    longest: int
    y: float = 0.5

    def game(self, setup: Sequence[Node], steps: Sequence[Node]) -> None:
        left, right, middle = 9, WIDTH - 1, (WIDTH + 8) / 2
        self._box("Set up", "end", middle - 22, middle + 22)
        if setup:
            self._arrow(middle)
            self._box(
                ", then ".join(str(each.text) for each in setup if each.shape == "phase"), "step", left, right
            )
        self._arrow(middle)
        start = self.y + 3.5
        self._box("A round begins", "end", middle - 22, middle + 22)
        self._arrow(middle)
        self._chain(steps or [Node("step", phrase("Play the round."))], left, right)
        self._arrow(middle)
        turn = self._test("Has the game ended?", middle - 28, middle + 28)
        self.chart.draw("line", f"M{middle - 28} {turn:.1f}H2V{start:.1f}H{middle - 23}")
        self.chart.draw("head", f"M{middle - 22} {start:.1f}l-2 -1v2z")
        self.chart.labels.append(FlowchartLabel(middle - 33, turn - 1.2, "no", "aside"))
        self._arrow(middle, "yes")
        self._box("Ending and results", "end", middle - 22, middle + 22)
        self.chart.height = self.y + 0.5

    def _chain(self, nodes: Sequence[Node], left: float, right: float) -> None:
        for place, node in enumerate(nodes):
            if place:
                self._arrow((left + right) / 2)
            text = str(node.text)
            if not (node.inside or node.otherwise) or right - left < _NARROWEST:
                brief = _opening(text, _LONGEST_STEP if node.shape == "choice" else self.longest)
                self._box(brief, "step" if node.shape in ("step", "choice") else "phase", left, right)
            elif node.shape == "branch":
                self._branch(node, text, left, right)
            else:
                self._frame(node, text, left, right)

    def _frame(self, node: Node, text: str, left: float, right: float) -> None:
        top = self.y
        self._write(text, "loop" if node.shape == "loop" else "phase", left + 5, right - 5)
        self._chain(node.inside, left + _INSET, right - _INSET)
        self.y += 2.5
        outline = f"M{left:.1f} {top:.1f}H{right:.1f}V{self.y:.1f}H{left:.1f}z"
        self.chart.draw("loop" if node.shape == "loop" else "frame", outline)
        if node.shape == "loop":
            self.chart.draw("line", f"M{right - 2:.1f} {top + 3.6:.1f}a1.6 1.6 0 1 1 -1.6 -1.6")
            self.chart.draw("head", f"M{right - 2.2:.1f} {top + 2:.1f}l-1.6 -1v2z")

    def _branch(self, node: Node, text: str, left: float, right: float) -> None:
        middle, inner_left, inner_right = (left + right) / 2, left + 2 * _INSET, right - 2 * _INSET
        turn = self._test(text, inner_left, inner_right)
        self.chart.labels.append(FlowchartLabel(right - 4.5, turn - 1.2, "else", "aside"))
        self._arrow(middle, "then")
        self._chain(node.inside, inner_left, inner_right)
        self.y += 3
        self.chart.draw("line", f"M{middle:.1f} {self.y - 3:.1f}v3")
        bypass = f"M{inner_right:.1f} {turn:.1f}H{right - 1:.1f}V"
        if node.otherwise:
            done = self.y
            self.y += 3
            self.chart.draw("line", f"{bypass}{self.y:.1f}H{middle:.1f}")
            self._arrow(middle)
            self._chain(node.otherwise, inner_left, inner_right)
            self.y += 3
            self.chart.draw("line", f"M{middle:.1f} {done:.1f}H{left + 1:.1f}V{self.y:.1f}H{middle:.1f}v-3")
        else:
            self.chart.draw("line", f"{bypass}{self.y:.1f}H{middle:.1f}")

    def _write(self, text: str, style: str, left: float, right: float) -> None:
        for line in wrapped(text, _POINTS * (1 if style in ("step", "loop") else 1.06), right - left):
            self.y += _LINE
            self.chart.labels.append(FlowchartLabel((left + right) / 2, self.y + 0.5, line, style))
        self.y += 3

    def _box(self, text: str, style: str, left: float, right: float) -> None:
        top = self.y
        self._write(text, style, left + 2, right - 2)
        if style == "end":
            bend = "a3.5 3.5 0 0 1 0"
            path = f"M{left + 3.5:.1f} {top:.1f}H{right - 3.5:.1f}{bend} 7H{left + 3.5:.1f}{bend} -7z"
        else:
            path = f"M{left:.1f} {top:.1f}H{right:.1f}V{self.y:.1f}H{left:.1f}z"
        self.chart.draw(style, path)

    def _test(self, text: str, left: float, right: float) -> float:
        """Gives the height of its points."""
        top = self.y
        self._write(text, "step", left + 4, right - 4)
        level = (top + self.y) / 2
        self.chart.draw(
            "step",
            f"M{left:.1f} {level:.1f}L{left + 4:.1f} {top:.1f}H{right - 4:.1f}L{right:.1f} {level:.1f}"
            f"L{right - 4:.1f} {self.y:.1f}H{left + 4:.1f}z",
        )
        return level

    def _arrow(self, x: float, word: str = "") -> None:
        self.chart.draw("line", f"M{x:.1f} {self.y:.1f}v{_GAP - 1}")
        self.y += _GAP
        self.chart.draw("head", f"M{x:.1f} {self.y:.1f}l-1 -2h2z")
        if word:
            self.chart.labels.append(FlowchartLabel(x + 5, self.y - 1.4, word, "aside"))
