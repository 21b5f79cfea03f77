"""How one telling of a rule differs from another, as an optional rule's text would put it."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from racedsl.english.grammar.prose import Entry, Phrase, Sentence, phrase


def amendments(old: Entry, new: Entry) -> tuple[Sentence, ...] | None:
    """What to add and leave out, or None where it is plainer to give the whole rule again."""
    terms = _between(old.terms, new.terms, ordered=False)
    steps = _between(old.steps, new.steps, ordered=True, top=True)
    return None if terms is None or steps is None else (*terms, *steps)


def _between(
    old: Sequence[Sentence], new: Sequence[Sentence], *, ordered: bool, top: bool = False
) -> list[Sentence] | None:
    found: list[Sentence] = []
    old_heads, new_heads = ([(str(each.label), str(each.text)) for each in side] for side in (old, new))
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, old_heads, new_heads, autojunk=False
    ).get_opcodes():
        gone, come = tuple(old[start:end]), tuple(new[new_start:new_end])
        all_labelled = all(each.label for each in (*gone, *come))
        if change == "equal":
            for before, after in zip(gone, come, strict=True):
                inner = _between(before.steps, after.steps, ordered=True)
                if inner is None and not after.label:
                    return None
                found += [_headed("Change to", (after,))] if inner is None else inner
        elif change == "delete":
            found.append(_left_out(gone))
        elif change == "insert" and (all_labelled or not ordered):
            found.append(_headed("Add", come))
        elif change == "insert" and top:
            step = sum(not each.continues for each in old[:start])
            where = (
                "at the start" if not start else "at the end" if start == len(old) else f"after step {step}"
            )
            found.append(_headed(f"Add {where}", come))
        elif all_labelled:
            kept = {str(each.label) for each in come}
            dropped = tuple(each for each in gone if str(each.label) not in kept)
            found += [*[_left_out(dropped)] * bool(dropped), _headed("Change to", come)]
        else:
            return None
    return found


def _left_out(gone: tuple[Sentence, ...]) -> Sentence:
    if all(each.label for each in gone):
        return Sentence(phrase(", ".join(str(each.label) for each in gone), "."), label=phrase("Leave out"))
    return _headed("Leave out", gone)


def _headed(heading: str, sentences: tuple[Sentence, ...]) -> Sentence:
    if len(sentences) == 1 and not sentences[0].label:
        return replace(sentences[0], label=phrase(heading))
    return Sentence(Phrase(), sentences, phrase(heading))
