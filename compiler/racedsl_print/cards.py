"""Reference cards: which there are, and what each says."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from racedsl.english.declarations import Explained, explain, noted, order_of_play, ranking_sentence
from racedsl.english.prose import Entry, Sentence, name, phrase
from racedsl.model.kinds import Field, Ladder, ListOf
from racedsl.model.reads import reads_of
from racedsl.model.ruleset import Check, Feature, Procedure
from racedsl.model.statements import Make
from racedsl.model.values import shown
from racedsl.problems import listed
from racedsl_print.faces import Card, Pair, Part, Strip
from racedsl_print.figures import column_figure
from racedsl_print.fitting import fit
from racedsl_print.imposition import impose
from racedsl_print.job import Job
from racedsl_print.lines import Line, lines_of
from racedsl_print.markup import fill
from racedsl_print.targets import Across, across, actions, allowed, ladder_fields, rolls_across

_TO_A_STRIP = 6
# Entries of these sorts are on the sheets and tables, or share a card.
_ELSEWHERE = (
    "stat",
    "ladder",
    "die",
    "hands",
    "chart",
    "deck",
    "table",
    "title",
    "course",
    "optional rule",
    "definition",
)
_ORDER = ("phase", "rule", "check", "contest", "before a roll", "after a roll", "library")


def cards_html(job: Job) -> str:
    return card_pages(cards(job), job, "Cards")


def gm_cards_html(job: Job) -> str:
    return card_pages(secret_cards(job), job, "Secret cards", "For the GM only")


def card_pages(faces: list[Card], job: Job, title: str, warning: str = "") -> str:
    pages = impose(fit(faces, job.measure), job.paper)
    return fill("cards.html", pages=pages, paper=job.paper, title=title, warning=warning) if pages else ""


def cards(job: Job) -> list[Card]:
    """In the order that they are wanted: a turn's choices, the rungs, the rules, and the GM's own."""
    picked = [_rule_card(job.entries[each], _strips(each, job)) for each in actions(job)]
    rungs = [card for each in job.ruleset.ladders if each in job.entries for card in _rung_cards(each, job)]
    others = [
        (entry, _strips(declared, job) if isinstance(declared, Check) else [])
        for declared, entry in job.entries.items()
        if _has_own_card(declared, entry) and entry.sort != "action" and not _is_told_in_full(declared, job)
    ]
    others.sort(key=lambda each: _ORDER.index(each[0].sort) if each[0].sort in _ORDER else len(_ORDER))
    rules = [_order_card(job)]
    rules += [_rule_card(entry, strips) for entry, strips in others]
    rules += [
        _definitions_card(job.entries.values()),
        _results_card(job),
        _options_card(job),
        _game_card(job),
    ]
    return [*picked, *rungs, *(each for each in rules if each.body or each.foot)]


def secret_cards(job: Job) -> list[Card]:
    ladders = [each for each in job.secrets if isinstance(each, Ladder)]
    faces = [card for each in ladders for card in _rung_cards(each, job)]
    faces += [_rule_card(entry) for each, entry in job.secrets.items() if _has_own_card(each, entry)]
    faces.append(_definitions_card(job.secrets.values(), ("definition", "stat")))
    return [replace(each, sort=f"secret {each.sort}") for each in faces if each.body or each.foot]


def _has_own_card(declared: Explained, entry: Entry) -> bool:
    """A feature's card is made with those of the other rungs of its ladder."""
    return entry.sort not in _ELSEWHERE and not isinstance(declared, Feature)


def _is_told_in_full(declared: Explained, job: Job) -> bool:
    """Whether it is a check that one rule makes, on a card that already says all there is to say."""
    if not isinstance(declared, Check) or job.entries[declared].rulings or job.entries[declared].flavour:
        return False
    if _strips(declared, job):
        return False
    users = [each for each, entry in job.entries.items() if declared in entry.mentions()]
    match [each for each in users if not isinstance(each, Feature)]:
        case [Procedure(word="action", declared_check=Make(check=check))]:
            return check is declared and not any(
                declared in each.mentions() for each in order_of_play(job.ruleset)
            )
    return False


def _rule_card(entry: Entry, strips: Sequence[Strip] = ()) -> Card:
    # A library's own text is all that it has, and long italics are hard to read.
    flavour = [
        Line(phrase(each), style="flavour" if entry.terms or entry.steps else "rule")
        for each in entry.flavour
    ]
    body = (*flavour, *lines_of(entry.terms), *lines_of(entry.steps, numbered=True))
    rulings = (Line(phrase(each), phrase("Ruling"), "ruling") for each in entry.rulings)
    sort = "rules" if entry.sort == "library" else entry.sort
    if sort == "action" and not body and not entry.rulings:
        body = (Line(phrase("Nothing happens.")),)
    return Card(entry.title, sort, "strong" if sort == "action" else "light", body, (*rulings, *strips))


def _strips(rolled: Procedure | Check, job: Job) -> list[Strip]:
    strips: list[Strip] = []
    for field, ladder in ladder_fields(job).items():
        if found := across(rolled, field, ladder, job.ruleset):
            cells = [(rung, text or "–") for rung, text in zip(ladder.rungs, found.figures, strict=True)]
            strips += _in_strips(_caption(found, field), cells, _TO_A_STRIP)
    return strips


