"""The default Danjiri race under strategy Steady, written directly in Python.

This is the yardstick for the engine's speed and a second opinion on its results, so it is plain
code, neither slowed nor tuned, and uses nothing of racedsl.

    python benchmarks/handwritten_danjiri.py ROSTER.csv [-n RACES] [--seed N]
"""

import argparse
import csv
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

CORNERS = (250, 325, 650, 850)
FINISH = 1000
EXHAUSTION_INTERVAL = 5

# Each step of speed adds 5 to every TN, and 5 feet for each rank of Team Strength.
STOPPED, VERY_SLOW, SLOW = 0, 1, 2

# Each row runs up to the next one's roll.
DAMAGE_TABLE = (
    (2, ("Collateral",)),
    (4, ("Cosmetic",)),
    (6, ("Collateral", "Cosmetic")),
    (7, ("Collateral", "Structural")),
    (8, ("Cosmetic", "Structural")),
    (9, ("Structural",)),
    (11, ("Collateral", "Attrition")),
    (12, ("Cosmetic", "Attrition")),
    (13, ("Attrition",)),
    (15, ("Structural", "Attrition")),
    (16, ("Collateral", "Cosmetic", "Structural")),
    (17, ("Collateral", "Cosmetic", "Attrition")),
    (18, ("Cosmetic", "Structural", "Attrition")),
    (19, ("Collateral", "Structural", "Attrition")),
    (20, ("Collateral", "Cosmetic", "Structural", "Attrition")),
)

# Each team's members, as Strength and Stamina.
Roster = dict[str, list[tuple[int, int]]]


@dataclass
class Member:
    strength: int
    stamina: int


@dataclass
class Team:
    name: str
    members: list[Member]
    wear: int = 100
    decoration: int = 50
    collateral: int = 0
    speed: int = STOPPED
    position: int = 0
    corners_turned: int = 0
    exhaustion_passes: int = 0
    finished_in: int | None = None
    out: bool = False

    @property
    def strength(self) -> int:
        return sum(member.strength for member in self.members if member.stamina > 0) // 10

    @property
    def stamina(self) -> int:
        return sum(member.stamina for member in self.members) // 10

    @property
    def racing(self) -> bool:
        return not self.out and self.finished_in is None

    @property
    def next_corner(self) -> int | None:
        return CORNERS[self.corners_turned] if self.corners_turned < len(CORNERS) else None


@dataclass
class TeamSummary:
    """Shares and means over all races."""

    win_share: float = 0.0
    finish_rate: float = 0.0
    wear: float = 0.0
    decoration: float = 0.0
    collateral: float = 0.0


@dataclass
class Summary:
    races: int
    teams: dict[str, TeamSummary]
    fired: Counter[str] = field(default_factory=Counter)
    mean_rounds: float = 0.0
    nobody_finishes: float = 0.0


