"""A board of spaces, drawn with what each one does."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from racedsl.analysis.constants import value_if_known
from racedsl.analysis.effects import effects_of
from racedsl.english.rules.declarations import effect_sentences
from racedsl.model.courses import Course, SpaceRule
from racedsl.model.expressions import Subject
from racedsl.model.ruleset import Ruleset
from racedsl.model.statements import Block, GoTo, Move
from racedsl_print.aids.course.board_plans import BoardPage, plan_board
from racedsl_print.aids.course.captions import Caption, Words
from racedsl_print.aids.course.drawing import (
    Drawing,
    Figures,
    Pen,
    Piece,
    arrowhead,
    circle,
    frame,
    height_of,
    line,
)
from racedsl_print.aids.course.geometry import Box, Point
from racedsl_print.aids.course.roads import stats_of

_ROOMY_SPACE = 16

Letterer = Callable[[int, Box, str, list[SpaceRule], dict[SpaceRule, str]], tuple[Caption, bool]]
"""What to write on a space, given its role and its rules, and whether that tells all."""


def board_pages(
    course: Course, ruleset: Ruleset, width: float, heights: Sequence[float]
) -> list[list[Piece]]:
    """In the first height that leaves the spaces roomy, or else the last."""
    effects = {rule: effect_in_brief(rule, ruleset) for rule in course.rules}

    def plan(height: float) -> list[BoardPage]:
        return plan_board(course.finish, width, height - 2, circuit=course.laps > 1)

    def drawn(plans: list[BoardPage]) -> tuple[list[Drawing], list[Piece]]:
        keyed: set[SpaceRule] = set()
        drawings = [draw_board(each, course, effects, keyed, width, _caption) for each in plans]
        rows = [
            [_runs(rule.spaces), rule.sheet.name, effects[rule]] for rule in course.rules if rule in keyed
        ]
        return drawings, [Figures.of(["Space", "Name", "Effect"], rows, width)] if rows else []

    for height in heights:
        spare = 0.0
        while height - spare > 80 and len(plans := plan(height - spare)) == 1:
            space = plans[0].spaces[1]
            if height != heights[-1] and min(space.width, space.height) < _ROOMY_SPACE:
                break
            drawings, key = drawn(plans)
            if height_of([*drawings, *key]) <= height + 0.01:
                return [[*drawings, *key]]
            spare = max(spare + 1, height_of(key))
    drawings, key = drawn(plan(heights[-1]))
    pages: list[list[Piece]] = [[each] for each in drawings]
    pages[-1] += key
    return pages


def _runs(spaces: Sequence[int]) -> str:
    runs = ([space for _, space in run] for _, run in groupby(enumerate(spaces), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def effect_in_brief(rule: SpaceRule, ruleset: Ruleset) -> str:
    landing, passing = (_in_words(block, ruleset) for block in (rule.landing, rule.passing))
    parts = [*stats_of(rule.sheet), f"Landing: {landing}" if landing and passing else landing]
    return "\n".join(filter(None, [*parts, passing and f"Passing: {passing}"]))


def _in_words(block: Block, ruleset: Ruleset) -> str:
    return " ".join(" ".join(map(str, effect_sentences(block, ruleset))).split())


def jumps(course: Course) -> Iterator[tuple[int, int]]:
    """Each space that always sends a team to one other, with that other."""
    for rule in course.rules:
        moves = [step for step in rule.landing if effects_of(step).moves_team]
        for space in rule.spaces if len(rule.spaces) <= 6 else ():
            match moves:
                case [GoTo(team=Subject(), space=goal)]:
                    end = value_if_known(goal)
                case [Move(team=Subject(), stops=False, toward=None) as move]:
                    steps = value_if_known(move.distance)
                    end = space + (-steps if move.backward else steps) if isinstance(steps, int) else None
                case _:
                    end = None
            if isinstance(end, int) and end != space and 0 <= end <= course.finish:
                yield space, end


def draw_board(
    plan: BoardPage,
    course: Course,
    effects: dict[SpaceRule, str],
    keyed: set[SpaceRule],
    width: float,
    letter: Letterer,
) -> Drawing:
    """Adds to `keyed` the rules that have no room on their spaces."""
    drawing, spaces = Drawing(width, plan.height), plan.spaces
    rules: dict[int, list[SpaceRule]] = defaultdict(list)
    for rule in course.rules:
        if len(rule.spaces) > max(6, course.finish / 2):
            keyed.update([rule] if effects[rule] or rule.sheet.name else [])
            continue
        for space in rule.spaces:
            rules[space].append(rule)
    order = [*spaces.values(), *([spaces[1]] if plan.closed else [])]
    links = [_link(*pair) for pair in pairwise(order)]
    drawing.draw(Pen("line", 7), *(line(*link) for link in links))
    drawing.draw(Pen("ink", 0.3, "paper"), *(frame(box, 2) for at, box in spaces.items() if not rules[at]))
    drawing.draw(Pen("accent", 0.6, "tint"), *(frame(box, 2) for at, box in spaces.items() if rules[at]))
    ends = [spaces[at] for at in (0, course.finish) if at in spaces]
    drawing.draw(Pen("ink", 0.9), *(frame(box, 2) for box in ends))
    heads = ((Box.around(link).centre, link[0].heading_to(link[1])) for link in links)
    drawing.draw(Pen("", fill="ink"), *(arrowhead(spot.toward(way, 1), way, 2.2) for spot, way in heads))

    written = {}
    for space, box in spaces.items():
        caption, is_whole = letter(space, box, _role(space, plan, course), rules[space], effects)
        written[space] = Box(box.x + 1.2, box.y + 0.9, caption.width, caption.height)
        drawing.write_from(caption, written[space].x, written[space].y)
        keyed.update(() if is_whole else rules[space])
    for start, end in jumps(course):
        if start in spaces and end in spaces:
            _arrow(drawing, spaces[start], spaces[end], list(written.values()), onward=end > start)
    return drawing


def _role(space: int, plan: BoardPage, course: Course) -> str:
    if space == course.finish:
        return "Finish" if course.laps == 1 else "Lap ends" if plan.closed else "On to 1"
    return "Next page" if space and space + 1 not in plan.spaces else ""


def _caption(
    space: int, box: Box, role: str, rules: list[SpaceRule], effects: dict[SpaceRule, str]
) -> tuple[Caption, bool]:
    """As much as fits, and whether that is all."""
    largest = 10 if min(box.width, box.height) > 26 else 8.5
    number = Words(
        str(space or "Start"), largest + 2, "title", "ink" if rules or role or not space else "soft"
    )
    for detail in ("all", "names", "none"):
        for points in (largest, 8.5, 7.5, 6.5):
            parts = [number, Words(role, points, "bold")]
            for rule in rules:
                parts += [Words(rule.sheet.name, points, "bold", "accent")] * (detail != "none")
                parts += [Words(effects[rule], points - 0.5 * (points > 7))] * (detail == "all")
            parts += [Words("See the key", points, "aside", "soft")] * (detail != "all")
            caption = Caption(*parts, within=box.width - 2)
            if caption.height <= box.height - 1.4 and not caption.splits_a_word:
                return caption, detail == "all"
    return Caption(number), False


def _link(one: Box, other: Box) -> tuple[Point, Point]:
    """Across the gap between two spaces that lie side by side, or one above the other."""
    left, right = max(one.x, other.x), min(one.right, other.right)
    if left < right:
        ys = (one.y, other.bottom) if other.y < one.y else (one.bottom, other.y)
        return Point((left + right) / 2, ys[0]), Point((left + right) / 2, ys[1])
    xs = (one.right, other.x) if one.x < other.x else (one.x, other.right)
    return Point(xs[0], one.centre.y), Point(xs[1], one.centre.y)


def _arrow(drawing: Drawing, start: Box, end: Box, written: Sequence[Box], *, onward: bool) -> None:
    """It takes the curve that meets the least writing, and passes behind what it does meet."""
    tail, tip = start.centre, Point(end.centre.x + end.width / 5, end.centre.y + end.height / 5)
    length, page = math.dist(tail, tip), Box(0, 0, drawing.width, drawing.height)
    span = Box.around((tail, tip)).inset(-length / 4 - 25)
    near = [box.inset(-0.3) for box in written if span.holds(box.centre)]
    # Where the space has writing of its own, the point stops at its edge.
    is_full = any(box.holds(tip) for box in near)

    def curve(swing: float) -> list[Point]:
        bow = Box.around((tail, tip)).centre.toward(tail.heading_to(tip) + 90, swing * min(length, 80))
        points = (_on_curve(tail, bow, tip, step / int(length)) for step in range(int(length) + 1))
        return [p for p in points if not start.holds(p) and not (is_full and end.inset(1).holds(p))]

    def is_hidden(point: Point) -> bool:
        return any(box.holds(point) for box in near)

    def cost(points: list[Point]) -> int:
        return sum(is_hidden(each) + 99 * (not page.holds(each)) for each in points[::2])

    points = min(map(curve, (0.1, -0.1, 0.25, -0.25, 0.4, -0.4, 0)), key=cost)
    if len(points) < 2:
        return
    colour = "accent" if onward else "soft"
    shown = (list(run) for hidden, run in groupby(points[:-2], is_hidden) if not hidden)
    drawing.draw(
        Pen(colour, 0.8, dashes="" if onward else "1.8 1"), *(line(*run) for run in shown if run[1:])
    )
    head = arrowhead(points[-1], points[-2].heading_to(points[-1]), 3.8)
    drawing.draw(Pen("", fill=colour), head)
    drawing.draw(Pen("paper", 0.2, colour), circle(points[0], 1.1))


def _on_curve(start: Point, bow: Point, end: Point, share: float) -> Point:
    weights = ((1 - share) ** 2, 2 * share * (1 - share), share**2)
    return Point(*(sum(map(operator.mul, weights, axis)) for axis in zip(start, bow, end, strict=True)))
