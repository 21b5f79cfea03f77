"""A picture to play on, and the other pieces that its pages are made of."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from racedsl_print.aids.course.captions import Caption, PlacedCaption, Words
from racedsl_print.aids.course.geometry import Box, Point, TurnedBox, TurnedBoxes

TOKEN = 13
"""The width of a team's token, and of a marker."""


class Pen(NamedTuple):
    """Colours are names in the palette, or "paper"."""

    stroke: str = "ink"
    width: float = 0.25
    fill: str = ""
    dashes: str = ""


DASHED = Pen("soft", 0.25, dashes="1.2 1")
SLOT = Pen("soft", 0.25, "paper", "1.2 1")
PANEL = Pen("ink", 0.3, "tint")


@dataclass
class Drawing:
    """Labels are laid over the SVG as HTML, since WeasyPrint sets SVG text slowly and a letter at a time."""

    form: ClassVar[str] = "drawing"
    width: float
    height: float
    strokes: list[tuple[Pen, str]] = field(default_factory=list)
    labels: list[PlacedCaption] = field(default_factory=list)
    taken: TurnedBoxes = field(default_factory=TurnedBoxes)
    """What a label must keep off."""
    slots: list[Point] = field(default_factory=list)
    """Where a marker may stand, in order."""

    def draw(self, pen: Pen, *paths: str) -> None:
        if path := "".join(paths):
            if self.strokes and self.strokes[-1][0] == pen:
                path = self.strokes.pop()[1] + path
            self.strokes.append((pen, path))

    def write(self, caption: Caption | Words, centre: Point) -> None:
        self.labels.append(
            PlacedCaption(caption if isinstance(caption, Caption) else Caption(caption), centre)
        )

    def write_from(self, caption: Caption, x: float, y: float) -> None:
        """From its top left corner."""
        centre = Point(x + caption.width / 2, y + caption.height / 2)
        self.labels += [PlacedCaption(caption, centre, align="left")] if caption.parts else []

    def place(self, choices: Iterable[PlacedCaption], over: Container[TurnedBox] = ()) -> bool:
        """Writes the first of these that is clear of all but `over`, if any is."""
        page = Box(0, 0, self.width, self.height)
        for label in choices:
            patch = label.patch
            if not self.taken.overlap(patch, over) and all(map(page.holds, patch.corners)):
                self.labels.append(label)
                self.taken.add(patch._replace(width=patch.width + 1, height=patch.height + 0.4))
                return True
        return False


@dataclass(frozen=True)
class Heading:
    form: ClassVar[str] = "heading"
    title: str
    note: str
    width: float

    @property
    def height(self) -> float:
        beside = self.width - Caption(Words(self.title, 12.5, "title")).width - 2
        return 5.5 + max(3.7, Caption(Words(self.note), within=max(30, beside)).height * 1.05)


@dataclass(frozen=True)
class Figures:
    """A compact table. An empty cell may be one to write in."""

    form: ClassVar[str] = "figures"
    headings: list[str]
    rows: list[list[str]]
    widths: list[float]

    @staticmethod
    def of(headings: list[str], rows: list[list[str]], width: float) -> "Figures":
        """A long and narrow one is folded, so that its parts stand side by side."""
        filled = [at for at in range(len(headings)) if any(row[at] for row in rows)]
        headings, *rows = ([row[at] for at in filled] for row in (headings, *rows))
        needs = [
            min(90, Caption(Words("\n".join(column), 8.5, "bold")).width + 3)
            for column in zip(headings, *rows, strict=True)
        ]
        parts = max(1, min(3, int(width // (sum(needs) + 2)), len(rows) // 3))
        each = -(-len(rows) // parts)
        rows += [[""] * len(headings)] * (each * parts - len(rows))
        folded = [[cell for row in rows[at::each] for cell in row] for at in range(each)]
        return Figures(
            headings * parts, folded, [need * width / parts / sum(needs) for need in needs] * parts
        )

    @property
    def height(self) -> float:
        return 2 + sum(
            1.2
            + max(
                Caption(Words(cell or "-", 8.5), within=width - 2).height
                for cell, width in zip(row, self.widths, strict=True)
            )
            for row in (self.headings, *self.rows)
        )


Piece = Drawing | Heading | Figures


def height_of(pieces: Iterable[Piece]) -> float:
    """With the gap that follows each drawing."""
    return sum(each.height + 2 * isinstance(each, Drawing) for each in pieces)


def line(*points: Point) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def outline(*points: Point) -> str:
    return line(*points) + "Z"


def circle(centre: Point, radius: float) -> str:
    half = f"a{radius:.2f} {radius:.2f} 0 1 1"
    return f"M{centre.x - radius:.2f} {centre.y:.2f}{half} {2 * radius:.2f} 0{half} {-2 * radius:.2f} 0Z"


def frame(box: Box, radius: float = 0) -> str:
    across, down = box.width - 2 * radius, box.height - 2 * radius
    if not radius:
        return f"M{box.x:.2f} {box.y:.2f}h{across:.2f}v{down:.2f}h{-across:.2f}Z"
    r, bend = radius, f"a{radius} {radius} 0 0 1"
    return (
        f"M{box.x + r:.2f} {box.y:.2f}h{across:.2f}{bend} {r} {r}v{down:.2f}{bend} {-r} {r}"
        f"h{-across:.2f}{bend} {-r} {-r}v{-down:.2f}{bend} {r} {-r}Z"
    )


def arrowhead(tip: Point, heading: float, length: float = 2.4) -> str:
    """Notched, since a plain triangle seems to point three ways."""
    notch = tip.toward(heading, -0.62 * length)
    return outline(tip, tip.toward(heading + 153, length), notch, tip.toward(heading - 153, length))
