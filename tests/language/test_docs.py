import re
from pathlib import Path

import pytest

from helpers import played
from racedsl.loading import load_texts
from racedsl.source import Source
from racedsl.syntax.parser import parse_file

ROOT = Path(__file__).parents[2]
BLOCKS = [
    pytest.param(text, id=f"{path.name}: {text.split(chr(10))[0]}")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    for text in re.findall(r"```race\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("text", BLOCKS)
def test_a_passage_parses_and_a_whole_game_plays(text):
    assert parse_file(Source("docs.race", text))
    if text.startswith("game "):
        assert played(load_texts({"docs.race": text}))[0].journal
