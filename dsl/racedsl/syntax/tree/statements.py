"""Statements."""

from __future__ import annotations

from typing import Literal

from racedsl.syntax.tree.expressions import Expression, Name, Text
from racedsl.syntax.tree.node import Node
from racedsl.syntax.tree.parts import Argument, Guard, Key, Notes, Once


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
