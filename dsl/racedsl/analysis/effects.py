"""What a step does by itself, leaving aside the steps under it and the rules that it calls."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, assert_never

from racedsl.analysis.reads import Whose, whose_are
from racedsl.analysis.walk import parts_of
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Declared, Field, Kind, kind_of
from racedsl.model.ruleset import Allowance, Check, Procedure, Ruleset, Table
from racedsl.model.secrets import Asked


class Ends(Enum):
    MOVE = "the move that is passing a space"
    RULE = "the rule, or the pass through a list"
    TURN = "the turn"
    TEAM = "the game, for one team"
    GAME = "the game"


class Effects(NamedTuple):
    """What it reads is worked out from its fields: see `values_of`."""

    # What it writes.
    names: x.Variable | None = None
    targets: Sequence[x.FieldRead] = ()
    """The stats that it changes by a value of its own, each with its holder."""
    other_stats: Sequence[Field] = ()
    """Those that it changes by answers, or by the cards that it moves."""
    changes_unnamed_stats: bool = False
    moves_team: bool = False
    moves_cards: bool = False
    """They may leave any zone."""
    lasts: bool = False
    """For so many rounds or turns, which the game must count."""

    # What settles it.
    rolls_dice: bool = False
    """Dice that the GM can adjust. See `rolls_dice` for dice that stand as an amount."""
    draws: bool = False
    """Any other luck."""
    asks: Asked | None = None

    # Where play goes from it.
    blocks: Sequence[s.Block] = ()
    repeats: bool = False
    makes_passes: bool = False
    """Its block runs for each thing, and "skip the rest" ends only that pass."""
    about_other_teams: bool = False
    """Its blocks and rules may be about another team than the one in view."""
    calls: Sequence[Procedure | Check | Table] = ()
    arguments: Sequence[x.Expression] = ()
    """For the parameters of what it calls."""
    adjusted_by: Sequence[Check | Procedure] = ()
    """Their modifiers and offers apply to its roll."""
    plays: Kind | None = None
    passes_spaces: bool = False
    gives_turns: bool = False
    ends: Ends | None = None
    may_find_nothing: bool = False
    """With nothing to choose from, it ends the rule."""

    # What it may reveal.
    seen_by: Audience = Audience.GM
    """Apart from its rolls, questions and targets. `TEAM` is the team in view."""
    text: x.Text | None = None
    text_for: Audience = Audience.EVERYONE
    reveals: bool = False
    """It tells secrets on purpose."""
    secret: bool = False
    """It makes a secret, even in a game with no secret stat."""

    @property
    def changes(self) -> list[Field]:
        return [*(each.field for each in self.targets), *self.other_stats]

    @property
    def ends_play(self) -> bool:
        return self.ends in (Ends.TEAM, Ends.GAME)

    @property
    def allowances(self) -> list[Allowance]:
        return [each for adjuster in self.adjusted_by for each in adjuster.allowances]

    @property
    def noticed_by(self) -> Audience:
        return min([self.seen_by, *map(_who_notices_a_change, self.targets)])


def effects_of(step: s.Statement) -> Effects:
    everyone = Audience.EVERYONE
    match step:
        case s.Assign(target=target) | s.Shift(target=target):
            targets = target.stats if isinstance(target, x.Rating) else [target]
            return Effects(targets=targets, lasts=bool(step.rounds))
        case s.Branch():
            return Effects(blocks=[step.block, step.otherwise])
        case s.Let():
            return Effects(names=step.variable)
        case s.Call():
            return Effects(calls=[step.procedure], arguments=step.arguments)
        case s.Say(audience=audience):
            return Effects(
                seen_by=audience,
                text=step.text,
                text_for=audience,
                reveals=step.reveals,
                secret=bool(audience),
            )
        case s.Prose():
            return Effects(changes_unnamed_stats=True, text=step.text)
        case s.RevealFeature():
            return Effects(seen_by=everyone, reveals=True)

        case s.Roll():
            return Effects(names=step.variable, rolls_dice=True)
        case s.RollSymbols():
            return Effects(names=step.variable, draws=True)
        case s.Reroll():
            return effects_of(step.roll)._replace(names=None)
        case s.PickAtRandom():
            return Effects(names=step.variable, draws=True, may_find_nothing=True)
        case s.RollOn():
            return Effects(rolls_dice=True, calls=[step.table], arguments=step.arguments)
        case s.Make():
            return Effects(
                rolls_dice=True,
                blocks=[each.block for each in step.outcomes],
                about_other_teams=bool(step.opponent) or whose_are(step.subject) is not Whose.OWN,
                calls=[step.check],
                arguments=step.arguments,
                adjusted_by=[step.check, step.within] if step.within else [step.check],
            )
        case s.Hold():
            return Effects(
                names=step.variable, rolls_dice=True, about_other_teams=True, adjusted_by=[step.check]
            )

        case s.Put(target=target):
            return Effects(targets=[target], moves_cards=target.field.zone, lasts=bool(step.rounds))
        case s.Take():
            return Effects(targets=[step.target])
        case s.Deal():
            zones = [step.source.field, step.target.field]
            return Effects(
                names=step.variable, other_stats=zones, moves_cards=True, draws=True, seen_by=everyone
            )
        case s.Gather():
            # Its cards get back the stats that they started with.
            return Effects(
                other_stats=[step.zone.field], changes_unnamed_stats=True, moves_cards=True, seen_by=everyone
            )
        case s.Play():
            return Effects(plays=kind_of(step.card.type))

        case s.Move():
            return Effects(moves_team=True, passes_spaces=True, seen_by=everyone)
        case s.GoTo():
            return Effects(moves_team=True, seen_by=everyone)
        case s.Clear():
            return Effects(seen_by=everyone)
        case s.LoseTurns():
            return Effects(lasts=True, seen_by=everyone)

        case s.Halt():
            return Effects(ends=Ends.MOVE, seen_by=everyone)
        case s.Skip():
            return Effects(ends=Ends.RULE)
        case s.EndTurn():
            return Effects(ends=Ends.TURN)
        case s.Leave():
            return Effects(ends=Ends.TEAM, seen_by=everyone, text=step.reason)
        case s.EndGame():
            return Effects(ends=Ends.GAME, seen_by=everyone, text=step.ending)

        case s.Menu():
            return Effects(
                asks=Asked.THIS_TEAM,
                calls=step.actions,
                text=step.prompt,
                text_for=Audience.TEAM,
                secret=step.secret,
            )
        case s.Ask():
            return Effects(
                names=step.variable,
                asks=Asked.GM if step.gm_answers else Asked.THIS_TEAM,
                may_find_nothing=True,
                text=step.prompt,
                text_for=Audience.GM if step.gm_answers else Audience.TEAM,
                secret=step.secret,
            )
        case s.AskEach(field=stat):
            return Effects(
                other_stats=[stat],
                asks=Asked.THIS_TEAM,
                may_find_nothing=True,
                seen_by=stat.audience,
                secret=step.secret,
            )
        case s.Share(field=stat):
            return Effects(other_stats=[stat], asks=Asked.THIS_TEAM, seen_by=stat.audience)
        case s.Vote():
            return Effects(names=step.variable, asks=Asked.ANY_TEAM, may_find_nothing=True, text=step.prompt)

        case s.EachTeam():
            return Effects(
                asks=Asked.GM if step.order == "in any order" else None,
                blocks=[step.block],
                repeats=True,
                makes_passes=True,
                about_other_teams=True,
                gives_turns=bool(step.order),
            )
        case s.Each():
            return Effects(
                names=step.variable,
                blocks=[step.block],
                repeats=True,
                makes_passes=True,
                about_other_teams=not step.variable and _are_teams(step.source),
            )
        case s.Focus():
            return Effects(blocks=[step.block], makes_passes=True, about_other_teams=_are_teams(step.subject))
        case s.Repeat() | s.RepeatUntil():
            return Effects(blocks=[step.block], repeats=True)
        case s.Every():
            return Effects(blocks=[step.block])
        case _:
            assert_never(step)


def _are_teams(things: x.Expression) -> bool:
    kind = kind_of(things.type)
    return kind is not None and kind.is_team


def _who_notices_a_change(stat: x.FieldRead) -> Audience:
    """Everyone can count a zone's cards."""
    is_anothers = stat.field.audience is Audience.TEAM and whose_are(stat.owner) is not Whose.OWN
    return Audience.EVERYONE if stat.field.zone or is_anothers else stat.field.audience


