import math
import random
from importlib.resources import files
from itertools import combinations, pairwise

import pytest
from PIL import ImageFont

from racedsl.files.loading import load_game
from racedsl_print.aids.course.board_plans import SMALLEST_SPACE, plan_board
from racedsl_print.aids.course.boards import jumps
from racedsl_print.aids.course.captions import Words
from racedsl_print.aids.course.drawing import Drawing
from racedsl_print.aids.course.geometry import Box, Point, TurnedBox, TurnedBoxes, gap_between_legs
from racedsl_print.aids.course.pages import TableTop, course_html
from racedsl_print.aids.course.road_plans import ROAD_WIDTH, plan_map, plan_route, streets
from racedsl_print.aids.course.roads import draw_map
from racedsl_print.aids.course.table_needs import TableNeeds
from racedsl_print.aids.course.token_sets import markers
from racedsl_print.aids.course.token_shapes import initials
from racedsl_print.aids.course.tokens import tokens_html
from racedsl_print.markup import document
from racedsl_print.typesetting.paper import PAPERS

ROOM = Box(0, 0, 184, 170)
CITY = {"Course": "City Streets", "Terrain": "on"}
GAMES = [
    ("danjiri", {"Terrain": "on"}),
    ("danjiri", {"Course": "Winding Streets"}),
    ("danjiri", CITY),
    *((each, {}) for each in ("rally", "fast-times", "quadrigarium", "mass-battle")),
    *((each, {}) for each in ("danjiri-harbour", "chase", "chutes", "clocks", "horses")),
]


@pytest.fixture
def game_with(tmp_path):
    def game(text, ending="when the distance left is at most 0: finish", step="move 3"):
        path = tmp_path / "game.race"
        rules = f'game "Trial" for 1 to 4 teams\n{text}\neach round\n  each team in turn: {step}\n{ending}\n'
        path.write_text(rules, encoding="utf-8")
        return load_game(str(path))

    return game


def route(rows):
    table = "".join(f"  | Stop {number} | {at} | {turn} |\n" for number, (at, turn) in enumerate(rows))
    return f"route Way, in feet\n  | Place | At | Turn |\n{table}"


def patch(box):
    return TurnedBox(box.centre, box.width, box.height)


def test_a_route_is_to_scale_and_bends_as_it_says():
    plan = plan_route(load_game("danjiri").course, ROOM)
    spots = [plan.road.point_at(at) for at in plan.distances]
    assert plan.distances == (0, 250, 325, 650, 850, 1000)
    assert [math.dist(*leg) / plan.road.scale for leg in pairwise(spots)] == pytest.approx(
        [250, 75, 325, 200, 150]
    )
    bends = [
        (after - before) % 360 for before, after in pairwise(a.heading_to(b) for a, b in pairwise(spots))
    ]
    assert ["right" if each < 180 else "left" for each in bends] == ["right", "left", "left", "right"]


@pytest.mark.parametrize("seed", range(12))
def test_no_route_crosses_itself_or_leaves_the_page(game_with, seed):
    luck = random.Random(seed)
    distances = [0, *sorted(luck.sample(range(10, 2000, 10), 2 + seed))]
    sides = ["left"] if seed % 3 == 0 else ["left", "right", ""]
    plan = plan_route(game_with(route((at, luck.choice(sides)) for at in distances)).course, ROOM)
    points = plan.road.trail.points
    assert all(map(ROOM.inset(ROAD_WIDTH / 2).holds, points))
    assert math.dist(plan.road.point_at(distances[-1]), points[-1]) < 0.01
    legs = list(pairwise(points))
    skip = 2 if plan.shows_turns else 8
    assert all(
        gap_between_legs(leg, later) > ROAD_WIDTH
        for at, leg in enumerate(legs)
        for later in legs[at + skip :]
    )


def test_turns_too_close_to_draw_are_written_on_a_winding_road(game_with, job_for):
    game = game_with(route([(0, ""), (500, "left"), (501, "right"), (1000, "")]))
    assert not plan_route(game.course, ROOM).shows_turns
    assert "Turn left" in course_html(job_for(game))


def test_a_map_has_north_up_and_each_street_runs_between_its_places():
    course = load_game("danjiri", CITY).course
    plan = plan_map(course, ROOM)
    park, temple, *_ = plan.places
    assert (temple.x - park.x) / (park.y - temple.y) == pytest.approx(60 / 70) and temple.y < park.y
    for stretch, road in plan.roads.items():
        assert road.point_at(0) == pytest.approx(plan.places[stretch.start])
        assert road.point_at(stretch.length) == pytest.approx(plan.places[stretch.end])


