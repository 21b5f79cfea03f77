"""The rows of tables, as people type and paste them."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from racedsl.diagnostics.source import Span

_BAR = re.compile(r"(?<!\\)\|")
_TAB = re.compile(r"\t")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)(?=\S)([^*_`]++)\1")
_RULE = re.compile(r"[-–—|:+=\s]+")
_NO_CELLS = re.compile(r'"[^"]*"|“[^”“]*”|(?<=\S)\s++#\s.*')
_BULLET = re.compile(r"[-*•◦▪·]\s|\d+[.)]\t")
_NAMES_A_STAT = re.compile(r"[^\t|:=]++\s*[:=]|[^\t|]+\s(is|are|for|against|on|at|to|from)\t")
_SECOND_CELL_GOES_ON = re.compile(r"[^\t|]++\s*(is|are|for|against|on|at|to|from)\s")
_ONLY_HEADINGS = re.compile(r"[^\W\d][^\d:=,\"]*")


def cells_of(row: Span) -> tuple[Span, ...]:
    """Split at bars, or at tabs if there are none. Bold marks and a comment after the row are left out."""
    text = row.text
    by_tabs = is_split_by_tabs(text)
    cuts = [cut.start() for cut in (_TAB if by_tabs else _BAR).finditer(text)]
    cells = [
        row.part(start + 1, end).stripped()
        for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)
    ]
    closed = text.startswith("|")
    if cuts and (not cells[-1].text or re.match(r"#(?!\d)" if closed else r"#\s", cells[-1].text)):
        cells.pop()
    return tuple(map(_without_emphasis, cells[closed:]))


def _without_emphasis(cell: Span) -> Span:
    marked = _EMPHASIS.fullmatch(cell.text)
    return cell.part(*marked.span(2)).stripped() if marked else cell


def is_split_by_tabs(row: str) -> bool:
    return not row.startswith("|") and (("\t" in row and " | " not in row) or not _BAR.search(row))


def is_rule(row: str) -> bool:
    """Whether it is only a line drawn between rows, as Markdown has."""
    return bool(_RULE.fullmatch(row) and re.search(r"--|[–—]|:-|-:|==|^\|-\|", row))


@dataclass(frozen=True)
class Surroundings:
    """The lines round one that might be a row, each with its indentation."""

    heading: str
    """The last line that was not a row."""
    row_above: str
    below: str


def is_unbarred_row(line: str, around: Surroundings, starters: Collection[str]) -> bool:
    """Whether a line with no opening bar is a table's row, and not an ordinary line aligned with tabs.

    `starters` are the language's words that begin ordinary lines.
    """
    above, below, words = around.row_above, around.below, line.strip()
    if is_rule(words) and above:
        return True
    if _cell_count(line) == 1:
        return _is_name_alone(line, around)
    if words.split()[0] in starters or words.startswith("#"):
        # Headings such as "roll" and "#" are known by the numbered row under them.
        numbered = below.lstrip()[:1].isdigit() and _cell_count(below) == _cell_count(line)
        return not above and numbered and bool(_ONLY_HEADINGS.fullmatch(words.removeprefix("#").strip()))
    ordinary = _NAMES_A_STAT.match(words) or _SECOND_CELL_GOES_ON.match(words)
    if above:
        return not ordinary or (_lead(above) == _lead(line) and _cell_count(above) == _cell_count(line))
    under_a_list = _is_name(around.heading) and len(_lead(line)) > len(_lead(around.heading))
    has_rows = under_a_list or _cell_count(below) > 1 or below.endswith("\t") or is_rule(below)
    return has_rows and not ordinary and not _BULLET.match(words)


def _is_name_alone(line: str, around: Surroundings) -> bool:
    """A spreadsheet's row whose other cells are empty. Its last tabs may have been lost."""
    above, lead = around.row_above, _lead(line)
    if not above or not is_split_by_tabs(above.strip()) or not _is_name(line):
        return False
    could_head = len(_lead(around.below)) > len(lead) or (
        lead == _lead(around.heading) and _is_name(around.heading)
    )
    return line.endswith("\t") or (lead == _lead(above) and not could_head)


def _is_name(line: str) -> bool:
    return all(word[0].isupper() or word[0].isdigit() for word in line.split()) and not re.search(
        "[:=]", line
    )


def _cell_count(line: str) -> int:
    return len(re.findall(r"\t+|\|", _NO_CELLS.sub("_", line).strip())) + 1


def _lead(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
