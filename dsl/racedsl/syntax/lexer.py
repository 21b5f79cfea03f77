"""Has Lark split a line into words, and gives each its plain spelling and its place in the file."""

from lark import Token, UnexpectedCharacters

from racedsl.syntax.grammar import keywords, lark_parser

# Signs that have no plain twin of the same length, or whose twin would join two names into one.
_SIGNS = {"≥": ">=", "⩾": ">=", "≤": "<=", "⩽": "<=", "−": "-"}
_AS_ONE_SIGN = str.maketrans(dict.fromkeys(_SIGNS, "+"))
_SPELLINGS = _SIGNS | {"player": "team", "players": "teams"}


class Word(Token):
    """A token that is sure to have a place."""

    start_pos: int
    end_pos: int


def word_at(kind: str, text: str, start: int, end: int) -> Word:
    return Word(kind, text, start_pos=start, end_pos=end)


def words_of(masked: str, offset: int = 0) -> list[Word]:
    """A line's words, as far as the first character that means nothing. A "player" is a team; "the" goes."""
    # Lark.lex would build a new lexer for each line.
    parser = lark_parser().parse_interactive(masked.translate(_AS_ONE_SIGN), start="top_level")
    words = []
    try:
        for found in parser.lexer_thread.lex(parser.parser_state):
            start, end = found.start_pos, found.end_pos
            text = _SPELLINGS.get(masked[start:end], found.value)
            if text != "the":
                words.append(word_at(keywords().get(text, found.type), text, offset + start, offset + end))
    except UnexpectedCharacters as strange:
        start = offset + (strange.pos_in_stream or 0)
        words.append(word_at("STRANGE", strange.char, start, start + 1))
    return words
