"""What the specimen teaches: where each sort of line may stand, and a correct one like a faulty one."""

from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from operator import eq

from racedsl.diagnostics.source import Source
from racedsl.syntax.grammar import State, kinds_of
from racedsl.syntax.layout import TAB_WIDTHS, Position, SourceLine, declarations_in, lines_in
from racedsl.syntax.specimen import SPECIMEN

_MOST_SHOWN = 2


@dataclass(frozen=True)
class Form:
    line: SourceLine
    state: State
    """Just before it."""
    under: SourceLine | None
    """The heading of the declaration that holds it."""


@cache
def forms() -> list[Form]:
    found = []
    for lines in declarations_in(lines_in(Source("specimen", SPECIMEN))):
        position = Position(State.at_start())
        for line in lines:
            marks, depths = position.entering(line, TAB_WIDTHS[0]) or ([], ())
            state, _ = position.state.follow(marks)
            found.append(Form(line, state, None if line is lines[0] else lines[0]))
            position = Position(state.follow(kinds_of(line.words))[0], depths)
    return found


@cache
def _places_for(kind: str) -> list[Form]:
    """A form for each place where a line can start with this kind of word. Its own sort come first."""
    places: dict[State, Form] = {}
    for form in sorted(forms(), key=lambda form: form.line.words[0].type != kind):
        if form.state.after([kind]):
            places.setdefault(form.state, form)
    return list(places.values())


def home_of(line: SourceLine) -> Form | None:
    """A place where this line would be correct, if there is any."""
    kinds = kinds_of(line.words)
    return next((form for form in _places_for(kinds[0]) if form.state.after(kinds)), None)


def likeliest_state(line: SourceLine) -> State:
    """Where a faulty line reads furthest, for when its real surroundings are unknown."""
    kinds = kinds_of(line.words)
    places = [next(form for form in forms() if form.line.first_word == "add"), *_places_for(kinds[0])]
    return max((form.state for form in places), key=lambda state: state.follow(kinds)[1])


def forms_like(kinds: list[str], state: State) -> list[str]:
    """The correct lines that could stand here and that start most like these words."""
    shared = {
        form.line.span.text: sum(takewhile(bool, map(eq, kinds, kinds_of(form.line.words))))
        for form in forms()
        if state.after(kinds_of(form.line.words))
    }
    most = max(shared.values(), default=0)
    return [text for text, count in shared.items() if count == most][: _MOST_SHOWN if most else 1]


def form_under(state: State) -> str:
    """A line that could come next. It is flavour only if nothing else could."""
    fitting = [form for form in forms() if state.after(kinds_of(form.line.words))]
    best = min(fitting, key=lambda form: (form.line.is_note, form.state != state), default=None)
    return best.line.span.text if best else ""
