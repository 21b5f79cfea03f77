"""Statements."""

from __future__ import annotations

from typing import Literal

from racedsl.syntax.tree.expressions import Expression, Name, Text
from racedsl.syntax.tree.node import Node
from racedsl.syntax.tree.parts import Argument, Beside, Guard, Key, Notes, Once


class Call(Node):
    name: Name
    arguments: tuple[Argument, ...]


class Make(Node):
    call: Call
    roller: Expression | None


class Outcome(Node):
    result: str | tuple[Name, ...]
    """Words such as "a tie" or "any other success", or the names of grades."""
    rolls: tuple[Name, ...] | None
    guard: Guard | None
    block: Block


class Lasting(Node):
    rounds: Expression


class Assign(Node):
    target: Expression
    value: Expression
    lasting: Lasting | None


class Add(Node):
    amount: Expression
    target: Expression
    lasting: Lasting | None


class Subtract(Node):
    amount: Expression
    target: Expression
    lasting: Lasting | None


class Climb(Node):
    word: Literal["raise", "lower"]
    target: Expression
    amount: Expression
    lasting: Lasting | None


class Let(Node):
    name: Name
    value: Expression


class Roll(Node):
    dice: Expression
    name: Name


class RollSeveral(Node):
    count: Expression
    die: Name
    name: Name


class Reroll(Node):
    name: Name


class PickAtRandom(Node):
    name: Name
    options: Expression


class RollOn(Node):
    call: Call


class Move(Node):
    back: str | None
    distance: Expression


class MoveToward(Node):
    distance: Expression
    other: Expression


class Halt(Node):
    pass


class Stops(Node):
    condition: Expression | None


class MoveToStop(Node):
    back: str | None
    distance: Expression
    stops: Stops


class GoTo(Node):
    space: Expression


class Clear(Node):
    pass


class Say(Node):
    word: Literal["say", "reveal"]
    text: Text
    audience: Literal["privately", "to GM"] | None


class Prose(Node):
    text: Text


class Reveal(Node):
    secret: Name


class Hold(Node):
    contest: Name
    entrants: Expression
    name: Name


class Deal(Node):
    up_to: str | None
    count: Expression
    source: Expression
    target: Expression
    name: Name | None


class Put(Node):
    things: Expression
    source: Expression | None
    after: Expression | None
    target: Expression
    lasting: Lasting | None


class Take(Node):
    things: Expression
    target: Expression


class Gather(Node):
    zone: Expression


class Play(Node):
    card: Expression


class Skip(Node):
    pass


class EndTurn(Node):
    pass


class LoseTurns(Node):
    count: Expression | None


class Finish(Node):
    pass


class DropOut(Node):
    reason: Text


class EndGame(Node):
    ending: Text | None
    winners: Expression | None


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


class AnswerAmong(Node):
    name: Name
    answers: tuple[Expression, ...]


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
    form: OneOf | SomeOf | Forming | NumberFrom | AnswerAs | AnswerAmong | ForEach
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
    teams: Expression | None
    order: Literal["in turn", "in any order", "at once"] | None
    keys: tuple[Key, ...] | None
    block: Block


class Each(Node):
    name: Name
    source: Expression
    keys: tuple[Key, ...] | None
    block: Block


class Focus(Node):
    subject: Expression
    block: Block


class Repeat(Node):
    times: Expression
    block: Block


class RepeatUntil(Node):
    condition: Expression | Literal["turn ends"]
    block: Block


class Every(Node):
    rounds: Expression
    block: Block


Statement = (
    (Call | Make | Outcome | Assign | Add | Subtract | Climb | Let | Say | Prose)
    | (Roll | RollSeveral | Reroll | PickAtRandom | RollOn)
    | (
        Move
        | MoveToStop
        | MoveToward
        | Halt
        | GoTo
        | Clear
        | EndTurn
        | LoseTurns
        | Finish
        | DropOut
        | EndGame
    )
    | (Reveal | Hold | Deal | Put | Take | Gather | Play | Skip)
    | (Menu | Question | Vote | Share)
    | (Branch | EachTeam | Each | Focus | Repeat | RepeatUntil | Every)
)
Block = tuple[Statement, ...]


class Body(Node):
    notes: Notes
    requirements: tuple[Expression | Once | Beside, ...]
    steps: Block
