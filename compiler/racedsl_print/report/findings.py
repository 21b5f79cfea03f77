"""Findings, ready to be shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from racedsl.diagnostics.problems import quoted_path
from racedsl.playtest.findings import Finding, Sort
from racedsl.playtest.studies import Study
from racedsl_print.report.wording import as_heading

_TOPICS: dict[Sort, str] = {
    "error": "It breaks",
    "stuck": "It gets stuck",
    "no value": "No value",
    "no winner": "No winner",
    "seat": "Turn order",
    "balance": "Balance",
    "strategy": "Strategy",
    "choices": "Choices",
    "early": "Suspense",
    "unfired": "Never fired",
}


@dataclass
class ShownFinding:
    sort: Sort
    topic: str
    sentence: str
    place: str
    quote: str
    hint: str
    command: str
    setting: str
    """Which of several studies it is from."""

    @property
    def is_breakdown(self) -> bool:
        return self.sort in ("error", "stuck")


def notices_of(study: Study, saves: Mapping[Finding, str], setting: str = "") -> list[ShownFinding]:
    return [
        ShownFinding(
            finding.sort,
            _TOPICS[finding.sort],
            finding.sentence,
            f"{finding.span.source.name}, line {finding.span.line}" if finding.span else "",
            finding.span.line_text.strip() if finding.span else "",
            as_heading(finding.hint),
            f"racedsl replay {quoted_path(saves[finding])}" if finding in saves else "",
            setting,
        )
        for finding in study.findings
    ]
