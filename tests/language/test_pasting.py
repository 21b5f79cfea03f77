"""A file as people type and paste it gives the same game as the clean one."""

import re
from dataclasses import fields, is_dataclass
from textwrap import indent

import pytest

from helpers import RULESETS, played
from racedsl.check.texts import load_texts
from racedsl.diagnostics.source import Source, Span
from racedsl.syntax.parser import parse_file
from racedsl.syntax.tree import Node

CLEAN = """\
game "Sled Dash" for 2 to 4 teams
  "Down the hill."
setting Laps = 7 - 2 * 4 / 2 rounded down
ladder Speed
  "How fast."
  | Speed | Feet | Air-Drag |
  | Dead-Slow | 5 | -1 |
  | Devil's Own | 20 | 2 |
ladder Stance: Bold, Wary
chart Clash
  | | Bold | Wary |
  | Bold | 1 | 2 |
  | Wary | 3 | 4 |
kind Dog
  Pull: number, usually 1
team
  Dogs: list of Dog
  Pace: Speed, starting at Dead-Slow
  Mood: Stance, usually Bold
  Wear: track from 10 down to 0
ready team Red
  Dogs
    | Name | Count | Pull |
    | Ada | | |
    | Pack | 3 | 2 |
    | Runt | | |
  Mood is Wary
ready team Blue
  Dogs
    | Name | Count | Pull |
    | Bo | 2 | 4 |
route Hill, in feet
  | Place | At |
  | Top | 0 |
  | Bottom | 100 |
table Luck, roll d6
  | Roll | Says | Effect |
  | 1-3 | Sled #2 is stuck: dig | subtract 1 from Wear |
  | 4-5 | Nothing, it's calm | |
  | 6 | A tailwind | set Pace to Devil's Own |
each round
  each team in turn
    roll on Luck
    if Wear >= 3 and Wear <= 9
      move Feet of Pace + Air-Drag of Pace + total Pull of Dogs
      say "Wear {Wear - 1}"
    move Laps + (Clash using Mood and Bold)
when the distance left is at most 0: finish
"""


def rows_as(written):
    """The clean game with each row rewritten from its indentation, its cells and its number in its table."""
    lines, number = [], 0
    for line in CLEAN.splitlines():
        lead, bar, cells = line.partition("|")
        lines.append(written(lead, [cell.strip() for cell in cells[:-1].split("|")], number) if bar else line)
        number = number + 1 if bar else 0
    return "\n".join(lines)


def barred(lead, cells):
    return f"{lead}| {' | '.join(cells)} |"


def tabbed(lead, cells, _=0):
    return lead + "\t".join(cells)


def ruled(row, rule, number):
    return row if number else f"{row}\n{rule}"


