"""Python for the statements that ask something."""

from typing import assert_never

from racedsl.engine.generate.changes import bounds, write_change, write_triggers
from racedsl.engine.generate.expressions import code, sort_key
from racedsl.engine.generate.rolls import prospect_code
from racedsl.engine.generate.writer import Frame, Writer
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Basic, ListOf
from racedsl.model.reads import reads_of


def menu_code(w: Writer, menu: s.Menu, frame: Frame) -> str:
    """Python that gives the chosen action."""
    w.menus.append(menu)
    number, team = len(w.menus) - 1, code(w, menu.team, frame)
    if w.narrated:
        audience = w.constant(Audience.TEAM if menu.secret else Audience.EVERYONE)
        return f"g.choose_action({number}, {team}, {audience})"
    return f"{team}.menus[{number}]({team})"


def write_ask(w: Writer, ask: s.Ask, frame: Frame, following: s.Statement | None) -> Frame:
    variable, form = ask.variable, ask.form
    settings = {
        "name": w.constant(variable.name),
        "prompt": code(w, ask.prompt, frame) if ask.prompt else w.constant(_plain_prompt(ask)),
        "team": code(w, ask.team, frame) if ask.team else "None",
        "gm_answers": str(ask.gm_answers),
        "audience": w.constant(variable.audience),
    }
    if ask.usually:
        settings["usually"] = code(w, ask.usually, frame)
    item_type = (
        variable.type.item
        if isinstance(form, s.SomeOf) and isinstance(variable.type, ListOf)
        else variable.type
    )
    label = f"lambda option: shown(option, {w.constant(item_type)})"
    name = w.fresh("answer")
    after = frame.knowing({variable: name})
    # A check that comes straight after the answer has odds for each option.
    prospects = (
        prospect_code(w, following, after, "''") if w.narrated and isinstance(following, s.Make) else "[]"
    )
    details = f"lambda {name}: describe(g, {name}, {prospects})"
    match form:
        case s.OneOf():
            kind = "PickOne"
            settings |= {"options": code(w, form.options, frame), "label": label, "details": details}
        case s.YesOrNo():
            kind = "PickOne"
            label = f"lambda option: shown(option, {w.constant(Basic.YES_NO)})"
            settings = (
                {"usually": "False"}
                | settings
                | {"options": "[True, False]", "label": label, "details": details}
            )
        case s.SomeOf():
            kind = "PickSome"
            most = code(w, form.count, frame)
            settings |= {"options": code(w, form.options, frame), "label": label, "most": most}
            settings |= {
                "fewest": most if form.exactly else "0",
                "details": "lambda option: describe(g, option, [])",
            }
        case s.NumberFrom():
            kind = "PickNumber"
            low, high = code(w, form.low, frame), code(w, form.high, frame)
            settings |= {"low": low, "high": high}
            settings["prospects"] = f"lambda: numbered_prospects({low}, {high}, lambda {name}: {prospects})"
        case s.FreeText():
            kind = "WriteText"
        case _:
            assert_never(form)
    w.line(f"{name} = g.ask({_posed(kind, settings)})")
    return after


def _plain_prompt(ask: s.Ask) -> str:
    name = ask.variable.name
    return f"{name}?" if isinstance(ask.form, s.YesOrNo) else f"Choose {name}."


def write_share(w: Writer, share: s.Share, frame: Frame) -> None:
    field, team = share.field, code(w, share.team, frame)
    slot = w.slot(field)
    floor = bounds(w, "holder", field)[0] or "0"
    spare = f"holder.{slot}" + f" - {floor}" * (floor != "0")

    def key_of(split: s.Split) -> str:
        match split.keys:
            case (x.Key("most", x.FieldRead(owner=x.Item()) as read),) if (
                read.field is field and floor == "0"
            ):
                return "None"
        return sort_key(w, share.holders, split.keys, frame)

    splits = (f"{w.constant(split.name)}: {key_of(split)}" for split in share.splits)
    settings = {
        "name": w.constant(field.name),
        "prompt": w.constant(f"Who loses {field.name}?"),
        "team": team,
        "audience": "None",
        "amount": code(w, share.amount, frame),
        "room": f"{{holder: spare for holder in {code(w, share.holders, frame)} if (spare := {spare}) > 0}}",
        "slot": repr(slot),
        "splits": f"{{{', '.join(splits)}}}",
    }
    w.line(f"pose = {_posed('ShareOut', settings)}")
    w.line("shares = g.ask(pose)")
    if w.narrated:
        w.line("question = pose()")
    with w.block("for holder, points in shares.items()"):
        write_change(w, "holder", field, f"holder.{slot} - points", told=False)
    if w.narrated:
        w.line(f"narrator.shared(question, shares, {w.constant(field.audience)})")
    write_triggers(w, team if reads_of(share.holders).local else None, [field])


def _posed(kind: str, settings: dict[str, str]) -> str:
    """A function that makes the question, so that it can be asked afresh after the GM acts."""
    return f"lambda: {kind}({', '.join(f'{key}={value}' for key, value in settings.items())})"
