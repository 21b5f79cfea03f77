"""What several test files need: small games, and games played by bots."""

from importlib.resources import files
from pathlib import Path
from textwrap import dedent

from racedsl.engine.seats import Seat, Setup
from racedsl.engine.sitting import Sitting
from racedsl.loading import load_texts
from racedsl.model.sheets import Sheet
from racedsl.reading import read_source
from racedsl.roster import read_roster

DATA = Path(__file__).parent / "data"
RULESETS = Path(str(files("racedsl_rulesets")))


def game(text, choices=None):
    """A ruleset from its text, less the first line. It may use the bundled libraries."""
    texts = {"game.race": 'game "Test" for 1 to 4 teams\n' + dedent(text)}
    texts |= {path.name: path.read_text(encoding="utf-8") for path in RULESETS.glob("lib/*.race")}
    return load_texts(texts, choices)


def roster(ruleset, name):
    return read_roster(read_source(DATA / name, name), ruleset).teams


def setup_for(ruleset, seed=1, people=(), strategy=None, sheets=None):
    sheets = sheets or ruleset.ready_teams or [Sheet(name="Red"), Sheet(name="Blue")]
    seats = [
        Seat(
            sheet.name,
            (sheet.name,),
            sheet.name not in people,
            strategy or sheet.strategy,
            sheet.played_by_gm,
        )
        for sheet in sheets
    ]
    return Setup(tuple(sheets), tuple(seats), seed, gm_is_bot=not people)


def played(ruleset, setup=None, journal=(), **options):
    """The finished sitting, and its events."""
    events = []
    sitting = Sitting(ruleset, setup or setup_for(ruleset), journal, listen=events.append, **options)
    sitting.play()
    return sitting, events


def stat(sitting, team, name):
    played_game = sitting.game
    piece = next(each for each in played_game.teams if each.name == team)
    return played_game.workshop.read(piece, played_game.ruleset.team.fields[name])
