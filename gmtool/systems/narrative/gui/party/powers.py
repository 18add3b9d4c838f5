"""Buying Force powers and signature abilities in their trees."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmtool.core.messages import Argument, msg, series
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.buttons import Button
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.labels import Elided
from gmtool.gui.widgets.layouts import STRETCH, column, holder, row
from gmtool.gui.widgets.notice import Notice
from gmtool.gui.widgets.rich_text import RichLabel, lines
from gmtool.systems.narrative.actions import xp
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.party.other_purchase import OtherPurchase
from gmtool.systems.narrative.gui.party.tree_buying import TreeBuying, owned_tile, quoted_tile
from gmtool.systems.narrative.gui.talent_grid import Standing, Tile
from gmtool.systems.narrative.rules.advancement import signatures
from gmtool.systems.narrative.rules.advancement.power_purchases import box_quote, boxes_bought
from gmtool.systems.narrative.rules.characters.careers import Specialization, Spot
from gmtool.systems.narrative.rules.characters.ledger import Dealing, Line
from gmtool.systems.narrative.rules.characters.sheets import Sheet
from gmtool.systems.narrative.rules.library.entries import PowerEntry
from gmtool.systems.narrative.rules.library.powers import powers_on_offer, trees_of
from gmtool.systems.narrative.text.entries import titled


class PowersSection(TreeBuying):
    """The Powers tab: buys the boxes of a power's tree, and anything else at a typed price."""

    def __init__(self, campaign: OpenCampaign, sheet: Sheet, notice: Notice) -> None:
        super().__init__(campaign, sheet, notice, tr("Upgrades"))
        self._powers: dict[str, PowerEntry] = {}
        self.power: Choice[str] = Choice(tr("Power"))
        self.power.searchable()
        self.power.chosen.connect(self._choose_power)
        if field := self.power.lineEdit():
            field.returnPressed.connect(self._take_the_typed_name)
        self.anchor: Choice[str] = Choice(tr("Hangs from"))
        self.anchor.chosen.connect(lambda: self._draw())
        self.needs = Elided(muted=True)

        self.other = OtherPurchase(self)
        self.other_button = Button(tr("Something else"), self._show_other)
        self.other_button.setCheckable(True)
        self.other_button.setProperty("role", "switch")
        self.loose = RichLabel(glyph, muted=True)

        top = row((self.power, 3), (self.anchor, 2), (self.needs, 3), self.other_button)
        self._top, self._tree = holder(top), holder(self.tree_column())
        parts = (self._top, self.other, self._tree, self.loose)
        self.setLayout(column(*parts, STRETCH, spacing=theme.GAP))

    @property
    def chosen(self) -> PowerEntry | None:
        return self._powers.get(self.power.value() or "")

    def refresh(self) -> None:
        view = self.campaign.view()
        owned = {power.id for power in trees_of(view, self.sheet)}
        self._powers = {power.id: power for power in powers_on_offer(view)}

        def place(power: PowerEntry) -> tuple[bool, bool, bool]:
            is_closed = self.sheet.force_rating < power.force_rating
            is_foreign = not signatures.is_for(self.sheet, power)
            return power.id not in owned, is_foreign, is_closed

        ordered = sorted(self._powers.values(), key=place)
        self.power.offer(
            ((power.id, power.name + " ✓" * (power.id in owned)) for power in ordered),
            self.power.value(),
        )
        self._top.setVisible(bool(ordered))
        self._tree.setVisible(bool(ordered))
        self.other.setVisible(self.other_button.isChecked() or not ordered)
        self.setFocusProxy(self.grid if ordered else self.other)
        self._offer_anchors(self.anchor.value())
        self._draw()

    def tell(self) -> None:
        power, spot = self.chosen, self.grid.current
        box, line = power.tree.boxes.get(spot) if power else None, self.line_at(spot)
        self.buy_button.setVisible(box is not None and line is None)
        self.refund_button.setVisible(line is not None)
        if power and box:
            told = () if line else box_quote(self.shop, power, spot, self._anchor()).objections
            self.about.show_blocks([*titled(box.name, box.text), *lines(*told)])
        elif self.grid.tiles:
            self.about.say(msg("The signature ability hangs from this. Buy it under **Talents**."))
        else:
            self.about.say(msg("This power has no upgrades yet. Draw its tree in the Library."))

    def line_at(self, spot: Spot) -> Line | None:
        return boxes_bought(self.sheet, self.chosen).get(spot) if self.chosen else None

    def buy_box(self, spot: Spot) -> None:
        if power := self.chosen:
            call = xp.buy(
                character=self.sheet.id,
                kind="upgrade",
                power=power.id,
                name=power.tree.boxes[spot].name,
                spot=spot,
                specialization=self.anchor.value(),
            )
            self.do(call)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter that is typed in the tree starts a search for another power."""
        field = self.power.lineEdit()
        if field and self.grid.hasFocus() and event.text().isalpha():
            self.power.setFocus()
            field.selectAll()
            QApplication.sendEvent(self.power, event)
        else:
            super().keyPressEvent(event)

    def _choose_power(self) -> None:
        self._offer_anchors(None)
        self.grid.current = (0, 0)
        self._draw()

    def _take_the_typed_name(self) -> None:
        """Turns to the first power that has the typed text in its name, and on to its tree."""
        typed = self.power.currentText()
        ways = (
            Qt.MatchFlag.MatchFixedString,
            Qt.MatchFlag.MatchStartsWith,
            Qt.MatchFlag.MatchContains,
        )
        for index in (self.power.findText(typed, way) for way in ways):
            if index >= 0:
                self.power.setCurrentIndex(index)
                self._choose_power()
                self.grid.setFocus()
                return

    def _offer_anchors(self, wanted: str | None) -> None:
        """Offers the specializations that a signature ability may hang from, until it is bought."""
        power = self.chosen
        usual = signatures.anchor(self.sheet, power) if power else None
        is_fixed = power is not None and bool(boxes_bought(self.sheet, power))
        trees = [] if usual is None else [usual] if is_fixed else self.sheet.specializations
        self.anchor.offer(
            ((tree.ref, tree.name) for tree in trees), wanted or (usual.ref if usual else None)
        )
        self.anchor.setVisible(len(trees) > 1)

    def _anchor(self) -> Specialization | None:
        trees = (tree for tree in self.sheet.specializations if tree.ref == self.anchor.value())
        return next(trees, None)

    def _draw(self) -> None:
        self._list_the_rest()
        if (power := self.chosen) is None:
            return

        anchor, held = self._anchor(), boxes_bought(self.sheet, power)
        tiles = {}
        for spot, box in power.tree.boxes.items():
            tile = (
                owned_tile(box.name)
                if spot in held
                else quoted_tile(box.name, box_quote(self.shop, power, spot, anchor))
            )
            tiles[spot] = tile._replace(span=box.span)

        nodes = signatures.nodes_over(self.sheet, power, anchor)
        for node in nodes:
            lacking = Tile(node.cell.name, tr("Not owned"), Standing.SHUT)
            tiles[node.spot] = owned_tile(node.cell.name) if node.is_held else lacking

        self.grid.show_tiles(tiles, [*power.tree.links, *(node.link for node in nodes)])
        self.grid.setVisible(bool(tiles))
        self.needs.setText(str(self._needs(power, anchor)))
        self.tell()

    def _needs(self, power: PowerEntry, anchor: Specialization | None) -> Argument:
        if anchor:
            return msg("Hangs from {tree}", tree=anchor.name)
        if power.force_rating:
            return msg(
                "Needs Force rating {needed} · has {rating}",
                rating=self.sheet.force_rating,
                needed=power.force_rating,
            )
        return msg("Signature ability") if power.nodes else ""

    def _list_the_rest(self) -> None:
        """Names the purchases that no tree shows, and says if this one has no links."""
        powers = trees_of(self.campaign.view(), self.sheet)
        drawn = {line.id for power in powers for line in boxes_bought(self.sheet, power).values()}
        bought = (line for line in self.sheet.lines if line.kind is Dealing.OTHER)
        names = dict.fromkeys(str(line.label) for line in bought if line.id not in drawn)
        others = msg("**Owned outside any tree:** {names}", names=series(names))

        tree = self.chosen.tree if self.chosen else None
        is_a_list = tree is not None and len(tree.boxes) > 1 and not tree.links
        unlinked = msg("This power has no links yet. Import it again, or draw them in the Library.")
        self.loose.show_blocks(lines(unlinked if is_a_list else None, others if names else None))

    def _show_other(self) -> None:
        self.other.setVisible(self.other_button.isChecked())
        (self.other if self.other_button.isChecked() else self.grid).setFocus()
