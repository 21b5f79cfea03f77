"""Follows secrets forward through names, rules and conditions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, assert_never

from racedsl.analysis.call_graph import Rule, all_rules, blocks_of, steps_from
from racedsl.analysis.effects import (
    Ends,
    condition_of,
    effects_of,
    results_of,
    subject_kind,
    values_in,
    values_of,
)
from racedsl.analysis.reads import Whose, reads_of
from racedsl.analysis.secrets.conditions import Reach, names_the_team
from racedsl.analysis.secrets.levels import View, level_of_stat, reads_of_adjustments, reads_of_roll
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Field, Kind, kind_of
from racedsl.model.ruleset import Check, Feature, Headed, Procedure, Ruleset, Table, Trigger
from racedsl.model.secrets import OPEN, Asked, Level, Secret, Secrets, joined, level_of

_Steps = tuple[s.Statement, ...]
_ROLL = "roll"
"""What a check's outcomes are handed beside its parameters."""


class Followed(NamedTuple):
    secrets: Secrets
    views: dict[object, View]
    """At each step, and at the start of each declaration."""


def follow_secrets(ruleset: Ruleset, by_use: Mapping[object, Level]) -> Followed:
    """Also sets each variable's audience."""
    flow = _Flow(ruleset, by_use)
    while True:
        flow.secrets, before = Secrets(), dict(flow.handed)
        for declared in all_rules(ruleset):
            flow.declared(declared)
        if flow.handed == before:
            return Followed(flow.secrets, flow.views)


