"""The tree that Lark builds, which no file can make deep."""

from typing import Any

from lark import Tree

DEEPEST_TREE = 60


class ParseTree(Tree[Any]):
    """Whole for DEEPEST_TREE levels, and one more at which building.py reports it. Below that it may be cut.

    Merely freeing a tree that is thousands deep overflows the stack of Python in a browser.
    """

    def __init__(self, data: str, children: list[Any]) -> None:
        super().__init__(data, children)
        # Lark moves the parts of a rule such as _step into its parent, where they are measured once.
        self.height = 0 if data.startswith("_") else self._measured()
        if self.height > 2 * DEEPEST_TREE:
            self._cut_below(DEEPEST_TREE + 1)

    def _measured(self) -> int:
        return max([child.height + 1 for child in self.children if isinstance(child, ParseTree)], default=0)

    def _cut_below(self, levels: int) -> None:
        if not levels:
            self.children = []
        for child in self.children:
            if isinstance(child, ParseTree) and child.height >= levels:
                child._cut_below(levels - 1)
        self.height = levels

    def __deepcopy__(self, memo: object) -> "ParseTree":
        """Lark copies its parser only to try words out, so the copy needs none of what has been read."""
        return ParseTree(self.data, [])
