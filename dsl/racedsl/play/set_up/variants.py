"""Keeps a set-up as a variant file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from racedsl.check.checker import check_game
from racedsl.check.overlays.files import File
from racedsl.check.overlays.passes import Pass, Planner, usual_name
from racedsl.check.overlays.switch_changes import with_switches_changed
from racedsl.check.overlays.switches import Switch, contents
from racedsl.check.overlays.usual import COURSE, courses_in
from racedsl.diagnostics.problems import Fault, fault
from racedsl.diagnostics.source import Source, bare, loose, one_line, tidy
from racedsl.files.loading import read_as_if_at
from racedsl.files.locating import BUNDLE, rulesets_called
from racedsl.model.kinds import Notes
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.model.written_sheets import written_sheet
from racedsl.play.set_up.team_lines import literal, seating_line, team_lines, without_blanks
from racedsl.runners.trial_set_up import try_set_up
from racedsl.syntax import tree
from racedsl.syntax.parser import read_file
from racedsl.syntax.typography import quoted

_ANOTHER_NAME = "give the variant another name"


def keep_as_variant(ruleset: Ruleset, sheets: Sequence[Sheet], path: Path) -> Path:
    """Write a file that plays as this set-up does, and say where it is. Nothing is written on a Fault."""
    path = _free_path(path, ruleset)
    sheets = [without_blanks(sheet) for sheet in sheets]
    _require_seatable(ruleset, sheets)
    use = f"use {quoted(_used_as(ruleset.sources[0], path))}"
    draft = _Draft(ruleset, sheets, _used_files(ruleset, use, path), use)
    _write(path, draft.finished())
    return path


def _cannot_keep(cause: str, hint: str) -> Fault:
    return fault(one_line(f"I can't keep this set-up: {cause}"), hint=one_line(hint))


def _free_path(path: Path, ruleset: Ruleset) -> Path:
    name = bare(path.name)
    if not name.strip(". "):
        raise fault("the variant needs a name", hint='give it one, such as "friday-night"')
    if loose(name) in (loose(bare(Path(source.name).name)) for source in ruleset.sources):
        raise fault(f'a variant called "{name}" would hide the file that it builds on', hint=_ANOTHER_NAME)
    if taken := rulesets_called(name, path.parent):
        raise fault(one_line(f'there is already a file called "{taken[0]}"'), hint=_ANOTHER_NAME)
    return path.with_name(f"{name}.race")


def _require_seatable(ruleset: Ruleset, sheets: Sequence[Sheet]) -> None:
    fewest, most = ruleset.fewest_teams, ruleset.most_teams
    if not fewest <= len(sheets) <= most:
        hint = f"seat at least {fewest}" if len(sheets) < fewest else f"seat at most {most}"
        raise _cannot_keep(f"it has too {'few' if len(sheets) < fewest else 'many'} teams", hint)
    strategies = [None, *(each.name for each in ruleset.strategies)]
    for place, sheet in enumerate(sheets):
        if sheet.name in (each.name for each in sheets[:place]):
            raise _cannot_keep(f'two teams are called "{sheet.name}"', "rename one of them")
        if sheet.strategy not in strategies:
            cause = f'{sheet.name} plays "{sheet.strategy}", which is not one of the game\'s own strategies'
            raise _cannot_keep(cause, "leave that out, and give it with --strategy")
    try_set_up(replace(ruleset, ready_teams=list(sheets), spare_teams=[], strategies=[]))


def _used_as(game: Source, path: Path) -> str:
    """What a `use` line in a file at this path calls the game."""
    if game.path is None:
        return bare(Path(game.name).name)
    real, home = game.path.resolve(), path.parent.resolve()
    if real.is_relative_to(BUNDLE):
        return bare(real.name)
    if not real.is_relative_to(home):
        cause = "a variant can use only a game in its own folder, or in a folder inside that"
        raise _cannot_keep(cause, f'keep it beside the game, in "{real.parent}"')
    return bare(real.relative_to(home).as_posix())


def _used_files(ruleset: Ruleset, use: str, path: Path) -> list[File]:
    """What the variant will find from its folder, which must be what was set up."""
    try:
        *files, _ = read_as_if_at(Source(path.name, f"{use}\n"), path)
    except Fault as found:
        hint = "keep it beside the game's own .race file"
        raise _cannot_keep(f"from that folder, {found.problems[0].title}", hint) from None
    texts = {source.text for source in ruleset.sources}
    for source in (file.source for file in files if file.source.text.strip()):
        if source.text not in texts:
            cause = f'the variant would use "{source.path}", which is not the game as it was set up'
            raise _cannot_keep(cause, "keep it in another folder, or start again if that file was edited")
    return files


def _write(path: Path, text: str) -> None:
    made = False
    try:
        with path.open("x", encoding="utf-8") as file:
            made = True
            file.write(text)
    except (OSError, ValueError) as error:
        if made:
            with suppress(OSError):
                path.unlink()
        reason = (getattr(error, "strerror", None) or str(error)).lower()
        hint = "choose another name, or a folder that exists and that you can save in"
        raise fault(one_line(f'I can\'t write "{path}": {reason}'), hint=hint) from None


class _Draft:
    def __init__(self, ruleset: Ruleset, sheets: Sequence[Sheet], base: list[File], use: str) -> None:
        self.ruleset, self.sheets, self.base = ruleset, sheets, base
        # The title, the word for a team and the flavour come from the outermost file alone.
        header = next(each for each in base[-1].declarations if isinstance(each, tree.Game | tree.Library))
        self.opening = f"{header.span.text.strip()}\n{use}"
        self.usual = dict(self._usual_lines())
        self.teams = list(self._team_paragraphs())
        self.seating = [] if _alike(sheets, ruleset.usual_teams) else [seating_line(sheets)]

    def finished(self) -> str:
        self._require_the_same()
        # A roster gives only what its own optional rules read, so "racedsl check" must not try the others.
        while self.teams and (
            unfit := [each for each in self._unfit() if usual_name(each) not in self.usual]
        ):
            self.usual |= {usual_name(each): self._state(each) for each in unfit}
        return self._text()

    def _text(self) -> str:
        usual = [f"usually {name} is {value}" for name, value in self.usual.items()]
        paragraphs = [self.opening, "\n".join([*usual, *self.seating]), *self.teams]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def _files(self) -> list[File]:
        return with_switches_changed([*self.base, read_file(Source("variant", tidy(self._text())))])

    def _state(self, switch: Switch) -> str:
        on = {each.name: each.word for each in self.ruleset.overlays if each.on}
        if isinstance(switch, tree.OptionalRule):
            return "on" if switch.name.text in on else "off"
        return next(name for name, word in on.items() if word == "course")

    def _usual_lines(self) -> Iterator[tuple[str, str]]:
        for course in courses_in(self.base)[:1]:
            if self._state(course) != course.name.text:
                yield COURSE, self._state(course)
        for each in (each for file in self.base for each in file.declarations):
            if isinstance(each, tree.OptionalRule) and (self._state(each) == "on") != bool(
                each.on_by_default
            ):
                yield each.name.text, self._state(each)
        for setting in self.ruleset.settings:
            if setting.value != setting.usual:
                yield setting.name, literal(setting.value, setting.type)

    def _team_paragraphs(self) -> Iterator[str]:
        if _alike(self.sheets, self.ruleset.usual_teams):
            return
        ready = {each.name: each for each in (*self.ruleset.ready_teams, *self.ruleset.spare_teams)}
        declared = set(self._declared_teams())
        for sheet in self.sheets:
            old = ready.get(sheet.name)
            if old and _alike([sheet], [old]):
                continue
            if old and (changes := _changes(without_blanks(old), sheet)):
                yield team_lines("extend ready team", changes)
            else:
                yield team_lines("replace ready team" if sheet.name in declared else "ready team", sheet)

    def _declared_teams(self) -> Iterator[str]:
        """With those that the game goes on to remove, whose names are taken all the same."""
        on = {each.name for each in self.ruleset.overlays if each.on}
        for each in (each for file in self.base for each in file.declarations):
            held = contents(each) if isinstance(each, Switch) and each.name.text in on else (each,)
            yield from (team.name.text for team in held if isinstance(team, tree.ReadyTeam))

    def _require_the_same(self) -> None:
        hint = "a file can't hold such things as control characters in a name, or {braces} in a text"
        try:
            loaded = check_game(self._files(), {})
        except Fault as found:
            problem = found.problems[0]
            line = f" ({problem.span.line_text.strip()})" if problem.span else ""
            raise _cannot_keep(f"{problem.title}{line}", f"change it, and try again: {hint}") from None
        wanted, got = _facts(self.ruleset, self.sheets), _facts(loaded, loaded.usual_teams)
        for what in wanted | got:
            if wanted.get(what) != got.get(what):
                raise _cannot_keep(
                    f"{what} would not read back the same", f"change it, and try again: {hint}"
                )

    def _unfit(self) -> Iterator[Switch]:
        """The optional rules and courses that can't be switched with these teams."""
        planner = Planner(self._files())
        for shared in planner.shared():
            if not _checks(planner, shared):
                trials = (each for each in shared.trials if not _checks(planner, Pass((each,))))
                yield from (trial[0] for trial in trials)


