"""A team's values before play, for its printed sheet."""

from contextlib import suppress
from dataclasses import dataclass, field

from racedsl.engine.game import Game
from racedsl.engine.generate.program import compile_rules
from racedsl.engine.pieces import Piece
from racedsl.engine.silence import SilentTable
from racedsl.model.kinds import Field, Kind
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.problems import Fault


@dataclass
class Filled:
    sheet: Sheet
    values: dict[Field, object] = field(default_factory=dict)
    """Each of the author's fields that depends on this team alone."""
    ends: dict[Field, int | None] = field(default_factory=dict)
    lists: dict[Field, list["Filled"]] = field(default_factory=dict)
    """One for each row of the sheet, however many it counts."""


def line_up(ruleset: Ruleset, sheet: Sheet) -> Filled:
    game = Game(compile_rules(ruleset, narrated=True), [sheet], [None], SilentTable())
    return _filled(game, game.teams[0], ruleset.team, sheet)


def _filled(game: Game, piece: Piece, kind: Kind, sheet: Sheet) -> Filled:
    filled = Filled(sheet)
    for stat in kind.fields.values():
        reads = reads_of(stat.formula)
        if (
            stat.built_in
            or stat.zone
            or not reads.local
            or any(each.built_in and each.kind.span is None for each in reads.fields)
        ):
            continue
        # A formula that cannot be worked out yet, such as an average of nothing, is left blank.
        with suppress(Fault), game.explaining():
            filled.values[stat] = game.workshop.read(piece, stat)
        if stat.track:
            filled.ends[stat] = getattr(piece, f"{game.rules.slots[stat]}_end")
        if stat.members:
            # The first member of each row stands for it.
            by_row = {member.sheet: member for member in reversed(game.workshop.read(piece, stat))}
            filled.lists[stat] = [
                _filled(game, by_row[row], stat.members, row) for row in sheet.lists.get(stat, [])
            ]
    return filled
