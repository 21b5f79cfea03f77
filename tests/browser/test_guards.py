"""Who may ask the server for what. Every request goes to a server that the test has started."""

import json
import socket
import stat
import zipfile
from io import BytesIO

import httpx
import pypdfium2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from browser.tables import Served, values
from helpers import DATA
from racedsl_app.browser.listening import listen

BOATS = """game "<b>Boats</b>" for 2 boats
  "<script>alert(1)</script>"
boat
  Name: text
  Score: track from 0 up
ready boat Gull
ready boat Eel
action Row
  "<img src=x onerror=alert(2)>"
  choose Cry as text, asking "<i>Well?</i>"
  set Name to Cry
  add 1d6 to Score
each round
  each boat in turn: choose Row or nothing
when the round is 9: end the game
"""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A game that waits for the Adventurers, and that no test moves on."""
    served = Served(tmp_path_factory.mktemp("table"), "quadrigarium", "--port", 0, "--seed", 987654321)
    served.seats = served.begin("Adventurers", "Rival")
    served.post(f"{served.gm}answer", ticket=served.ticket(served.gm), answer="no")
    yield served
    served.close()


def live(link, **options):
    return connect(f"{link.replace('http', 'ws', 1)}live", proxy=None, **options)


def test_it_listens_on_loopback_alone_unless_asked(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda address: address)
    assert (listen(5, None, lan=False), listen(5, None, lan=True)) == (("127.0.0.1", 5), ("0.0.0.0", 5))


def test_a_port_that_is_taken_is_named(table, racedsl):
    run = racedsl("serve", "pig", "--port", table.port)
    assert (run.status, f"port {table.port}: another program" in run.err) == (1, True)


@pytest.mark.parametrize("path", ["", "rules", "static/table.js", "log.html", "kit-a4.zip"])
def test_every_address_needs_a_key(table, path):
    almost = f"{table.gm[:-2]}{'A' if table.gm[-2] != 'A' else 'B'}/"
    for link in (almost, f"http://127.0.0.1:{table.port}/"):
        response = table.web.get(link + path, follow_redirects=True)
        assert (response.status_code, "Quadrigarium" in response.text) == (404, False)


def test_the_keys_are_long_all_different_and_only_their_owners_to_read(table):
    keys = {httpx.URL(link).path for link in (table.gm, *table.seats.values())}
    assert len(keys) == 4 and all(len(key) >= 24 for key in keys)
    [kept] = table.folder.rglob("*.keys")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert json.loads(kept.read_text())["secret"] not in kept.with_suffix("").read_text()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost:1"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(table, headers):
    link = table.seats["Adventurers"]
    answer = {"ticket": table.ticket(link), "answer": "1"}
    assert table.web.get(link, headers=headers).status_code == 403
    assert table.web.post(f"{link}answer", data=answer, headers=headers).status_code == 403
    assert table.ticket(link) == answer["ticket"]


def test_the_live_line_needs_a_key_and_our_own_origin(table):
    with live(table.gm) as line:
        assert "question" in json.loads(line.recv(10))
    for link, origin in ((table.gm, "http://example.test"), (f"{table.gm[:-3]}/", None)):
        with pytest.raises(InvalidStatus, match="403"):
            live(link, origin=origin)


@pytest.mark.parametrize("who", ["Adventurers", "the public screen"])
def test_only_the_gm_rules_or_has_the_kit(table, who):
    link = table.seats[who]
    assert {table.post(link + path).status_code for path in ("step", "dialog", "set-up", "go-on")} == {403}
    assert table.web.get(f"{link}kit-a4.zip").status_code == 403


@pytest.mark.parametrize("who", ["Rival", "the public screen"])
def test_nobody_answers_or_gets_a_hint_for_another_seat(table, who):
    ticket = table.ticket(table.seats["Adventurers"])
    for path in ("answer", "hint"):
        assert table.post(table.seats[who] + path, ticket=ticket, answer="1").status_code == 409
    assert table.ticket(table.seats["Adventurers"]) == ticket


@pytest.mark.parametrize("who", ["Adventurers", "Rival", "the public screen"])
def test_no_page_but_the_gms_has_the_seed_or_another_key(table, who):
    link = table.seats[who]
    sent = "".join(table.get(link + path) for path in ("", "rules", "log.html", "log.md"))
    others = [httpx.URL(each).path.strip("/") for each in (table.gm, *table.seats.values()) if each != link]
    assert [each for each in ("987654321", *others) if each in sent] == []
    assert "987654321" in table.get(f"{table.gm}log.html")


@pytest.mark.parametrize(
    ("content", "sort", "status"),
    [
        (b"a" * 40_000, "application/x-www-form-urlencoded", 413),
        (iter([b"ticket=1"]), "application/x-www-form-urlencoded", 411),
        (b"\xff\xfe\x00", "application/x-www-form-urlencoded", 400),
        (b'{"ticket": 1}', "application/json", 400),
        (b"--x\r\nnonsense", "multipart/form-data; boundary=x", 400),
        (b"ticket=a&ticket=b", "application/x-www-form-urlencoded", 400),
    ],
    ids=["large", "endless", "bytes", "json", "multipart", "twice"],
)
def test_an_oversized_or_malformed_request_is_refused(table, content, sort, status):
    link = f"{table.seats['Adventurers']}answer"
    assert table.web.post(link, content=content, headers={"Content-Type": sort}).status_code == status


@pytest.mark.parametrize("answers", ["{", "7", '[{"a": 1}]', "[[[]], null]", "[" * 5_000], ids=range(5))
def test_a_dialog_with_answers_that_no_page_sent_changes_nothing(table, answers):
    before = table.ticket(table.gm)
    for name in ("Stat", "Note", "End", "Go back"):
        reply = table.post(f"{table.gm}dialog", dialog=name, nonce="n", answers=answers, ticket="stale")
        assert reply.status_code in (200, 400, 413)
    assert table.ticket(table.gm) == before


def test_an_answer_is_taken_once_and_never_for_another_question(serve, tmp_path):
    (tmp_path / "boats.race").write_text(BOATS)
    served = serve("boats.race")
    gull = served.begin("Gull")["Gull"]
    first = served.ticket(gull)
    assert [served.post(f"{gull}answer", ticket=first, answer="2").status_code for _ in range(2)] == [
        200,
        409,
    ]
    assert "Round 2" in served.get(gull)
    served.step("undo")
    assert served.post(f"{gull}answer", ticket=first, answer="2").status_code == 409
    assert served.post(f"{gull}answer", ticket=served.ticket(gull), answer="9").status_code == 422

    served.post(f"{gull}answer", ticket=served.ticket(gull), answer="1")
    asking = served.get(gull)
    served.post(f"{gull}answer", ticket=served.ticket(gull), answer="<u>Sea Cow</u>")
    links = (served.gm, *served.links().values())
    sent = asking + "".join(served.get(link + path) for link in links for path in ("", "rules", "log.html"))
    for markup in ("<b>Boats", "<script>alert", "<img src=x", "<i>Well", "<u>Sea"):
        assert markup not in sent and markup.replace("<", "&lt;").replace(">", "&gt;") in sent

    passing = {"dialog": "Pass over", "ticket": served.moment()}
    assert [served.post(f"{served.gm}dialog", **passing).status_code for _ in range(2)] == [200, 409]
    dialog = served.post(f"{served.gm}dialog", dialog="Withdraw", ticket=served.moment()).json()["dialog"]
    fields = {name: values(dialog, name)[0] for name in ("dialog", "nonce", "answers", "ticket")}
    assert [served.post(f"{served.gm}dialog", **fields, answer="1").json()["dialog"] for _ in range(2)] == [
        "",
        "",
    ]
    assert served.get(f"{served.gm}log.md").count("is withdrawn") == 1


def test_an_undone_draw_is_on_no_page(serve):
    served = serve("quadrigarium")
    seats = served.begin("Adventurers", physical=["Adventurers", "GM"])
    served.post(f"{seats['Adventurers']}answer", ticket=served.ticket(served.gm), answer="7h qd")
    assert "Hearts" in served.get(seats["Adventurers"])
    served.step("undo")
    assert not any(
        "Hearts" in served.get(link + path) for link in seats.values() for path in ("", "log.html")
    )


def test_a_roster_is_uploaded_and_the_kit_has_its_teams(serve):
    served = serve("rally")
    page = served.get(served.gm)
    fields = {"team": values(page, "team"), "player": ["a person", *["random"] * 3]}

    def upload(content):
        files = {"roster": ("party.csv", content)}
        return served.web.post(
            f"{served.gm}set-up", data=fields, files=files, headers={"Accept": "application/json"}
        )

    assert 'no column called "Team"' in upload(b"a,b\n1,2\n").json()["notice"]
    assert upload((DATA / "rally.csv").read_bytes()).status_code == 200
    [own, *_] = values(served.get(served.gm), "team")[4:]
    kit = zipfile.ZipFile(BytesIO(served.web.get(f"{served.gm}kit-letter.zip", timeout=120).content))
    assert kit.namelist() == ["rally.pdf", "rally-rulebook.pdf", "rally-gm.pdf"]
    assert own in pypdfium2.PdfDocument(kit.read("rally.pdf"))[0].get_textpage().get_text_bounded()


def test_another_game_follows_one_that_was_resumed_and_links_still_work(serve, racedsl):
    racedsl("play", "pig", "--seed", 4, "--save", "a.save", typed="\n" * 500)
    served = serve("a.save")
    seat = served.links()["First Player"]
    served.step("again")
    assert "The GM is setting up" in served.get(seat)
    assert served.begin("First Player")["First Player"] == seat and served.ticket(seat)


def test_an_open_page_hears_nothing_of_a_game_that_its_key_does_not_open(serve, racedsl):
    other = serve("pig")
    other.begin("First Player")
    other.stop()
    racedsl("play", "pig", "--seed", 4, "--save", "a.save", typed="\n" * 500)
    served = serve("a.save")
    seat = served.links()["First Player"]
    served.step("again")
    [name] = values(served.get(served.gm), "save")
    with live(seat) as line:
        assert "waiting" in line.recv(10)
        assert served.post(f"{served.gm}go-on", save=name).status_code == 200
        with pytest.raises(ConnectionClosed):
            line.recv(10)


def test_a_game_goes_from_the_terminal_to_the_browser_and_back(serve, racedsl):
    racedsl("play", "danjiri", "--seed", 4, "--save", "whole.save", typed="\n" * 200)
    racedsl("play", "danjiri", "--seed", 4, "--save", "a.save", typed="\n" * 3)
    served = serve("a.save")
    assert "open in another racedsl" in racedsl("resume", "a.save").err
    ronin = served.links()["Ronin"]
    assert "Round 3" in served.get(ronin)
    served.web.post(f"{ronin}answer", data={"ticket": served.ticket(ronin), "answer": "increase"})
    assert "racedsl resume a.save" in served.stop()
    assert "── Round 4" in racedsl("resume", "a.save", typed="\n" * 200).out
    assert racedsl("replay", "a.save").out == racedsl("replay", "whole.save").out
