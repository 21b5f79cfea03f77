"""The English that players may read: with no secret feature, and no line for the GM alone."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from racedsl.analysis.call_graph import reached
from racedsl.analysis.walk import parts_of
from racedsl.english.grammar.prose import Entry, Phrase, Sentence, phrase
from racedsl.model import statements as s
from racedsl.model.kinds import Audience, Field
from racedsl.model.ruleset import Example, Feature, Formula, Ruleset, Setting

VEIL = "The GM’s pages have a secret rule here."


def veiled(sentences: Iterable[Sentence], ruleset: Ruleset) -> tuple[Sentence, ...]:
    """A secret takes with it the steps under it and its "otherwise", which would tell what it does."""
    public: list[Sentence] = []
    for sentence in sentences:
        follows_veil = bool(public) and str(public[-1].text) == VEIL
        in_label = _names_a_secret(sentence.label, ruleset)
        if sentence.private or in_label or _names_a_secret(sentence.text, ruleset):
            label = Phrase() if in_label else sentence.label
            if not follows_veil or label:
                public.append(Sentence(phrase(VEIL), label=label, continues=sentence.continues))
        elif not (follows_veil and sentence.continues and not sentence.label):
            public.append(replace(sentence, steps=veiled(sentence.steps, ruleset)))
    return tuple(public)


def veiled_entry(entry: Entry, ruleset: Ruleset) -> Entry:
    def public(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(text for text in texts if not _names_a_secret(phrase(text), ruleset))

    return replace(
        entry,
        flavour=public(entry.flavour),
        terms=veiled(entry.terms, ruleset),
        steps=veiled(entry.steps, ruleset),
        rulings=public(entry.rulings),
    )


def is_hidden(declared: object) -> bool:
    """A hidden stat's starting value and its author's notes would give it away."""
    return (
        isinstance(declared, Field)
        and declared.audience is Audience.GM
        and declared.stored
        and not declared.zone
    )


@lru_cache(maxsize=8)
def secret_settings(ruleset: Ruleset) -> set[Setting]:
    """Those that only what is kept from the players reads."""

    def is_secret(part: object) -> bool:
        feature = part if isinstance(part, Feature) else getattr(part, "feature", None)
        is_private = (isinstance(part, s.Say) and part.audience) or part in ruleset.secrets.fixing
        return bool(is_hidden(part) or is_private or (isinstance(feature, Feature) and feature.secret))

    def settings(*, secrets: bool) -> set[Setting]:
        # Settings and definitions count only where some line uses them.
        parts = [each for each in parts_of(ruleset) if not isinstance(each, Setting | Formula | Example)]
        found = reached(
            [*parts, *ruleset.titles], lambda part: parts_of(part) if secrets or not is_secret(part) else ()
        )
        return {each for each in found if isinstance(each, Setting)}

    return settings(secrets=True) - settings(secrets=False)


def _names_a_secret(words: Phrase, ruleset: Ruleset) -> bool:
    names = _secret_names(ruleset)
    # A longer name that happens to contain a secret one is something else.
    return names is not None and any(
        (names.fullmatch if run.about else names.search)(run.text) for run in words.runs
    )


@lru_cache(maxsize=8)
def _secret_names(ruleset: Ruleset) -> re.Pattern[str] | None:
    names = "|".join(re.escape(each.name) for each in ruleset.features if each.secret)
    return re.compile(rf"(?<!\w)(?:{names})(?!\w)") if names else None
