"""How things stand as the first round begins, for the printed sheets."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from racedsl.analysis.reads import reads_of
from racedsl.analysis.setting_up import POSITION, SetUp
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Fault
from racedsl.model.kinds import Field, Kind
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Piece
from racedsl.runtime.records.signals import GameOver
from racedsl.runtime.silent_table import SilentTable


@dataclass
class Filled:
    sheet: Sheet
    values: dict[Field, object] = field(default_factory=dict)
    """Each of the author's fields that depends on this team alone, unless set-up leaves it to chance."""
    ends: dict[Field, int | None] = field(default_factory=dict)
    lists: dict[Field, list["Filled"]] = field(default_factory=dict)
    """One for each row of the sheet, however many it counts."""
    before: dict[Field, object] = field(default_factory=dict)
    """The values before set-up."""
    travelled: int | None = None
    """How far along the course it surely starts."""


@dataclass
class Lineup:
    teams: list[Filled]
    shared: Filled
    set_up: SetUp


def line_up(ruleset: Ruleset, sheet: Sheet) -> Filled:
    """One team, before set-up."""
    return _everyone(_game(ruleset, [sheet]))[0]


def starting_lineup(ruleset: Ruleset, sheets: Sequence[Sheet]) -> Lineup:
    set_up = SetUp(ruleset)
    game = _game(ruleset, sheets)
    before = _everyone(game)
    runs = [before]
    if set_up.changed:
        # What rests on the order of the seats is not sure either.
        turned = _after_set_up(_game(ruleset, sheets[::-1]))
        runs = [_after_set_up(game), turned[-2::-1] + turned[-1:]]
    for place, filled in enumerate(before):
        _settle(filled, [run[place] if run else Filled(filled.sheet) for run in runs], set_up)
    return Lineup(before[:-1], before[-1], set_up)


def _game(ruleset: Ruleset, sheets: Sequence[Sheet]) -> Game:
    return Game(compile_rules(ruleset, narrated=True), sheets, [None] * len(sheets), SilentTable())


def _after_set_up(game: Game) -> list[Filled]:
    """Nothing if set-up can't be played, as when it needs a team that is not here."""
    with suppress(Fault, GameOver), game.explaining():
        game.line_up()
        game.rules.set_up()
        return _everyone(game)
    return []


def _everyone(game: Game) -> list[Filled]:
    """The teams, and last what they share."""
    teams = [_filled(game, team, game.ruleset.team) for team in game.teams]
    return [*teams, _filled(game, game.shared, game.ruleset.shared)]


def _settle(filled: Filled, runs: list[Filled], set_up: SetUp) -> None:
    """Take the values that set-up surely gives. What a sheet gave stands, since set-up starts from it."""
    filled.before = dict(filled.values)
    for stat in filled.before:
        sources = reads_of(stat.formula).fields if stat.formula else {stat}
        first, *others = (run.values.get(stat) for run in runs)
        if not sources & set_up.unsure and first is not None and all(each == first for each in others):
            filled.values[stat] = first
        elif any(each in set_up.changed and not each.given for each in sources):
            del filled.values[stat]
    if POSITION not in set_up.changed:
        filled.travelled = 0
    elif POSITION in set_up.unsure or len({run.travelled for run in runs}) > 1:
        filled.travelled = None
    else:
        filled.travelled = runs[0].travelled
    for stat, members in filled.lists.items():
        later = [{each.sheet: each for each in run.lists.get(stat, [])} for run in runs]
        for member in members:
            _settle(member, [each.get(member.sheet, Filled(member.sheet)) for each in later], set_up)


def _filled(game: Game, piece: Piece, kind: Kind) -> Filled:
    filled = Filled(piece.sheet, travelled=getattr(piece, "travelled", None))
    for stat in kind.fields.values():
        reads = reads_of(stat.formula)
        if (
            stat.built_in
            or stat.zone
            or not reads.local
            or any(each.built_in and each.kind.built_in for each in reads.fields)
        ):
            continue
        # A formula that cannot be worked out yet, such as an average of nothing, is left blank.
        with suppress(Fault), game.explaining():
            value = game.maker.read(piece, stat)
            filled.values[stat] = list(value) if isinstance(value, list) else value
        if stat.track:
            filled.ends[stat] = getattr(piece, f"{game.rules.slots[stat]}_end")
        if stat.members:
            # The first member of each row stands for it.
            by_row = {member.sheet: member for member in reversed(game.maker.read(piece, stat))}
            rows = (row for row in piece.sheet.lists.get(stat, []) if row in by_row)
            filled.lists[stat] = [_filled(game, by_row[row], stat.members) for row in rows]
    return filled
