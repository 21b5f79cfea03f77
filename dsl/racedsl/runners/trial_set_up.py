"""Does what is done before play, which finds such things as a team that breaks a `require`."""

from dataclasses import replace

from racedsl.analysis.survey import survey
from racedsl.codegen.compiler import compile_rules
from racedsl.diagnostics.problems import Report
from racedsl.model.ruleset import Headed, Ruleset
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Team
from racedsl.runtime.silent_table import SilentTable


def try_set_up(ruleset: Ruleset) -> None:
    program = compile_rules(ruleset, narrated=False)
    game = Game(program, [], [], SilentTable())
    report = Report()
    for sheet in ruleset.every_team:
        with report.gathering(), game.explaining():
            game.maker.make(Team, ruleset.team, sheet)
    report.raise_if_any()


def without_play(ruleset: Ruleset) -> Ruleset:
    """Only what the pieces are made from, which compiles far sooner; or all, if they lead to a rule."""
    turn = replace(ruleset.turn, before=[], after=[])
    bare = replace(
        ruleset, turn=turn, setup=[], round=None, ending=[], triggers=[], strategies=[], examples=[]
    )
    bare = replace(bare, procedures=[], checks=[], offers=[], tables=[], ranking=None, titles=[], listings=[])
    needs_rules = any(part is not turn for part in survey(bare).each(Headed))
    return ruleset if needs_rules else bare
