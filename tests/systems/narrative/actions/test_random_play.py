"""Whatever a GM does, undoes and redoes, the fight stays sound."""

import shutil
from collections import Counter

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from gmtool.core.posts import PostFormat
from gmtool.core.refusals import Refused
from gmtool.systems import installed
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.text.posts import post
from gmtool.workspace.workspace import Workspace
from tests.support.random_play import FIGHT, plays, step
from tests.support.table import Table


class RandomFight(RuleBasedStateMachine):
    def __init__(self, database):
        super().__init__()
        self.workspace = Workspace(database, installed())
        self.table = Table(self.workspace, self.workspace.campaigns.add_samples()[0][0].campaign.id)
        self.past, self.future = [], []

    def teardown(self):
        self.workspace.close()

    @property
    def fight(self):
        return self.table.fight(FIGHT)

    def perform(self, action, args):
        before, last = self.fight, self.workspace.to_undo(self.table.id)
        try:
            self.table.do(action, encounter=FIGHT, **args)
        except Refused:
            assert self.fight == before
            return

        now = self.workspace.to_undo(self.table.id)
        if now != last:
            self.future.clear()
            self.past += [before] if now.id != last.id else []

    @initialize(initiative=st.sampled_from(["slots", "blocks"]))
    def start(self, initiative):
        self.table.do("campaign.configure", options={"initiative": initiative})
        self.table.do("encounter.start", encounter=FIGHT)

    @precondition(lambda self: self.fight.fighters)
    @rule(data=st.data())
    def play(self, data):
        who = st.sampled_from([fighter.name for fighter in self.fight.fighters])
        roster = st.one_of(
            step("add", adversaries=st.just([{"adversary": "Tollmen", "count": 2}])),
            step("hide", target=who, hidden=st.booleans()),
            step("split", target=who, count=st.integers(0, 2)),
            step("merge", target=who, joining=who),
            step("initiative", target=who, result=st.sampled_from(["0", "9s"])),
            st.one_of(step("end"), step("start"), step("reset")),
        )
        for _ in range(3):
            self.perform(*data.draw(plays(who) if data.draw(st.booleans()) else roster))

    @rule(times=st.integers(1, 4))
    def next_turn(self, times):
        for _ in range(times):
            before = self.fight
            self.perform("encounter.next", {})
            self.check_the_passing_of_a_turn(before, self.fight)

    def check_the_passing_of_a_turn(self, before, after):
        assert after.encounter.round - before.encounter.round in (0, 1)
        if after != before and after.acting:
            assert not after.acting.is_out and not after.acting.combatant.acted

        left = {
            effect.id: effect.turns
            for fighter in before.fighters
            for effect in fighter.combatant.effects
            if effect.turns
        }
        for effect in (
            effect
            for fighter in after.fighters
            for effect in fighter.combatant.effects
            if effect.id in left
        ):
            assert left[effect.id] - effect.turns in (0, 1)

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.future.append(self.fight)
        self.table.undo()
        assert self.fight == self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.past.append(self.fight)
        self.table.redo()
        assert self.fight == self.future.pop()

    @invariant()
    def everyone_is_within_bounds(self):
        fight = self.fight
        assert len({fighter.name for fighter in fight.fighters}) == len(fight.encounter.combatants)
        for fighter in fight.fighters:
            assert 0 <= fighter.standing <= fighter.size and fighter.profile.wounds <= 2 * max(
                fighter.wound_threshold, 20
            )
            assert fighter.combatant.turn.manoeuvres <= 2

    @invariant()
    def everyone_has_a_slot_and_the_turn_is_somewhere(self):
        fight = self.fight
        if fight.is_running:
            owned = Counter(slot.side for slot in fight.encounter.slots)
            assert owned >= Counter(fighter.side for fighter in fight.fighters)
            assert fight.encounter.slot or all(fighter.is_out for fighter in fight.fighters)

    @invariant()
    def the_hidden_are_not_in_the_players_view(self):
        fight = self.fight
        view = players_view(fight)
        assert {seen.id for seen in view.everyone} == {
            fighter.id for fighter in fight.fighters if not fighter.combatant.hidden
        }
        assert post(view, PostFormat.BBCODE)


def test_no_run_of_actions_undos_and_redos_breaks_an_invariant(empty_database, tmp_path):
    run_state_machine_as_test(
        lambda: RandomFight(shutil.copy(empty_database, tmp_path / "random.db")),
        settings=settings(
            max_examples=30,
            phases=[Phase.generate],
            stateful_step_count=25,
            suppress_health_check=list(HealthCheck),
        ),
    )
