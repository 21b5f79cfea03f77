"""The rulebook, which anyone may read, and its appendix for the GM."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from racedsl.diagnostics.problems import listed
from racedsl.english.grammar.inflection import team_word
from racedsl.english.grammar.prose import Draft, Entry, Sentence, phrase
from racedsl.english.grammar.voice import Voice
from racedsl.english.rules.declarations import Explained, explain, noted
from racedsl.english.rules.general_rules import general_rules, rolling_rules
from racedsl.english.rules.opening import needs, players, winning
from racedsl.english.rules.order import ranking_sentence
from racedsl.english.rules.strategies import HOW_TO_FOLLOW
from racedsl.english.rules.turning_points import endings
from racedsl.english.rules.worked_examples import worked_examples
from racedsl.model.kinds import Declared, Field, Kind, ListOf, describe
from racedsl.model.ruleset import Feature, Formula, Procedure, Ruleset
from racedsl.model.statements import Menu
from racedsl_print.aids.book.audiences import Audiences, audiences_of
from racedsl_print.aids.book.flowchart import WIDTH, flowchart
from racedsl_print.aids.book.opponents import goes_on_the_screen, opponent_topics
from racedsl_print.aids.book.optional_rules import option_topics, setting_entries
from racedsl_print.aids.book.printed_rules import PrintedRule, Terms
from racedsl_print.aids.sheets.holdings import is_ticked_off
from racedsl_print.job import Job
from racedsl_print.markup import fill

# The chapters that hold the entries of each sort, in the order that they are printed.
_RULES = {
    "Phases": ("phase",),
    "Actions": ("action",),
    "Checks": ("check", "contest"),
    "Offers": ("before a roll", "after a roll"),
    "Rules": ("rule", "library"),
}
_LOOKED_UP = ("table", "chart", "ladder", "die", "hands")
_AT_THE_END = "At the End"
_MOST_BESIDE_THE_CHART = 900
_FEWEST_CLOSING_LINES, _MOST_CLOSING_LINES = 16, 36


@dataclass(frozen=True)
class Chapter:
    title: str
    parts: Sequence[PrintedRule | Terms]
    lead: str = ""


def rulebook_html(job: Job) -> str:
    ruleset, audiences = job.ruleset, audiences_of(job)
    public = audiences.public
    game = audiences.veiled(PrintedRule(noted(Entry(ruleset.title, "game"), [ruleset.notes], ruleset))).entry

    def of_sort(*sorts: str) -> list[PrintedRule]:
        return [
            _as_rules(each)
            for key, each in public.items()
            if each.entry.sort in sorts and not isinstance(key, Feature)
        ]

    def plain(title: str, sentences: Iterable[Sentence], rulings: tuple[str, ...] = ()) -> list[PrintedRule]:
        entry = Entry(title, "", terms=tuple(sentences), rulings=rulings)
        return [audiences.veiled(PrintedRule(entry))] if entry.terms or rulings else []

    order = [_unsorted(each) for each in of_sort("order of play")]
    turns = [
        each
        for key, each in public.items()
        if isinstance(key, Procedure)
        and key.word == "rule"
        and any(isinstance(step, Menu) for step in key.block)
    ]
    ways_out = plain("How It Ends", endings(ruleset, job.entries))
    features = _features(public)
    looked_up = [each for each in of_sort(*_LOOKED_UP) if not any(each in one.parts for one in features)]
    ranking = ranking_sentence(ruleset)
    ranked_by = [
        replace(each.terms[0], label=phrase(each.title))
        for each in _worked_out(ranking.mentions() if ranking else (), public, deep=False)
    ]
    options = [each for each in ruleset.overlays if each.word == "optional rule"]
    chapters = [
        Chapter(
            "The basics",
            [
                *plain("Rolling Dice", rolling_rules(ruleset)),
                *plain("General Rules", general_rules(ruleset)),
            ],
        ),
        Chapter(
            "Order of play",
            [*_set_up(job), *(each for each in order if each.entry.title != _AT_THE_END), *turns],
        ),
        *(
            Chapter(title, [each for each in of_sort(*sorts) if each not in turns])
            for title, sorts in _RULES.items()
        ),
        *features,
        Chapter(
            "Tables and charts",
            [
                *(each for each in looked_up if each.grids),
                Terms("Lists", [each.entry for each in looked_up if not each.grids]),
            ],
        ),
        Chapter("Decks", of_sort("deck")),
        Chapter("The course", [*of_sort("course"), *_other_courses(ruleset)]),
        Chapter(
            "Ending and results",
            [
                *ways_out,
                *(each for each in order if each.entry.title == _AT_THE_END),
                *plain("Who Wins", [*winning(ruleset, job.entries, quoting=False), *ranked_by], game.rulings),
                Terms("Results", _results(public, ruleset)),
                Terms("Titles", [each.entry for each in of_sort("title")]),
            ],
        ),
        Chapter("Worked examples", _examples(audiences, secret=False)),
        Chapter("Optional rules", [each for option in options for each in option_topics(option, audiences)]),
        Chapter(
            "Settings",
            [
                Terms(
                    "In This Book",
                    [audiences.veiled(PrintedRule(each)).entry for each in setting_entries(audiences)],
                )
            ],
        ),
        Chapter("Glossary", _glossary(public, ruleset)),
    ]
    chapters = _filled(chapters)
    return fill(
        "rulebook.html",
        game=game,
        players=players(ruleset),
        winning=plain("How to Win", [*winning(ruleset, job.entries), *ranked_by]),
        needs=plain(
            "What You Need", needs(ruleset, [each for each in ruleset.decks if is_ticked_off(each, job)])
        ),
        chapters=chapters,
        closing=_closing(chapters),
        chart=flowchart(ruleset),
        chart_width=WIDTH,
        ways_out=[each for each in ways_out if len(str(each.entry)) <= _MOST_BESIDE_THE_CHART],
        palette=job.palette,
    )


def gm_rules_html(job: Job) -> str:
    ruleset, audiences = job.ruleset, audiences_of(job)
    whole, plans = audiences.whole, opponent_topics(job)
    holders = [
        Entry(each.name, "", terms=(Sentence(phrase(f"{listed(held)}.")),))
        for each in job.teams
        if (
            held := [
                one.name for one in ruleset.features if one.secret and _has(each.values.get(one.holder), one)
            ]
        )
    ]
    chapters = [
        Chapter(
            "GM actions",
            [_unsorted(each) for each in whole.values() if each.entry.sort == "GM action"],
            "Take one whenever the story calls for it, just before any choice is made.",
        ),
        Chapter(
            "Secrets",
            [
                Terms("Who Has Which", holders),
                *audiences.secrets,
                Terms("Settings", setting_entries(audiences, secret=True)),
            ],
        ),
        Chapter("Rules in full", audiences.in_full, "The rulebook leaves something out of each of these."),
        Chapter("Secrets of the optional rules", _optional_secrets(audiences)),
        Chapter("Examples with secrets", _examples(audiences, secret=True)),
        Chapter("How the opponents play", [] if goes_on_the_screen(plans, job) else plans, HOW_TO_FOLLOW),
    ]
    chapters = _filled(chapters)
    return fill("gm_rules.html", title=ruleset.title, chapters=chapters) if chapters else ""


def _has(value: object, feature: Feature) -> bool:
    return feature.rung in value if isinstance(value, tuple) else value == feature.rung


def _filled(chapters: Iterable[Chapter]) -> list[Chapter]:
    kept = (
        replace(each, parts=[part for part in each.parts if isinstance(part, PrintedRule) or part.entries])
        for each in chapters
    )
    return [each for each in kept if each.parts]


def _closing(chapters: Sequence[Chapter]) -> list[PrintedRule | Terms]:
    """The last few parts, which go over the page together so that it is never left with a line or two."""
    parts: list[PrintedRule | Terms] = []
    lines = 0
    for part in (part for each in reversed(chapters) for part in reversed(each.parts)):
        if lines >= _FEWEST_CLOSING_LINES or lines + part.length > _MOST_CLOSING_LINES:
            break
        parts.append(part)
        lines += part.length + 1
    return parts


def _unsorted(whole: PrintedRule) -> PrintedRule:
    """Its chapter's heading says what it is."""
    return replace(whole, entry=replace(whole.entry, sort=""))


