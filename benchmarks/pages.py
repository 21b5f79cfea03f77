"""How long an answer takes to show on 20 open pages: the GM's, the TV's and the seats'.

Needs Chromium. The pages share this machine's cores with the server, which real phones would not.
"""

import shutil
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.tables import CHROMIUM_OPTIONS, LAPTOP, PHONE, TV, Served, values
from racedsl.files.loading import load_game

PAGES = 20
ANSWERS = 20
GAMES = ["danjiri", "rally", "fast-times", "quadrigarium", "mass-battle"]

WATCH = """() => {
    const show = socket.onmessage;
    window.changes = [];
    socket.onmessage = (message) => {
        const arrived = Date.now();
        show(message);
        if (message.data !== "{}") changes.push([arrived, Date.now()]);
    };
}"""
ANSWER = """() => {
    const form = document.querySelector("#question form[data-ticket]");
    const button = form?.querySelector("button.suggested, button.go");
    if (!button) return null;
    const began = Date.now();
    button.disabled = false;
    form.requestSubmit(button);
    return began;
}"""


def delays(browser: Browser, game: str) -> list[list[int]]:
    """For each answer, the milliseconds until the last page has the news, and until the last has changed."""
    with tempfile.TemporaryDirectory() as folder:
        served = Served(Path(folder), game, "--port", 0, "--seed", 1)
        links = served.begin(*values(served.get(served.gm), "team")[: len(load_game(game).usual_teams)])
        tv = links.pop("the public screen")
        wanted = [
            (served.gm, LAPTOP),
            (tv, TV),
            *((link, PHONE) for link in islice(cycle(links.values()), PAGES - 2)),
        ]
        pages = [browser.new_page(viewport=size) for _, size in wanted]
        for page, (link, _) in zip(pages, wanted, strict=True):
            page.goto(link)
        pages[0].wait_for_timeout(2000)
        for page in pages:
            page.evaluate(WATCH)
        found: list[list[int]] = []
        while len(found) < ANSWERS and (began := pages[0].evaluate(ANSWER)):
            pages[0].wait_for_timeout(1200)
            changes = [times for page in pages for times in page.evaluate("changes.splice(0)")]
            found.append([max(times) - began for times in zip(*changes, strict=True)])
        for page in pages:
            page.context.close()
        served.close()
    return found


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS)
        for game in sys.argv[1:] or GAMES:
            arrived, changed = zip(*delays(browser, game), strict=True)
            told = (f"median {median(each):3.0f} ms, worst {max(each):3}" for each in (arrived, changed))
            print(f"{game:14}" + "arrived: {}; changed: {}".format(*told) + f"; {len(arrived)} answers")


if __name__ == "__main__":
    main()
