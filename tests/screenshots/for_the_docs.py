"""The pictures in docs/images."""

import json
from functools import partial

from PIL import Image
from PySide6.QtWidgets import QApplication

from gmtool.core.records import Place
from gmtool.core.translation import LANGUAGES
from gmtool.notes.notes import Note
from gmtool.store.backups import Reason
from gmtool.store.second_place import SecondPlace
from gmtool.systems.dungeon.rules.simulator.strategy import choose
from gmtool.systems.narrative.gui.special_rules.editor import RulesEditor
from tests.screenshots import card_sheet, phones
from tests.screenshots.camera import sitting, snap
from tests.support.bouts import talents
from tests.support.builds import trooper
from tests.support.files import swa_files
from tests.support.files.hyperdrive_files import ferrier


def take(folder, names=()):
    """Takes the pictures of these names, such as `tracker` or `es/gang`, or else all of them."""
    for shown, scene in _scenes().items():
        wanted = {name for name in shown.split() if not names or name in names}
        for name, gm in scene() if wanted else ():
            if name in wanted:
                snap(gm, folder / f"{name}.png")
                _shrink(folder / f"{name}.png")

    for name, maker in (("cards", card_sheet), ("phones", phones)):
        if not names or name in names:
            maker.take(folder / f"{name}.png")


def _scenes():
    """Each scene, under the names of the pictures that it yields."""
    return {
        "welcome": _welcome,
        "reaction": _reaction,
        "ranges": _ranges,
        "dogfight": _dogfight,
        "chase": _chase,
        "force": _force,
        "spell": _spell,
        "social hazards": _talk,
        "notes dice decks layout studio": _preparing,
        "skills tree": _character,
        "power-tree": _power,
        "equipment attachments": _goods,
        "own-rule": _own_rule,
        "vehicles": _vehicles,
        "import": _importing,
        "backups": _backups,
        **{
            " ".join(_named(name, language) for name in shown.split()): partial(scene, language)
            for shown, scene in (
                ("creation", _creation),
                ("forecast tracker", _fight),
                ("forum", _forum),
                ("gang carnevale", _carnevale),
                ("dungeon", _dungeon),
            )
            for language in LANGUAGES
        },
    }


def _named(name, language):
    return name if language == "en" else f"{language}/{name}"


def _shrink(path):
    """A palette of 256 colours takes a third of the space."""
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    small.save(path, optimize=True)


def _welcome():
    with sitting() as (gm, _):
        yield "welcome", gm.launch()


def _creation(language):
    with sitting("star-wars", language, is_empty=True) as (gm, _):
        gm.launch().press("Ctrl+1", "Ctrl+B")
        gm.type("Kessa Dray")
        gm.press("Enter", "Enter", "Enter")
        yield _named("creation", language), gm


_TOLL = {"en": "Toll", "es": "Peaje"}


def _fight(language):
    with sitting("narrative", language) as (gm, table):
        gm.launch().press("Ctrl+3", "Enter", "Home", "A")
        yield _named("forecast", language), gm

        gm.quit()
        fight = {"encounter": _TOLL[language]}
        table.do("encounter.start", **fight, results={"Harrow": "4s 1a", "Maren": "4s"})
        table.do("encounter.attack", **fight, attacker="Harrow", target="Maren", result="2s 1a")
        table.do("encounter.next", **fight)

        gm.launch().press("End", "Up", "R")
        while not gm.page.tracker.play.draft.roll.symbols.succeeds:
            gm.press("Ctrl+Z", "R")
        yield _named("tracker", language), gm


def _forum(language):
    """A player's message is pasted and applied, and the GM's post is previewed."""
    message = {
        "en": "Maren ducks behind a crate and fires. [b]2 successes, 1 advantage[/b]",
        "es": "Maren se agacha tras una caja y dispara. [b]2 éxitos, 1 ventaja[/b]",
    }
    with sitting("narrative", language) as (gm, _):
        gm.launch().press("Ctrl+9")
        gm.click({"en": "By forum post", "es": "Por foro"}[language])
        gm.press("Ctrl+3", "Enter", "N", "1", "End", "Up")
        QApplication.clipboard().setText(message[language])
        gm.press("Ctrl+V", "Enter", "F")
        yield _named("forum", language), gm