def _checks(planner: Planner, planned: Pass) -> bool:
    try:
        ruleset = planner.check(planned)
        try_set_up(replace(ruleset, strategies=[]))
    except Fault:
        return False
    return True


def _changes(old: Sheet, new: Sheet) -> Sheet | None:
    """What a copy of a ready team has changed, unless it takes something away or is no copy."""
    only_adds = (
        old.values.keys() <= new.values.keys()
        and old.lists.keys() <= new.lists.keys()
        and (new.strategy or not old.strategy)
        and (new.played_by_gm or not old.played_by_gm)
    )
    if new.span != old.span or not only_adds:
        return None
    return replace(
        new,
        notes=Notes(),
        strategy=new.strategy if new.strategy != old.strategy else None,
        played_by_gm=new.played_by_gm and not old.played_by_gm,
        values={stat: value for stat, value in new.values.items() if old.values.get(stat) != value},
        lists={stat: rows for stat, rows in new.lists.items() if not _alike(rows, old.lists.get(stat, []))},
    )


def _written(sheets: Sequence[Sheet]) -> list[object]:
    return [written_sheet(without_blanks(sheet)) for sheet in sheets]


def _alike(some: Sequence[Sheet], others: Sequence[Sheet]) -> bool:
    return _written(some) == _written(others)


def _facts(ruleset: Ruleset, sheets: Sequence[Sheet]) -> dict[str, object]:
    """All that the variant must keep, by what a message calls it."""
    return {
        **{f"the setting {each.name}": each.value for each in ruleset.settings},
        **{f"the {each.word} {each.name}": each.on for each in ruleset.overlays},
        **{f'the team "{each.name}"': _written([each]) for each in sheets},
        "the order of the teams": [each.name for each in sheets],
    }
