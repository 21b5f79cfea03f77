"""Uses an installed racedsl from an empty folder, as someone new to it would.

python check_install.py COMMAND [CHECK ...]    the checks are play, print, simulate and serve; usually all
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import chdir
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

GAME = "danjiri"
PATIENCE = 120


def require(holds: object, failure: str) -> None:
    if not holds:
        sys.exit(f"The installed racedsl fails: {failure}")


def run(*command: str) -> str:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    require(done.returncode == 0, f"{' '.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def check_play(racedsl: str) -> None:
    played = run(racedsl, "play", GAME, "--auto", "--seed", "1", "--save", "game.save")
    require("── Results" in played, f"play shows no results\n{played}")
    last_line = Path("game.save").read_bytes().splitlines()[-1]
    require(json.loads(last_line) == {"finished": True}, "play leaves its save unfinished")


def check_print(racedsl: str) -> None:
    run(racedsl, "print", GAME, "--format", "pdf")
    for name in (GAME, f"{GAME}-rulebook", f"{GAME}-gm"):
        pdf = Path("output", f"{name}.pdf").read_bytes()
        require(pdf.startswith(b"%PDF") and len(pdf) > 10_000, f"print leaves {name}.pdf empty")
    run(racedsl, "print", GAME, "--only", "tokens", "--format", "png", "-o", "pictures")
    starts = {path.read_bytes()[:4] for path in Path("pictures").iterdir()}
    require(starts == {b"\x89PNG"}, "print makes no pictures")


def check_simulate(racedsl: str) -> None:
    figures = json.loads(run(racedsl, "simulate", GAME, "-n", "50", "--json", "--report", "report.html"))
    require(figures["games"] == 50, f"simulate plays {figures['games']} games of 50")
    require("<svg" in Path("report.html").read_text(encoding="utf-8"), "the report has no chart")


def fetch(address: str, media_type: str) -> bytes:
    with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as reply:
        content: bytes = reply.read()
        require(content and reply.headers.get_content_type() == media_type, f"{address} is no {media_type}")
    return content


def addresses_in(content: bytes, pattern: str, base: str) -> list[str]:
    found = re.findall(pattern, content.decode())
    require(found, f"{base} has nothing like {pattern}")
    return [urljoin(base, each) for each in found]


def check_pages(page_address: str) -> None:
    page = fetch(page_address, "text/html")
    for script in addresses_in(page, r'<script src="(static/.+?)"', page_address):
        fetch(script, "text/javascript")
    sheets = addresses_in(page, r'"stylesheet" href="(static/.+?)"', page_address)
    styles = b"".join(fetch(sheet, "text/css") for sheet in sheets)
    for font in addresses_in(styles, r"url\(([\w-]+\.ttf)\)", sheets[0]):
        require(fetch(font, "font/ttf").startswith(b"\0\1\0\0"), f"{font} is not TrueType")


def check_serve(racedsl: str) -> None:
    command = [racedsl, "serve", GAME, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdout
        giving_up = threading.Timer(PATIENCE, server.kill)
        giving_up.start()
        try:
            links = re.findall(r"http://127\.0\.0\.1:\d+/\S+", server.stdout.readline())
            require(links, "serve gives no link to the GM's page")
            check_pages(links[0])
        finally:
            giving_up.cancel()
            server.kill()


CHECKS = {"play": check_play, "print": check_print, "simulate": check_simulate, "serve": check_serve}


def main(command: str, *names: str) -> None:
    racedsl = str(Path(command).absolute())
    # It could lend the command what its installation lacks.
    os.environ.pop("PYTHONPATH", None)
    for name in names or CHECKS:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            CHECKS[name](racedsl)
        print(f"{name} works")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not CHECKS.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
