"""The names that a piece of the syntax tree brings into the game."""

from functools import lru_cache

from racedsl.check.grids import row_names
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


# Each pass of the checker asks about every overlay that is off.
@lru_cache(maxsize=4096)
def declared_names(node: tree.Node) -> tuple[str, ...]:
    names: list[str] = []
    _gather(node, names)
    return tuple(names)


def _gather(part: object, names: list[str]) -> None:
    if isinstance(part, tuple):
        for each in part:
            _gather(each, names)
    elif not isinstance(part, tree.Node) or isinstance(part, _DECLARES_NOTHING):
        return
    elif isinstance(part, tree.Addition):
        names += (name for name in declared_names(part.part) if name != part.part.name.text)
    else:
        if isinstance(part, _DECLARES_A_NAME):
            names.append(part.name.text)
        if isinstance(part, tree.Deck | tree.MoreCards):
            names += row_names(part.rows)
        if isinstance(part, tree.Grade) and part.name:
            names.append(part.name.text)
        if isinstance(part, tree.Ladder | tree.Die | tree.Hands):
            names += (cell.text for row in part.rows for cell in row.cells[:1])
        _gather(tuple(vars(part).values()), names)
