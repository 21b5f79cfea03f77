"""Reads the GM's set-up form into a plan."""

from dataclasses import replace
from pathlib import Path

from racedsl.diagnostics.problems import fault
from racedsl.files.rosters.teams import roster_in
from racedsl.model.values import shown
from racedsl.play.set_up.plans import Plan
from racedsl.runners.entrants import strategies_of
from racedsl.runtime.records.seats import GM
from racedsl.runtime.strategies import LOOKAHEAD
from racedsl_app.browser.forms import Form, Malformed

PERSON, ABSENT = "a person", "not playing"


def players_for(plan: Plan) -> list[str]:
    return [PERSON, *strategies_of(plan.ruleset), ABSENT]


def player_of(plan: Plan, team: str) -> str:
    if team not in (sheet.name for sheet in plan.sheets):
        return ABSENT
    return PERSON if team in plan.people else plan.strategy_of(plan.available[team]) or LOOKAHEAD


def changed_plan(plan: Plan, form: Form) -> Plan:
    if form.all("team") != list(plan.available):
        raise fault("the teams were changed on another page", hint="check this one, and try again")
    plan = _with_rules(_with_seats(plan, form), form)
    name, content = form.files.get("roster", ("", b""))
    if name:
        plan = plan.with_teams(lambda ruleset: roster_in(content, Path(name).name, ruleset).teams, alone=True)
    return plan


def _with_seats(plan: Plan, form: Form) -> Plan:
    players = form.all("player")
    if len(players) != len(plan.available) or not set(players) <= set(players_for(plan)):
        raise Malformed
    by_team = dict(zip(plan.available, players, strict=True))
    before = [sheet.name for sheet in plan.sheets]
    playing = [team for team in dict.fromkeys([*before, *by_team]) if by_team[team] != ABSENT]
    bots = {team: by_team[team] for team in playing if by_team[team] != PERSON}
    members = {
        f"{place} {name}": (team, name)
        for place, (team, sheet) in enumerate(plan.available.items())
        for name in plan.members_of(sheet)
    }
    return replace(
        plan,
        # The usual teams may depend on a setting, so they are pinned only once they are changed.
        playing=plan.playing if playing == before else tuple(playing),
        chosen_people=frozenset(playing).difference(bots),
        strategies={**plan.strategies, **bots},
        characters=frozenset(members[each] for each in form.all("character") if each in members),
        physical=frozenset(form.all("physical")) & {*playing, GM},
    )


def _with_rules(plan: Plan, form: Form) -> Plan:
    on, ruleset = form.all("option"), plan.ruleset
    choices = {
        each.name: "off" if each.on else "on"
        for each in plan.overlays("optional rule")
        if each.on != (each.name in on)
    }
    if "course" in form and ruleset.course and form.one("course") != ruleset.course.name:
        choices["Course"] = form.one("course")
    for setting in ruleset.settings:
        for typed in form.all(f"setting {setting.name}"):
            if typed.strip() != shown(setting.value, setting.type):
                choices[setting.name] = typed.strip()
    return plan.choosing(choices) if choices else plan
