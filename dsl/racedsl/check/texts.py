"""Checks a game from its texts alone, with no disk."""

from collections.abc import Mapping

from racedsl.check.checker import check_game
from racedsl.check.overlays.files import File, gather
from racedsl.check.overlays.switch_changes import with_switches_changed
from racedsl.diagnostics.problems import fault
from racedsl.diagnostics.source import LANGUAGE, Source, Span, bare
from racedsl.model.ruleset import Ruleset


def load_texts(
    texts: Mapping[str, str], choices: Mapping[str, str] | None = None, language: int = LANGUAGE
) -> Ruleset:
    return check_game(read_texts(texts, language), choices or {})


def read_texts(texts: Mapping[str, str], language: int = LANGUAGE) -> list[File]:
    """The game in the first text, which may use the others by their file names."""

    def fetch(name: str, span: Span) -> Source:
        for known in (name, f"{bare(name)}.race"):
            if known in texts:
                return Source(name, texts[known], language=language)
        raise fault(f'I can\'t find "{name}"', span, "give it among this game's files")

    name, text = next(iter(texts.items()))
    return with_switches_changed(gather(Source(name, text, language=language), fetch))
