"""A tally as rates and spreads under the ruleset's own names. These classes are also the JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

from racedsl.model.kinds import Basic, Kind, Ladder
from racedsl.model.values import shown
from racedsl.playtest.figures import Rate, Spread, spread_of
from racedsl.playtest.matches import Match
from racedsl.playtest.tallies import Place, Tally
from racedsl.playtest.usage import Usage, usage_of

K = TypeVar("K", bound=Hashable)


@dataclass
class Standing:
    """How a seat, a side or a strategy did. A shared win counts as a share."""

    name: str
    games: int
    win_rate: float
    win_interval: tuple[float, float]

    @property
    def wins(self) -> Rate:
        return Rate(self.win_rate * self.games, self.games)


@dataclass
class Side(Standing):
    teams: list[str]


@dataclass
class TeamSummary(Standing):
    strategy: str | None
    """None where strategies are dealt out."""
    finish_rate: float
    finish_interval: tuple[float, float]
    dropouts: dict[str, float]
    titles: dict[str, float]
    stats: dict[str, Spread]
    tracks: dict[str, list[float]]
    """The mean after each round, from round 0. A game that is over keeps its last value."""
    by_strategy: list[Standing]


@dataclass
class Summary:
    game: str
    games: int
    stuck: int
    errors: int
    no_winner_rate: float
    rounds: Spread
    rolls: Spread
    decisions: Spread
    endings: dict[str, float]
    teams: list[TeamSummary]
    sides: list[Side]
    """Teams that the rules always name as winners together count as one."""
    seats: list[Standing]
    strategies: list[Standing]
    shared_stats: dict[str, Spread]
    shared_tracks: dict[str, list[float]]
    early_lead_wins: float | None
    """How often the team that leads after a third of the game goes on to win."""
    usage: Usage


def summarise(match: Match, tally: Tally) -> Summary:
    games, ruleset = tally.games, match.ruleset
    stuck = sum(times for breakdown, times in tally.broken.items() if breakdown.stuck)
    rounds = spread_of(tally.values["rounds"])
    last_round = int(rounds.high)
    side_of = _sides(match, tally)
    return Summary(
        game=ruleset.title,
        games=games,
        stuck=stuck,
        errors=tally.broken.total() - stuck,
        no_winner_rate=tally.unwon / games,
        rounds=rounds,
        rolls=spread_of(tally.values["rolls"]),
        decisions=spread_of(tally.values["decisions"]),
        endings=_rates(((name, times) for name, times in tally.endings.items() if name), games),
        teams=[
            _team(match, tally, own, number, last_round) for number, own in enumerate(_by_team(match, tally))
        ],
        sides=[
            Side(**vars(_standing(" + ".join(names), Rate(rate.hits, games))), teams=list(names))
            for names, rate in _wins_by(
                tally, lambda place: side_of[place.team], dict.fromkeys(side_of)
            ).items()
        ],
        seats=[
            _standing(f"Seat {seat + 1}", rate)
            for seat, rate in _wins_by(tally, lambda place: place.seat, range(len(match.sheets))).items()
        ],
        strategies=_by_strategy(match, tally),
        shared_stats=_stats(match, tally, None, ruleset.shared),
        shared_tracks=_tracks(match, tally, None, ruleset.shared, last_round),
        early_lead_wins=tally.early_leads_kept / tally.early_leads if tally.early_leads else None,
        usage=usage_of(match, tally),
    )


def _standing(name: str, wins: Rate) -> Standing:
    return Standing(name, wins.games, wins.share, wins.interval)


def _rates(counts: Iterable[tuple[str, int]], games: int) -> dict[str, float]:
    return {name: times / games for name, times in sorted(counts, key=lambda each: (-each[1], each[0]))}


def _wins_by(tally: Tally, key: Callable[[Place], K | None], wanted: Iterable[K]) -> dict[K, Rate]:
    played: Counter[K | None] = Counter()
    won: defaultdict[K | None, float] = defaultdict(float)
    for place, times in tally.played.items():
        played[key(place)] += times
    for (place, sharers), times in sorted(tally.won.items()):
        won[key(place)] += times / sharers
    return {each: Rate(won[each], played[each]) for each in wanted if played[each]}


def _by_team(match: Match, tally: Tally) -> list[Tally]:
    """Each team's own games, wins and exits."""
    own = [Tally() for _ in match.sheets]
    for place, times in tally.played.items():
        own[place.team].played[place] = times
    for (place, sharers), times in tally.won.items():
        own[place.team].won[place, sharers] = times
    for (team, reason), times in tally.left.items():
        own[team].left[team, reason] = times
    return own


def _by_strategy(match: Match, tally: Tally) -> list[Standing]:
    wins = _wins_by(
        tally,
        lambda place: None if match.sheets[place.team].played_by_gm else place.strategy,
        match.dealt_out,
    )
    return sorted((_standing(*each) for each in wins.items()), key=lambda each: -each.win_rate)


def _sides(match: Match, tally: Tally) -> list[tuple[str, ...]]:
    """For each team, the names of those on its side."""
    wins: Counter[int] = Counter()
    for (place, _), times in tally.won.items():
        wins[place.team] += times
    names = [sheet.name for sheet in match.sheets]

    def are_allies(one: int, other: int) -> bool:
        together = tally.won_with[min(one, other), max(one, other)]
        return one == other or 0 < together == wins[one] == wins[other]

    numbers = range(len(names))
    return [tuple(names[other] for other in numbers if are_allies(one, other)) for one in numbers]


def _team(match: Match, tally: Tally, own: Tally, number: int, last_round: int) -> TeamSummary:
    sheet, games, kind = match.sheets[number], tally.games, match.ruleset.team
    finishes = Rate(tally.left[number, None], games)
    exits = ((reason, times) for (_, reason), times in own.left.items())
    return TeamSummary(
        **vars(_standing(sheet.name, _wins_by(own, lambda place: place.team, [number])[number])),
        strategy=None if match.dealt_out and not sheet.played_by_gm else match.strategies[number],
        finish_rate=finishes.share,
        finish_interval=finishes.interval,
        dropouts=_rates(((reason, times) for reason, times in exits if reason is not None), games),
        titles={title.name: tally.titles[number, title.name] / games for title in match.ruleset.titles},
        stats=_stats(match, tally, number, kind),
        tracks=_tracks(match, tally, number, kind, last_round),
        by_strategy=_by_strategy(match, own),
    )


def _stats(match: Match, tally: Tally, holder: int | None, kind: Kind) -> dict[str, Spread]:
    types = {stat.name: stat.type for stat in match.stats_of(kind)}
    types |= {f"{stat.name} of {members.name}": stat.type for members, stat in match.member_stats}
    stats = {}
    for name, type_ in types.items():
        if (values := tally.values.get((holder, name))) and values.counts:
            stats[name] = spread_of(values)
            if isinstance(type_, Ladder) or type_ is Basic.YES_NO:
                stats[name].shares = {
                    shown(int(value), type_): share for value, share in stats[name].histogram
                }
    return stats


def _tracks(match: Match, tally: Tally, holder: int | None, kind: Kind, last: int) -> dict[str, list[float]]:
    return {
        stat.name: [
            total / tally.followed
            for total in accumulate(tally.changes[holder, stat.name, number] for number in range(last + 1))
        ]
        for stat in match.tracks_of(kind)
        if tally.followed and (holder, stat.name) in tally.values
    }
