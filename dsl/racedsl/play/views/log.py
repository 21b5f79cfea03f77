"""A game's events as one viewer's log, in passages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from racedsl.dice import Die
from racedsl.english.log.narration import LogLine, narrate
from racedsl.english.log.rulings import ruling_in_words
from racedsl.model.kinds import Audience
from racedsl.runners.journalled import Step
from racedsl.runtime.game import Game
from racedsl.runtime.questions.forms import Question
from racedsl.runtime.records import events
from racedsl.runtime.records.rulings import Note, Reroll, Ruling, SetStat
from racedsl.runtime.records.seats import GM, Viewer
from racedsl.runtime.talking.narrator import team_name


@dataclass
class Passage:
    """The start of a round, or a run of lines about one team, the GM or the table."""

    sort: Literal["round", "team", "ruling", "table"]
    team: str | None = None
    """By the name on its sheet."""
    speaker: str = ""
    deed: str = ""
    """The round's name, the action or the ruling."""
    lines: list[LogLine] = field(default_factory=list)
    secret: bool = False
    """Some of it is not for everyone."""

    @property
    def heading(self) -> str:
        return ": ".join(filter(None, (self.speaker, self.deed)))


def passages(game: Game, happened: Iterable[events.Event], viewer: Viewer) -> list[Passage]:
    def called(team: str | None) -> str | None:
        """A team may have taken another name in play."""
        return str(game.teams_by_name[team]) if team else None

    told: list[Passage] = []
    for event in filter(viewer.hears, happened):
        team = event.team or event.actor
        speaker = called(team) or ""
        lines = narrate(replace(event, team=called(event.team), actor=called(event.actor)))
        match event:
            case events.RoundBegan():
                told.append(Passage("round", deed=f"Round {event.number}"))
            case events.Ruled():
                told.append(Passage("ruling", None, GM, ruling_in_words(event.ruling, event.was)))
            case events.Acted():
                told.append(Passage("team", team, speaker, event.action))
            case _ if not lines:
                continue
            case _ if not told or told[-1].sort == "round" or told[-1].team != team:
                told.append(Passage("team" if team else "table", team, speaker))
        told[-1].lines += lines
        told[-1].secret |= bool(event.audience) and not event.for_the_rest
    return told


@dataclass(frozen=True)
class LatestRoll:
    speaker: str
    lines: list[LogLine]
    handfuls: list[tuple[int, list[Die], int]]
    """Each total with its dice and their bonus, if anyone saw them. A contest has two."""


def latest_roll(game: Game, happened: Sequence[events.Event], viewer: Viewer) -> LatestRoll | None:
    for event in filter(viewer.hears, reversed(happened)):
        if isinstance(event, events.Checked | events.Rolled | events.Entered | events.Contested):
            throws = event.throws if isinstance(event, events.Contested) else (event.throw,)
            handfuls = [
                (total, [die for each in fallen.faces for die in each], fallen.dice.bonus)
                if fallen
                else (total, [], 0)
                for total, fallen in throws
            ]
            [told] = passages(game, [event], viewer)
            return LatestRoll(told.speaker, told.lines, handfuls)
    return None


def round_start(happened: list[events.Event], rounds_back: int = 0) -> int:
    """Where the latest round begins, or one before it."""
    for place in range(len(happened) - 1, -1, -1):
        if isinstance(happened[place], events.RoundBegan) and (rounds_back := rounds_back - 1) < 0:
            return place
    return 0


def step_in_words(step: Step, viewer: Viewer) -> tuple[str, str]:
    """Who did it, and what. An answer is given only if the viewer was told it, or is its own."""
    what = step.what
    if not isinstance(what, Question):
        return GM, ruling_in_words(what) if viewer.gm else _in_the_open(what)
    who = GM if what.gm_answers or what.team is None else str(what.team)
    is_own = viewer.sees(Audience.GM if what.gm_answers else Audience.TEAM, team_name(what.team))
    if what.passes_for_a_pause and not is_own:
        return who, "unseen"
    name = "" if what.name in ("action", "round") else f"{what.name[:1].upper()}{what.name[1:]}: "
    # An answer that was not told as such may name a card that is still unseen.
    was_told = not (what.secret or step.is_held) and (what.audience is Audience.EVERYONE or not name)
    return who, name + ((step.reply or "nothing") if is_own or was_told else "unseen")


def _in_the_open(ruling: Ruling) -> str:
    match ruling:
        case SetStat():
            return f"a change to {ruling.stat}"
        case Reroll():
            return "a reroll"
        case Note(private=True):
            return "a note"
    return ruling_in_words(ruling)
