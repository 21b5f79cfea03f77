"""The `new` command."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from racedsl.diagnostics.problems import Problem, WrongUsage, fault
from racedsl.diagnostics.source import loose, one_line
from racedsl_app.commands.options import SetOption, open_game
from racedsl_app.messages import say, say_wrapped


def new(
    name: Annotated[str, Argument(metavar="NAME", help="What to call the file. With --roster, the game.")],
    base: Annotated[
        str | None, Option("--from", metavar="GAME", help="Start a variant that builds on this game.")
    ] = None,
    roster: Annotated[bool, Option("--roster", help="Write a blank roster for the game NAME.")] = False,
    xlsx: Annotated[bool, Option("--xlsx", help="Write the roster as an Excel workbook, not CSV.")] = False,
    set_: SetOption = None,
) -> None:
    """Start a game, a variant of another game, or a roster."""
    if base is not None and (roster or xlsx):
        raise _misused("--from starts a variant, and --roster a roster", "do one, and then the other")
    if roster or xlsx:
        _new_roster(name, set_, xlsx=xlsx)
    elif set_:
        raise _misused("--set goes with --roster", "to change a setting, edit the new file")
    else:
        _new_game(name, base)


def _misused(title: str, hint: str) -> WrongUsage:
    return WrongUsage(Problem(title, hint=hint))


def _new_game(name: str, base: str | None) -> None:
    from racedsl.diagnostics.source import bare
    from racedsl.files.locating import rulesets_called
    from racedsl.files.starters import starter_game

    stem = bare(Path(name).name)
    if not re.search(r"\w", stem) or name.endswith(("/", "\\")) or re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        raise _misused(f'"{one_line(name)}" can\'t be the name of a game', "try: racedsl new sled-dash")
    path = Path(name).with_name(f"{stem}.race")
    for taken in rulesets_called(stem, path.parent):
        raise _taken(taken, "choose another name")
    _write(
        path, (starter_game(stem) if base is None else _variant(path, base)).encode(), "choose another name"
    )
    say(f"Wrote {one_line(path)}. Open it in a text editor, and try:")
    for command in ("check {} --watch", "play {}", "print {}", *["test {}"] * (base is None)):
        say(f"  racedsl {command.format(_typed(path))}")


def _variant(path: Path, base: str) -> str:
    from racedsl.diagnostics.source import bare
    from racedsl.files.loading import read_game
    from racedsl.files.locating import BUNDLE, find_game, game_name, rulesets_called
    from racedsl.files.starters import starter_variant

    base_files = read_game(base)
    found, home, name = find_game(base).resolve(), path.parent.resolve(), game_name(path)
    if loose(name) in (loose(game_name(file.source.path)) for file in base_files if file.source.path):
        hint = (
            f"give it another name: racedsl new {_typed(path.with_name(f'my-{name}'))} --from {_typed(base)}"
        )
        raise _misused(f'a variant called "{name}" would use itself', hint)
    if found.is_relative_to(BUNDLE):
        used_as = found.stem
        for local in rulesets_called(used_as, path.parent):
            hint = f"build on that one with --from {_typed(local)}, or rename it"
            raise _misused(f'"{local}" would be used in place of the bundled game', hint)
    elif not found.is_relative_to(home):
        beside = _typed(find_game(base).with_name(name))
        hint = f"copy it here, or start the variant beside it: racedsl new {beside} --from {_typed(base)}"
        raise _misused("a variant can use only games in its own folder, or in the folders inside that", hint)
    else:
        used_as = bare(found.relative_to(home).as_posix())
        if bare(found.name) == found.name or re.search('["“”„{}]', used_as) or used_as != one_line(used_as):
            raise _misused(f'a "use" line can\'t name "{found.name}"', "rename it, with .race at the end")
    return starter_variant(name, used_as, base_files)


def _new_roster(game: str, set_: list[str] | None, *, xlsx: bool) -> None:
    from racedsl.files.locating import find_game, game_name
    from racedsl.files.rosters.blank import blank_csv, blank_workbook, roster_columns, roster_conditions
    from racedsl.files.rosters.teams import crew_of

    ruleset, _ = open_game(game, set_, None, None)
    columns = roster_columns(ruleset)
    path = Path(f"{game_name(find_game(game))}-roster.{'xlsx' if xlsx else 'csv'}")
    _write(path, (blank_workbook if xlsx else blank_csv)(columns), "rename or move it, and try again")
    crew = crew_of(ruleset)
    row = crew.members.name if crew and crew.members else "team"
    say(f"Wrote {path}. Open it in a spreadsheet, and fill in a row for each {row}.\n")
    width = max(len(column.heading) for column in columns)
    for column in columns:
        start = f"  {column.heading:{width}}  {'needed' if column.needed else 'optional':8}  "
        say_wrapped(column.takes, start, " " * len(start))
    for condition in roster_conditions(ruleset):
        say()
        say_wrapped(condition, "  ", "  ")
    choices = "".join(f" --set {_typed(each)}" for each in set_ or ())
    say(f"\nThen: racedsl play {_typed(game)} --teams {_typed(path)}{choices}")
    if not xlsx:
        say("For an Excel workbook with a menu in each column of choices, add --xlsx.")


def _write(path: Path, content: bytes, if_taken: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_symlink() or path.exists():
            raise _taken(path, if_taken)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        reason = (
            "a file is in the way" if isinstance(error, FileExistsError) else error.strerror or "it failed"
        )
        raise fault(f'I can\'t write "{one_line(path)}": {reason.lower()}') from None


def _taken(path: Path, hint: str) -> WrongUsage:
    return _misused(f'"{one_line(path)}" already exists, and "new" never overwrites a file', hint)


def _typed(argument: object) -> str:
    """As it must be typed in a command. Double quotes are the ones that every shell knows."""
    text = one_line(argument)
    return text if re.fullmatch(r"[\w./\\=-]+", text) else f'"{text}"'
