"""What every node of the syntax tree has."""

from dataclasses import dataclass

from racedsl.diagnostics.source import Span


@dataclass(frozen=True, eq=False)
class Node:
    """Every pass of the checker reads the same tree, and knows a node by its identity."""

    span: Span
