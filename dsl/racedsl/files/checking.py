"""Everything that checking a game finds: its problems, and what there is to choose in it."""

from dataclasses import dataclass, field, replace

from racedsl.check.overlays.passes import Pass, Planner, is_usually_on
from racedsl.collector import collector_paused
from racedsl.diagnostics.problems import Fault, Problem, listed
from racedsl.diagnostics.source import Span, place_of
from racedsl.files.loading import read_game
from racedsl.files.locating import Notice
from racedsl.lint.warnings import warnings_about
from racedsl.model.ruleset import Ruleset, Setting
from racedsl.runners.trial_set_up import try_set_up
from racedsl.syntax import tree


@dataclass(frozen=True)
class Findings:
    problems: list[Problem]
    """Errors first, each sort in the order of the files."""
    ruleset: Ruleset | None = None
    """The game as it is usually played, unless there are errors."""
    settings: list[tuple[Setting, str | None]] = field(default_factory=list)
    """Each with the optional rule or course that must be on for it, unless it is there as usual."""

    @property
    def errors(self) -> int:
        return sum(problem.severity == "error" for problem in self.problems)


@collector_paused()
def examine(game: str, notice: Notice = id) -> Findings:
    """Never raises a Fault: a game that is missing or unreadable has that as its problem."""
    try:
        examination = _Examination(Planner(read_game(game, notice)))
    except Fault as found:
        return Findings(list(found.problems))
    return examination.findings()


class _Examination:
    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self.variants: list[Ruleset] = []
        self.errors: dict[tuple[str, Span | None], Problem] = {}

    def findings(self) -> Findings:
        self._try(Pass())
        passes = self.planner.shared()
        try:
            self.planner.spend(len(passes))
        except Fault as found:
            return Findings([*self.errors.values(), *found.problems])
        for each in passes:
            self._try(each)
        if self.errors:
            return Findings(sorted(self.errors.values(), key=_place))
        problems = sorted(dict.fromkeys(warnings_about(self.variants)), key=_place)
        if any(problem.severity == "error" for problem in problems):
            return Findings(problems)
        usual = self.variants[0]
        settings: dict[tuple[str, str | None], Setting] = {(each.name, None): each for each in usual.settings}
        others = (each for variant in self.variants[1:] for each in variant.settings)
        for setting in sorted(others, key=lambda each: each.span.start if each.span else 0):
            if (setting.name, None) not in settings:
                settings.setdefault((setting.name, setting.origin), setting)
        return Findings(problems, usual, [(setting, needs) for (_, needs), setting in settings.items()])

    def _try(self, planned: Pass) -> None:
        try:
            ruleset = self.planner.check(planned)
            # The core strategies are compiled once, with the usual rules: each is written out for every menu.
            strategies = [each for each in ruleset.strategies if each.origin or not planned.trials]
            try_set_up(replace(ruleset, strategies=strategies))
        except Fault as found:
            self._blame(
                planned, [each for each in found.problems if (each.title, each.span) not in self.errors]
            )
        else:
            self.variants.append(ruleset)

    def _blame(self, planned: Pass, problems: list[Problem]) -> None:
        """A problem that stands outside the switches of a pass is traced to the one that causes it."""
        elsewhere = {each for each in problems if not _is_inside(each.span, planned)}
        if elsewhere and len(planned.trials) > 1 and self.planner.passes_left >= 2:
            self.planner.spend(2)
            for half in planned.halves():
                self._try(half)
            return
        cause = f" (with {_in_words(planned)})" if len(planned.trials) == 1 else ""
        for problem in problems:
            told = replace(problem, title=problem.title + cause) if problem in elsewhere else problem
            self.errors[problem.title, problem.span] = told


def _is_inside(span: Span | None, planned: Pass) -> bool:
    return span is not None and any(
        each.span.source is span.source and each.span.start <= span.start < each.span.end
        for each in planned.switches
    )


def _in_words(planned: Pass) -> str:
    return listed(
        f"{each.name.text} {'off' if is_usually_on(each) else 'on'}"
        if isinstance(each, tree.OptionalRule)
        else f"the course {each.name.text}"
        for each in planned.switches
    )


def _place(problem: Problem) -> tuple[bool, str, int]:
    return problem.severity != "error", *place_of(problem.span)
