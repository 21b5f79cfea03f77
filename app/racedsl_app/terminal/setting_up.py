"""The menu before play. Enter starts the game as it stands."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from racedsl.diagnostics.problems import Fault, listed, quoted_path
from racedsl.files.locating import game_name
from racedsl.model.kinds import Ladder, ListOf
from racedsl.model.ruleset import Setting
from racedsl.model.sheets import Sheet
from racedsl.model.values import shown
from racedsl.play.asking import Asker, Item
from racedsl.play.set_up.plans import Plan
from racedsl.play.set_up.typed_teams import compared_with_ready_teams, type_in_a_team
from racedsl.play.set_up.variants import keep_as_variant
from racedsl.play.views.chronicle import changed_settings
from racedsl.play.views.menus import Cancelled
from racedsl.runners.entrants import require_playable
from racedsl.runtime.pieces import RANDOM
from racedsl.runtime.records.seats import GM
from racedsl.runtime.strategies import LOOKAHEAD
from racedsl.runtime.talking.narrator import flavour_of
from racedsl_app.messages import show_problems
from racedsl_app.own_teams import own_teams
from racedsl_app.terminal.prompts import Prompter


def typed_path(text: str) -> Path:
    """A file that is dragged onto the terminal comes in quotes, or with its spaces escaped."""
    # Path.expanduser raises if there is no such home.
    return Path(os.path.expanduser(text.strip("\"'").replace("\\ ", " ")))  # noqa: PTH111


class SettingUp(Asker):
    def __init__(self, prompter: Prompter, plan: Plan) -> None:
        super().__init__(prompter.aside)
        self.screen, self.plan = prompter.screen, plan

    def run(self) -> Plan:
        with suppress(EOFError):
            while True:
                try:
                    if not self.menu("Ready to play?", list(self._items()), "Start", ""):
                        require_playable(self.plan.ruleset, self.plan.sheets)
                        break
                except Cancelled:
                    continue
                except Fault as found:
                    if not self.screen.live:
                        raise
                    show_problems(found.problems)
        return self.plan

    def _items(self) -> Iterator[Item]:
        plan, ruleset = self.plan, self.plan.ruleset
        bots = [sheet for sheet in plan.sheets if sheet.name not in plan.people]
        characters = [name for team, name in sorted(plan.characters) if team in plan.people]
        picks = [f"{team}: {picked}" for (team, _), picked in plan.loadouts.items()]
        options = [each.name for each in plan.overlays("optional rule") if each.on]
        # The players may be looking on.
        changed = changed_settings(ruleset, secrets=False)
        is_told = not any(sheet.gives_a_secret for sheet in plan.sheets)
        playing = listed(each.name + f" ({plan.strategy_of(each)})" * is_told for each in bots)
        real = [sheet.name for sheet in plan.sheets if plan.is_physical(sheet.name)] + [
            "the GM"
        ] * plan.gm_is_physical
        items: list[tuple[object, str, str, Callable[[], None]]] = [
            (True, "People", listed(plan.people) or "none", self._people),
            (bots, "Bots", playing, self._bots),
            (True, "Teams", "Choose others, type in your own, or read a roster.", self._teams),
            (
                self._members(),
                "Characters",
                listed(characters) or "Give several people a team to share.",
                self._characters,
            ),
            (
                plan.loadout_stats,
                "Loadouts",
                "; ".join(picks) or "People pick as the game begins.",
                self._loadouts,
            ),
            (plan.overlays("optional rule"), "Optional rules", listed(options) or "none", self._options),
            (
                plan.overlays("course")[1:],
                "Course",
                ruleset.course.name if ruleset.course else "",
                self._course,
            ),
            (ruleset.settings, "Settings", listed(changed) or "as usual", self._settings),
            (True, "Dice", f"real for {listed(real)}" if real else "the computer's", self._dice),
            (True, "Keep", "Write this set-up as a game of its own.", self._keep),
        ]
        return (Item(label, about, do) for offered, label, about, do in items if offered)

    def _named(self, sheets: list[Sheet]) -> dict[str, str]:
        return {sheet.name: sheet.name for sheet in sheets}

    def _about(self, team: str) -> str:
        return flavour_of(self.plan.available[team])

    def _people(self) -> None:
        plan = self.plan
        people = self.some(
            "Which teams do people play? Bots take the rest.",
            self._named(plan.sheets),
            plan.people,
            self._about,
        )
        self.plan = replace(plan, chosen_people=frozenset(people))

    def _bots(self) -> None:
        plan = self.plan
        team = self.one(
            "Which bot?", self._named([each for each in plan.sheets if each.name not in plan.people])
        )
        about = {each.name: flavour_of(each) for each in plan.ruleset.strategies}
        about |= {LOOKAHEAD: "Imagines the rest of the game. The strongest.", RANDOM: "Chooses at random."}
        usual = plan.strategy_of(plan.available[team])
        strategy = self.one("How does it play?", {name: name for name in about}, usual, about.__getitem__)
        self.plan = replace(
            plan, strategies={**plan.strategies, team: strategy}, chosen_people=frozenset(plan.people)
        )

    def _teams(self) -> None:
        items = [
            Item("Choose", "from the ready teams, and any of your own", self._choose_teams),
            Item("Type in a team", "stat by stat", self._type_team),
            Item("Read a roster", "a CSV or XLSX file, in place of the ready teams", self._read_roster),
        ]
        self.menu(
            f"The teams are {listed(self._named(self.plan.sheets)) or 'still to come'}.",
            items,
            "Keep them",
            "",
        )

    def _choose_teams(self) -> None:
        plan, count = self.plan, (self.plan.ruleset.fewest_teams, self.plan.ruleset.most_teams)
        names, playing = self._named(list(plan.available.values())), list(self._named(plan.sheets))
        self.plan = replace(
            plan, playing=tuple(self.some("Who plays, in this order?", names, playing, self._about, count))
        )

    def _type_team(self) -> None:
        roster = self.stepping_back(lambda asker: type_in_a_team(asker, self.plan.ruleset))
        self.plan = self.plan.with_teams(roster, alone=False)
        self.screen.say(compared_with_ready_teams(self.plan.ruleset, roster(self.plan.ruleset)[0]), "cyan")

    def _read_roster(self) -> None:
        how = f'"racedsl new {quoted_path(self.plan.game)} --roster" writes one to fill in.'
        self.plan = self.plan.with_teams(own_teams(self.fill("Which file?", typed_path, how)), alone=True)

    def _members(self) -> list[tuple[str, str]]:
        plan = self.plan
        return [
            (each.name, name)
            for each in plan.sheets
            if each.name in plan.people
            for name in plan.members_of(each)
        ]

    def _characters(self) -> None:
        prompt = "Who has a person of their own? A team's first also speaks for the rest of it."
        members = {member: member[1] for member in self._members()}
        chosen = self.some(prompt, members, list(self.plan.characters), lambda member: member[0])
        self.plan = replace(self.plan, characters=frozenset(chosen))

    def _loadouts(self) -> None:
        plan = self.plan
        sheet = plan.available[
            self.one("For which team?", self._named(plan.sheets), next(iter(plan.people), None))
        ]
        picks = dict(plan.loadouts)
        for stat in plan.loadout_stats:
            ladder = stat.type.item if isinstance(stat.type, ListOf) else None
            assert isinstance(ladder, Ladder) and stat.pick
            given = sheet.values.get(stat)
            about = {each.rung: flavour_of(each) for each in plan.ruleset.features if each.ladder is ladder}
            rungs = self.some(
                f"Pick the {stat.name} of {sheet.name}.",
                dict(enumerate(ladder.rungs)),
                given if isinstance(given, tuple) else (),
                defaultdict(str, about).__getitem__,
                (stat.pick, stat.pick),
            )
            picks[sheet.name, stat.name] = shown(rungs, stat.type)
        self.plan = replace(plan, loadouts=picks).checked()

    def _options(self) -> None:
        rules = {each: each.name for each in self.plan.overlays("optional rule")}
        on = self.some("Which optional rules are on?", rules, [each for each in rules if each.on], flavour_of)
        self.plan = self.plan.choosing(
            {each.name: "off" if each.on else "on" for each in rules if each.on != (each in on)}
        )

    def _course(self) -> None:
        courses = {each: each.name for each in self.plan.overlays("course")}
        course = self.one("Which course?", courses, next(each for each in courses if each.on), flavour_of)
        self.plan = self.plan.choosing({"Course": course.name})

    def _settings(self) -> None:
        settings = {each: each.name for each in self.plan.ruleset.settings}
        setting = self.one(
            "Which setting?", settings, about=lambda each: f"{_value(each)}. {flavour_of(each)}".rstrip(". ")
        )
        self.plan = self.plan.choosing(
            {setting.name: self.fill(f"What is {setting.name}?", str, usually=_value(setting))}
        )

    def _dice(self) -> None:
        plan = self.plan
        about = {
            each.name: "" if each.name in plan.people else "a bot: the GM rolls for it"
            for each in plan.sheets
        }
        about[GM] = "shared rolls and shared decks"
        real = self.some(
            "Who uses real dice and cards?",
            {name: name for name in about},
            [*plan.people, GM],
            about.__getitem__,
        )
        self.plan = replace(plan, physical=frozenset(real))

    def _keep(self) -> None:
        plan = self.plan
        usually = f"our-{game_name(Path(plan.ruleset.sources[0].name))}.race"
        own = {each.name for each in plan.ruleset.strategies}
        sheets = [
            replace(sheet, strategy=asked) if (asked := plan.strategies.get(sheet.name)) in own else sheet
            for sheet in plan.sheets
        ]
        path = quoted_path(
            keep_as_variant(plan.ruleset, sheets, self.fill("In which file?", typed_path, usually=usually))
        )
        self.screen.say(f'Wrote {path}. Give it to "racedsl play", "print" or "simulate".', "green")


def _value(setting: Setting) -> str:
    return shown(setting.value, setting.type)
