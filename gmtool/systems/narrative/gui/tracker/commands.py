"""The tracker's less frequent commands, each with a key and a place in its menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmtool.core.translation import tr
from gmtool.gui.tracker.commands import Command, CommandMenu
from gmtool.systems.narrative.gui.tracker.harm_bar import HarmBar, Prompt
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.turn_bar import TurnBar
from gmtool.systems.narrative.rules.combat import groups
from gmtool.systems.narrative.rules.combat.encounters import Status
from gmtool.systems.narrative.rules.combat.manoeuvres import Manoeuvre, doser, unprepared


class Commands(CommandMenu):
    def __init__(self, owner: QWidget, play: Play, harm: HarmBar, turn: TurnBar) -> None:
        self._play = play

        def anywhere() -> object:
            return play.target

        def in_a_fight() -> object:
            return play.target and not play.fight.is_scene

        def running() -> object:
            return play.fight.is_running

        def unready() -> object:
            return running() and play.actor and unprepared(play.actor)

        def at_peace() -> object:
            return play.target and not play.fight.is_running

        def a_group() -> object:
            return play.target and play.target.standing > 1

        def begun() -> object:
            return play.fight.encounter.status is not Status.PREPARED

        def prepared() -> object:
            return not (begun() or play.fight.is_scene or play.fight.encounter.rehearsal)

        sections = (
            (
                Command(
                    tr("Recover strain"), "Shift+S", partial(harm.ask, Prompt.RECOVER), anywhere
                ),
                Command(tr("Stimpack or painkiller"), "Shift+H", self._dose, anywhere),
                Command(
                    tr("Reload and repair"),
                    "Shift+W",
                    partial(play.on_target, "encounter.rearm"),
                    anywhere,
                ),
            ),
            (
                Command(
                    tr("Move closer to the target"),
                    "Shift+Left",
                    partial(turn.take, Manoeuvre.CLOSER),
                    running,
                ),
                Command(
                    tr("Move away from the target"),
                    "Shift+Right",
                    partial(turn.take, Manoeuvre.AWAY),
                    running,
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
                    partial(play.on_target, "encounter.skip"),
                    running,
                ),
            ),
            (
                Command(
                    tr("Hide, or reveal"),
                    "Shift+V",
                    partial(self._flip, "encounter.hide", "hidden"),
                    in_a_fight,
                ),
                Command(
                    tr("Flee, or come back"),
                    "Shift+F",
                    partial(self._flip, "encounter.flee", "fled"),
                    in_a_fight,
                ),
                Command(
                    tr("Change sides"),
                    "Shift+C",
                    partial(play.on_target, "encounter.defect"),
                    in_a_fight,
                ),
                Command(tr("Split the group"), "G", partial(harm.ask, Prompt.SPLIT), a_group),
                Command(tr("Merge with its like"), "Shift+G", self._merge, self._partner),
                Command(
                    tr("Remove from the fight"),
                    "Del",
                    partial(play.on_target, "encounter.remove"),
                    in_a_fight,
                ),
            ),
            (
                Command(
                    tr("The party recovers strain"),
                    "Ctrl+Shift+S",
                    partial(play.do, "party.recover"),
                    at_peace,
                ),
                Command(
                    tr("The party rests"), "Ctrl+Shift+H", partial(play.do, "party.rest"), at_peace
                ),
                Command(tr("End the fight"), "Ctrl+E", partial(play.do, "encounter.end"), running),
                Command(
                    tr("Reset the fight"),
                    "Ctrl+Shift+E",
                    partial(play.do, "encounter.reset"),
                    begun,
                ),
                Command(tr("Rehearse"), "Ctrl+R", play.rehearse, prepared),
            ),
        )
        super().__init__(owner, sections)

    def _flip(self, action: str, field: str) -> None:
        if target := self._play.target:
            self._play.on_target(action, **{field: not getattr(target.combatant, field)})

    def _dose(self) -> None:
        play = self._play
        if play.target:
            giver = doser(play.fight, play.actor, play.target)
            play.on_target("encounter.stimpack", actor=giver.id if giver else None)

    def _partner(self) -> str | None:
        target = self._play.target
        return (
            next((partner.id for partner in groups.partners(self._play.fight, target)), None)
            if target
            else None
        )

    def _merge(self) -> None:
        self._play.on_target("encounter.merge", joining=self._partner())
