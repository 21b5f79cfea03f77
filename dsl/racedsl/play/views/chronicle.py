"""A saved game told from the start, as one viewer saw it."""

from dataclasses import dataclass, field

from racedsl.analysis.constants import constant_value
from racedsl.diagnostics.problems import Fault, listed, pick_by_name
from racedsl.diagnostics.source import loose
from racedsl.english.rules.secrecy import secret_settings
from racedsl.model.ruleset import Ruleset
from racedsl.model.values import shown
from racedsl.play.views.boards import BoardView, board_of
from racedsl.play.views.log import Passage, passages
from racedsl.runners.journalled import JournalledGame, Suspended
from racedsl.runners.saving import SavedGame
from racedsl.runtime.records import events
from racedsl.runtime.records.seats import EVERYONE, GM, PUBLIC, THE_GM, Setup, Viewer

_GMS_VIEW = "the GM, with every secret and private note"


@dataclass(frozen=True)
class Chapter:
    passages: list[Passage]
    board: BoardView | None
    """As a round ends."""


@dataclass
class Chronicle:
    title: str
    flavour: str
    seen_by: str
    facts: list[tuple[str, str]]
    seats: list[tuple[str, str]]
    chapters: list[Chapter] = field(default_factory=list)
    ending: events.GameEnded | None = None
    results: BoardView | None = None
    broken: Fault | None = None
    """What stopped the rules, if anything did."""

    @property
    def is_the_gms(self) -> bool:
        return self.seen_by == _GMS_VIEW


def opening_words(ruleset: Ruleset) -> str:
    return next(map(constant_value, ruleset.notes.flavour), "")


def changed_settings(ruleset: Ruleset, *, secrets: bool) -> list[str]:
    changed = [each for each in ruleset.settings if each.value != each.usual]
    withheld = secret_settings(ruleset) if changed and not secrets else ()
    return [f"{each.name} {shown(each.value, each.type)}" for each in changed if each not in withheld]


def rules_in_force(ruleset: Ruleset, *, secrets: bool) -> list[tuple[str, str]]:
    options = [each.name for each in ruleset.overlays if each.on and each.word == "optional rule"]
    changed = changed_settings(ruleset, secrets=secrets)
    course = [ruleset.course.name] if ruleset.course else []
    facts = (("Course", course), ("Optional rules", options), ("Settings", changed))
    return [(label, listed(names)) for label, names in facts if names]


def who_plays(setup: Setup, *, secrets: bool) -> list[tuple[str, str]]:
    """Where sheets give secrets, the name of a bot's strategy may tell one."""
    is_told = secrets or not any(sheet.gives_a_secret for sheet in setup.sheets)
    return [
        (
            seat.name + f" ({seat.team})" * bool(seat.character),
            ("a bot" + f", playing {seat.strategy}" * is_told if seat.bot else "a person")
            + ", with real dice" * seat.physical,
        )
        for seat in setup.seats
    ]


def viewer_called(name: str, setup: Setup) -> tuple[str, Viewer]:
    viewers = {seat.team: seat.viewer for seat in setup.seats} | {
        seat.name: seat.viewer for seat in setup.seats
    }
    views = {GM: THE_GM, PUBLIC: EVERYONE}
    taken = set(map(loose, views))
    viewers = views | {each: viewer for each, viewer in viewers.items() if loose(each) not in taken}
    found = pick_by_name(name, viewers, "seat")
    return found, viewers[found]


def chronicle_of(saved: SavedGame, seat: str = GM, viewer: Viewer | None = None) -> Chronicle:
    """Without a viewer, `seat` is a name as someone typed it."""
    if viewer is None:
        seat, viewer = viewer_called(seat, saved.setup)
    ruleset, view = saved.ruleset, _GMS_VIEW if seat == GM else seat
    facts = [
        *rules_in_force(ruleset, secrets=viewer.gm),
        *[("Seed", str(saved.setup.seed))] * (seat == GM),
        ("As seen by", view),
    ]
    told = Chronicle(
        ruleset.title, opening_words(ruleset), view, facts, who_plays(saved.setup, secrets=viewer.gm)
    )
    untold: list[events.Event] = []

    def close_chapter(board: BoardView | None) -> None:
        told.chapters.append(Chapter(passages(game, untold, viewer), board))
        untold.clear()

    def hear(event: events.Event) -> None:
        untold.append(event)
        if isinstance(event, events.RoundEnded) and game.active:
            close_chapter(board_of(game, viewer))
        elif isinstance(event, events.GameEnded):
            told.ending, told.results = event, board_of(game, viewer, final=True)

    journalled = JournalledGame(ruleset, saved.setup, saved.history.journal, listen=hear)
    game = journalled.game
    try:
        journalled.play(replay_only=True)
    except Suspended:
        pass
    except Fault as found:
        told.broken = found
    close_chapter(None)
    return told
