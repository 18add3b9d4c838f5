"""The tracker's less frequent commands, each with a key and a place in its menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.tracker.commands import Command, CommandMenu
from gmtool.systems.narrative.actions import corrections, party, positions, replays, roster, secrets
from gmtool.systems.narrative.actions import harm as harm_actions
from gmtool.systems.narrative.actions import turns as turn_actions
from gmtool.systems.narrative.actions.scenes import social
from gmtool.systems.narrative.gui.tracker.harm_bar import HarmBar, Prompt
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.turn_bar import TurnBar
from gmtool.systems.narrative.gui.tracker.vehicles.vehicle_menu import (
    BOARDING_KEY,
    board_the_party,
    may_board,
)
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat import groups
from gmtool.systems.narrative.rules.combat.encounters import Status
from gmtool.systems.narrative.rules.combat.manoeuvres import Manoeuvre, doser, unprepared
from gmtool.systems.narrative.rules.options import is_star_wars


class Commands(CommandMenu):
    """The narrative tracker's menu of less frequent commands, with their shortcuts."""

    def __init__(
        self, owner: QWidget, play: Play, harm: HarmBar, turn: TurnBar, loot: Callable[[], object]
    ) -> None:
        self._play = play

        def anywhere() -> object:
            return play.target

        def in_a_fight() -> object:
            return play.target and not play.fight.is_scene

        def running() -> object:
            return play.fight.is_running

        def fighting() -> object:
            return running() and not play.fight.is_social

        def talking() -> object:
            return running() and play.fight.is_social

        def unready() -> object:
            return fighting() and play.actor and unprepared(play.actor)

        def at_peace() -> object:
            return play.target and not play.fight.is_running

        def a_group() -> object:
            return play.target and play.target.standing > 1

        def begun() -> object:
            return play.fight.encounter.status is not Status.PREPARED

        def for_real() -> object:
            return begun() and in_a_fight() and not play.fight.encounter.rehearsal

        def prepared() -> object:
            return not (begun() or play.fight.is_scene or play.fight.encounter.rehearsal)

        def has_a_conscience() -> object:
            is_a_character = play.target and isinstance(play.target.profile, Character)
            return is_a_character and is_star_wars(play.fight.rule_set)

        dose = tr("Stimpack") if is_star_wars(play.fight.rule_set) else tr("Painkiller")
        sections = (
            (
                Command(
                    tr("Recover strain"), "Shift+S", partial(harm.ask, Prompt.RECOVER), anywhere
                ),
                Command(dose, "Shift+H", self._dose, anywhere),
                Command(
                    tr("Add Conflict"),
                    "Shift+K",
                    partial(harm.ask, Prompt.CONFLICT),
                    has_a_conscience,
                ),
                Command(
                    tr("Reload and repair"),
                    "Shift+W",
                    partial(play.on_target, corrections.rearm),
                    anywhere,
                ),
            ),
            (
                Command(
                    tr("Move closer to the target"),
                    "Shift+Left",
                    partial(turn.take, Manoeuvre.CLOSER),
                    fighting,
                ),
                Command(
                    tr("Move away from the target"),
                    "Shift+Right",
                    partial(turn.take, Manoeuvre.AWAY),
                    fighting,
                ),
                Command(
                    tr("Prepare a weapon"),
                    "Shift+M",
                    partial(turn.take, Manoeuvre.PREPARE),
                    unready,
                ),
                Command(
                    tr("Skip for this round"),
                    "Shift+N",
                    partial(play.on_target, turn_actions.skip),
                    lambda: play.fight.has_turns,
                ),
            ),
            (
                Command(
                    tr("Hide, or reveal"),
                    "Shift+V",
                    self._hide,
                    in_a_fight,
                ),
                Command(
                    tr("Flee, or come back"),
                    "Shift+F",
                    self._flee,
                    in_a_fight,
                ),
                Command(
                    tr("Change sides"),
                    "Shift+C",
                    partial(play.on_target, positions.defect),
                    in_a_fight,
                ),
                Command(
                    tr("All aboard"),
                    BOARDING_KEY,
                    partial(board_the_party, play),
                    partial(may_board, play),
                ),
                Command(tr("Loot"), "Shift+L", loot, for_real),
                Command(tr("Split the group"), "Shift+P", partial(harm.ask, Prompt.SPLIT), a_group),
                Command(tr("Merge with its like"), "Shift+G", self._merge, self._partner),
                Command(
                    tr("Remove from the fight"),
                    "Del",
                    partial(play.on_target, roster.remove),
                    in_a_fight,
                ),
            ),
            (
                Command(
                    tr("The party recovers strain"),
                    "Ctrl+Shift+S",
                    lambda: play.do(party.recover(encounter=play.id)),
                    at_peace,
                ),
                Command(
                    tr("The party rests"),
                    "Ctrl+Shift+H",
                    lambda: play.do(party.rest(encounter=play.id)),
                    at_peace,
                ),
                Command(
                    lambda: tr("Turn into a fight") if play.fight.is_social else tr("Turn to talk"),
                    "Ctrl+Shift+F",
                    lambda: play.unless_rolling(play.turn_around),
                    lambda: not play.fight.is_scene,
                ),
                Command(
                    tr("Speak in any order"),
                    "",
                    lambda: play.do(social.free_order(encounter=play.id)),
                    lambda: talking() and play.fight.has_turns,
                ),
                Command(
                    lambda: tr("End the talk") if play.fight.is_social else tr("End the fight"),
                    "Ctrl+E",
                    lambda: play.do(turn_actions.end(encounter=play.id)),
                    running,
                ),
                Command(
                    lambda: tr("Reset the talk") if play.fight.is_social else tr("Reset the fight"),
                    "Ctrl+Shift+E",
                    lambda: play.do(replays.reset(encounter=play.id)),
                    begun,
                ),
                Command(tr("Rehearse"), "Ctrl+R", play.rehearse, prepared),
            ),
        )
        super().__init__(owner, sections)

    def _hide(self) -> None:
        play = self._play
        if who := play.target:
            play.do(secrets.hide(encounter=play.id, target=who.id, hidden=not who.combatant.hidden))

    def _flee(self) -> None:
        play = self._play
        if who := play.target:
            play.do(positions.flee(encounter=play.id, target=who.id, fled=not who.combatant.fled))

    def _dose(self) -> None:
        play = self._play
        if play.target:
            giver = doser(play.fight, play.actor, play.target)
            play.do(
                harm_actions.stimpack(
                    encounter=play.id, target=play.draft.target, actor=giver.id if giver else None
                )
            )

    def _partner(self) -> str | None:
        target = self._play.target
        return (
            next((partner.id for partner in groups.partners(self._play.fight, target)), None)
            if target
            else None
        )

    def _merge(self) -> None:
        play = self._play
        if partner := self._partner():
            play.do(positions.merge(encounter=play.id, target=play.draft.target, joining=partner))
