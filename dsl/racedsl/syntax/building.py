"""Builds the syntax tree from Lark's."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lark import Tree

from racedsl.diagnostics.problems import Fault, fault
from racedsl.diagnostics.source import Span
from racedsl.dice.notation import from_language_1
from racedsl.model.operators import COMPARATORS, Op
from racedsl.syntax import tree
from racedsl.syntax.lexer import Word
from racedsl.syntax.parse_tree import DEEPEST_TREE
from racedsl.syntax.rows import cells_of

LONGEST_NUMBER = 15

_NODES = {
    re.sub(r"(?<=[a-z])(?=[A-Z])", "_", node.__name__).lower(): node for node in tree.Node.__subclasses__()
}
# Rules that end in a repeated part: how many parts come before it.
_REPEATS_AFTER = {"formula_use": 1, "rolling": 0, "showing": 0}
_SUMS = ("op_add", "op_subtract", "op_multiply", "op_divide")


def build(
    parsed: Tree[Word] | Word | None,
    whole: Span,
    read_text: Callable[[Span], tree.Text],
    outer: tuple[tuple[str, Span], ...] = (),
) -> Any:
    """`outer` has the rules that this part stands in. Each "otherwise if" stands in the one before."""
    if not isinstance(parsed, Tree):
        return parsed and str(parsed)
    rule, children, place = str(parsed.data), parsed.children, parsed.meta
    span = whole if place.empty else Span(whole.source, place.start_pos, place.end_pos)
    if len(outer) > DEEPEST_TREE:
        raise _too_deep(span, outer)
    outer += ((rule, span),)
    parts = [build(child, whole, read_text, outer) for child in children]
    if rule == "text":
        return read_text(span)
    if rule == "extreme":
        return "most" if parts[0] in ("most", "highest") else "least"
    if rule == "player_word":
        return span.text
    if rule.startswith("op_"):
        return tree.Operation(span, Op[rule.removeprefix("op_").upper()], tuple(parts))
    if special := _special(rule, span, parts):
        return special
    if rule in _REPEATS_AFTER:
        parts[_REPEATS_AFTER[rule] :] = [tuple(parts[_REPEATS_AFTER[rule] :])]
    if rule in _NODES:
        return _NODES[rule](span, *parts)
    return " ".join(parts) if children and isinstance(children[0], Word) else tuple(parts)


def _too_deep(span: Span, outer: tuple[tuple[str, Span], ...]) -> Fault:
    branches = [each for rule, each in outer if rule == "branch"]
    if len(branches) > len(outer) // 2:
        return fault(
            'this is one "otherwise if" too many',
            branches[-1].part(0, len(branches[-1].text.partition("\n")[0])),
            'about 50 can follow each other: move the rest to a rule, and name it under "otherwise"',
        )
    is_sum = any(rule in _SUMS for rule, _ in outer)
    title = "this is too long a sum for one line" if is_sum else "this has too many parts inside each other"
    return fault(title, span, 'name a part of it with "let" or "define"')


def _special(rule: str, span: Span, parts: list[Any]) -> tree.Node | None:
    """The rules whose node is not simply their parts."""
    match rule:
        case "name" | "word" | "built_in":
            return tree.Name(span, " ".join(" ".join(parts).replace("’", "'").split()))
        case "quoted_name":
            return _quoted_name(span)
        case "number":
            return tree.Number(span, _number(parts[0], span))
        case "percent":
            return tree.Percent(span, _number(parts[0], span))
        case "row":
            return tree.Row(span.stripped(), cells_of(span.stripped()))
        case "comparison":
            return tree.Operation(span, COMPARATORS[parts[1]], (parts[0], parts[2]))
        case "dice" if span.source.language == 1:
            return tree.Dice(span, from_language_1(parts[0]))
        case "dice_are":
            return tree.Operation(span, Op.IS, (tree.Name(span.part(0, 4), "dice"), parts[0]))
        case "kind":
            return tree.Kind(span, parts[0], parts[1] or (), parts[2] or ())
        case "stored_field":
            return tree.StoredField(span, parts[0], parts[1], parts[2], parts[3] or (), parts[4])
        case "trial" if not isinstance(parts[0], tuple):
            return tree.Trial(span, (parts[0],), parts[1])
        case "place_word":
            return tree.Name(span, "place")
        case "board":
            notes, leading, rows, trailing = parts[3] or ((), (), None, None)
            return tree.Board(span, parts[0], parts[1], parts[2], notes, leading, rows, trailing or ())
        case "bare_team":
            return tree.ReadyTeam(span, parts[0], (), None, None, None, ())
        case "each_team":
            return tree.EachTeam(span, None, *parts)
        case "each_team_in":
            return tree.EachTeam(span, *parts)
        case "each_team_whose":
            teams = tree.WhoseFilter(parts[0].span, tree.Name(parts[0].span, "teams"), parts[0])
            return tree.EachTeam(span, teams, *parts[1:])
        case "win_game":
            return tree.EndGame(span, *parts)
        case "end_game":
            return tree.EndGame(span, parts[0], None)
        case "lose_turns":
            return tree.LoseTurns(span, parts[0] if parts else None)
        case "short_body":
            return tree.Body(span, (), (), tuple(parts))
        case "short_ladder" | "short_die":
            name, rungs, notes = parts
            rows = tuple(tree.Row(each.span, (each.span,)) for each in (name, *rungs))
            return (tree.Die if rule == "short_die" else tree.Ladder)(span, name, notes, rows)
    return None


def _quoted_name(span: Span) -> tree.Name:
    """Letter for letter: braces insert nothing here."""
    name = re.sub(r"\s*\n\s*", " ", span.text[1:-1])
    if not name.strip():
        raise fault("this team has no name", span, "write one between the quotes")
    return tree.Name(span, name)


def _number(digits: str, span: Span) -> int | Fraction:
    if len(digits) > LONGEST_NUMBER:
        raise fault("this number is too long", span, f"the limit is {LONGEST_NUMBER} digits")
    value = Fraction(digits)
    return value.numerator if value.denominator == 1 else value
