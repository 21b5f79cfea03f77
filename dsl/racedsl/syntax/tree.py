"""The syntax tree: one frozen class for each rule of grammar.lark, with its parts in the rule's order."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, dataclass_transform

from racedsl.source import Span
from racedsl.syntax.operators import Op


@dataclass_transform(frozen_default=True, eq_default=False)
class _Frozen:
    def __init_subclass__(cls, **options: Any) -> None:
        dataclass(cls, frozen=True, eq=False, repr=False)


class Node(_Frozen):
    span: Span


# ---------------------------------------------------------------- Expressions


class Name(Node):
    """An author's name, or in lower case one of the language's own, such as "distance left"."""

    text: str


class Number(Node):
    value: int | Fraction


class Percent(Node):
    value: int | Fraction


class Dice(Node):
    notation: str


class Text(Node):
    parts: tuple[str | Expression, ...]


class Operation(Node):
    op: Op
    operands: tuple[Expression, ...]


class FieldOf(Node):
    field: Name
    owner: Expression


class FormulaUse(Node):
    name: Name
    arguments: tuple[Expression, ...]


class WhoseFilter(Node):
    source: Expression
    condition: Expression


class ExtremeFilter(Node):
    source: Expression
    extreme: Literal["most", "least"]
    measure: Expression


class WithinFilter(Node):
    source: Expression
    distance: Expression


class DistanceTo(Node):
    other: Expression


class ActionChance(Node):
    action: Name


class TableChances(Node):
    table: Name


class This(Node):
    kind: Name


class Rating(Node):
    owner: Expression | None
    choice: Expression


class PositionIn(Node):
    source: Expression


class Holds(Node):
    cards: Expression
    pattern: Name


class BestHand(Node):
    hands: Name
    cards: Expression


Filter = WhoseFilter | ExtremeFilter | WithinFilter
Expression = (
    Name | Number | Percent | Dice | Text | Operation | FieldOf | FormulaUse | Filter | DistanceTo
) | (ActionChance | TableChances | This | Rating | PositionIn | Holds | BestHand)


# ---------------------------------------------------------------- Parts of statements and declarations


class Flavour(Node):
    text: Text


class Ruling(Node):
    text: Text


Notes = tuple[Flavour | Ruling, ...]


class Row(Node):
    """A table's line. Cells stay as text until the checker knows what each column holds."""

    cells: tuple[Span, ...]


class Guard(Node):
    word: Literal["if", "unless"]
    condition: Expression


class Key(Node):
    word: Literal["most", "least", "whose"]
    measure: Expression


class Argument(Node):
    preposition: str
    value: Expression


class Input(Node):
    name: Name
    type: Name | ListType | None


class Parameter(Node):
    preposition: str
    input: Input


class Heading(Node):
    name: Name
    subject: Name | None
    parameters: tuple[Parameter, ...]


class Bonus(Node):
    amount: Expression
    part: Literal["roll", "target"]


class Automatic(Node):
    result: Literal["success", "failure", "a tie"]


class Once(Node):
    period: Literal["game", "round"]


class Unit(Node):
    name: Name | Text


# ---------------------------------------------------------------- Statements


class Call(Node):
    name: Name
    arguments: tuple[Argument, ...]


class Make(Node):
    call: Call
    roller: Expression | None


class Outcome(Node):
    result: Literal["success", "failure", "a tie"]
    rolls: tuple[Name, ...] | None
    guard: Guard | None
    block: Block


class Assign(Node):
    target: Expression
    value: Expression


class Add(Node):
    amount: Expression
    target: Expression


class Subtract(Node):
    amount: Expression
    target: Expression


class Climb(Node):
    word: Literal["raise", "lower"]
    target: Expression
    amount: Expression


class Let(Node):
    name: Name
    value: Expression


class Roll(Node):
    dice: Expression
    name: Name


class RollOn(Node):
    call: Call


class Move(Node):
    back: str | None
    distance: Expression


class Stops(Node):
    condition: Expression | None


class MoveToStop(Node):
    distance: Expression
    stops: Stops


class Clear(Node):
    pass


class Say(Node):
    text: Text
    audience: Literal["privately", "to GM"] | None


class Reveal(Node):
    secret: Text | Name


class Hold(Node):
    contest: Name
    entrants: Expression
    name: Name


class Deal(Node):
    count: Expression
    source: Expression
    target: Expression


class Put(Node):
    things: Expression
    after: Expression | None
    target: Expression


class Gather(Node):
    zone: Expression


class Play(Node):
    card: Expression


class Skip(Node):
    pass


class Finish(Node):
    pass


