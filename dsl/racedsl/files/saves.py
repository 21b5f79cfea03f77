"""The text of a saved game, in JSON Lines. docs/saves.md describes the format."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from racedsl.check.texts import load_texts
from racedsl.diagnostics.problems import Fault, Problem, fault
from racedsl.diagnostics.source import LANGUAGE, loose, tidy
from racedsl.dice.notation import from_language_1
from racedsl.files.grammar_cache import load_grammar
from racedsl.files.locating import BUNDLE
from racedsl.files.saved_teams import corrected_sheets
from racedsl.model.kinds import Basic
from racedsl.model.ruleset import Ruleset
from racedsl.model.written_sheets import read_sheet, written_sheet
from racedsl.runners.entrants import strategies_of
from racedsl.runners.history import Change, Cut, Edit, History, Restore, Rewrite
from racedsl.runners.saving import SavedGame
from racedsl.runtime.records import rulings as r
from racedsl.runtime.records.journal import Answer, Dealt, Draw, Entry
from racedsl.runtime.records.seats import Seat, Setup

FORMAT = 2
FINISHED_LINE = '{"finished": true}\n'
UNTOUCHED = "nothing was written to the file"

_HEADING, _SEATS, _TEAMS, _RULES, _JOURNAL = range(5)
_ENTRIES: dict[str, type[Entry]] = {"answer": Answer, "dice": Draw, "cards": Dealt}
_RULINGS: dict[str, type[r.Ruling]] = {
    "GM action": r.GmAction,
    "use a rule": r.UseRule,
    "set a stat": r.SetStat,
    "move a team": r.MoveTeam,
    "move a card": r.MoveCard,
    "adjust": r.Adjust,
    "reroll": r.Reroll,
    "judge": r.Judge,
    "pass over": r.PassOver,
    "note": r.Note,
    "withdraw": r.Withdraw,
    "hand over": r.HandOver,
    "switch dice": r.SwitchDice,
    "call the game": r.CallTheGame,
}
_TAGS = {sort: tag for tag, sort in _RULINGS.items()}

T = TypeVar("T")


def under_rules(saved: SavedGame, ruleset: Ruleset) -> SavedGame:
    """The same teams and journal, with other rules."""
    try:
        sheets = corrected_sheets(saved.setup.sheets, saved.ruleset, ruleset)
        setup = _checked(replace(saved.setup, sheets=sheets), ruleset)
    except (KeyError, ValueError) as cause:
        raise fault(f"the saved teams do not fit these rules: {cause}", hint=UNTOUCHED) from None
    return SavedGame(ruleset, setup, saved.history.copy(), origin_of(ruleset))


def origin_of(ruleset: Ruleset) -> str:
    path = ruleset.sources[0].path
    return "" if path is None else path.name if path.is_relative_to(BUNDLE) else str(path.resolve())


def opening_lines(ruleset: Ruleset, setup: Setup) -> str:
    heading = {"racedsl_save": FORMAT, "game": ruleset.title, "seed": setup.seed, "set": ruleset.choices}
    seats = {"seats": list(map(asdict, setup.seats)), "gm_is_bot": setup.gm_is_bot}
    return (
        _line(heading)
        + _line(seats | {"gm_physical": setup.gm_physical})
        + _line({"teams": list(map(written_sheet, setup.sheets))})
        + _rules_line(ruleset)
    )


def correction_line(corrected: SavedGame) -> str:
    return _rules_line(corrected.ruleset, teams=list(map(written_sheet, corrected.setup.sheets)))


def _rules_line(ruleset: Ruleset, **more: object) -> str:
    files = {source.name: source.text for source in ruleset.sources}
    line = _line({"language": ruleset.language, "from": origin_of(ruleset), "rules": files} | more)
    # A file's name need not be UTF-8.
    return line.encode(errors="replace").decode()


def edit_line(edit: Edit) -> str:
    match edit:
        case Cut():
            return _line({"undo_to": edit.place})
        case Rewrite():
            key = "restore_from" if isinstance(edit, Restore) else "rewrite_from"
            return _line({key: edit.place, "entries": list(map(_written_entry, edit.entries))})
    return _line(_written_entry(edit))


def _written_entry(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, r.Ruling):
        return {"ruling": _TAGS[type(entry)], **vars(entry)}
    return {
        key: value for key, value in vars(entry).items() if value is not None or isinstance(entry, Answer)
    }


def _line(content: object) -> str:
    return json.dumps(content, ensure_ascii=False) + "\n"


def whole_lines(content: bytes) -> list[bytes]:
    """Less a last line that was torn in the writing."""
    *lines, last = content.split(b"\n")
    try:
        json.loads(last)
    except (ValueError, RecursionError):
        return lines
    return [*lines, last]


def _written(lines: Sequence[bytes]) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank, each with its number."""
    return ((number, line) for number, line in enumerate(lines, 1) if line.removeprefix(BOM_UTF8).strip())


