"""Slips that the grammar reads as part of a name, and so only the checker can see."""

import re
from collections.abc import Collection

from racedsl.syntax.grammar import keywords
from racedsl.syntax.layout import starters

_OTHER_LANGUAGES = {"True": "yes", "False": "no", "None": "none", "Null": "none", "Else": "otherwise"}


def slip_in(name: str, known: Collection[str]) -> str:
    """A hint for an unknown name that is a known one in the wrong shape, or nothing."""
    if name.endswith(".") and name[:-1] in known:
        return "a line doesn't end with a full stop: leave it out"
    if (owned := re.fullmatch(r"(.+?)(?:\.|'s )(.+)", name)) and owned[2] in known:
        return f'a stat of something is read with "of": {owned[2]} of {owned[1]}'
    if "-" in name and all(piece in known or piece.isdigit() for piece in name.split("-")):
        return f"to subtract, put spaces round the minus: {name.replace('-', ' - ')}"
    if name in _OTHER_LANGUAGES:
        return f'write "{_OTHER_LANGUAGES[name]}"'
    return ""


def capitals_in(name: str, known: Collection[str]) -> str:
    """A hint for an unknown name that holds the language's own words, or nothing."""
    words = name.split()
    own = [word.lower() in (*keywords(), "the") and word not in known for word in words]
    opens = own[0] and (words[0].lower() in starters() or words[0] == "Total")
    if not (opens or all(own) or (any(own) and words[0] in known)):
        return ""
    lowered = (word.lower() if is_own else word for word, is_own in zip(words, own, strict=True))
    return f"the language's own words are in lower case: {' '.join(lowered)}"
