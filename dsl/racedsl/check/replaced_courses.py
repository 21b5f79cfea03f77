"""Carries out the replacing of courses, which must be done before one of them is chosen."""

from dataclasses import replace

from racedsl.check.files import File
from racedsl.syntax import tree


def with_courses_replaced(files: list[File]) -> list[File]:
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
