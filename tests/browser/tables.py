"""A real server in a process of its own, and pages that play on it."""

import html
import os
import re
import signal
import subprocess
import sys

import httpx

CHROMIUM_OPTIONS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
PHONE, LAPTOP, TV = (
    {"width": wide, "height": high} for wide, high in ((390, 844), (1440, 900), (1920, 1080))
)


class Served:
    def __init__(self, folder, *arguments):
        self.folder, self.arguments = folder, list(map(str, arguments))
        self.web = httpx.Client(trust_env=False)
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", "racedsl_app", "serve", *self.arguments],
            cwd=self.folder,
            env=os.environ | {"XDG_DATA_HOME": str(self.folder / "data"), "RACEDSL_DEBUG": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        line = self.process.stdout.readline()
        assert line.startswith("The GM's page: "), line + self.process.stdout.read()
        self.gm = line.split()[-1]
        self.port = httpx.URL(self.gm).port

    def stop(self, how=signal.SIGINT):
        """All that it has printed."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=20)[0]

    def close(self):
        self.web.close()
        if self.process.returncode is None:
            assert "Traceback" not in self.stop()

    def get(self, link):
        response = self.web.get(link)
        response.raise_for_status()
        return response.text

    def post(self, link, **fields):
        return self.web.post(link, data=fields, headers={"Accept": "application/json"})

    def begin(self, *people, **more):
        """Start the game from the set-up page, and give each seat's link."""
        page = self.get(self.gm)
        teams = values(page, "team")
        chosen = [html.unescape(each) for each in re.findall(r'<option value="([^"]*)" selected', page)]
        players = [
            "a person" if team in people else "random" if player == "a person" else player
            for team, player in zip(teams, chosen, strict=True)
        ]
        options = re.findall(r'name="option" value="([^"]*)"[^>]* checked', page)
        reply = self.post(
            f"{self.gm}set-up", team=teams, player=players, start="", **{"option": options} | more
        )
        assert reply.status_code == 200, reply.text
        return self.links()

    def links(self):
        found = re.findall(
            r'alt="A QR code of the link for ([^"]*)".*\n<p><a href="([^"]*)"', self.get(self.gm)
        )
        return {html.unescape(name): link for name, link in found}

    def ticket(self, link):
        """Of the first question on that page."""
        return next(iter(re.findall(r'data-ticket="([^"]*)"', self.get(link))), None)

    def moment(self):
        return re.search(
            r'action="step"><input type="hidden" name="ticket" value="([^"]*)"', self.get(self.gm)
        )[1]

    def step(self, deed):
        return self.post(f"{self.gm}step", ticket=self.moment(), do=deed)


def values(page, name):
    return [html.unescape(each) for each in re.findall(rf'name="{name}" value="([^"]*)"', page)]


class Tab:
    """A page in a browser context of its own, with a record of everything that it is sent."""

    def __init__(self, browser, link, size=PHONE, *, hurried=False, **options):
        """A hurried one does not wait out the guard against double taps."""
        self.context = browser.new_context(viewport=size, **options)
        if hurried:
            self.context.add_init_script(
                "const later = setTimeout; setTimeout = (f, ms) => later(f, ms < 500 ? 0 : ms)"
            )
        self.context.set_default_timeout(20_000)
        self.page, self.errors, self.asked_for = self.context.new_page(), [], []
        self._responses, self._received = [], []
        self.page.on("request", lambda request: self.asked_for.append(request.url))
        self.page.on("response", lambda response: self._responses.append(response))
        self.page.on(
            "websocket", lambda line: line.on("framereceived", lambda text: self._received.append(text))
        )
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(link)

    def received(self):
        """Since this was last called."""
        texts = [each.text() for each in self._responses if "/static/" not in each.url] + self._received
        self._responses, self._received = [], []
        return html.unescape("\n".join(texts))

    @property
    def form(self):
        return self.page.locator("#question > div > form").first

    def answer(self, label=None):
        """Tap that option, or else the suggested answer, and wait until the question is gone."""
        ticket = self.form.get_attribute("data-ticket")
        button = (
            self.form.locator("button", has_text=label)
            if label
            else self.form.locator("button.suggested, .go")
        )
        button.first.click()
        self.page.locator(f'[data-ticket="{ticket}"]').wait_for(state="detached")

    def text(self, region):
        return " ".join(self.page.locator(f"#{region}").inner_text().split())
