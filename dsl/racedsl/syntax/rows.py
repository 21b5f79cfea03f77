"""The rows of tables, as people type and paste them."""

import re

from racedsl.source import Span


def cells_of(row: Span) -> tuple[Span, ...]:
    cells = [row.part(*cell.span(1)).stripped() for cell in re.finditer(r"\|([^|]*)", row.text)]
    return tuple(cells[:-1] if row.text.endswith("|") else cells)
