"""The text of a saved game: one line of JSON for the rules and set-up, then one for each journal entry."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from racedsl.engine.bots import LOOKAHEAD, RANDOM
from racedsl.engine.journal import Answer, Dealt, Draw, Entry, Intervention
from racedsl.engine.seats import Seat, Setup
from racedsl.loading import load_texts
from racedsl.model.kinds import Kind, ListOf
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import LARGEST_TEAM, Sheet, missing_fields
from racedsl.model.values import read_value, shown
from racedsl.problems import fault
from racedsl.source import tidy

FORMAT = 1
FINISHED_LINE = '{"finished": true}\n'
_ENTRIES: dict[str, type[Entry]] = {"answer": Answer, "dice": Draw, "cards": Dealt, "gm_action": Intervention}


@dataclass(frozen=True)
class SavedGame:
    ruleset: Ruleset
    setup: Setup
    journal: list[Entry]
    finished: bool


def opening_line(ruleset: Ruleset, setup: Setup) -> str:
    return _line(
        {
            "racedsl_save": FORMAT,
            "game": ruleset.title,
            "seed": setup.seed,
            "set": ruleset.choices,
            "seats": [asdict(seat) for seat in setup.seats],
            "gm_is_bot": setup.gm_is_bot,
            "gm_starts_rounds": setup.gm_starts_rounds,
            "teams": [written_sheet(sheet) for sheet in setup.sheets],
            "files": {source.name: source.text for source in ruleset.sources},
        }
    )


def entry_line(entry: Entry) -> str:
    return _line(asdict(entry))


def _line(content: object) -> str:
    return json.dumps(content, ensure_ascii=False) + "\n"


def written_sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "count": sheet.count,
        "plays": sheet.strategy,
        "played_by_gm": sheet.played_by_gm,
        "links": {field.name: names for field, names in sheet.links.items()},
        "values": {field.name: shown(value, field.type) for field, value in sheet.values.items()},
        "lists": {
            field.name: [written_sheet(member) for member in members]
            for field, members in sheet.lists.items()
        },
    }


def read_save(text: str, name: str) -> SavedGame:
    """A last line with no line end was torn in the writing, and is left out."""
    *lines, _ = text.split("\n")
    try:
        opening = json.loads(lines[0])
        version = int(opening["racedsl_save"])
    except (IndexError, KeyError, TypeError, ValueError):
        raise fault(f'"{name}" is not a saved game', hint='to start a game, use "racedsl play"') from None
    if version > FORMAT:
        raise fault(f'"{name}" was saved by a newer racedsl', hint="update racedsl to open it")
    number = 1
    try:
        ruleset = load_texts(
            {file: tidy(content) for file, content in opening["files"].items()}, opening["set"]
        )
        setup = _setup(opening, ruleset)
        journal = []
        for number, line in enumerate(lines[1:], 2):  # noqa: B007
            if "finished" not in (entry := json.loads(line)):
                journal.append(next(sort for key, sort in _ENTRIES.items() if key in entry)(**entry))
    except (AttributeError, KeyError, StopIteration, TypeError, ValueError):
        raise fault(
            f'line {number} of "{name}" is damaged', hint="nothing has been written to the file"
        ) from None
    return SavedGame(ruleset, setup, journal, text.endswith(FINISHED_LINE))


def _setup(opening: dict[str, Any], ruleset: Ruleset) -> Setup:
    seats = tuple(Seat(**seat | {"teams": tuple(seat["teams"])}) for seat in opening["seats"])
    sheets = tuple(read_sheet(team, ruleset.team) for team in opening["teams"])
    setup = Setup(sheets, seats, int(opening["seed"]), opening["gm_is_bot"], opening["gm_starts_rounds"])
    known = {None, RANDOM, LOOKAHEAD, *(strategy.name for strategy in ruleset.strategies)}
    if any({sheet.strategy, setup.seat_of(sheet.name).strategy} - known for sheet in sheets):
        raise ValueError
    return setup


def read_sheet(written: dict[str, Any], kind: Kind) -> Sheet:
    sheet = Sheet(name=tidy(written["name"]), count=min(int(written["count"]), LARGEST_TEAM))
    sheet.strategy, sheet.played_by_gm = written["plays"], bool(written["played_by_gm"])
    sheet.links = {kind.fields[name]: tuple(names) for name, names in written["links"].items()}
    for name, text in written["values"].items():
        sheet.values[kind.fields[name]] = read_value(tidy(text), kind.fields[name].type)
    for name, members in written["lists"].items():
        match kind.fields[name].type:
            case ListOf(Kind() as member):
                sheet.lists[kind.fields[name]] = [read_sheet(each, member) for each in members]
    if missing_fields(sheet, kind):
        raise ValueError
    return sheet
