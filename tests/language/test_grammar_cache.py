"""Whatever state the user's cache folder is in, the parser is right."""

import lark
import pytest

from racedsl.files.grammar_cache import load_grammar
from racedsl.syntax import grammar

# The real one takes a second to work out.
SMALL = 'top_level: "gallop"\nformula: "a"\neffects: "b"\npattern: "c"'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "racedsl"


@pytest.fixture
def start(folder, monkeypatch):
    """Loads the grammar as a new command would, and says whether Lark had to work it out."""
    monkeypatch.setattr(grammar, "GRAMMAR", SMALL)

    def start(word="gallop"):
        monkeypatch.setattr(grammar, "_parser", None)
        load_grammar.__wrapped__()
        parser = grammar.lark_parser()
        assert parser.parse(word, start="top_level").data == "top_level"
        return parser.source_path != "<deserialized>"

    return start


def test_the_grammar_is_worked_out_once_until_it_changes(start, monkeypatch):
    assert [start(), start()] == [True, False]
    monkeypatch.setattr(grammar, "GRAMMAR", SMALL.replace("gallop", "canter"))
    assert [start("canter"), start("canter")] == [True, False]


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:500], lambda data: data.replace(b"gallop", b"gallon")],
    ids=["cut short", "changed where Lark would not notice"],
)
def test_a_damaged_cache_is_replaced(start, folder, damage, capfd):
    start()
    [kept] = folder.glob("*.cache")
    kept.write_bytes(damage(kept.read_bytes()))
    assert [start(), start()] == [True, False]
    assert not kept.exists() and capfd.readouterr() == ("", "")


def test_a_command_that_starts_while_another_writes_has_a_file_of_its_own(start, monkeypatch):
    paths = []

    def interrupted(*given, **options):
        parser = lark.Lark(*given, **options)
        paths.append(options["cache"])
        if len(paths) == 1:
            start()
        return parser

    monkeypatch.setattr(grammar, "Lark", interrupted)
    assert [start(), start()] == [True, False]
    assert paths[0] != paths[1] == paths[2]


def test_a_folder_that_cannot_be_written_to_is_done_without(start, folder):
    # Unlike a mode, a file in the way stops root too.
    folder.touch()
    assert [start(), start()] == [True, True]


def test_a_user_with_no_home_does_without(start, monkeypatch):
    def no_home(name):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr("platformdirs.user_cache_path", no_home)
    assert start()