def test_places_on_one_spot_and_streets_between_the_same_places_are_drawn_apart(game_with):
    course = game_with(
        "map Town, in yards\n  start at Gate\n  finish at Dock\n  places\n    | Place | East | North |\n"
        "    | Gate | 0 | 0 |\n    | Inn | 90 | 0 |\n    | Dock | 90 | 0 |\n"
        "  stretches\n    | Stretch | From | To | Length |\n"
        "    | High | Gate | Inn | 90 |\n    | Low | Inn | Gate | 90 |\n    | Steps | Inn | Dock | 5 |"
    ).course
    plan = plan_map(course, ROOM)
    high, low, _ = (plan.roads[there] for there, _ in streets(course))
    assert math.dist(high.point_at(45), low.point_at(45)) > 12
    assert all(math.dist(*pair) > 12 for pair in combinations(plan.places, 2))


@pytest.mark.parametrize("circuit", [False, True])
@pytest.mark.parametrize("size", [1, 2, 4, 5, 12, 25, 37, 63, 100, 111, 131, 2000])
def test_spaces_hold_a_token_touch_in_order_and_never_overlap(size, circuit):
    pages = plan_board(size, 184, 215, circuit=circuit)
    assert [space for page in pages for space in page.spaces] == list(range(size + 1))
    assert pages[0].closed == (circuit and 4 <= size <= 100)
    for page in (pages[0], pages[-1]):
        boxes = list(page.spaces.values())
        assert page.height <= 215.01
        assert all(Box(0, 0, 184, page.height).inset(-0.01).holds(c) for b in boxes for c in patch(b).corners)
        assert min(min(box.width, box.height) for box in boxes) >= SMALLEST_SPACE
        assert not any(patch(one).overlaps(patch(other)) for one, other in combinations(boxes, 2))
        steps = pairwise([*boxes, *([boxes[1]] if page.closed else [])])
        assert all(patch(one.inset(-3.5)).overlaps(patch(other)) for one, other in steps)


def test_patches_at_an_angle():
    slant = TurnedBox(Point(0, 0), 20, 2, 45)
    assert slant.overlaps(TurnedBox(Point(6, 6), 2, 2)) and not slant.overlaps(TurnedBox(Point(6, -6), 2, 2))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("game", "choices"), GAMES)
def test_labels_stay_in_their_drawing_and_off_each_other(job_for, game, choices, paper):
    top = TableTop(job_for(load_game(game, choices), paper=PAPERS[paper]))
    pieces = [*(piece for page in top.pages for piece in page.pieces), *top.tokens]
    assert top.pages
    for drawing in (each for each in pieces if isinstance(each, Drawing)):
        page, patches = (
            Box(0, 0, drawing.width, drawing.height).inset(-0.5),
            [e.patch for e in drawing.labels],
        )
        assert all(page.holds(corner) for each in patches for corner in each.corners)
        assert not any(one.overlaps(other) for one, other in combinations(patches, 2))


def test_every_street_and_place_is_named_on_the_map(job_for):
    game = load_game("danjiri", CITY)
    drawing = TableTop(job_for(game)).pages[0].pieces[0]
    text = " ".join(words.text for label in drawing.labels for words, _ in label.caption.parts)
    names = [each.sheet.name.partition(" to ")[0] for each in (*game.course.places, *game.course.stretches)]
    assert all(each in text for each in (*names, "To Temple, Ground: Uphill", "To Park, Ground: Downhill"))


def test_arrows_follow_only_sure_moves(game_with):
    game = game_with(
        "board Lake, 20 spaces\n  | Space | Landing |\n  | 3 | go to space 9 |\n  | 5-6 | move back 2 |\n"
        "  | 8 | move 1d6 |\n  | 19 | move 5 |"
    )
    assert list(jumps(game.course)) == [(3, 9), (5, 3), (6, 4)]


def test_an_effect_too_long_for_its_space_is_in_the_key(game_with, page_texts):
    steps = ", ".join(f"add {number} to Gold" for number in range(701, 709))
    game = game_with(f"team\n  Gold: tally\nboard Lake, 90 spaces\n  | Space | Landing |\n  | 7 | {steps} |")
    (page,) = page_texts(game, "course")
    assert "See the key" in page and all(str(number) in page for number in range(701, 709))


def test_secrets_stay_off_the_board_and_markup_stays_text(game_with, job_for):
    game = game_with(
        'extend space\n  Trap: number, usually 0, hidden\nrule Whisper\n  say "Swordfish" to the GM\n'
        "board Lake, 20 spaces\n  | Space | Name | Trap | Landing |\n"
        '  | 3 | <i>Pit | 4321 | Whisper |\n  | 4 | Bog | | say "Halibut" to the GM |'
    )
    html = course_html(job_for(game))
    assert "&lt;i&gt;Pit" in html and "<i>" not in html
    assert not any(each in html for each in ("Swordfish", "Halibut", "4321"))


