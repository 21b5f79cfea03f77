"""The `print` command."""

import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from racedsl.problems import fault, listed, pick_by_name
from racedsl.source import one_line
from racedsl_app.options import GameArgument, SetOption, TeamsOption, WithOption, open_game

_MOST_NAMED = 8


def print_kit(
    game: GameArgument,
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("output"),
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The size of the paper.")] = "a4",
    only: Annotated[
        str | None,
        typer.Option("--only", metavar="AID", help="Just one aid: sheets, cards, decks, tables or secrets."),
    ] = None,
    set_: SetOption = None,
    teams: TeamsOption = None,
    with_: WithOption = None,
) -> None:
    """Make a PDF of team sheets, reference cards and tables."""
    from racedsl.locating import find_game, game_name
    from racedsl_print.job import Job
    from racedsl_print.kit import AIDS, documents
    from racedsl_print.look import Look
    from racedsl_print.paper import PAPERS
    from racedsl_print.press import Press

    size = PAPERS[pick_by_name(paper, PAPERS, "paper")]
    aid = None if only is None else pick_by_name(only, AIDS, "aid")
    ruleset, sheets = open_game(game, set_, teams, with_)
    press, stem = Press(), game_name(find_game(game))
    for reader, html in documents(Job(ruleset, sheets, Look(size), press.measure), [aid] if aid else AIDS):
        printed = press.print(html)
        path = folder / (
            "-".join(filter(None, dict.fromkeys([stem, aid, reader * (reader != "players")]))) + ".pdf"
        )
        _write(path, printed.pdf)
        typer.echo(f"Wrote {one_line(path)} ({printed.pages} {'page' if printed.pages == 1 else 'pages'}).")
        if printed.missing:
            typer.echo(_missing_note(printed.missing), err=True)


def _write(path: Path, pdf: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pdf)
    except OSError as error:
        in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
        reason = (
            "a file is in the way of that folder" if in_the_way else (error.strerror or "it failed").lower()
        )
        hint = "choose another folder with -o" + ("" if in_the_way else ", or close the PDF if it is open")
        raise fault(f'I can\'t write "{path}": {reason}', hint=hint) from None


def _missing_note(characters: tuple[str, ...]) -> str:
    named = [f"{each} (U+{ord(each):04X})" for each in characters[:_MOST_NAMED]]
    if more := len(characters) - len(named):
        named.append(f"{more} more")
    script = unicodedata.name(characters[0], "?").split()[0]
    font = (
        "Noto Sans CJK" if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL") else "one of the Noto family"
    )
    them = "it" if len(characters) == 1 else "them"
    return (
        f"warning: no font on this computer has {listed(named, 'or')}, so the PDF lacks {them}.\n"
        f"  = install a font that does, such as {font}, and print again"
    )