def _reaction():
    with sitting("narrative") as (gm, table):
        table.set("Maren", talents=talents("Parry 2, Dodge 1"), wounds=8)
        table.do("character.equip", character="Maren", kind="weapon", name="Boarding axe")
        table.do("encounter.start", encounter="Toll", results={"Harrow": "4s 1a"})

        gm.launch().press("Ctrl+3", "Enter")
        gm.click_row(gm.page.tracker.roster, "Maren Okoro")
        gm.press("W", "T")
        gm.type("3s 1a")
        gm.press("Enter")
        yield "reaction", gm


def _ranges():
    with sitting("narrative") as (gm, table):
        table.do("encounter.start", encounter="Toll", results={"Maren": "5s"})
        for centre, target, band in (
            ("Tobiah", "Tollmen", "engaged"),
            ("Maren", "Tollmen", "short"),
            ("Maren", "Lookouts", "long"),
        ):
            table.do("encounter.place", encounter="Toll", centre=centre, target=target, range=band)
        gm.launch().press("Ctrl+3", "Enter", "F2", "Esc")
        yield "ranges", gm


def _dogfight():
    with sitting("star-wars") as (gm, table):
        fight = {"encounter": "Ice Ring"}
        table.do("chase.end", **fight)
        table.do("encounter.start", **fight, results={"Dov": "5s", "Ilse": "4s"})
        table.do("vehicle.act", **fight, actor="Dov", action="evade")
        table.do("encounter.next", **fight)
        gm.launch().press("Ctrl+3", "Enter", "Left", "Left", "Left", "T")
        gm.type("2s 2a")
        gm.press("Enter")
        yield "dogfight", gm


def _chase():
    with sitting("star-wars") as (gm, table):
        table.do("encounter.start", encounter="Ice Ring", results={"Dov": "4s"})
        gm.launch().press("Ctrl+3", "Enter", "F2", "Esc", "R")
        yield "chase", gm


def _force():
    with sitting("star-wars") as (gm, table):
        table.do(
            "encounter.start",
            encounter="Duel",
            results={"Ilse": "3s", "Seeker": "2s", "Dov": "1s 1a", "Retainers": "1s"},
        )
        gm.launch().press("Ctrl+3", "Enter", "G")
        gm.choose(gm.page.tracker.side.force.what, "Move: Hurl")
        gm.press("]")
        yield "force", gm


def _spell():
    with sitting("narrative") as (gm, table):
        ranks = [{"id": "arcana", "rank": 2}, {"id": "knowledge", "rank": 2}]
        table.set("Sprocket", skills=ranks, gear="Magic staff")
        table.do("encounter.start", encounter="Toll", results={"Sprocket": "4s 1a"})

        gm.launch().press("Ctrl+3", "Enter", "G", "Alt+1", "Alt+3")
        yield "spell", gm


def _talk():
    with sitting("narrative") as (gm, table):
        talk = {"encounter": "A price for the chart"}
        foes = [{"adversary": "Fence"}]
        table.do("encounter.new", name=talk["encounter"], social=True, party=True, adversaries=foes)
        table.do("encounter.motives", target="Fence", wants="Double the price, in advance", **talk)
        table.do("encounter.motives", target="Maren", wants="The chart, before the tide", **talk)
        table.do("encounter.start", **talk)
        check = {"actor": "Maren", "target": "Fence", "skill": "deception", "result": "2s 2a"}
        table.do("check.make", spend={"learn-flaw": 1}, **check, **talk)

        gm.launch().press("Ctrl+3", "Home", "Enter", "4")
        gm.click(gm.page.tracker.side.check.appeals.rows[-1])
        yield "social", gm

        gm.press("Ctrl+5", "Shift+Z", "J")
        gm.type("A voice under the hull")
        gm.press("Enter", "R")
        yield "hazards", gm


def _preparing():
    with sitting("narrative") as (gm, table):
        campaign = gm.launch().window.campaign
        campaign.opening.emit(Place.of(table.view.find(Note, "Half a Chart")))
        yield "notes", gm

        gm.press("Ctrl+4")
        gm.click_row(gm.page.saved.list, "Bluff the Factor")
        gm.press("R")
        yield "dice", gm

        gm.press("Ctrl+7")
        gm.click_row(gm.page.list, "Twists")
        gm.click("Gallery")
        gm.pause()
        yield "decks", gm

        gm.click("Layout")
        designer = gm.page.detail.designer
        gm.choose(designer.choice, "Art and text")
        gm.choose(designer.box_choice, "Title and type")
        yield "layout", gm

        campaign.printing.emit("cards adversaries", [])
        yield "studio", gm


