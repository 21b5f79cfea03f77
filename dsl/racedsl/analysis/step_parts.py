"""What a step reads, changes, holds and uses."""

from collections.abc import Iterator, Sequence

from racedsl.analysis.reads import Whose, whose_are
from racedsl.analysis.walk import parts_of
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.courses import SpaceRule
from racedsl.model.kinds import Audience, Declared, Kind, ListOf
from racedsl.model.ruleset import Allowance, Check, Offer, Passage, Procedure, Ruleset, Table, Trigger
from racedsl.model.sheets import Sheet


def values_of(step: object) -> list[x.Expression]:
    """Without the name that it gives, and without those of the steps under it."""
    found: list[x.Expression] = []
    named = getattr(step, "variable", None)
    for part in parts_of(step):
        if isinstance(part, x.Expression):
            found += [part] * (part is not named)
        elif not isinstance(part, Declared | s.Step | s.Outcome):
            found += values_of(part)
    return found


def condition_of(guard: s.Guard | None) -> x.Expression | None:
    return guard.condition if guard else None


def starting_points(ruleset: Ruleset) -> Iterator[object]:
    """Everything that holds steps. The GM can call for most rules, and so each may come first."""
    yield from (*ruleset.setup, *[ruleset.round] * bool(ruleset.round), *ruleset.ending, *ruleset.triggers)
    yield from (ruleset.turn, *ruleset.procedures, *ruleset.checks, *ruleset.offers, *ruleset.tables)
    yield from ruleset.course.rules if ruleset.course else ()
    yield from _cards(ruleset, None)


def blocks_of(declared: object) -> list[s.Block]:
    match declared:
        case Procedure():
            return [declared.block, *(each.block for each in (*declared.before, *declared.after))]
        case Check():
            return [each.block for each in declared.outcomes]
        case Offer():
            return [declared.cost]
        case Table():
            return [row.effects for row in declared.rows]
        case Trigger(passage=Passage(block=block)) | Passage(block=block) | Sheet(effects=block):
            return [block]
        case SpaceRule():
            return [declared.landing, declared.passing]
    raise AssertionError(f"{declared} holds no steps")


def cards_played(play: s.Play, ruleset: Ruleset) -> list[Sheet]:
    assert isinstance(play.card.type, Kind)
    return _cards(ruleset, play.card.type)


def _cards(ruleset: Ruleset, kind: Kind | None) -> list[Sheet]:
    shared_lists = (each.contents for each in ruleset.shared.fields.values() if each.contents)
    decks = dict.fromkeys((*ruleset.decks, *shared_lists))
    return [card for deck in decks if not kind or deck.kind.is_a(kind) for card in deck.cards if card.effects]


def results_of(check: Check, ruleset: Ruleset) -> list[x.Variable]:
    """What its outcomes can read of a check."""
    faces = [check.total.faces] if check.total.faces else []
    return [check.margin, check.total, *faces, *(each.taken for each in ruleset.offers)]


def blocks_under(step: s.Statement) -> list[s.Block]:
    match step:
        case s.Branch():
            return [step.block, step.otherwise]
        case s.Make():
            return [each.block for each in step.outcomes]
        case s.EachTeam() | s.Each() | s.Focus() | s.Repeat() | s.RepeatUntil() | s.Every():
            return [step.block]
    return []


def rules_used_by(step: s.Statement, ruleset: Ruleset) -> Sequence[object]:
    """The declarations whose steps it may carry out."""
    match step:
        case s.Call(procedure=declared) | s.RollOn(table=declared):
            return [declared]
        case s.Menu():
            return step.actions
        case s.Make():
            return [step.check, *(each.offer for each in allowances_of(step))]
        case s.Play():
            return cards_played(step, ruleset)
        case s.EachTeam() if step.order:
            return [ruleset.turn]
    return []


def allowances_of(make: s.Make) -> list[Allowance]:
    return [*make.check.allowances, *(make.within.allowances if make.within else ())]


def subject_kind(step: s.EachTeam | s.Each | s.Focus, ruleset: Ruleset) -> Kind | None:
    """What the steps under it are about, unless it gives each item a name."""
    if isinstance(step, s.EachTeam):
        return ruleset.team
    things = (step.subject if isinstance(step, s.Focus) else step.source).type
    kind = things.item if isinstance(things, ListOf) else things
    return kind if isinstance(kind, Kind) and not getattr(step, "variable", None) else None


def stats_changed_by(step: object) -> Sequence[x.FieldRead]:
    if isinstance(step, s.Assign | s.Shift | s.Put | s.Take):
        return step.target.stats if isinstance(step.target, x.Rating) else [step.target]
    return []


def who_notices(step: s.Statement) -> Audience:
    """What the step itself does, leaving aside rolls and questions. `TEAM` is the team in view."""
    match step:
        case s.Assign() | s.Shift() | s.Put() | s.Take():
            return min(map(_who_notices_a_change, stats_changed_by(step)))
        case s.AskEach(field=stat) | s.Share(field=stat):
            return stat.audience
        case s.Say():
            return step.audience
        case s.Move() | s.GoTo() | s.Halt() | s.Clear() | s.LoseTurns() | s.Leave() | s.EndGame():
            return Audience.EVERYONE
        case s.Deal() | s.Gather() | s.RevealFeature():
            return Audience.EVERYONE
    return Audience.GM


def _who_notices_a_change(stat: x.FieldRead) -> Audience:
    """Everyone can count a zone's cards."""
    is_anothers = stat.field.audience is Audience.TEAM and whose_are(stat.owner) is not Whose.OWN
    return Audience.EVERYONE if stat.field.zone or is_anothers else stat.field.audience


def steps_from(block: Sequence[s.Statement], ruleset: Ruleset) -> Iterator[s.Statement]:
    """These steps, those under them, and those of every rule that they may use."""
    waiting, entered = list(block), set[object]()
    while waiting:
        yield (step := waiting.pop())
        rules = [each for each in rules_used_by(step, ruleset) if each not in entered]
        entered.update(rules)
        for inner in (*blocks_under(step), *(block for each in rules for block in blocks_of(each))):
            waiting += inner