class _Flow:
    def __init__(self, ruleset: Ruleset, by_use: Mapping[object, Level]) -> None:
        self.ruleset, self.by_use, self.reach = ruleset, by_use, Reach(ruleset)
        self.secrets = Secrets()
        self.views: dict[object, View] = {}
        self.handed: dict[tuple[object, object], Level] = {}
        """The most secret thing that each rule is ever handed under each name."""

    def declared(self, declared: Rule) -> None:
        view = View()
        if isinstance(declared, Headed):
            names: list[x.Variable | Kind] = [each.variable for each in declared.parameters]
            names += filter(None, [declared.subject])
            view = View(subjects=frozenset(filter(None, [declared.subject])))
            for name in names:
                level = self.handed.get((declared, name), OPEN)
                view = self._naming(view, name, level, foreign=isinstance(name, x.Variable))
        self.views[declared] = view
        match declared:
            case Check():
                roll = self.handed.get((declared, _ROLL), OPEN)
                self._outcomes(declared.outcomes, self._knowing_results(view, declared, roll), ())
                return
            case Procedure():
                for hook in (*declared.before, *declared.after):
                    self._condition(hook, _level_of_feature(hook.feature), [hook.block])
                for hook in declared.before:
                    self._block(hook.block, view, ())
                ended = self._block(declared.block, view, ())
                for hook in declared.after:
                    self._block(hook.block, ended if _opens_by_naming(declared) else view, ())
                return
            case Table():
                texts = (text for row in declared.rows for text in row.texts)
                level = joined(view.of(declared.dice, *texts), self.by_use.get(declared, OPEN))
                self._value(declared, level)
                self._condition(declared, level._replace(of_teams=False), blocks_of(declared))
            case Trigger():
                self._condition(declared, view.of(declared.condition), blocks_of(declared))
        for block in blocks_of(declared):
            self._block(block, view, ())

    def _block(self, block: _Steps, view: View, rest: _Steps) -> View:
        for place, step in enumerate(block):
            if view.revealed:
                steps = steps_from([step], self.ruleset)
                changed = {stat for each in steps for stat in effects_of(each).changes}
                view = replace(view, revealed=view.revealed - changed)
            self.views[step] = view
            view = self._step(step, view, (*block[place + 1 :], *rest))
        return view

    def _value(self, key: object, level: Level) -> None:
        if level:
            self.secrets.values[key] = Secret(level)

    def _condition(
        self,
        key: object,
        level: Level,
        blocks: Sequence[_Steps],
        rules: Sequence[Rule] = (),
        rest: _Steps = (),
    ) -> Secret | None:
        if level:
            is_a_loop = effects_of(key).makes_passes if s.is_step(key) else not isinstance(key, s.Outcome)
            self.secrets.conditions[key] = self.reach.of_condition(
                level, blocks, rules, rest, is_a_loop=is_a_loop
            )
        return self.secrets.conditions.get(key)

    def _naming(self, view: View, name: x.Variable | Kind, level: Level, *, foreign: bool = False) -> View:
        names = [name, *filter(None, [getattr(name, "faces", None)])]
        for each in names:
            if isinstance(each, x.Variable):
                each.audience = max(each.audience, level.audience)
        return view.knowing(dict.fromkeys(names, level), foreign=foreign)

    def _amount(self, view: View, value: x.Expression) -> Level:
        level = view.of(value)
        if isinstance(value, x.Rolled):
            self._value(value, level := joined(level, self.by_use.get(value, OPEN)))
        return level

    def _step(self, step: s.Statement, view: View, rest: _Steps) -> View:
        """Gives the view from the next step."""
        values = values_of(step)
        read = joined(*(self._amount(view, each) for each in values))
        match step:
            case s.Let():
                return self._naming(view, step.variable, read, foreign=view.is_foreign(step.value))
            case s.Roll() | s.RollSymbols() | s.PickAtRandom():
                self._value(step, level := joined(read, self.by_use.get(step.variable, OPEN)))
                return self._naming(view, step.variable, level, foreign=view.is_foreign(*values))
            case s.Deal(variable=variable) if variable:
                return self._naming(
                    view, variable, view.of(step.target), foreign=view.is_foreign(step.target)
                )
            case s.Ask():
                return self._ask(step, view)
            case s.Vote():
                return self._vote(step, view)
            case s.Hold():
                roll = joined(View().of_reads(reads_of_roll(step.check)), read.for_another_team())
                if roll.audience is Audience.GM:
                    self.secrets.without_odds.add(step)
                self._value(step, joined(roll, self.by_use.get(step.variable, OPEN)).for_another_team())
                order = joined(read, self.by_use.get(step.variable, OPEN))
                return self._naming(view, step.variable, order, foreign=True)
            case s.Say(reveals=True):
                told = [each for each in step.text.parts if isinstance(each, x.Variable | x.Subject)]
                shown = _shown(view, told, step.audience)
                if not step.audience:
                    shown = replace(shown, revealed=shown.revealed.union(self._stats_told(step)))
                return shown.knowing({self.ruleset.team: OPEN}) if names_the_team(step) else shown
            case (
                s.Assign(value=value, target=x.FieldRead(field=stat))
                | s.Put(things=value, target=x.FieldRead(field=stat))
            ) if not (stat.audience or stat.quiet or view.of(step.target)):
                return _shown(view, [value], Audience.EVERYONE)
            case s.Call(procedure=declared) | s.RollOn(table=declared):
                self._hand(step, declared, view, step.subject, step.arguments)
                if (
                    isinstance(declared, Procedure)
                    and declared.subject is self.ruleset.team
                    and _opens_by_naming(declared)
                ):
                    return view.knowing({self.ruleset.team: OPEN})
            case s.Make():
                self._make(step, view, rest)
            case s.Menu():
                self._menu(step, view, rest)
            case s.Branch() | s.Repeat() | s.RepeatUntil() | s.Every():
                self._condition(step, read, effects_of(step).blocks, rest=rest)
                for block in effects_of(step).blocks:
                    self._block(block, view, rest)
            case s.EachTeam() | s.Each() | s.Focus():
                self._go_through(step, view, rest)
            case s.AskEach() | s.Share():
                self._value(step, joined(read, level_of_stat(step.field, Whose.OWN) if read else OPEN))
                if read or (isinstance(step, s.Share) and step.field.audience):
                    self.secrets.unsure.add(step)
            case s.Assign() | s.Shift() | s.Put() | s.Take() | s.Deal() | s.Gather() | s.Play():
                pass
            case s.Say() | s.Prose() | s.RevealFeature() | s.Reroll() | s.Skip() | s.EndTurn():
                pass
            case s.Move() | s.GoTo() | s.Halt() | s.Clear() | s.LoseTurns() | s.Leave() | s.EndGame():
                pass
            case _:
                assert_never(step)
        return view

    def _stats_told(self, say: s.Say) -> Iterator[Field]:
        holders = (self.ruleset.shared, self.ruleset.team)
        for part in say.text.parts:
            match part:
                case x.FieldRead(owner=x.Subject() | x.FactRead(), field=stat):
                    yield from [stat] * (stat.kind in holders and not stat.zone)

    def _ask(self, ask: s.Ask, view: View) -> View:
        """What is picked from a secret list is as secret as the list."""
        options = _options_of(ask)
        asked = Audience.GM if ask.gm_answers else Audience.TEAM
        told_to = level_of(asked, ask.variable.name, of_teams=bool(ask.team)) if ask.secret else OPEN
        level = joined(view.of(options), told_to, self.by_use.get(ask.variable, OPEN))
        self._value(ask, level)
        if any(map(view.of, _what_decides_if_asked(ask))):
            self.secrets.unsure.add(ask)
        return self._naming(view, ask.variable, level, foreign=bool(options and view.is_foreign(options)))

    def _vote(self, vote: s.Vote, view: View) -> View:
        level = joined(view.of(vote.voters, vote.candidates), self.by_use.get(vote.variable, OPEN))
        self._value(vote, level := level.for_another_team())
        if voters := view.of(vote.voters):
            self.secrets.conditions[vote] = Secret(voters, is_condition=True, asks={Asked.ANY_TEAM})
        return self._naming(view, vote.variable, level, foreign=True)

    def _hand(
        self,
        step: s.Step,
        declared: Headed,
        view: View,
        subject: x.Expression | None,
        arguments: Sequence[x.Expression] = (),
    ) -> None:
        """Levels are as the team of the rule's subject sees them."""
        if subject and view.is_foreign(subject):
            view = view.for_another_team()
        for parameter, argument in zip(declared.parameters, arguments, strict=False):
            self._hand_as(step, declared, parameter.variable, self._amount(view, argument))
        level = view.of(subject)
        is_a_team = declared.subject is self.ruleset.team
        self._hand_as(step, declared, declared.subject, level.known_to_the_team() if is_a_team else level)

    def _hand_as(self, step: s.Step, declared: Headed, name: object, level: Level) -> None:
        key = declared, name
        most = joined(self.handed.get(key, OPEN), level)
        if most:
            self.handed[key] = most._replace(always=Audience.EVERYONE, given=frozenset({key}))
            self.secrets.handed.setdefault(step, {})[key] = level

    def _make(self, make: s.Make, view: View, rest: _Steps) -> None:
        check, rollers = make.check, [each for each in (make.subject, make.opponent) if each]
        is_anothers = view.is_foreign(*rollers)
        given = view.of(*rollers, *make.arguments)
        given = joined(given, view.of_reads(reads_of_adjustments(make.within)) if make.within else OPEN)
        roll = joined(
            View().of_reads(reads_of_roll(check)), given.for_another_team() if is_anothers else given
        )
        roll = roll.for_another_team() if check.contest else roll
        if roll.audience is Audience.GM:
            self.secrets.without_odds.add(make)
        self._value(make, roll := joined(roll, self.by_use.get(make, OPEN)))
        # Success and failure tell little of a team's secret, unless the secret is who rolls.
        who = view.of(*rollers)
        outcomes = roll._replace(of_teams=who.of_teams)
        condition = self._condition(make, outcomes, effects_of(make).blocks, [check], rest)
        if condition and who and effects_of(make).allowances:
            condition.asks.add(Asked.ANY_TEAM)
        self._hand(make, check, view, make.subject, make.arguments)
        self._hand_as(make, check, _ROLL, outcomes)
        for each in effects_of(make).allowances:
            guard, offer = condition_of(each.guard), each.offer
            terms = reads_of(guard, each.givers, each.fewest, each.most, offer.most, *offer.requirements)
            if terms.audience or _level_of_feature(each.feature):
                self.secrets.unsure.add(each)
        results = outcomes.for_another_team() if is_anothers else outcomes
        self._outcomes(make.outcomes, self._knowing_results(view, check, results), rest)

    def _knowing_results(self, view: View, check: Check, level: Level) -> View:
        for result in results_of(check, self.ruleset):
            view = self._naming(view, result, level)
        return view

    def _outcomes(self, outcomes: Sequence[s.Outcome], view: View, rest: _Steps) -> None:
        for each in outcomes:
            level = joined(view.of(condition_of(each.guard)), _level_of_feature(each.feature))
            self._condition(each, level, [each.block], rest=rest)
            self._block(each.block, view, rest)

    def _menu(self, menu: s.Menu, view: View, rest: _Steps) -> None:
        if menu.secret:
            self._value(menu, level := level_of(Audience.TEAM, "a secret choice", of_teams=True))
            self._condition(menu, level, [], menu.actions, rest)
        for action in menu.actions:
            self._hand(menu, action, view, menu.subject)
            first = action.block[0] if action.block else None
            opening = _what_decides_if_asked(first) if isinstance(first, s.Ask) else []
            if View().of(*action.requirements, *opening):
                self.secrets.unsure.add(menu)

    def _go_through(self, step: s.EachTeam | s.Each | s.Focus, view: View, rest: _Steps) -> None:
        """The order is there for all to see, even if a secret sets it."""
        things = (
            step.teams
            if isinstance(step, s.EachTeam)
            else step.source
            if isinstance(step, s.Each)
            else step.subject
        )
        level, kind = view.of(things), subject_kind(step, self.ruleset)
        foreign = things is None or view.is_foreign(things)
        turn = [self.ruleset.turn] * effects_of(step).gives_turns
        if kind is self.ruleset.team and level:
            level = level.for_another_team()._replace(of_teams=True)
        if condition := self._condition(step, level, [step.block], turn, () if turn else rest):
            if kind is self.ruleset.team and Asked.THIS_TEAM in condition.asks:
                condition.asks.add(Asked.ANY_TEAM)
            condition.known_to_each = kind is self.ruleset.team and _is_known_to_each(things, view)
        if kind:
            inner = view.about(kind, level, foreign=foreign)
        else:
            assert isinstance(step, s.Each) and step.variable
            inner = self._naming(view, step.variable, level, foreign=foreign)
        if turn:
            self._hand_as(step, self.ruleset.turn, kind, level.known_to_the_team())
        self._block(step.block, inner, ())


