"""Checked declarations, and the Ruleset that holds them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from racedsl.diagnostics.source import Source, Span
from racedsl.model.cards import Deck
from racedsl.model.courses import Course
from racedsl.model.expressions import Expression, Key, Text, Variable
from racedsl.model.kinds import Audience, Declared, Field, Kind, Ladder, Notes, Type, Value
from racedsl.model.secrets import Secrets
from racedsl.model.sheets import Sheet, missing_fields
from racedsl.model.statements import Ask, Block, Guard, Make, OneOf, Outcome


@dataclass(eq=False, kw_only=True)
class Setting(Declared):
    type: Type
    value: Value
    usual: Value
    """The value in the file, before any `--set`."""


@dataclass(eq=False, kw_only=True)
class Formula(Declared):
    """A `define`, or a title, whose value is the teams that hold it."""

    inputs: tuple[Variable, ...]
    value: Expression


@dataclass(eq=False, kw_only=True)
class Chart(Declared):
    rows: Ladder
    columns: Ladder
    type: Type
    cells: tuple[tuple[Value, ...], ...]


@dataclass(eq=False, kw_only=True)
class Feature(Declared):
    """An upgrade, secret or stage: a rung whose rules hold for the teams that have it.

    Its modifiers, allowances, outcomes and passages stand with the rules that they change, and name it.
    """

    ladder: Ladder
    rung: int
    holder: Field
    """The stat that holds it: a team's, or a shared one, whose feature holds for all."""
    held: Expression
    """Whether the team that is the subject has it."""
    replacements: list[tuple[Field, Expression]] = field(default_factory=list)
    """The derived stats that it changes. Their formulas already allow for it."""

    @property
    def secret(self) -> bool:
        return self.holder.audience is not Audience.EVERYONE


@dataclass(eq=False)
class Parameter:
    preposition: str
    variable: Variable


@dataclass(eq=False, kw_only=True)
class Headed(Declared):
    subject: Kind | None
    parameters: tuple[Parameter, ...] = ()


@dataclass(eq=False)
class Bonus:
    amount: Expression
    part: Literal["roll", "target", "result", "reroll", "advantage"]
    """For the result the amount is yes or no: automatic success or failure. Failure prevails.

    A reroll is of the faces below the amount, or of all if that is none. For advantage the amount is yes,
    and for disadvantage no.
    """
    span: Span | None = None


@dataclass(eq=False, kw_only=True)
class Offer(Headed):
    """Something that may be taken at a roll, up to `most` times, for a bonus each time."""

    taken: Variable
    """How many times it was taken, as the outcomes of the roll see it."""
    requirements: tuple[Expression, ...] = ()
    once_per: Literal["game", "round"] | None = None
    """For each team."""
    afterwards: Literal["after a failure", "after any roll"] | None = None
    """After a failure, it is put only if it could make a success of it."""
    most: Expression | None = None
    bonus: Bonus = field(init=False)
    cost: Block = ()


@dataclass(eq=False)
class Modifier:
    span: Span
    label: Text
    bonus: Bonus
    guard: Guard | None
    origin: str | None
    feature: Feature | None = None
    against: Variable | None = None
    """The check's parameter whose team is this modifier's subject, in place of the one who rolls."""


@dataclass(eq=False)
class Allowance:
    span: Span
    offer: Offer
    givers: Expression
    """Who may take the offer: the one who rolls, or a list."""
    guard: Guard | None
    origin: str | None
    feature: Feature | None = None
    fewest: Expression | None = None
    most: Expression | None = None
    """In place of the offer's own."""
    prompt: Text | None = None


@dataclass(eq=False, kw_only=True)
class Adjustable(Headed):
    """A check, or a procedure that makes one. The subject of each adjustment is this one's own."""

    modifiers: list[Modifier] = field(default_factory=list)
    allowances: list[Allowance] = field(default_factory=list)


