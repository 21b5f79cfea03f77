"""The course as a line from start to finish, and where a team is on it."""

from functools import lru_cache
from itertools import accumulate

from racedsl.model.courses import Course
from racedsl.model.kinds import Field
from racedsl.play.views.board_stats import climbed_ladder
from racedsl.play.views.board_views import CourseView, Landmark
from racedsl.runtime import views
from racedsl.runtime.game import Game
from racedsl.runtime.parts.spaces import Spaces
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.records.seats import Viewer

_MOST_SPACES_MARKED = 100


def course_of(game: Game, course: Course) -> CourseView:
    streets = game.streets
    if isinstance(streets, Spaces):
        places = _board_landmarks(course, streets)
    elif course.word == "map":
        # Each team picks its own way, so only the ends are the same for all.
        places = [Landmark(streets.start.name, 0), Landmark(streets.finish.name, 1)]
    else:
        marks = list(accumulate(stretch.length for stretch in streets.stretches))
        places = [Landmark(streets.start.name, 0)]
        places += (
            Landmark(stretch.end.name, mark / marks[-1])
            for stretch, mark in zip(streets.stretches, marks, strict=True)
        )
    return CourseView(course.name, course.unit, tuple(places))


@lru_cache(maxsize=8)
def _board_landmarks(course: Course, board: Spaces) -> list[Landmark]:
    named = course.named_spaces
    if board.laps > 1 and len(named) * board.laps > _MOST_SPACES_MARKED:
        named = {}
    marks = {0: "Start", board.length: "Finish"}
    marks |= {lap * board.size + space: name for lap in range(board.laps) for space, name in named.items()}
    marks |= {lap * board.size: f"Lap {lap + 1}" for lap in range(1, board.laps)}
    return [Landmark(marks[mark], mark / board.length) for mark in sorted(marks)]


def stages_of(game: Game, viewer: Viewer, field: Field) -> CourseView | None:
    """A shared ladder as the course of a game that has none, if play starts from its first rung."""
    ladder = climbed_ladder(game, field)
    if not (ladder and len(ladder.rungs) > 1 and field.start and viewer.sees(field.audience, None)):
        return None
    if game.rules.starts[field](game.shared) != 0:
        return None
    last = len(ladder.rungs) - 1
    places = tuple(Landmark(name, rung / last) for rung, name in enumerate(ladder.rungs))
    return CourseView(field.name, "", places, views.value_of(game, game.shared, field))


def share_done(team: Team, position: views.Position) -> float:
    return team.travelled / (team.travelled + position.left) if position.left > 0 else 1.0


def whereabouts(game: Game, team: Team) -> str:
    course, position = game.ruleset.course, views.position_of(game, team)
    if not (course and position and team.playing):
        return ""
    if position.left < 0:
        return f"{-position.left} {position.unit} past the finish"
    if position.space:
        gaps = {(space - team.space) % course.finish: name for space, name in course.named_spaces.items()}
        gap = min((each for each in gaps if 0 < each <= position.left), default=0)
        return f"on {position.space}{_unusual(game, team.place)}" + (f"; {gaps[gap]} in {gap}" if gap else "")
    ahead = f"{position.ahead} {position.unit} from" if position.ahead else "at"
    return f"{ahead} {position.next_place}{_unusual(game, team.stretch, team.next_place)}"


def _unusual(game: Game, *pieces: Piece) -> str:
    facts = game.maker.peculiarities(*pieces)
    return f" ({', '.join(facts)})" if facts else ""
