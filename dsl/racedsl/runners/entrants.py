"""Who may enter a game: its teams, their strategies, and whether there are enough of them."""

from collections.abc import Iterable, Sequence

from racedsl.diagnostics.problems import Problem, WrongUsage, fault, pick_by_name
from racedsl.diagnostics.source import loose
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.strategies import LOOKAHEAD


def chosen_teams(ruleset: Ruleset, own: Sequence[Sheet], added: Iterable[str]) -> list[Sheet]:
    """A roster's teams and the ready ones that were named, or with neither the usual teams."""
    ready = {sheet.name: sheet for sheet in (*ruleset.ready_teams, *ruleset.spare_teams)}
    sheets = {loose(sheet.name): sheet for sheet in own}
    for sheet in (ready[pick_by_name(name, ready, "ready team")] for name in added):
        if loose(sheet.name) in sheets:
            raise WrongUsage(Problem(f"there is already a team called {sheet.name}"))
        sheets[loose(sheet.name)] = sheet
    if not sheets:
        return ruleset.usual_teams
    # The GM's own side stays, unless the teams that were asked for fill the game.
    gms = [each for each in ruleset.ready_teams if each.played_by_gm and loose(each.name) not in sheets]
    return [*sheets.values(), *gms[: max(0, ruleset.most_teams - len(sheets))]]


def strategies_of(ruleset: Ruleset) -> list[str]:
    """The game's own, and those that play any game."""
    return [*(each.name for each in ruleset.strategies), LOOKAHEAD, RANDOM]


def require_a_game(ruleset: Ruleset) -> Ruleset:
    if ruleset.library:
        raise fault("this is a library, not a game", ruleset.span, 'a game brings it in with a "use" line')
    return ruleset


def require_playable(ruleset: Ruleset, sheets: Sequence[Sheet]) -> None:
    """Refuses to play a game that has too few teams or too many, or nothing for them to do."""
    require_a_round(ruleset)
    fewest, most = ruleset.fewest_teams, ruleset.most_teams
    if not fewest <= len(sheets) <= most:
        wanted = f"{fewest}" if fewest == most else f"{fewest} to {most}"
        hint = "give a roster with --teams, or add a ready team with --with" if len(sheets) < fewest else ""
        raise fault(f"this game is for {wanted} teams, and there are {len(sheets)}", hint=hint)


def require_a_round(ruleset: Ruleset) -> None:
    if ruleset.round is None:
        hint = 'add "each round", with the order of play indented under it; it already checks and prints'
        raise fault(
            "this game can't be played yet: it never says what happens in a round", ruleset.span, hint
        )
