"""The pages to play on: the course, strips for what is shared, and battlefields."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from racedsl.english.grammar.prose import finished
from racedsl.english.rules.courses import course_terms
from racedsl.model.courses import Course
from racedsl_print.aids.course import strips
from racedsl_print.aids.course.battlefields import mats, overview
from racedsl_print.aids.course.boards import board_pages
from racedsl_print.aids.course.captions import Caption, Words
from racedsl_print.aids.course.drawing import Heading, Piece, height_of
from racedsl_print.aids.course.roads import map_pieces, route_pieces, usual_stats
from racedsl_print.aids.course.table_needs import TableNeeds
from racedsl_print.aids.course.token_sets import token_pieces
from racedsl_print.job import Job
from racedsl_print.markup import fill

# For the masthead's rule and gaps, and for what one printer may set a little taller than another.
_ALLOWANCE = 6


@dataclass
class CoursePage:
    """One that is too long runs on."""

    title: str
    note: str = ""
    pieces: list[Piece] = field(default_factory=list)


class TableTop:
    def __init__(self, job: Job) -> None:
        self.job, self.width = job, job.paper.text_width
        self.needs = TableNeeds(job)
        self.tokens = token_pieces(self.needs)

    def height_under(self, title: str, note: str = "") -> float:
        game = Words(self.job.ruleset.title.upper(), 10.5, "bold")
        masthead = Caption(game, Words(title, 25, "title"), Words(note, 10), within=self.width)
        return self.job.paper.text_height - masthead.height - _ALLOWANCE

    def _room_on(self, page: CoursePage) -> float:
        return self.height_under(page.title, page.note) - height_of(page.pieces)

    @property
    def room_left(self) -> float:
        """On the last page, once the tokens are there too."""
        return self._room_on(self.pages[-1]) + 0.1 - height_of(self.tokens) if self.pages else -1

    @cached_property
    def pages(self) -> list[CoursePage]:
        course, fields = self.job.ruleset.course, self.needs.battlefields
        shared = self._shared(alone=not (course or fields))
        pages = []
        for each in fields:
            height = self.height_under(each.stat.name) - 2
            pages += [CoursePage(each.stat.name, "", [mat]) for mat in mats(each, self.needs, height)]
        shared = [*(piece for each in fields for piece in overview(each, self.width)), *shared]
        if course:
            pages += self._course(course, shared)
            if self._room_on(pages[-1]) + 0.1 >= height_of(shared):
                pages[-1].pieces += shared
                return pages
        return [*pages, CoursePage("On the Table", "", shared)] if shared else pages

    def _course(self, course: Course, shared: list[Piece]) -> list[CoursePage]:
        terms = finished(course_terms(course)[:1])
        flavour = " ".join(self.job.flavour(course))
        note = " ".join(
            [*[flavour] * (0 < len(flavour) < 400), *map(str, terms), usual_stats(course)]
        ).strip()
        whole = self.height_under(course.name, note)
        # Best of all, the course leaves room for everything else.
        heights = (whole - height_of([*shared, *self.tokens]), whole - height_of(shared), whole)
        if course.word == "board":
            pages = board_pages(course, self.job.ruleset, self.width, heights)
        else:
            pages = [(route_pieces if course.word == "route" else map_pieces)(course, self.width, heights)]
        return [CoursePage(course.name, note, pieces) for pieces in pages]

    def _shared(self, *, alone: bool) -> list[Piece]:
        needs, width, course = self.needs, self.width, self.job.ruleset.course
        pieces: list[Piece] = []

        def spare() -> float:
            return 0 if course else self.height_under("On the Table") - height_of([*pieces, *self.tokens])

        if course and 1 < course.laps <= 120:
            pieces.append(Heading("Lap", "Each team keeps its second token here.", width))
            pieces += strips.number_strip(range(1, course.laps + 1), width)
        if rounds := needs.rounds:
            note = f"Move the marker on as each round starts. The game ends by round {rounds}."
            pieces.append(Heading("Round", note, width))
            alone = alone and not (needs.ladders or needs.clocks or needs.lanes)
            if alone and rounds <= 16:
                pieces.append(
                    strips.round_oval(rounds, self.job.ruleset.title, width, max(120, min(150, spare() - 2)))
                )
            else:
                pieces += strips.number_strip(range(1, rounds + 1), width)
        faces = [
            each for each in needs.clocks if 2 < len(each.values) <= strips.MOST_HOURS + 1 and not course
        ]
        if faces:
            pieces.append(Heading("Clocks", "Start each marker in the middle, and move it clockwise.", width))
            pieces += strips.clock_faces(faces, width)
        for clock in needs.clocks:
            if clock not in faces:
                pieces.append(Heading(clock.name, "Start the marker on the first box.", width))
                pieces += strips.number_strip(clock.values, width)
        for lanes in needs.lanes:
            pieces += strips.lane_strips(lanes, needs, spare() / len(needs.lanes))
        share = spare() / max(1, len(needs.ladders))
        for stat, ladder in needs.ladders:
            pieces += strips.ladder_strip(stat, ladder, self.job, share)
        return pieces


@lru_cache(maxsize=1)
def table_top(job: Job) -> TableTop:
    """The course and the tokens share one."""
    return TableTop(job)


def course_html(job: Job) -> str:
    pages = table_top(job).pages
    return fill("course.html", job=job, pages=pages) if pages else ""
