"""The tracker's menu for boarding, leaving and crashing vehicles."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmtool.core.translation import tr
from gmtool.gui.widgets.labels import menu_text
from gmtool.gui.widgets.menu_items import add_item
from gmtool.systems.narrative.actions import roster
from gmtool.systems.narrative.actions.roster import Craft
from gmtool.systems.narrative.actions.vehicles import boarding, crew
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.vehicles.crews import (
    role_of,
    ship_to_board,
)
from gmtool.systems.narrative.rules.combat.vehicles.piloting import top_speed
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.vehicles.parts import Role
from gmtool.systems.narrative.rules.vehicles.vehicles import PARTY, Vehicle, owned_vehicles

BOARDING_KEY = "Ctrl+B"


def may_board(play: Play) -> bool:
    return bool(ship_to_board(play.fight, play.draft.target) or _absent_ship(play))


def board_the_party(play: Play) -> None:
    """Boards the party's vehicle, and first brings it into the fight if need be."""
    if absent := _absent_ship(play):
        play.do(roster.add(encounter=play.id, vehicles=[Craft(vehicle=absent.id)]))
    if ship := ship_to_board(play.fight, play.draft.target):
        play.do(boarding.board(encounter=play.id, vehicle=ship.id))


def _absent_ship(play: Play) -> Vehicle | None:
    """The one vehicle that the party shares, if it has none in the fight."""
    if play.fight.is_scene or any(craft.side is Side.PARTY for craft in play.fight.vehicles):
        return None
    shared = owned_vehicles(play.campaign.view(), PARTY)
    return shared[0] if len(shared) == 1 and shared[0].id not in play.fight.referenced else None


def fill_with_vehicles(menu: QMenu, play: Play) -> None:
    """Adds what can be done with the selected vehicle, or with the selected one and any vehicle."""
    fight, target = play.fight, play.target
    if target is None or not fight.vehicles:
        return

    menu.addSeparator()
    if target.is_vehicle:
        _speeds(menu.addMenu(tr("Set its speed")), play, target)
        _collisions(menu.addMenu(tr("Collision")), play, target)
    else:
        for craft in fight.vehicles:
            title = tr("Aboard {vehicle} as", vehicle=craft.name)
            _roles(menu.addMenu(menu_text(title)), play, target, craft)

    if target.craft or fight.crew_of(target):
        title = tr("Everybody off") if target.is_vehicle else tr("Leave the vehicle")
        add_item(menu, title, partial(play.on_target, boarding.disembark))


def _speeds(menu: QMenu, play: Play, craft: ResolvedCombatant) -> None:
    for speed in range(top_speed(play.fight, craft) + 1):
        call = crew.set_speed(encounter=play.id, vehicle=craft.id, speed=speed)
        add_item(menu, str(speed), partial(play.do, call), checked=speed == craft.helm.speed)


def _collisions(menu: QMenu, play: Play, craft: ResolvedCombatant) -> None:
    others = (other for other in play.fight.vehicles if other.id != craft.id and other.is_a_target)
    for other in (None, *others):
        inner = menu.addMenu(menu_text(other.name) if other else tr("With the terrain"))
        for title, head_on in ((tr("Glancing"), False), (tr("Head-on"), True)):
            call = crew.collide(
                encounter=play.id,
                vehicle=craft.id,
                other=other.id if other else None,
                head_on=head_on,
            )
            add_item(inner, title, partial(play.do, call))


def _roles(menu: QMenu, play: Play, member: ResolvedCombatant, craft: ResolvedCombatant) -> None:
    held = role_of(member) if member.craft and member.craft.id == craft.id else None
    for role in Role:
        call = boarding.board(encounter=play.id, combatant=member.id, vehicle=craft.id, role=role)
        add_item(menu, str(role.label), partial(play.do, call), checked=role is held)
