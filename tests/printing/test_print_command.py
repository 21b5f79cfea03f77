import subprocess
import sys

import pytest

from racedsl.problems import Fault, WrongUsage
from racedsl_app.print_command import print_kit

BARE = 'game "{}" for 2 teams\neach round\n  each team in turn: finish\n'


def test_it_writes_to_output_and_says_so(tmp_path, monkeypatch, capsys, orchard_file):
    monkeypatch.chdir(tmp_path)
    print_kit(orchard_file)
    assert (tmp_path / "output" / "orchard.pdf").read_bytes().startswith(b"%PDF")
    said = capsys.readouterr()
    assert "orchard.pdf (6 pages)" in said.out and said.err == ""


def test_one_aid_has_a_file_of_its_own(tmp_path, capsys):
    print_kit("danjiri.race", tmp_path / "new" / "folder", paper="Letter", only="Tables")
    assert [each.name for each in tmp_path.rglob("*.pdf")] == ["danjiri-tables.pdf"]
    assert "(2 pages)" in capsys.readouterr().out


def test_an_unknown_aid_gets_a_suggestion(tmp_path):
    with pytest.raises(WrongUsage, match='did you mean "cards"'):
        print_kit("danjiri", tmp_path, only="card")


def test_an_aid_that_the_game_lacks_is_not_a_blank_page(tmp_path):
    (game := tmp_path / "x.race").write_text(BARE.format("X"))
    with pytest.raises(Fault, match="this game has no tables to print"):
        print_kit(str(game), tmp_path, only="tables")


def test_an_unwritable_folder_is_explained(tmp_path):
    (taken := tmp_path / "taken").write_text("")
    with pytest.raises(Fault, match="a file is in the way of that folder"):
        print_kit("danjiri", taken, only="tables")


def test_a_missing_glyph_is_named(tmp_path, capsys):
    # Unicode has not assigned this one, so no installed font will have it.
    (game := tmp_path / "x.race").write_text(BARE.format("Odd \U00050001"), encoding="utf-8")
    print_kit(str(game), tmp_path, only="sheets")
    assert "U+50001" in capsys.readouterr().err and (tmp_path / "x-sheets.pdf").exists()


def test_weasyprint_is_not_imported_until_a_pdf_is_made():
    code = "import sys, racedsl_app.print_command, racedsl_print.kit; sys.exit('weasyprint' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
