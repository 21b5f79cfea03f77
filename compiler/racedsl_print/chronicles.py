"""A game's chronicle as Markdown, or as one page of HTML."""

import re
from collections.abc import Iterator

from racedsl.diagnostics.problems import listed
from racedsl.english.log.narration import ending_in_words
from racedsl.play.views.board_views import BoardView
from racedsl.play.views.chronicle import Chronicle
from racedsl.play.views.log import Passage
from racedsl_print.markup import templates_of

# Wherever they stand, and at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|^[-+=]|(?<=\d)[.)](?= )|(?<=\w):(?=//)|(?<=www)\.")


def standings_of(board: BoardView) -> tuple[list[str], list[list[str]]]:
    """Headings and rows, less the columns that are empty."""
    table = [["Place", "Team", "", *board.columns]]
    for team in board.teams:
        stats = {stat.name: stat.text for stat in team.stats}
        table.append([team.place, team.title, team.status, *(stats.get(name, "") for name in board.columns)])
    headings, *rows = zip(*(column for column in zip(*table, strict=True) if any(column[1:])), strict=True)
    return list(headings), list(map(list, rows))


def as_html(told: Chronicle) -> str:
    page = templates_of("racedsl_print").get_template("chronicle.html")
    return page.render(told=told, standings_of=standings_of, ending_in_words=ending_in_words, listed=listed)


def as_markdown(told: Chronicle) -> str:
    blocks = [f"# {_plain(told.title)}", _plain(told.flavour)]
    blocks.append(
        "\n".join(f"- **{_plain(label)}:** {_plain(fact)}" for label, fact in (*told.facts, *told.seats))
    )
    for chapter in told.chapters:
        blocks += (block for passage in chapter.passages for block in _passage(passage))
        blocks += _board(chapter.board) if chapter.board else ()
    if told.ending and told.results:
        blocks += ["## Results", f"**{_plain(ending_in_words(told.ending))}**", *_board(told.results)]
        awards = told.ending.awards
        blocks.append(
            "\n".join(f"- **{_plain(each.title)}:** {_plain(listed(each.holders))}" for each in awards)
        )
    else:
        blocks.append("The saved game stops here.")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _passage(passage: Passage) -> Iterator[str]:
    if passage.sort == "round":
        yield f"## {passage.deed}"
    elif passage.speaker:
        yield f"**{_plain(passage.speaker)}**" + f": {_plain(passage.deed)}" * bool(passage.deed)
    yield "\n".join(
        f"{'  ' * (line.tone == 'detail' and place > 0)}- " + (f"*{text}*" if line.tone == "story" else text)
        for place, line in enumerate(passage.lines)
        if (text := _plain(line.text))
    )


def _board(board: BoardView) -> Iterator[str]:
    headings, rows = standings_of(board)
    lines = [map(_plain, headings), ["---"] * len(headings), *(map(_plain, row) for row in rows)]
    yield "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    yield _plain("; ".join(f"{stat.name}: {stat.text}" for stat in board.shared))
