"""A playtest as JSON and as CSV."""

import csv
import io
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from racedsl.playtest.comparisons import Comparison
from racedsl.playtest.findings import Finding
from racedsl.playtest.studies import Study


def study_as_json(study: Study, saves: Mapping[Finding, str]) -> dict[str, Any]:
    rotated, dealt_out = study.rotated, study.dealt_out
    return {
        "label": study.label,
        "seed": study.seed,
        "set": study.match.ruleset.choices,
        "findings": [_finding_as_json(each, saves.get(each)) for each in study.findings],
        **asdict(study.summary),
        "rotated": rotated
        and {
            "games": rotated.games,
            "seats": [*map(asdict, rotated.seats)],
            "sides": [*map(asdict, rotated.sides)],
        },
        "dealt_out": dealt_out
        and {"games": dealt_out.games, "strategies": [*map(asdict, dealt_out.strategies)]},
    }


def _finding_as_json(finding: Finding, save: str | None) -> dict[str, Any]:
    span = finding.span
    return {
        "sort": finding.sort,
        "message": finding.sentence,
        "hint": finding.hint or None,
        "file": span and span.source.name,
        "line": span and span.line,
        "save": save,
    }


def comparison_as_json(comparison: Comparison, saves: Mapping[Finding, str]) -> dict[str, Any]:
    return {
        "sweep": comparison.varied,
        "differences": comparison.sentences,
        "results": [study_as_json(study, saves) for study in comparison.studies],
    }


def comparison_as_csv(comparison: Comparison) -> str:
    """The last column is left empty, for whoever writes the file to seal it."""
    rows = comparison.rows()
    headings = [*dict.fromkeys(heading for row in rows for heading in row), "checksum"]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, headings))
    writer.writerows([_cell(row.get(heading)) for heading in headings] for row in rows)
    return text.getvalue()


def _cell(value: str | float | None) -> str | float | None:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str):
        is_number = value.lstrip("-").replace(".", "", 1).isdecimal()
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t")) and not is_number else value
    return value and round(value, 6)