def is_finished(lines: Sequence[bytes]) -> bool:
    return next((line.strip() for _, line in _written(lines[::-1])), b"") == FINISHED_LINE.strip().encode()


def people_in(lines: Sequence[bytes], name: str) -> list[str]:
    with _Reader(lines, name).line(_SEATS) as seating:
        return [str(seat["name"]) for seat in seating["seats"] if not seat["bot"]]


def read_heading(lines: Sequence[bytes], name: str) -> dict[str, Any]:
    try:
        heading: dict[str, Any] = _object(next(_written(lines))[1])
        version = int(heading["racedsl_save"])
    except (StopIteration, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise fault(f'"{name}" is not a saved game', hint='to start a game, use "racedsl play"') from None
    _require_known(version, FORMAT, name)
    return heading


def _require_known(version: int, latest: int, name: str) -> None:
    if version > latest:
        raise fault(f'"{name}" was saved by a newer racedsl', hint=f"update racedsl to open it; {UNTOUCHED}")


class _Reader:
    def __init__(self, lines: Sequence[bytes], name: str) -> None:
        self.written, self._name, self._past_the_end = list(_written(lines)), name, len(lines) + 1

    @contextmanager
    def line(self, place: int) -> Iterator[dict[str, Any]]:
        """Its content. Whatever goes wrong in the use of that is blamed on this line."""
        is_there = place < len(self.written)
        try:
            yield _object(self.written[place][1])
        except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
            number, cause = (
                (self.written[place][0], "damaged") if is_there else (self._past_the_end, "missing")
            )
            hint = UNTOUCHED + "; a copy with only the lines before this one will open" * (place >= _JOURNAL)
            raise fault(f'line {number} of "{self._name}" is {cause}', hint=hint) from None


def read_save(lines: Sequence[bytes], name: str) -> SavedGame:
    read_heading(lines, name)
    reader = _Reader(lines, name)
    with reader.line(_HEADING) as heading:
        seed, choices = _typed(heading["seed"], int), _typed(heading["set"], dict[str, str])
    with reader.line(_SEATS) as seating:
        seats = tuple(_made(Seat, seat) for seat in seating["seats"])
        gm = _typed(seating["gm_is_bot"], bool), _typed(seating["gm_physical"], bool)
    history, rules_at = _read_history(reader, name)
    with reader.line(rules_at) as rules:
        ruleset = _saved_rules(rules["rules"], choices, _typed(rules["language"], int), name)
        origin = _typed(rules["from"], str)
    with reader.line(rules_at if "teams" in rules else _TEAMS) as teams:
        sheets = tuple(read_sheet(team, ruleset.team) for team in teams["teams"])
    with reader.line(_SEATS):
        return SavedGame(ruleset, _checked(Setup(sheets, seats, seed, *gm), ruleset), history, origin)


def _read_history(reader: _Reader, name: str) -> tuple[History, int]:
    """With the place of the rules that are in force."""
    history, rules_at = History(), _RULES
    rewrites_before_cut: list[Change] | None = None

    def place_in(content: dict[str, Any], key: str) -> int:
        return range(len(history.journal) + 1).index(_typed(content[key], int))

    for place in range(_RULES, len(reader.written)):
        with reader.line(place) as content:
            rewrites, rewrites_before_cut = rewrites_before_cut, None
            if place == _RULES or "rules" in content:
                _require_known(content["language"], LANGUAGE, name)
                rules_at = place
            elif "undo_to" in content:
                rewrites_before_cut = [*history.rewrites]
                history.cut(place_in(content, "undo_to"))
            elif "rewrite_from" in content:
                history.rewrite(place_in(content, "rewrite_from"), list(map(_entry, content["entries"])))
            elif "restore_from" in content:
                history.restore(place_in(content, "restore_from"), list(map(_entry, content["entries"])))
            elif "finished" not in content:
                entry, was_cut = _entry(content), history.next_undone
                if rewrites is not None and isinstance(entry, r.Reroll) and isinstance(was_cut, Draw | Dealt):
                    # Format 1 wrote a reroll as an undo and a ruling, so what it cut can be restored too.
                    cut = history.undone.pop()
                    history.journal, history.rewrites = [*history.journal, *cut.after], rewrites
                    history.rewrite(cut.place, [entry])
                else:
                    history.add(entry)
    return history, rules_at


def _saved_rules(files: Mapping[str, str], choices: Mapping[str, str], language: int, name: str) -> Ruleset:
    if not files or language < 1:
        raise ValueError
    load_grammar()
    try:
        _typed(files, dict[str, str])
        return load_texts(files, _with_todays_dice(choices, files, language), language)
    except Fault as found:
        raise Fault(
            Problem(f'the rules in "{name}" are damaged', hint=UNTOUCHED), found.problems[0]
        ) from None


def _with_todays_dice(choices: Mapping[str, str], files: Mapping[str, str], language: int) -> dict[str, str]:
    """Format 1 may have a setting in dice that are now refused. A text that looks like them is left alone."""
    reworded = {name: from_language_1(typed) for name, typed in choices.items()}
    if reworded == choices:
        return reworded
    settings = load_texts(files, reworded, language).settings
    texts = {loose(each.name) for each in settings if each.type is Basic.TEXT}
    return {name: typed if loose(name) in texts else reworded[name] for name, typed in choices.items()}


def _checked(setup: Setup, ruleset: Ruleset) -> Setup:
    used = {sheet.strategy for sheet in setup.sheets} | {seat.strategy for seat in setup.seats}
    if gone := sorted(filter(None, used.difference(strategies_of(ruleset)))):
        raise ValueError(f"there is no strategy {gone[0]}")
    if {seat.team for seat in setup.seats} != {sheet.name for sheet in setup.sheets}:
        raise ValueError("a team has no seat")
    return setup


def _object(line: bytes) -> dict[str, Any]:
    content = _tidied(json.loads(line.decode("utf-8-sig")))
    if not isinstance(content, dict):
        raise ValueError
    return content


def _tidied(content: Any) -> Any:
    """A stranger's save must not write to the terminal."""
    match content:
        case str():
            return content if content.isascii() and content.isprintable() else tidy(content)
        case list():
            return list(map(_tidied, content))
        case dict():
            return {_tidied(key): _tidied(value) for key, value in content.items()}
    return content


def _entry(content: dict[str, Any]) -> Entry:
    if "ruling" in content:
        ruling = _made(_RULINGS[content.pop("ruling")], content)
        # Format 1 may have an amount in dice that are now refused.
        return (
            replace(ruling, amount=from_language_1(ruling.amount)) if isinstance(ruling, r.Adjust) else ruling
        )
    return _made(_ENTRIES[min(_ENTRIES.keys() & content)], content)


_hints = cache(get_type_hints)


def _made(sort: type[T], content: dict[str, Any]) -> T:
    return sort(**{key: _typed(value, _hints(sort)[key]) for key, value in content.items()})  # type: ignore[arg-type]


def _typed(value: Any, hint: Any) -> Any:
    if not _fits(value, hint):
        raise TypeError
    return value


def _fits(value: Any, hint: Any) -> bool:
    if hint is Any or type(value) is hint:
        return True
    sort, parts = get_origin(hint), get_args(hint)
    if sort is UnionType:
        return any(_fits(value, part) for part in parts)
    if sort is Literal:
        return value in parts
    items = value.values() if isinstance(value, dict) else value
    return type(value) is sort and all(_fits(item, parts[-1]) for item in items)
