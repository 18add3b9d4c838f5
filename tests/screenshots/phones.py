"""The docs' picture of three phones, taken in a real Chromium."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from gmtool.core.art.colours import DARK
from tests.screenshots.camera import sitting
from tests.support.bouts import talents
from tests.support.phones import Browser, turn_on

_GAP = 24


def take(path):
    with sitting("narrative") as (gm, table), sync_playwright() as playwright:
        table.set("Tobiah", talents=talents("Parry 2"), wounds=9)
        table.do("encounter.start", encounter="Toll", results={"Maren": "9s", "Harrow": "8s"})
        gm.launch().press("Ctrl+3", "Enter")
        links, browser = turn_on(gm), Browser(playwright)
        maren, tobiah = (browser.phone(links[name]) for name in ("Maren Okoro", "Tobiah Rusk"))

        def tap(*names):
            for name in names:
                with maren.expect_response("**/tap"):
                    maren.get_by_role("button", name=name).first.tap()

        def shot(page):
            gm.pause()
            return Image.open(io.BytesIO(page.screenshot()))

        tap("Flare pistol", "Tollmen")
        shots = [shot(maren)]
        tap(
            "Enter real dice", *["+ Successes"] * 2, *["+ Advantages"] * 3, "Done", "Boost the next"
        )
        shots.append(shot(maren))
        tap("Send to the GM")
        gm.pause()
        gm.press("F4", "N")
        gm.click_row(gm.page.tracker.roster, "Tobiah Rusk")
        gm.press("W", "T")
        gm.type("3s")
        gm.press("Enter")
        tobiah.locator("[data-tab=fight]").tap()
        shots.append(shot(tobiah))
        browser.close()

    width, height = shots[0].size
    sheet = Image.new("RGB", (3 * width + 4 * _GAP, height + 2 * _GAP), DARK.border)
    for place, picture in enumerate(shots):
        sheet.paste(picture, (_GAP + place * (width + _GAP), _GAP))
    sheet.save(path, optimize=True)
    print(path)
