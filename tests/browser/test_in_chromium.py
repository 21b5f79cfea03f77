"""Games played in a real browser, each page in a context of its own."""

import json
import re
import signal

from playwright.sync_api import expect

from browser.tables import LAPTOP, TV
from racedsl.files.save_files import read_save_file
from racedsl.play.session import Session
from racedsl.play.views.boards import board_of, sheet_of
from racedsl.runtime.records.seats import EVERYONE, THE_GM

CARD = re.compile(r"\b[A-Z][a-z]+ of (?:Clubs|Diamonds|Hearts|Spades)\b")


def truth(path):
    session = Session(read_save_file(path))
    session.start()
    return session


def answer_next(served, tabs):
    """Whoever is asked taps the suggested answer. False when nobody is."""
    if not (ticket := served.ticket(served.gm)):
        return False
    asked = next((each for each in tabs[:-1] if served.ticket(each.page.url) == ticket), tabs[-1])
    asked.page.locator(f'[data-ticket="{ticket}"]').wait_for()
    asked.answer()
    return True


def test_the_quadrigarium_on_two_phones_and_a_tv(serve, tab, tmp_path):
    served = serve("quadrigarium", "--seed", 5, "--set", "Laps=2", "--save", "a.save")
    gm = tab(served.gm, LAPTOP, hurried=True)
    gm.page.get_by_label("Rival").first.select_option("a person")
    gm.page.get_by_role("button", name="Start the game").click()
    expect(gm.page.get_by_role("heading", name="Seats and links")).to_be_visible()
    links = served.links()
    phones = {team: tab(links[team], hurried=True) for team in ("Adventurers", "Rival")}
    tv = tab(links["the public screen"], TV)
    pages, withheld = {**phones, "the public screen": tv}, 0
    while True:
        session = truth(tmp_path / "a.save")
        for seat, page in pages.items():
            viewer = session.seating.viewer_of(seat) if seat in phones else EVERYONE
            known = set(
                CARD.findall(str([*filter(viewer.hears, session.events), board_of(session.game, viewer)]))
            )
            sent = set(
                CARD.findall(
                    re.sub(r"<i aria-hidden.*?</i>|<[^>]*>", "", page.received().replace('\\"', '"'))
                )
            )
            assert sent <= known
            withheld += len(set(CARD.findall(str(session.events))) - known)
        if session.game.round == 1 and session.open:
            for team, phone in phones.items():
                hand = next(
                    zone for zone in sheet_of(session.game, THE_GM, session.game.teams_by_name[team]).zones
                )
                expect(phone.page.locator("#hand .zone").first.locator(".card")).to_have_count(
                    len(hand.cards)
                )
        if not answer_next(served, [*phones.values(), gm]):
            break
    [winner] = session.game.winners()
    for page in (gm, *pages.values()):
        expect(page.page.locator(".outcome")).to_contain_text(f"Winner: {winner}!")
    assert withheld > 20


def test_the_mass_battle_with_orders_given_at_the_same_time(serve, tab):
    served = serve(
        "mass-battle", "--seed", 2, "--set", "Players=1", "--set", "Round Limit=1", "--set", "Largest Army=3"
    )
    links = served.begin("Akira", "Warlord Gen")
    akira, gen, gm = (tab(link, hurried=True) for link in (links["Akira"], links["Warlord Gen"], served.gm))
    tv = tab(links["the public screen"], TV)
    while "Order for" not in served.get(served.gm):
        assert answer_next(served, [akira, gen, gm])
    for phone in (akira, gen):
        expect(phone.form).to_contain_text("Order for")
    expect(tv.page.locator(".status")).to_have_text("Waiting for Akira and Warlord Gen")
    unanswered = gen.form.get_attribute("data-ticket")
    gen.received(), tv.received()
    for order in ("Feint", "Position", "Attack"):
        akira.answer(order)
    expect(tv.page.locator(".status")).to_have_text("Waiting for Warlord Gen")
    expect(gen.page.locator("#board .asked")).to_have_count(1)
    assert not re.search("Feint|Position|Attack", gen.received() + tv.received())
    assert gen.form.get_attribute("data-ticket") == unanswered

    hands = [set(each.page.locator("#hand .card > b").all_inner_texts()) for each in (akira, gen)]
    assert hands[0] - hands[1]
    for other in (gen, tv):
        other.page.reload()
        sent = other.received()
        assert [card for card in hands[0] - hands[1] if card in sent] == []

    for order in ("Hold", "Attack", "Feint"):
        gen.answer(order)
    while answer_next(served, [akira, gen, gm]):
        pass
    assert "Feint" in tv.received()
    for page in (akira, gen, gm, tv):
        expect(page.page.locator(".outcome")).to_be_visible()