def _opens_by_naming(rule: Procedure) -> bool:
    """Whether it reveals its team before any step that could end it."""

    def goes_straight_on(step: s.Statement) -> bool:
        does = effects_of(step)
        leads_on = does.blocks or does.calls or does.plays or does.passes_spaces
        return not (leads_on or does.may_find_nothing or does.ends in (Ends.RULE, Ends.TURN))

    simple = takewhile(goes_straight_on, rule.block)
    return any(isinstance(step, s.Say) and step.reveals and names_the_team(step) for step in simple)


def _level_of_feature(feature: Feature | None) -> Level:
    return level_of_stat(feature.holder, Whose.OWN) if feature else OPEN


def _shown(view: View, values: Sequence[x.Expression], audience: Audience) -> View:
    """A name that has been told as it stands is no secret from those who heard."""
    names = (each.type if isinstance(each, x.Subject) else each for each in values)
    levels = {name: level for name in names if (level := view.levels.get(name))}
    told: dict[object, Level] = {
        name: level_of(audience, each.source, of_teams=each.of_teams) for name, each in levels.items()
    }
    return replace(view, levels={**view.levels, **told})


def _options_of(ask: s.Ask) -> x.Expression | None:
    match ask.form:
        case s.OneOf() | s.SomeOf() | s.Forming():
            return ask.form.options
        case s.NumberFrom() | s.YesOrNo() | s.FreeText():
            return None
        case _:
            assert_never(ask.form)


def _what_decides_if_asked(ask: s.Ask) -> list[x.Expression]:
    """A question with one answer or none is not asked. Everyone can count a zone's cards."""
    values = values_in(ask.form)
    if isinstance(ask.form, s.Forming):
        return values
    return [each for each in values if not (isinstance(each, x.FieldRead) and each.field.zone)]


def _is_known_to_each(teams: x.Expression | None, view: View) -> bool:
    """Whether a team can tell from its own sheet that it is one of these."""
    if not (isinstance(teams, x.Selection) and teams.key.word == "whose"):
        return not view.of(teams)
    kind = kind_of(teams.type)
    assert kind
    test = reads_of(teams.key.measure).placing(Whose.OWN, Whose.OTHERS).placing(kind, Whose.OWN)
    level = View(view.for_another_team().levels).of_reads(test)
    return level.audience < Audience.GM and _is_known_to_each(teams.source, view)
