"""Checks features: the upgrades, secrets and stages whose rules hold for whoever has them."""

from functools import partial

from racedsl.check.data.ladders import declare_ladder
from racedsl.check.names import Names, Pending
from racedsl.check.overlays.additions import feature_rows
from racedsl.check.overlays.plan import KindPlan, declared_twice
from racedsl.check.rules import procedures
from racedsl.check.rules.adjustments import attach_adjustment
from racedsl.check.values.lookup import shared_thing
from racedsl.diagnostics.problems import fault
from racedsl.model import expressions as x
from racedsl.model.kinds import Basic, Ladder, ListOf
from racedsl.model.operators import Op
from racedsl.model.ruleset import Feature
from racedsl.syntax import tree


def declare_features(
    names: Names, node: tree.Features, origin: str | None, plans: dict[str, KindPlan]
) -> None:
    declare_ladder(names, tree.Ladder(node.span, node.name, node.notes, feature_rows(node)), origin)
    ladder = names.ladders[node.name.text]
    for feature in node.features:
        names.find(feature.name, dict.fromkeys(ladder.rungs, ladder), "a row of the table above")
        if earlier := names.features.get(feature.name.text):
            raise declared_twice(feature.name.text, feature.name.span, earlier.name.span)
        work = partial(_check_feature, names, feature, ladder, origin, plans)
        pending = names.features[feature.name.text] = Pending(feature.name, names, work, [feature.name])
        for line in feature.lines:
            if isinstance(line, tree.FieldReplacement):
                new, old = line.field, plans["team"].fields.get(line.field.name.text)
                if old is None and new.name.text in names.dormant:
                    continue
                if not (
                    isinstance(new, tree.DerivedField) and old and isinstance(old.node, tree.DerivedField)
                ):
                    hint = f'give the team a line such as "{new.name.text} = 0"'
                    if old and isinstance(old.node, tree.StoredField):
                        hint = f'change it with a step, as in "before each turn: set {new.name.text} to 5"'
                    raise fault(
                        "a feature can replace only a stat that the team works out", new.name.span, hint
                    )
                names.replacements.setdefault(new.name.text, []).append((pending, new))


def _check_feature(
    names: Names, node: tree.Feature, ladder: Ladder, origin: str | None, plans: dict[str, KindPlan]
) -> Feature:
    holders = [
        names.fields[kind][name].get(node.span)
        for kind in (names.ruleset.team, names.ruleset.shared)
        for name, placed in plans[kind.name].fields.items()
        if isinstance(placed.node, tree.StoredField) and _type_name(placed.node) == ladder.name
    ]
    if len(holders) != 1:
        hint = f'give the team one stat such as "{ladder.name}s: pick 2 of {ladder.name}", or share one'
        raise fault(f"{'more than one' if holders else 'no'} stat holds a {ladder.name}", ladder.span, hint)
    (holder,) = holders
    rung = x.Constant(ladder, ladder.rungs.index(node.name.text))
    owner = x.Subject(holder.kind) if holder.kind is names.ruleset.team else shared_thing(names)
    stat = x.FieldRead(holder.type, owner, holder)
    many = isinstance(holder.type, ListOf)
    held = x.Operation(Basic.YES_NO, Op.IN if many else Op.IS, (rung, stat) if many else (stat, rung))
    feature = Feature(
        name=node.name.text,
        span=node.name.span,
        origin=origin,
        ladder=ladder,
        rung=ladder.rungs.index(node.name.text),
        holder=holder,
        held=held,
    )
    return names.noted(feature, node.notes)


def _type_name(node: tree.StoredField) -> str | None:
    named = node.type.item if isinstance(node.type, tree.ListType | tree.Pick) else node.type
    return named.text if isinstance(named, tree.Name) else None


def attach_features(names: Names, node: tree.Features, origin: str | None) -> None:
    for each in node.features:
        pending = names.features.get(each.name.text)
        if feature := pending.settled() if pending else None:
            names.ruleset.features.append(feature)
            for line in each.lines:
                with names.line(procedures.waited_for(line)):
                    if isinstance(line, tree.Hook):
                        procedures.attach_hook(names, line, origin, feature)
                    elif not isinstance(line, tree.FieldReplacement):
                        attach_adjustment(names, line, origin, feature)
