"""Shares a game's optional rules and courses among a few passes of the checker.

A mistake can hide in whatever is switched off, so each must be checked while it is on. A pass for each would
take time as the square of a game's size; those that have nothing to do with one another share a pass.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from racedsl.check.checker import Run, check_game
from racedsl.check.data.courses import check_course
from racedsl.check.overlays.files import File
from racedsl.check.overlays.footprints import Index
from racedsl.check.overlays.plan import lay_overlays
from racedsl.check.overlays.switches import Switch, contents
from racedsl.check.overlays.usual import COURSE, courses_in, usual_values
from racedsl.diagnostics.problems import Report, fault
from racedsl.diagnostics.source import Span
from racedsl.model.ruleset import Ruleset
from racedsl.syntax import tree

MOST_SWITCHES = 200
MOST_WORK = 5_000_000
"""Characters, counted once for each pass over them."""


@dataclass(frozen=True)
class Pass:
    trials: tuple[tuple[Switch, ...], ...] = ()
    """Each is an optional rule or a course, and then any others that it is to be checked with."""

    @property
    def switches(self) -> list[Switch]:
        return list(dict.fromkeys(switch for trial in self.trials for switch in trial))

    @property
    def names(self) -> list[str]:
        return [switch.name.text for switch in self.switches]

    def halves(self) -> tuple[Pass, Pass]:
        middle = len(self.trials) // 2
        return Pass(self.trials[:middle]), Pass(self.trials[middle:])


def is_usually_on(switch: Switch) -> bool:
    """Of an optional rule. A pass turns such a rule off."""
    return isinstance(switch, tree.OptionalRule) and bool(switch.on_by_default)


def usual_name(switch: Switch) -> str:
    """What a line of "usually" calls it."""
    return switch.name.text if isinstance(switch, tree.OptionalRule) else COURSE


class Planner:
    def __init__(self, files: list[File]) -> None:
        self.files = files
        self.switches = [each for file in files for each in file.declarations if isinstance(each, Switch)]
        if len(self.switches) > MOST_SWITCHES:
            title, hint = (
                "this game has too many optional rules and courses",
                f"the limit is {MOST_SWITCHES}: move some to a variant file",
            )
            raise fault(title, self.switches[MOST_SWITCHES].name.span, hint)
        self.usual_course = next(iter(courses_in(files)), None)
        self.index = Index(files)
        self.footprints = {switch: self.index.footprint(switch) for switch in self.switches}
        self.examples = {
            each.title.span: each
            for holder in (*(file.declarations for file in files), *map(contents, self.switches))
            for each in holder
            if isinstance(each, tree.Example)
        }
        self.passes_left = MOST_WORK // max(1, sum(len(file.source.text) for file in files))
        self.switches = self._unsettled()

    def _unsettled(self) -> list[Switch]:
        """A variant's teams need fit only what it says of another file's switches, so those stay as said."""
        usual = usual_values(self.files)
        settled = [
            each
            for each in self.switches
            if (said := usual.get(usual_name(each))) and said.span.source is not each.span.source
        ]
        taken = {name for each in filter(is_usually_on, settled) for name in self.footprints[each].replaces}
        return [
            each
            for each in self.switches
            if each not in settled and taken.isdisjoint(self.footprints[each].replaces)
        ]

    def spend(self, passes: int) -> None:
        if passes > self.passes_left:
            raise fault(
                "too many optional rules and courses change the same things, for a game of this size",
                self.switches[-1].name.span,
                f"they need {passes} separate checks, and the limit is {self.passes_left}; "
                "move some of them to a variant file",
            )
        self.passes_left -= passes

    def each_alone(self, waking: Collection[Span] | None = None) -> list[Pass]:
        """A pass for each switch, or for each that may switch on one of these examples."""
        switches = [each for each in self.switches if each is not self.usual_course]
        if waking is not None:
            asleep = {self.examples[span] for span in waking}
            in_core = asleep.intersection(each for file in self.files for each in file.declarations)
            wanted = frozenset[tuple[str, ...]]().union(*map(self.index.mentions, in_core))
            switches = [
                each
                for each in switches
                if asleep.intersection(contents(each)) or wanted & self.footprints[each].reaches
            ]
        return [Pass(((each,),)) for each in switches]

    def with_wakers(self) -> list[Pass]:
        """A pass for each switch that names what others declare, with those others."""
        return [Pass(((each, *wakers),)) for each in self.switches if (wakers := self._wakers(each))]

    def shared(self) -> list[Pass]:
        """Few passes that between them try each switch, and each with those that wake its lines."""
        alone = [self._with_course(each) for each in self.switches if each is not self.usual_course]
        woken = [each.trials[0] for each in self.with_wakers()]
        passes: list[Pass] = []
        for trial in (*alone, *woken):
            place = next((place for place, each in enumerate(passes) if self._fits(trial, each)), len(passes))
            passes[place : place + 1] = [Pass((*(passes[place].trials if passes[place:] else ()), trial))]
        return passes

    def _with_course(self, switch: Switch) -> tuple[Switch, ...]:
        """An optional rule that bears on the usual course is checked on that course."""
        course = self.usual_course
        optional = isinstance(switch, tree.OptionalRule)
        if course and optional and self.footprints[switch].meets(self.footprints[course]):
            return switch, course
        return (switch,)

    def _wakers(self, switch: Switch) -> list[Switch]:
        """The others that declare names without which some of this one's lines are switched off."""
        own = self.footprints[switch]
        asleep = set(own.mentions - own.declares - self.index.core)
        together = [switch]
        for other in self.switches if asleep and not is_usually_on(switch) else ():
            theirs = self.footprints[other]
            wakes = asleep & theirs.declares and not is_usually_on(other)
            if wakes and all(self._can_both_be_on(other, each) for each in together):
                together.append(other)
                asleep -= theirs.declares
        return together[1:]

    def _can_both_be_on(self, first: Switch, second: Switch) -> bool:
        one, other = self.footprints[first], self.footprints[second]
        return (isinstance(first, tree.OptionalRule) or isinstance(second, tree.OptionalRule)) and not (
            (one.declares | one.replaces) & (other.declares | other.replaces)
        )

    def _fits(self, trial: tuple[Switch, ...], into: Pass) -> bool:
        present = into.switches
        # Joining the pass in which it is alone would mean that it never is.
        if any(each[0] is trial[0] for each in into.trials):
            return False
        # On a board the language provides other stats than on a route or a map.
        if (
            len(
                {isinstance(each, tree.Board) for each in (*present, *trial) if isinstance(each, tree.Course)}
            )
            > 1
        ):
            return False
        return not any(
            self.footprints[new].meets(self.footprints[other])
            for new in trial
            if new is trial[0] or new not in present
            for other in present
            if other not in trial[1:] and other is not new
        )

    def check(self, planned: Pass) -> Ruleset:
        """The game with these switched. Only one course can be the game's; the rest are checked beside it."""
        courses = [each for each in planned.switches if isinstance(each, tree.Course)]
        options = [each for each in planned.switches if isinstance(each, tree.OptionalRule)]
        choices = {COURSE: courses[0].name.text} if courses else {}
        # Two rules that replace the same thing cannot both be on, so one that is usually on makes way.
        replaced = {name for each in options for name in self.footprints[each].replaces}
        for usual in filter(is_usually_on, self.switches):
            if replaced & self.footprints[usual].replaces:
                choices[usual.name.text] = "off"
        choices |= {each.name.text: "off" if is_usually_on(each) else "on" for each in options}
        if not (spare := courses[1:]):
            return check_game(self.files, choices)
        files = [
            replace(
                file,
                declarations=tuple(_as_rule(each) if each in spare else each for each in file.declarations),
            )
            for file in self.files
        ]
        choices |= {each.name.text: "on" for each in spare}
        report = Report()
        with report.gathering():
            ruleset = check_game(files, choices)
        run = Run(files, choices, lay_overlays(files, choices, report), report)
        with report.gathering():
            run.check_declarations()
            for course in spare:
                with run.names.line():
                    check_course(run.names, course)
        report.raise_if_any()
        return ruleset


def _as_rule(course: tree.Declaration) -> tree.OptionalRule:
    assert isinstance(course, tree.Course)
    return tree.OptionalRule(course.span, course.name, None, course.notes, contents(course))
