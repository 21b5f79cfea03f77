"""What shows the progress of a game that has no course: its stages, rounds, clocks and lanes."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from racedsl.analysis.reads import reads_of
from racedsl.model.kinds import Field, Ladder
from racedsl.model.ruleset import Ruleset
from racedsl.runtime.game import Game
from racedsl_print.aids.course import strips
from racedsl_print.aids.course.captions import Caption, Words
from racedsl_print.aids.course.drawing import TOKEN, Drawing
from racedsl_print.aids.course.geometry import Point
from racedsl_print.aids.course.scenes import HEIGHT, NARROWEST, WIDTH, Scene, Token, TokenLook
from racedsl_print.aids.course.table_needs import Count, Lanes, TableNeeds
from racedsl_print.job import Job

_MOST_OVAL_ROUNDS = 16
_GAP = 2
_ZOOMS = (1, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3)
_MOST_STAGE_TEXT = 19


@lru_cache(maxsize=8)
def table_scene(ruleset: Ruleset) -> Scene:
    """On the smallest sheet that is still landscape."""
    needs = TableNeeds(Job(ruleset, ()))
    for zoom in _ZOOMS:
        scene = _laid_out(needs, WIDTH * zoom)
        if scene.height * NARROWEST <= scene.width:
            break
    return scene


def _laid_out(needs: TableNeeds, width: float) -> Scene:
    ruleset, rounds = needs.job.ruleset, needs.rounds
    clocks = [each for each in needs.clocks if _has_public_ends(ruleset.shared.fields[each.name])]
    all_lanes = [each for each in needs.lanes if _has_public_ends(each.track)]
    scene = Scene(ruleset.title, width)
    if rounds:
        values = range(1, rounds + 1)
        if rounds <= _MOST_OVAL_ROUNDS and not (needs.ladders or clocks or all_lanes):
            slots = scene.add([strips.round_oval(rounds, ruleset.title, width, HEIGHT)])
        else:
            slots = add_number_strip(scene, "Round", values)
        _add_marker(scene, Count("Round", values), slots, lambda game: game.round)
    faces = [each for each in clocks if 2 < len(each.values) <= strips.MOST_HOURS + 1]
    slots = scene.add(list(strips.clock_faces(faces, width)), _GAP)
    for clock in faces:
        own, slots = slots[: len(clock.values)], slots[len(clock.values) :]
        _add_marker(scene, clock, own, _shared(ruleset.shared.fields[clock.name]), size=TOKEN - 1.5)
    for clock in clocks:
        if clock not in faces:
            slots = add_number_strip(scene, clock.name, clock.values)
            _add_marker(scene, clock, slots, _shared(ruleset.shared.fields[clock.name]))
    for lanes in all_lanes:
        _add_lanes(scene, lanes)
    for stat, ladder in needs.ladders:
        _add_ladder(scene, stat, ladder, needs.job)
    return scene


def _has_public_ends(stat: Field) -> bool:
    return bool(stat.track and not reads_of(stat.start, stat.track.end).audience)


def _shared(stat: Field) -> Callable[[Game], int]:
    return lambda game: game.maker.read(game.shared, stat)


def _step(values: range, value: int) -> int:
    return max(0, min(len(values) - 1, (value - values.start) * values.step))


def _add_marker(
    scene: Scene,
    count: Count,
    slots: Sequence[Point],
    read: Callable[[Game], int],
    *,
    size: float = TOKEN + 2,
    names: Sequence[str] = (),
) -> None:
    def tokens(game: Game) -> list[Token]:
        step = _step(count.values, value := read(game))
        return [Token(TokenLook(size=size), slots[step], f"{count.name}: {names[step] if names else value}")]

    scene.movers.append(tokens)


def _add_heading(scene: Scene, title: str) -> None:
    caption = Caption.fitted(Words(title, 16, "title"), scene.width, 7)
    drawing = Drawing(scene.width, caption.height)
    drawing.write_from(caption, 0, 0)
    scene.add([drawing], _GAP)


def add_number_strip(scene: Scene, title: str, values: range) -> list[Point]:
    _add_heading(scene, title)
    return scene.add(list(strips.number_strip(values, scene.width)), 1)


def _add_ladder(scene: Scene, stat: Field, ladder: Ladder, job: Job) -> None:
    rungs = range(len(ladder.rungs))
    if any(each.ladder is ladder for each in job.ruleset.features):
        least = (HEIGHT - scene.height) / len(rungs) - _GAP
        texts = (partial(_stage_text, ladder, rung, job) for rung in rungs)
        panels = [
            strips.stage_panel(ladder, rung, scene.width, least, text) for rung, text in enumerate(texts)
        ]
    else:
        _add_heading(scene, stat.name)
        panels = list(strips.small_panels(ladder, scene.width))
    _add_marker(scene, Count(stat.name, rungs), scene.add(panels, _GAP), _shared(stat), names=ladder.rungs)


def _stage_text(ladder: Ladder, rung: int, job: Job, room: float) -> Caption:
    """Its rules are too long to read from afar."""
    name, feature = Words(ladder.rungs[rung], 22, "title", "accent"), strips.feature_on(ladder, rung, job)
    flavour = " ".join(job.flavour(feature)) if feature and not feature.secret else ""
    whole = Caption(name, Words(flavour, 11, "aside", "soft"), within=room)
    return whole if whole.height <= _MOST_STAGE_TEXT else Caption.fitted(name, room, _MOST_STAGE_TEXT)


def _add_lanes(scene: Scene, lanes: Lanes) -> None:
    _add_heading(scene, f"{lanes.stat.name}: {lanes.track.name}")
    least = min(22, (HEIGHT - scene.height) / len(lanes.rows))
    tracks = {}
    for row, values in lanes.rows:
        name = Caption.fitted(Words(row.name, 17, "title"), strips.LANE_HEAD - 4, TOKEN - 2)
        tracks[row] = values, scene.add([strips.lane(name, values, scene.width, least)])

    def tokens(game: Game) -> list[Token]:
        racers = [piece for piece in game.pieces if piece.sheet in tracks]
        found = []
        for racer in racers:
            (values, slots), value = tracks[racer.sheet], game.maker.read(racer, lanes.track)
            # Namesakes share a lane, each at its own height.
            mates = [each for each in racers if each.sheet is racer.sheet]
            share = (mates.index(racer) + 0.5) / len(mates) - 0.5
            spot = slots[_step(values, value)].toward(90, share * TOKEN)
            face = TokenLook(racer=racer.name, size=1.35 * TOKEN / len(mates))
            found.append(Token(face, spot, f"{racer.name}: {lanes.track.name} {value}"))
        return found

    scene.movers.append(tokens)
