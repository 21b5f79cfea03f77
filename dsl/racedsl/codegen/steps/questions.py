"""Python for the statements that ask something."""

from typing import assert_never

from racedsl.analysis.effects import values_in
from racedsl.analysis.reads import reads_of
from racedsl.analysis.walk import parts_of
from racedsl.codegen.expressions import code, sort_key, team_code
from racedsl.codegen.rolls.odds import prospect_code
from racedsl.codegen.secrecy import secrets_ending, write_secret_value
from racedsl.codegen.steps.changes import (
    bounds,
    write_change,
    write_crossing,
    write_staleness,
    write_triggers,
)
from racedsl.codegen.writer import Frame, Writer
from racedsl.diagnostics.problems import listed
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Field, Kind, Ladder, ListOf, Type
from racedsl.model.ruleset import Strategy


def menu_code(w: Writer, menu: s.Menu, frame: Frame) -> str:
    """Python that gives the chosen action."""
    number = w.menus.setdefault(menu, len(w.menus))
    team, actor = code(w, menu.team, frame), code(w, menu.subject, frame)
    if w.narrated:
        prompt = code(w, menu.prompt, frame) if menu.prompt else None
        return f"g.choose_action({number}, {team}, {actor}, {prompt}, {menu in w.secrets.unsure})"
    return f"{team}.menus[{number}]({actor})"


def write_ask(w: Writer, ask: s.Ask, frame: Frame, following: s.Statement | None) -> Frame:
    variable, form = ask.variable, ask.form
    settings = {
        "name": w.constant(variable.name),
        "prompt": code(w, ask.prompt, frame) if ask.prompt and w.narrated else w.constant(_plain_prompt(ask)),
        "team": code(w, ask.team, frame) if ask.team else "None",
        "gm_answers": str(ask.gm_answers),
    }
    if _tells_answer(following, ask):
        settings["audience"] = "None"
    if ask in w.secrets.unsure and not ask.gm_answers:
        settings["unsure"] = "True"
    if w.narrated and ask not in w.quiet_openings:
        read = reads_of(*values_in(form))
        settings["told_of_none"] = w.constant(
            Audience.GM if read.audience and ask.gm_answers else read.audience
        )
    if ask.about:
        settings["about"] = code(w, ask.about, frame)
    if ask.usually:
        settings["usually"] = code(w, ask.usually, frame)
    item_type = (
        variable.type.item
        if isinstance(form, s.SomeOf | s.Forming) and isinstance(variable.type, ListOf)
        else variable.type
    )
    label = _label(w, item_type)
    name = w.fresh("answer")
    after = frame.knowing({variable: name})
    # A check that comes straight after the answer has odds for each option.
    prospects = (
        prospect_code(w, following, after, "''") if w.narrated and isinstance(following, s.Make) else "[]"
    )
    details = _details(w, item_type, name, prospects)
    if w.narrated and w.ruled and prospects == "[]" and not _rests_on_secrets(w, ask):
        settings["plain"] = "True"
    match form:
        case s.OneOf():
            kind = "PickOne"
            settings |= {"options": code(w, form.options, frame), "label": label, "details": details}
        case s.YesOrNo():
            kind = "yes_or_no"
            settings["details"] = details
        case s.SomeOf():
            kind, most = "PickSome", code(w, form.count, frame)
            settings |= _listing(w, code(w, form.options, frame), item_type)
            settings |= {"most": most, "fewest": most if form.exactly else "0"}
        case s.Forming():
            kind = "PickCards"
            settings |= _listing(w, code(w, form.options, frame), item_type)
            settings |= {"patterns": str(form.patterns), "ranking": w.name("hands", form.hands)}
        case s.NumberFrom():
            kind = "PickNumber"
            low, high = code(w, form.low, frame), code(w, form.high, frame)
            settings |= {"low": low, "high": high}
            settings["prospects"] = f"lambda: numbered_prospects({low}, {high}, lambda {name}: {prospects})"
        case s.FreeText():
            kind = "WriteText"
        case _:
            assert_never(form)
    with secrets_ending(w):
        write_secret_value(w, ask, team_code(w, frame))
        w.line(f"{name} = {_asked(w, kind, settings)}")
    if isinstance(form, s.OneOf | s.YesOrNo | s.NumberFrom):
        if ask not in w.counters.questions:
            w.counters.questions.append(ask)
        w.line(f"answered[{w.counters.questions.index(ask)}][{name}] += 1")
    if variable.audience:
        shared = str(variable.audience is Audience.TEAM and not ask.gm_answers)
        w.hide([name], settings["team"], shared, f"[({_posed(kind, settings)})().at_random(g.luck)]")
    return after


