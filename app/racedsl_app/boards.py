"""The standings, the results and a team's sheet, as tables in the terminal."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from racedsl.engine import views
from racedsl.engine.events import GameEnded
from racedsl.engine.game import Game
from racedsl.engine.pieces import Team
from racedsl.engine.seats import Viewer
from racedsl.english.declarations import Explained, card_entry, explain
from racedsl.english.narration import ordinal, winners_in_words
from racedsl.english.prose import Entry
from racedsl.model.kinds import Basic, Field
from racedsl.model.ruleset import Check, Procedure
from racedsl.model.values import shown
from racedsl.problems import listed
from racedsl_app.screen import Screen


def show_standings(screen: Screen, game: Game, viewer: Viewer) -> None:
    _team_table(screen, game, viewer, game.ruleset.standings_fields, final=False)
    show_shared(screen, game, shared_state(game, viewer))


SharedState = tuple[list[str], list[list[list[str]]]]


def shared_state(game: Game, viewer: Viewer) -> SharedState:
    """The shared stats that the standings show, and the rows of each listing."""
    listings = [views.listing_rows(game, viewer, listing) for listing in game.ruleset.listings]
    return _shared_facts(game, viewer, game.ruleset.standings_fields), listings


def _shared_facts(game: Game, viewer: Viewer, fields: Sequence[Field]) -> list[str]:
    shared = (field for field in fields if field.kind is game.ruleset.shared)
    return [f"{field.name}: {views.stat(game, viewer, game.shared, field, brief=True)}" for field in shared]


def show_shared(screen: Screen, game: Game, state: SharedState) -> None:
    facts, listings = state
    for listing, rows in zip(game.ruleset.listings, listings, strict=True):
        if rows:
            screen.say()
            screen.table(
                ["", *(field.name for field in listing.fields)],
                rows,
                "<" + "~" * len(listing.fields),
                indent=0,
            )
    if facts:
        screen.say("; ".join(facts), "cyan")


def _team_fields(game: Game, fields: Sequence[Field]) -> list[Field]:
    return [field for field in fields if field.kind is not game.ruleset.shared]


def show_results(screen: Screen, game: Game, viewer: Viewer, ended: GameEnded) -> None:
    screen.heading("Results")
    screen.say(
        " ".join(filter(None, (ended.ending and f"{ended.ending}.", winners_in_words(ended)))), "bold green"
    )
    screen.say()
    _team_table(screen, game, viewer, game.ruleset.results_fields, final=True)
    if facts := _shared_facts(game, viewer, game.ruleset.results_fields):
        screen.say("; ".join(facts), "cyan")
    if ended.awards:
        screen.say()
    for award in ended.awards:
        screen.say(
            Text.assemble(
                (award.title, "bold"), f": {listed(award.holders).rstrip('.')}. ", (award.flavour, "dim")
            )
        )


def _team_table(screen: Screen, game: Game, viewer: Viewer, fields: Sequence[Field], *, final: bool) -> None:
    rows, fields = [], _team_fields(game, fields)
    for view in views.standings(game, viewer, final=final):
        team = views.team_named(game, view.name)
        stats = [views.stat(game, viewer, team, field, brief=True) for field in fields]
        rows.append([str(team), _progress(view, final=final), *stats])
    aligned = "".join(">" if field.type in (Basic.NUMBER, Basic.FRACTION) else "~" for field in fields)
    screen.table(["Team", "", *(field.name for field in fields)], rows, f"~~{aligned}", indent=0)


def _progress(view: views.TeamView, *, final: bool) -> str:
    facts = [ordinal(view.place)] if view.place else []
    if view.out_because is not None:
        facts.append(view.out_because if final else "out")
    elif view.finishing_round is not None:
        facts += [f"round {view.finishing_round}"] if final or not facts else []
    elif view.position:
        facts.append(view.position.space or f"{view.position.left} to go")
    return ", ".join(facts)


def show_status(screen: Screen, game: Game, viewer: Viewer, team: Team) -> None:
    """One line on where a team stands, for the start of its turn."""
    facts = [
        f"{field.name}: {views.stat(game, viewer, team, field, brief=True)}"
        for field in _team_fields(game, game.ruleset.standings_fields)
        if team.sheet.has(field)
    ]
    if (position := views.position_of(game, team)) and position.space:
        unusual = ", ".join(game.workshop.peculiarities(team.place))
        screen.say(
            f"{team} is on {position.space}{f' ({unusual})' if unusual else ''}; {position.left} to go.",
            "cyan",
        )
    elif position:
        ahead = f"{position.ahead} {position.unit} from" if position.ahead else "at"
        unusual = ", ".join(game.workshop.peculiarities(team.stretch, team.next_place))
        screen.say(f"{team} is {ahead} {position.next_place}{f' ({unusual})' if unusual else ''}.", "cyan")
    screen.say("; ".join(facts), "cyan")


def show_rules(screen: Screen, game: Game, rules: Sequence[Explained]) -> None:
    show_entries(screen, [explain(rule, game.ruleset, secrets=False) for rule in rules])


def show_cards(screen: Screen, game: Game, viewer: Viewer, team: Team) -> None:
    """The cards that a team holds, and the rules that they lead to."""
    entries = [card_entry(card, game.ruleset) for card in views.cards_held(game, viewer, team)]
    entries = [entry for entry in entries if entry.steps or entry.flavour]
    explained: set[Explained] = set()
    for entry in entries:
        for rule in entry.mentions():
            if isinstance(rule, Procedure | Check) and rule not in explained:
                explained.add(rule)
                entries.append(explain(rule, game.ruleset, secrets=viewer.gm))
    show_entries(screen, entries)


def show_entries(screen: Screen, entries: Sequence[Entry]) -> None:
    for entry in entries:
        title, *lines = str(replace(entry, rulings=())).split("\n")
        screen.say(title, "bold")
        for line in lines:
            screen.say(line.strip(), indent=len(line) - len(line.lstrip()))


def show_charts(screen: Screen, game: Game) -> None:
    for chart in game.ruleset.charts:
        rows = [
            [rung, *(shown(cell, chart.type) for cell in cells)]
            for rung, cells in zip(chart.rows.rungs, chart.cells, strict=True)
        ]
        screen.table([chart.name, *chart.columns.rungs], rows)


def show_sheet(screen: Screen, game: Game, viewer: Viewer, team: Team) -> None:
    screen.say(str(team), "bold")
    stats = filter(team.sheet.has, views.sheet_stats(game.ruleset.team))
    screen.table(["", ""], [[field.name, views.stat(game, viewer, team, field)] for field in stats], "<~")
    for field in game.ruleset.team.fields.values():
        if field.members:
            headings = [field.name, *(each.name for each in views.sheet_stats(field.members))]
            rows = [[name, *values] for name, values in views.member_rows(game, viewer, team, field)]
            screen.say()
            screen.table(headings, rows, "~" + ">" * len(headings))
    show_rules(screen, game, views.features_in_force(game, viewer, team))
