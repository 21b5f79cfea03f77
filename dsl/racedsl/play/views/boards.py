"""The board and a team's sheet, as one viewer may see them at any moment of a game."""

from bisect import bisect_left
from collections.abc import Sequence

from racedsl.english.log.narration import ordinal
from racedsl.model.kinds import Audience, Field, Kind
from racedsl.model.ruleset import Listing
from racedsl.play.views.board_courses import course_of, share_done, stages_of, whereabouts
from racedsl.play.views.board_stats import board_stats, features_of, stat_of, stats_of
from racedsl.play.views.board_views import BoardView, Card, ListingView, MembersView, SheetView, TeamRow
from racedsl.runtime import views
from racedsl.runtime.game import Game
from racedsl.runtime.pieces import Team
from racedsl.runtime.records.seats import Viewer

__all__ = ["BoardView", "SheetView", "board_of", "shared_sheet_of", "sheet_of"]


def board_of(game: Game, viewer: Viewer, *, final: bool = False) -> BoardView:
    ruleset = game.ruleset
    fields = ruleset.results_fields if final else ruleset.standings_fields
    shared = [field for field in fields if field.kind is ruleset.shared]
    compared = [field for field in fields if field not in shared]
    course = course_of(game, ruleset.course) if ruleset.course and views.has_course(game) else None
    for field in () if ruleset.course or final else shared:
        if course := stages_of(game, viewer, field):
            shared.remove(field)
            break
    listings = (_listing(game, viewer, listing) for listing in ruleset.listings)
    return BoardView(
        game.round,
        course,
        tuple(field.name for field in compared),
        _team_rows(game, viewer, compared, final=final),
        board_stats(game, viewer, game.shared, shared),
        tuple(listing for listing in listings if listing.things),
        features_of(game, viewer, game.shared),
    )


def _team_rows(game: Game, viewer: Viewer, fields: list[Field], *, final: bool) -> tuple[TeamRow, ...]:
    standings = views.standings(game, viewer, final=final)
    places = [each.place for each in standings] if final else _places_so_far(standings)
    hands = [] if final else [field for field in _hands(game.ruleset.team) if field not in fields]
    seated = {team.name: (seat, team) for seat, team in enumerate(game.teams)}
    rows = []
    for standing, place in zip(standings, places, strict=True):
        seat, team = seated[standing.name]
        seen = [field for field in hands if viewer.sees(field.audience, team.name)]
        rows.append(
            TeamRow(
                team.name,
                str(team),
                seat,
                ordinal(place) if place else "",
                _status(standing),
                standing.out_because is not None,
                share_done(team, standing.position) if standing.position else None,
                whereabouts(game, team),
                board_stats(game, viewer, team, fields + seen),
            )
        )
    return tuple(rows)


def _places_so_far(standings: Sequence[views.TeamView]) -> list[int | None]:
    """Teams that the ranking does not yet take in go by the course. While all are level, none has a place."""
    racing = {each.name: each.position.left for each in standings if each.playing and each.position}
    if any(each.place for each in standings if each.playing):
        racing = {}
    distances = sorted(racing.values())
    first = 1 + sum(each.finishing_round is not None for each in standings)
    places = [
        first + bisect_left(distances, racing[each.name]) if each.name in racing else each.place
        for each in standings
    ]
    return places if len(set(places)) > 1 else [None] * len(places)


def _status(standing: views.TeamView) -> str:
    if standing.out_because is not None:
        return f"out: {standing.out_because}" if standing.out_because else "out"
    if standing.finishing_round is not None:
        return f"finished, round {standing.finishing_round}"
    if not standing.position:
        return ""
    return f"{standing.position.left} to go" if standing.position.left > 0 else "at the finish"


def _hands(team: Kind) -> list[Field]:
    """The secret zones, or in a game that has none, the open ones."""
    zones = [field for field in views.sheet_stats(team) if field.zone and field.audience is not Audience.GM]
    return [field for field in zones if field.audience is Audience.TEAM] or zones


def _listing(game: Game, viewer: Viewer, listing: Listing) -> ListingView:
    things = views.listed_things(game, viewer, listing)
    cards = tuple(
        Card(str(thing), facts=tuple(stat_of(game, viewer, thing, field) for field in listing.fields))
        for thing in things
    )
    return ListingView(game.maker.kind_of(things[0]).name if things else "", cards)


def shared_sheet_of(game: Game, viewer: Viewer) -> SheetView:
    stats = stats_of(game, viewer, game.shared, views.sheet_stats(game.ruleset.shared))
    plain, zones = (
        tuple(stat for stat in stats if (stat.cards is None) == wanted) for wanted in (True, False)
    )
    return SheetView("", "", 0, "", plain, zones, (), ())


def sheet_of(game: Game, viewer: Viewer, team: Team) -> SheetView:
    stats = stats_of(game, viewer, team, views.sheet_stats(game.ruleset.team))
    members = (
        MembersView(
            field.name,
            tuple(each.name for each in views.sheet_stats(field.members)),
            tuple((name, *values) for name, values in views.member_rows(game, viewer, team, field)),
        )
        for field in game.ruleset.team.fields.values()
        if field.members
    )
    return SheetView(
        team.name,
        str(team),
        game.teams.index(team),
        whereabouts(game, team),
        tuple(stat for stat in stats if stat.cards is None),
        tuple(stat for stat in stats if stat.cards is not None),
        tuple(each for each in members if each.rows),
        features_of(game, viewer, team),
    )
