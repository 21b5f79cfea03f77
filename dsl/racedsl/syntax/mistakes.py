"""Words for what the parser could not read."""

import re

from lark import Token

from racedsl.problems import Fault, closest, fault, listed
from racedsl.source import Span

_OPEN_ENDED = {
    "NAME": "a name",
    "NUMBER": "a number",
    "DICE": "dice",
    "TEXT": "text in quotes",
    "WORD": "a word",
    "ROW": "a table row that starts with |",
    "_NL": "the end of the line",
}
_MOST_LISTED = 7

# A correct line for each way that a line can start.
_FORMS = {
    "game": 'game "Sled Race" for 2 to 6 teams',
    "use": 'use "l5r"',
    "setting": "setting Laps = 3",
    "define": "define Par = Laps * 4",
    "ladder": "ladder Speed: Slow, Medium, Fast",
    "route": "route Valley Run, in feet",
    "map": "map Old Town, in feet",
    "check": "check Control against Base",
    "table": "table Mishaps, roll 2d6",
    "modifier": 'modifier "Ice": +5 to the target of Control if Wear is below 10',
    "allow": "allow Void Point on Control",
    "gives": "gives +1 to the roll",
    "title": "title Iron Racers to the teams with the most Wear",
    "rank": "rank the teams by the most Score, then the least Wear",
    "set": "set Wear to 10",
    "add": "add 5 to Score",
    "subtract": "subtract 5 from Wear",
    "raise": "raise Pace by 1",
    "lower": "lower Pace by 1",
    "let": "let Gap = Reach - 10",
    "make": "make Control against 15",
    "choose": "choose Sprint, Rest or Attack   or   choose Rival from the rivals",
    "share": "share Damage among Members, taken from Stamina",
    "each": "each team in turn   or   each Member in Members",
    "every": "every 5 rounds",
    "repeat": "repeat 3 times   or   repeat until Score is above 20",
    "drop": 'drop out as "Wrecked"',
    "on": "on success: add 1 to Score",
    "only": "only if Pace is above Stopped",
    "prefer": "prefer Sprint if Wear is above 10",
}

# Habits from other languages, and slips that the grammar refuses on purpose.
_HABITS = [
    (r"==", 'write "is" to compare: if Wear is 0'),
    (r"!=|<>", 'write "is not": if Wear is not 0'),
    (r"[-+]=", 'write "add 1 to Score" or "subtract 1 from Score"'),
    (r"[{}]", "indent the lines that belong together; there are no braces"),
    (r":\s*$", "leave out the colon when the steps follow on indented lines"),
    (r"^\s*(else|elif)\b", 'write "otherwise" or "otherwise if"'),
    (r"^\s*(if|unless|only if|when)\b[^=<>]*=", 'write "is" to compare: if Wear is 0'),
    (r"[-+*/].*\bkeep\b", "put brackets round the sum: (Trait + Skill) keep Trait"),
    (r"\bwhose\b[^()]*\s[-+*/]\s", "use brackets to show where the sum belongs"),
    (r"\band\b.*\bor\b|\bor\b.*\band\b", 'use brackets to mix "and" with "or": (A and B) or C'),
    (
        r"\bwith (?!the |most|least)",
        'to pick by a condition, write "whose": Members whose Stamina is above 0',
    ),
]


def strange_character(whole: Span, position: int) -> Fault:
    span = whole.part(position, position + 1)
    if span.text in '"“”„':
        return fault("this text has no closing quotation mark", span, 'end it with "')
    return fault(f'I don\'t know what "{span.text}" means here', span, _habit(span))


