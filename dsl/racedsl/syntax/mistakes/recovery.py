"""Reads one declaration line by line, going on past those that are faulty.

A faulty line is mended if its meaning is plain, or else left out with the lines under it. Where that would
change what the other lines mean, the whole declaration is left out, and each remaining line is faulted
only if it could stand nowhere at all. So one mistake gives one message.
"""

from dataclasses import dataclass, field, replace
from functools import cache

from racedsl.diagnostics.problems import MOST_PROBLEMS, Problem
from racedsl.syntax.grammar import State, kinds_of
from racedsl.syntax.layout import DEEPEST_INDENT, Position, SourceLine
from racedsl.syntax.lexer import Word, word_at, words_of
from racedsl.syntax.mistakes import indentation, wording
from racedsl.syntax.mistakes.forms import form_under, home_of, likeliest_state
from racedsl.syntax.mistakes.mends import Trial, mended
from racedsl.syntax.parse_tree import DEEPEST_TREE

# No author can type this name. It is switched off, so the checker passes over a line that uses it.
STAND_IN = "(unread)"
# Where one of these could stand, a line can be left out and the others still mean the same.
_SEPARATE_LINES = ("make X", "prefer X", "allow X", "X: text")
# One problem, such as unquoted prose, may cover many lines.
_MOST_FAULTY_LINES = 10 * MOST_PROBLEMS
# No rule of the grammar has 20 parts, so a higher stack at a line's end means too deep a tree.
_HIGHEST_STACK = 20 * DEEPEST_TREE
_STAND_INS = ("make X", "if X: make X", "is a X", "prefer X")


@dataclass
class Reading:
    lines: list[SourceLine]
    tab_width: int
    words: list[Word] = field(default_factory=list)
    """What the grammar is to be given."""
    kept: bool = True
    """False if the whole declaration is left out."""
    problems: list[Problem] = field(default_factory=list)
    left_out: list[SourceLine] = field(default_factory=list)
    faulty: list[SourceLine] = field(default_factory=list)
    mended: list[SourceLine] = field(default_factory=list)

    @property
    def lost(self) -> list[SourceLine]:
        """The faulty lines that were not mended."""
        return [line for line in self.faulty if not self.kept or line not in self.mended]

    @property
    def absent(self) -> list[SourceLine]:
        return [*self.lost, *self.left_out] if self.kept else self.lines

    @property
    def is_hopeless(self) -> bool:
        return len(self.problems) > MOST_PROBLEMS or len(self.faulty) > _MOST_FAULTY_LINES


def read_declaration(lines: list[SourceLine], tab_width: int) -> Reading:
    reader = _Reader(Reading(lines, tab_width))
    reader.read()
    return reader.reading


@cache
def _kinds(line: str) -> list[str]:
    return kinds_of(words_of(line))