def _rests_on_secrets(w: Writer, ask: s.Ask) -> bool:
    preferences = (each for strategy in w.ruleset.strategies for each in strategy.preferences)
    parts = [ask.prompt, ask.usually, *parts_of(ask.form)]
    for preference in (each for each in preferences if each.question == ask.variable.name):
        parts += preference.choice, preference.guard and preference.guard.condition
    return bool(reads_of(*(each for each in parts if isinstance(each, x.Expression))).audience)


def _asked(w: Writer, kind: str, settings: dict[str, str]) -> str:
    """Python that gives the answer. A bot that picks one of a list for its team needs no Question."""
    in_full = f"g.ask({_posed(kind, settings)})"
    if w.narrated or kind != "PickOne" or settings["team"] == "None" or settings.get("gm_answers") == "True":
        return in_full
    given = (settings.get(each, "None") for each in ("team", "name", "options", "usually", "about"))
    return f"quick_pick(g, {', '.join(given)}) if quick else {in_full}"


def _tells_answer(following: s.Statement | None, ask: s.Ask) -> bool:
    """Whether the next step logs the thing chosen anyway."""
    match following:
        case s.Put(things=chosen, target=target) | s.Assign(value=chosen, target=x.FieldRead() as target):
            # Under another team's name, the log would not say whose choice it was.
            is_thing = isinstance(ask.variable.type, Kind) and (
                ask.variable is chosen or not ask.variable.type.is_team
            )
            return is_thing and ask.variable in (chosen, target.owner) and not target.field.quiet
    return False


def _label(w: Writer, type_: Type) -> str:
    return f"lambda option: shown(option, {w.constant(type_)})"


def _details(w: Writer, type_: Type, name: str = "option", prospects: str = "[]") -> str:
    return f"lambda {name}: describe(g, {name}, {w.constant(type_)}, {prospects})"


def _listing(w: Writer, options: str, type_: Type) -> dict[str, str]:
    return {"options": options, "label": _label(w, type_), "details": _details(w, type_)}


def _plain_prompt(ask: s.Ask) -> str:
    match ask.form:
        case s.YesOrNo():
            return f"{ask.variable.name}?"
        case s.Forming(hands=hands, patterns=patterns):
            return f"Which cards? They must make {listed((hands.rungs[each] for each in patterns), 'or')}."
    return f"Choose {ask.variable.name}."


def write_loadout(w: Writer, field: Field) -> None:
    """Each team picks before set-up. A bot keeps what its sheet gives."""
    ladder = field.type.item if isinstance(field.type, ListOf) else None
    assert isinstance(ladder, Ladder)
    picked = f"team.{w.slot(field)}"
    settings = _listing(w, str(list(range(len(ladder.rungs)))), ladder) | {
        "name": w.constant(field.name),
        "prompt": w.constant(f"Pick your {field.name}."),
        "team": "team",
        "audience": w.constant(field.audience),
        "secret": str(bool(field.audience)),
        **dict.fromkeys(("fewest", "most"), str(field.pick)),
        "usually": picked,
        "settled": f"bool({picked})",
    }
    with w.block(
        f"for team, picks in g.together(lambda team: g.ask({_posed('PickSome', settings)}), g.teams)"
    ):
        write_change(w, "team", field, "picks")


