"""No message goes unseen: each title in the source is in a snapshot, and each snapshot has a hint."""

import ast
import re
from itertools import product
from pathlib import Path

import racedsl

SOURCE = Path(racedsl.__file__).parent
SNAPSHOTS = "\n".join(
    path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("__snapshots__/*.ambr"))
)
TOLD = re.findall(r"^ *(?:error|warning): (.*)\n( +┌─.*\n.*\n.*\n)?(?: += (.*))?", SNAPSHOTS, re.MULTILINE)
MAKERS = {"fault", "Problem", "warning", "RuleError", "Habit", "Mend"}
# These are about saved games and who plays, not about a line of a game.
ELSEWHERE = {"entrants.py", "journalled.py"}
JARGON = re.compile(
    r"\b(tokens?|dedent|lexer|parser|operand|[a-z]+_[a-z_]+)\b|\b_[A-Z]+|\$END|\b(NAME|DICE|TEXT)\b"
)


def has_words(pattern):
    return bool(re.search("[a-z]", pattern))


def patterns(node, known):
    """A regular expression for each wording that this part of a title can have.

    There is none for a title that is only handed on. It is tested where it is worded, or in tests/dice.
    """
    match node:
        case ast.Constant(value=str(text)):
            return [re.escape(text)] if text else []
        case ast.JoinedStr(values=parts):
            pieces = [[re.escape(part.value) if isinstance(part, ast.Constant) else ".*"] for part in parts]
            if not has_words("".join(each for (each,) in pieces)):
                for place, part in enumerate(parts):
                    if getattr(getattr(part, "value", None), "id", None) == "title":
                        pieces[place] = patterns(part.value, known)
            return ["".join(each) for each in product(*pieces)]
        case ast.IfExp():
            return patterns(node.body, known) + patterns(node.orelse, known)
        case ast.BoolOp(values=choices) | ast.Dict(values=choices):
            return [each for choice in choices for each in patterns(choice, known)]
        case ast.Tuple(elts=[first, *_]):
            return patterns(first, known)
        case ast.BinOp(op=ast.Add()):
            return [a + b for a in patterns(node.left, known) for b in patterns(node.right, known)]
        case ast.Attribute(attr="title" | "message"):
            return []
        case ast.Call(func=ast.Attribute(value=table, attr="get"), args=[_, otherwise]):
            return patterns(table, known) + patterns(otherwise, known)
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            inside = assignments(FUNCTIONS[name])
            results = (each.value for each in ast.walk(FUNCTIONS[name]) if isinstance(each, ast.Return))
            return [each for result in results for each in patterns(result, inside)]
        case ast.Name(id=name) if values := known.get(name) or CONSTANTS.get(name):
            others = {other: each for other, each in known.items() if other != name}
            return [each for value in values for each in patterns(value, others)]
    return [".*"]


def assignments(declaration):
    assigned = {}
    for node in ast.walk(declaration):
        if isinstance(node, ast.Assign):
            target, value = node.targets[0], node.value
            if isinstance(target, ast.Tuple):
                pairs = zip(target.elts, getattr(value, "elts", [value]), strict=False)
            else:
                pairs = [(target, value)]
            for name, each in pairs:
                assigned.setdefault(getattr(name, "id", None), []).append(each)
    return assigned


PACKAGES = ("syntax", "check", "lint", "codegen", "runtime", "runners")
MODULES = {
    path: ast.parse(path.read_text(encoding="utf-8")).body
    for package in PACKAGES
    for path in sorted((SOURCE / package).rglob("*.py"))
    if path.name not in ELSEWHERE
}
DECLARATIONS = [each for body in MODULES.values() for each in body]
FUNCTIONS = {each.name: each for each in DECLARATIONS if isinstance(each, ast.FunctionDef)}
CONSTANTS = assignments(ast.Module([each for each in DECLARATIONS if isinstance(each, ast.Assign)], []))


def messages():
    """Each call that makes a message: its place, the call, and its title's patterns."""
    for path, body in MODULES.items():
        for declaration in (each for each in body if getattr(each, "name", None) not in MAKERS):
            assigned = assignments(declaration)
            for call in ast.walk(declaration):
                if isinstance(call, ast.Call) and getattr(call.func, "id", None) in MAKERS and call.args:
                    yield f"{path.relative_to(SOURCE)}:{call.lineno}", call, patterns(call.args[0], assigned)


def test_each_package_is_there_to_be_searched():
    assert {path.relative_to(SOURCE).parts[0] for path in MODULES} == set(PACKAGES)


def test_no_pattern_fits_every_title():
    assert [(place, each) for place, _, some in messages() for each in some if not has_words(each)] == []


def test_every_title_is_in_a_snapshot():
    # A title may be followed by its round and team, or by a chance.
    titles = "\n".join({title for title, _, _ in TOLD})
    found = [(place, each) for place, _, some in messages() for each in some]
    assert len(found) > 200
    assert [each for each in found if not re.search(rf"^{each[1]}( \(.*\))?$", titles, re.MULTILINE)] == []


def test_every_message_about_a_line_is_given_a_hint():
    calls = messages()
    # The game finds the line of a RuleError, so its hint comes second.
    unhinted = (
        place
        for place, call, _ in calls
        if len(call.args) == (1 if call.func.id == "RuleError" else 2) and not call.keywords
    )
    assert list(unhinted) == []


def test_every_snapshot_of_a_line_has_a_hint():
    assert [title for title, place, hint in TOLD if place and not hint] == []


def test_no_message_speaks_as_a_programmer():
    assert [(title, hint) for title, _, hint in TOLD if JARGON.search(f"{title} {hint}")] == []
