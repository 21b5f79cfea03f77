"""Declarations."""

from __future__ import annotations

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


class Game(Node):
    title: Text
    fewest: Number
    most: Number | None
    players: str
    notes: Notes


class Library(Node):
    title: Text
    notes: Notes


class Use(Node):
    file: Text


class Accent(Node):
    colour: Text


class OptionalRule(Node):
    name: Name
    on_by_default: str | None
    notes: Notes
    declarations: tuple[Declaration, ...]


class Replacement(Node):
    declaration: Declaration


class Removal(Node):
    names: tuple[Name, ...]


class Usual(Node):
    name: Name
    value: Expression


class Seating(Node):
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


class Die(Node):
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


class MoreCards(Node):
    name: Name
    notes: Notes
    rows: tuple[Row, ...]


class Addition(Node):
    part: Ladder | Features | MoreCards | ReadyTeam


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
    side_stat: Name | None
    side: Name | None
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


class Board(Node):
    name: Name
    size: Expression
    laps: Expression | None
    notes: Notes
    leading: tuple[Declaration, ...]
    spaces: tuple[Row, ...] | None
    trailing: tuple[Declaration, ...]


Course = Route | Map | Board


class Modifier(Node):
    label: Text
    bonus: Bonus | Automatic | Advantage
    rolls: tuple[Name, ...] | None
    against_holder: str | None
    guard: Guard | None


class Allowance(Node):
    offer: Name
    givers: Expression | None
    options: tuple[Limit | Asking, ...]
    rolls: tuple[Name, ...] | None
    guard: Guard | None


class Target(Node):
    at_most: str | None
    value: Expression


class Grade(Node):
    result: Literal["success", "failure"]
    name: Name | None
    guard: Guard | None


class Check(Node):
    word: Literal["check", "contest"]
    heading: Heading
    notes: Notes
    dice: Expression
    target: Target | None
    lines: tuple[Grade | Modifier | Allowance | Outcome, ...]


class FreshRoll(Node):
    below: Expression | None


class Offer(Node):
    heading: Heading
    notes: Notes
    requirements: tuple[Expression | Once | Beside, ...]
    most: Expression | None
    bonus: Bonus | FreshRoll | Advantage
    afterwards: Literal["after a failure", "after any roll"] | None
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
    keys: tuple[Key, ...]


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


class Showing(Node):
    faces: tuple[Expression, ...]


class Scripted(Node):
    word: Literal["answering", "refusing", "drawing"]
    text: Text


class Trial(Node):
    steps: Block
    script: tuple[Rolling | Showing | Scripted, ...] | None


class Expectation(Node):
    condition: Expression


class ListExpectation(Node):
    actual: Expression
    expected: tuple[Expression, ...]


class GivenTeams(Node):
    names: tuple[Name, ...]


class GivenValue(Node):
    stat: Expression
    value: Expression


GivenLine = GivenValue | SheetNames | SheetRows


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
