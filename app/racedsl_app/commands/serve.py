"""The `serve` command."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from racedsl.collector import collect_in_short_pauses
from racedsl.diagnostics.problems import Problem, WrongUsage, listed, quoted_path
from racedsl_app.commands.options import (
    DiceOption,
    SaveOption,
    SeedOption,
    SetOption,
    StrategyOption,
    TeamsOption,
    WithOption,
    number_option,
    open_plan,
)
from racedsl_app.messages import say

if TYPE_CHECKING:
    from racedsl_app.browser.host import Host


def serve(
    game: Annotated[
        str, Argument(metavar="GAME", help="A .race file, a bundled game, or a saved game to go on with.")
    ],
    port: Annotated[int | None, number_option("--port", "The port to listen on.", range(2**16))] = None,
    lan: Annotated[bool, Option("--lan", help="Let phones on your network join.")] = False,
    seed: SeedOption = None,
    strategy: StrategyOption = None,
    dice: DiceOption = None,
    set_: SetOption = None,
    teams: TeamsOption = None,
    with_: WithOption = None,
    save: SaveOption = None,
) -> None:
    """Play a game in the browser: a page for the GM, one for each phone, and one for a TV."""
    from racedsl.files.save_files import SaveFile, find_save, is_a_save
    from racedsl_app.browser.host import Host

    if is_a_save(begun := find_save(Path(game))):
        if any((seed is not None, strategy, dice, set_, teams, with_, save)):
            raise WrongUsage(Problem("a saved game is already set up", hint="give it only --port and --lan"))
        host, save = Host(None, None, None), begun
    else:
        host = Host(open_plan(game, set_, teams, with_, strategy, dice), seed, save)
        if not (save and is_a_save(save)):
            SaveFile.require_free(save)
    try:
        # The command that began a game with --save goes on with it when it is run again.
        if save and save.exists():
            host.open(*SaveFile.open(save))
        _run(host, port, lan=lan)
    finally:
        with host.lock:
            host.close()


def _run(host: Host, port: int | None, *, lan: bool) -> None:
    import uvicorn

    from racedsl_app.browser.keys import THE_GMS
    from racedsl_app.browser.listening import LOOPBACK, lan_addresses, listen
    from racedsl_app.browser.server import Server

    with listen(port, host.keys.port, lan=lan) as listener:
        host.port = listener.getsockname()[1]
        host.keep_keys()
        address, *others = (lan_addresses() if lan else []) or [LOOPBACK]
        server = Server(host, f"http://{address}:{host.port}", lan=lan)
        say(f"The GM's page: http://{LOOPBACK}:{host.port}/{host.keys.key_of(THE_GMS)}/")
        say("Keep that link to yourself. It has the links and QR codes for the seats and the TV.")
        if address == LOOPBACK:
            say(
                "Only this computer can join: "
                + ("it is on no network." if lan else "for phones, add --lan.")
            )
        else:
            say(
                f"Phones on your network join at {address}."
                + f" This computer is also {listed(others)}." * bool(others)
            )
        say("Ctrl-C stops the table.")
        # A log of requests would hold the keys.
        config = uvicorn.Config(
            server.app,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        collect_in_short_pauses()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    if host.save:
        path = quoted_path(host.save.path)
        say(f"\nSaved. To go on: racedsl serve {path}{' --lan' * lan}")
        say(f"Or in the terminal: racedsl resume {path}")
