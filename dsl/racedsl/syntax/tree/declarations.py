"""Declarations."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from racedsl.syntax.tree.expressions import Expression, Name, Number, Text
from racedsl.syntax.tree.fields import FieldReplacement, KindLine, SheetEntries, SheetNames, SheetRows
from racedsl.syntax.tree.node import Node
from racedsl.syntax.tree.parts import (
    Advantage,
    Automatic,
    Beside,
    Bonus,
    Guard,
    Heading,
    Input,
    Key,
    Notes,
    Once,
    Row,
    Ruling,
    Unit,
)
from racedsl.syntax.tree.statements import Asking, Block, Body, Outcome


@dataclass(frozen=True, eq=False)
class Game(Node):
    title: Text
    fewest: Number
    most: Number | None
    players: str
    notes: Notes


@dataclass(frozen=True, eq=False)
class Library(Node):
    title: Text
    notes: Notes


@dataclass(frozen=True, eq=False)
class Use(Node):
    file: Text


@dataclass(frozen=True, eq=False)
class Accent(Node):
    colour: Text


@dataclass(frozen=True, eq=False)
class OptionalRule(Node):
    name: Name
    on_by_default: str | None
    notes: Notes
    declarations: tuple[Declaration, ...]


@dataclass(frozen=True, eq=False)
class Replacement(Node):
    declaration: Declaration


@dataclass(frozen=True, eq=False)
class Removal(Node):
    names: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class Usual(Node):
    name: Name
    value: Expression


@dataclass(frozen=True, eq=False)
class Seating(Node):
    names: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class Limit(Node):
    word: Literal["most", "least"]
    value: Expression


@dataclass(frozen=True, eq=False)
class Setting(Node):
    name: Name
    value: Expression
    limits: tuple[Limit, ...]
    notes: Notes


@dataclass(frozen=True, eq=False)
class Definition(Node):
    name: Name
    inputs: tuple[Input, ...]
    value: Expression
    notes: Notes


@dataclass(frozen=True, eq=False)
class Ladder(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Die(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Chart(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Feature(Node):
    name: Name
    notes: Notes
    lines: tuple[Modifier | Allowance | Outcome | Hook | FieldReplacement, ...]


@dataclass(frozen=True, eq=False)
class Features(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...] | None
    features: tuple[Feature, ...]


@dataclass(frozen=True, eq=False)
class Deck(Node):
    name: Name
    kind: Name
    notes: Notes
    crossed: tuple[Name, ...] | None
    rows: tuple[Row, ...] | None


@dataclass(frozen=True, eq=False)
class MoreCards(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Addition(Node):
    part: Ladder | Features | MoreCards | ReadyTeam


@dataclass(frozen=True, eq=False)
class Hands(Node):
    name: Name
    size: Number
    rank: Name
    wraps: str | None
    notes: Notes
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class PatternPart(Node):
    count: Number
    in_a_row: str | None
    alike: Name | None


@dataclass(frozen=True, eq=False)
class Kind(Node):
    name: Name
    notes: Notes
    lines: tuple[KindLine, ...]


@dataclass(frozen=True, eq=False)
class Extension(Node):
    kind: Name
    side_stat: Name | None
    side: Name | None
    notes: Notes
    lines: tuple[KindLine, ...]


@dataclass(frozen=True, eq=False)
class ReadyTeam(Node):
    name: Name
    notes: Notes
    condition: Expression | None
    played_by_gm: str | None
    strategy: Name | None
    entries: SheetEntries


@dataclass(frozen=True, eq=False)
class Scatter(Node):
    name: Text
    gap: Expression


@dataclass(frozen=True, eq=False)
class Route(Node):
    name: Name
    unit: Unit
    notes: Notes
    leading: tuple[Declaration, ...]
    places: tuple[Row, ...]
    scatter: Scatter | None
    trailing: tuple[Declaration, ...]


@dataclass(frozen=True, eq=False)
class Goal(Node):
    start: Name
    visits: tuple[Name, ...] | None
    finish: Name


@dataclass(frozen=True, eq=False)
class Map(Node):
    name: Name
    unit: Unit
    notes: Notes
    leading: tuple[Declaration, ...]
    goal: Goal
    places: tuple[Row, ...]
    stretches: tuple[Row, ...]
    trailing: tuple[Declaration, ...]


@dataclass(frozen=True, eq=False)
class Board(Node):
    name: Name
    size: Expression
    laps: Expression | None
    notes: Notes
    leading: tuple[Declaration, ...]
    spaces: tuple[Row, ...] | None
    trailing: tuple[Declaration, ...]


Course = Route | Map | Board


@dataclass(frozen=True, eq=False)
class Modifier(Node):
    label: Text
    bonus: Bonus | Automatic | Advantage
    rolls: tuple[Name, ...] | None
    against_holder: str | None
    guard: Guard | None


@dataclass(frozen=True, eq=False)
class Allowance(Node):
    offer: Name
    givers: Expression | None
    options: tuple[Limit | Asking, ...]
    rolls: tuple[Name, ...] | None
    guard: Guard | None


@dataclass(frozen=True, eq=False)
class Target(Node):
    at_most: str | None
    value: Expression


@dataclass(frozen=True, eq=False)
class Grade(Node):
    result: Literal["success", "failure"]
    name: Name | None
    guard: Guard | None


@dataclass(frozen=True, eq=False)
class Check(Node):
    word: Literal["check", "contest"]
    heading: Heading
    notes: Notes
    dice: Expression
    target: Target | None
    lines: tuple[Grade | Modifier | Allowance | Outcome, ...]


@dataclass(frozen=True, eq=False)
class FreshRoll(Node):
    below: Expression | None


@dataclass(frozen=True, eq=False)
class Offer(Node):
    heading: Heading
    notes: Notes
    requirements: tuple[Expression | Once | Beside, ...]
    most: Expression | None
    bonus: Bonus | FreshRoll | Advantage
    afterwards: Literal["after a failure", "after any roll"] | None
    cost: Block


@dataclass(frozen=True, eq=False)
class Table(Node):
    heading: Heading
    dice: Expression
    notes: Notes
    rows: tuple[Row, ...]


@dataclass(frozen=True, eq=False)
class Procedure(Node):
    word: Literal["rule", "action", "GM action", "phase"]
    heading: Heading
    body: Body


@dataclass(frozen=True, eq=False)
class Setup(Node):
    body: Body


@dataclass(frozen=True, eq=False)
class Round(Node):
    body: Body


@dataclass(frozen=True, eq=False)
class Ending(Node):
    body: Body


@dataclass(frozen=True, eq=False)
class Hook(Node):
    word: Literal["before", "after"]
    procedure: Name
    body: Body


@dataclass(frozen=True, eq=False)
class Trigger(Node):
    condition: Expression
    body: Body


@dataclass(frozen=True, eq=False)
class Ranking(Node):
    teams: Expression
    keys: tuple[Key, ...]


@dataclass(frozen=True, eq=False)
class Display(Node):
    word: Literal["standings", "results", "rolls"]
    fields: tuple[Name, ...]
    things: Expression | None


@dataclass(frozen=True, eq=False)
class Title(Node):
    name: Name
    holders: Expression
    notes: Notes


@dataclass(frozen=True, eq=False)
class Preference(Node):
    choice: Expression
    question: Name | None
    guard: Guard | None


@dataclass(frozen=True, eq=False)
class Strategy(Node):
    name: Name
    notes: Notes
    preferences: tuple[Preference, ...]


@dataclass(frozen=True, eq=False)
class Rolling(Node):
    totals: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Showing(Node):
    faces: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Scripted(Node):
    word: Literal["answering", "refusing", "drawing"]
    text: Text


@dataclass(frozen=True, eq=False)
class Trial(Node):
    steps: Block
    script: tuple[Rolling | Showing | Scripted, ...] | None


@dataclass(frozen=True, eq=False)
class Expectation(Node):
    condition: Expression


@dataclass(frozen=True, eq=False)
class ListExpectation(Node):
    actual: Expression
    expected: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class GivenTeams(Node):
    names: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class GivenValue(Node):
    stat: Expression
    value: Expression


GivenLine = GivenValue | SheetNames | SheetRows


@dataclass(frozen=True, eq=False)
class Example(Node):
    title: Text
    notes: Notes
    givens: tuple[GivenTeams | GivenLine, ...]
    steps: tuple[Trial | Expectation | ListExpectation, ...]


Declaration = (
    (Game | Library | Use | Accent | Ruling | OptionalRule | Replacement | Removal | Addition)
    | (Usual | Seating)
    | (Setting | Definition | Ladder | Die | Kind | Extension | ReadyTeam | Course)
    | (Features | Deck | Hands | Chart)
    | (Check | Offer | Modifier | Allowance | Outcome | Table)
    | (Procedure | Setup | Round | Ending | Hook | Trigger)
    | (Ranking | Display | Title | Strategy | Example)
)
