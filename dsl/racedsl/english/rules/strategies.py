"""How a ready opponent makes its choices."""

from collections.abc import Collection
from functools import cached_property

from racedsl.analysis.call_graph import Rule, rules_used_by, steps_from, steps_of, unnamed_rules
from racedsl.analysis.walk import parts_of, within
from racedsl.english.grammar.prose import Draft, Entry, Phrase, finished, name, phrase, series
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.rules.declarations import noted
from racedsl.english.rules.turning_points import Place, places_in
from racedsl.english.steps.adjustments import holds, proviso
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import noun, quoted
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Declared
from racedsl.model.ruleset import NOTHING, Offer, Preference, Procedure, Ruleset, Strategy

HOW_TO_FOLLOW = "At each choice, go down the list and take the first line that fits and is allowed."

_Question = s.Ask | s.AskEach | s.Vote


class Opponents:
    """It says nothing of choices that the game never puts."""

    def __init__(self, ruleset: Ruleset, printed: Collection[Declared]) -> None:
        self.ruleset = ruleset
        self._offers = {each.name: each for each in printed if isinstance(each, Offer)}
        self._printed = printed

    @cached_property
    def _steps(self) -> list[tuple[s.Step, Place]]:
        ruleset = self.ruleset
        starts = [*unnamed_rules(ruleset), *(each for each in self._printed if isinstance(each, Rule))]
        steps = steps_from(steps_of(*starts), ruleset)
        used = {*starts, *(rule for step in steps for rule in rules_used_by(step, ruleset))}
        rules = [each for each in (*ruleset.procedures, *ruleset.checks, *ruleset.tables) if each in used]
        others = [*ruleset.features, *ruleset.decks, *filter(None, [ruleset.course])]
        places = [*places_in(ruleset, [*rules, *others])]
        places.append(Place("At Any Time", ruleset.triggers, Voice(ruleset), False))
        places += [
            Place(each.name, list(parts_of(each)), Voice(ruleset), False)
            for each in (
                *self._offers.values(),
                *(one for one in ruleset.procedures if one.word == "GM action"),
            )
        ]
        return [(each, place) for place in places for each in within(place.steps) if isinstance(each, s.Step)]

    @cached_property
    def _questions(self) -> dict[str, list[tuple[_Question, Place]]]:
        """Those that a team answers, by the name that a strategy knows them by."""
        found: dict[str, list[tuple[_Question, Place]]] = {}
        for step, place in self._steps:
            if isinstance(step, s.AskEach):
                found.setdefault(step.field.name, []).append((step, place))
            elif isinstance(step, s.Vote) or (isinstance(step, s.Ask) and step.team and not step.gm_answers):
                found.setdefault(step.variable.name, []).append((step, place))
        return found

    @cached_property
    def _actions(self) -> set[Procedure]:
        menus = [step for step, _ in self._steps if isinstance(step, s.Menu)]
        return {each for menu in menus for each in (*menu.actions, *[NOTHING] * menu.optional)}

    @cached_property
    def _shares(self) -> list[s.Share]:
        return [step for step, _ in self._steps if isinstance(step, s.Share)]

    def entry(self, strategy: Strategy) -> Entry:
        """Actions come first, as a list to go down. Other choices never compete with those."""
        actions: list[Draft] = []
        others: list[Draft] = []
        answers: dict[str, list[Phrase]] = {}
        for each in filter(self._is_put, strategy.preferences):
            voice = Voice(self.ruleset)
            if each.about and each.about is not self.ruleset.team:
                voice = voice.about(each.about, voice.subject(each.about))
            if (applies := holds(each.guard, voice)) is False:
                continue
            when = phrase(", ", proviso(each.guard, voice)) if each.guard and applies is None else phrase()
            match each.choice:
                case Procedure() as action:
                    deed = phrase("do nothing") if action is NOTHING else name(action)
                    actions.append(Draft(phrase(deed, when), simple=False))
                case str(split):
                    others.append(Draft(phrase("share out losses as ", name(split), when), simple=False))
                case answer if isinstance(answer, Offer) or each.question in self._offers:
                    others.append(Draft(self._taking(each, when, voice), simple=False))
                case answer if not isinstance(answer, Offer):
                    answers.setdefault(each.question or "", []).append(phrase(_answer(answer, voice), when))
        for question, (first, *rest) in answers.items():
            lead = phrase(_where(question, self._questions[question]), ", choose")
            choices = tuple(Draft(each, simple=False) for each in (first, *rest))
            others.append(
                Draft(phrase(lead, " the first that fits"), choices)
                if rest
                else Draft(phrase(lead, " ", first), simple=False)
            )
        also = [Draft(Phrase(), tuple(others), phrase("Also"), continues=True)] * bool(others)
        entry = Entry(strategy.name, "strategy", steps=finished([*actions, *also] if actions else others))
        return noted(entry, [strategy.notes], self.ruleset)

    def fallbacks(self) -> Entry:
        """What every strategy does where it has no preference."""
        asked = [
            (question, step, place) for question, steps in self._questions.items() for step, place in steps
        ]
        usual = [
            Draft(phrase(_where(question, [(step, place)]), ", choose ", _answer(step.usually, place.voice)))
            for question, step, place in asked
            if isinstance(step, s.Ask) and step.usually and not isinstance(step.form, s.FreeText)
        ]
        has_splits = any(each.splits for each in self._shares)
        general = (
            (self._actions, "take the first action that the rule lists and that is allowed"),
            (self._offers, "take no offer, or the fewest that you must"),
            (self._shares, "share out losses " + ("in the first way listed" if has_splits else "evenly")),
            (
                asked,
                f"at any {'other ' * bool(usual)}question, answer no, or choose the lowest number or the "
                "first thing listed. Of several things, choose as few as you may",
            ),
        )
        lines = [Draft(phrase(text)) for applies, text in general if applies]
        return Entry("If No Line Fits", "", terms=finished([*lines[:-1], *usual, *lines[-1:]]))

    def _is_put(self, preference: Preference) -> bool:
        match preference.choice:
            case Procedure() as action:
                return action in self._actions
            case Offer() as offer:
                return offer.name in self._offers
            case str(split):
                return any(each.name == split for share in self._shares for each in share.splits)
        return preference.question in self._offers or preference.question in self._questions

    def _taking(self, preference: Preference, when: Phrase, voice: Voice) -> Phrase:
        """The chance changes with each one taken, so a line that reads it is tested again each time."""
        choice, guard = preference.choice, preference.guard
        offer = choice if isinstance(choice, Offer) else self._offers[preference.question or ""]
        most = noun(choice, voice) if isinstance(choice, x.Typed) else phrase()
        if not (most or offer.most):
            return phrase("take ", name(offer), when)
        if guard and when and any(map(_is_the_chance, within(guard))):
            test = phrase(" until " if guard.unless else " while ", clause(guard.condition, voice))
            limit = phrase(", up to ", most) if most else ""
            return phrase("take ", name(offer), " one at a time", test, " before you add it", limit)
        return phrase("take ", name(offer), ": ", most or "as many as you may", when)


def _is_the_chance(part: object) -> bool:
    return isinstance(part, x.FactRead) and part.fact is x.Fact.CHANCE


def _answer(answer: x.Expression, voice: Voice) -> Phrase:
    said = noun(answer, voice)
    return phrase("yourself") if said == YOU else said


def _where(question: str, asked: list[tuple[_Question, Place]]) -> Phrase:
    """A question as the rules put it, since they may never print its name."""
    rules = series([phrase(each) for each in dict.fromkeys(place.title for _, place in asked)], "or")
    prompts = {
        str(quoted(step.prompt, place.voice)) if not isinstance(step, s.AskEach) and step.prompt else ""
        for step, place in asked
    }
    prompt = prompts.pop() if len(prompts) == 1 else ""
    return phrase("in ", rules, ", ", phrase("asked ", prompt) if prompt else phrase("for ", name(question)))
