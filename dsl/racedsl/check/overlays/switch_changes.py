"""Replaces and removes courses and optional rules, and says which are usually on, before any is chosen."""

from dataclasses import replace

from racedsl.check.overlays.declared_names import declared_names
from racedsl.check.overlays.files import File
from racedsl.check.overlays.switches import Switch
from racedsl.check.overlays.usual import usual_values, usually_on
from racedsl.syntax import tree


def with_switches_changed(files: list[File]) -> list[File]:
    removals = (each for file in files for each in file.declarations if isinstance(each, tree.Removal))
    removed = {name.text for removal in removals for name in removal.names}
    usual = usual_values(files)
    return [_with_defaults(_without(file, removed), usual) for file in _with_courses_replaced(files)]


def _with_defaults(file: File, usual: dict[str, tree.Expression]) -> File:
    declarations = (
        replace(each, on_by_default="default" if usually_on(each, usual) else None)
        if isinstance(each, tree.OptionalRule) and each.name.text in usual
        else each
        for each in file.declarations
    )
    return replace(file, declarations=tuple(declarations))


def _without(file: File, removed: set[str]) -> File:
    """The names of what goes are switched off, like those of an optional rule that is not on."""
    gone = [each for each in file.declarations if isinstance(each, Switch) and each.name.text in removed]
    names = {name for each in gone for name in (each.name.text, *declared_names(each))}
    kept = tuple(each for each in file.declarations if each not in gone)
    return replace(file, declarations=kept, unread=file.unread | names, removed=tuple(gone))


def _with_courses_replaced(files: list[File]) -> list[File]:
    """Each new course stands where the old one did, so it is the usual course only if that one was."""
    kept: list[list[tree.Declaration]] = []
    places: dict[str, tuple[list[tree.Declaration], int]] = {}
    for file in files:
        own: list[tree.Declaration] = []
        kept.append(own)
        for each in file.declarations:
            new = each.declaration if isinstance(each, tree.Replacement) else None
            if isinstance(new, tree.Course) and new.name.text in places:
                holder, place = places[new.name.text]
                holder[place] = new
                continue
            if isinstance(each, tree.Course):
                places[each.name.text] = own, len(own)
            own.append(each)
    return [replace(file, declarations=tuple(own)) for file, own in zip(files, kept, strict=True)]
