"""Replaces courses, and removes courses and optional rules, which must be done before any is chosen."""

from dataclasses import replace

from racedsl.check.files import File
from racedsl.check.overlays import Switch, declared_names
from racedsl.syntax import tree


def with_switches_changed(files: list[File]) -> list[File]:
    removals = (each for file in files for each in file.declarations if isinstance(each, tree.Removal))
    removed = {name.text for removal in removals for name in removal.names}
    return [_without(file, removed) for file in _with_courses_replaced(files)]


def _without(file: File, removed: set[str]) -> File:
    """The names of what goes are switched off, like those of an optional rule that is not on."""
    gone = [each for each in file.declarations if isinstance(each, Switch) and each.name.text in removed]
    names = {name for each in gone for name in (each.name.text, *declared_names(each))}
    kept = tuple(each for each in file.declarations if each not in gone)
    return replace(file, declarations=kept, unread=file.unread | names)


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