def write_ask_each(w: Writer, ask: s.AskEach, frame: Frame) -> str:
    """Ask, and give the name of the answers, which `write_settings` then applies."""
    picks, ladder = w.fresh("picks"), ask.field.type
    assert isinstance(ladder, Ladder)
    options = (
        f"without({list(range(len(ladder.rungs)))}, {f'[*{picks}.values()]' if ask.different else None})"
    )
    settings = _listing(w, options, ladder) | {
        "name": w.constant(ask.field.name),
        "prompt": f"{w.constant(f'{ask.field.name} for ')} + str(thing) + '?'",
        "team": code(w, ask.team, frame),
        "about": "thing",
        "secret": str(bool(ask.field.audience)),
        "unsure": str(ask in w.secrets.unsure),
        "audience": "None",
    }
    w.line(f"{picks} = {{}}")
    w.line(f"for thing in {code(w, ask.things, frame)}: {picks}[thing] = {_asked(w, 'PickOne', settings)}")
    return picks


def write_settings(w: Writer, ask: s.AskEach, picks: str, frame: Frame) -> bool:
    field = ask.field
    with w.block(f"for thing, rung in {picks}.items()"):
        write_change(w, "thing", field, "rung")
        told = (
            f"{w.constant(f'{field.name} for ')} + str(thing)",
            f"shown(rung, {w.constant(field.type)})",
            "False",
        )
        w.tell("Answered", *told, about=code(w, ask.team, frame), audience=field.audience)
    return write_triggers(w, None, [field])


def vote_code(w: Writer, vote: s.Vote, frame: Frame) -> str:
    name = vote.variable.name
    prompt = code(w, vote.prompt, frame) if vote.prompt else w.constant(f"Vote for {name}.")
    lists = f"{code(w, vote.voters, frame)}, {code(w, vote.candidates, frame)}"
    tie_break = sort_key(w, vote.candidates, [vote.tie_break], frame)
    return f"hold_vote(g, {w.constant(name)}, {prompt}, {lists}, {tie_break})"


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
        "unsure": str(share in w.secrets.unsure),
        "amount": code(w, share.amount, frame),
        "room": f"{{holder: spare for holder in {code(w, share.holders, frame)} if (spare := {spare}) > 0}}",
        "slot": repr(slot),
        "splits": f"{{{', '.join(splits)}}}",
    }
    if w.narrated:
        w.line(f"pose = {_posed('ShareOut', settings)}")
        w.line("shares = g.ask(pose)")
        w.line("question = pose()")
        points = "each_point(shares)"
    else:
        w.line(f"holders = {code(w, share.holders, frame)}")
        levels = {split.name: key_of(split) == "None" for split in share.splits}
        levellers = frozenset(each.name for each in w.ruleset.strategies if _always_levels(each, levels))
        needed = f"None if {team}.bot.name in {w.constant(levellers)} else {settings['splits']}"
        room = f"[{spare if bounds(w, 'holder', field)[0] else f'max(0, {spare})'} for holder in holders]"
        quickly = f"quick_share(g, {team}, {settings['amount']}, holders, {room}, {slot!r}, {needed})"
        points = f"{quickly} if quick else each_point(g.ask({_posed('ShareOut', settings)}))"
    w.changed.add(field)
    is_own = reads_of(share.holders).local and field.kind.member
    with w.block(f"for holder in {points}"):
        w.line(f"holder.{slot} -= 1")
        just_under = (f"holder.{slot} == {at - 1}" for at in sorted(w.caches.thresholds[field]))
        # Trying out splits for a person may have left derived stats as they would be after one.
        write_crossing(w, "holder", field, "True" if w.narrated else " or ".join(just_under))
        if not is_own:
            write_staleness(w, "holder", field)
    if is_own:
        write_staleness(w, team, field, is_team=True)
    if w.narrated:
        w.line(f"narrator.shared(question, shares, {w.constant(field.audience)})")
    write_triggers(w, team if reads_of(share.holders).local else None, [field])


def _always_levels(strategy: Strategy, levels: dict[str, bool]) -> bool:
    """`levels` says of each split whether it takes from whoever has the most."""
    for preference in strategy.preferences:
        if isinstance(split := preference.choice, str) and split in levels:
            return levels[split] and not preference.guard
    return next(iter(levels.values()))


def _posed(kind: str, settings: dict[str, str]) -> str:
    """A function that makes the question, so that it can be asked afresh after the GM acts."""
    return f"lambda: {kind}({', '.join(f'{key}={value}' for key, value in settings.items())})"
