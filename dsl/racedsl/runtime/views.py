"""The state of a game as one viewer may see it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from racedsl.analysis.reads import reads_of
from racedsl.diagnostics.problems import Fault, listed
from racedsl.model.kinds import Field, Kind, ListOf
from racedsl.model.ruleset import Feature, Listing
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.runtime.game import Game
from racedsl.runtime.operations import as_list
from racedsl.runtime.parts.spaces import Spaces
from racedsl.runtime.pieces import Piece, Team
from racedsl.runtime.records.seats import Viewer
from racedsl.runtime.talking.narrator import team_name

UNSEEN = "?"
_MOST_CARDS_NAMED = 7

T = TypeVar("T")


@dataclass(frozen=True)
class Position:
    next_place: str
    ahead: int
    left: int
    unit: str
    space: str | None
    """On a board, where it stands."""


@dataclass(frozen=True)
class TeamView:
    name: str
    playing: bool
    finishing_round: int | None
    out_because: str | None
    place: int | None
    """In the ranking, if it takes this team in and the viewer can work it out."""
    position: Position | None


def _so_far(game: Game, work_out: Callable[[], T]) -> T | None:
    """None if it is worked out from something that is not there yet."""
    try:
        with game.explaining():
            return work_out()
    except Fault:
        return None


def standings(game: Game, viewer: Viewer, *, final: bool = False) -> list[TeamView]:
    """Placed teams first, then the others by how near they are to the finish, and last those that are out."""
    ranking = game.ruleset.ranking
    reads = reads_of(ranking.teams, *(key.measure for key in ranking.keys)) if ranking else reads_of()
    # Beside a team's space, a place by gold or points would be taken for its place in the race.
    confusing = game.ruleset.course and ranking and not any(each.built_in for each in reads.fields)
    ranks: dict[Team, int] = {}
    if final:
        with game.explaining():
            ranks = game.ranks()
    elif (viewer.gm or not reads.audience) and not confusing:
        ranks = _so_far(game, game.ranks) or {}
    views = [
        TeamView(
            team.name,
            team.playing,
            team.finishing_round,
            team.out_because,
            None if game.named_winners == [] else ranks.get(team),
            position_of(game, team),
        )
        for team in game.teams
    ]

    def order(view: TeamView) -> tuple[int, bool, int]:
        rank = ranks.get(game.teams_by_name[view.name])
        left = view.position.left if view.position and not rank else 0
        return rank or len(views) + 1, view.out_because is not None, left

    return sorted(views, key=order)


def has_course(game: Game) -> bool:
    """A course whose places are scattered is not there until their dice are rolled."""
    return hasattr(game, "streets")


def position_of(game: Game, team: Team) -> Position | None:
    if not has_course(game):
        return None
    space = None
    if isinstance(board := game.streets, Spaces):
        past = team.travelled - board.length
        space = (f"{past} past the finish" if past > 0 else team.place.name) + f", lap {board.lap(team)}" * (
            board.laps > 1
        )
    return Position(team.next_place.name, team.ahead, team.ahead + team.beyond, game.streets.unit, space)


def value_of(game: Game, piece: Piece, field: Field) -> Any:
    """Whoever may see it: the caller must ask the viewer."""
    return _so_far(game, lambda: game.maker.read(piece, field))


def has_stat(game: Game, viewer: Viewer, piece: Piece, field: Field) -> bool:
    """False for a stat of another side. Where the side is unseen, any team may have it."""
    is_unseen = field.side and not viewer.sees(field.side.stat.audience, team_name(piece))
    return bool(is_unseen) or game.maker.has(piece, field)


def stat(game: Game, viewer: Viewer, piece: Piece, field: Field, *, brief: bool = False) -> str:
    if not has_stat(game, viewer, piece, field):
        return ""
    value = value_of(game, piece, field)
    if field.zone and (not value or viewer.sees(field.audience, team_name(piece))):
        cards = [
            name if count == 1 else f"{name} ×{count}" for name, count in Counter(map(str, value)).items()
        ]
        return f"{len(value)} cards" if brief and len(cards) > _MOST_CARDS_NAMED else listed(cards) or "none"
    if viewer.sees(field.audience, team_name(piece)):
        return f"{shown(value, field.type)} {field.unit}".rstrip()
    if field.zone:
        return f"{len(value)} unseen"
    known = [
        each.name for each in game.ruleset.features if each.holder is field and (piece, each) in game.revealed
    ]
    return listed(known) or UNSEEN


def features_in_force(game: Game, viewer: Viewer, holder: Piece) -> list[Feature]:
    """Those that the viewer knows a team to have, or the shared ones."""
    kind = game.ruleset.shared if holder is game.shared else game.ruleset.team
    return [
        feature
        for feature in game.ruleset.features
        if feature.holder.kind is kind and feature.rung in as_list(game.maker.read(holder, feature.holder))
        if viewer.sees(feature.holder.audience, holder.name) or (holder, feature) in game.revealed
    ]


def cards_held(game: Game, viewer: Viewer, team: Team) -> list[Sheet]:
    """One of each sort of card that the viewer can see in the team's zones."""
    zones = (each for each in game.ruleset.team.fields.values() if each.zone)
    seen = (each for each in zones if viewer.sees(each.audience, team.name))
    return list(dict.fromkeys(card.sheet for zone in seen for card in game.maker.read(team, zone)))


def listed_things(game: Game, viewer: Viewer, listing: Listing) -> Sequence[Piece]:
    if not viewer.sees(reads_of(listing.things).audience, None):
        return []
    return _so_far(game, game.rules.listings[listing]) or []


def sheet_stats(kind: Kind) -> list[Field]:
    """The fields that a sheet shows: not its members, nor lists that are only worked out along the way."""
    return [
        field
        for field in kind.fields.values()
        if not (field.built_in or field.quiet or field.members)
        if field.stored or not isinstance(field.type, ListOf)
    ]


def member_rows(game: Game, viewer: Viewer, team: Team, field: Field) -> list[tuple[str, list[str]]]:
    """A list's members with their stats. Those of one group who are alike share a row."""
    assert field.members
    if not viewer.sees(field.audience, team.name):
        return []
    alike: dict[tuple[str, ...], list[Piece]] = {}
    for member in game.maker.read(team, field):
        values = (stat(game, viewer, member, each) for each in sheet_stats(field.members))
        alike.setdefault((member.group, *values), []).append(member)
    return [
        (members[0].name if len(members) == 1 else f"{group} ×{len(members)}", values)
        for (group, *values), members in alike.items()
    ]