class DropOut(Node):
    reason: Text


class EndGame(Node):
    ending: Text | None


class Menu(Node):
    chooser: str
    actions: tuple[Name, ...]
    asking: Asking | None


class OneOf(Node):
    name: Name
    options: Expression


class SomeOf(Node):
    up_to: str | None
    count: Expression
    name: Name
    options: Expression


class NumberFrom(Node):
    name: Name
    low: Expression
    high: Expression


class AnswerAs(Node):
    name: Name
    type: Name


class Forming(Node):
    name: Name
    cards: Expression
    patterns: tuple[Name, ...]


class ForEach(Node):
    different: str | None
    name: Name
    things: Expression


class Asking(Node):
    prompt: Text


class Usually(Node):
    answer: Expression


class Question(Node):
    chooser: str
    form: OneOf | SomeOf | Forming | NumberFrom | AnswerAs | ForEach
    options: tuple[Asking | Usually, ...]


class Vote(Node):
    voters: Expression
    name: Name
    candidates: Expression
    tie_break: Key
    options: tuple[Asking | Usually, ...]


class Split(Node):
    name: Name
    keys: tuple[Key, ...]


class Share(Node):
    amount: Expression
    holders: Expression
    field: Name
    splits: tuple[Split, ...]


class Branch(Node):
    guard: Guard
    block: Block
    otherwise: Block | Branch | None


class EachTeam(Node):
    word: Name
    order: Literal["in turn", "at once"]
    block: Block


class EachAtOnce(Node):
    word: Name
    teams: Expression
    block: Block


class Each(Node):
    name: Name
    source: Expression
    block: Block


class Focus(Node):
    subject: Expression
    block: Block


class Repeat(Node):
    times: Expression
    block: Block


class RepeatUntil(Node):
    condition: Expression
    block: Block


class Every(Node):
    rounds: Expression
    block: Block


Statement = (
    (Call | Make | Outcome | Assign | Add | Subtract | Climb | Let | Roll | RollOn | Say)
    | (Move | MoveToStop | Clear | Finish | DropOut | EndGame)
    | (Reveal | Hold | Deal | Put | Gather | Play | Skip)
    | (Menu | Question | Vote | Share)
    | (Branch | EachTeam | EachAtOnce | Each | Focus | Repeat | RepeatUntil | Every)
)
Block = tuple[Statement, ...]


class Body(Node):
    notes: Notes
    requirements: tuple[Expression | Once, ...]
    steps: Block


# ---------------------------------------------------------------- Fields and sheets


class ListType(Node):
    word: Literal["list", "zone"]
    item: Name


class Pick(Node):
    count: Number
    item: Name


class StartWith(Node):
    deck: Name


class StartEmpty(Node):
    pass


class Track(Node):
    start: Expression | None
    direction: Literal["up", "down"]
    end: Expression | None


class Start(Node):
    word: Literal["starting at", "usually"]
    value: Expression


class Secrecy(Node):
    word: Literal["secret", "hidden", "quiet"]


FieldOptions = tuple[Start | StartWith | StartEmpty | Secrecy | Unit, ...]


class StoredField(Node):
    name: Name
    type: Name | ListType | Pick | Track
    options: FieldOptions
    notes: Notes
    rows: tuple[Row, ...] | None


class DerivedField(Node):
    name: Name
    value: Expression
    options: FieldOptions
    notes: Notes


class FieldReplacement(Node):
    field: StoredField | DerivedField


class Parent(Node):
    name: Name


class Requirement(Node):
    condition: Expression
    reason: Text


KindLine = StoredField | DerivedField | FieldReplacement | Parent | Requirement


class SheetValue(Node):
    name: Name
    value: Expression


class SheetNames(Node):
    name: Name
    names: tuple[Name, ...]


class SheetRows(Node):
    name: Name
    rows: tuple[Row, ...]


SheetEntries = tuple[SheetValue | SheetNames | SheetRows, ...]


# ---------------------------------------------------------------- Declarations


class Game(Node):
    title: Text
    fewest: Number
    most: Number | None
    notes: Notes


class Library(Node):
    title: Text
    notes: Notes


class Use(Node):
    file: Text


class OptionalRule(Node):
    name: Name
    on_by_default: str | None
    notes: Notes
    declarations: tuple[Declaration, ...]


class Replacement(Node):
    declaration: Declaration


class Removal(Node):
    names: tuple[Name, ...]


class Limit(Node):
    word: Literal["most", "least"]
    value: Expression


class Setting(Node):
    name: Name
    value: Expression
    limits: tuple[Limit, ...]
    notes: Notes