def values_of(step: s.Statement) -> list[x.Expression]:
    """Without the name that it gives, and without those of the steps under it."""
    named = effects_of(step).names
    return [each for each in values_in(step) if each is not named]


def values_in(whole: object) -> list[x.Expression]:
    found: list[x.Expression] = []
    for part in parts_of(whole):
        if isinstance(part, x.Expression):
            found.append(part)
        elif not isinstance(part, Declared | s.Step | s.Outcome):
            found += values_in(part)
    return found


def inputs_of(step: s.Statement) -> list[x.Expression]:
    """Its values, with each target's holder in place of the target."""
    targets = effects_of(step).targets
    return [*(each for each in values_of(step) if each not in targets), *(each.owner for each in targets)]


def rolls_dice(step: s.Statement) -> bool:
    return effects_of(step).rolls_dice or any(isinstance(each, x.Rolled) for each in values_of(step))


def is_luck_or_choice(step: s.Statement) -> bool:
    """Choosing whose turn is next does not count, since all take theirs."""
    effects = effects_of(step)
    return effects.draws or bool(effects.asks and not effects.gives_turns) or rolls_dice(step)


def condition_of(guard: s.Guard | None) -> x.Expression | None:
    return guard.condition if guard else None


def results_of(check: Check, ruleset: Ruleset) -> list[x.Variable]:
    """What its outcomes can read of a check."""
    faces = [check.total.faces] if check.total.faces else []
    return [check.margin, check.total, *faces, *(each.taken for each in ruleset.offers)]


def subject_kind(step: s.EachTeam | s.Each | s.Focus, ruleset: Ruleset) -> Kind | None:
    """What the steps under it are about, unless it gives each item a name."""
    if isinstance(step, s.EachTeam):
        return ruleset.team
    if isinstance(step, s.Focus):
        return kind_of(step.subject.type)
    return None if step.variable else kind_of(step.source.type)
