"""HTML to PDF. Only this file knows WeasyPrint, which is slow to import and needs system libraries."""

import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from importlib.resources import files
from types import ModuleType
from typing import Any
from urllib.parse import unquote

from racedsl.collector import collector_paused
from racedsl.diagnostics.problems import Fault, Problem
from racedsl.diagnostics.source import one_line

BUNDLE = "file:///bundle/"

_DOTS_AN_INCH = 200
_MEDIA_TYPES = {"css": "text/css", "svg": "image/svg+xml", "ttf": "font/ttf"}
_ONLY_THIS_FILE = (
    "I open no other file or address: paste styles in, give a picture as a data: address, "
    "and name a font that is installed"
)
_STYLES = re.compile("<style>.*?</style>", re.DOTALL)
_SYSTEM = sys.platform
_INSTALL = {
    "darwin": "run: brew install weasyprint",
    "win32": "install MSYS2, and in its shell run: pacman -S mingw-w64-ucrt-x86_64-pango",
}
_INSTALL_ON_LINUX = (
    "on Debian or Ubuntu, run: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
)


class NoPango(Fault):
    pass


@dataclass(frozen=True)
class RenderedPdf:
    pdf: bytes
    pages: int
    missing: tuple[str, ...]
    """The characters that no font has, bundled or installed."""
    warnings: tuple[Problem, ...]
    """What was left out of the user's styles."""


class Renderer:
    def __init__(self) -> None:
        self._weasyprint = _import_weasyprint()
        self._fonts = self._weasyprint.text.fonts.FontConfiguration()
        self.fetcher = _bundle_fetcher(self._weasyprint)

    def print(self, html: str) -> RenderedPdf:
        self.fetcher.refused.clear()
        with _complaints() as complaints:
            document = self._lay_out(html)
        pdf = document.write_pdf()
        # Each font notes the characters that were asked of it in vain, as the pages are drawn.
        missing = dict.fromkeys(chr(code) for font in document.fonts.values() for code in font.missing)
        return RenderedPdf(pdf, len(document.pages), tuple(missing), self._style_warnings(html, complaints))

    def _style_warnings(self, html: str, complaints: list[str]) -> tuple[Problem, ...]:
        """About the user's styles, which follow ours. WeasyPrint's words are passed on unread."""
        styles = _STYLES.findall(html)
        if len(styles) < 2:
            return ()
        # Some of our own are meant for browsers alone.
        with _complaints() as ours:
            self._lay_out(styles[0])
        refused = self.fetcher.refused
        told = [
            (f'your styles ask for "{unquote(url.removeprefix(BUNDLE))}", which I left out', _ONLY_THIS_FILE)
            for url in refused
        ]
        told += [
            ("I can't use a part of your styles", complaint)
            for complaint in complaints
            if complaint not in ours and not any(url in complaint for url in refused)
        ]
        return tuple(
            Problem(one_line(title), hint=one_line(hint), severity="warning")
            for title, hint in dict.fromkeys(told)
        )

    def _lay_out(self, html: str) -> Any:
        page = self._weasyprint.HTML(string=html, base_url=BUNDLE, url_fetcher=self.fetcher)
        with collector_paused():
            return page.render(font_config=self._fonts)


def pictures_of(pdf: bytes) -> Iterator[bytes]:
    """A PNG of each page."""
    import pypdfium2

    for page in pypdfium2.PdfDocument(pdf):
        png = io.BytesIO()
        page.render(scale=_DOTS_AN_INCH / 72).to_pil().save(
            png, "PNG", dpi=(_DOTS_AN_INCH,) * 2, compress_level=3
        )
        yield png.getvalue()


@contextmanager
def _complaints() -> Iterator[list[str]]:
    """WeasyPrint logs a warning for each style that it can't use, and an error for each file."""
    messages: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            messages.append(record.getMessage())

    logger, listener = logging.getLogger("weasyprint"), Listener(logging.WARNING)
    logger.addHandler(listener)
    try:
        yield messages
    finally:
        logger.removeHandler(listener)


def _import_weasyprint() -> ModuleType:
    try:
        # Without Pango it prints a banner of its own before it raises.
        with redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        hint = _INSTALL.get(_SYSTEM, _INSTALL_ON_LINUX)
        raise NoPango(
            Problem("making a PDF needs the Pango library, and I can't find it", hint=hint)
        ) from None
    module: ModuleType = weasyprint
    return module


def _bundle_fetcher(weasyprint: ModuleType) -> Any:
    """WeasyPrint's own fetcher reads any file or address. This one knows only our styles and fonts."""
    assets = {
        f"{BUNDLE}{folder}/{asset.name}": (asset, media_type)
        for folder in ("styles", "fonts")
        for asset in files("racedsl_print").joinpath(folder).iterdir()
        if (media_type := _MEDIA_TYPES.get(asset.name.rpartition(".")[2]))
    }

    class BundleFetcher(weasyprint.urls.URLFetcher):  # type: ignore[name-defined,misc]
        def __init__(self) -> None:
            super().__init__()
            self.refused: list[str] = []

        def fetch(self, url: str, headers: object = None) -> Any:
            # The user's own styles may hold a picture or a font.
            if url.startswith("data:"):
                return super().fetch(url, headers)
            if url not in assets:
                self.refused.append(url)
                raise ValueError(f"{url} is not part of racedsl")
            asset, media_type = assets[url]
            return weasyprint.urls.URLFetcherResponse(url, asset.read_bytes(), {"Content-Type": media_type})

    return BundleFetcher()
