"""Reads what was asked for: the optional rules and the course that are on, and the values of settings."""

from collections.abc import Mapping

from racedsl.check.overlays.files import File
from racedsl.check.overlays.switches import Switch, contents
from racedsl.check.overlays.usual import COURSE, courses_in
from racedsl.diagnostics.problems import Problem, WrongUsage, pick_by_name
from racedsl.model.kinds import Basic
from racedsl.model.values import read_value
from racedsl.syntax import tree


def setting_holders(files: list[File], switches: list[Switch]) -> dict[str, Switch | None]:
    """Every setting, with the optional rule or course that it belongs to."""
    holders: dict[str, Switch | None] = {}
    for holder, declarations in [
        *((switch, contents(switch)) for switch in switches),
        *((None, file.declarations) for file in files),
    ]:
        holders.update({each.name.text: holder for each in declarations if isinstance(each, tree.Setting)})
    return holders


def read_choices(
    files: list[File], switches: list[Switch], holders: dict[str, Switch | None], choices: Mapping[str, str]
) -> tuple[set[str], dict[str, str]]:
    """The names of the optional rules and the course that are on, and the settings asked for."""
    options = {each.name.text: each for each in switches if isinstance(each, tree.OptionalRule)}
    on = {name for name, option in options.items() if option.on_by_default}
    courses = [each.name.text for each in courses_in(files)]
    course = courses[:1]
    settings = {}
    for typed, value in choices.items():
        name = pick_by_name(
            typed, [*holders, *options, *[COURSE][: len(courses)]], "setting or optional rule"
        )
        if name in options:
            (on.add if _is_on(name, value) else on.discard)(name)
        elif name in holders:
            settings[name] = value
        else:
            course = [pick_by_name(value, courses, "course")]
    on.update(course)
    for name in settings:
        if (holder := holders[name]) and holder.name.text not in on:
            switch = f"{holder.name.text}=on" if holder.name.text in options else f"Course={holder.name.text}"
            raise WrongUsage(Problem(f'"{name}" belongs to {holder.name.text}', hint=f'add --set "{switch}"'))
    return on, settings


def _is_on(name: str, value: str) -> bool:
    try:
        return bool(read_value(value, Basic.YES_NO))
    except ValueError:
        raise WrongUsage(Problem(f'the optional rule "{name}" is either on or off, not "{value}"')) from None
