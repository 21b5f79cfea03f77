"""A kit as named files, made in this process."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Lock

from racedsl.locating import game_name
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.play.save_files import explaining
from racedsl.problems import pick_by_name
from racedsl_print.job import Job
from racedsl_print.kit import AIDS, Reader, documents
from racedsl_print.look import Look
from racedsl_print.markup import with_fonts_inside
from racedsl_print.paper import PAPERS
from racedsl_print.press import Press

_ONE_AT_A_TIME = Lock()


def file_stem(game: str, aids: Sequence[str], reader: Reader) -> str:
    """`aids` are those that were singled out."""
    return "-".join([game, *dict.fromkeys([*aids, *reader.split("-") * (reader != "players")])])


def kit_files(job: Job, aids: Sequence[str] = (), *, pdf: bool) -> dict[str, bytes]:
    game = game_name(Path(job.ruleset.sources[0].name))
    with _ONE_AT_A_TIME:
        press = Press() if pdf else None
        return {
            file_stem(game, aids, each.reader) + (".pdf" if press else ".html"): (
                press.print(each.html).pdf if press else with_fonts_inside(each.html).encode()
            )
            for each in documents(job, aids or AIDS)
        }


def write_kit(
    ruleset: Ruleset, sheets: Sequence[Sheet], folder: Path, paper: str, only: Iterable[str], form: str
) -> list[Path]:
    named = {pick_by_name(name, AIDS, "aid") for name in ([only] if isinstance(only, str) else only)}
    job = Job(ruleset, sheets, Look(PAPERS[pick_by_name(paper, PAPERS, "paper")]))
    is_pdf = pick_by_name(form, ("pdf", "html"), "format") == "pdf"
    files = kit_files(job, [name for name in AIDS if name in named], pdf=is_pdf)
    for name, content in files.items():
        with explaining("write", folder / name):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    return [folder / name for name in files]
