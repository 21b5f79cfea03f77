"""The shape of a game, for a flowchart: its phases, turns, branches and repeats, with no secrets."""

from dataclasses import dataclass
from typing import Literal

from racedsl.analysis.call_graph import steps_in
from racedsl.analysis.effects import effects_of
from racedsl.english.grammar.prose import Phrase, Sentence, finished, name, phrase
from racedsl.english.grammar.voice import YOU, Voice
from racedsl.english.rules.secrecy import VEIL, veiled
from racedsl.english.steps.adjustments import holds, proviso, times
from racedsl.english.steps.statements import instructions
from racedsl.english.steps.turns import sorted_by
from racedsl.english.values.clauses import clause
from racedsl.english.values.expressions import noun
from racedsl.model import statements as s
from racedsl.model.kinds import Kind, ListOf


@dataclass(frozen=True)
class Node:
    shape: Literal["step", "choice", "rule", "phase", "loop", "branch"]
    text: Phrase
    inside: tuple["Node", ...] = ()
    otherwise: tuple["Node", ...] = ()


def flow(block: s.Block, voice: Voice, depth: int) -> tuple[Node, ...]:
    """`depth` is how many rules deep it goes before it gives only their names."""
    nodes: list[Node] = []
    for node in (node for step in block for node in _nodes(step, voice, depth)):
        if str(veiled([Sentence(node.text)], voice.ruleset)[0]) == VEIL:
            node = Node("step", phrase(VEIL))
        if nodes and nodes[-1].shape == node.shape == "step":
            nodes[-1] = Node("step", phrase(nodes[-1].text, " ", node.text))
        else:
            nodes.append(node)
    return tuple(nodes)


def _nodes(step: s.Statement, voice: Voice, depth: int) -> tuple[Node, ...]:
    inner = map(effects_of, steps_in(each for block in effects_of(step).blocks for each in block))
    has_landmarks = any(each.calls or each.adjusted_by or each.ends_play for each in inner)
    if effects_of(step).gives_turns or isinstance(step, s.Call) or has_landmarks:
        match step:
            case s.Call(procedure=rule):
                shape: Literal["phase", "rule"] = "phase" if rule.word == "phase" else "rule"
                opened = depth > 0 and not rule.parameters and _is_outline(rule.block)
                return (Node(shape, name(rule), flow(rule.block, voice, depth - 1) if opened else ()),)
            case s.Branch(guard=guard, block=block, otherwise=otherwise):
                yes, no = flow(block, voice, depth), flow(otherwise, voice, depth)
                if (settled := holds(guard, voice)) is not None:
                    return yes if settled else no
                return (Node("branch", proviso(guard, voice).capitalised(), yes, no),)
            case s.Every(rounds=rounds, block=block):
                if (gap := voice.value(rounds)) == 1:
                    return flow(block, voice, depth)
                test = phrase(
                    "If the round is a multiple of ", noun(rounds, voice) if gap is None else str(gap)
                )
                return (Node("branch", test, flow(block, voice, depth)),)
            case s.EachTeam() | s.Each() | s.Repeat() | s.RepeatUntil():
                lead, its_voice = _loop(step, voice)
                return (Node("loop", lead.capitalised(), flow(step.block, its_voice, depth)),)
    sentences = veiled(finished(instructions((step,), voice)), voice.ruleset)
    return tuple(
        Node("choice" if isinstance(step, s.Menu) else "step", without_details(each)) for each in sentences
    )


def without_details(sentence: Sentence) -> Phrase:
    """A roll's modifiers and outcomes are left to its rule."""
    return phrase(
        sentence.text, *(phrase(" ", without_details(each)) for each in sentence.steps if not each.label)
    )


def _is_outline(block: s.Block) -> bool:
    """Whether it does little but hand over to turns, actions and other rules."""

    def leaves(step: s.Statement) -> list[s.Statement]:
        effects = effects_of(step)
        nests = effects.repeats or isinstance(step, s.Branch)
        return [leaf for each in effects.blocks[0] for leaf in leaves(each)] if nests else [step]

    steps = [leaf for step in block for leaf in leaves(step)]
    return any(isinstance(each, s.Menu) for each in steps) or (
        bool(steps) and all(isinstance(each, s.Call) for each in steps)
    )


def _loop(step: s.EachTeam | s.Each | s.Repeat | s.RepeatUntil, voice: Voice) -> tuple[Phrase, Voice]:
    match step:
        case s.EachTeam(teams=teams, order=order):
            among = phrase(" in ", noun(teams, voice), "," * bool(order)) if teams else ""
            return phrase(
                f"each {voice.team.one}", among, f" {order}" * bool(order), sorted_by(step.keys, voice)
            ), voice.about(voice.ruleset.team, YOU)
        case s.Each(source=source):
            item = source.type.item if isinstance(source.type, ListOf) else None
            is_subject = isinstance(item, Kind) and not step.variable
            inner = (
                voice.about(item, phrase(f"that {item.name}"))
                if is_subject and isinstance(item, Kind)
                else voice
            )
            called = phrase(name(step.variable.name), " among ") if step.variable else "of "
            return phrase("for each ", called, noun(source, voice)), inner
        case s.Repeat():
            return phrase("do this ", times(step.times, voice)), voice
    return phrase(
        "repeat until ", clause(step.condition, voice) if step.condition else "the turn ends"
    ), voice
