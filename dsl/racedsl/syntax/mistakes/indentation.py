"""Words for a line that is indented wrongly, and for a block that lacks a line."""

from racedsl.diagnostics.problems import Problem, counted, listed
from racedsl.syntax.grammar import State
from racedsl.syntax.layout import DEEPEST_INDENT, SourceLine
from racedsl.syntax.mistakes.forms import form_under


def needs_more(above: SourceLine, state: State) -> Problem:
    """For a block that closes, or never opens, before it has all that it must."""
    if (opened := state.after(["_INDENT"])) and not form_under(state):
        hint = f"indent its lines by two spaces, such as: {form_under(opened)}"
        return Problem("this line has nothing indented under it", above.span, hint)
    return Problem(
        "something is missing after this line",
        above.span,
        f"next comes a line such as: {form_under(state)}",
    )


def out_of_line(line: SourceLine, depths: tuple[float, ...], tab_width: int) -> Problem:
    depth = line.depth(tab_width)
    known = [int(each) for each in depths[1:] if each % 1 == 0]
    nearest = [*[each for each in known if each < depth][-1:], *[each for each in known if each > depth][:1]]
    spaces = "1 space" if depth == 1 else f"{depth} spaces"
    starts = (
        f"a tab counts as {tab_width} spaces, so it starts with {spaces}"
        if "\t" in line.lead
        else f"it starts with {spaces}"
    )
    hint = f"{starts}: use {listed(map(str, nearest or [int(depths[0]) + 2]), 'or')}"
    return Problem("this line's indentation matches none of the lines above it", line.span, hint)


def in_doubt(line: SourceLine, outer: int, tab_width: int) -> Problem:
    extra = counted(line.depth(tab_width) - outer, "space")
    hint = f"if it doesn't, take away {extra}; if it does, indent it like them, and by at least two spaces"
    return Problem("I can't tell whether this line belongs to the lines above", line.span, hint)


def too_far(line: SourceLine) -> Problem:
    title = "this line is indented, but the line above has no steps of its own"
    return Problem(title, line.span, "line it up with the line above")


def not_far_enough(line: SourceLine) -> Problem:
    return Problem(
        "this line needs more indentation",
        line.span,
        "it belongs to the lines above: put two more spaces before it",
    )


def too_deep(line: SourceLine) -> Problem:
    return Problem(
        "this line is nested too deeply",
        line.span,
        f"the limit is {DEEPEST_INDENT} levels: move the inner lines to a rule of their own",
    )