@dataclass(eq=False)
class Grade:
    """The first whose guard holds settles a check. If none does, the target settles it."""

    name: str
    """Empty for a plain success or failure."""
    success: bool
    guard: Guard | None


@dataclass(eq=False, kw_only=True)
class Check(Adjustable):
    contest: bool
    margin: Variable
    total: Variable
    aim: Variable
    """The target with its modifiers, as the grades see it."""
    grade: Variable
    """The name of the grade that was rolled."""
    results: dict[str, bool]
    """Whether each named grade is a success. Known before the grades are checked."""
    has_target: bool
    dice: Expression = field(init=False)
    target: Expression | None = None
    under: bool = False
    """The roll must be at most the target."""
    grades: list[Grade] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)


@dataclass(eq=False)
class Passage:
    """Steps with no name of their own: set-up, the round, the ending, or a rule's before and after."""

    span: Span
    notes: Notes
    origin: str | None
    block: Block
    feature: Feature | None = None
    """Around a phase, the passage of a team's feature runs for each team that has it."""


@dataclass(eq=False, kw_only=True)
class Procedure(Adjustable):
    word: Literal["rule", "action", "GM action", "phase"]
    requirements: tuple[Expression, ...] = ()
    once_per: Literal["game", "round"] | None = None
    block: Block = ()
    before: list[Passage] = field(default_factory=list)
    after: list[Passage] = field(default_factory=list)

    @property
    def opening_choice(self) -> tuple[Ask, OneOf] | None:
        """A first step that picks one of a list. With an empty list the procedure is not on offer."""
        match self.block:
            case (Ask(form=OneOf() as form) as ask, *_):
                return ask, form
        return None

    @property
    def declared_check(self) -> Make | None:
        """The check whose odds are known in advance: only the opening choice comes before it."""
        match self.block[1:] if self.opening_choice else self.block:
            case (Make() as make, *_):
                return make
        return None


NOTHING = Procedure(name="Nothing", subject=None, word="action")
"""What a menu that ends in "or nothing" offers last."""


@dataclass(eq=False)
class TableRow:
    span: Span
    low: int | None
    high: int | None
    """None for an open end, as in 20+."""
    texts: tuple[Text, ...]
    effects: Block


@dataclass(eq=False, kw_only=True)
class Table(Headed):
    dice: Expression = field(init=False)
    text_headings: tuple[str, ...] = ()
    rows: list[TableRow] = field(default_factory=list)
    chances: tuple[float, ...] | None = None
    """Each row's exact chance, unless the dice depend on the state of play."""


@dataclass(eq=False)
class Trigger:
    """Runs when its condition turns true: for each team still playing, or once if it is about no team."""

    condition: Expression
    about_team: bool
    passage: Passage


@dataclass(eq=False)
class Ranking:
    teams: Expression
    keys: tuple[Key, ...]
    dropouts_last: bool
    """It may take them in, and does not name them."""


@dataclass(eq=False)
class Listing:
    """A table of things, shown with the standings."""

    things: Expression
    fields: tuple[Field, ...]


@dataclass(eq=False)
class Preference:
    span: Span
    choice: Procedure | Offer | str | Expression
    """An action, an offer to take, a split's name, or the answer to the question named."""
    question: str | None
    guard: Guard | None
    about: Kind | None = None
    """The kind of the member or thing that is in view beside the team."""


@dataclass(eq=False, kw_only=True)
class Strategy(Declared):
    preferences: list[Preference] = field(default_factory=list)


@dataclass(eq=False)
class Trial:
    span: Span
    block: Block
    rolls: tuple[int | tuple[int, ...], ...]
    """The total of each, or its faces."""
    script: tuple[tuple[Literal["answering", "refusing", "drawing"], str], ...]


@dataclass(eq=False)
class Expectation:
    span: Span
    claims: tuple[tuple[Span, Expression], ...]
    """The conditions that "and" joins, apart, so that a failure can say which one."""