class Definition(Node):
    name: Name
    inputs: tuple[Input, ...]
    value: Expression
    notes: Notes


class Ladder(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


class Chart(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


class Feature(Node):
    name: Name
    notes: Notes
    lines: tuple[Modifier | Allowance | Outcome | Hook | FieldReplacement, ...]


class Features(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...] | None
    features: tuple[Feature, ...]


class Deck(Node):
    name: Name
    kind: Name
    notes: Notes
    crossed: tuple[Name, ...] | None
    rows: tuple[Row, ...] | None


class Hands(Node):
    name: Name
    size: Number
    rank: Name
    wraps: str | None
    notes: Notes
    rows: tuple[Row, ...]


class PatternPart(Node):
    count: Number
    in_a_row: str | None
    alike: Name | None


class Kind(Node):
    name: Name
    notes: Notes
    lines: tuple[KindLine, ...]


class Extension(Node):
    kind: Name
    notes: Notes
    lines: tuple[KindLine, ...]


class ReadyTeam(Node):
    name: Name
    notes: Notes
    condition: Expression | None
    played_by_gm: str | None
    strategy: Name | None
    entries: SheetEntries


class Scatter(Node):
    name: Text
    gap: Expression


class Route(Node):
    name: Name
    unit: Unit
    notes: Notes
    leading: tuple[Declaration, ...]
    places: tuple[Row, ...]
    scatter: Scatter | None
    trailing: tuple[Declaration, ...]


class Goal(Node):
    start: Name
    visits: tuple[Name, ...] | None
    finish: Name


class Map(Node):
    name: Name
    unit: Unit
    notes: Notes
    leading: tuple[Declaration, ...]
    goal: Goal
    places: tuple[Row, ...]
    stretches: tuple[Row, ...]
    trailing: tuple[Declaration, ...]


class Modifier(Node):
    label: Text
    bonus: Bonus | Automatic
    rolls: tuple[Name, ...] | None
    against_holder: str | None
    guard: Guard | None


class Allowance(Node):
    offer: Name
    givers: Expression | None
    options: tuple[Limit | Asking, ...]
    rolls: tuple[Name, ...] | None
    guard: Guard | None


class Check(Node):
    word: Literal["check", "contest"]
    heading: Heading
    notes: Notes
    dice: Expression
    target: Expression | None
    lines: tuple[Modifier | Allowance | Outcome, ...]


class Offer(Node):
    heading: Heading
    notes: Notes
    requirements: tuple[Expression | Once, ...]
    most: Expression | None
    bonus: Bonus
    afterwards: str | None
    cost: Block


class Table(Node):
    heading: Heading
    dice: Expression
    notes: Notes
    rows: tuple[Row, ...]


class Procedure(Node):
    word: Literal["rule", "action", "GM action", "phase"]
    heading: Heading
    body: Body


class Setup(Node):
    body: Body


class Round(Node):
    body: Body


class Ending(Node):
    body: Body


class Hook(Node):
    word: Literal["before", "after"]
    procedure: Name
    body: Body


class Trigger(Node):
    condition: Expression
    body: Body


class Ranking(Node):
    teams: Expression
    keys: tuple[Key, ...] | None


class Display(Node):
    word: Literal["standings", "results", "rolls"]
    fields: tuple[Name, ...]
    things: Expression | None


class Title(Node):
    name: Name
    holders: Expression
    notes: Notes


class Preference(Node):
    choice: Expression
    question: Name | None
    guard: Guard | None


class Strategy(Node):
    name: Name
    notes: Notes
    preferences: tuple[Preference, ...]


class Rolling(Node):
    totals: tuple[Expression, ...]


class Scripted(Node):
    word: Literal["answering", "refusing", "drawing"]
    text: Text


class Trial(Node):
    steps: Block
    script: tuple[Rolling | Scripted, ...] | None


class Expectation(Node):
    condition: Expression


class ListExpectation(Node):
    actual: Expression
    expected: tuple[Expression, ...]


class Example(Node):
    title: Text
    notes: Notes
    teams: tuple[Name, ...] | None
    givens: SheetEntries
    steps: tuple[Trial | Expectation | ListExpectation, ...]


Declaration = (
    (Game | Library | Use | Ruling | OptionalRule | Replacement | Removal)
    | (Setting | Definition | Ladder | Kind | Extension | ReadyTeam | Route | Map)
    | (Features | Deck | Hands | Chart)
    | (Check | Offer | Modifier | Allowance | Outcome | Table)
    | (Procedure | Setup | Round | Ending | Hook | Trigger)
    | (Ranking | Display | Title | Strategy | Example)
)
