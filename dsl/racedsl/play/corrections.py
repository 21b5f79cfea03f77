"""A saved game under corrected rules: whether it fits them, and what they would change."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from racedsl.diagnostics.problems import Fault, Problem, listed
from racedsl.files import saves
from racedsl.model.ruleset import Ruleset
from racedsl.model.values import shown
from racedsl.runners.journalled import JournalledGame
from racedsl.runners.replays import Replay
from racedsl.runners.saving import SavedGame
from racedsl.runtime import views
from racedsl.runtime.game import Game
from racedsl.runtime.records.journal import Entry
from racedsl.runtime.records.seats import EVERYONE
from racedsl.runtime.talking.narrator import team_name


@dataclass(frozen=True)
class Correction:
    corrected: SavedGame
    changes: list[str]
    """How the game so far would come out otherwise, in lines that anyone at the table may read."""


@dataclass(frozen=True)
class _Fact:
    name: str
    is_public: bool = field(default=True, compare=False)


_State = dict[_Fact, str]


def correction_of(saved: SavedGame, ruleset: Ruleset) -> Correction:
    """Raises a Fault unless every step of the journal fits these rules."""
    corrected, journal = saves.under_rules(saved, ruleset), saved.history.journal
    old, new = (_replay(each, journal) for each in (saved, corrected))
    if new.broken and not new.fits:
        title = f"the game so far does not fit {ruleset.sources[0].name}, from round {new.game.round} on"
        hint = f"resume without --rules, undo to before that point, and try again; {saves.UNTOUCHED}"
        raise Fault(Problem(title, hint=hint), replace(new.broken.problems[0], hint=""))
    if old.broken:
        # The step that broke is meant to go otherwise now, so only what came before it is compared.
        old, new = (_replay(each, journal[:-1]) for each in (saved, corrected))
    before, after = ({} if old.broken else _state_of(old.game)), _state_of(new.game)
    changed = [fact for fact, was in before.items() if after.get(fact, was) != was]
    secret = {fact for fact in (*before, *after) if not fact.is_public}
    lines = [f"{fact.name}: {before[fact]} → {after[fact]}" for fact in changed if fact not in secret]
    return Correction(corrected, lines + ["Something secret changes."] * (len(lines) < len(changed)))


def _replay(saved: SavedGame, journal: list[Entry]) -> Replay:
    return Replay(JournalledGame(saved.ruleset, saved.setup, journal))


def _state_of(game: Game) -> _State:
    state = {_Fact("The game"): _outcome(game)}
    for team in game.teams:
        out = f"out ({team.out_because})" if team.out_because else "out"
        finished = f"finished in round {team.finishing_round}" if team.out_because is None else out
        state[_Fact(team.name)] = "playing" if team.playing else finished
        if position := views.position_of(game, team):
            state[_Fact(f"Distance travelled by {team.name}")] = f"{team.travelled} {position.unit}"
    for holder, piece in game.gm.holders().items():
        # The stats of a card that lies face down would tell which it is.
        is_in_view = not piece.zone or EVERYONE.sees(piece.zone.field.audience, None)
        for stat in game.maker.kind_of(piece).fields.values():
            if stat.stored and piece.sheet.has(stat):
                name = stat.name + f" of {holder}" * (piece is not game.shared)
                fact = _Fact(name, is_in_view and EVERYONE.sees(stat.audience, team_name(piece)))
                state[fact] = shown(game.maker.read(piece, stat), stat.type)
    return state


def _outcome(game: Game) -> str:
    if game.over:
        with suppress(Fault), game.explaining():
            return f"won by {listed(team.name for team in game.winners()) or 'nobody'}"
    return "not over"
