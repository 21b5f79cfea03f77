"""The strategies of the teams that are printed, for the GM's appendix or the screen."""

from collections.abc import Sequence
from dataclasses import replace

from racedsl.diagnostics.problems import listed
from racedsl.english.grammar.prose import Entry
from racedsl.english.rules.declarations import explain
from racedsl.english.rules.strategies import Opponents
from racedsl.model.kinds import Field
from racedsl.model.ruleset import Formula
from racedsl.runtime.strategies import usual_strategy
from racedsl_print.aids.book.printed_rules import PrintedRule, Terms
from racedsl_print.job import Job

_MOST_LINES_ON_THE_SCREEN = 10


def opponent_topics(job: Job) -> list[PrintedRule | Terms]:
    ruleset, printed = job.ruleset, {**job.entries, **job.secrets}
    opponents, topics = Opponents(ruleset, printed), []
    for strategy in ruleset.strategies:
        if players := [each.name for each in job.teams if usual_strategy(ruleset, each) == strategy.name]:
            topics.append(PrintedRule(replace(opponents.entry(strategy), sort=listed(players))))
    if topics and (fallbacks := opponents.fallbacks()).terms:
        topics.append(PrintedRule(fallbacks))
    terms: dict[Field | Formula, Entry] = {}
    waiting = [each for one in topics for each in one.entry.mentions()]
    for each in waiting:
        if isinstance(each, Field | Formula) and not (each in terms or each in printed):
            terms[each] = explain(each, ruleset)
            waiting += terms[each].mentions()
    return [*topics, *[Terms("Their Own Terms", list(terms.values()))] * bool(terms)]


def goes_on_the_screen(parts: Sequence[PrintedRule | Terms], job: Job) -> bool:
    """A few lines would have a page to themselves, in a game with nothing else for the GM's appendix."""
    lines = sum(each.length for each in parts if isinstance(each, PrintedRule))
    return (
        lines <= _MOST_LINES_ON_THE_SCREEN
        and all(isinstance(each, PrintedRule) for each in parts)
        and not job.secrets
        and not any(each.word == "GM action" for each in job.ruleset.procedures)
    )
