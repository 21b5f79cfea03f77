"""The error for a line that has work to do in the game, and can't do it without what is switched off."""

from collections.abc import Iterable

from racedsl.check.overlays.absences import Missing
from racedsl.check.overlays.plan import Placed
from racedsl.diagnostics.problems import Problem
from racedsl.diagnostics.source import Span
from racedsl.syntax import tree


def refusal(missing: Missing, declarations: Iterable[Placed[tree.Declaration]]) -> Problem:
    name, declaration, why, by = missing.absence
    cause = {
        "option": f"{by} is off",
        "course": f"the course is not {by}",
        "removed": f"{by or 'this game'} removes it",
        "replaced": f"{by or 'this game'} replaces what declares it",
    }[why]
    heading = next((_heading(each.node) for each in declarations if _holds(each.node, missing.at)), "")
    used = missing.at.text
    if why in ("option", "course"):
        own = f'its own version, with "replace {heading}"' if heading else "a line of its own for that"
        hint = f"leave {used} out here, and give {by} {own}"
        if isinstance(declaration, tree.StoredField):
            hint = f"declare {name} outside {by}, so that it always has a value; or {hint}"
    else:
        keep = f'take {name} off the "remove" line' if why == "removed" else f"keep {name} in the replacement"
        where = f" under {by}" if by else ""
        mend = f'write "replace {heading}"{where}, with a version that has no {used}'
        hint = f"{mend if heading else f'leave {used} out here'}; or {keep}"
    needs = name if used == name else f"{name}, for {used}"
    return Problem(f"this line needs {needs}, but {cause}", missing.at, hint)


def _holds(node: tree.Node, at: Span) -> bool:
    return node.span.source is at.source and node.span.start <= at.start < node.span.end


def _heading(node: tree.Declaration) -> str:
    """How the declaration begins, if it is one that can be replaced."""
    match node:
        case tree.Procedure() | tree.Check():
            return f"{node.word} {node.heading.name.text}"
        case tree.Offer() | tree.Table():
            return f"{type(node).__name__.lower()} {node.heading.name.text}"
        case tree.Setting() | tree.Ladder() | tree.Strategy() | tree.Deck() | tree.Features():
            return f"{type(node).__name__.lower()} {node.name.text}"
        case tree.Definition():
            return f"define {node.name.text}"
        case tree.ReadyTeam():
            return f"ready team {node.name.span.text}"
        case tree.Round():
            return "each round"
        case tree.Ranking():
            return "rank"
    return ""