def _character():
    with sitting("star-wars", is_empty=True) as (gm, table):
        name = trooper(table, "Kessa Dray")
        for purchase in (("skill", "Athletics"), ("talent", "Toughened"), ("talent", "Two on One")):
            table.buy(name, *purchase)

        gm.launch().click("Skills")
        yield "skills", gm

        gm.click("Talents")
        yield "tree", gm


def _power():
    with sitting("star-wars", is_empty=True) as (gm, table):
        table.create("character", "Ilsa Venn", force_rating=1, xp={"earned": 60})
        for upgrade in ("Basic power", "Strength", "Strength", "Range"):
            table.buy("Ilsa Venn", "upgrade", upgrade, power="Move")
        gm.launch().press("Ctrl+Shift+B", "Down", "Down", "Right")
        yield "power-tree", gm


def _goods():
    with sitting("narrative") as (gm, table):
        rifle = {"character": "Maren", "item": "Lever rifle"}
        table.do("character.equip", character="Maren", kind="weapon", name=rifle["item"])
        table.do("character.attach", **rifle, attachment="Heavy bore")
        table.do("character.equip", character="Maren", kind="gear", name="Field glasses")
        gm.launch().press("Ctrl+1")
        gm.click("Equipment")
        yield "equipment", gm

        gm.press("Alt+A", "End", "Up")
        gm.fill(gm.page.detail.section.points, "4")
        gm.pause()
        yield "attachments", gm


def _own_rule():
    with sitting("narrative") as (gm, _):
        gm.launch().press("Ctrl+6")
        gm.click("Talents")
        gm.press("Ctrl+N")
        gm.type("Thick Coat")
        gm.click("Add a rule")
        [line] = gm.page.findChild(RulesEditor).rows
        gm.choose(line.form.fields["when"], "When it is hit")
        gm.fill(line.form.fields["strain"], "2")
        gm.choose(line.form.fields["limit"], "Once a fight")
        gm.fill(line.form.effects.forms[0].cells.fields["amount"], "-3")
        gm.pause()
        yield "own-rule", gm


def _vehicles():
    with sitting("star-wars") as (gm, _):
        gm.launch().press("Ctrl+Shift+V")
        yield "vehicles", gm


def _importing():
    with sitting("star-wars", is_empty=True) as (gm, table):
        folder = table.workspace.path.parent / "Marsh"
        folder.mkdir()
        foes = [swa_files.adversary(skills={"Perceptoin": 1}), swa_files.minion(), {"name": "Toad"}]
        (folder / "foes.json").write_text(json.dumps(foes))
        (folder / "Ola.json").write_text(json.dumps(ferrier()))
        gm.launch().press("Ctrl+I")
        gm.front.start([folder])
        gm.wait_until(gm.front.show_button.isVisible)
        yield "import", gm


def _carnevale(language):
    with sitting("carnevale", language) as (gm, _):
        gm.launch().press("Ctrl+2")
        yield _named("gang", language), gm

        gm.press("Ctrl+1", "Enter", "N", "N", "A", "Right", "R", "R", "R")
        yield _named("carnevale", language), gm


def _dungeon(language):
    """Played sensibly, up to the first fight on a map of some size."""
    with sitting("dungeon", language) as (gm, _):
        gm.launch().press("Ctrl+1", "Enter")
        play = gm.page.table.play
        while not (play.actor and len(play.table.spots) > 6):
            assert not play.table.state.phase.is_over
            play.make(choose(play.table))
        yield _named("dungeon", language), gm


def _backups():
    with sitting("narrative") as (gm, table):
        stick = gm.database.with_name("Stick")
        stick.mkdir()
        SecondPlace(gm.database).choose(stick)
        for reason in (Reason.AUTOMATIC, Reason.MANUAL, Reason.AUTOMATIC):
            table.workspace.backups.make(reason)

        gm.launch().menu("Campaign", "Backups…")
        gm.window.auto_backup.copier.catch_up()
        gm.wait_until(gm.front.where.isVisible)
        gm.front.second_place.folder.setText("E:\\")  # In place of a temporary folder's name.
        yield "backups", gm
