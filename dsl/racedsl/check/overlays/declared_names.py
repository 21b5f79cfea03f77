"""The names that a piece of the syntax tree brings into the game."""

from collections.abc import Mapping
from functools import lru_cache

from racedsl.check.data.grids import row_names
from racedsl.syntax import tree

_DECLARES_A_NAME = (
    (tree.Setting | tree.Definition | tree.Title | tree.Ladder | tree.Kind | tree.ReadyTeam | tree.Strategy)
    | (tree.Heading | tree.StoredField | tree.DerivedField | tree.Split | tree.Parent)
    | (
        tree.OneOf
        | tree.SomeOf
        | tree.Forming
        | tree.NumberFrom
        | tree.AnswerAs
        | tree.AnswerAmong
        | tree.Vote
    )
    | (tree.Features | tree.Feature | tree.Deck | tree.Hands | tree.Chart | tree.Die)
)


_DECLARES_NOTHING = (
    tree.Replacement | tree.FieldReplacement | tree.Row | tree.Flavour | tree.Ruling
) | tree.Expression


def declared_names(node: tree.Node) -> tuple[str, ...]:
    return tuple(declarations_in(node))


# Each pass of the checker asks about every overlay that is off.
@lru_cache(maxsize=4096)
def declarations_in(node: tree.Node) -> Mapping[str, tree.Node]:
    """Each name, with the part that declares it."""
    found: dict[str, tree.Node] = {}
    _gather(node, found)
    return found


def _gather(part: object, found: dict[str, tree.Node]) -> None:
    if isinstance(part, tuple):
        for each in part:
            _gather(each, found)
    elif not isinstance(part, tree.Node) or isinstance(part, _DECLARES_NOTHING):
        return
    elif isinstance(part, tree.Addition):
        added = declarations_in(part.part)
        found |= {name: node for name, node in added.items() if name != part.part.name.text}
    else:
        names = [part.name.text] if isinstance(part, _DECLARES_A_NAME) else []
        if isinstance(part, tree.Deck | tree.MoreCards):
            names += row_names(part.rows)
        if isinstance(part, tree.Grade) and part.name:
            names.append(part.name.text)
        if isinstance(part, tree.Ladder | tree.Die | tree.Hands):
            names += (cell.text for row in part.rows for cell in row.cells[:1])
        found |= dict.fromkeys(names, part)
        _gather(tuple(vars(part).values()), found)
