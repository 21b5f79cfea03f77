"""Tokens to cut out, drawn in rows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count

from racedsl_print.aids.course.battlefields import ORDER_HEIGHT, ORDER_WIDTH
from racedsl_print.aids.course.captions import Caption, PlacedCaption, Words
from racedsl_print.aids.course.drawing import DASHED, TOKEN, Drawing, Pen, circle, frame, line, outline
from racedsl_print.aids.course.geometry import Box, Point
from racedsl_print.aids.course.strips import LANE_MARKER

_CUT = Pen("soft", 0.2)
# The sides of each shape, and the heading of a corner. A circle has none.
_SHAPES = ((0, 0), (4, 45), (6, 0), (4, 0), (5, -90), (3, -90))


def initials(names: Sequence[str]) -> list[str]:
    """No two alike."""
    chosen: list[str] = []
    for name in names:
        words = ["".join(filter(str.isalnum, each)) for each in name.split()]
        words = [each for each in words if each.lower() not in ("", "the", "of")] or [name or "?"]
        lead, last = words[0][0].upper(), words[-1]
        first = last[:2] if last.isdigit() else lead + last[0].upper() if words[1:] else last[:2].capitalize()
        others = (lead + letter.lower() for letter in name[1:] if letter.isalpha())
        numbered = (f"{lead}{number}" for number in count(2))
        chosen.append(next(each for each in chain([first], others, numbered) if each not in chosen))
    return chosen


def emblem(drawing: Drawing, seat: int, letters: str, centre: Point, size: float, heading: float = 0) -> None:
    """Eighteen seats differ by shape and pattern alone."""
    sides, corner = _SHAPES[seat % len(_SHAPES)]
    pattern = (seat + seat // len(_SHAPES)) % 3

    def shape(radius: float) -> str:
        if not sides:
            return circle(middle, radius * 0.94)
        radius *= 1.18 if corner == 45 else 1.14 if sides == 3 else 1
        return outline(*(middle.toward(heading + corner + 360 * at / sides, radius) for at in range(sides)))

    middle = centre.toward(heading + 90, size * 0.13 * (sides == 3))
    pens = (Pen("accent", 0.6, "accent_fill"), Pen("ink", 0.25, "paper"), Pen("ink", 0.6, "ink_fill"))
    drawing.draw(pens[pattern], shape(size / 2))
    if pattern:
        drawing.draw(Pen("ink") if pattern == 1 else Pen("on_ink", 0.3, dashes="0.6 0.6"), shape(size * 0.43))
    words = Words(letters, size * 0.95, "bold", ("on_accent", "ink", "on_ink")[pattern])
    caption = Caption.fitted(words, size * (0.42 if sides == 3 else 0.58), size * 0.4)
    drawing.labels.append(PlacedCaption(caption, middle, heading))


def _rows(
    total: int, width: float, cell: tuple[float, float], draw: Callable[[Drawing, int, Box], None]
) -> Iterator[Drawing]:
    across = int(width // cell[0])
    for first in range(0, total, across):
        drawing = Drawing(width, cell[1])
        for at in range(first, min(total, first + across)):
            draw(drawing, at, Box((at - first) * cell[0], 0, *cell))
        yield drawing


def team_rows(names: Sequence[str], letters: Sequence[str], width: float, copies: int) -> Iterator[Drawing]:
    def draw(drawing: Drawing, seat: int, box: Box) -> None:
        for copy in range(copies):
            x = box.centre.x + (copy - (copies - 1) / 2) * (TOKEN + 1)
            emblem(drawing, seat, letters[seat], Point(x, TOKEN / 2 + 0.5), TOKEN)
        name = Caption.fitted(Words(names[seat], 7.5, colour="soft"), box.width - 1, 5.4)
        drawing.write(name, Point(box.centre.x, TOKEN + 1.4 + name.height / 2))

    least = copies * (TOKEN + 1) + 1
    return _rows(
        len(names), width, (max(least, min(least + 8, width / len(names) - 0.01)), TOKEN + 6.5), draw
    )


def marker_rows(names: Sequence[str], width: float) -> Iterator[Drawing]:
    def draw(drawing: Drawing, at: int, box: Box) -> None:
        drawing.draw(Pen("accent", 0.5, "tint"), circle(box.centre, TOKEN / 2))
        drawing.write(Caption.fitted(Words(names[at], 8.5, "bold"), TOKEN - 1.8, 7), box.centre)

    return _rows(len(names), width, (TOKEN + 1.1, TOKEN + 0.6), draw)


def lane_marker(drawing: Drawing, name: str, box: Box) -> None:
    """Its name runs the long way."""
    drawing.draw(Pen("accent", 0.5, "accent_fill"), frame(box, 1.5))
    short, long = sorted((box.width, box.height))
    caption = Caption.fitted(Words(name, 9, "bold", "on_accent"), long - 1, short - 1)
    drawing.labels.append(PlacedCaption(caption, box.centre, -90 if box.height > box.width else 0))


def lane_marker_rows(names: Sequence[str], width: float) -> Iterator[Drawing]:
    """Narrow enough for one step of a crowded lane."""

    def draw(drawing: Drawing, at: int, box: Box) -> None:
        lane_marker(drawing, names[at], box._replace(width=LANE_MARKER))

    return _rows(len(names), width, (LANE_MARKER + 2.5, TOKEN), draw)


def order_rows(faces: Sequence[str], back: str, width: float) -> Iterator[Drawing]:
    """Each has its back above it, upside down, so that one fold makes it two-sided."""

    def draw(drawing: Drawing, at: int, box: Box) -> None:
        upper, lower = (Box(box.x, y, ORDER_WIDTH, ORDER_HEIGHT) for y in (0, ORDER_HEIGHT))
        drawing.draw(Pen("accent", 0.4, "accent_fill"), frame(upper.inset(1.6), 1.5))
        drawing.draw(_CUT, frame(box._replace(width=ORDER_WIDTH)))
        drawing.draw(DASHED, line(Point(lower.x, lower.y), Point(lower.right, lower.y)))
        caption = Caption.fitted(Words(back, 9, "title", "on_accent"), ORDER_WIDTH - 5, ORDER_HEIGHT - 5)
        drawing.labels.append(PlacedCaption(caption, upper.centre, 180))
        drawing.write(
            Caption.fitted(Words(faces[at], 12, "title"), ORDER_WIDTH - 2, ORDER_HEIGHT - 3), lower.centre
        )

    return _rows(len(faces), width, (ORDER_WIDTH + 2, 2 * ORDER_HEIGHT), draw)


def stand_rows(
    names: Sequence[str], letters: Sequence[str], width: float, across: int, height: float
) -> Iterator[Drawing]:
    """A name card for each team, to fold and stand. One with no name has a line to write on."""

    def draw(drawing: Drawing, seat: int, box: Box) -> None:
        box = box._replace(width=box.width - 2)
        drawing.draw(_CUT, frame(box))
        drawing.draw(DASHED, line(Point(box.x, box.centre.y), Point(box.right, box.centre.y)))
        size = min(box.width / 5, height / 2 - 5)
        room = box.width - size - 11
        for way in (0, 180):
            middle = box.centre.toward(way + 90, height / 4)
            emblem(drawing, seat, letters[seat], middle.toward(way, 4 + (size - box.width) / 2), size, way)
            spot = middle.toward(way, size / 2 + 1.5)
            if names[seat]:
                drawing.labels.append(
                    PlacedCaption(
                        Caption.fitted(Words(names[seat], size * 1.1, "title"), room, size), spot, way
                    )
                )
            else:
                base = spot.toward(way + 90, size / 3)
                drawing.draw(_CUT, line(base.toward(0, -room / 2), base.toward(0, room / 2)))

    return _rows(len(names), width, (width / across - 0.01, height), draw)
