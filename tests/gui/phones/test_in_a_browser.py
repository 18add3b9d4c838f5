"""Two phones in a real Chromium play against the real window."""

import pytest
from playwright.sync_api import expect, sync_playwright

from gmtool.core.records import Place
from tests.support.bouts import Bout
from tests.support.calls import perform
from tests.support.phones import Browser, ask, chromium_path, turn_on

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    chromium_path()
    with sync_playwright() as playwright:
        opened = Browser(playwright)
        yield opened
        opened.close()


@pytest.fixture
def browser(chromium):
    chromium.errors.clear()
    yield chromium
    chromium.put_phones_away()
    assert chromium.errors == []


IS_UP_TO_DATE = """async () => {
    const html = await (await fetch(".")).text();
    const taps = (root) => [...root.querySelectorAll("[data-tap]")].map((it) => it.dataset.tap);
    return `${taps(new DOMParser().parseFromString(html, "text/html"))}` === `${taps(document)}`;
}"""


def catch_up(page):
    """Waits for the last tap's change to arrive, so that no button moves under the next one."""
    for _ in range(100):
        if page.evaluate(IS_UP_TO_DATE):
            return
        page.wait_for_timeout(100)
    pytest.fail("The page stays behind the server.")


def tap(page, *names):
    for name in names:
        catch_up(page)
        with page.expect_response("**/tap") as answer:
            page.get_by_role("button", name=name).first.tap()
        assert answer.value.status == 204


def turn_to(page, tab):
    page.locator("nav").get_by_role("button", name=tab).tap()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == 360


def test_two_phones_play_a_round(gm, table, browser):
    bout = Bout(table, ada="Parry 2")
    gm.launch().window.campaign.opening.emit(Place.of(bout.fight.encounter))
    links = turn_on(gm)
    ada, bo = browser.phone(links["Ada"]), browser.phone(links["Bo"], "es-ES")
    bar = gm.window.phones_switch.bar

    def apply(words):
        gm.wait_until(
            lambda: bar.isVisible() and words in bar.words.text() and bar.proposal.is_ready
        )
        gm.press("F4")

    # Bo takes the first slot, aims, and has the server roll.
    tap(bo, "Tomar el turno")
    apply("Take the turn")
    expect(bo.locator("#notices .good")).to_be_visible()  # It moves the buttons down.
    tap(bo, "Rifle", "Rats", "Apuntar")
    apply("Aim → Rats")
    expect(bo.locator(".large .glyphs")).to_have_attribute("aria-label", "ggbpp")
    catch_up(bo)
    bo.locator("[data-tap=roll]").tap()
    gm.wait_until(lambda: bar.proposal and bar.proposal.roll)
    faces = bar.proposal.roll.faces
    expect(bo.locator("#roll h2")).to_have_text("Rifle → Rats")
    if not bar.proposal.is_ready:
        tap(bo, "Enviar al director")
    apply("Rifle → Rats")
    assert len(faces) == 5 and bout["Bo"].combatant.turn.action

    # The Ogre strikes at Ada, who parries.
    gm.press("N", "W", "T")
    gm.type("2s")
    gm.press("Enter")
    expect(ada.locator("#notices")).to_contain_text("8 → 4 wounds")
    tap(ada, "Parry")
    apply("Parry")
    gm.press("Enter", "N")
    expect(ada.locator("#head")).to_contain_text("4 / 20")

    # Ada enters real dice, and buys a critical.
    tap(ada, "Sword", "Ogre", "Enter real dice", "+ Successes", *["+ Advantages"] * 3, "Done")
    tap(ada, "Critical", "Send to the GM")
    apply("Sword → Ogre")
    gm.press("N", "N")

    assert bout.harm("Ada") == (4, 3) and bout.harm("Ogre") == (7, 0)
    [injury] = bout["Ogre"].profile.injuries
    turn_to(bo, "Combate")
    expect(bo.locator("#fight")).to_contain_text("Asalto 2")
    expect(bo.locator("#fight")).to_contain_text(injury.entry.name.es)


def test_every_tab_fits_and_a_page_catches_up_after_sleep(gm, table, browser):
    name = "<b>Wolfeschlegelsteinhausenbergerdorff</b>" * 2
    Bout(table, her={"gear": name})
    table.create(
        "note", "Letter", type="handout", text=f"# {name}\n\n| a | b |\n|-|-|\n| {name} | c |"
    )
    ada = browser.phone(turn_on(gm.launch())["Ada"], "es")
    campaign = gm.window.campaign

    ada.context.set_offline(True)
    ada.evaluate("stream.close()")
    perform(campaign, "note.show", {"note": "Letter"})
    gm.settle()
    ada.context.set_offline(False)
    ada.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ada.locator("nav .news")).to_have_text("Ayudas de juego")

    for tab in ("Tirar", "Ficha", "Combate", "PX", "Ayudas de juego"):
        turn_to(ada, tab)
        assert fits(ada), tab
    expect(ada.locator("#handouts")).to_contain_text(name)
    assert ada.locator("#handouts b, #sheet .text b").count() == 0

    gm.window.phones_switch.phones.revoke(table.character("Ada").id)
    expect(ada.locator("body")).to_have_text(
        "Este enlace ya no funciona. Pide al director un código nuevo."
    )


def test_the_head_keeps_the_name_and_both_meters_on_one_line(gm, table, browser):
    Bout(table)
    ada = browser.phone(turn_on(gm.launch())["Ada"], "es")
    name = ada.locator("#head .name").bounding_box()
    meters = [meter.bounding_box() for meter in ada.locator("#head .meter").all()]

    assert name["height"] < 30 and len(meters) == 2
    assert all(name["x"] + name["width"] <= box["x"] <= 360 - box["width"] for box in meters)


def test_good_news_fades_and_a_refusal_stays(gm, table, browser):
    Bout(table)
    ada = browser.phone(turn_on(gm.launch())["Ada"])
    bar, notices = gm.window.phones_switch.bar, ada.locator("#notices")
    ada.clock.install()

    for label, key, told, left in (
        ("Take cover", "Shift+F4", "Declined", "Declined: Take cover ×"),
        ("Drop prone", "F4", "Applied", ""),
    ):
        tap(ada, label)
        gm.wait_until(bar.isVisible)
        gm.press(key)
        expect(notices).to_contain_text(told)
        ada.clock.fast_forward(10_000)
        expect(notices).to_have_text(left)


def test_a_phone_that_slept_through_a_new_code_shows_nothing_of_its_page(gm, table, browser):
    Bout(table)
    link = turn_on(gm.launch())["Ada"]
    ada = browser.phone(link)
    ada.evaluate("stream.close()")
    gm.window.phones_switch.phones.revoke(table.character("Ada").id)
    gm.wait_until(lambda: ask(link).status == 404)
    ada.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect(ada.locator("body")).to_have_text(
        "This link does not work any more. Ask the GM for a new code."
    )