class _Reader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.lines = reading.lines
        self.words: list[Word] = []
        self.position = Position(State.at_start())
        self.number = 0
        self.shaken = False
        """Whether the last line was faulty, so that it may be why the next does not fit."""

    def read(self) -> None:
        while self.number < len(self.lines) and not self._ends_too_deep():
            if self.reading.is_hopeless or not self._read_line(self.lines[self.number]):
                return self._give_up()
        ending = self.position.ending
        _, count = self.position.state.follow(ending)
        if count < len(ending):
            self._report_unless_shaken(indentation.needs_more(self.lines[-1], self._after(ending[:count])))
            return self._give_up()
        end = self.lines[-1].span.end
        self.reading.words = self.words + [word_at(kind, "", end, end) for kind in ending[:-1]]
        return None

    def _ends_too_deep(self) -> bool:
        """Each "otherwise if" slows the reading of the next, so stop once building.py is sure to refuse."""
        return len(self.position.state.stack) > _HIGHEST_STACK and bool(self._next(self.position, None))

    def _after(self, marks: list[str]) -> State:
        return self.position.state.follow(marks)[0]

    def _next(
        self, position: Position, line: SourceLine | None, kinds: list[str] | None = None
    ) -> Position | None:
        """The position after a line, or after the declaration's end, if it fits."""
        if line is None:
            return position if position.state.after(position.ending) else None
        entry = position.entering(line, self.reading.tab_width)
        state = entry and position.state.after([*entry[0], *(kinds or kinds_of(line.words))])
        return Position(state, entry[1]) if entry and state and len(entry[1]) <= DEEPEST_INDENT else None

    def _take(self, line: SourceLine, words: list[Word]) -> bool:
        position = self._next(self.position, line, kinds_of(words))
        if position:
            marks, _ = self.position.entering(line, self.reading.tab_width) or ([], ())
            start, end = line.span.start, line.span.end
            self.words += [
                *(word_at(mark, "", start, start) for mark in marks),
                *words,
                word_at("_NL", "", end, end),
            ]
            self.position = position
        return position is not None

    def _read_line(self, line: SourceLine) -> bool:
        """False if the declaration cannot be kept."""
        self.number += 1
        if line.masked == "}" and any(each.masked.endswith("{") for each in self.reading.faulty):
            return True
        if (outer := self._other_depth(line)) is not None:
            self._report_unless_shaken(indentation.in_doubt(line, outer, self.reading.tab_width))
            return False
        explained = self._heading_in_capitals(line)
        if not explained and self._take(line, line.words):
            self.shaken = False
            return True
        entry = self.position.entering(line, self.reading.tab_width)
        state = entry and self.position.state.after(entry[0])
        if (
            not entry
            or not state
            or len(entry[1]) > DEEPEST_INDENT
            or (not explained and self._is_outdented(line, entry[0]))
        ):
            self._report_unless_shaken(self._indentation(line, entry))
            self.number -= 1
            return False
        if self.shaken and home_of(line) and not explained and not self._is_habit(line, state):
            return False
        meant = self._report(line, *(explained or wording.explain(Trial(line, state))))
        if meant and self._take(line, meant.words):
            self.reading.mended.append(line)
            self.shaken = True
            return True
        return self._leave_out(line, state)

    def _other_depth(self, line: SourceLine) -> int | None:
        """For a line that is only slightly indented: the depth further out at which it would fit as well."""
        depths, depth = self.position.depths, line.depth(self.reading.tab_width)
        # Language 1 took any indentation as meant.
        if line.is_row or not depths or line.span.source.language == 1:
            return None
        # Rows may have been pasted at any depth, so they open a level that the next line settles.
        after_rows = bool(depths[-1] % 1)
        outer = int(depths[-1 - after_rows])
        rows_depth = self.lines[self.number - 2].depth(self.reading.tab_width) if after_rows else 0
        if not outer < depth < max(outer + 2, rows_depth) or not self._next(self.position, line):
            return None
        if outer == depths[0]:
            fits = State.at_start().after(kinds_of(line.words))
            return outer if fits and self._next(self.position, None) else None
        return outer if self._next(self.position, replace(line, lead=" " * outer)) else None

    def _heading_in_capitals(self, line: SourceLine) -> tuple[Problem, SourceLine | None] | None:
        below = self.lines[self.number : self.number + 1]
        if not line.masked[0].isupper() or not below or below[0].is_row or below[0].depth() <= line.depth():
            return None
        position = self._next(self.position, line)
        if not position or position.state.after(["_INDENT"]):
            return None
        marks, _ = self.position.entering(line, self.reading.tab_width) or ([], ())
        return wording.heading_in_capitals(Trial(line, self._after(marks)))

    def _is_habit(self, line: SourceLine, state: State) -> bool:
        return mended(Trial(line, state), guessing=False) is not None

    def _is_outdented(self, line: SourceLine, marks: list[str]) -> bool:
        """Whether a line would fit if only it stood further in."""
        kinds, state = kinds_of(line.words), self.position.state
        if (
            self.number == 1
            or line.is_row
            or "_INDENT" in marks
            or (line.first_word == "otherwise" and not marks)
        ):
            return False
        if not marks:
            return not state.after(kinds[:1]) and not form_under(state)
        at_margin = len(marks) == len(self.position.depths) - 1
        return at_margin or (
            any(state.after([*marks[:count], *kinds]) for count in range(len(marks)))
            and not (self._is_habit(line, self._after(marks)))
        )

    def _indentation(self, line: SourceLine, entry: tuple[list[str], tuple[float, ...]] | None) -> Problem:
        if entry is None:
            return indentation.out_of_line(line, self.position.depths, self.reading.tab_width)
        marks, depths = entry
        _, count = self.position.state.follow(marks)
        if len(depths) > DEEPEST_INDENT:
            return indentation.too_deep(line)
        if marks == ["_INDENT"]:
            return indentation.too_far(line)
        opened = self.position.state.after(["_INDENT", *kinds_of(line.words)])
        if (count == len(marks) and (marks or opened or not home_of(line))) or len(depths) == 1:
            return indentation.not_far_enough(line)
        return indentation.needs_more(self.lines[self.number - 2], self._after(marks[:count]))

    def _report_unless_shaken(self, problem: Problem) -> None:
        if not self.shaken:
            self.reading.problems.append(problem)

    def _report(self, line: SourceLine, problem: Problem, meant: SourceLine | None) -> SourceLine | None:
        faulty = self.reading.faulty
        follows = bool(faulty) and faulty[-1] is self.lines[self.number - 2]
        if not (follows and wording.runs_on(faulty[-1], line)):
            self.reading.problems.append(problem)
        faulty.append(line)
        return meant

    def _leave_out(self, line: SourceLine, state: State) -> bool:
        end, depth = self.number, line.depth(self.reading.tab_width)
        while end < len(self.lines) and (
            self.lines[end].is_row or self.lines[end].depth(self.reading.tab_width) > depth
        ):
            end += 1
        separate = any(state.after(_kinds(each)) for each in _SEPARATE_LINES) and not state.after(
            _kinds("target X")
        )
        is_note = line.is_note or wording.is_prose(line)
        is_note = is_note or (
            line.masked.endswith('"') and line.words[0].type == "WORD" and len(line.words) == 2
        )
        if self.number == 1 or line.is_row or not (separate or is_note):
            return False
        self.shaken = True
        if end > self.number and line.first_word in ("if", "unless") and self._stand_in(line, "if X"):
            return True
        if is_note:
            end = next((each for each in range(self.number, end) if self.lines[each].is_row), end)
        following = self.lines[end] if end < len(self.lines) else None
        self.reading.left_out += self.lines[self.number : end]
        self._read_loosely(end)
        # What follows may need a line here: an outcome its check, "otherwise" its "if", a block any step.
        if following and following.first_word == "on" and self._stand_in(line, "make X"):
            return True
        for form in () if self._next(self.position, following) else _STAND_INS:
            position = self._next(self.position, line, _kinds(form))
            if position and self._next(position, following):
                return self._stand_in(line, form)
        return True

    def _stand_in(self, line: SourceLine, form: str) -> bool:
        start = line.span.start
        words = [
            word_at(word.type, STAND_IN if word == "X" else word, start, start) for word in words_of(form)
        ]
        return self._take(line, words)

    def _read_loosely(self, end: int) -> None:
        while self.number < end and not self.reading.is_hopeless:
            line = self.lines[self.number]
            self.number += 1
            if not line.is_row and not home_of(line) and line.masked != "}":
                self._report(line, *wording.explain(Trial(line, likeliest_state(line))))

    def _give_up(self) -> None:
        self._read_loosely(len(self.lines))
        self.reading.kept = False
