"""Every page, empty and full, in both themes and languages, and a page of every kind of PDF."""

from contextlib import closing
from itertools import product

import pypdfium2

from gmtool.core.imports import unwatched
from gmtool.core.translation import LANGUAGES
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.orders import Order, subjects_of
from gmtool.printing.sheet_styles import extras_of
from tests.screenshots.camera import sitting, snap
from tests.support.tours import TOURS

_DIALOGS = {
    "preferences": "Ctrl+,",
    "keys": "Shift+F1",
    "search": "Ctrl+K",
    "import": "Ctrl+I",
    "new-campaign": "Ctrl+Shift+N",
}
_MOST_PAGES = 4


def take(folder):
    for language, theme in product(LANGUAGES, ("dark", "light")):
        here = folder / f"{language}-{theme}"
        with sitting(None, language, theme) as (gm, _):
            snap(gm.launch(), here / "welcome.png")
        for game in TOURS:
            _empty(game, language, theme, here)
            _full(game, language, theme, here)

    for game, language in product(TOURS, LANGUAGES):
        _pdfs(game, language, folder / f"{language}-pdf")


def _empty(game, language, theme, folder):
    with sitting(game, language, theme, is_empty=True) as (gm, _):
        for page in gm.launch().window.campaign_view.specs.values():
            gm.press(page.key)
            snap(gm, folder / f"{game}-empty-{page.id}.png")
        for name, key in _DIALOGS.items() if game == "narrative" else ():
            gm.press(key)
            snap(gm, folder / f"dialog-{name}.png")
            gm.press("Esc")


def _full(game, language, theme, folder):
    with sitting(game, language, theme) as (gm, _):
        gm.launch()
        for number, keys in enumerate(TOURS[game]):
            gm.press(*keys)
            snap(gm, folder / f"{game}-{number:02}.png")


def _pdfs(game, language, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with sitting(game, language) as (_, table):
        view = table.view
        extras = frozenset(extra.id for extra in extras_of(view.system))
        for subject in subjects_of(view.system):
            records = subject.usual_records(view)
            if subject.kind and not records:
                continue

            printed = Order(subject, records, CardOptions(), extras).pdf(view, unwatched)
            with closing(pypdfium2.PdfDocument(printed.pdf)) as document:
                for number in range(0, len(document), -(-len(document) // _MOST_PAGES)):
                    path = folder / f"{game}-{subject.id.replace(' ', '-')}-{number + 1:02}.png"
                    document[number].render(scale=1.5).to_pil().save(path)
                    print(path)