class Race:
    def __init__(self, roster: Roster, generator: random.Random, fired: Counter[str]) -> None:
        self.teams = [Team(name, [Member(*stats) for stats in members]) for name, members in roster.items()]
        self.generator = generator
        self.fired = fired
        self.round = 0

    def play(self) -> None:
        while any(team.racing for team in self.teams):
            self.round += 1
            for team in self.teams:
                if team.racing:
                    self.take_turn(team)
            if self.round % EXHAUSTION_INTERVAL == 0:
                for team in self.teams:
                    if team.racing:
                        self.check_exhaustion(team)

    def winners(self) -> list[Team]:
        home = [team for team in self.teams if team.finished_in is not None]
        best = min(((team.finished_in, -team.position) for team in home), default=None)
        return [team for team in home if (team.finished_in, -team.position) == best]

    def take_turn(self, team: Team) -> None:
        corner = team.next_corner
        if corner is not None and team.position + 5 * team.speed * team.strength >= corner:
            self.fired["Turn"] += 1
            if self.check_control(team, 20):
                team.corners_turned += 1
            elif team.racing:
                team.position = corner
                team.speed = STOPPED
        elif team.speed < SLOW:
            self.fired["Increase Speed"] += 1
            if self.check_control(team, 15):
                team.speed += 1
        else:
            self.fired["Move Straight"] += 1
            self.check_control(team, 10)
        if team.racing:
            self.move(team)

    def move(self, team: Team) -> None:
        team.position += 5 * team.speed * team.strength
        corner = team.next_corner
        if corner is not None:
            team.position = min(team.position, corner)
        elif team.position >= FINISH:
            team.finished_in = self.round

    def check_control(self, team: Team, base: int) -> bool:
        rank = team.strength
        shortfall = base + 5 * team.speed - self.roll_and_keep(rank, rank)
        if shortfall <= 0:
            self.fired["Control succeeds"] += 1
            return True
        self.fired["Control fails"] += 1
        if team.speed != STOPPED:
            self.have_accident(team, shortfall)
        return False

    def check_exhaustion(self, team: Team) -> None:
        rank = team.stamina
        shortfall = 10 + 5 * team.speed + 5 * team.exhaustion_passes - self.roll_and_keep(rank, rank)
        if shortfall <= 0:
            self.fired["Exhaustion succeeds"] += 1
            team.exhaustion_passes += 1
        else:
            self.fired["Exhaustion fails"] += 1
            self.suffer_attrition(team, shortfall)

    def have_accident(self, team: Team, damage: int) -> None:
        total = self.roll_and_keep(2, 2)
        row, kinds = next(row for row in reversed(DAMAGE_TABLE) if total >= row[0])
        self.fired[f"Damage Table {row}"] += 1
        if "Collateral" in kinds:
            team.collateral += damage
        if "Cosmetic" in kinds:
            team.decoration = max(team.decoration - damage, 0)
        if "Structural" in kinds:
            team.wear = max(team.wear - damage, 0)
            if team.wear == 0:
                team.out = True
        if "Attrition" in kinds:
            self.suffer_attrition(team, damage)

    def suffer_attrition(self, team: Team, damage: int) -> None:
        for _ in range(damage):
            freshest = max(team.members, key=lambda member: member.stamina)
            if freshest.stamina == 0:
                break
            freshest.stamina -= 1
        if team.strength == 0:
            team.out = True

    def roll_and_keep(self, rolled: int, kept: int) -> int:
        bonus = 0
        if rolled > 10:
            # Every pool here keeps all its dice, which leaves only this much of the Ten Dice Rule.
            rolled, kept, bonus = 10, 10, 2 * (rolled + kept - 20)
        dice = sorted((self.exploding_die() for _ in range(rolled)), reverse=True)
        return sum(dice[:kept]) + bonus

    def exploding_die(self) -> int:
        total = 0
        while (face := self.generator.randint(1, 10)) == 10:
            total += face
        return total + face


def load_roster(path: str | Path) -> Roster:
    roster: Roster = {}
    with Path(path).open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            roster.setdefault(row["Team"], []).append((int(row["Strength"]), int(row["Stamina"])))
    return roster


def play_races(roster: Roster, races: int, seed: int) -> Summary:
    generator = random.Random(seed)
    summary = Summary(races, {name: TeamSummary() for name in roster})
    for _ in range(races):
        race = Race(roster, generator, summary.fired)
        race.play()
        winners = race.winners()
        summary.mean_rounds += race.round / races
        summary.nobody_finishes += (not winners) / races
        for team in winners:
            summary.teams[team.name].win_share += 1 / len(winners) / races
        for team in race.teams:
            line = summary.teams[team.name]
            line.finish_rate += (team.finished_in is not None) / races
            line.wear += team.wear / races
            line.decoration += team.decoration / races
            line.collateral += team.collateral / races
    return summary


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the Danjiri race in plain Python.")
    parser.add_argument("roster")
    parser.add_argument("-n", "--races", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    roster = load_roster(options.roster)

    start = time.perf_counter()
    summary = play_races(roster, options.races, options.seed)
    seconds = time.perf_counter() - start

    print(f"{'Team':<8}{'Wins':>8}{'Finishes':>10}{'Wear':>8}{'Decoration':>12}{'Collateral':>12}")
    for name, line in summary.teams.items():
        rates = f"{line.win_share:8.3f}{line.finish_rate:10.3f}"
        print(f"{name:<8}{rates}{line.wear:8.1f}{line.decoration:12.1f}{line.collateral:12.1f}")
    print(f"{summary.mean_rounds:.1f} rounds a race; nobody finishes {summary.nobody_finishes:.1%} of them")
    print(f"{summary.races / seconds:,.0f} races a second")


if __name__ == "__main__":
    main()
