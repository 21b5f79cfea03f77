"""The `print` command."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from typer import Option

from racedsl.collector import collector_paused
from racedsl.diagnostics.problems import Fault, pick_by_name
from racedsl_app.commands.options import (
    GameArgument,
    SetOption,
    TeamsOption,
    WithOption,
    open_game,
    path_option,
)
from racedsl_app.messages import show_problems

_AIDS = "sheets, tables, course, tokens, cards, decks, rulebook or screen"
_FORMATS: list[Literal["pdf", "html", "png"]] = ["pdf", "html", "png"]

Name = TypeVar("Name", bound=str)


def print_kit(
    game: GameArgument,
    folder: Annotated[Path, path_option("-o --output", "DIR", "The folder to write to.")] = Path("output"),
    paper: Annotated[str, Option("--paper", metavar="a4|letter", help="The size of the paper.")] = "a4",
    only: Annotated[list[str] | None, Option("--only", metavar="AID", help=f"Just {_AIDS}.")] = None,
    formats: Annotated[
        list[str] | None,
        Option("--format", metavar="pdf|html|png", help="Usually pdf. Several may be given."),
    ] = None,
    cards: Annotated[str, Option("--cards", metavar="poker|index", help="The size of the cards.")] = "poker",
    backs: Annotated[
        str, Option("--backs", metavar="duplex|fold|none", help="How decks get their backs.")
    ] = "duplex",
    crop_marks: Annotated[
        bool, Option("--crop-marks", help="Marks in the margin, and no lines to cut along.")
    ] = False,
    low_ink: Annotated[bool, Option("--low-ink", help="No solid bands or tinted grounds.")] = False,
    css: Annotated[Path | None, path_option("--css", "FILE", "Styles of your own, added to ours.")] = None,
    set_: SetOption = None,
    teams: TeamsOption = None,
    with_: WithOption = None,
    watching: Annotated[bool, Option("--watch", help="Print again whenever a file is saved.")] = False,
) -> None:
    """Make everything for the table: sheets, cards, tables, the course, a rulebook and a GM screen."""
    from racedsl_print.pdf.pool import PdfPool

    wanted = _chosen(formats or ["pdf"], _FORMATS, "format")
    # The renderers warm up while the game is read.
    with (
        nullcontext() if watching else collector_paused(),
        PdfPool(processes=0 if wanted == ["html"] else 1 if only else 2) as pool,
    ):
        from racedsl.files.locating import Notice, find_game, game_name
        from racedsl.files.reading import read_source
        from racedsl_app.commands.kit_writer import KitWriter
        from racedsl_app.commands.watching import watch
        from racedsl_print.job import Job
        from racedsl_print.kit import AIDS, documents
        from racedsl_print.kit_files import Kit, KitFolder
        from racedsl_print.output.files import OutputFiles
        from racedsl_print.typesetting.look import BACKS, CARD_SIZES, Look
        from racedsl_print.typesetting.paper import PAPERS

        aids = _chosen(only or [], list(AIDS), "aid")
        sizes = (
            PAPERS[pick_by_name(paper, PAPERS, "paper")],
            CARD_SIZES[pick_by_name(cards, CARD_SIZES, "card size")],
        )
        backing = BACKS[pick_by_name(backs, BACKS, "sort of back")]

        def print_once(notice: Notice) -> None:
            for path in filter(None, (css, teams)):
                notice(path)
            ruleset, sheets = open_game(game, set_, teams, with_, notice)
            look = Look(*sizes, crop_marks, backing, low_ink, read_source(css, str(css)).text if css else "")
            outputs = OutputFiles("choose another folder with -o", [css, teams])
            place = KitFolder(folder, Kit(game_name(find_game(game)), aids), outputs)
            files = KitWriter(place, wanted, insist=bool(formats))
            files.write(documents(Job(ruleset, sheets, look), aids or AIDS), pool)

        def print_or_tell(notice: Notice) -> None:
            try:
                print_once(notice)
            except Fault as found:
                show_problems(found.problems)

        if watching:
            watch(print_or_tell)
        else:
            print_once(id)


def _chosen(typed: list[str], known: list[Name], what: str) -> list[Name]:
    names = {pick_by_name(name.strip(), known, what) for each in typed for name in each.split(",")}
    return [name for name in known if name in names]
