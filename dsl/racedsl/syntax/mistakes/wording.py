"""Words for a line that the parser could not read."""

import re

from racedsl.diagnostics.problems import Problem, listed
from racedsl.syntax.grammar import State, kinds_of
from racedsl.syntax.layout import SourceLine, starters
from racedsl.syntax.mistakes.forms import form_under, forms_like, home_of
from racedsl.syntax.mistakes.mends import LOWER_CASE, Trial, in_lower_case, known_habit, mended, unexpected

_OPEN_ENDED = {
    "NAME": "a name",
    "NUMBER": "a number",
    "DICE": "dice",
    "TEXT": "text in quotes",
    "WORD": "a word",
    "ROW": "a table's row",
}
_MOST_LISTED = 4
_MOST_LOWERED = 8
_AT_THE_MARGIN = "A line at the margin starts with a word such as game, setting, team, rule, action or when"
_CELL_FORMS = {
    "effects": "add 1 to Score, move 3",
    "formula": "Base + 5",
    "pattern": "2 of one Rank and 3 in a row",
}


def explain(trial: Trial) -> tuple[Problem, SourceLine | None]:
    """What is wrong with a line. Also the line as it was surely meant, if that is plain."""
    line = trial.line
    if line.is_row:
        hint = "its rows belong under a line such as: table Mishaps, roll 2d6"
        return Problem("a table can't stand here", line.span, hint), None
    if problem := _quotes(trial):
        return problem, None
    if found := mended(trial, guessing=False):
        return found
    problem = known_habit(trial, unmendable=True) or _dangling(trial) or _misplaced(trial) or _prose(trial)
    problem = problem or _crowded(trial)
    if problem is None and (found := mended(trial, guessing=True)):
        return found
    return problem or known_habit(trial, unmendable=False) or _plainly(trial), None


def _quotes(trial: Trial) -> Problem | None:
    masked, span = trial.line.masked, trial.line.span
    if masked.count('"') % 2 == 0:
        if not re.search(r'_" *\w[^"]*"_', masked) or trial.line.first_word != "say":
            return None
    elif masked.count('"') == 1:
        place = masked.index('"')
        mark = span.part(place, place + 1)
        if place and masked[place - 1] != " " and not span.text[place + 1 : place + 2].isalnum():
            return Problem(
                "this text has no opening quotation mark", mark, 'put one at each end: "Well done!"'
            )
        if len(re.findall('["“”]', span.text)) < 3:
            return Problem(
                "this text has no closing quotation mark", mark, 'put one at each end: "Well done!"'
            )
    hint = "text has one at each end. Inside it, use single ones: \"He shouts 'Go!' and runs.\""
    place = masked.index('"')
    return Problem("these quotation marks don't pair up", span.part(place, len(masked)), hint)


def is_prose(line: SourceLine) -> bool:
    """Whether it reads as a sentence for people, and not as a try at the language."""
    unknown = [word for word in line.words if word.type == "WORD"]
    if line.first_word in starters() and line.masked[0].islower():
        return len(unknown) >= 4
    return len(unknown) >= 3 or (
        len(unknown) >= 1 and len(line.masked.split()) >= 5 and line.masked[-1] in ".!?"
    )


def _prose(trial: Trial) -> Problem | None:
    if not is_prose(trial.line) or ("TEXT" in trial.expected and trial.count):
        return None
    if trial.end != "_NL":
        hint = f'if it is for people, put it in quotes: "Like this." Or else {_form_hint(trial)}'
    elif trial.state == State.at_start():
        hint = 'if it is for people, start it with "#", or write: ruling "Like this."'
    else:
        hint = f'if it is for people, put it in quotes: "Like this." Or else {_line_here(trial.state)}'
    return Problem("I can't read this sentence as a rule", trial.line.span, hint)


def _line_here(state: State) -> str:
    if state == State.at_start():
        return f"if it belongs to the line above, indent it. {_AT_THE_MARGIN}"
    return f"write a line such as: {form_under(state)}"


def _dangling(trial: Trial) -> Problem | None:
    """A line that ends in a comma or "and" by mistake, and so takes in the next."""
    text, masked = trial.line.span.text, trial.line.masked
    for end in re.finditer(r"(,|=|\band|\bor)(?= *$| {2})", masked):
        rest = masked[end.end() :]
        gap = text[end.end() : len(masked) - len(rest.lstrip())]
        below = trial.line.span.part(len(masked) - len(rest.lstrip()), len(masked))
        level = "\n" in gap and below.column <= trial.line.span.column and trial.place[0] >= end.start()
        if (level or (not rest and trial.found is None)) and trial.of(masked[: end.start()]).reads:
            hint = f"a line that ends so goes on in the next. Write: {trial.shown(masked[: end.start()])}"
            return Problem(f'nothing follows this "{end[0]}"', trial.line.span.part(*end.span()), hint)
    return None


