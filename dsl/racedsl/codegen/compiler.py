"""Compiles a Ruleset."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from racedsl.codegen import declarations
from racedsl.codegen.examples import write_examples
from racedsl.codegen.expressions import code, sort_key
from racedsl.codegen.pieces import write_kinds
from racedsl.codegen.rulings import write_rulings
from racedsl.codegen.steps.statements import write_block
from racedsl.codegen.strategies import write_menus_and_bots
from racedsl.codegen.tables import write_table
from racedsl.codegen.writer import Frame, Writer
from racedsl.diagnostics.problems import fault
from racedsl.model.ruleset import (
    Ruleset,
)
from racedsl.runtime.limits import exact_number
from racedsl.runtime.operations import NAMES
from racedsl.runtime.program import Program

if TYPE_CHECKING:
    pass


@lru_cache(maxsize=16)
def compile_rules(
    ruleset: Ruleset, *, narrated: bool, examples: bool = False, ruled: bool = False
) -> Program:
    w = Writer(ruleset, write_block, narrated=narrated, examples=examples, ruled=ruled)
    for formula in (*ruleset.formulas, *ruleset.titles):
        declarations.write_formula(w, formula)
    for offer in ruleset.offers:
        declarations.write_offer(w, offer)
    for check in ruleset.checks:
        declarations.write_check(w, check)
    for table in ruleset.tables:
        write_table(w, table)
    for procedure in ruleset.procedures:
        declarations.write_procedure(w, procedure)
    for trigger in ruleset.triggers:
        declarations.write_trigger(w, trigger)
    declarations.write_turn_hooks(w)
    declarations.write_cards(w)
    declarations.write_spaces(w)
    declarations.write_order_of_play(w)
    _write_results(w)
    write_rulings(w)
    w.line("example_parts = {}")
    if examples:
        write_examples(w)
    write_menus_and_bots(w)
    write_kinds(w)
    python = "\n".join(w.lines)
    try:
        compiled = compile(python, "<rules>", "exec")
    except SyntaxError as error:
        if "nested" not in error.msg and "indentation" not in error.msg:
            raise
        span = w.spans[(error.lineno or 1) - 1]
        raise fault("this is nested too deeply", span, "move the inner part to a rule of its own") from None
    constants = NAMES | w.constants | ({"sized_number": exact_number} if ruleset.language == 1 else {})
    return Program(
        ruleset, narrated, compiled, w.spans, w.teams, constants, w.counters, w.named, examples, ruled
    )


def _write_results(w: Writer) -> None:
    ruleset = w.ruleset
    w.span = None
    teams, key = "g.finishers()", "(lambda team: team.finishing_round)"
    if ranking := ruleset.ranking:
        teams, key = code(w, ranking.teams, Frame()), sort_key(w, ranking.teams, ranking.keys, Frame())
        if ruleset.ranks_dropouts_last:
            w.line(f"by_keys = {key}")
            key = "lambda team: (team.out_because is not None, by_keys(team))"
    w.line(f"rank_key = {key}")
    w.line(f"rank = lambda: {{team: rank_key(team) for team in {teams}}}")
    titles = (f"{w.constant(title)}: {w.name('formula', title)}" for title in ruleset.titles)
    w.line(f"titles = {{{', '.join(titles)}}}")
    listings = (f"{w.constant(each)}: lambda: {code(w, each.things, Frame())}" for each in ruleset.listings)
    w.line(f"listings = {{{', '.join(listings)}}}")
