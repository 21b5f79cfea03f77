"""The log, the rules and the results, as the terminal shows them."""

from collections.abc import Container, Iterable, Sequence

from rich.text import Text

from racedsl.diagnostics.problems import listed
from racedsl.english.log.narration import ending_in_words
from racedsl.model.ruleset import Ruleset
from racedsl.play.views.board_views import BoardView
from racedsl.play.views.chronicle import Chronicle, opening_words
from racedsl.play.views.log import Passage
from racedsl.play.views.rules_help import HelpTopic
from racedsl.runtime.records.events import GameEnded
from racedsl_app.terminal.board import board_lines, results_lines
from racedsl_app.terminal.screen import Screen

_STYLES = {"plain": "", "good": "green", "bad": "red", "detail": "dim", "story": "italic yellow"}


def welcome(screen: Screen, ruleset: Ruleset) -> None:
    screen.heading(ruleset.title)
    if words := opening_words(ruleset):
        screen.say(words)


def show_facts(screen: Screen, facts: Iterable[tuple[str, str]]) -> None:
    for label, fact in facts:
        screen.say(f"{label}: {fact}")


def show_passages(
    screen: Screen, told: Sequence[Passage], brief: Container[str | None] = (), after: Passage | None = None
) -> None:
    """The turns of the teams in `brief` are run together, without their details. `after` is just above."""
    lines: list[Text] = []
    for passage in told:
        if passage.sort == "round":
            screen.write(lines)
            lines = []
            screen.heading(passage.deed)
            continue
        name = Text(passage.speaker, "bold magenta" if passage.sort == "ruling" else "bold")
        heading = Text.assemble(name, f": {passage.deed}" * bool(passage.deed))
        if passage.team in brief:
            parts = [Text(line.in_brief, _STYLES[line.tone]) for line in passage.lines if line.in_brief]
            lines += screen.paragraph(Text(" · ").join([heading, *parts]), hang=2)
            continue
        goes_on = after and passage is told[0] and not passage.deed and after.team == passage.team
        lines += screen.paragraph(heading, hang=2) if heading and not goes_on else []
        for line in passage.lines:
            lines += screen.paragraph(
                line.text, _STYLES[line.tone], 2 * bool(heading) + 2 * (line.tone == "detail")
            )
    screen.write(lines)


def show_board(screen: Screen, board: BoardView, height: int | None = None, focus: str | None = None) -> None:
    screen.write([Text(), *board_lines(board, screen.drawing_width, height, focus)])


def show_results(screen: Screen, ended: GameEnded, results: BoardView) -> None:
    screen.heading("Results")
    screen.say(ending_in_words(ended), "bold green")
    screen.write([Text(), *results_lines(results, screen.drawing_width), *[Text()] * bool(ended.awards)])
    for award in ended.awards:
        holders = listed(award.holders).rstrip(".")
        screen.say(Text.assemble((award.title, "bold"), f": {holders}. ", (award.flavour, "dim")))


def show_chronicle(screen: Screen, told: Chronicle) -> None:
    screen.heading(told.title)
    show_facts(screen, told.facts)
    screen.table([], told.seats)
    for chapter in told.chapters:
        show_passages(screen, chapter.passages)
        if chapter.board:
            show_board(screen, chapter.board)
    if told.ending and told.results:
        show_results(screen, told.ending, told.results)
    elif not told.broken:
        screen.say()
        screen.say("The saved game stops here.")


def show_topics(screen: Screen, topics: Sequence[HelpTopic]) -> None:
    for topic in topics:
        title, *lines = str(topic.entry).split("\n")
        screen.say(title, "bold")
        for line in lines:
            screen.write(screen.paragraph(line.strip(), indent=len(line) - len(line.lstrip()), hang=2))
        if topic.rows:
            screen.table(topic.headings, topic.rows, "<" + "~" * len(topic.headings))