def with_tabs(text):
    return re.sub(r"(?m)^(  )+", lambda lead: "\t" * (len(lead[0]) // 2), text)


def unbarred(lead, cells, number):
    # Markdown itself needs the outer bar beside an empty cell.
    row = barred(lead, cells) if not cells[0] else lead + " | ".join(cells)
    return ruled(row, lead + " | ".join(["---"] * len(cells)), number)


FORMS = {
    **{f"minus {sign}": CLEAN.replace(" - ", f" {sign} ").replace("-1", f"{sign}1") for sign in "−–—‒"},
    "a true minus with no spaces": CLEAN.replace("Wear - 1", "Wear−1"),
    "signs": CLEAN.replace("*", "×").replace("/", "÷").replace(">=", "≥").replace("<=", "≤"),
    "hyphen in a cell": CLEAN.replace("| Dead-Slow", "| Dead‑Slow"),
    "hyphen in a line": CLEAN.replace("at Dead-Slow", "at Dead–Slow"),
    "hyphen before of": CLEAN.replace("Air-Drag of", "Air‑Drag of"),
    "apostrophe in a cell": CLEAN.replace("| Devil's", "| Devil’s"),
    "apostrophe in an effect": CLEAN.replace("to Devil's", "to Devilʼs"),
    **{
        f"quotes {marks}": re.sub(r'"(.*)"', marks.replace("_", r"\1"), CLEAN)
        for marks in ("“_”", "„_“", "”_”", "«_»", "« _ »", "»_«", "「_」", '"_”', '“_"')
    },
    "tabs for indentation": with_tabs(CLEAN),
    "a tab for four spaces": CLEAN.replace("\n    roll", "\n\troll").replace("\n      say", "\n\t  say"),
    "a tab for two spaces": CLEAN.replace("\n  Pace", "\n\tPace"),
    "a tab for eight spaces": re.sub(r"(?m)^ +", lambda lead: lead[0] * 4, CLEAN).replace(
        " " * 8 + "Pace", "\tPace"
    ),
    "lines aligned with tabs": re.sub(r"(?m)^([^|\n]*?)( =|:| is) ", "\\1\t\\2\t", CLEAN),
    "comments aligned with tabs": re.sub(r"(?m)$", "\t# a\tnote", CLEAN),
    "cells split by tabs": rows_as(tabbed),
    "tabs everywhere": with_tabs(rows_as(tabbed)),
    "tabs, unindented": rows_as(lambda lead, cells, number: tabbed("", cells)),
    "tabs, only the first row indented": rows_as(
        lambda lead, cells, number: tabbed(lead * (not number), cells)
    ),
    "tabs, unevenly indented": rows_as(lambda lead, cells, number: tabbed(" " * (number * 3 % 7), cells)),
    "tabs, none after the last cell": rows_as(lambda lead, cells, number: tabbed(lead, cells).rstrip()),
    "tabs doubled to line up": CLEAN.replace("| Place | At |", "Place\t\tAt")
    .replace("| Top | 0 |", "Top\t\t0")
    .replace("| Bottom | 100 |", "Bottom\t100"),
    "bars, unindented": rows_as(lambda lead, cells, number: barred("", cells)),
    "bars, unevenly indented": rows_as(lambda lead, cells, number: barred(" " * (number * 3 % 7), cells)),
    "no outer bars": rows_as(unbarred),
    "no closing bar": re.sub(r"(?m)(?<=\w) \|$", "", CLEAN),
    **{
        f"rule {rule}": rows_as(
            lambda lead, cells, number, rule=rule: ruled(barred(lead, cells), rule, number)
        )
        for rule in ("|---|---|", "| :-: | -: |", "|—|—|")
    },
    "bold": rows_as(lambda lead, cells, number: barred(lead, [cell and f"**{cell}**" for cell in cells])),
    **{
        f"headings in {case.__name__} case": re.sub(
            r"(?<=\| )(Name|Count|Effect|Place|At)\b", lambda word, case=case: case(word[0]), CLEAN
        )
        for case in (str.lower, str.upper)
    },
    "lower-case headings and tabs": rows_as(tabbed).replace("Roll\tSays\tEffect", "roll\tSays\teffect"),
    "comments and blank lines between rows": rows_as(
        lambda lead, cells, number: f"# a | b\n\n{barred(lead, cells)}"
    ),
    "all indented": indent(CLEAN, "    "),
    "all indented but the first line": indent(CLEAN, "    ").lstrip(),
    "in a fence": f"```race\n{CLEAN}```\n",
    "in an indented fence": indent(f"```\n{CLEAN}```", "  "),
}


def outline(part):
    """All that a ruleset or an event holds, less the places in its file."""
    seen = {}

    def walk(part):
        if isinstance(part, Span | Source):
            return None
        if isinstance(part, Node):
            return [type(part).__name__, *map(walk, vars(part).values())]
        if is_dataclass(part):
            if id(part) in seen:
                return getattr(part, "name", type(part).__name__)
            seen[id(part)] = part
            return [type(part).__name__, *(walk(getattr(part, each.name)) for each in fields(part))]
        if isinstance(part, dict):
            return walk(list(part.items()))
        if isinstance(part, list | tuple):
            return [walk(each) for each in part]
        return sorted(part) if isinstance(part, frozenset) else str(part)

    return walk(part)


@pytest.mark.parametrize("name", FORMS)
def test_it_is_the_same_game(name):
    assert FORMS[name].strip() != CLEAN.strip()
    assert outline(load_texts({"game.race": FORMS[name]})) == outline(load_texts({"game.race": CLEAN}))


def test_the_clean_game_plays_and_differs_from_another():
    clean = load_texts({"game.race": CLEAN})
    assert outline(clean) != outline(load_texts({"game.race": CLEAN.replace("| Wary | 3", "| Wary | 5")}))
    assert played(clean)[0].journal


def test_text_keeps_its_own_characters():
    title = "Devil’s Dash — 2×4 ≥ “best” «run» | #1"
    assert load_texts({"game.race": CLEAN.replace("Sled Dash", title)}).title == title


def test_a_cell_may_hold_a_bar():
    table = load_texts({"game.race": CLEAN.replace("A tailwind", r"Left \| right")}).tables[0]
    assert "Left | right" in str(outline(table.rows[-1]))


def test_a_stat_may_share_a_built_in_column_s_letters():
    assert "AT" in load_texts({"game.race": CLEAN.replace("Pull", "AT")}).kinds[0].fields


@pytest.mark.parametrize("path", sorted(RULESETS.glob("*.race")), ids=lambda path: path.stem)
def test_tabs_between_a_line_s_words_make_no_table(path):
    text = path.read_text(encoding="utf-8")
    aligned = re.sub(
        r'(?m)"[^"]*"|\|.*|#.*|[A-Z][\w.\']*(?: (?:of )?[A-Z0-9][\w.\']*)*|(?<=\S)( )',
        lambda found: "\t" if found[1] else found[0],
        text,
    )
    assert outline(parse_file(Source("a", aligned))) == outline(parse_file(Source("b", text)))
