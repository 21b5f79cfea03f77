"""Finds the commas that stand between steps after a colon. One word of look-ahead can't tell them apart."""

from itertools import pairwise

from racedsl.syntax.lexer import Word, word_at

_HAVE_STEPS = frozenset(
    ("on", "if", "unless", "otherwise", "each", "for", "repeat", "every", "when", "before", "after")
) | {"rule", "action", "phase", "GM", "setup", "at"}
_QUESTIONS = frozenset(("choose", "secretly", "GM", "vote"))
_STEPS = _QUESTIONS | {
    *("make", "set", "add", "subtract", "raise", "lower", "let", "roll", "reroll", "pick", "move", "stop"),
    *("go", "clear", "say", "reveal", "hold", "deal", "put", "take", "gather", "play", "skip", "end"),
    *("lose", "finish", "drop"),
}


def with_steps_apart(words: list[Word], text: str) -> list[Word]:
    """A comma that ends a line of the file's `text` is more likely a slip, and is left to be reported."""
    first = next((word for word in words if word != "replace"), None)
    colon = next((place for place, word in enumerate(words) if word == ":"), None)
    if first not in _HAVE_STEPS or colon is None:
        return words
    in_a_list = False
    for place, (word, following) in enumerate(pairwise(words[colon:]), colon):
        in_a_list = in_a_list or word in _QUESTIONS or word == "either"
        starts_step = following in _STEPS or (following.type in ("NAME", "TEXT") and not in_a_list)
        if word == "," and starts_step and "\n" not in text[word.start_pos : following.start_pos]:
            words[place], in_a_list = word_at("_NEXT_STEP", word, word.start_pos, word.end_pos), False
    return words
