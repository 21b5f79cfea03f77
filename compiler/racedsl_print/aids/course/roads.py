"""A route or a street map, drawn with its figures."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from racedsl.analysis.constants import value_if_known
from racedsl.diagnostics.problems import listed
from racedsl.english.grammar import prose
from racedsl.model.courses import Course, CoursePlace, CourseStretch, Scatter
from racedsl.model.kinds import Audience, Field
from racedsl.model.sheets import Sheet
from racedsl_print.aids.course.captions import Caption, PlacedCaption, Words
from racedsl_print.aids.course.drawing import (
    Drawing,
    Figures,
    Heading,
    Pen,
    Piece,
    arrowhead,
    circle,
    frame,
    height_of,
    line,
)
from racedsl_print.aids.course.geometry import Box, Point, TurnedBox, gap_to_leg, round_number
from racedsl_print.aids.course.road_plans import (
    ROAD_WIDTH,
    STREET_WIDTH,
    MapPlan,
    Road,
    RoutePlan,
    plan_map,
    plan_route,
    streets,
)
from racedsl_print.typesetting.figures import figure

_LEAST_HEIGHT = 140
_KEY_HEIGHT = 9
_CLOSEST_TICKS = 1.3
_DISC = 4.6


def stats_of(sheet: Sheet) -> list[str]:
    return [
        stat.name if value is True else f"{stat.name}: {figure(value, stat.type)}"
        for stat, value in sheet.values.items()
        if stat.audience is Audience.EVERYONE
    ]


def usual_stats(course: Course) -> str:
    """What holds where the drawing says nothing."""
    told = []
    for sheets in ([each.sheet for each in course.places], [each.sheet for each in course.stretches]):
        for stat in _public_stats(sheets):
            if (usual := value_if_known(stat.start)) is not None and usual is not False:
                told.append(f"{stat.name} is {figure(usual, stat.type)}")
    return f"Where nothing is marked, {listed(told)}." if told else ""


def _public_stats(sheets: Sequence[Sheet]) -> list[Field]:
    given = dict.fromkeys(stat for sheet in sheets for stat in sheet.values)
    return [stat for stat in given if stat.audience is Audience.EVERYONE]


def _cells(sheet: Sheet, stats: Sequence[Field]) -> list[str]:
    return [figure(sheet.values.get(stat), stat.type) for stat in stats]


def _drawing_above(below: Sequence[Piece], width: float, heights: Sequence[float]) -> Drawing:
    """In the first height that leaves enough. If none does, the figures go over the page."""
    left = (height - height_of(below) - 2 for height in heights)
    return Drawing(width, next((each for each in left if each >= _LEAST_HEIGHT), heights[-1] - 2))


def route_pieces(course: Course, width: float, heights: Sequence[float]) -> list[Piece]:
    below: list[Piece] = [_route_figures(course, width)]
    if course.scatter:
        length = sum(each.length for each in course.stretches)
        below = [*below * (len(course.places) > 2), *_blanks(course.scatter, length, course.unit, width)]
    drawing = _drawing_above(below, width, heights)
    plan = plan_route(course, Box(0, 0, width, drawing.height - _KEY_HEIGHT))
    draw_route(drawing, course, plan)
    return [drawing, *below]


def draw_route(
    drawing: Drawing,
    course: Course,
    plan: RoutePlan,
    scattered: Sequence[tuple[int, CoursePlace]] = (),
    *,
    keyed: bool = True,
    berth: float = 0,
) -> None:
    """`berth` is room for tokens between a place and its name."""
    road, spans = plan.road, zip(course.stretches, plan.distances, strict=False)
    special = [(each, start) for each, start in spans if stats_of(each.sheet)]
    marked = [road.trail.between(at * road.scale, (at + each.length) * road.scale) for each, at in special]
    step = _tick_step(_CLOSEST_TICKS / road.scale)
    numbered = step * (10 if str(step)[0] == "5" or step * road.scale < 2.4 else 5)
    paving = _pave(drawing, [road], ROAD_WIDTH, marked)
    legs = list(pairwise(road.trail.points)) if plan.shows_turns else []
    drawing.draw(Pen("soft", 0.18), *_ticks(road, step, numbered, ROAD_WIDTH, legs))
    if keyed:
        _key(drawing, _tick_note(step, course.unit), road.scale, course.unit)

    stops = sorted([*zip(plan.distances, course.places, strict=True), *scattered], key=lambda stop: stop[0])
    spots, last = [road.point_at(at) for at, _ in stops], len(stops) - 1
    crowded = set()
    # The ends come last, to cover any places that are close to them.
    for number in (*range(1, last), 0, last):
        spot, at = spots[number], stops[number][0]
        is_end = number in (0, last)
        near = (spots[other] for other in (0, number - 1, number + 1, -1) if not is_end)
        if any(math.dist(spot, other) < 2 * _DISC + 1 for other in near):
            crowded.add(number)
            across = road.heading_at(at) + 90
            drawing.draw(Pen("accent", 0.5), line(*(spot.toward(across, way * 7) for way in (-1, 1))))
            drawing.taken.add(TurnedBox(spot, 14, 0.5, across))
        else:
            _disc(drawing, spot, solid=is_end, ringed=number == last)
            _sign(drawing, spot, f"{at:,}", solid=is_end)
    for at in range(numbered, road.length, numbered):
        words = Words(f"{at:,}", 8, "bold", "soft")
        drawing.place([PlacedCaption(Caption.fitted(words, 9, 3.4), road.point_at(at))], paving)
    _arrows(drawing, road, numbered, paving)
    for number in (0, last, *range(1, last)):
        at, place = stops[number]
        role = {0: "Start", last: "Finish"}.get(number, "")
        notes = [f"Turn {place.turn}"] if place.turn else []
        notes += [f"At {at:,}"] * (number in crowded)
        _name_place(drawing, spots[number], place.sheet, role, notes, berth)
    for stretch, start in special:
        caption = Caption(Words("\n".join(stats_of(stretch.sheet)), 9, "aside", "accent"), within=40)
        drawing.place(_beside(caption, road, start, stretch.length, ROAD_WIDTH))


def _route_figures(course: Course, width: float) -> Figures:
    onward = [*(each.sheet for each in course.stretches), Sheet(name="")]
    here, ahead = _public_stats([each.sheet for each in course.places]), _public_stats(onward)
    rows, at = [], 0
    for place, sheet, length in zip(
        course.places, onward, (*(s.length for s in course.stretches), 0), strict=True
    ):
        own = [place.sheet.name, f"{at:,}", place.turn or "", *_cells(place.sheet, here)]
        rows.append([*own, f"{length:,}" if length else "", *_cells(sheet, ahead)])
        at += length
    headings = ["Place", "At", "Turn", *(each.name for each in here), "To the next"]
    return Figures.of([*headings, *(f"{each.name} from here" for each in ahead)], rows, width)


def _blanks(scatter: Scatter, length: int, unit: str, width: float) -> list[Piece]:
    note = (
        f"Before play, roll {prose.number(scatter.gap)} for the gap to each {scatter.name}, in {unit}. "
        "Stop at a roll that reaches the next named place, and start again from there. "
        "Pencil each across the road, and write its distance from the start here."
    )
    columns = 10
    rows = min(4, math.ceil(1.5 * length / scatter.gap.odds.mean / columns))
    drawing = Drawing(width, rows * 10)
    for at in range(rows * columns):
        box = Box(at % columns * width / columns, at // columns * 10, width / columns, 10)
        drawing.draw(Pen("soft", 0.2), frame(box))
        drawing.write_from(Caption(Words(str(at + 1), 7, "bold", "soft")), box.x + 1, box.y + 0.6)
    return [Heading(scatter.name, note, width), drawing]


def _street_name(stretch: CourseStretch, course: Course) -> str:
    return stretch.sheet.name.removesuffix(f" to {course.places[stretch.end].sheet.name}")


def map_pieces(course: Course, width: float, heights: Sequence[float]) -> list[Piece]:
    below = _map_figures(course, width)
    drawing = _drawing_above(below, width, heights)
    plan = plan_map(course, Box(0, 0, width, drawing.height - _KEY_HEIGHT))
    if key := draw_map(drawing, course, plan):
        below.insert(0, Figures.of(["On the map", "Place"], key, width))
    return [drawing, *below]


def draw_map(drawing: Drawing, course: Course, plan: MapPlan, *, keyed: bool = True) -> list[list[str]]:
    """Gives the places that have a number, since their names found no room."""
    ways = streets(course)
    roads = [plan.roads[there] for there, _ in ways]
    marked = [plan.roads[there].trail.points for there, back in ways if _street_notes(there, back, course)]
    _pave(drawing, roads, STREET_WIDTH, marked)
    scales = sorted(road.scale for road in roads)
    step = _tick_step(max(2 / scales[len(scales) // 2], 0.5 / scales[0]))
    meeting = defaultdict(list)
    for there, _ in ways:
        meeting[there.start].append(there)
        meeting[there.end].append(there)
    for (there, _), road in zip(ways, roads, strict=True):
        met = (way for way in (*meeting[there.start], *meeting[there.end]) if way is not there)
        legs = [leg for way in met for leg in pairwise(plan.roads[way].trail.points)]
        drawing.draw(Pen("soft", 0.18), *_ticks(road, step, 5 * step, STREET_WIDTH, legs))
    note = f"{_tick_note(step, course.unit)} North is up."
    if keyed and scales[-1] < 1.15 * scales[0]:
        _key(drawing, note, scales[len(scales) // 2], course.unit)
    elif keyed:
        _key(drawing, f"{note} The streets are not all to one scale, so count the ticks.")

    roles = dict.fromkeys(course.visits, "Visit") | {course.start: "Start", course.finish: "Finish"}
    roles |= {course.start: "Start and finish"} if course.start == course.finish else {}
    for number, spot in enumerate(plan.places):
        role = roles.get(number, "")
        _disc(drawing, spot, solid=role not in ("", "Visit"), ringed=number == course.finish)
    key: list[list[str]] = []
    for number, (place, spot) in enumerate(zip(course.places, plan.places, strict=True)):
        role = roles.get(number, "")
        sign = {"": "", "Visit": "★", "Start": "S", "Finish": "F"}.get(role, "S/F")
        if not _name_place(drawing, spot, place.sheet, role, [], 0) and keyed:
            sign = f"{sign}{len(key) + 1}"
            key.append([sign, place.sheet.name])
        _sign(drawing, spot, sign, solid=role not in ("", "Visit"))
    for (there, back), road in zip(ways, roads, strict=True):
        _name_street(drawing, road, _street_name(there, course), _street_notes(there, back, course))
    return key


def _name_street(drawing: Drawing, road: Road, name: str, notes: list[str]) -> None:
    own, length = road.trail.patches(STREET_WIDTH + 1.6), f"{road.length:,}"

    def write_on(text: str) -> bool:
        return any(drawing.place(_along(Caption(Words(text, size, "bold")), road), own) for size in (8.5, 7))

    aside = [Words("\n".join(notes), 8.5, "aside", "accent")]
    if not write_on(f"{name} · {length}"):
        aside.insert(0, Words(name if write_on(length) else f"{name} · {length}", 8.5, "bold"))
    for caption in (Caption(*parts, within=wide) for parts in (aside, aside[:1]) for wide in (48, 26)):
        if not caption.parts or drawing.place(_beside(caption, road, 0, road.length, STREET_WIDTH)):
            return


def _street_notes(there: CourseStretch, back: CourseStretch, course: Course) -> list[str]:
    both = [each for each in stats_of(there.sheet) if each in stats_of(back.sheet)]
    return both + [
        f"To {course.places[way.end].sheet.name}, {each}"
        for way in (there, back)
        for each in stats_of(way.sheet)
        if each not in both
    ]


def _map_figures(course: Course, width: float) -> list[Piece]:
    rows, given = [], [[place.sheet.name, "; ".join(stats_of(place.sheet))] for place in course.places]
    for there, back in streets(course):
        name, ends = (
            _street_name(there, course),
            (course.places[end].sheet.name for end in (there.start, there.end)),
        )
        rows.append([name, " – ".join(ends), f"{there.length:,}"])
        given.append([name, "; ".join(_street_notes(there, back, course))])
    tables: list[Piece] = [Figures.of(["Street", "Joins", "Length"], rows, width)]
    given = [row for row in given if row[1]]
    return [*tables, Figures.of(["Place or street", "Has"], given, width)] if given else tables


def _pave(
    drawing: Drawing, roads: Sequence[Road], width: float, marked: Sequence[Sequence[Point]]
) -> set[TurnedBox]:
    """Stretches that have stats get a heavy kerb."""
    paths = [line(*road.trail.points) for road in roads]
    drawing.draw(Pen("ink", width + 0.7), *paths)
    drawing.draw(Pen("accent", width + 2.4), *(line(*points) for points in marked))
    drawing.draw(Pen("tint", width), *paths)
    paving = {patch for road in roads for patch in road.trail.patches(width + 1.6)}
    drawing.taken.add(*paving)
    return paving


def _ticks(
    road: Road, step: int, long_step: int, width: float, legs: Sequence[Sequence[Point]]
) -> Iterator[str]:
    """They stand on each kerb that is clear of these legs, or else in the middle of the road."""
    for at in range(step, road.length, step):
        spot, heading = road.point_at(at), road.heading_at(at)
        depth = width * (0.24 if at % long_step == 0 else 0.16 if 2 * at % long_step == 0 else 0.1)
        kerbs = {side: spot.toward(heading + side, width / 2) for side in (90, -90)}
        clear = [
            side for side in kerbs if all(gap_to_leg(kerbs[side], leg) > width / 2 - 0.05 for leg in legs)
        ]
        for side in clear:
            yield line(kerbs[side], kerbs[side].toward(heading + side, -depth))
        if not clear:
            yield line(spot.toward(heading + 90, depth / 2), spot.toward(heading - 90, depth / 2))


def _tick_step(least: float) -> int:
    """Moves come in fives and tens more often than in twos."""
    step = round_number(least)
    return step * 5 // 2 if str(step)[0] == "2" else step


def _tick_note(step: int, unit: str) -> str:
    return f"A tick every {step:,} {unit}." if step > 1 else f"The ticks count single {unit}."


def _arrows(drawing: Drawing, road: Road, numbered: int, paving: set[TurnedBox]) -> None:
    for at in range(numbered // 2, road.length, 2 * numbered):
        spot, heading = road.point_at(at), road.heading_at(at)
        if not drawing.taken.overlap(TurnedBox(spot, 2.4, 2.4), paving):
            drawing.draw(Pen("", fill="accent"), arrowhead(spot.toward(heading, 1.2), heading))


def _disc(drawing: Drawing, spot: Point, *, solid: bool, ringed: bool) -> None:
    if ringed:
        drawing.draw(Pen("ink", 0.25, "paper"), circle(spot, _DISC + 2.2))
        drawing.draw(Pen("ink", 1.5, dashes="1.9 1.9"), circle(spot, _DISC + 1.45))
    drawing.draw(Pen("accent", 0.6, "accent_fill" if solid else "paper"), circle(spot, _DISC))
    reach = 2 * _DISC + (4.4 if ringed else 1)
    drawing.taken.add(TurnedBox(spot, reach, reach))


def _sign(drawing: Drawing, spot: Point, sign: str, *, solid: bool) -> None:
    if sign:
        words = Words(sign, 10, "bold", "on_accent" if solid else "accent")
        drawing.write(Caption.fitted(words, 2 * _DISC - 1, 4.5), spot)


def _name_place(
    drawing: Drawing, spot: Point, sheet: Sheet, role: str, notes: list[str], berth: float
) -> bool:
    """False where there is no room."""
    name = Words(sheet.name, 11, "title")
    lead = Words("" if role in sheet.name else role, 8.5, "bold", "accent")
    details = Words("\n".join([*notes, *stats_of(sheet)]), 8.5)
    captions = (
        Caption(name, lead, details, within=42),
        Caption(name, lead, details, within=24),
        Caption(Words(sheet.name, 8, "bold"), within=30),
    )
    for caption in captions:
        ways = (-90, 90, 0, 180, -45, -135, 45, 135, *range(15, 360, 30))
        if drawing.place(_off(caption, spot, way, gap + berth) for gap in (7.6, 10, 13) for way in ways):
            return True
    return False


def _off(caption: Caption, spot: Point, heading: float, gap: float) -> PlacedCaption:
    edge, unit = spot.toward(heading, gap), Point(0, 0).toward(heading, 1)
    x, y = (max(-1, min(1, 1.5 * each)) for each in unit)
    centre = Point(edge.x + x * caption.width / 2, edge.y + y * caption.height / 2)
    return PlacedCaption(caption, centre, align="left" if x > 0.5 else "right" if x < -0.5 else "center")


_SHARES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)


def _beside(caption: Caption, road: Road, start: int, length: int, width: float) -> Iterator[PlacedCaption]:
    for gap in (2, 5, 9):
        for at in (start + share * length for share in _SHARES):
            for side in (-90, 90):
                yield _off(caption, road.point_at(at), road.heading_at(at) + side, width / 2 + gap)


def _along(caption: Caption, road: Road) -> Iterator[PlacedCaption]:
    reach = caption.width / 2 / road.scale
    for at in (share * road.length for share in _SHARES):
        if reach < at < road.length - reach and road.heading_at(at - reach) == road.heading_at(at + reach):
            yield PlacedCaption(caption, road.point_at(at), (road.heading_at(at) + 90) % 180 - 90)


def _key(drawing: Drawing, note: str, scale: float | None = None, unit: str = "") -> None:
    y, x = drawing.height - 4, 0.0
    if scale:
        length = round_number(18 / scale)
        x = length * scale
        drawing.draw(Pen("ink", 0.25), frame(Box(0.2, y - 0.8, x, 1.6)))
        drawing.draw(Pen("", fill="ink"), frame(Box(0.2, y - 0.8, x / 2, 1.6)))
        note, x = f"{length:,} {unit}. {note}", x + 2.5
    caption = Caption.fitted(Words(note, 8.5, colour="soft"), max(20, drawing.width - x), 7)
    drawing.write_from(caption, x, y - caption.height / 2)
    drawing.taken.add(TurnedBox(Point(drawing.width / 2, y), drawing.width, 7))
