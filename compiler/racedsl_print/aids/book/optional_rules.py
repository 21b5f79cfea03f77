"""Each optional rule, as what it adds to the printed rules, changes in them and takes from them."""

from dataclasses import replace

from racedsl.diagnostics.problems import listed
from racedsl.english.grammar.prose import Entry, Phrase, Sentence, phrase
from racedsl.english.grammar.wording import literal
from racedsl.english.rules.amendments import amendments
from racedsl.english.rules.declarations import explain, noted
from racedsl.english.rules.secrecy import secret_settings
from racedsl.english.rules.worked_examples import worked_examples
from racedsl.model.kinds import Field
from racedsl.model.ruleset import Overlay
from racedsl_print.aids.book.audiences import Audiences
from racedsl_print.aids.book.printed_rules import PrintedRule, RuleGrid

_UNLISTED = ("optional rule", "library")


def option_topics(option: Overlay, usual: Audiences) -> list[PrintedRule]:
    """Its heading, with its stats and removals, and then a topic for each rule that it adds or changes."""
    entry = explain(option, usual.job.ruleset)
    if option.on:
        own = [each.name for each in usual.job.entries if each.origin == option.name and each is not option]
        adds = f" It brings {listed(own)}." if own else ""
        note = _noted("In force", f"The rules in this book include it.{adds}")
        return [usual.veiled(PrintedRule(replace(entry, sort="optional rule, in force", terms=(note,))))]
    if not (changed := usual.variants.get(option)):
        note = _noted(
            "Not with these rules", "It clashes with an optional rule or a setting that is in force."
        )
        return [PrintedRule(replace(entry, terms=(note,)))]
    old, new = _by_name(usual), _by_name(changed)
    gone = dict.fromkeys(title for title, sort, _ in old if (title, sort, _) not in new)
    terms = [_noted("Play without", f"{listed(gone)}.")] if gone else []
    topics: list[PrintedRule] = []
    amended: dict[str, tuple[Entry, list[str]]] = {}
    for key, after in new.items():
        before = old.get(key)
        if before and (str(before.entry), before.grids) == (str(after.entry), after.grids):
            continue
        if key[1] in ("stat", "definition", "title", "ladder") and not after.grids:
            text = " ".join((*map(str, after.entry.terms), *after.entry.flavour, *after.entry.rulings))
            terms.append(_noted(f"{after.entry.title} ({'changed' if before else 'new'} {key[1]})", text))
        elif not before:
            topics.append(_marked(after, f"new: {after.entry.sort}"))
        elif (change := _change(before, after)).grids or change.entry.sort != "changed":
            topics.append(change)
        elif change.length:
            # A check is told again in each action that makes it, and one change to it need not be.
            same = str(replace(change.entry, title=""))
            amended.setdefault(same, (change.entry, []))[1].append(change.entry.title)
    rulings = list(entry.rulings)
    for amendment, titles in amended.values():
        rulings += amendment.rulings
        terms += [
            replace(each, label=phrase(f"In {listed(titles)}, {str(each.label).lower()}"))
            for each in amendment.terms
        ]
    known = {each.name for each in usual.job.ruleset.settings}
    terms += [
        _noted(f"{each.title} (new setting)", " ".join((*map(str, each.terms), *each.flavour)))
        for each in setting_entries(changed)
        if each.title not in known
    ]
    examples = (
        each for each in worked_examples(changed.job.ruleset, option.name) if not changed.is_for_the_gm(each)
    )
    heading = changed.veiled(PrintedRule(replace(entry, terms=tuple(terms), rulings=tuple(rulings))))
    return [heading, *topics, *(PrintedRule(each.entry) for each in examples)]


def setting_entries(audiences: Audiences, *, secret: bool = False) -> list[Entry]:
    ruleset, entries = audiences.job.ruleset, []
    for each in ruleset.settings:
        if (each in secret_settings(ruleset)) == secret:
            usual = (
                phrase(" (usually ", literal(each.usual, each.type), ")") if each.usual != each.value else ""
            )
            value = Sentence(phrase(literal(each.value, each.type).capitalised(), usual, "."))
            entries.append(noted(Entry(each.name, "setting", terms=(value,)), [each.notes], ruleset))
    return entries


def _noted(label: str, text: str) -> Sentence:
    return Sentence(phrase(text) if text else Phrase(), label=phrase(label))


def _by_name(audiences: Audiences) -> dict[tuple[str, str, str], PrintedRule]:
    return {
        (each.entry.title, each.entry.sort, declared.kind.name if isinstance(declared, Field) else ""): each
        for declared, each in audiences.public.items()
        if each.entry.sort not in _UNLISTED
    }


def _marked(whole: PrintedRule, sort: str) -> PrintedRule:
    return replace(whole, entry=replace(whole.entry, sort=sort))


def _change(before: PrintedRule, after: PrintedRule) -> PrintedRule:
    title, rulings = (
        after.entry.title,
        tuple(each for each in after.entry.rulings if each not in before.entry.rulings),
    )
    grids = (
        ()
        if _only_loses_names(before, after)
        else tuple(each for each in after.grids if each not in before.grids)
    )
    if (changes := amendments(before.entry, after.entry)) is None:
        flavour = after.entry.flavour if after.entry.flavour != before.entry.flavour else ()
        return PrintedRule(replace(after.entry, sort="now reads", flavour=flavour, rulings=rulings), grids)
    return PrintedRule(Entry(title, "changed", terms=changes, rulings=rulings), grids)


def _only_loses_names(before: PrintedRule, after: PrintedRule) -> bool:
    """Whether a table's rows differ just by rules that have left its key, as the amendment says."""
    lost = {str(each.label) for each in before.entry.terms} - {str(each.label) for each in after.entry.terms}

    def without(grid: RuleGrid) -> list[list[str]]:
        return [
            [", ".join(each for each in cell.split(", ") if each not in lost) for cell in row]
            for row in grid.rows
        ]

    return bool(lost) and list(map(without, before.grids)) == [each.rows for each in after.grids]
