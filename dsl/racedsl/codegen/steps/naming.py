"""Python for the statements that name a value for the lines below them."""

from typing import assert_never

from racedsl.codegen.expressions import code, team_code
from racedsl.codegen.rolls.checks import write_attempt
from racedsl.codegen.rolls.draws import Purpose, write_draw
from racedsl.codegen.rolls.sides import side_of
from racedsl.codegen.secrecy import secrets_ending, write_secret_condition, write_secret_value
from racedsl.codegen.steps.cards import deal_code
from racedsl.codegen.steps.questions import vote_code
from racedsl.codegen.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, ListOf
from racedsl.runtime.counts import Result

Naming = s.Let | s.Roll | s.RollSymbols | s.PickAtRandom | s.Hold | s.Vote | s.Deal


def write_naming(w: Writer, step: Naming, frame: Frame) -> Frame:
    name = w.fresh("named")
    after = frame.knowing({step.variable: name}) if step.variable else frame
    if step.variable and step.variable.faces:
        after = after.knowing({step.variable.faces: w.fresh("faces")})
    with secrets_ending(w):
        write_secret_value(w, step, team_code(w, frame))
        write_secret_condition(w, step, team_code(w, frame))
        _write_value(w, step, name, after)
    if step.variable and step.variable.audience:
        _write_guess(w, step, after)
    return after


def _write_value(w: Writer, step: Naming, name: str, frame: Frame) -> None:
    match step:
        case s.Let(value=value):
            grows = value.type is Basic.NUMBER and isinstance(value, x.Operation)
            w.line(f"{name} = {'sized_number' * grows}({code(w, value, frame)})")
        case s.Roll() | s.RollSymbols():
            write_roll(w, step, frame)
        case s.PickAtRandom():
            w.line(f"{name} = {_chance_code(w, step, frame)}")
            _tell_chance(w, step.variable, "", frame)
        case s.Vote():
            w.line(f"{name} = {vote_code(w, step, frame)}")
        case s.Deal(variable=variable):
            one = variable and not isinstance(variable.type, ListOf)
            w.line(f"{name} = {deal_code(w, step, frame)}{'[0]' if one else ''}")
        case s.Hold():
            side = side_of(w, step, "entrant")
            with w.block("def enter(entrant)"):
                w.count(Result(step.check, "entered"))
                w.spend([step])
                w.line(f"return {write_attempt(w, side, None, {})}")
            entrants = code(w, step.entrants, frame)
            w.line(f"{name} = hold_contest(g, {entrants}, enter)")
        case _:
            assert_never(step)


def _write_guess(w: Writer, step: Naming, frame: Frame) -> None:
    """How a bot that looks ahead makes up this secret."""
    variable = step.variable
    assert variable
    name = frame.variables[variable]
    names = [name, *([frame.variables[variable.faces]] if variable.faces else [])]
    match step:
        case s.Let(value=value):
            guess = f"[{code(w, value, frame)}]"
        case s.Roll(dice=dice):
            guess = f"total_and_faces(g, {code(w, dice, frame)})[:{len(names)}]"
        case s.RollSymbols() | s.PickAtRandom():
            guess = f"[{_chance_code(w, step, frame)}]"
        case s.Deal():
            guess = f"[g.redealt({name})]"
        case s.Hold() | s.Vote():
            return
    w.hide(names, team_code(w, frame), str(variable.audience is Audience.TEAM), guess)


def _chance_code(w: Writer, step: s.RollSymbols | s.PickAtRandom, frame: Frame) -> str:
    if isinstance(step, s.PickAtRandom):
        return f"pick_at_random(g, {code(w, step.options, frame)})"
    count = code(w, step.count, frame) if step.count else 1
    rolled = f"roll_symbols(g, {w.constant(step.die)}, {count}, {team_code(w, frame)})"
    return rolled if step.count else f"{rolled}[0]"


def write_roll(w: Writer, roll: s.Roll | s.RollSymbols, frame: Frame) -> None:
    """The frame knows the roll's name already, so that this serves for a reroll too."""
    variable = roll.variable
    name = frame.variables[variable]
    if isinstance(roll, s.RollSymbols):
        w.line(f"{name} = {_chance_code(w, roll, frame)}")
        _tell_chance(w, variable, roll.die.name, frame)
        return
    about = team_code(w, frame)
    purpose = Purpose(variable.name, about)
    write_draw(w, code(w, roll.dice, frame), name, purpose, faces=bool(variable.faces))
    if variable.faces:
        w.line(f"{frame.variables[variable.faces]} = throw.faces()")
    w.tell("Rolled", w.constant(variable.name), "dice", "throw", about=about)


def _tell_chance(w: Writer, variable: x.Variable, die: str, frame: Frame) -> None:
    result = f"shown({frame.variables[variable]}, {w.constant(variable.type)})"
    told = w.constant(variable.name), result, w.constant(die)
    w.tell("Chanced", *told, about=team_code(w, frame))
