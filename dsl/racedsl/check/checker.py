"""Checks a whole game, one sort of declaration after another."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TypeVar

from racedsl.analysis.walk import within
from racedsl.check.data import decks, definitions, kinds, ladders
from racedsl.check.data.colours import check_colour
from racedsl.check.data.courses import check_course
from racedsl.check.data.grids import cell_name
from racedsl.check.data.sheets import check_ready_team, seat_teams
from racedsl.check.names import Names, Pending, Scope, SwitchedOff
from racedsl.check.overlays.absences import Missing
from racedsl.check.overlays.declared_names import declared_names
from racedsl.check.overlays.files import File
from racedsl.check.overlays.plan import Plan, lay_overlays
from racedsl.check.overlays.refusals import refusal
from racedsl.check.overlays.usual import usual_seating, usual_values
from racedsl.check.rules import features, procedures
from racedsl.check.rules.adjustments import attach_adjustment
from racedsl.check.rules.advantage import check_advantages
from racedsl.check.rules.examples import check_example
from racedsl.check.rules.strategies import check_strategy
from racedsl.check.secrecy import check_secrets
from racedsl.check.steps.calls import require_outcomes_run
from racedsl.check.values.expressions import (
    check_as,
    check_constant,
    check_expression,
    check_key,
    check_keys,
    check_notes,
)
from racedsl.check.values.sides import stats_of_items
from racedsl.check.values.typing_rules import item_kind
from racedsl.diagnostics.problems import Report, fault
from racedsl.model.built_ins import BuiltInKind
from racedsl.model.expressions import Fact, FactRead
from racedsl.model.kinds import Basic, Field, Kind, Ladder, ListOf, Notes
from racedsl.model.ruleset import (
    Chart,
    Formula,
    Headed,
    Listing,
    Overlay,
    Procedure,
    Ranking,
    Ruleset,
    Setting,
)
from racedsl.syntax import tree

MOST_TEAMS = 200

N = TypeVar("N", bound=tree.Node)


def check_game(files: list[File], choices: Mapping[str, str]) -> Ruleset:
    """The game as it is played with these choices. Raises a Fault with every problem found."""
    report = Report()
    report.problems.update(dict.fromkeys(problem for file in files for problem in file.problems))
    plan = lay_overlays(files, choices, report)
    while True:
        run = Run(files, choices, plan, report)
        try:
            run.check_all()
        except RecursionError:
            raise fault(
                "too many stats here are worked out one from another",
                run.ruleset.span,
                'give some of them plain values, or "set" them in a rule',
            ) from None
        if report.problems or not run.emptied:
            report.add(*(refusal(each, plan.declarations) for each in run.names.needed))
        report.raise_if_any()
        if not run.emptied:
            return run.ruleset
        # A rule with nothing left in it is switched off too, and so is each step that runs it.
        plan.declarations = [each for each in plan.declarations if each.node not in run.emptied]
        for node, cause in run.emptied.items():
            run.names.switch_off(declared_names(node) if cause else [node.heading.name.text], cause)
            plan.dormant.update(run.names.dormant.intersection(declared_names(node)))
        plan.absent = run.names.absent


def _built_in(kind: BuiltInKind) -> Kind:
    return Kind(name=kind.value, built_in=kind)


class Run:
    def __init__(self, files: list[File], choices: Mapping[str, str], plan: Plan, report: Report) -> None:
        self.plan = plan
        self.usual, self.seating = usual_values(files), usual_seating(files)
        self.header = _header(files[-1], report)
        live_fields = {name for kind in plan.kinds.values() for name in kind.fields}
        self.ruleset = Ruleset(
            title="",
            library=isinstance(self.header, tree.Library),
            span=self.header.title.span,
            notes=Notes(),
            fewest_teams=1,
            most_teams=1,
            sources=tuple(file.source for file in reversed(files)),
            choices=dict(choices),
            team=(team := _built_in(BuiltInKind.TEAM)),
            turn=Procedure(name="each turn", subject=team, word="rule"),
            place=_built_in(BuiltInKind.PLACE),
            stretch=_built_in(BuiltInKind.STRETCH),
            shared=_built_in(BuiltInKind.SHARED),
            kinds=[],
            ignored_columns=frozenset(plan.superseded | (plan.dormant - live_fields)),
        )
        self.names = Names(
            self.ruleset, report, set(plan.dormant), dict(plan.absent), sides=plan.kinds["team"].sides
        )
        self.course = next(
            (node for node, on in plan.switches if on and not isinstance(node, tree.OptionalRule)), None
        )
        self.emptied: dict[procedures.HeadedNode, Missing | None] = {}

    def check_declarations(self) -> dict[procedures.HeadedNode, Headed]:
        """All the data, and of the rules only their headings."""
        self._declare_data()
        headed = self._declare_headings()
        self._settle_data()
        return headed

    def check_all(self) -> None:
        self._check_rules(self.check_declarations())
        if self.emptied and not self.names.report.problems:
            # There will be another run, which checks the rest.
            return
        self._check_results()
        require_outcomes_run(self.names)
        self._check_teams_and_examples()
        self._check_titles_and_notes()
        if not self.names.has_mistakes:
            check_secrets(self.ruleset, self.names.report)

    def _each(self, sort: type[N]) -> Iterator[tuple[N, str | None]]:
        for placed in self.plan.declarations:
            if isinstance(placed.node, sort):
                yield placed.node, placed.origin

    def _declare_data(self) -> None:
        names = self.names
        for placed in self.plan.declarations:
            node = placed.node
            with names.line():
                if isinstance(node, tree.Ladder | tree.Die | tree.Hands):
                    ladders.declare_ladder(names, node, placed.origin)
                elif isinstance(node, tree.Features):
                    features.declare_features(names, node, placed.origin, self.plan.kinds)
            if (
                isinstance(node, tree.Ladder | tree.Die | tree.Hands | tree.Features)
                and node.name.text not in names.ladders
            ):
                names.dormant.update(
                    [node.name.text, *(cell.text for row in node.rows or () for cell in row.cells)]
                )
        for chart, origin in self._each(tree.Chart):
            check = partial(ladders.check_chart, names, chart, origin)
            labels = [*map(cell_name, (*chart.rows[0].cells, *(row.cells[0] for row in chart.rows)))]
            names.values[chart.name.text] = Pending(chart.name, names, check, labels)
        for setting, origin in self._each(tree.Setting):
            said, asked = self.usual.get(setting.name.text), self.plan.settings.get(setting.name.text)
            work = partial(definitions.check_setting, names, setting, origin, said, asked)
            names.values[setting.name.text] = Pending(setting.name, names, work, [setting.value])
        formulas: list[tuple[tree.Definition | tree.Title, str | None]]
        formulas = [*self._each(tree.Definition), *self._each(tree.Title)]
        for formula, origin in formulas:
            value = formula.holders if isinstance(formula, tree.Title) else formula.value
            names.values[formula.name.text] = Pending(
                formula.name, names, partial(definitions.check_formula, names, formula, origin), [value]
            )
        kinds.declare_kinds(names, self.plan.kinds, course=self.course)
        for deck, origin in self._each(tree.Deck):
            with names.line(deck.kind) as line:
                decks.declare_deck(names, deck, origin)
            if deck.name.text not in names.decks:
                names.switch_off(declared_names(deck), line.left_out_with)
            elif self.ruleset.language == 1:
                # Language 1 left out a line that took a deck's name for a value.
                names.dormant.add(deck.name.text)

    def _declare_headings(self) -> dict[procedures.HeadedNode, Headed]:
        headed = {}
        for placed in self.plan.declarations:
            if isinstance(node := placed.node, procedures.HeadedNode):
                with self.names.line(*procedures.kinds_named(node)) as line:
                    headed[node] = procedures.declare_heading(self.names, node, placed.origin)
                if node not in headed:
                    self.names.switch_off([node.heading.name.text], line.left_out_with)
        for node, declared in headed.items():
            procedures.offer_beside(self.names, declared, node)
        return headed

    def _settle_data(self) -> None:
        names, ruleset = self.names, self.ruleset
        titles = {node.name.text for node, _ in self._each(tree.Title)}
        for name, pending in names.values.items():
            match pending.settled():
                case Setting() as setting:
                    ruleset.settings.append(setting)
                case Chart() as chart:
                    ruleset.charts.append(chart)
                case Formula() as formula:
                    (ruleset.titles if name in titles else ruleset.formulas).append(formula)
        ruleset.ladders = [ladder for pending in names.columns.values() if (ladder := pending.settled())]
        kinds.settle_fields(names, self.plan.kinds)
        ruleset.decks = list(names.decks.values())
        for deck, _ in self._each(tree.Deck):
            with names.line(deck.name):
                decks.fill_deck(
                    names, names.find(deck.name, names.decks, "a deck"), deck.crossed or (), deck.rows
                )
        for name, placed in self.plan.kinds["shared"].fields.items():
            stat, node = ruleset.shared.fields.get(name), placed.node
            with names.line():
                if stat and stat.contents and isinstance(node, tree.StoredField) and node.rows:
                    decks.fill_deck(names, stat.contents, (), node.rows)
        if self.course:
            with names.line():
                ruleset.course = check_course(names, self.course)

    def _check_rules(self, headed: dict[procedures.HeadedNode, Headed]) -> None:
        names, ruleset = self.names, self.ruleset
        causes: dict[procedures.HeadedNode, Missing | None] = {}
        for node, declared in headed.items():
            met, needed = len(names.met), len(names.needed)
            with names.line():
                try:
                    procedures.check_body(names, declared, node)
                except SwitchedOff as off:
                    if off.missing:
                        raise
                    self.emptied[node] = names.cause_since(met)
            # A line that can't do its work is an error, and does not leave its rule empty.
            if names.needed[needed:]:
                self.emptied.pop(node, None)
            else:
                causes[node] = names.cause_since(met)
        ruleset.procedures, ruleset.checks = list(names.procedures.values()), list(names.checks.values())
        ruleset.offers, ruleset.tables = list(names.offers.values()), list(names.tables.values())
        for placed in self.plan.declarations:
            with names.line(procedures.waited_for(placed.node)):
                self._attach(placed.node, placed.origin)
        for node, cause in causes.items():
            if procedures.is_left_empty(headed[node], node):
                self.emptied.setdefault(node, cause)
        check_advantages(names)

    def _attach(self, node: tree.Declaration, origin: str | None) -> None:
        names, ruleset = self.names, self.ruleset
        match node:
            case tree.Modifier() | tree.Allowance() | tree.Outcome():
                attach_adjustment(names, node, origin)
            case tree.Features():
                features.attach_features(names, node, origin)
            case tree.Hook():
                procedures.attach_hook(names, node, origin)
            case tree.Trigger():
                ruleset.triggers.append(procedures.check_trigger(names, node, origin))
            case tree.Setup():
                ruleset.setup.append(procedures.check_passage(names, node, node.body, origin, Scope()))
            case tree.Round():
                ruleset.round = procedures.check_passage(names, node, node.body, origin, Scope())
            case tree.Ending():
                ruleset.ending.append(procedures.check_passage(names, node, node.body, origin, Scope()))

    def _check_results(self) -> None:
        names, ruleset, team = self.names, self.ruleset, self.ruleset.team
        for ranking, _ in self._each(tree.Ranking):
            with names.line():
                teams = check_as(names, ranking.teams, Scope(), ListOf(team))
                order = check_keys(names, ranking.keys, Scope(), team)
                # With no key left, the first is checked again to say what it needs.
                order = order or (check_key(names, ranking.keys[0], Scope(), team),)
                facts = {each.fact for each in within([teams, order]) if isinstance(each, FactRead)}
                settled = Fact.DROPOUTS in facts or getattr(teams, "fact", Fact.TEAMS) is not Fact.TEAMS
                ruleset.ranking = Ranking(teams, order, dropouts_last=not settled)
        changing = [each for each in team.fields.values() if each.stored and not (each.quiet or each.members)]
        usual = [each for each in changing if each.track or isinstance(each.type, Ladder) or not each.given]
        keys = ruleset.ranking.keys if ruleset.ranking else ()
        read = (stat for key in keys for stat in stats_of_items(key.measure))
        ranked_by = [each for each in read if not (each.built_in or isinstance(each.type, ListOf))]
        shown = {
            "standings": list(dict.fromkeys(usual + ranked_by))
            + [each for each in ruleset.shared.fields.values() if each.stored and not each.quiet]
        }
        for display, _ in self._each(tree.Display):
            with names.line(display.things):
                if display.things is None:
                    shown[display.word] = self._shown_fields(display, team, ruleset.shared)
                elif display.word != "standings":
                    raise fault(
                        "only the standings can list things",
                        display.things.span,
                        f'write "standings show" in place of "{display.word} show"',
                    )
                else:
                    things = check_expression(names, display.things, Scope())
                    stats = self._shown_fields(display, item_kind(things, display.things.span))
                    ruleset.listings.append(Listing(things, tuple(stats)))
        ruleset.standings_fields = shown["standings"]
        ruleset.results_fields = shown.get("results", list(dict.fromkeys(shown["standings"] + ranked_by)))
        ruleset.roll_fields = [each for each in shown.get("rolls", []) if each.kind is not ruleset.shared]

    def _shown_fields(self, display: tree.Display, *kinds: Kind) -> list[Field]:
        known = {
            name: pending for kind in reversed(kinds) for name, pending in self.names.fields[kind].items()
        }
        shown = []
        for name in display.fields:
            with self.names.line(name):
                shown.append(self.names.find(name, known, f"a stat of each {kinds[0].name}").get(name.span))
        return shown

    def _check_teams_and_examples(self) -> None:
        names, ruleset = self.names, self.ruleset
        ruleset.strategies = [
            check_strategy(names, node, origin) for node, origin in self._each(tree.Strategy)
        ]
        for team, origin in self._each(tree.ReadyTeam):
            sheet = None
            with names.line(team.condition) as line:
                plays = team.condition is None or check_constant(names, team.condition, Basic.YES_NO)
                sheet = check_ready_team(names, team, origin)
                (ruleset.ready_teams if plays else ruleset.spare_teams).append(sheet)
            if sheet is None:
                names.switch_off([team.name.text], line.left_out_with)
            elif ruleset.language == 1:
                # Language 1 left out an example that named a team which it was not given.
                names.dormant.add(team.name.text)
        if self.seating:
            seat_teams(names, self.seating)
        for example, origin in self._each(tree.Example):
            needed = len(names.needed)
            with names.line():
                ruleset.examples.append(check_example(names, example, origin))
            # An example that needs something switched off is run when that is on.
            del names.needed[needed:]
        for action, span in names.chances_asked:
            with names.line():
                if (
                    action.block
                    and (action.word != "action" or not action.declared_check)
                    and not names.has_mistakes
                ):
                    hint = 'only an action that starts with "make" has a chance'
                    raise fault(f"{action.name} has no chance to work out", span, hint)

    def _check_titles_and_notes(self) -> None:
        names, ruleset, header = self.names, self.ruleset, self.header
        with names.line():
            ruleset.title = check_constant(names, header.title, Basic.TEXT)
            if isinstance(header, tree.Game):
                fewest, most = (
                    check_constant(names, each, Basic.NUMBER)
                    for each in (header.fewest, header.most or header.fewest)
                )
                if not 1 <= fewest <= most <= MOST_TEAMS:
                    raise fault(
                        f"a game is for 1 to {MOST_TEAMS} teams, the smaller number first",
                        header.fewest.span,
                        'write it like this: game "Sled Race" for 2 to 6 teams',
                    )
                ruleset.fewest_teams, ruleset.most_teams = fewest, most
                ruleset.teams_are_called = header.players
        for accent, _ in self._each(tree.Accent):
            with names.line():
                ruleset.colour = check_colour(names, accent)
        for library, origin in self._each(tree.Library):
            overlay = Overlay(name=origin or "", span=library.title.span, word="library", on=True)
            ruleset.overlays.append(names.noted(overlay, library.notes))
        for switch, on in self.plan.switches:
            optional = isinstance(switch, tree.OptionalRule)
            overlay = Overlay(
                name=switch.name.text,
                span=switch.name.span,
                word="optional rule" if optional else "course",
                on=on,
            )
            ruleset.overlays.append(names.noted(overlay, switch.notes))
        names.notes.append(((*header.notes, *(node for node, _ in self._each(tree.Ruling))), ruleset.notes))
        for nodes, notes in names.notes:
            check_notes(names, nodes, notes)


def _header(file: File, report: Report) -> tree.Game | tree.Library:
    headers = [each for each in file.declarations if isinstance(each, tree.Game | tree.Library)]
    top = file.source.whole.part(0, 0)
    with report.gathering():
        if not headers and not file.unread & {"game", "library"}:
            hint = 'start it with a line such as: game "Sled Race" for 2 to 6 teams'
            raise fault("this file doesn't say what game it is", top, hint)
        if len(headers) > 1:
            raise fault(
                "a file holds one game",
                headers[1].span,
                f"the first is on line {headers[0].span.line}: move this one to a file of its own",
            )
    return headers[0] if headers else tree.Library(top, tree.Text(top, ()), ())
