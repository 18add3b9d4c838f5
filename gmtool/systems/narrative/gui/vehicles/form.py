"""The form of a vehicle. It has no Save button: each change is announced."""

from collections.abc import Callable, Mapping
from typing import Any

from gmtool.core.actions import View
from gmtool.core.messages import Argument
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.fields import BLANK, Choice
from gmtool.gui.widgets.forms import (
    Form,
    Input,
    InputForm,
    ListEditor,
    choice_input,
    flag_input,
    form_input,
    line_input,
    list_input,
    name_input,
    number_input,
    prose_input,
)
from gmtool.gui.widgets.icon_picker import IconButton
from gmtool.systems.narrative.gui.library.attachment_form import names_input
from gmtool.systems.narrative.gui.profiles.weapon_form import qualities_input
from gmtool.systems.narrative.rules.characters.goods.equipment import Item as Gear
from gmtool.systems.narrative.rules.combat.ranges import band_name
from gmtool.systems.narrative.rules.library.catalogue import known_skills
from gmtool.systems.narrative.rules.library.entries import WeaponEntry
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.perks import figure_label
from gmtool.systems.narrative.rules.profiles.profiles import MOST_HARM
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.profiles.talents import Talent
from gmtool.systems.narrative.rules.profiles.weapons import (
    HEAVIEST,
    HIGHEST_CRITICAL,
    HIGHEST_NUMBER,
)
from gmtool.systems.narrative.rules.vehicles.parts import (
    HIGHEST_DEFENCE,
    ZONES,
    Arc,
    Defence,
    Mount,
    vehicle_bands,
)
from gmtool.systems.narrative.rules.vehicles.refits import PREFIX
from gmtool.systems.narrative.rules.vehicles.vehicles import (
    BEST_HANDLING,
    HIGHEST_PRICE,
    HIGHEST_SPEED,
    LARGEST_SILHOUETTE,
    Vehicle,
)
from gmtool.systems.narrative.text.vehicle_icons import icon_of_vehicle


class VehicleForm(InputForm):
    """Edits a vehicle. Its figures are final ones, with what its attachments add."""

    def __init__(self, view: View, vehicle: Vehicle) -> None:
        rule_set = view.campaign.rule_set
        skills = {skill.id: str(skill.label) for skill in known_skills(view)}
        steering = {vehicle.control_skill: str(Skill(id=vehicle.control_skill).label)} | skills
        bands = _bands(rule_set)

        def number(key: str, title: Argument, most: int, least: int = 0) -> Input:
            return number_input(key, str(title), getattr(vehicle, key), most, least=least)

        def mount_form(mount: Mount) -> MountForm:
            return MountForm(mount, skills, rule_set)

        icon = IconButton(icon_of_vehicle(vehicle), 20)
        picked = [vehicle.icon]
        icon.picked.connect(picked.append)
        self.weapons = ListEditor(
            map(mount_form, vehicle.weapons),
            tr("Add a weapon"),
            lambda: mount_form(Mount(name=tr("Weapon"), damage=5, critical=3, arcs=(Arc.FORE,))),
            spacing=theme.MARGIN,
        )
        self.armoury = _armoury(view)
        self.armoury.chosen.connect(lambda key: self._mount(view, key, mount_form))
        self.weapons.buttons.insertWidget(1, self.armoury)
        self.armoury.setVisible(self.armoury.count() > 1)
        cargo = ListEditor(
            map(_cargo_form, vehicle.items),
            tr("Add cargo"),
            lambda: _cargo_form(Gear(name=tr("Cargo"))),
            spacing=theme.TIGHT,
        )
        abilities = ListEditor(
            map(_ability_form, vehicle.abilities),
            tr("Add an ability"),
            lambda: _ability_form(Talent(name=tr("Ability"))),
        )

        super().__init__(
            {},
            [
                name_input(vehicle.name),
                line_input("category", tr("Type"), vehicle.category),
                names_input("tags", tr("Tags"), vehicle.tags, tr("Separated by commas")),
                Input("icon", "", icon, icon.picked, lambda: picked[-1], 0),
            ],
            [
                number("silhouette", tr("Silhouette"), LARGEST_SILHOUETTE),
                number("speed", tr("Speed"), HIGHEST_SPEED),
                number("handling", tr("Handling"), BEST_HANDLING, -BEST_HANDLING),
                number("soak", figure_label("craft_armour"), HIGHEST_NUMBER),
                number("wound_threshold", figure_label("craft_hull"), HIGHEST_NUMBER, 1),
                number("strain_threshold", figure_label("craft_strain"), HIGHEST_NUMBER, 1),
            ],
            [form_input("defence", "", _defence_form(vehicle.defence, rule_set))],
            [list_input("weapons", tr("Weapons"), self.weapons)],
            [
                prose_input("crew", tr("Crew"), vehicle.crew, 1, 3),
                choice_input("control_skill", tr("Skill"), steering.items(), vehicle.control_skill),
                number("passengers", figure_label("craft_passengers"), HEAVIEST),
            ],
            [
                number("capacity", figure_label("craft_capacity"), HEAVIEST),
                number("hard_points", tr("Hard points"), HIGHEST_NUMBER),
                number("massive", figure_label("craft_massive"), HIGHEST_NUMBER),
                number("price", tr("Price"), HIGHEST_PRICE),
                number_input("rarity", tr("Rarity"), vehicle.rarity, HIGHEST_NUMBER, optional=True),
                flag_input("restricted", tr("Restricted"), vehicle.restricted),
            ],
            [
                choice_input("sensors", tr("Sensors"), [(None, BLANK), *bands], vehicle.sensors),
                *[line_input("hyperdrive", tr("Hyperdrive"), vehicle.hyperdrive)]
                * is_star_wars(rule_set),
                line_input("consumables", tr("Consumables"), vehicle.consumables),
                line_input("full_name", tr("Model"), vehicle.full_name, 3),
            ],
            [
                number("wounds", tr("Hull trauma now"), MOST_HARM),
                number("strain", tr("System strain now"), MOST_HARM),
            ]
            * bool(vehicle.owner or vehicle.is_damaged),
            [list_input("items", tr("Cargo"), cargo)],
            [list_input("abilities", tr("Abilities"), abilities)],
            [prose_input("description", tr("Description"), vehicle.description)],
            [prose_input("notes", tr("GM’s notes"), vehicle.notes)],
            spacing=theme.PAD,
        )

    def _mount(self, view: View, key: str, form: Callable[[Mount], Form]) -> None:
        if key:
            self.armoury.setCurrentIndex(0)
            self.weapons.add(form(view.find_anywhere(WeaponEntry, key).mounted()))


