"""Several studies side by side: a sweep's values, or rulesets before and after an edit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from racedsl.diagnostics.problems import listed
from racedsl.dice import percent
from racedsl.playtest.figures import Rate, figure
from racedsl.playtest.studies import Study
from racedsl.playtest.summaries import Summary, TeamSummary

_MOST_NAMED = 3
# A mean may differ beyond luck and still too little to matter.
_WORTH_SAYING = 0.03


@dataclass
class Comparison:
    varied: str | None
    """What is swept, or None for rulesets."""
    team: str | None
    """The one whose sheet or strategy varies."""
    studies: list[Study]

    @property
    def team_names(self) -> list[str]:
        return list(dict.fromkeys(team.name for study in self.studies for team in study.summary.teams))

    @property
    def sentences(self) -> list[str]:
        said = list(self._sweep() if self.varied else self._edits())
        return said or ["No difference is larger than luck would make it."]

    def called(self, study: Study) -> str:
        """Its label, as a sentence names it."""
        if self.varied == "teams":
            return f"{study.label} team{'s' * (study.label != '1')}"
        is_bare = study.label in ("on", "off", "yes", "no") or not study.label[:1].isalpha()
        name = self.varied.removesuffix(f" of {self.team}") if self.varied and is_bare else ""
        return f"{name} {study.label}".strip()

    def rows(self) -> list[dict[str, str | float | None]]:
        """For a spreadsheet: one for each team of each study."""
        return [
            {
                self.varied or "ruleset": study.label,
                "team": team.name,
                "games": study.summary.games,
                "win_rate": team.win_rate,
                "win_low": team.win_interval[0],
                "win_high": team.win_interval[1],
                "finish_rate": team.finish_rate,
                "no_winner_rate": study.summary.no_winner_rate,
                "stuck": study.summary.stuck,
                "errors": study.summary.errors,
                "rounds": study.summary.rounds.mean,
                "rolls": study.summary.rolls.mean,
                "decisions": study.summary.decisions.mean,
                **{f"mean {name}": each.mean for name, each in team.stats.items() if not each.shares},
            }
            for study in self.studies
            for team in study.summary.teams
        ]

    def _sweep(self) -> Iterator[str]:
        names = [self.team] if self.team else [] if self.varied == "teams" else self.team_names
        # Of two teams, what helps one harms the other.
        for name in names[:1] if len(names) == 2 else names:
            rates = [
                (team.wins, self.called(study))
                for study in self.studies
                if (team := team_in(study.summary, name))
            ]
            rates.sort(key=lambda each: -each[0].share)
            (best, top), (worst, bottom) = rates[0], rates[-1]
            if best.beats(worst):
                level = [label for rate, label in rates[1:] if not best.beats(rate)]
                others = listed(level) if len(level) <= _MOST_NAMED else f"{len(level)} others"
                yield (
                    f"{name} does best with {top}, winning {percent(best.share)}, and worst with {bottom}, "
                    f"winning {percent(worst.share)}."
                    + f" Luck can't be ruled out between the best and {others}."
                    * bool(level)
                )
        shortest, longest = (
            extreme(self.studies, key=lambda it: it.summary.rounds.mean) for extreme in (min, max)
        )
        low, high = shortest.summary.rounds, longest.summary.rounds
        if high.differs_from(low) and high.mean > low.mean * (1 + _WORTH_SAYING):
            yield (
                f"Games are shortest with {self.called(shortest)}, at {figure(low.mean)} rounds, "
                f"and longest with {self.called(longest)}, at {figure(high.mean)}."
            )

    def _edits(self) -> Iterator[str]:
        first, *others = self.studies
        for other in others:
            if changes := list(_changes(first.summary, other.summary)):
                yield f"From {first.label} to {other.label}: {'; '.join(changes)}."


def team_in(summary: Summary, name: str) -> TeamSummary | None:
    return next((team for team in summary.teams if team.name == name), None)


def _changes(before: Summary, after: Summary) -> Iterator[str]:
    rates = [("games with no winner", before.no_winner_rate, after.no_winner_rate)]
    for old in before.teams:
        if new := team_in(after, old.name):
            rates.append((f"wins for {old.name}", old.win_rate, new.win_rate))
            rates.append((f"finishes for {old.name}", old.finish_rate, new.finish_rate))
    for what, old_share, new_share in rates:
        one, other = Rate(old_share * before.games, before.games), Rate(new_share * after.games, after.games)
        if one.beats(other) or other.beats(one):
            yield _change(what, old_share, new_share, percent)
    for what in ("rounds", "rolls", "decisions"):
        was, now = getattr(before, what), getattr(after, what)
        if now.differs_from(was) and abs(now.mean - was.mean) > _WORTH_SAYING * was.mean:
            yield _change(what, was.mean, now.mean, figure)


def _change(what: str, was: float, now: float, show: Callable[[float], str]) -> str:
    return f"{what} {'rise' if now > was else 'fall'} from {show(was)} to {show(now)}"
