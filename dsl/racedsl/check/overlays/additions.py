"""Adds rungs to a ladder, features to their list, cards to a deck and lines to a ready team."""

from dataclasses import replace

from racedsl.check.data.grids import read_grid
from racedsl.diagnostics.problems import fault
from racedsl.syntax import tree

Rows = tuple[tree.Row, ...]
_WORDS = {tree.Ladder: "ladder", tree.Features: "features", tree.Deck: "deck"}


def extended(
    whole: tree.Declaration, part: tree.Ladder | tree.Features | tree.MoreCards | tree.ReadyTeam
) -> tree.Declaration:
    match whole, part:
        case tree.Ladder(), tree.Ladder():
            rows = _joined(whole.name, whole.rows, part.rows, named_first=True)
            return replace(whole, notes=whole.notes + part.notes, rows=rows)
        case tree.Features(), tree.Features():
            rows = _joined(whole.name, feature_rows(whole), feature_rows(part), named_first=True)
            features = whole.features + part.features
            return replace(whole, notes=whole.notes + part.notes, rows=rows, features=features)
        case tree.Deck(), tree.MoreCards():
            rows = _joined(whole.name, whole.rows, part.rows, named_first=False) if whole.rows else part.rows
            return replace(whole, notes=whole.notes + part.notes, rows=rows)
        case tree.ReadyTeam(), tree.ReadyTeam():
            given = {each.name.text for each in part.entries}
            return replace(
                whole,
                notes=whole.notes + part.notes,
                condition=part.condition or whole.condition,
                played_by_gm=part.played_by_gm or whole.played_by_gm,
                strategy=part.strategy or whole.strategy,
                entries=(*(each for each in whole.entries if each.name.text not in given), *part.entries),
            )
    name = part.name.text
    hint = (
        f'write "extend {name}"' if isinstance(whole, tree.Kind) else 'give all of it again, after "replace"'
    )
    if word := _WORDS.get(type(whole)):
        hint = f'write "extend {word} {name}"'
    raise fault(f"{name} is not declared with this word", part.name.span, hint)


def feature_rows(node: tree.Features) -> Rows:
    """Features with no table are a ladder of their names."""
    named = (node.name, *(each.name for each in node.features))
    return node.rows or tuple(tree.Row(each.span, (each.span,)) for each in named)


def _joined(name: tree.Name, first: Rows, second: Rows, *, named_first: bool) -> Rows:
    """One table with the columns of both. With `named_first`, the first column's heading does not matter."""
    grids = read_grid(first), read_grid(second)
    columns = [
        {"" if named_first and not place else each.text: place for place, each in enumerate(grid.headings)}
        for grid in grids
    ]
    headings = {
        text: grid.headings[place].span
        for grid, own in zip(grids, columns, strict=True)
        for text, place in own.items()
    }
    rows = [tree.Row(name.span, tuple(headings.values()))]
    for grid, own in zip(grids, columns, strict=True):
        for row in grid.rows:
            blank = row.span.part(len(row.span.text), len(row.span.text))
            rows.append(
                tree.Row(row.span, tuple(row.cells[own[each]] if each in own else blank for each in headings))
            )
    return tuple(rows)