@pytest.mark.parametrize(
    ("ending", "rounds"),
    [
        ("when the round is above 8: end the game", 8),
        ("when the round is 9 or Gold is 50: end the game", 9),
        ("when the round is 9 and Gold is 50: end the game", None),
        ('when the round is 3: say "Dusk"\nwhen Gold is 50: end the game', None),
    ],
)
def test_a_round_track_needs_a_sure_end(game_with, job_for, ending, rounds):
    game = game_with("team\n  Gold: tally", ending, "add 1 to Gold")
    assert TableNeeds(job_for(game)).rounds == rounds


def test_a_battle_has_facing_fronts_orders_and_markers(job_for):
    pieces = TableNeeds(job_for(load_game("mass-battle")))
    (field,) = pieces.battlefields
    assert [[(near.name, far.name) for near, far in line] for line in field.lines] == [
        [(f"Allied {each}", f"Enemy {each}") for each in ("Left", "Center", "Right")]
    ]
    assert [row.name for row in field.apart] == ["Allied Reserve", "Enemy Reserve"]
    assert {ladder.name: sets for ladder, sets in pieces.orders.items()} == {"Maneuver": 2}
    assert pieces.rounds == 12 and markers(pieces).count("Bowed") == 12


def test_clocks_lanes_and_stages(job_for):
    clocks, horses, rally = (TableNeeds(job_for(load_game(each))) for each in ("clocks", "horses", "rally"))
    assert clocks.clocks == [("Escape", range(11)), ("Watch", range(9))]
    assert [values[0] for _, values in horses.lanes[0].rows] == [3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3]
    assert [ladder.name for _, ladder in rally.ladders] == ["Stage"] and not horses.clocks


def test_initials_are_never_alike():
    names = ["Ronin", "Rovers", "The Salt Prince", "Team 12", "東", "東", "!"]
    assert initials(names) == ["Ro", "Rv", "SP", "12", "東", "東2", "!"]


@pytest.mark.parametrize("paper", PAPERS)
def test_tokens_share_the_courses_page_or_have_their_own(job_for, renderer, page_texts, paper):
    game = load_game("danjiri")
    job = job_for(game, paper=PAPERS[paper])
    assert renderer.print(document(job, {"course": course_html(job), "tokens": tokens_html(job)})).pages == 1
    (alone,) = page_texts(game, "tokens", game.ready_teams, paper)
    assert all(each in alone for each in ("To Cut Out", "Ronin", "Pace", "Name cards"))


@pytest.mark.parametrize(
    ("style", "font"), [("plain", "Sans-Regular"), ("bold", "Sans-Bold"), ("title", "-Bold")]
)
def test_the_room_allowed_for_words_is_enough(style, font):
    with files("racedsl_print").joinpath(f"fonts/Alegreya{font}.ttf").open("rb") as file:
        face = ImageFont.truetype(file, 1000)
    for text in (
        "Washing Lines",
        "Go straight to space 100.",
        "THE HOUND",
        "Dunghunt",
        "Широкая улица",
        "1,000",
    ):
        assert Words(text, 72, style).width_of(text) >= face.getlength(text) / 1000 * 25.4 * 0.97


def test_filed_patches_are_found_as_a_search_of_them_all_would():
    luck = random.Random(1).uniform
    patches = [
        TurnedBox(Point(luck(-20, 180), luck(-20, 180)), luck(1, 50), luck(1, 9), luck(0, 360))
        for _ in range(240)
    ]
    filed = TurnedBoxes()
    filed.add(*patches[:40])
    expected = [any(map(each.overlaps, patches[:40])) for each in patches[40:]]
    assert list(map(filed.overlap, patches[40:])) == expected and len(set(expected)) == 2


def test_a_place_with_no_room_for_its_name_has_a_number_and_a_key(game_with):
    names = [f"{first}{second} Crossroads" for first in "BDFG" for second in ("an", "en", "in", "on")]
    places = "".join(f"    | {name} | {at % 4} | {at // 4} |\n" for at, name in enumerate(names))
    ways = "".join(f"    | Past {one} | {one} | {other} | 9 |\n" for one, other in pairwise(names))
    course = game_with(
        f"map Town, in feet\n  start at the {names[0]}\n  finish at the {names[-1]}\n"
        f"  places\n    | Place | East | North |\n{places}"
        f"  stretches\n    | Stretch | From | To | Length |\n{ways}"
    ).course
    drawing = Drawing(90, 90)
    key = draw_map(drawing, course, plan_map(course, Box(0, 0, 90, 81)))
    written = {words.text for label in drawing.labels for words, _ in label.caption.parts}
    assert key and {sign for sign, _ in key} <= written
    assert {name for _, name in key} == set(names) - written
