"""Fills the report's templates. Whatever an author wrote is escaped."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment
from markupsafe import Markup

from racedsl.dice import percent
from racedsl.playtest.figures import figure
from racedsl_print.markup import font_address, templates_of
from racedsl_print.report.wording import counted, margin, usually

_FONTS = (
    ("Kit Sans", "normal", "AlegreyaSans-Regular.ttf"),
    ("Kit Sans", "bold", "AlegreyaSans-Bold.ttf"),
    ("Kit Display", "bold", "Alegreya-Bold.ttf"),
)


def fill(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    # Unlike the kit's, this one leaves apostrophes straight: source lines and commands get copied.
    environment = templates_of(
        "racedsl_print.report", finalize=lambda value: f"{value:.2f}" if isinstance(value, float) else value
    )
    environment.filters.update(
        percent=percent, figure=figure, counted=counted, margin=margin, usually=usually
    )
    environment.globals.update(styles=_styles())
    return environment


def _styles() -> Markup:
    package = files("racedsl_print")
    faces = (
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; '
        f"src: url({font_address(f'fonts/{name}')}) }}"
        for family, weight, name in _FONTS
    )
    sheets = (
        (package / "report" / "styles" / name).read_text(encoding="utf-8")
        for name in ("page.css", "charts.css")
    )
    return Markup("\n".join([*sheets, *faces]))
