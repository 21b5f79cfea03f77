"""Reference cards: which there are, and what each says."""

from collections.abc import Iterator
from dataclasses import replace

from racedsl.analysis.reads import reads_of
from racedsl.diagnostics.problems import listed
from racedsl.english.grammar.prose import Entry, name, phrase
from racedsl.english.grammar.voice import target_word
from racedsl.english.rules.contents import users_of
from racedsl.english.rules.declarations import explain
from racedsl.model.kinds import Field, Ladder, ListOf
from racedsl.model.ruleset import Check, Offer, Procedure
from racedsl.model.statements import Make
from racedsl_print.aids.cards.faces import CardContent, Pair, Part, Strip, in_strips
from racedsl_print.aids.cards.fitting import reference_faces
from racedsl_print.aids.cards.pages import FOR_THE_GM, pages_html
from racedsl_print.aids.cards.placement import reference_pages
from racedsl_print.aids.cards.typical_dice import Rollers, chance, rollers, typical_dice
from racedsl_print.aids.relevance import sides_of_actions
from racedsl_print.aids.targets import (
    TargetsByRung,
    across,
    actions,
    allowed,
    check_of,
    ladder_fields,
    rolls_across,
)
from racedsl_print.job import Job
from racedsl_print.typesetting.figures import column_figure, figure
from racedsl_print.typesetting.lines import RuleLine, lines_of

_TO_A_STRIP = 6
_MOST_COPIES = 4


def cards_html(job: Job) -> str:
    found = cards(job)
    # A lone card would leave its page bare, so each team gets one.
    copies = min(max(len(job.teams), job.ruleset.fewest_teams), _MOST_COPIES) if len(found) == 1 else 1
    return _html(found * copies, job, "Cards")


def gm_cards_html(job: Job) -> str:
    return _html(gm_cards(job), job, "The GM's cards", FOR_THE_GM)


def _html(cards: list[CardContent], job: Job, title: str, warning: str = "") -> str:
    pages = reference_pages(reference_faces(cards, job.look.card_size), job.look)
    return pages_html(pages, job, title, warning)


def cards(job: Job) -> list[CardContent]:
    """In the order that they are wanted: the round, a turn's choices, the rungs, and the rolls."""
    known = rollers(job) if job.ruleset.checks else []
    sides = sides_of_actions(job.ruleset)
    faces = _order_cards(job)
    for action in actions(job):
        card = _rule_card(job.entries[action], _strips(action, job, known))
        if action in sides:
            card = replace(card, sort=f"{listed(sides[action], 'or')} only")
        faces.append(replace(card, tone="strong"))
    faces += [card for each in job.ruleset.ladders if each in job.entries for card in _rung_cards(each, job)]
    told = set(_told_in_full(job))
    for declared, entry in job.entries.items():
        if isinstance(declared, Check) and declared not in told:
            faces.append(_rule_card(entry, _strips(declared, job, known)))
    return faces + [_rule_card(entry) for each, entry in job.entries.items() if isinstance(each, Offer)]


def gm_cards(job: Job) -> list[CardContent]:
    """The GM's actions, the secret features, and the actions, checks and offers that only those use."""
    secret = [card for each in job.secrets if isinstance(each, Ladder) for card in _rung_cards(each, job)]
    secret += [
        _rule_card(entry)
        for each, entry in job.secrets.items()
        if isinstance(each, Check | Offer) or (isinstance(each, Procedure) and each.word == "action")
    ]
    own = [
        replace(_rule_card(entry), tone="strong")
        for each, entry in job.entries.items()
        if isinstance(each, Procedure) and each.word == "GM action"
    ]
    return [*own, *(replace(each, sort=f"secret {each.sort}") for each in secret)]


def _told_in_full(job: Job) -> Iterator[Check]:
    """The checks that one action makes, on a card that already says all there is to say."""
    in_the_order = {each for entry in job.order for each in entry.mentions()}
    for declared, users in users_of(job.entries).items():
        match users:
            case [Procedure(word="action", declared_check=Make(check=check))] if check is declared:
                if check not in in_the_order and not job.entries[check].flavour:
                    yield check


def _rule_card(entry: Entry, strips: tuple[Strip, ...] = ()) -> CardContent:
    return CardContent(
        entry.title, entry.sort, "light", _told(entry) or (RuleLine(phrase("Nothing happens.")),), strips
    )


def _told(entry: Entry) -> tuple[RuleLine, ...]:
    # Where the author's text is all that there is, it is the rule.
    flavour = [
        RuleLine(phrase(each), style="flavour" if entry.terms or entry.steps else "rule")
        for each in entry.flavour
    ]
    return (*flavour, *lines_of(entry.terms), *lines_of(entry.steps, numbered=True))


