"""A route, a street map or a board on a screen, with the teams on it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, count

from racedsl.model.courses import Course, CoursePlace, SpaceRule
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.runtime.game import Game
from racedsl.runtime.parts.spaces import Spaces
from racedsl.runtime.pieces import Team
from racedsl.runtime.views import has_course
from racedsl_print.aids.course.board_plans import BoardPage, plan_board
from racedsl_print.aids.course.boards import draw_board, effect_in_brief
from racedsl_print.aids.course.captions import Caption, Words
from racedsl_print.aids.course.drawing import Drawing
from racedsl_print.aids.course.geometry import Box, Point
from racedsl_print.aids.course.road_plans import Road, RoutePlan, plan_map, plan_route
from racedsl_print.aids.course.roads import draw_map, draw_route
from racedsl_print.aids.course.scenes import HEIGHT, WIDTH, Mover, Scene, Token, TokenLook
from racedsl_print.aids.course.table_needs import LONGEST_TRACK
from racedsl_print.aids.course.table_scenes import add_number_strip
from racedsl_print.aids.course.token_spots import TokenSpot, spread

_ROAD_TOKEN = 10.5
_BERTH = 3
# So many places fit the usual sheet. More get a larger one.
_ROOMY_PLACES = 12

_Whereabouts = Callable[[Game, Team], tuple[TokenSpot, str]]


def course_scene(game: Game, course: Course) -> Scene:
    if course.word == "board":
        return _board(game.ruleset, course)
    return _map(course) if course.word == "map" else _route(course, _scattered(game, course))


def _teams(scene: Scene, where: _Whereabouts, size: float, *, tight: bool = False, abreast: int = 0) -> Mover:
    def tokens(game: Game) -> list[Token]:
        fitted = size * max(0.65, min(1, math.sqrt(5 / len(game.teams))))
        found = [where(game, team) for team in game.teams]
        pitch, room = fitted * (0.8 if tight else 0.98), scene.view.inset(fitted * 0.6)
        spots = spread([stand for stand, _ in found], pitch, room, abreast)
        outs = [getattr(team, "out_because", None) is not None for team in game.teams]
        return [
            Token(TokenLook(seat, size=fitted), spot, f"{team.name}: {'out' if out else told}", out)
            for seat, (team, spot, (_, told), out) in enumerate(
                zip(game.teams, spots, found, outs, strict=True)
            )
        ]

    return tokens


def _is_lined_up(team: Team) -> bool:
    return hasattr(team, "travelled")


def _on(road: Road, distance: int) -> TokenSpot:
    distance = min(distance, road.length)
    return TokenSpot(road.point_at(distance), road.heading_at(distance))


def _on_road(team: Team, unit: str) -> str:
    return f"{team.ahead} {unit} from {team.next_place}" if team.ahead > 0 else f"at {team.next_place}"


def _scattered(game: Game, course: Course) -> tuple[tuple[int, str], ...]:
    if not (course.scatter and has_course(game)):
        return ()
    named, stretches = {place.sheet for place in course.places}, game.streets.stretches
    ends = zip(accumulate(each.length for each in stretches), stretches, strict=True)
    return tuple((at, each.end.name) for at, each in ends if each.end.sheet not in named)


def _sheet_for(course: Course) -> Box:
    zoom = max(1, min(3, math.sqrt(len(course.places) / _ROOMY_PLACES)))
    return Box(0, 0, WIDTH * zoom, HEIGHT * zoom)


@lru_cache(maxsize=8)
def _route_plan(course: Course) -> RoutePlan:
    sheet = _sheet_for(course)
    return plan_route(course, Box(6, 0, sheet.width - 12, sheet.height))


@lru_cache(maxsize=16)
def _route(course: Course, scattered: Sequence[tuple[int, str]]) -> Scene:
    sheet, plan = _sheet_for(course), _route_plan(course)
    scene, drawing = Scene(course.name, sheet.width), Drawing(sheet.width, sheet.height)
    places = [(at, CoursePlace(Sheet(name=name))) for at, name in scattered]
    draw_route(drawing, course, plan, places, keyed=False, berth=_BERTH)
    scene.add([drawing])

    def where(game: Game, team: Team) -> tuple[TokenSpot, str]:
        if not _is_lined_up(team):
            return _on(plan.road, 0), "at the start"
        return _on(plan.road, team.travelled), _on_road(team, course.unit)

    scene.movers.append(_teams(scene, where, _ROAD_TOKEN))
    return scene


def _widened(place: CoursePlace) -> CoursePlace:
    """A screen is wider than a page, and streets need the length for their names."""
    east, north = place.position or (0, 0)
    return replace(place, position=(3 * east, 2 * north))


@lru_cache(maxsize=8)
def _map(course: Course) -> Scene:
    sheet = _sheet_for(course)
    scene, drawing = Scene(course.name, sheet.width), Drawing(sheet.width, sheet.height)
    plan = plan_map(replace(course, places=list(map(_widened, course.places))), sheet)
    draw_map(drawing, course, plan, keyed=False)
    scene.add([drawing])

    def where(game: Game, team: Team) -> tuple[TokenSpot, str]:
        if not _is_lined_up(team):
            return TokenSpot(plan.places[course.start]), "at the start"
        road = plan.roads[course.stretches[game.streets.stretches.index(team.stretch)]]
        stand = _on(road, road.length - team.ahead)
        # Teams at one place form ranks together, by whichever street they came.
        return stand if 0 < team.ahead < road.length else TokenSpot(stand.spot), _on_road(team, course.unit)

    scene.movers.append(_teams(scene, where, _ROAD_TOKEN - 1))
    return scene


def _one_page(course: Course) -> tuple[BoardPage, float]:
    """On the smallest sheet that holds it all, with that sheet's width."""
    is_circuit = course.laps > 1
    zooms = (1.04**step for step in count())
    plans = ((plan_board(course.finish, WIDTH * z, HEIGHT * z, circuit=is_circuit), WIDTH * z) for z in zooms)
    return next(
        (pages[0], width)
        for pages, width in plans
        if len(pages) == 1 and (pages[0].closed or not is_circuit or course.finish < 4)
    )