def _caption(found: Across, field: Field) -> str:
    included = f"{listed(found.included)} included" if found.included else ""
    rest = f"then {found.rest}" if found.rest else ""
    return ", ".join(filter(None, (f"{found.what} by {field.name}", included, rest)))


def _in_strips(caption: str, cells: list[tuple[str, str]], most: int) -> Iterator[Strip]:
    for first in range(0, len(cells), most):
        yield Strip("" if first else caption, tuple(cells[first : first + most]))


def _rung_cards(ladder: Ladder, job: Job) -> Iterator[Card]:
    """For features, and for a ladder with columns that a team, a member or the game stands on."""
    entries = job.entries if ladder in job.entries else job.secrets
    features = {each.rung: entries[each] for each in job.ruleset.features if each.ladder is ladder}
    fields = [field for field, each in ladder_fields(job).items() if each is ladder]
    holders = [each.kind for each in (*fields, *job.open_fields(job.ruleset.shared)) if each.type is ladder]
    stood_on = any(each.member or each in (job.ruleset.team, job.ruleset.shared) for each in holders)
    if not features and not (
        ladder.columns and (stood_on or any(rolls_across(each, ladder, job) for each in fields))
    ):
        return
    rolls = {field: rolls_across(field, ladder, job) for field in fields}
    flavour = tuple(Line(phrase(each), style="flavour") for each in entries[ladder].flavour)
    for rung, title in enumerate(ladder.rungs):
        columns = [(each.name, column_figure(each, rung)) for each in ladder.columns.values()]
        body: list[Part] = [*_in_strips("", columns, 3)]
        foot: tuple[Part, ...] = flavour
        if rung in features:
            own = _rule_card(features[rung])
            body, foot = [*body, *own.body], (*own.foot, *flavour)
        for field, found in rolls.items():
            # With several stats on one ladder, a line is true of one of them only.
            if len(rolls) == 1:
                body += _at_rung(field, rung, found, job)
            elif found:
                body += [Line(phrase("As your ", name(field), ":")), *_at_rung(field, rung, found, job)]
        sort = f"{ladder.name} {rung + 1} of {len(ladder.rungs)}" if holders or not features else ladder.name
        yield Card(
            title,
            sort,
            "dark",
            tuple(body) or (Line(phrase("No rules of its own.")),),
            foot,
            family=ladder.name,
        )


def _at_rung(field: Field, rung: int, rolls: list[Across], job: Job) -> Iterator[Part]:
    for stat in job.open_fields(field.kind):
        if field in reads_of(stat.formula).fields and not isinstance(stat.type, ListOf):
            here = explain(stat, job.ruleset, {field: rung}).terms[0]
            if here != job.entries[stat].terms[0]:
                yield Line(here.text, name(stat))
    listed_already = {each.rolled for each in rolls}
    for each in rolls:
        if text := each.figures[rung]:
            yield Pair(each.rolled.name, f"{each.what} {text} {each.rest}".strip())
    for action in actions(job):
        depends = field in reads_of(*action.requirements).fields
        if depends and action not in listed_already and allowed(action, field, rung, job.ruleset):
            yield Pair(action.name, "allowed")


def _order_card(job: Job) -> Card:
    body: list[Part] = []
    foot: list[Part] = []
    for entry in order_of_play(job.ruleset):
        card = _rule_card(entry)
        body += [Line(phrase(entry.title), style="heading"), *card.body]
        foot += card.foot
    return Card("Order of Play", "rules", "light", tuple(body), tuple(foot))


def _definitions_card(entries: Iterable[Entry], sorts: Sequence[str] = ("definition",)) -> Card:
    lines = [
        Line(phrase(entry.terms[0].text, *(f" {each}" for each in entry.flavour)), name(entry.title))
        for entry in entries
        if entry.sort in sorts and entry.terms
    ]
    return Card("Definitions", "rules", "light", tuple(lines))


def _results_card(job: Job) -> Card:
    ranking = ranking_sentence(job.ruleset)
    titles = [
        Sentence(
            phrase(entry.terms[0].text, *(f" {each}" for each in entry.flavour)), label=name(entry.title)
        )
        for entry in (job.entries[each] for each in job.ruleset.titles)
    ]
    return Card("Results", "the end", "light", tuple(lines_of([*([ranking] if ranking else []), *titles])))


def _game_card(job: Job) -> Card:
    ruleset = job.ruleset
    fewest, most = ruleset.fewest_teams, ruleset.most_teams
    teams = (
        f"{fewest} to {most} {ruleset.teams_are_called}"
        if fewest < most
        else f"{most} {ruleset.teams_are_called}"
    )
    return _rule_card(noted(Entry(ruleset.title, teams), [ruleset.notes], ruleset))


def _options_card(job: Job) -> Card:
    """How this printing differs from the game as it is usually played."""
    options = [
        Line(phrase(" ".join((*entry.flavour, *entry.rulings)) or "In force."), name(entry.title))
        for entry in job.entries.values()
        if entry.sort == "optional rule"
    ]
    settings = job.ruleset.settings
    changed = [Pair(each.name, shown(each.value, each.type)) for each in settings if each.value != each.usual]
    return Card("Options", "in force", "light", (*options, *changed))
