"""What a rulebook says before its rules: what is needed, how to win, and how the engine reads every rule."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from racedsl.dice import Dice
from racedsl.dice.terms import Term, pool
from racedsl.english.cards import crossed_by
from racedsl.english.declarations import ranking_sentence
from racedsl.english.prose import Sentence, phrase
from racedsl.english.turning_points import finales, named_wins
from racedsl.english.voice import Voice, target_word
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.cards import Deck
from racedsl.model.courses import Scatter
from racedsl.model.kinds import Audience, Column, Declared, Field, Ladder, SymbolDie
from racedsl.model.ruleset import Allowance, Bonus, Check, Modifier, Ruleset, Setting
from racedsl.model.sheets import Sheet
from racedsl.model.walk import everything_in
from racedsl.problems import listed
from racedsl.syntax.operators import Op

_CHOICES = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "dh": "drop the highest",
    "dl": "drop the lowest",
}


def _said(*topics: tuple[object, str, str]) -> list[Sentence]:
    """Each is whether it applies, its heading and its words."""
    return [Sentence(phrase(text), label=phrase(label)) for applies, label, text in topics if applies]


@dataclass
class Basics:
    """Each part says only what this game relies on."""

    ruleset: Ruleset

    @cached_property
    def _parts(self) -> list[object]:
        return list(everything_in(self.ruleset))

    def _has(self, *sorts: type) -> bool:
        return any(isinstance(each, sorts) for each in self._parts)

    def _uses(self, *ops: Op) -> bool:
        return any(isinstance(each, x.Operation) and each.op in ops for each in self._parts)

    @cached_property
    def _terms(self) -> list[Term]:
        dice = (value for part in self._parts for value in _values(part) if isinstance(value, Dice))
        terms = [term for each in dice for term in each.terms]
        return terms + [pool(5, 3)] * self._uses(Op.KEEP)

    def players(self) -> str:
        fewest, most, called = (
            self.ruleset.fewest_teams,
            self.ruleset.most_teams,
            self.ruleset.teams_are_called,
        )
        return "For one player" if most == 1 else f"For {f'{fewest} to ' * (fewest < most)}{most} {called}"

    def winning(self, rules: Iterable[Declared], *, quoting: bool = True) -> list[Sentence]:
        """With `quoting`, it opens with the steps of these rules that end it for all or name a winner."""
        rules = list(rules)
        wins = named_wins(self.ruleset, rules)
        if ranking := ranking_sentence(self.ruleset):
            text = phrase(ranking.text, " First place wins, and teams that are still level share a place.")
        elif any(isinstance(each, s.Leave) and not each.reason for each in self._parts):
            text = phrase("The first to finish wins. Teams that finish in the same round share a place.")
        else:
            text = phrase("" if wins else "The rules name no winner: the GM judges how it turned out.")
        otherwise = [Sentence(text, label=phrase("If no rule names a winner" * bool(wins)))] * bool(text)
        lead = [Sentence(phrase("The rule that ends the game says who has won."))] * (not text)
        return [
            *(finales(self.ruleset, rules) if quoting else ()),
            *lead,
            *wins * (quoting or not text),
            *otherwise,
        ]

    def needs(self, on_sheets: Collection[Deck] = ()) -> list[Sentence]:
        ruleset = self.ruleset
        sides = sorted(
            {6 if each.style == "digits" else each.sides for each in self._terms if _is_common(each)}
        )
        dice = [f"d{each}" for each in sides]
        dice += dict.fromkeys(each.die_name for each in self._terms if not _is_common(each))
        dice += [
            f"a d{len(each.faces)} for {each.name}" for each in ruleset.ladders if isinstance(each, SymbolDie)
        ]
        pools = " No pool takes more than ten d10." * any(each.style == "pool" for each in self._terms)
        decks = [
            f"{deck.name} ({sum(card.count for card in deck.cards)} cards"
            + (", which you bring)" if crossed_by(deck) else ")")
            for deck in ruleset.decks
            if deck not in on_sheets
        ]
        return _said(
            (dice, "Dice", f"{listed(dice)}.{pools}"),
            (decks, "Cards", f"{listed(decks)}."),
            (True, "Sheets", "One for each team, with a pencil and an eraser."),
            (ruleset.course, "Course", "The printed course, and a token for each team."),
        )

    def rolling(self) -> list[Sentence]:
        checks = [each for each in self._parts if isinstance(each, Check)]
        tested = [each for each in checks if each.target and not each.contest]
        under = sum(each.under for each in tested)
        words = sorted({target_word(each) for each in tested}, reverse=True) or ["TN"]
        aim = [f"equals or beats the {words[0]}"] * (under < len(tested))
        aim += [(f"is at most the {words[0]}" + ", where the check says so" * bool(aim))] * bool(under)
        bonuses = {each.part for each in self._parts if isinstance(each, Bonus)}
        order = ["apply every modifier that fits"] * self._has(Modifier)
        order += ["take any offers that come before the roll"] * self._has(Allowance)
        order += [
            "roll",
            *["take any that come after it"] * any(each.afterwards for each in self.ruleset.offers),
        ]
        return [
            *_notation(self._terms),
            *_said(
                (
                    tested,
                    "Checks",
                    "Roll the dice, and compare their total with the target number, or "
                    f"{' or '.join(words)}. The check succeeds "
                    f"if the total {' or '.join(aim)}. The margin is the difference between the two, and is "
                    f"never below 0: a 12 against {words[0]} 15 has a margin of 3.",
                ),
                (
                    any(each.grades for each in checks),
                    "Graded results",
                    "Where a check lists results, take the first that fits.",
                ),
                (
                    any(isinstance(each, s.Make) and each.opponent for each in self._parts),
                    "Contests",
                    "Both sides roll, each with its own modifiers, and the higher total wins. "
                    "The margin is the "
                    "difference between the totals. On a tie, neither wins or loses.",
                ),
                (
                    self._has(s.Hold),
                    "Contests among many",
                    "Everyone rolls, and the totals give the order. "
                    "Those who tie roll again among themselves. Automatic failures come last.",
                ),
                (
                    checks and len(order) > 1,
                    "In order",
                    f"First {', then '.join(order)}. "
                    f"Resolve the check’s own outcome, and last the outcome of "
                    "the rule that called for it.",
                ),
                (
                    "result" in bonuses,
                    "Automatic results",
                    "Roll the dice even so: the total still gives the margin, which is the least possible if "
                    "the dice say otherwise. An automatic failure prevails over an automatic success.",
                ),
                (
                    "advantage" in bonuses,
                    "Advantage",
                    "Roll the die twice and keep the better, or with disadvantage the worse. Neither stacks, "
                    "and any number of each cancel out.",
                ),
                ("reroll" in bonuses, "Rerolls", "The new roll stands, even if it is worse."),
            ),
        ]

    def general_rules(self) -> list[Sentence]:
        ruleset, parts = self.ruleset, self._parts
        fields = [each for each in parts if isinstance(each, Field) and not each.built_in]
        turns = [each for each in parts if isinstance(each, s.EachTeam)]
        board = ruleset.course and ruleset.course.word == "board"
        return _said(
            (
                True,
                "Reading a rule",
                f"In a rule, “you” is the {Voice(ruleset).team.one} that it is about. "
                "Follow its steps in order; where one names another rule, follow that and then come back."
                + " A step for each of a list takes them in the order listed, unless it gives another."
                * self._has(s.Each),
            ),
            (
                any(each.order for each in turns),
                "Turns",
                "Teams go in the order that they are seated, unless the rule gives another. Teams that are "
                "level in that order go as seated."
                + " Where any order will do, the GM says who is next."
                * any(each.order == "in any order" for each in turns)
                + " Where teams act at once, all make their opening choices before any is told."
                * any(each.order == "at once" for each in turns),
            ),
            (
                any(each.track for each in fields),
                "Tracks",
                "A stat that counts up or down stops at both of its ends, and where it "
                "starts is one of them. "
                "Any excess is lost.",
            ),
            (
                any(isinstance(each, s.Shift) and isinstance(each.target.type, Ladder) for each in parts),
                "Ladders",
                "A stat with named steps cannot be raised past the last or lowered past the first.",
            ),
            (
                any(each.formula for each in fields),
                "Worked-out stats",
                "A stat with a formula changes at the same moment as anything in that formula.",
            ),
            (
                ruleset.triggers,
                "At any time",
                "Once set-up is over, test these rules after every step and as each "
                "round begins, in the order "
                "printed. Each acts when its condition turns true, and not again while it stays true.",
            ),
            (
                self._has(s.Leave),
                "Leaving the game",
                "A team that finishes or drops out completes the steps straight below "
                "that one, and loses the "
                "rest of its turn. It takes no more turns and is no longer anyone’s rival.",
            ),
            (
                self._has(s.Ask, s.Menu, s.Vote, s.PickAtRandom),
                "Nothing to choose",
                "If a choice has no possible answer, skip the rest of the rule that asks it, or under an "
                "“each” or a “for”, the rest for that one. Nothing else ends: go on with the rule that "
                "called for it. An action that opens with such a choice cannot be taken, and a team with no "
                "action allowed does nothing.",
            ),
            (
                self._has(s.EndTurn),
                "Ending a turn",
                "When a step ends the turn, skip the remaining steps of that rule and of the turn."
                + " Lines marked “After” a rule that is under way still run."
                * any(each.after for each in ruleset.procedures if each is not ruleset.turn)
                + " “As Your Turn Ends” still runs." * bool(ruleset.turn.after),
            ),
            (
                self._has(s.LoseTurns),
                "Lost turns",
                "A team that loses a turn sits out its next one. "
                "If a round gives it several, it misses them all.",
            ),
            (
                any(isinstance(each, s.Assign | s.Shift | s.Put) and each.rounds for each in parts),
                "Lasting changes",
                "A change that lasts some rounds wears off at the end of the last. "
                "The present round counts only "
                "if the team’s turn is still to come. Additions stack; other changes are prolonged.",
            ),
            (
                self._uses(Op.DIVIDE),
                "Rounding",
                "Keep fractions exact, and round only where a rule says which way.",
            ),
            (
                any(isinstance(each, x.Selection) and each.key.word != "whose" for each in parts),
                "Ties",
                "“The most” and “the least” take in all who tie.",
            ),
            (
                board,
                "Moving",
                "Start just before space 1. Moving forward, you pass each space that you enter, the last "
                "included, and land on the last. Moving back or going straight to a space does neither.",
            ),
            (
                ruleset.course and not board,
                "Moving",
                "A move passes places and runs on past the finish, unless its rule stops it. "
                "A move back goes no farther than the last place.",
            ),
            (
                ruleset.course and not board,
                "The next place",
                "It is the first place on your way that you have not left. If a move ends on a place, that "
                "is still your next place, at distance 0, until you move off it.",
            ),
            (
                self._has(s.Clear),
                "Clearing a place",
                "Once you have cleared your next place, it does not stop you"
                + ", and you have left it as soon as a move reaches it or starts from it" * (not board)
                + ". Any later place must be cleared afresh.",
            ),
            (
                self._has(s.Deal),
                "Cards",
                "Deal from a shuffled pile, and shuffle again whenever cards are put into it.",
            ),
            (
                any(each.secret for each in ruleset.features),
                "Secrets",
                "Some rules are known only to the GM and to those who have them. Reveal one whenever a "
                "modifier of its own applies to a roll, even if the result would be the same without it.",
            ),
            (
                any(each.audience is not Audience.EVERYONE and each.zone for each in fields),
                "Hidden cards",
                "Anyone may count cards that they may not see.",
            ),
        )


def _values(part: object) -> tuple[object, ...]:
    match part:
        case x.Constant(value=value) | Setting(value=value) | Scatter(gap=value):
            return (value,)
        case Column():
            return part.values
        case Sheet():
            return tuple(part.values.values())
    return ()


def _is_common(term: Term) -> bool:
    return term.style not in ("fudge", "own")


def _notation(terms: list[Term]) -> list[Sentence]:
    """One example of each form that the game has, from its own dice."""
    meanings: dict[str, tuple[str, str]] = {}
    for term in sorted(terms, key=lambda each: each.rolled < 2 or bool(each.choice)):
        for form, written, meaning in _forms(term):
            meanings.setdefault(form, (written, meaning))
    return [Sentence(phrase(meaning), label=phrase(written)) for written, meaning in meanings.values()]


def _forms(term: Term) -> Iterator[tuple[str, str, str]]:
    if term.style == "pool":
        yield (
            "pool",
            "5k3",
            "Roll five d10 and add up the highest three. "
            "Roll each 10 again and add it to the same die, unless "
            "the pool is marked “ne” or does not explode. Pools add up part by part: 5k3 + 1k1 is 6k4. You "
            "never keep more dice than you roll, and no dice total 0.",
        )
        yield (
            "ten",
            "More than ten dice",
            "Each two rolled dice past ten become one kept die, and an odd one is "
            "lost: 12k4 is 10k5. Once the "
            "pool is 10k10, each further die of either kind adds 2.",
        )
    elif term.style == "fudge":
        yield "fudge", "dF", "A die that shows −1, 0 or 1. On a d6, those are 1–2, 3–4 and 5–6."
    elif term.style == "digits":
        yield term.die_name, term.die_name, "Roll a d6 for each digit, and read them in order as one number."
    elif term.style == "own":
        stand_in = f"Roll a d{len(term.own_faces)} and count along the list."
        yield "own", term.die_name, f"A die with these faces. {stand_in}"
    else:
        count = 1 if term.choice else term.rolled
        plain = (
            f"{count} dice with {term.sides} sides, and add them up"
            if count > 1
            else f"one die with {term.sides} sides"
        )
        yield "plain", f"{count}{term.die_name}", f"Roll {plain}. Other dice are written in the same way."
    if term.choice and term.style != "pool":
        yield term.choice, term.notation(), f"Roll {term.rolled} and {_CHOICES[term.choice]} {term.chosen}."
    if term.explosion and term.style != "pool":
        again = "brings another die" if term.explosion == "!" else "is rolled again and added to the same die"
        yield term.explosion, term.notation(), f"Each top face {again}."
    if term.rerolls:
        faces = listed(map(str, term.rerolls), "or")
        yield "reroll", term.notation(), f"Reroll each {faces} once. The second roll stands."
