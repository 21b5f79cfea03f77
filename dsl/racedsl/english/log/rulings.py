"""The GM's rulings as lines of a game's log."""

from typing import assert_never

from racedsl.diagnostics.problems import listed
from racedsl.runtime.parts.gm import SHARED
from racedsl.runtime.records import rulings as r
from racedsl.runtime.records.seats import GM


def ruling_in_words(ruling: r.Ruling, was: str = "") -> str:
    """It follows "GM: ". `was` is what a stat held before, or what is rolled again."""
    match ruling:
        case r.GmAction():
            return ruling.action
        case r.UseRule(team=team, numbers=numbers):
            given = f" ({listed(map(str, numbers))})" * bool(numbers)
            return f"{ruling.rule}{given}" + f" for {team}" * bool(team)
        case r.SetStat(value=value):
            whose = "" if ruling.holder == SHARED else f" of {ruling.holder}"
            now = (value if isinstance(value, str) else listed(value)) or "none"
            return f"{ruling.stat}{whose} {f'{was} → ' if was else 'is now '}{now}"
        case r.MoveTeam(distance=distance):
            return f"{ruling.team} moves {'back ' * (distance < 0)}{abs(distance)}"
        case r.MoveCard():
            return f"A card goes to {ruling.zone}" + f" of {ruling.holder}" * (ruling.holder != SHARED)
        case r.Adjust(team=team, part=part):
            whose = f"{team}'s" if team else "the"
            if part in ("success", "failure"):
                return f"Automatic {part} for {whose} next check"
            return f"{ruling.amount} to {f'{whose} next roll' if part == 'roll' else f'{whose} next target'}"
        case r.Reroll():
            return f"{'A roll' if was in ('', 'roll') else was} again, in place of {ruling.was}"
        case r.Judge(team=team):
            return f"{ruling.text}" + f" ({team})" * bool(team)
        case r.PassOver():
            return f"That takes the place of {ruling.team}'s action"
        case r.Note():
            return f"{'Private note' if ruling.private else 'Note'}: {ruling.text}"
        case r.Withdraw():
            return f"{ruling.team} is withdrawn"
        case r.HandOver(bot=bot):
            return f"{f'A bot ({bot})' if bot else 'A person'} now plays {ruling.seat}"
        case r.SwitchDice(seat=seat):
            uses = "now uses" if ruling.physical else "no longer uses"
            return f"{'The GM' if seat == GM else seat} {uses} real dice"
        case r.CallTheGame(winners=winners):
            return "The game ends here" + f", won by {listed(winners)}" * bool(winners)
        case _:
            assert_never(ruling)
