"""What several test files need: small games, and games played by bots."""

from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from textwrap import dedent

from racedsl.check.texts import load_texts
from racedsl.codegen.compiler import compile_rules
from racedsl.files import saves
from racedsl.files.reading import read_source
from racedsl.files.rosters.teams import read_roster
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.playtest.matches import Match
from racedsl.playtest.summaries import summarise
from racedsl.playtest.workers import Run, play_runs
from racedsl.runners.journalled import JournalledGame, Suspended
from racedsl.runtime.game import Game
from racedsl.runtime.records.rulings import Ruling
from racedsl.runtime.records.seats import Seat, Setup
from racedsl.runtime.silent_table import SilentTable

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
            sheet.name,
            sheet.name not in people,
            strategy or sheet.strategy,
            sheet.played_by_gm,
        )
        for sheet in sheets
    ]
    return Setup(tuple(sheets), tuple(seats), seed, gm_is_bot=not people)


def played(ruleset, setup=None, journal=(), ask_person=None, **options):
    """The finished game, and its events. `ask_person` gives an answer or a ruling."""
    journalled = JournalledGame(ruleset, setup or setup_for(ruleset), journal, **options)
    while True:
        try:
            journalled.play()
            return journalled, journalled.events
        except Suspended as suspended:
            if not ask_person:
                raise
            reply = ask_person(asked := suspended.questions[0])
            journalled.add(reply if isinstance(reply, Ruling) else asked.entry(reply))


def through_a_save(ruleset, setup, journal):
    text = saves.opening_lines(ruleset, setup) + "".join(map(saves.edit_line, journal))
    return saves.read_save(saves.whole_lines(text.encode()), "test.save")


def part_way(ruleset, share, setup=None):
    """The game as it stands when this share of its journal has been played."""
    setup = setup or setup_for(ruleset, sheets=ruleset.usual_teams)
    whole, _ = played(ruleset, setup)
    journalled = JournalledGame(ruleset, setup, whole.journal[: int(len(whole.journal) * share)])
    with suppress(Suspended):
        journalled.play(replay_only=True)
    return journalled.game


def silently(ruleset, sheets, strategies, seed=1, *, narrated=False):
    """A game that is ready to play. Narrated or not, it draws the same luck."""
    table = SilentTable()
    table.luck.seed(seed)
    ready = Game(compile_rules(ruleset, narrated=narrated), sheets, strategies, table, table.luck)
    ready.skip_the_table(not narrated)
    return ready


def end_of(ready):
    """How the game comes out: every stored stat of every piece, the places, and the next luck."""
    ready.play()
    stats = [
        (piece.name, field.name, shown(ready.maker.read(piece, field), field.type))
        for piece in ready.pieces
        for field in ready.maker.kind_of(piece).fields.values()
        if field.stored
    ]
    return stats, {team.name: place for team, place in ready.places().items()}, ready.luck.random()


def playtest(ruleset, games, strategy=None, sheets=(), seed=1):
    """The summary of games as they are set up. One strategy is for all, and a list has one for each."""
    match = Match.of(ruleset, sheets, None if isinstance(strategy, list) else strategy)
    run = Run(replace(match, strategies=tuple(strategy)) if isinstance(strategy, list) else match, games)
    play_runs([run], seed)
    return summarise(run.match, run.tally)


def stat(journalled, team, name):
    played_game = journalled.game
    piece = next(each for each in played_game.teams if each.name == team)
    return played_game.maker.read(piece, played_game.ruleset.team.fields[name])
