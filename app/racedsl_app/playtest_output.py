"""Sends a playtest's results where they were asked for, and keeps the games that broke."""

import json
from pathlib import Path

from racedsl.locating import game_name
from racedsl.play import saves
from racedsl.play.save_files import explaining, writable_users_folder
from racedsl.playtest import exports
from racedsl.playtest.comparisons import Comparison
from racedsl.playtest.findings import Finding
from racedsl.problems import Fault, Problem, WrongUsage, listed
from racedsl.source import one_line
from racedsl_app.messages import say, show_problems


def require_writable(path: Path | None, option: str, endings: tuple[str, ...]) -> None:
    """Before the games are played. A name that was meant as a game must not be written over."""
    if path is None:
        return
    if path.suffix.lower() not in endings and path.exists():
        hint = f"give {option} a name that ends in {listed(endings, 'or')}"
        raise WrongUsage(Problem(f'I won\'t write over "{one_line(path)}"', hint=hint))
    with explaining("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)


def deliver(
    comparison: Comparison, *, is_alone: bool, as_json: bool, report: Path | None, csv: Path | None
) -> None:
    kept = _keep_broken_games(comparison)
    study = comparison.studies[0]
    if as_json:
        content = (
            exports.study_as_json(study, kept) if is_alone else exports.comparison_as_json(comparison, kept)
        )
        say(json.dumps(content, ensure_ascii=False))
    else:
        from racedsl_app import playtest_tables
        from racedsl_app.terminal.screen import Screen

        if is_alone:
            playtest_tables.show_study(Screen(), study, kept)
        else:
            playtest_tables.show_comparison(Screen(), comparison, kept)
    if csv:
        # Excel reads accents rightly only after a byte-order mark.
        _write(csv, exports.comparison_as_csv(comparison).encode("utf-8-sig"))
    if report:
        from racedsl_print.report.page import comparison_page, study_page

        _write(report, (study_page(study, kept) if is_alone else comparison_page(comparison, kept)).encode())


def _write(path: Path, content: bytes) -> None:
    with explaining("write", path):
        path.write_bytes(content)
    say(f"Wrote {one_line(path)}.", err=True)


def _keep_broken_games(comparison: Comparison) -> dict[Finding, str]:
    """They have a folder of their own, so that `resume` does not offer them."""
    kept: dict[Finding, str] = {}
    for study in comparison.studies:
        ruleset = study.match.ruleset
        for finding in study.findings:
            if recording := finding.recording:
                name = f"{game_name(Path(ruleset.sources[0].name))}-{finding.sort}-{len(kept) + 1}.save"
                path = (writable_users_folder("playtests") or Path("playtests")) / name
                lines = [
                    saves.opening_lines(ruleset, recording.setup),
                    *map(saves.entry_line, recording.journal),
                ]
                try:
                    with explaining("save to", path):
                        path.parent.mkdir(parents=True, exist_ok=True)
                        path.write_bytes("".join(lines).encode())
                except Fault as found:
                    show_problems(found.problems)
                    return kept
                kept[finding] = str(path)
    return kept
