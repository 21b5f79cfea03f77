"""Refuses text that came out garbled, and says where. It never chooses another reading."""

import re

from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import Source, Span, tidy

SAVE_AS_UTF8 = 'save it as UTF-8, which Excel calls "CSV UTF-8"'

# Letters, signs and pictures whose UTF-8 bytes are no likely run of Windows-1252, as those of "ß“" are.
_SURELY_UTF8 = re.compile("[\xa0-\u017f\u0370-\u04ff\u2000-\u27bf\u3000-\u30ff\ufeff\U0001f000-\U0001faff]")
_NOT_WESTERN = re.compile(
    r"""
    (?<![a-zA-Z])[À-ÖØ-öø-ÿ]{4,}(?![a-zA-Z])            # Борис as Áîðèñ
    | (?<=[a-zA-Z])[³¹¼¾¿±¶‚ƒ†‡ˆ‰](?=[a-z]) | [£¥][a-z]{3}  # Łukasz as £ukasz
    | (?<=[a-z])[ŽŸ] | Ÿ(?=[a-z])                       # A Mac's René as RenŽ
    """,
    re.VERBOSE,
)


def require_one_encoding(content: bytes, name: str) -> None:
    """For a file that is not UTF-8 throughout. Taken for Windows-1252, any part that is would be garbled."""
    marked = content.decode(errors="replace")
    if _SURELY_UTF8.search(marked):
        title = "this character is not saved as UTF-8, though others in the file are"
        source = Source(name, tidy(marked))
        if (start := source.text.find("\ufffd")) >= 0:
            raise fault(title, Span(source, start, start + 1), f"type it again, and {SAVE_AS_UTF8}")


def require_western(text: str, name: str) -> None:
    """For text that was taken for Windows-1252, as nearly any bytes can be."""
    if found := _NOT_WESTERN.search(text):
        title = "this comes out garbled, since the file is saved neither as UTF-8 nor as Windows-1252"
        raise fault(title, Span(Source(name, text), *found.span()), SAVE_AS_UTF8)