def unexpected(whole: Span, seen: list[Token], found: Token, expected: set[str]) -> Fault:
    span = whole.part(found.start_pos or 0, found.end_pos or 0)
    line_starts = not seen or seen[-1].type in ("_NL", "_INDENT", "_DEDENT")
    if found.type == "_INDENT":
        return fault(
            "this line is indented, but the line above has no steps of its own",
            _rest_of_line(span),
            "line it up with the line above",
        )
    if expected == {"_INDENT"}:
        return _nothing_indented(whole, seen, found)
    if found.type in ("_NL", "_DEDENT", "$END"):
        if line_starts and seen:
            return fault("something is missing after this line", _line_of(whole, seen), _choices(expected))
        return fault("this line stops too soon", span, _habit(span) or _form(span) or _choices(expected))
    near = closest(found.lower(), (word for word in expected if word.isalpha() and word.islower()))
    if found.type == "WORD" or (found.type == "NAME" and near == found.lower()):
        return _unknown_word(span, near, expected, line_starts=line_starts)
    if found.type == "DICE" and "NAME" in expected:
        return fault(f'"{found}" looks like dice, so it can\'t be a name', span, "choose another name")
    if not seen:
        return fault(
            f"a declaration can't start with {_quoted(span)}",
            span,
            "if this line belongs to the one above, indent it",
        )
    if seen[-1] == ":" and found.value in ("if", "unless", "each", "for", "repeat", "every", "share"):
        return fault(f'"{found}" needs a line of its own', span, "leave out the colon, and indent it below")
    hint = _habit(span) or (not line_starts and _form(span)) or _choices(expected)
    return fault(f"I didn't expect {_quoted(span)} here", span, hint)


def _unknown_word(span: Span, near: str | None, expected: set[str], *, line_starts: bool) -> Fault:
    if habit := _habit(span):
        hint = habit
    elif near:
        hint = f'did you mean "{near}"?'
    elif "NAME" in expected:
        hint = f'each word of a name starts with a capital letter: "{span.text.capitalize()}"'
    else:
        hint = (not line_starts and _form(span)) or _choices(expected)
    return fault(f'I don\'t know the word "{span.text}" here', span, hint)


def _nothing_indented(whole: Span, seen: list[Token], found: Token) -> Fault:
    if found.type in ("$END", "_DEDENT"):
        hint = "indent the lines that belong to it by two spaces"
        return fault("this line has nothing indented under it", _line_of(whole, seen), hint)
    span = _rest_of_line(whole.part(found.start_pos or 0, found.end_pos or 0))
    return fault("this line needs more indentation", span, "it belongs to the line above: add two spaces")


def _line_of(whole: Span, seen: list[Token]) -> Span:
    """The line of the last word that was read."""
    last = next(token for token in reversed(seen) if token.value)
    span = whole.part(last.start_pos or 0, last.start_pos or 0)
    return span.part(1 - span.column, len(span.line_text) + 1 - span.column).stripped()


def _rest_of_line(span: Span) -> Span:
    return span.part(0, len(span.line_text) + 1 - span.column)


def _quoted(span: Span) -> str:
    return "text in quotes" if span.text[0] in '"“”„' else f'"{span.text}"'


def _habit(span: Span) -> str:
    line = re.sub(r'"[^"]*"|#.*', "", span.line_text)
    return next((hint for pattern, hint in _HABITS if re.search(pattern, line)), "")


def _form(span: Span) -> str:
    words = span.line_text[: span.column - 1].rpartition(":")[2].split() or span.line_text.split()
    form = _FORMS.get(words[0]) if words else None
    return f"write it like this: {form}" if form else ""


def _choices(expected: set[str]) -> str:
    if {"NUMBER", "NAME", "DICE"} <= expected:
        return "a number, dice or a name should come here"
    if {"set", "make", "NAME"} <= expected:
        return 'a step should come here, such as "add 1 to Score"'
    names = sorted(
        _OPEN_ENDED.get(word, f'"{word}"') for word in expected if word in _OPEN_ENDED or word[0] not in "_$"
    )
    if not names or len(names) > _MOST_LISTED:
        return "the line could end before this" if "_NL" in expected else ""
    return f"I expected {listed(names, 'or')}"
