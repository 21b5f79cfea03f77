"""Fills the templates. Whatever an author wrote is escaped, and only ever lands in an element's text."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from racedsl_print.job import Job
from racedsl_print.typesetting.line_breaking import curled
from racedsl_print.typesetting.lines import lines_of
from racedsl_print.typesetting.look import Palette
from racedsl_print.typesetting.paper import BOTTOM_MARGIN, SIDE_MARGIN, TOP_MARGIN

_FONT = re.compile(r"(?<=src: url\()fonts/[\w-]+\.ttf")


def fill(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def document(job: Job, parts: Mapping[str, str]) -> str:
    """A whole page of HTML around the aids' parts, with the styles of those aids alone."""
    names = [*parts, *["cards"] * ("decks" in parts and "cards" not in parts)]
    # No "<" may reach the page from the user's styles, where it could end them.
    own = _coloured(job.look.css.replace("<", r"\3c "), job.palette)
    css = _styles(["base", *names], job.palette)
    return fill(
        "kit.html", title=job.ruleset.title, paper=job.paper, parts=parts.values(), css=css, own_css=own
    )


def with_fonts_inside(html: str) -> str:
    """The page as one file, for a browser."""
    head, body = html.split("</style>", 1)
    return f"{_FONT.sub(lambda found: font_address(found[0]), head)}</style>{body}"


def font_address(path: str) -> str:
    return f"data:font/ttf;base64,{b64encode(files('racedsl_print').joinpath(path).read_bytes()).decode()}"


def _styles(names: Iterable[str], palette: Palette) -> Markup:
    sheets = (files("racedsl_print").joinpath(f"styles/{name}.css") for name in names)
    css = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets if sheet.is_file())
    return _coloured(css, palette)


def _coloured(css: str, palette: Palette) -> Markup:
    """WeasyPrint would work a variable out again for each element, so they are filled in here."""
    colours = {name.replace("_", "-"): colour for name, colour in vars(palette).items()}
    return Markup(re.sub(r"var\(--([\w-]+)\)", lambda found: colours.get(found[1], found[0]), css))


def templates_of(package: str, **options: Any) -> Environment:
    loader = PackageLoader(package)
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )


@cache
def _environment() -> Environment:
    environment = templates_of("racedsl_print", finalize=_typeset)
    environment.globals.update(lines_of=lines_of, margins=f"{TOP_MARGIN}mm {SIDE_MARGIN}mm {BOTTOM_MARGIN}mm")
    return environment


def _typeset(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.2f}"
    # Markup is a kind of str too, and has been through here already.
    return curled(value) if type(value) is str else value
