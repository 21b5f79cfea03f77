import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser.tables import CHROMIUM_OPTIONS, Served, Tab


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*arguments):
        servers.append(Served(tmp_path, *arguments, *["--port", 0] * ("--port" not in arguments)))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        lack = "Chromium is not installed, so the browser table was not tested in a browser"
        (pytest.fail if os.environ.get("RACEDSL_NEEDS_CHROMIUM") else pytest.skip)(lack)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_OPTIONS)


@pytest.fixture
def tab(chromium):
    """Opens a link. No page may have an error, or ask for anything but its own key's addresses."""
    tabs = {}

    def open_tab(link, *size, **options):
        opened = Tab(chromium, link, *size, **options)
        tabs[opened] = link
        return opened

    yield open_tab
    for each, link in tabs.items():
        each.context.close()
        assert each.errors == []
        assert [url for url in each.asked_for if not url.startswith((link, "data:"))] == []
