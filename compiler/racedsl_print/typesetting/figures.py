"""Values as they are set in a table or a box."""

from racedsl.english.steps.cards import pattern_in_words
from racedsl.model.cards import Hands
from racedsl.model.kinds import Basic, Column, Ladder, SymbolDie, Type
from racedsl.model.values import shown


def figure(value: object, type_: Type = Basic.NUMBER) -> str:
    """Nothing for a value that is not known, since that is a space to write in."""
    if value is None:
        return ""
    text = shown(value, type_)
    return text if type_ is Basic.TEXT or not text.startswith("-") else f"−{text[1:]}"


def signed(text: str) -> str:
    return text if not text or text.startswith("−") else f"+{text}"


def column_figure(column: Column, rung: int) -> str:
    text = figure(column.values[rung], column.type)
    return signed(text) if column.signed else text


def ladder_columns(ladder: Ladder) -> dict[str, list[str]]:
    rungs, columns = range(len(ladder.rungs)), {}
    if isinstance(ladder, Hands):
        columns["Pattern"] = [str(pattern_in_words(ladder, rung).capitalised()) for rung in rungs]
    if isinstance(ladder, SymbolDie):
        columns[f"On a d{len(ladder.faces)}"] = [
            ", ".join(str(face) for face, its in enumerate(ladder.faces, 1) if its == rung) for rung in rungs
        ]
    return columns | {
        each.name: [column_figure(each, rung) for rung in rungs] for each in ladder.columns.values()
    }