def _as_rules(whole: PrintedRule) -> PrintedRule:
    """A library or a rule in prose has only its own text, and long italics are hard to read."""
    entry = whole.entry
    if entry.sort not in ("library", "rule", "phase") or whole.lines:
        return whole
    terms = tuple(Sentence(phrase(each)) for each in entry.flavour)
    return PrintedRule(replace(entry, sort="", flavour=(), terms=terms))


def _set_up(job: Job) -> list[PrintedRule]:
    ruleset = job.ruleset
    own = team_word(ruleset).put_in
    steps = ["Give each team a sheet, and agree on the order of the seats."]
    steps += [
        f"Each team picks {each.pick} for its {each.name}."
        for each in ruleset.team.fields.values()
        if each.pick
    ]
    steps += ["Shuffle each deck, and put it where the glossary says that it starts."] * bool(ruleset.decks)
    steps += ["Lay out the course, with every team at its start."] * bool(ruleset.course)
    return [
        PrintedRule(Entry("Before You Start", "", steps=tuple(Sentence(phrase(own(each))) for each in steps)))
    ]


def _features(public: dict[Explained | str, PrintedRule]) -> list[Chapter]:
    """A chapter for each list of them, which opens with the list's own table."""
    features = sorted((each for each in public if isinstance(each, Feature)), key=lambda each: each.rung)
    chapters = []
    for ladder in dict.fromkeys(each.ladder for each in features):
        opening = [public[ladder]] if ladder in public else []
        own = [_unsorted(public[each]) for each in features if each.ladder is ladder]
        chapters.append(Chapter(describe(ListOf(ladder)).removeprefix("a list of "), [*opening, *own]))
    return chapters


