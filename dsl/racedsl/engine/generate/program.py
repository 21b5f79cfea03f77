"""A Ruleset as compiled Python, and that Python running in one game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache
from types import CodeType
from typing import TYPE_CHECKING, Any

from racedsl.engine.bots import Bot
from racedsl.engine.counts import Counters
from racedsl.engine.generate import declarations, support
from racedsl.engine.generate.examples import write_examples
from racedsl.engine.generate.expressions import code, sort_key
from racedsl.engine.generate.pieces import write_kinds
from racedsl.engine.generate.rulings import write_rulings
from racedsl.engine.generate.strategies import write_menus_and_bots
from racedsl.engine.generate.tables import write_table
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.engine.limits import exact_number
from racedsl.engine.pieces import Piece, Team
from racedsl.model import expressions as x
from racedsl.model.courses import SpaceRule
from racedsl.model.kinds import Field, Kind
from racedsl.model.ruleset import (
    Formula,
    Headed,
    Listing,
    Procedure,
    Ruleset,
)
from racedsl.model.sheets import Sheet
from racedsl.problems import fault
from racedsl.source import Span

if TYPE_CHECKING:
    from racedsl.engine.game import Game


@dataclass(frozen=True)
class Rules:
    """What the generated code defines, under these names."""

    classes: dict[Kind, type[Piece]]
    slots: dict[Field, str]
    readers: dict[Field, Callable[[Piece], Any]]
    starts: dict[Field, Callable[[Piece], Any]]
    ends: dict[Field, Callable[[Piece], int]]
    requirements: dict[Kind, list[tuple[Callable[[Piece], bool], x.Text]]]
    effects: dict[Sheet, Callable[[Team], None]]
    spaces: dict[SpaceRule, tuple[Any, Any]]
    """What landing and passing do, or None."""
    listings: dict[Listing, Callable[[], list[Piece]]]
    remember: Callable[[list[Piece]], Callable[[], None]]
    changing: frozenset[Field]
    """The stats that some step changes."""
    cached_slots: list[str]
    """A team's, which hold None when stale."""
    forget: Callable[[], None]
    """Drops the derived stats that are kept in tables."""
    stale_when_laid: dict[Field, list[support.Kept]]
    menus: list[support.LiveMenu]
    bots: dict[str | None, Bot]
    gm_actions: dict[Procedure, tuple[Callable[[], bool], Callable[[], None]]]
    """Whether each is on offer, and the action itself."""
    setters: dict[Field, Callable[[Piece, Any], None]]
    usable: dict[Headed, Callable[..., None]]
    """The rules and tables that the GM can call for."""
    test_triggers: Callable[[], None]
    set_up: Callable[[], None]
    play_round: Callable[[], None]
    end: Callable[[], None]
    rank: Callable[[], dict[Team, Any]]
    """A sort key for each team that is placed."""
    rank_key: Callable[[Team], Any]
    titles: dict[Formula, Callable[[], list[Team]]]
    example_parts: dict[object, Callable[[Team | None], Any]]
    fired: list[int]
    """The program's counters, over all games so far."""
    answered: list[dict[Any, int]]
    """How often each answer was given to each question that is counted."""
    namespace: dict[str, Any]


@dataclass(frozen=True)
class Program:
    ruleset: Ruleset
    narrated: bool
    code: CodeType
    spans: list[Span | None]
    """The author's line behind each line of Python."""
    teams: list[str | None]
    constants: dict[str, object]
    counters: Counters
    written_for: dict[str, object]
    """What each made-up name stands for."""
    examples: bool
    """It is for running examples, which have no rounds or turns."""
    ruled: bool
    """A GM may step in at any question, roll or deal, and change anything."""

    def bring_to_life(self, game: Game) -> Rules:
        names: dict[str, Any] = support.NAMES | self.constants
        names |= {
            "g": game,
            "narrator": game.narrator,
            "budget": game.budget,
            "walk": game.budget.walk,
            "random": game.luck.random,
            "turns": game.turns,
            "secrecy": game.secrecy,
            "quick": False,
            "fired": [0] * len(self.counters.stand_for),
            "answered": [defaultdict(int) for _ in self.counters.questions],
            "namespace": names,
        }
        names |= {"sized_number": exact_number} if self.ruleset.language == 1 else {}
        exec(self.code, names)
        return Rules(**{each.name: names[each.name] for each in fields(Rules)})


@lru_cache(maxsize=16)
def compile_rules(
    ruleset: Ruleset, *, narrated: bool, examples: bool = False, ruled: bool = False
) -> Program:
    w = Writer(ruleset, narrated=narrated, examples=examples, ruled=ruled)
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
    return Program(
        ruleset, narrated, compiled, w.spans, w.teams, w.constants, w.counters, w.named, examples, ruled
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
