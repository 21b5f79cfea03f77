"""Values as they are set in a table or a box."""

from racedsl.model.kinds import Basic, Column, Type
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
