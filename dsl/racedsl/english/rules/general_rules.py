"""How the engine reads every rule. Each part says only what this game relies on."""

from racedsl.analysis.effects import effects_of
from racedsl.analysis.survey import survey
from racedsl.english.grammar.inflection import team_word
from racedsl.english.grammar.prose import Sentence, phrase
from racedsl.english.grammar.voice import Voice, target_word
from racedsl.english.rules.dice_key import dice_terms, notation
from racedsl.model import expressions as x
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Field, Ladder
from racedsl.model.operators import Op
from racedsl.model.ruleset import Allowance, Bonus, Check, Modifier, Ruleset


def that_apply(ruleset: Ruleset, *topics: tuple[object, str, str]) -> list[Sentence]:
    """Each is whether it applies, its heading and its words."""
    own = team_word(ruleset).put_in
    return [Sentence(phrase(own(text)), label=phrase(label)) for applies, label, text in topics if applies]


def rolling_rules(ruleset: Ruleset) -> list[Sentence]:
    has = survey(ruleset).has
    checks = survey(ruleset).each(Check)
    tested = [each for each in checks if each.target and not each.contest]
    under = sum(each.under for each in tested)
    words = sorted({target_word(each) for each in tested}, reverse=True) or ["TN"]
    aim = [f"equals or beats the {words[0]}"] * (under < len(tested))
    aim += [(f"is at most the {words[0]}" + ", where the check says so" * bool(aim))] * bool(under)
    bonuses = {each.part for each in survey(ruleset).each(Bonus)}
    order = ["apply every modifier that fits"] * has(Modifier)
    order += ["take any offers that come before the roll"] * has(Allowance)
    order += [
        "roll",
        *["take any that come after it"] * any(each.afterwards for each in ruleset.offers),
    ]
    return [
        *notation(dice_terms(ruleset)),
        *that_apply(
            ruleset,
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
                any(each.opponent for each in survey(ruleset).each(s.Make)),
                "Contests",
                "Both sides roll, each with its own modifiers, and the higher total wins. "
                "The margin is the "
                "difference between the totals. On a tie, neither wins or loses.",
            ),
            (
                has(s.Hold),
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


def general_rules(ruleset: Ruleset) -> list[Sentence]:
    parts, has = survey(ruleset).parts, survey(ruleset).has
    fields = [each for each in survey(ruleset).each(Field) if not each.built_in]
    turns, effects = survey(ruleset).each(s.EachTeam), list(map(effects_of, survey(ruleset).steps))
    board = ruleset.course and ruleset.course.word == "board"
    return that_apply(
        ruleset,
        (
            True,
            "Reading a rule",
            f"In a rule, “you” is the {Voice(ruleset).team.one} that it is about. "
            "Follow its steps in order; where one names another rule, follow that and then come back."
            + " A step for each of a list takes them in the order listed, unless it gives another."
            * has(s.Each),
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
            has(s.Leave),
            "Leaving the game",
            "A team that finishes or drops out completes the steps straight below "
            "that one, and loses the "
            "rest of its turn. It takes no more turns and is no longer anyone’s rival.",
        ),
        (
            has(s.Menu) or any(each.may_find_nothing for each in effects),
            "Nothing to choose",
            "If there is nothing to choose from, skip the rest of that rule and play on. Where the rule "
            "goes through several in turn, skip only that one. An action that opens with such a choice "
            "cannot be taken, and a team with no action allowed does nothing.",
        ),
        (
            has(s.EndTurn),
            "Ending a turn",
            "When a step ends the turn, skip the remaining steps of that rule and of the turn."
            + " Lines marked “After” a rule that is under way still run."
            * any(each.after for each in ruleset.procedures if each is not ruleset.turn)
            + " “As Your Turn Ends” still runs." * bool(ruleset.turn.after),
        ),
        (
            has(s.LoseTurns),
            "Lost turns",
            "A team that loses a turn sits out its next one. "
            "If a round gives it several, it misses them all.",
        ),
        (
            any(each.lasts and each.changes for each in effects),
            "Lasting changes",
            "A change that lasts some rounds wears off at the end of the last. "
            "The present round counts only "
            "if the team’s turn is still to come. Additions stack; other changes are prolonged.",
        ),
        (
            survey(ruleset).uses(Op.DIVIDE),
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
            + (
                "A move back goes no farther than the last place."
                if ruleset.language == 1
                else "A move back goes the way that you came."
            ),
        ),
        (
            ruleset.course and not board,
            "The next place",
            "It is the first place on your way that you have not left. If a move ends on a place, that "
            "is still your next place, at distance 0, until you move off it.",
        ),
        (
            has(s.Clear),
            "Clearing a place",
            "Once you have cleared your next place, it does not stop you"
            + ", and you have left it as soon as a move reaches it or starts from it" * (not board)
            + ". Any later place must be cleared afresh.",
        ),
        (
            has(s.Deal),
            "Cards",
            "Cards are dealt at random, from anywhere in their pile."
            if survey(ruleset).zones_in_order
            else "Deal from a shuffled pile, and shuffle again whenever cards are put into it.",
        ),
        (
            any(each.secret for each in ruleset.features),
            "Secrets",
            "Some rules are known only to the GM and to those who have them. Reveal one whenever a "
            "modifier of its own applies to a roll, even if the result would be the same without it.",
        ),
        (
            any(each.asks for each in ruleset.secrets.conditions.values() if each.level.of_teams),
            "Secret steps",
            "Where a secret decides who does something, they choose and roll unseen, "
            "and only what comes of it is told.",
        ),
        (
            any(each.audience is not Audience.EVERYONE and each.zone for each in fields),
            "Hidden cards",
            "Anyone may count cards that they may not see.",
        ),
    )