def _worked_out(
    names: Iterable[Declared], public: dict[Explained | str, PrintedRule], *, deep: bool
) -> list[Entry]:
    """Those that have a formula, and with `deep` those that their formulas name."""
    found: dict[Declared, Entry] = {}
    waiting = list(names)
    for each in waiting:
        is_derived = isinstance(each, Formula) or (isinstance(each, Field) and each.formula)
        if isinstance(each, Field | Formula) and is_derived and each in public and each not in found:
            found[each] = public[each].entry
            waiting += found[each].mentions() * deep
    return [each for each in found.values() if each.terms]


def _results(public: dict[Explained | str, PrintedRule], ruleset: Ruleset) -> list[Entry]:
    if not (shown := [each for each in ruleset.results_fields if each in public and not each.audience]):
        return []
    worked_out = _worked_out(shown, public, deep=True)
    lead = Sentence(phrase(f"Read out these with the places: {listed(each.name for each in shown)}."))
    return [Entry("", "", terms=(lead,)), *(each for each in worked_out if each.sort != "title")]


def _other_courses(ruleset: Ruleset) -> list[Terms]:
    others = [
        explain(each, ruleset, secrets=False)
        for each in ruleset.overlays
        if each.word == "course" and not each.on
    ]
    return [Terms("Other Courses", others)]


def _examples(audiences: Audiences, *, secret: bool) -> list[PrintedRule]:
    job = audiences.job
    if secret and not audiences.has_secrets:
        return []
    return [
        _unsorted(PrintedRule(told.entry))
        for told in worked_examples(job.ruleset)
        if audiences.is_for_the_gm(told) == secret
    ]


def _glossary(public: dict[Explained | str, PrintedRule], ruleset: Ruleset) -> list[Terms | PrintedRule]:
    def title_of(kind: Kind) -> str:
        word = Voice(ruleset).team.one if kind is ruleset.team else kind.name
        is_taken = kind is ruleset.team and any(
            each.name.lower() == word and not kind.is_a(each) for each in ruleset.kinds
        )
        return "Each Team" if is_taken else f"Each {word[:1].upper()}{word[1:]}"

    groups: dict[str, list[Entry]] = {}
    for declared, each in public.items():
        if isinstance(declared, Field):
            title = "Shared" if declared.kind is ruleset.shared else title_of(declared.kind)
            type_ = declared.type
            sort = phrase(describe(type_))
            what = (Draft(sort).finished(),)
            groups.setdefault(title, []).append(replace(each.entry, terms=each.entry.terms or what))
        elif each.entry.sort == "definition":
            groups.setdefault("Other Terms", []).append(each.entry)
    kinds = {title_of(each): each for each in (*ruleset.kinds, ruleset.team)}
    parts: list[Terms | PrintedRule] = []
    for title, entries in sorted(
        groups.items(), key=lambda each: (each[0] != title_of(ruleset.team), each[0] == "Other Terms")
    ):
        notes = [noted(Entry("", ""), [kinds[title].notes], ruleset)] if title in kinds else []
        ordered = sorted(entries, key=lambda each: each.title.casefold())
        parts.append(Terms(title, [*(each for each in notes if each.flavour or each.rulings), *ordered]))
    return parts


def _optional_secrets(usual: Audiences) -> list[PrintedRule]:
    """The secrets of the optional rules that are off."""
    known = {str(each.entry) for each in usual.withheld}
    return [
        replace(each, entry=replace(each.entry, sort=f"with {option.name}"))
        for option, variant in usual.variants.items()
        for each in variant.withheld
        if str(each.entry) not in known
    ]
