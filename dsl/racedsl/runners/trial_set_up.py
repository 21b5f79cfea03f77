"""Does what is done before play, which finds a sheet that is refused and rules that nest too deeply."""

from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Report
from racedsl.model.ruleset import Ruleset
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Team
from racedsl.runtime.silent_table import SilentTable


def try_set_up(ruleset: Ruleset) -> None:
    # As for a table of people. Rules for bulk play are written out at length, and compile more slowly.
    program = compile_rules(ruleset, narrated=True)
    game = Game(program, [], [], SilentTable())
    report = Report()
    for sheet in ruleset.every_team:
        with report.gathering(), game.explaining():
            game.maker.make(Team, ruleset.team, sheet)
    report.raise_if_any()
