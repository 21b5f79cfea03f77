"""The `replay` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from racedsl.diagnostics.problems import Problem, WrongUsage, pick_by_name
from racedsl.diagnostics.source import one_line
from racedsl_app.commands.options import path_option
from racedsl_app.messages import say

_FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game.", readable=False)],
    seat: Annotated[
        str, Option("--seat", metavar="SEAT", help='Show only what this seat saw, or what "everyone" did.')
    ] = "GM",
    output: Annotated[
        Path | None, path_option("-o --output", "FILE", "Write it to a new .md or .html file.")
    ] = None,
    format_: Annotated[
        str | None, Option("--format", metavar="markdown|html", help="The form to write it in.")
    ] = None,
) -> None:
    """Show a saved game from the start, or export it for a campaign's notes."""
    from racedsl.files.save_files import explaining, find_save, read_save_file
    from racedsl.play.views.chronicle import chronicle_of

    form = pick_by_name(format_, ("markdown", "html"), "format") if format_ else None
    if output and not (form := form or _FORMATS.get(output.suffix.lower())):
        raise WrongUsage(
            Problem(f'I can\'t tell what form "{output}" is to have', hint="end its name in .md or .html")
        )
    told = chronicle_of(read_save_file(find_save(file)), seat)
    if form:
        from racedsl_print.chronicles import as_html, as_markdown

        text = (as_html if form == "html" else as_markdown)(told)
        if output:
            hint = "an export never overwrites a file" if output.exists() else ""
            with explaining("write", output, hint), output.open("x", encoding="utf-8") as written:
                written.write(text)
            say(f"Wrote {one_line(output)}, as seen by {told.seen_by}.", err=True)
            if told.is_the_gms:
                say("For one that the players may read, add --seat everyone.", err=True)
        else:
            say(text, end="")
    else:
        from racedsl_app.terminal.log_and_results import show_chronicle
        from racedsl_app.terminal.screen import Screen

        show_chronicle(Screen(), told)
    if told.broken:
        raise told.broken
