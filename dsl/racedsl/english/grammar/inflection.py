"""Singulars, verbs and persons."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from racedsl.diagnostics.problems import article
from racedsl.english.grammar.prose import Phrase, Run, phrase
from racedsl.model.ruleset import Ruleset

_SINGULARS = (
    *(("people", "person"), ("children", "child"), ("men", "man"), ("mice", "mouse"), ("geese", "goose")),
    *(("oxen", "ox"), ("feet", "foot"), ("wolves", "wolf"), ("thieves", "thief"), ("elves", "elf")),
    *(("dwarves", "dwarf"), ("heroes", "hero"), ("zombies", "zombie"), ("ies", "y"), ("sses", "ss")),
    *(("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("ss", "ss"), ("us", "us"), ("s", "")),
)
_PERSON = re.compile(r"(er|or|ist|ian|man|person|child|hero|witch|wizard|knight|thief|pirate|jockey|pilot)$")
_ORDERS = re.compile(
    "(secretly )?(add|choose|clear|deal|end|fail|follow|go|increase|lose|lower|make|move|raise|reduce|remove"
    r"|reveal|roll|set|subtract|succeed|take|tick)\b"
)
_VERB = re.compile(
    "advance|apply|award|build|buy|collect|deliver|destroy|earn|gain|give|heal|inflict|lose|mend|pay|press"
    "|pull|push|receive|recover|repair|resolve|restore|retreat|sell|settle|spend|steal|strike|suffer|take|win"
)
_TEAM = re.compile(r"\b(?P<a>[Aa] )?team(?P<several>s)?\b|(?P<opening>(?:^|(?<=\. ))Teams)")
_SAID_OF_YOU = {"finish": "finishes", "drop": "drops"}


class TeamWord(NamedTuple):
    """What the author calls a team."""

    one: str
    several: str
    its: str

    def put_in(self, text: str) -> str:
        """In one of our own sentences. An author's names have capitals, and never open one."""

        def own(found: re.Match[str]) -> str:
            word = self.several if found["several"] or found["opening"] else self.one
            word = f"{article(word)} {word}" if found["a"] else word
            return word[0].upper() + word[1:] if found[0][0].isupper() else word

        return _TEAM.sub(own, text)


@lru_cache(maxsize=8)
def team_word(ruleset: Ruleset) -> TeamWord:
    # "The rivals" are the other teams, whatever the first line says.
    several = "teams" if ruleset.teams_are_called == "rivals" else ruleset.teams_are_called
    one = singular(several)
    # Spelling can't tell "ponies" from "pixies", but the author's own lines may.
    plain = re.compile(rf"\b(each|this|ready|given) {re.escape(several.removesuffix('s'))}\b")
    if any(plain.search(source.text) for source in ruleset.sources):
        one = several.removesuffix("s")
    return TeamWord(one, several, "their" if _PERSON.search(one) else "its")


def singular(noun: str) -> str:
    for ending, instead in _SINGULARS:
        if noun.lower().endswith(ending):
            stem, old = noun[: -len(ending)], noun[-len(ending) :]
            return stem + (instead.capitalize() if old[0].isupper() else instead)
    return noun


def is_order(called: str) -> bool:
    """Whether a name such as "Take Wear" tells the reader to do something, as "Strike Roll" does not."""
    words = called.lower().split()
    return bool(_VERB.fullmatch(words[0])) and words[-1] not in ("roll", "test", "check", "rule", "step")


def in_third_person(order: Phrase, its: str) -> Phrase | None:
    """Turns "set your Pace" into "sets its Pace". None if more than that would have to change."""
    lead = order.runs[0]
    if lead.style != "words":
        return None
    if lead.text == "you":
        order = Phrase(order.runs[1:]).without(" ")
        deed = order.runs[0].text.split(" ")[0]
        does = _SAID_OF_YOU.get(deed)
    elif found := _ORDERS.match(lead.text):
        deed = found[0]
        does = deed + ("es" if deed == "go" else "s")
    else:
        return None
    rest = order.without(deed).runs
    if does is None or any(run.style == "words" and re.search(r"\byou\b", run.text) for run in rest):
        return None

    def owned(run: Run) -> Run:
        return replace(run, text=re.sub(r"\byour\b", its, run.text)) if run.style == "words" else run

    return phrase(does, Phrase(tuple(map(owned, rest))))
