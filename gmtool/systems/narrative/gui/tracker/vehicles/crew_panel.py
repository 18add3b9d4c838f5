"""The tracker's panel for a crew action that needs a check."""

from gmtool.core import markup
from gmtool.core.messages import Argument
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type
from gmtool.gui.widgets.buttons import bind
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.layouts import row
from gmtool.gui.widgets.rich_text import RichLabel
from gmtool.gui.widgets.segments import Segments
from gmtool.systems.narrative.actions.vehicles import crew as crew_actions
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.gui.tracker.panels.attempt_panel import AttemptPanel
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.vehicles.zones import ZoneChooser
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.vehicles.action_ids import ActionId
from gmtool.systems.narrative.rules.combat.vehicles.crew_actions import checks_for, repairable
from gmtool.systems.narrative.rules.combat.vehicles.crew_checks import CrewCheck, skill_for
from gmtool.systems.narrative.rules.combat.vehicles.shields import defences
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.vehicles.parts import Arc
from gmtool.systems.narrative.text import wording


class CrewPanel(AttemptPanel):
    """Prepares a crew action: its skill, and any zone, terrain or critical hit."""

    action = crew_actions.act

    def __init__(self, play: Play) -> None:
        super().__init__(play, tr("Crew"))
        self.what: Choice[str] = Choice(tr("Crew action"))
        self.skill: Choice[str] = Choice(tr("Skill"))
        self.injury: Choice[str] = Choice(tr("Critical hit"))
        self.zone = ZoneChooser()
        self.terrain = Segments(
            tr("Terrain"), enumerate((tr("Open"), tr("Rough"), tr("Tight"), tr("Deadly")))
        )
        self._does = RichLabel(glyph, Type.SMALL, muted=True)
        choices = row((self.what, 3), (self.skill, 2), spacing=theme.TIGHT)
        self.lay_out(choices, self._does, self.injury, self.zone, self.terrain)

        self.what.chosen.connect(lambda key: play.revise(play.draft.for_the_crew(key)))
        self.skill.chosen.connect(lambda key: self._revise(skill=key))
        self.injury.chosen.connect(lambda key: self._revise(injury=key))
        self.zone.chosen.connect(lambda zone: self._revise(zone=Arc(zone)))
        self.terrain.chosen.connect(lambda level: self._revise(terrain=level))
        bind(self, "J", self.what.showPopup)
        bind(self, "Left", lambda: self._step_along(-1))
        bind(self, "Right", lambda: self._step_along(1))

    def show_controls(self, attempt: Attempt) -> None:
        assert isinstance(attempt, CrewCheck)
        task, fight = attempt.task, attempt.fight
        action = task.action
        offered = checks_for(fight, task.member, self.play.target)
        self.what.offer(((other.id, str(other.name)) for other in offered), action.id)
        self._does.show_blocks(markup.parse(str(action.text_in(fight.rule_set)), glyph))

        skills = [skill_for(task, option) for option in action.checks_in(fight.rule_set)]
        names = ((key, str(task.member.profile.skill(key).label)) for key in skills)
        self.skill.offer(names, attempt.skill_id)
        self.skill.setVisible(len(skills) > 1)

        hits = repairable(fight, task.craft) if action.id is ActionId.REPAIR else []
        self.injury.offer(
            ((hit.id, str(hit.label)) for hit in hits), task.injury.id if task.injury else None
        )
        self.injury.setVisible(len(hits) > 1)
        self.zone.show_zones(defences(fight, task.zoned) if action.has_zone else {}, task.zone)
        self.terrain.setVisible(action.has_terrain)
        self.terrain.set_value(task.terrain)

        self.show_target(task.other is not None)
        if task.other:
            self.target.offer(((craft.id, craft.name) for craft in fight.vehicles), task.other.id)

    def verdict(self, attempt: Attempt, result: Symbols) -> Argument:
        return wording.verdict(result, is_check=True)

    def _revise(self, **changes: object) -> None:
        self.play.revise(crew=self.play.draft.crew.but(**changes))

    def _step_along(self, step: int) -> None:
        for choices in (self.zone, self.terrain):
            if choices.isVisible():
                choices.step(step)
