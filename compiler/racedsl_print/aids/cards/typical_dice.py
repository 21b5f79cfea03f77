"""The dice that the players' teams roll for a check, and their chances."""

from dataclasses import replace

from racedsl.analysis.constants import Known
from racedsl.analysis.reads import reads_of
from racedsl.dice import Dice
from racedsl.english.grammar.voice import Voice
from racedsl.model.kinds import Audience
from racedsl.model.ruleset import Check
from racedsl.runners.lineup import Filled, line_up
from racedsl_print.job import Job

Rollers = list[list[Known]]

_MOST_DICE = 3


def rollers(job: Job) -> Rollers:
    """What everyone knows of each team that a player has, and of each of its members."""
    found: Rollers = [[{}]]
    for team in (line_up(job.ruleset, each) for each in job.teams if not each.played_by_gm):
        own = _open_values(team)
        found.append([own, *({**own, **_open_values(row)} for rows in team.lists.values() for row in rows)])
    return found


def typical_dice(check: Check, voice: Voice, teams: Rollers, *, picked: bool) -> list[Dice]:
    """The weakest, the middle and the strongest. Where the roller is `picked`, a team sends its best."""
    if check.contest or check.grades:
        return []
    settled: dict[Dice, None] = {}
    for team in teams:
        values = (replace(voice, supposed=each).value(check.dice) for each in team)
        own = sorted((each.settled() for each in values if isinstance(each, Dice)), key=_rough_size)
        settled |= dict.fromkeys(own[-1:] if picked else own)
    dice = sorted(settled, key=_rough_size)
    if len(dice) > _MOST_DICE:
        dice = [dice[0], dice[len(dice) // 2], dice[-1]]
    return [each for each in dice if each.terms and each.get_ready()]


def chance(dice: Dice, target: int, check: Check) -> str:
    """In whole points, and never 0% or 100% unless it is certain."""
    exact = dice.odds.between(None, target) if check.under else dice.odds.at_least(target)
    points = round(100 * exact)
    return "<1%" if points == 0 < exact else ">99%" if points == 100 and exact < 1 else f"{points}%"


def _rough_size(dice: Dice) -> float:
    """Enough to put them in order, with no odds worked out."""
    return dice.bonus + sum(
        each.times * (2 * each.kept + each.rolled) * max(each.faces) / 6 for each in dice.terms
    )


def _open_values(filled: Filled) -> Known:
    return {
        stat: value
        for stat, value in filled.values.items()
        if max(stat.audience, reads_of(stat.formula).audience) is Audience.EVERYONE
    }
