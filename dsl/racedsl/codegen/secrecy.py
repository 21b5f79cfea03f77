"""Python that tells the game's `Secrecy` which secrets the steps at hand rest on."""

from collections.abc import Iterator
from contextlib import contextmanager

from racedsl.codegen.expressions import holding_code
from racedsl.codegen.writer import Writer
from racedsl.model.secrets import Extent


@contextmanager
def secrets_ending(w: Writer, extent: Extent = Extent.STEPS) -> Iterator[None]:
    """What comes into force within ends here. After an exception, the next such place outside sees to it."""
    mark = w.local("secrecy.mark()", "mark") if w.secrets else None
    yield
    if mark:
        w.line(f"secrecy.leave({mark}, {int(extent)})")


def write_secret_value(w: Writer, key: object, team: str) -> None:
    if secret := w.secrets.values.get(key):
        w.line(f"secrecy.enter({w.constant(secret)}, {team})")


def write_secret_condition(w: Writer, key: object, team: str) -> None:
    if key in w.secrets.conditions:
        w.line(entering(w, key, team, "True"))


def entering(w: Writer, key: object, team: str, condition: str) -> str:
    if not (secret := w.secrets.conditions.get(key)):
        return condition
    entered = f"secrecy.enter({w.constant(secret)}, {team})"
    if (feature := getattr(key, "feature", None)) and feature.secret and not getattr(key, "guard", None):
        entered = f"({holding_code(w, feature, team)} in g.revealed or {entered})"
    return f"{entered} and {condition}"


def write_next_pass(w: Writer, loop: object, team: str) -> None:
    if secret := w.secrets.conditions.get(loop):
        w.line(f"secrecy.begin_pass({w.constant(secret)}, {team})")


def write_handing(w: Writer, step: object, team: str) -> None:
    if levels := w.secrets.handed.get(step):
        w.line(f"secrecy.hand({w.constant(levels)}, {team})")


def write_announcing(w: Writer, step: object, team: str) -> None:
    if w.secrets.conditions:
        w.line(f"secrecy.announce({w.constant(step)}, {team})")


def write_opening(w: Writer, function: str) -> None:
    if w.secrets:
        w.line(f"{function} = secrecy.in_the_open({function})")