def test_rulings_real_dice_and_undo_by_keyboard(serve, tab):
    served = serve("danjiri", "--seed", 1)
    links = served.begin("Ronin", physical=["Ronin"])
    phone, gm, tv = tab(links["Ronin"]), tab(served.gm, LAPTOP), tab(links["the public screen"], TV)
    token = tv.page.locator("#token-0")
    token.evaluate("token => token.seen = 'before'")
    start = token.get_attribute("style")

    keys = phone.page.keyboard
    keys.press("Tab"), keys.press("Enter")
    expect(phone.page.get_by_role("heading", name="Roll 6k6 for Control")).to_be_focused()
    expect(phone.page.get_by_role("button", name="Done")).to_be_enabled()
    keys.press("Tab"), keys.type("0 1 2 3 4 5"), keys.press("Enter")
    expect(phone.page.get_by_label("explodes")).to_be_focused()
    keys.type("6"), keys.press("Enter")
    expect(phone.page.locator("#latest")).to_contain_text("[10+6, 1, 2, 3, 4, 5] = 31")
    expect(phone.page.locator("#news")).to_contain_text("Your turn")
    expect(token).not_to_have_attribute("style", start)
    assert token.evaluate("token => token.seen") == "before"

    gm.page.get_by_role("button", name="Stat Change any stat").click()
    for choice in ("Ronin", "Wear"):
        gm.page.locator("#dialog").get_by_role("button", name=choice).click()
    gm.page.locator("#dialog input[name=answer]").fill("-60")
    gm.page.locator("#dialog").get_by_role("button", name="Done").click()
    expect(phone.page.locator("#hand")).to_contain_text("40 / 100")
    gm.page.get_by_role("button", name="Undo", exact=True).dblclick()
    expect(phone.page.locator("#hand")).to_contain_text("100 / 100")
    expect(gm.page.locator("#rulings")).to_contain_text("Last: Ronin: Control: 31")


def test_a_half_filled_answer_outlives_a_ruling_and_enter_sends_it(serve, tab):
    served = serve("danjiri")
    phone, gm = tab(served.begin("Ronin")["Ronin"], hurried=True), tab(served.gm, LAPTOP, hurried=True)

    def rule(name, *answers):
        gm.page.locator(f"#rulings [value='{name}']").click()
        for answer in answers:
            step = gm.page.locator("#dialog [name=answers]").get_attribute("value")
            if (field := gm.page.locator("#dialog input[name=answer]")).count():
                field.fill(answer), field.press("Enter")
            else:
                gm.page.locator("#dialog").get_by_role("button", name=answer).first.click()
            expect(gm.page.locator(f"#dialog [name=answers][value='{step}']")).to_have_count(0)

    rule("Use a rule", "Attrition", "Ronin", "8")
    phone.page.get_by_text("Share it out yourself").click()
    phone.page.get_by_label("Daigo").fill("1")
    phone.page.get_by_label("Hired Hand").fill("7")
    ticket = phone.form.get_attribute("data-ticket")
    rule("Note", "It rains", "Only the GM")
    expect(phone.form).not_to_have_attribute("data-ticket", ticket)
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#latest")).to_contain_text("1 from Daigo, 7 from Hired Hand")


def test_a_double_tap_answers_once(serve, tab, tmp_path):
    served = serve("danjiri", "--save", "a.save")
    phone = tab(served.begin("Ronin")["Ronin"], has_touch=True)
    spot = phone.page.get_by_role("button", name="Increase Speed").bounding_box()
    phone.page.clock.install()
    phone.page.clock.pause_at(10**10)
    for _ in range(2):
        phone.page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        expect(phone.page.locator(".round").first).to_have_text("Round 2")
    phone.page.clock.resume()
    phone.answer("Decrease Speed")
    lines = map(json.loads, (tmp_path / "a.save").read_text().splitlines())
    actions = [
        line["answer"] for line in lines if line.get("question") == "action" and line["team"] == "Ronin"
    ]
    assert actions == ["Increase Speed", "Decrease Speed"]


def test_pages_come_back_by_themselves_after_a_restart_and_after_sleep(serve, tab):
    served = serve("danjiri", "--seed", 1, "--save", "a.save")
    links = served.begin("Ronin")
    phone, tv = tab(links["Ronin"]), tab(links["the public screen"], TV)
    served.stop(signal.SIGKILL)
    expect(phone.page.locator("#offline")).to_be_visible()
    served.arguments = ["a.save"]
    served.start()
    expect(phone.page.locator("#offline")).to_be_hidden(timeout=20_000)
    phone.answer()
    expect(tv.page.locator("#moment .round")).to_have_text("Round 2", timeout=20_000)

    # A phone that sleeps loses its line without being told.
    phone.page.evaluate("() => { socket.onclose = socket.onmessage = null; socket.close(); }")
    served.post(f"{served.gm}answer", ticket=served.ticket(served.gm), answer="1")
    expect(tv.page.locator("#moment .round")).to_have_text("Round 3")
    expect(phone.page.locator("#moment .round")).to_have_text("Round 2")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.page.locator("#moment .round")).to_have_text("Round 3")


def test_a_team_is_typed_in_and_played_without_javascript(serve, tab):
    served = serve("mass-battle", "--set", "Players=1")
    page = tab(served.gm, LAPTOP, java_script_enabled=False).page
    page.get_by_role("button", name="Type one in").click()
    dialog = page.locator("#dialog")
    while dialog.locator("form").count():
        if (field := dialog.locator("input[name=answer]")).count():
            field.fill("Zed" if "called" in dialog.inner_text() else "3")
        with page.expect_navigation():
            dialog.locator("button").first.click()
    page.get_by_role("button", name="Start the game").click()
    page.locator("#question button.suggested").first.click()
    expect(page.locator("#log")).to_contain_text("Zed")
