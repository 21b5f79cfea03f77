"""What a playtest shows, in sentences. Each needs a gap that is both large and beyond luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from racedsl.analysis.call_graph import steps_from
from racedsl.analysis.constants import value_if_known
from racedsl.analysis.effects import effects_of
from racedsl.analysis.survey import survey
from racedsl.diagnostics.problems import listed
from racedsl.diagnostics.source import Span, place_of
from racedsl.dice import percent
from racedsl.model import statements as s
from racedsl.model.expressions import Constant
from racedsl.model.ruleset import Offer, Procedure, Ruleset
from racedsl.play.views.blank_stats import WHY_BLANK
from racedsl.playtest.batches import Batch, Recording
from racedsl.playtest.figures import Rate
from racedsl.playtest.matches import Match
from racedsl.playtest.summaries import Standing, Summary
from racedsl.playtest.tallies import Tally
from racedsl.playtest.unfired import Search
from racedsl.playtest.usage import totals_of
from racedsl.runtime.counts import Counted
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.strategies import LOOKAHEAD

Sort = Literal[
    "error", "stuck", "no value", "no winner", "seat", "balance", "strategy", "choices", "early", "unfired"
]

S = TypeVar("S", bound=Standing)

_SEAT_EDGE = 1.08
_TEAM_EDGE = 1.5
_STRATEGY_EDGE = 1.25
_MANY_UNWON = 0.05
_EARLY_LEAD_HOLDS = 0.85
_ENOUGH_GAMES = 200
_MOST_BREAKDOWNS = 5


@dataclass(eq=False)
class Finding:
    sort: Sort
    sentence: str
    span: Span | None
    hint: str = ""
    recording: Recording | None = None
    """A game that shows it."""


def breakdowns(match: Match, tally: Tally, seed: int, setting: str = "") -> Iterator[Finding]:
    """`setting` says how these games differed from the usual, if they did."""
    for breakdown, number in sorted(tally.first_broken.items(), key=lambda each: each[1])[:_MOST_BREAKDOWNS]:
        times = tally.broken[breakdown]
        games = f"{times:,} of {tally.games:,} games ({percent(times / tally.games)}){setting}"
        verb = "never ended" if breakdown.stuck else "stopped with an error"
        yield broken(
            "stuck" if breakdown.stuck else "error", f"{games} {verb}", Batch(match, seed).record(number)
        )


def broken(sort: Sort, opening: str, recording: Recording) -> Finding:
    if problem := recording.problem:
        return Finding(sort, f"{opening}: {problem.title}.", problem.span, problem.hint, recording)
    return Finding(sort, f"{opening}.", None, recording=recording)


def without_a_value(match: Match, tally: Tally) -> Iterator[Finding]:
    for (is_shared, name), times in sorted(tally.no_value.items()):
        stat = (match.ruleset.shared if is_shared else match.ruleset.team).fields[name]
        sentence = (
            f"{name} can't be worked out at the end of {percent(times / tally.games)} of games. "
            'It is then shown as "none", and left out of these figures.'
        )
        yield Finding("no value", sentence, stat.span, WHY_BLANK)


def no_winner(match: Match, tally: Tally) -> Iterator[Finding]:
    ruleset, share = match.ruleset, percent(tally.unwon / tally.games)
    steps = [each for each in survey(ruleset).steps if effects_of(each).ends_play]
    # Where the rules say "won by none", the teams play against the game and are meant to lose at times.
    can_lose = any(isinstance(each, s.EndGame) and isinstance(each.winners, Constant) for each in steps)
    if not Rate(tally.unwon, tally.games).is_above(1 - _MANY_UNWON * 2 if can_lose else _MANY_UNWON):
        return
    reasons = sorted((-times, why) for (_, why), times in tally.left.items() if why is not None)
    if finishes := [each for each in steps if isinstance(each, s.Leave) and each.reason is None]:
        hint = f'teams drop out most often as "{reasons[0][1]}"' if reasons else ""
        yield Finding("no winner", f"Nobody finishes {share} of games.", finishes[0].span, hint)
    else:
        hint = '"won by" or "rank" says who wins'
        commonest = reasons[0][1] if reasons else None
        ends = (each for each in steps if isinstance(each, s.EndGame) and not each.winners)
        outs = (
            each for each in steps if isinstance(each, s.Leave) and value_if_known(each.reason) == commonest
        )
        steps = [*outs, *ends, *steps]
        yield Finding(
            "no winner", f"Nobody wins {share} of games.", steps[0].span if steps else ruleset.span, hint
        )


def _ends(standings: Sequence[S], edge: float) -> tuple[S, S] | None:
    """The best and the worst, if the gap between them counts."""
    best, worst = (extreme(standings, key=lambda each: each.win_rate) for extreme in (max, min))
    counts = best.win_rate >= edge * worst.win_rate and best.wins.beats(worst.wins, same_games=True)
    return (best, worst) if counts else None


def seat_advantage(match: Match, summary: Summary) -> Iterator[Finding]:
    """The match is one of equal teams, or rotated."""
    if ends := _ends(summary.seats, _SEAT_EDGE):
        best, worst = ends
        how = "whichever team sits there" if match.rotated else "with equal teams"
        sentence = (
            f"{best.name} has the advantage: {how}, it wins {percent(best.win_rate)} of games, "
            f"and {worst.name.lower()} wins {percent(worst.win_rate)}."
        )
        yield Finding(
            "seat", sentence, _first_turns(match.ruleset), "roll for the order, or give a head start"
        )


def _first_turns(ruleset: Ruleset) -> Span | None:
    """The first turns of a round, looking into the rules that it uses."""
    if not ruleset.round:
        return None
    loops = (each for each in steps_from(ruleset.round.block, ruleset) if isinstance(each, s.EachTeam))
    return next(
        (each.span for each in loops if each.order in ("in turn", "in any order")), ruleset.round.span
    )


def imbalance(match: Match, summary: Summary) -> Iterator[Finding]:
    if ends := _ends(summary.sides, _TEAM_EDGE):
        best, worst = ends
        how = ", with the seats rotated" * match.rotated
        sides = "sides" if len(summary.sides) < len(summary.teams) else "teams"
        sentence = (
            f"The {sides} are uneven{how}: {best.name} wins {percent(best.win_rate)} of games, "
            f"and {worst.name} {percent(worst.win_rate)}."
        )
        strongest = next(sheet for sheet in match.sheets if sheet.name in best.teams)
        yield Finding("balance", sentence, strongest.span or match.ruleset.span)


def strategies(match: Match, summary: Summary) -> Iterator[Finding]:
    """The match is one in which strategies are dealt out."""
    spans = {each.name: each.span for each in match.ruleset.strategies}
    written = [each for each in summary.strategies if each.name not in (RANDOM, LOOKAHEAD)]
    if len(written) > 1:
        best, second = written[:2]
        # It does not dominate if some team is better off without it.
        is_beaten = any(
            other.wins.beats(own.wins)
            for team in summary.teams
            for own in team.by_strategy
            for other in team.by_strategy
            if own.name == best.name and other.name in spans
        )
        if _ends([best, second], _STRATEGY_EDGE) and not is_beaten:
            sentence = (
                f"The strategy {best.name} dominates: a team that plays it wins {percent(best.win_rate)} "
                f"of games, against {percent(second.win_rate)} for the next best, {second.name}."
            )
            yield Finding("strategy", sentence, spans[best.name])
    at_random = next((each for each in summary.strategies if each.name == RANDOM), None)
    if written and at_random and at_random.win_rate and summary.decisions.mean:
        best = written[0]
        rates = f"{percent(at_random.win_rate)} of games, and {best.name} {percent(best.win_rate)}"
        # The best strategy is surely less than the edge ahead.
        if Rate(min(at_random.games, at_random.wins.hits * _STRATEGY_EDGE), at_random.games).beats(best.wins):
            sentence = f"No strategy does much better than choosing at random, which wins {rates}."
            yield Finding(
                "choices", sentence, spans[best.name], "either the choices or the strategies are weak"
            )


def decided_early(match: Match, tally: Tally) -> Iterator[Finding]:
    kept = Rate(tally.early_leads_kept, tally.early_leads)
    if len(match.sheets) > 1 and 2 * kept.games > tally.followed and kept.is_above(_EARLY_LEAD_HOLDS):
        share = percent(kept.share)
        sentence = f"Games are decided early: whoever leads after a third of the rounds wins {share} of them."
        span = match.ruleset.round.span if match.ruleset.round else None
        yield Finding(
            "early", sentence, span, "give those behind a way to catch up, or make the game shorter"
        )


def unfired(match: Match, tally: Tally, elsewhere: Counter[Counted]) -> Iterator[Finding]:
    """`elsewhere` counts games with other strategies, which may well fire what these bots avoid."""
    if tally.games - tally.broken.total() < _ENOUGH_GAMES:
        return
    played = listed(dict.fromkeys(match.dealt_out or match.strategies))
    for each in sorted(
        Search(match.ruleset, totals_of(match, tally)).found, key=lambda it: place_of(it.span)
    ):
        hint = ""
        if elsewhere[each.thing]:
            is_choice = isinstance(each.thing, Procedure | Offer)
            hint = f"bots that play {played} never choose it" if is_choice else "other strategies reach it"
        yield Finding("unfired", f"{each.sentence}.", each.span, hint)
