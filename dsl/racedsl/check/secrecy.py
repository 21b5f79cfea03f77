"""Works out where a checked game's secrets go, and refuses the lines that would show one."""

from collections.abc import Iterator, Mapping

from racedsl.analysis.effects import condition_of, effects_of, values_of
from racedsl.analysis.reads import Whose, reads_of
from racedsl.analysis.secrets.backward import secrets_by_use
from racedsl.analysis.secrets.fixed import fixing_steps
from racedsl.analysis.secrets.forward import follow_secrets
from racedsl.analysis.secrets.levels import View, level_of_stat
from racedsl.analysis.survey import survey
from racedsl.diagnostics.problems import Problem, Report
from racedsl.diagnostics.source import Span
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.built_ins import BuiltInField
from racedsl.model.kinds import Audience, Field
from racedsl.model.operators import Op
from racedsl.model.ruleset import Adjustable, Offer, Procedure, Ruleset, Trigger
from racedsl.model.secrets import Asked, Level

_REVEAL = 'to make it public, use "reveal"'
_SAY = {
    Audience.EVERYONE: 'add "privately" or "to the GM"; or, to make it public, write "reveal" for "say"',
    Audience.TEAM: 'to tell this team on purpose, write "reveal" for "say"',
}
_TELL_FIRST = (
    'to show it to this team on purpose, name it with "let Seen = ...", '
    "write 'reveal \"{Seen}\" privately', and use Seen here"
)
_TEST_INSIDE = 'leave this out, and test it with "if" among the steps'


def check_secrets(ruleset: Ruleset, report: Report) -> None:
    stats, steps = survey(ruleset).each(Field), survey(ruleset).steps
    if not (any(each.audience for each in stats) or any(effects_of(each).secret for each in steps)):
        return
    _settle_audiences(ruleset, stats)
    # What becomes of a value can rest on which cards are secret.
    follow_secrets(ruleset, {})
    ruleset.secrets, views = follow_secrets(ruleset, secrets_by_use(ruleset))
    ruleset.secrets.fixing = fixing_steps(ruleset)
    if ruleset.language > 1:
        report.add(*_in_stats(stats, survey(ruleset).each(x.Operation)), *_in_strategies(ruleset))
        report.add(*_in_conditions(ruleset, views))
        for part, view in views.items():
            report.add(*_in_step(part, view) if s.is_step(part) else _in_rule(part, view, ruleset))


def _settle_audiences(ruleset: Ruleset, stats: list[Field]) -> None:
    """A stat that only one side has tells the side, and a team's place tells what it is ranked by."""
    ranking = ruleset.ranking
    ranked_by = (ranking.teams, *(key.measure for key in ranking.keys)) if ranking else ()
    teams_own = [ruleset.team, *(kind for kind in ruleset.kinds if kind.owner)]
    while True:
        before = [stat.audience for stat in stats]
        for stat in stats:
            if stat.side and not stat.zone:
                stat.audience = max(stat.audience, stat.side.stat.audience)
            if stat.audience and not any(kind.is_a(stat.kind) for kind in teams_own):
                stat.audience = Audience.GM
            stat.audience = max(stat.audience, reads_of(stat.formula).audience)
            if stat.built_in is BuiltInField.STANDING and reads_of(*ranked_by).audience:
                stat.audience = Audience.GM
        if before == [stat.audience for stat in stats]:
            return


def _leak(level: Level, audience: Audience, span: Span | None, hint: str) -> Iterator[Problem]:
    if level.audience > audience:
        yield Problem(f"this would show a secret, {level.source}, to a player who may not see it", span, hint)


def _in_text(text: x.Text | None, view: View, audience: Audience, hint: str = _REVEAL) -> Iterator[Problem]:
    inserts = [each for each in text.parts if not isinstance(each, str)] if text else []
    for insert, span in zip(inserts, text.spans if text else (), strict=True):
        yield from _leak(view.of(insert), audience, span, hint)


