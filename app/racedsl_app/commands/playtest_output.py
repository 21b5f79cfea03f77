"""Sends a playtest's results where they were asked for, and keeps the games that broke."""

import json
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from racedsl.diagnostics.problems import Fault, Problem, WrongUsage
from racedsl.diagnostics.source import one_line
from racedsl.files import saves
from racedsl.files.locating import game_name
from racedsl.files.save_files import explaining, writable_users_folder
from racedsl.playtest import exports
from racedsl.playtest.comparisons import Comparison
from racedsl.playtest.findings import Finding
from racedsl_app.messages import say, show_problems
from racedsl_print.output.checksums import Form, sealed
from racedsl_print.output.files import OutputFiles


class PlaytestOutput:
    def __init__(
        self, report: Path | None, csv: Path | None, inputs: Iterable[Path | None], *, as_json: bool
    ) -> None:
        """Refuses a file that is in the way, so make it before the games are played."""
        if report and csv and report.resolve() == csv.resolve():
            title = f'--report and --csv both name "{one_line(csv)}"'
            raise WrongUsage(Problem(title, hint="give each a file of its own"))
        asked: dict[Form, Path | None] = {"csv": csv, "html": report}
        self._paths = {form: path for form, path in asked.items() if path}
        self._outputs, self._as_json = OutputFiles("choose another name", inputs), as_json
        self._outputs.require_free({path: form for form, path in self._paths.items()})

    def deliver(self, comparison: Comparison, *, is_alone: bool) -> None:
        """Files come first, since whoever reads our output may have gone. Neither failure stops the other."""
        kept, problems = _keep_broken_games(comparison)
        written, unwritten = [], list[Problem]()
        for form, path in self._paths.items():
            try:
                self._outputs.write(path, form, sealed(_content(form, comparison, kept, is_alone), form))
                written.append(path)
            except Fault as found:
                unwritten += found.problems
        try:
            self._show(comparison, kept, is_alone)
        finally:
            for path in written:
                say(f"Wrote {one_line(path)}.", err=True)
            if problems:
                show_problems(problems)
        if unwritten:
            raise Fault(*unwritten)

    def _show(self, comparison: Comparison, kept: Mapping[Finding, str], is_alone: bool) -> None:
        study = comparison.studies[0]
        if self._as_json:
            content = (
                exports.study_as_json(study, kept)
                if is_alone
                else exports.comparison_as_json(comparison, kept)
            )
            say(json.dumps(content, ensure_ascii=False))
            return
        from racedsl_app.commands import playtest_tables
        from racedsl_app.terminal.screen import Screen

        if is_alone:
            playtest_tables.show_study(Screen(), study, kept)
        else:
            playtest_tables.show_comparison(Screen(), comparison, kept)


def _content(form: Form, comparison: Comparison, kept: Mapping[Finding, str], is_alone: bool) -> bytes:
    if form == "csv":
        # Excel reads accents rightly only after a byte-order mark.
        return exports.comparison_as_csv(comparison).encode("utf-8-sig")
    from racedsl_print.report.page import comparison_page, study_page

    return (
        study_page(comparison.studies[0], kept) if is_alone else comparison_page(comparison, kept)
    ).encode()


def _keep_broken_games(comparison: Comparison) -> tuple[dict[Finding, str], list[Problem]]:
    """They have a folder of their own, so that `resume` does not offer them."""
    kept: dict[Finding, str] = {}
    for study in comparison.studies:
        ruleset = study.match.ruleset
        for finding in study.findings:
            if recording := finding.recording:
                stem = f"{game_name(Path(ruleset.sources[0].name))}-{finding.sort}"
                lines = [
                    saves.opening_lines(ruleset, recording.setup),
                    *map(saves.edit_line, recording.journal),
                ]
                try:
                    kept[finding] = str(_keep(stem, "".join(lines).encode()))
                except Fault as found:
                    return kept, list(found.problems)
    return kept, []


def _keep(stem: str, content: bytes) -> Path:
    """An earlier one is never replaced: a report may name it, or someone may have played it on."""
    folder = writable_users_folder("playtests") or Path("playtests")
    for number in count(1):
        path = folder / f"{stem}-{number}.save"
        with explaining("save to", path):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                with path.open("xb") as file:
                    file.write(content)
                break
            except FileExistsError:
                if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
                    break
    return path
