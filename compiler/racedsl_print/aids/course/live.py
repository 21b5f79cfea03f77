"""A running game's course and tokens as SVG, for a screen that everyone sees."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from racedsl.model.ruleset import Ruleset
from racedsl.runtime.game import Game
from racedsl_print.aids.course.course_scenes import course_scene
from racedsl_print.aids.course.drawing import TOKEN, Drawing, Pen, circle
from racedsl_print.aids.course.geometry import Box, Point
from racedsl_print.aids.course.scenes import Scene, TokenLook
from racedsl_print.aids.course.strips import LANE_MARKER
from racedsl_print.aids.course.table_scenes import table_scene
from racedsl_print.aids.course.token_shapes import emblem, initials, lane_marker
from racedsl_print.markup import fill
from racedsl_print.typesetting.look import Palette

_MIDDLE = Point(0, 0)


class LivePicture:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._palette = _palette(game.ruleset.colour)
        self._names = tuple(team.name for team in game.teams)

    @property
    def _scene(self) -> Scene:
        course = self._game.ruleset.course
        return course_scene(self._game, course) if course else table_scene(self._game.ruleset)

    @property
    def still(self) -> Markup:
        """It changes only as scattered places are rolled. Empty if there is nothing to draw."""
        return _still(self._scene, self._palette)

    def tokens(self) -> Markup:
        """To lay over the still. All that changes about a token is in its `style`."""
        scene = self._scene
        tokens = [token for mover in scene.movers for token in mover(self._game)]
        if not tokens:
            return Markup()
        faces = [_face(token.face, self._names, self._palette) for token in tokens]
        return _svg("tokens", view=scene.view, tokens=tokens, faces=faces)


def emblem_svg(ruleset: Ruleset, names: Sequence[str], seat: int) -> Markup:
    return _emblem(tuple(names), seat, _palette(ruleset.colour))


def _svg(part: str, **values: object) -> Markup:
    return Markup(fill("live.html", part=part, **values).strip())


@lru_cache(maxsize=16)
def _palette(colour: str | None) -> Palette:
    return Palette.of(colour, low_ink=False)


@lru_cache(maxsize=16)
def _still(scene: Scene, palette: Palette) -> Markup:
    return _svg("still", scene=scene, view=scene.view, palette=palette) if scene.drawings else Markup()


@lru_cache(maxsize=256)
def _emblem(names: tuple[str, ...], seat: int, palette: Palette) -> Markup:
    view = Box(0, 0, 0, 0).inset(-0.58 * TOKEN)
    return _svg("emblem", view=view, face=_face(TokenLook(seat), names, palette))


@lru_cache(maxsize=256)
def _face(face: TokenLook, names: tuple[str, ...], palette: Palette) -> Markup:
    drawing = Drawing(TOKEN, TOKEN)
    if face.seat is not None:
        emblem(drawing, face.seat, initials(names)[face.seat], _MIDDLE, TOKEN)
    elif face.racer:
        lane_marker(drawing, face.racer, Box(-TOKEN / 2, -LANE_MARKER / 2, TOKEN, LANE_MARKER))
    else:
        # Hollow, since the kit's own marker would cover the figure that it stands on.
        drawing.draw(Pen("accent", 2.2), circle(_MIDDLE, TOKEN / 2))
    # A white edge sets it apart from the road and from its neighbours.
    pen, shape = drawing.strokes[0]
    drawing.strokes.insert(0, (Pen("paper", pen.width + 1), shape))
    return _svg("face", drawing=drawing, scale=face.size / TOKEN, palette=palette)
