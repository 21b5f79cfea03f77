"""Yes-or-no stats. One that is named like an adjective is something to be; any other is a box to tick."""

import re

from racedsl.english.grammar.prose import Phrase, Run, phrase, with_article
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.grammar.wording import field_name
from racedsl.model.kinds import Field

_ADJECTIVE = re.compile(
    r"(?!Speed$|Seed$|Steed$|Feed$|Breed$|Greed$|King$|Ring$|Wing$|Spring$|String$|Sling$)"
    r"(\w\w+(ed|ing)|Open|Won|Lost|Ready|Hidden|Broken|Frozen|Stolen|Taken|Shaken|Fallen|Sunk|Stuck|Stung|Spent"
    r"|Caught|Held|Hurt|Drunk|Prone|Dead|Alive|Asleep|Awake|Afloat|Aground|Aboard|Overboard|Safe|Wet|Blind"
    r"|Lame|Sick|Ripe|Rotten|Airborne|Invisible|Active|Busy|Free|Empty|Full)( (Up|Down|Out|In|Off|Over))?"
    r"|(In|On|At|Under|Out Of) .+"
)


def adjective(field: Field) -> Phrase:
    """Nothing, if its name can't follow "is"."""
    if field.name.startswith("Is "):
        return Phrase((Run(field.name.removeprefix("Is "), "name", field),))
    return field_name(field) if not field.built_in and _ADJECTIVE.fullmatch(field.name) else Phrase()


def possession(field: Field) -> Phrase:
    """What "Has Assistant" or "Has Moved" says that its holder has. Nothing for other names."""
    if not field.name.startswith("Has "):
        return Phrase()
    called = field.name.removeprefix("Has ")
    had = Phrase((Run(called, "name", field),))
    needs_none = (
        called.endswith("s")
        or called.startswith(("A ", "An ", "The "))
        or _ADJECTIVE.fullmatch(called.split()[0])
    )
    return had if needs_none else with_article(had)


def is_agent(field: Field) -> bool:
    """Whether its value finishes its name, as in "Brought By"."""
    return field.name.endswith(" By")


def being(who: Phrase, field: Field, voice: Voice, *, denied: bool = False, now: bool = False) -> Phrase:
    """A team "counts as" a participle, which may be what it did ("Dodged") as well as what it suffered."""
    counts = field.kind is voice.ruleset.team and field.stored and field.name.endswith("ed")
    you, state = who == YOU, adjective(field) or field_name(field)
    if had := possession(field):
        if denied and not now:
            return phrase(who, " do not have " if you else " does not have ", had)
        return phrase(who, (" no longer" if denied else " now") * now, " have " if you else " has ", had)
    if not counts:
        how = ("no longer " if denied else "now ") if now else "not " * denied
        return phrase(who, " are " if you else " is ", how, state)
    if denied and not now:
        return phrase(who, " do not count as " if you else " does not count as ", state)
    how = (" no longer" if denied else " now") * now
    return phrase(who, how, " count as " if you else " counts as ", state)