def _misplaced(trial: Trial) -> Problem | None:
    line = trial.line
    home = home_of(line) if trial.end == "_NL" and trial.count <= 1 else None
    if home is None or (
        line.words[0].type == "NAME" and (line.first_word in starters() or len(line.words) == 1)
    ):
        return None
    span = line.span
    if home.under is None:
        return Problem(
            "this starts a declaration, so it can't stand here", span, "move it out to the left margin"
        )
    if line.first_word == "otherwise":
        hint = 'line it up with its "if", straight after that line\'s steps: otherwise: move 1'
        return Problem('there is no "if" for this "otherwise"', span, hint)
    if line.is_note:
        ruling = trial.shown(line.masked).removeprefix("ruling ")
        hint = f"indent it straight under what it describes. At the margin it is written: ruling {ruling}"
        return Problem("this text describes nothing here", span, hint)
    needed = form_under(trial.state)
    if trial.state.expected() <= {"TEXT", "ruling", *needed.split()[:1], "ROW"} and needed[:1] not in '"':
        return Problem("a line is missing above this one", span, f"first comes a line such as: {needed}")
    hint = f"it belongs under a line such as: {home.under.span.text.partition(':')[0]}"
    if line.first_word in ("only", "once", "plays", "played", "given", "target", "up"):
        hint = f"it comes before the other lines, under a heading such as: {home.under.span.text}"
    return Problem("this line can't stand here", span, hint)


def _crowded(trial: Trial) -> Problem | None:
    found, words = trial.found, trial.line.words
    if found and found.type == "DICE" and "NAME" in trial.expected:
        return Problem(
            f'"{found}" looks like dice, so it can\'t be a name',
            trial.span,
            "choose another, such as Big Die",
        )
    if (
        found
        and trial.count
        and words[trial.count - 1] == ":"
        and found in starters()
        and "set" in trial.expected
    ):
        hint = "leave out the colon, and indent this on the line below"
        return Problem(f'"{found}" needs a line of its own', trial.span, hint)
    if found in ("if", "unless") and trial.end in trial.expected:
        start = trial.place[0]
        turned = f"{trial.line.masked[start:]}: {trial.line.masked[:start]}"
        if trial.of(turned).reads and '"' not in turned[:-start]:
            return Problem("the condition comes before its step", trial.span, f"write: {trial.shown(turned)}")
    return None


def _plainly(trial: Trial) -> Problem:
    choices = _choices(trial.expected) if trial.count else ""
    hint = _form_hint(trial)
    return Problem(unexpected(trial), trial.span, f"{choices}; {hint}" if choices else hint)


def _form_hint(trial: Trial) -> str:
    if trial.end != "_NL":
        start = next(name for name in _CELL_FORMS if State.at_start(name) == trial.state)
        return f"write it like this: {_CELL_FORMS[start]}"
    if not trial.count:
        return _line_here(trial.state)
    forms = "   or   ".join(forms_like(kinds_of(trial.line.words), trial.state))
    return f"write it like this: {forms}"


def _choices(expected: set[str]) -> str:
    if {"NUMBER", "NAME", "DICE"} <= expected:
        return "a number, dice or a name should come here"
    names = sorted(
        _OPEN_ENDED.get(word, f'"{word}"') for word in expected if word in _OPEN_ENDED or word[0] not in "_$"
    )
    if not names or len(names) > _MOST_LISTED or expected & {"_NL", "$END"}:
        return ""
    return f"I expected {listed(names, 'or')}"


def heading_in_capitals(trial: Trial) -> tuple[Problem, SourceLine | None] | None:
    """For "If Ready", which reads as the name of a rule although it has lines under it."""
    masked = trial.line.masked
    for count in (1, *range(min(len(masked.split()), _MOST_LOWERED), 1, -1)):
        lowered = trial.of(in_lower_case(masked, count))
        if lowered.reads and lowered.line.masked[0].islower():
            hint = f"write: {trial.shown(lowered.line.masked)}"
            problem = Problem(LOWER_CASE, trial.line.span.part(0, len(masked.split()[0])), hint)
            return problem, lowered.line if count == 1 else None
    lowered = trial.of(in_lower_case(masked, 1))
    return mended(lowered, guessing=False) if lowered.line.masked[0].islower() else None


def runs_on(above: SourceLine, line: SourceLine) -> bool:
    """Whether a faulty line is only the rest of the sentence that the faulty line above began."""
    unclosed = above.masked.count('"') % 2 == 1 and not above.span.text.endswith(('"', "”"))
    closes = line.masked.count('"') % 2 == 1 and line.masked.endswith('"')
    plain = line.first_word not in starters() and not line.masked.startswith('"')
    return (unclosed and plain) or ((unclosed or is_prose(above)) and (closes or is_prose(line)))
