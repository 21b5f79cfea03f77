"""Turns a Ruleset into printed aids. Of the Python API, `print_kit` is here; all else is internal."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from racedsl import Game

__all__ = ["print_kit"]


def print_kit(
    game: "Game",
    folder: str | PathLike[str],
    *,
    paper: Literal["a4", "letter"] = "a4",
    only: Iterable[str] = (),
    format: Literal["pdf", "html"] = "pdf",
) -> list[Path]:
    """Writes the files that `racedsl print` does, and gives their paths. Raises Fault."""
    from racedsl_print.kit_files import write_kit

    return write_kit(game._plan.ruleset, game._plan.sheets, Path(folder), paper, only, format)