class MountForm(InputForm):
    """Edits one of a vehicle's weapons, with its arcs."""

    def __init__(self, mount: Mount, skills: Mapping[str, str], rule_set: str) -> None:
        known = {mount.skill: str(Skill(id=mount.skill).label), **skills}
        arcs = [flag_input(arc.value, str(arc.label), arc in mount.arcs) for arc in Arc]
        for arc in arcs:
            arc.widget.setToolTip(tr("With no arc ticked, it fires in any direction"))

        super().__init__(
            mount.model_dump(mode="json"),
            [
                name_input(mount.name, 4),
                number_input("count", tr("Count"), mount.count, HIGHEST_NUMBER),
                number_input("damage", tr("Damage"), mount.damage, HIGHEST_NUMBER, optional=True),
                number_input(
                    "critical",
                    tr("Critical"),
                    mount.critical,
                    HIGHEST_CRITICAL,
                    least=1,
                    optional=True,
                ),
                choice_input("range", tr("Range"), _bands(rule_set), mount.range),
            ],
            [
                qualities_input(mount.qualities)._replace(share=4),
                choice_input("skill", tr("Skill"), known.items(), mount.skill),
                flag_input("is_personal", tr("Personal scale"), mount.is_personal),
            ],
            [flag_input("is_turret", tr("Turret"), mount.is_turret), *arcs],
            removable=True,
            spacing=theme.TIGHT,
        )
        self._mount = mount

    def value(self) -> dict[str, Any]:
        """One that waits for its data set stops waiting once its damage is typed."""
        values = super().value()
        arcs = [arc.value for arc in Arc if values.pop(arc, arc in self._mount.arcs)]
        is_waiting = self._mount.name_only and values["damage"] is None
        return values | {"arcs": arcs, "name_only": is_waiting}

    def stand_under(self, above: Form | None) -> None:
        """Keeps its titles, since its rows make no table."""


def _armoury(view: View) -> Choice[str]:
    """The library's weapons for vehicles."""
    entries = (
        entry for entry in view.search(WeaponEntry, "") if entry.summary["skill"] == "gunnery"
    )
    title = tr("Add one from the library…")
    choice = Choice(title, [("", title), *((entry.id, entry.name) for entry in entries)])
    choice.setMinimumWidth(230)
    return choice


def _bands(rule_set: str) -> list[tuple[str, str]]:
    bands = vehicle_bands(rule_set)
    return [(band.value, str(band_name(band, rule_set, is_planetary=True))) for band in bands]


def _defence_form(defence: Defence, rule_set: str) -> InputForm:
    titles = {zone: figure_label(PREFIX + zone) for zone in ZONES}
    if not is_star_wars(rule_set):
        titles = {Arc.FORE: tr("Defence")}
    inputs = [
        number_input(zone.value, str(title), defence.of(zone), HIGHEST_DEFENCE)
        for zone, title in titles.items()
    ]
    return InputForm(defence.model_dump(), inputs)


def _cargo_form(item: Gear) -> InputForm:
    inputs = [
        name_input(item.name, 6),
        number_input("count", tr("Count"), item.count, HIGHEST_NUMBER),
        number_input("encumbrance", tr("Enc."), item.encumbrance, HEAVIEST),
    ]
    return InputForm(item.model_dump(mode="json"), inputs, removable=True)


def _ability_form(ability: Talent) -> InputForm:
    inputs = [name_input(ability.name, 2), prose_input("text", tr("Text"), ability.text, 1, 5)]
    return InputForm(ability.model_dump(mode="json"), inputs, removable=True)