def _strips(rolled: Procedure | Check, job: Job, known: Rollers) -> tuple[Strip, ...]:
    """The TN at each rung of the ladders that it depends on, and the chances of typical dice."""
    if not (made := check_of(rolled, job.ruleset)):
        return ()
    check, voice = made
    dice = typical_dice(
        check, voice, known, picked=isinstance(rolled, Procedure) and bool(rolled.opening_choice)
    )
    if rolled is check and check.parameters:
        # Its TN is not settled until an action hands it a value.
        dice = []
    strips = []
    for field, ladder in ladder_fields(job).items():
        if not (found := across(rolled, field, ladder, job.ruleset)):
            continue
        steady = dice if found.is_target and field not in reads_of(check.dice).fields else []
        rungs = list(zip(ladder.rungs, found.figures, found.totals, strict=True))
        for first in range(0, len(rungs), _TO_A_STRIP):
            some = rungs[first : first + _TO_A_STRIP]
            chances = tuple(
                (str(each), tuple(chance(each, total, check) if text else "–" for _, text, total in some))
                for each in steady
            )
            cells = tuple((rung, text or "–") for rung, text, _ in some)
            strips.append(Strip("" if first else _caption(found, field), cells, chances))
    if not strips and dice and check.target and isinstance(target := voice.value(check.target), int):
        cells = tuple((str(each), chance(each, target, check)) for each in dice)
        strips.append(
            Strip(f"Chance against {target_word(check)} {figure(target)}, for the dice alone", cells)
        )
    return tuple(strips)


def _caption(found: TargetsByRung, field: Field) -> str:
    included = f"{listed(found.included)} included" if found.included else ""
    rest = f"then {found.rest}" if found.rest else ""
    return ", ".join(filter(None, (f"{found.what} by {field.name}", included, rest)))


def _rung_cards(ladder: Ladder, job: Job) -> Iterator[CardContent]:
    """For features, and for a ladder with columns that a team, a member or the game stands on."""
    entries = job.entries if ladder in job.entries else job.secrets
    features = {each.rung: entries[each] for each in job.ruleset.features if each.ladder is ladder}
    fields = [field for field, each in ladder_fields(job).items() if each is ladder]
    holders = [each.kind for each in (*fields, *job.open_fields(job.ruleset.shared)) if each.type is ladder]
    stood_on = any(each.member or each in (job.ruleset.team, job.ruleset.shared) for each in holders)
    rolls = {field: rolls_across(field, ladder, job) for field in fields}
    if not (features or any(rolls.values()) or (ladder.columns and stood_on)):
        return
    flavour = tuple(RuleLine(phrase(each), style="flavour") for each in entries[ladder].flavour)
    for rung, title in enumerate(ladder.rungs):
        columns = [(each.name, column_figure(each, rung)) for each in ladder.columns.values()]
        body: list[Part] = [*in_strips(columns)]
        if rung in features:
            body += _told(features[rung])
        for field, found in rolls.items():
            # With several stats on one ladder, a line is true of one of them only.
            if len(rolls) == 1:
                body += _at_rung(field, ladder, rung, found, job)
            elif found:
                body += [
                    RuleLine(phrase("As your ", name(field), ":")),
                    *_at_rung(field, ladder, rung, found, job),
                ]
        sort = f"{ladder.name} {rung + 1} of {len(ladder.rungs)}" if holders or not features else ladder.name
        yield CardContent(
            title,
            sort,
            "dark",
            tuple(body) or (RuleLine(phrase("No rules of its own.")),),
            flavour,
            family=ladder.name,
        )


def _at_rung(field: Field, ladder: Ladder, rung: int, rolls: list[TargetsByRung], job: Job) -> Iterator[Part]:
    for stat in job.open_fields(field.kind):
        if field in reads_of(stat.formula).fields and not isinstance(stat.type, ListOf):
            here = explain(stat, job.ruleset, {field: rung}).terms[0]
            if here != job.entries[stat].terms[0]:
                yield from lines_of([replace(here, label=name(stat))])
    listed_already = {each.rolled for each in rolls}
    for each in rolls:
        if text := each.figures[rung]:
            yield Pair(each.rolled.name, f"{each.what} {text} {each.rest}".strip())
    for action in actions(job):
        depends = field in reads_of(*action.requirements).fields
        if depends and action not in listed_already:
            where = [allowed(action, field, each, job.ruleset) for each in range(len(ladder.rungs))]
            if where[rung] and not all(where):
                yield Pair(action.name, "allowed")


def _order_cards(job: Job) -> list[CardContent]:
    """If one card can't hold it all, set-up and the ending are left to the rulebook."""
    told = [(RuleLine(phrase(each.title), style="heading"), *_told(each)) for each in job.order]
    body = tuple(line for lines in told for line in lines)
    # The round comes straight after any set-up.
    brief = told[min(len(told) - 1, bool(job.ruleset.setup))] if job.ruleset.round and told else None
    return [CardContent("Order of Play", "rules", "light", body, brief=brief)] if body else []
