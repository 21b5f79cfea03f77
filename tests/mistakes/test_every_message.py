"""No message goes unseen: each title in the source is in a snapshot, and each snapshot has a hint."""

import ast
import re
from pathlib import Path

import racedsl

SOURCE = Path(racedsl.__file__).parent
SNAPSHOTS = "\n".join(
    path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("__snapshots__/*.ambr"))
)
TOLD = re.findall(r"^ *(?:error|warning): (.*)\n( +┌─.*\n.*\n.*\n)?(?: += (.*))?", SNAPSHOTS, re.MULTILINE)
MAKERS = {"fault", "Problem", "warning", "RuleError", "Habit"}
# These are about saved games, not about a line of a game.
ELSEWHERE = {"saves.py", "sitting.py"}
JARGON = re.compile(
    r"\b(tokens?|dedent|lexer|parser|operand|[a-z]+_[a-z_]+)\b|\b_[A-Z]+|\$END|\b(NAME|DICE|TEXT)\b"
)


def patterns(node, assigned):
    """A regular expression for each wording that this part of a title can have."""
    match node:
        case ast.Constant(value=str(text)):
            return [re.escape(text)]
        case ast.JoinedStr(values=parts):
            return [
                "".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".*" for part in parts)
            ]
        case ast.IfExp():
            return patterns(node.body, assigned) + patterns(node.orelse, assigned)
        case ast.BinOp(op=ast.Add()):
            return [a + b for a in patterns(node.left, assigned) for b in patterns(node.right, assigned)]
        case ast.Name(id=name) if name in assigned:
            return [each for value in assigned[name] for each in patterns(value, {})]
    return [".*"]


def assignments(declaration):
    assigned = {}
    for node in ast.walk(declaration):
        if isinstance(node, ast.Assign):
            target, value = node.targets[0], node.value
            paired = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
            for name, each in zip(target.elts, value.elts, strict=False) if paired else [(target, value)]:
                assigned.setdefault(getattr(name, "id", None), []).append(each)
    return assigned


def messages(*packages):
    """Each call that makes a message: its place, the call, and its title's patterns."""
    for path in sorted(path for package in packages for path in (SOURCE / package).rglob("*.py")):
        if path.name in ELSEWHERE:
            continue
        for declaration in ast.parse(path.read_text(encoding="utf-8")).body:
            assigned = assignments(declaration)
            for call in ast.walk(declaration):
                if isinstance(call, ast.Call) and getattr(call.func, "id", None) in MAKERS and call.args:
                    yield f"{path.relative_to(SOURCE)}:{call.lineno}", call, patterns(call.args[0], assigned)


def test_every_title_is_in_a_snapshot():
    # A title may be followed by its round and team, or by a chance.
    titles = "\n".join({title for title, _, _ in TOLD})
    found = [
        (place, each) for place, _, some in messages("check", "syntax", "sense", "engine") for each in some
    ]
    assert len(found) > 200
    assert [each for each in found if not re.search(rf"^{each[1]}( \(.*\))?$", titles, re.MULTILINE)] == []


def test_every_message_about_a_line_is_given_a_hint():
    calls = messages("check", "syntax", "sense", "engine")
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
