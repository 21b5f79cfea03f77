"""Optional rules and courses: the declarations that can be switched on and off."""

from racedsl.syntax import tree

Switch = tree.OptionalRule | tree.Course


def contents(switch: Switch) -> tuple[tree.Declaration, ...]:
    return switch.declarations if isinstance(switch, tree.OptionalRule) else switch.leading + switch.trailing