@dataclass(eq=False)
class ListExpectation:
    span: Span
    actual: Expression
    expected: tuple[Expression, ...]


@dataclass(eq=False)
class Given:
    """How something stands as an example begins. For a zone, the value is its cards' names."""

    span: Span
    target: Expression
    value: Expression


@dataclass(eq=False, kw_only=True)
class Example(Declared):
    teams: tuple[Sheet, ...]
    steps: tuple[Given | Trial | Expectation | ListExpectation, ...]


@dataclass(eq=False, kw_only=True)
class Overlay(Declared):
    """An optional rule, a course or a library, whether or not it is in force."""

    word: Literal["optional rule", "course", "library"]
    on: bool


@dataclass(eq=False, kw_only=True)
class Ruleset:
    title: str
    library: bool
    span: Span
    notes: Notes
    fewest_teams: int
    most_teams: int
    teams_are_called: str = "teams"
    colour: str | None = None
    """The printed kit's accent, as "#rrggbb"."""
    sources: tuple[Source, ...]
    """The game's file, then all that it uses."""
    choices: dict[str, str]
    """The settings, optional rules and course that were asked for, as typed."""

    team: Kind
    place: Kind
    stretch: Kind
    shared: Kind
    turn: Procedure
    """Has no steps of its own, only those before and after each turn."""
    kinds: list[Kind]
    """The author's own kinds."""
    overlays: list[Overlay] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    ladders: list[Ladder] = field(default_factory=list)
    """With those that are features or hands."""
    features: list[Feature] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    decks: list[Deck] = field(default_factory=list)
    formulas: list[Formula] = field(default_factory=list)
    course: Course | None = None
    ignored_columns: frozenset[str] = frozenset()
    """Fields that are switched off, or that no longer come from a sheet. Sheets may still give them."""

    checks: list[Check] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    procedures: list[Procedure] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    setup: list[Passage] = field(default_factory=list)
    round: Passage | None = None
    ending: list[Passage] = field(default_factory=list)

    ranking: Ranking | None = None
    titles: list[Formula] = field(default_factory=list)
    standings_fields: list[Field] = field(default_factory=list)
    """The team's, and any that are shared."""
    results_fields: list[Field] = field(default_factory=list)
    roll_fields: list[Field] = field(default_factory=list)
    """Shown beside each of a team's rolls."""
    listings: list[Listing] = field(default_factory=list)

    ready_teams: list[Sheet] = field(default_factory=list)
    spare_teams: list[Sheet] = field(default_factory=list)
    """Ready teams whose "only if" does not hold."""
    strategies: list[Strategy] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    secrets: Secrets = field(default_factory=Secrets)
    counts_turns: bool = False
    """Some step ends a turn, loses one, or makes a change that lasts so many rounds."""

    @property
    def language(self) -> int:
        return self.span.source.language

    @property
    def ranks_dropouts_last(self) -> bool:
        """Language 1 ranked them like any other team."""
        return bool(self.ranking and self.ranking.dropouts_last and self.language > 1)

    @property
    def needed_stats(self) -> list[Field]:
        """What a team's sheet must give."""
        members = [stat for stat in self.team.fields.values() if stat.members]
        return members + missing_fields(Sheet(name=""), self.team)

    @property
    def every_team(self) -> list[Sheet]:
        """The ready teams, the spare ones, and any plain ones that make up the number."""
        return list(dict.fromkeys((*self.ready_teams, *self.spare_teams, *self.usual_teams)))

    @property
    def usual_teams(self) -> list[Sheet]:
        """The ready teams. Where a team needs no stats, plain ones make up the number."""
        ready = self.ready_teams[: self.most_teams]
        wanted = self.fewest_teams if ready else min(max(2, self.fewest_teams), self.most_teams)
        plain = range(len(ready) + 1, 0 if self.needed_stats else wanted + 1)
        return ready + [Sheet(name=f"Team {number}") for number in plain]