def _space_caption(
    space: int, box: Box, role: str, rules: list[SpaceRule], effects: dict[SpaceRule, str]
) -> tuple[Caption, bool]:
    """A number and a name, which can be read from afar. The effect stands in for a missing name."""
    points = min(20, 0.9 * min(box.width, box.height))
    number = Words(str(space or "Start"), points, "title", "ink" if rules or role or not space else "soft")
    names = "\n".join([role, *(rule.sheet.name or effects[rule] for rule in rules)])
    for share in (0.75, 0.65, 0.55, 0.45):
        caption = Caption(number, Words(names, points * share, "bold", "accent"), within=box.width - 2)
        if caption.height <= box.height - 1.4 and not caption.splits_a_word:
            return caption, True
    return Caption.fitted(number, box.width - 2, box.height), False


@lru_cache(maxsize=8)
def _board(ruleset: Ruleset, course: Course) -> Scene:
    page, width = _one_page(course)
    effects = {rule: effect_in_brief(rule, ruleset) for rule in course.rules}
    # A row that gives only a secret must not colour its spaces.
    public = replace(course, rules=[rule for rule in course.rules if rule.sheet.name or effects[rule]])
    scene = Scene(course.name, width)
    scene.add([draw_board(page, public, effects, set(), width, _space_caption)])

    def on_space(game: Game, team: Team) -> tuple[TokenSpot, str]:
        space = team.space if _is_lined_up(team) else 0
        box = page.spaces[space]
        # Low and to the right, clear of the number.
        return TokenSpot(Point(box.x + box.width * 0.58, box.y + box.height * 0.62)), f"on space {space}"

    side = min(page.spaces[1].width, page.spaces[1].height)
    scene.movers.append(_teams(scene, on_space, min(15, side * 0.78), tight=True))
    if 1 < course.laps <= LONGEST_TRACK:
        slots = add_number_strip(scene, "Lap", range(1, course.laps + 1))

        def on_lap(game: Game, team: Team) -> tuple[TokenSpot, str]:
            assert isinstance(game.streets, Spaces)
            lap = game.streets.lap(team) if _is_lined_up(team) else 1
            return TokenSpot(slots[lap - 1]), f"on lap {lap}"

        abreast = max(2, int(width / course.laps // _ROAD_TOKEN))
        scene.movers.append(_teams(scene, on_lap, _ROAD_TOKEN, abreast=abreast))
    return scene
