"""All that the author of a small game is told about it."""

from textwrap import dedent

from helpers import RULESETS
from racedsl.loading import load_texts
from racedsl.problems import Fault
from racedsl.sense.warnings import warnings_about

LIBRARIES = {path.name: path.read_text(encoding="utf-8") for path in RULESETS.glob("lib/*.race")}


def told(text, *, header='game "Test" for 2 to 4 teams', others=None):
    """The errors, or else the warnings, with each optional rule switched in turn."""
    texts = {"game.race": f"{header}\n{dedent(text).strip()}\n", **LIBRARIES, **(others or {})}
    try:
        usual = load_texts(texts)
        options = [each for each in usual.overlays if each.word == "optional rule"]
        return warnings_about(
            [usual, *(load_texts(texts, {each.name: str(not each.on)}) for each in options)]
        )
    except Fault as found:
        return list(found.problems)


def with_source(text, problems):
    return "\n\n".join([dedent(text).strip(), *map(str, problems)])
