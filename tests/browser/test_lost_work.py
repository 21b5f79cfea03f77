"""The GM's rerolls and the log's exports, in a real browser."""

from playwright.sync_api import expect

from browser.tables import LAPTOP


def write_a_note(gm, text, reader):
    gm.page.locator("#rulings button", has_text="Write in the log").click()
    gm.page.locator("#dialog").get_by_role("textbox").fill(text)
    gm.page.keyboard.press("Enter")
    gm.page.locator("#dialog button", has_text=reader).click()
    expect(gm.page.locator("#log")).to_contain_text(text)


def test_a_reroll_keeps_a_note_names_what_goes_and_is_undone_and_redone(serve, tab):
    served = serve("danjiri", "--seed", 1)
    served.begin("Ronin")
    gm = tab(served.gm, LAPTOP, hurried=True)
    page, log = gm.page, gm.page.locator("#log")
    gm.answer("Increase Speed")
    write_a_note(gm, "Mud", "Everyone")
    gm.answer("Increase Speed")
    expect(log).to_contain_text("Round 3")
    before = log.inner_text()
    page.locator("#rulings button", has_text="Reroll").click()
    page.locator("#dialog button", has_text="Ronin").last.click()
    expect(page.locator("#dialog")).to_contain_text("can't stay: Ronin: Increase Speed.")
    page.locator("#dialog button", has_text="Undo brings").click()
    expect(log).to_contain_text("again, in place of")
    after = log.inner_text()
    assert "Mud" in after and "Round 3" not in after
    for button, text in (("Undo", before), ("Redo", after)):
        page.get_by_role("button", name=button, exact=True).click()
        expect(log).to_have_text(text, use_inner_text=True)


def test_the_gm_is_offered_the_players_log_beside_their_own(serve, tab):
    served = serve("danjiri", "--seed", 987654321)
    served.begin("Ronin")
    gm = tab(served.gm, LAPTOP, hurried=True)
    write_a_note(gm, "The butler", "Only the GM")
    write_a_note(gm, "Rain", "Everyone")
    for whose, name, secrets in (
        ("Players'", "players-log.md", False),
        ("GM's", "gm-log-with-secrets.md", True),
    ):
        with gm.page.expect_download() as download:
            gm.page.get_by_role("link", name=f"{whose} log, as Markdown").click()
        assert download.value.suggested_filename == name
        link = gm.page.get_by_role("link", name=f"{whose} log, as a page").get_attribute("href")
        for text in (download.value.path().read_text("utf-8"), served.get(served.gm + link)):
            assert ("Rain" in text, "The butler" in text, "987654321" in text) == (True, secrets, secrets)