def _in_step(step: s.Statement, view: View) -> Iterator[Problem]:
    effects = effects_of(step)
    asks_its_team = effects.asks is Asked.THIS_TEAM
    if not effects.reveals:
        hint = _SAY.get(step.audience, "") if isinstance(step, s.Say) else _REVEAL
        yield from _in_text(effects.text, view, effects.text_for, _TELL_FIRST if asks_its_team else hint)
    if asks_its_team:
        shown = (each for each in values_of(step) if each is not effects.text)
        yield from _leak(view.of(*shown), Audience.TEAM, step.span, _TELL_FIRST)
    if isinstance(step, s.Share):
        hint = f'declare {step.field.name} ", secret", so that its team can see what it shares out'
        yield from _leak(level_of_stat(step.field, Whose.OWN), Audience.TEAM, step.span, hint)
    # Those who vote in secret are shown the candidates on purpose.
    if isinstance(step, s.Vote) and not view.of(step.voters):
        hint = "let them vote among things that all can see, or let only a secret few vote"
        yield from _leak(view.of(step.candidates, step.tie_break.measure), Audience.EVERYONE, step.span, hint)


def _in_conditions(ruleset: Ruleset, views: Mapping[object, View]) -> Iterator[Problem]:
    """Naming the team that a secret has singled out takes a "reveal"."""
    for secret in (each for each in ruleset.secrets.conditions.values() if each.level.of_teams):
        for step in (each for each in secret.announcers if isinstance(each, s.Say) and not each.reveals):
            if not views[step].of(step.text):
                yield from _leak(secret.level, Audience.EVERYONE, step.span, _SAY[Audience.EVERYONE])


def _in_rule(rule: object, view: View, ruleset: Ruleset) -> Iterator[Problem]:
    """What decides whether something is on offer is shown by the offer."""
    if isinstance(rule, Offer) or (isinstance(rule, Procedure) and rule.word == "action"):
        terms = view.of(*rule.requirements, getattr(rule, "most", None))
        yield from _leak(terms, Audience.TEAM, rule.span, f'its "only if" shows it: {_TEST_INSIDE}')
    for each in rule.allowances if isinstance(rule, Adjustable) else ():
        yield from _in_text(each.prompt, view, Audience.TEAM)
        terms = view.of(condition_of(each.guard), each.givers, each.fewest, each.most)
        hint = f"allow {each.offer.name} whatever the secret is, and test that in its own steps"
        yield from _leak(terms, Audience.TEAM, each.span, hint)
    if isinstance(rule, Trigger) and (condition := ruleset.secrets.conditions.get(rule)) and condition.asks:
        source = condition.level.source
        first = 'reveal "{this team} ..."' if condition.level.of_teams else 'reveal "..."'
        yield Problem(
            f"everyone would see who is asked here, and so learn a secret, {source}",
            rule.passage.span,
            f"begin these steps with '{first}'; "
            f'or test {source} with "if" in each turn, where all can be asked alike',
        )


def _in_stats(stats: list[Field], operations: list[x.Operation]) -> Iterator[Problem]:
    ends = (each for each in operations if each.op in (Op.FIRST, Op.LAST))
    with_an_end_read = {getattr(each.operands[0], "field", None) for each in ends}
    for stat in stats:
        if stat.zone and stat.contents and stat.audience is Audience.GM and stat in with_an_end_read:
            yield Problem(
                f"{stat.name} is shuffled, so a rule can't ask for its first or last card",
                stat.span,
                f'take one with "deal 1 from {stat.name} to ... as Drawn"',
            )
        if stat.name == "Name" and stat.audience and (stat.kind.is_team or stat.kind.member):
            yield Problem(
                "everyone is told this name", stat.span, "keep the secret in a stat of another name"
            )
        if stat.zone and stat.side and stat.side.stat.audience:
            yield Problem(
                f"everyone can count a zone's cards, which would show a secret, {stat.side.stat.name}",
                stat.span,
                'give every team this zone, under "team"',
            )


def _in_strategies(ruleset: Ruleset) -> Iterator[Problem]:
    for preference in (each for strategy in ruleset.strategies for each in strategy.preferences):
        answer = preference.choice if isinstance(preference.choice, x.Typed) else None
        if reads_of(answer, condition_of(preference.guard)).audience is Audience.GM:
            yield Problem(
                "a strategy can't look at what its team may not see",
                preference.span,
                'leave out the hidden stat, or declare it ", secret" so that its own team sees it',
            )
