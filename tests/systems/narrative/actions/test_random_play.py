"""Whatever a GM does, undoes and redoes, the fight stays sound."""

import shutil
from collections import Counter

import pytest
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
from gmtool.systems.narrative.rules.combat.vehicles.crews import role_of
from gmtool.systems.narrative.rules.options import PRESETS
from gmtool.systems.narrative.rules.vehicles.parts import Role
from gmtool.systems.narrative.text.posts import post
from gmtool.workspace.workspace import Workspace
from tests.support import bouts
from tests.support.bouts import RIFLE
from tests.support.depth import DEPTH
from tests.support.dogfights import HULK, Dogfight
from tests.support.random_play import FIGHT, crew_plays, plays, step
from tests.support.table import Table


class RandomFight(RuleBasedStateMachine):
    name = FIGHT

    def __init__(self, database):
        super().__init__()
        self.workspace = Workspace(database, installed())
        self.table = self.laid()
        self.past, self.future = [], []
        self.was_overruled = False

    def laid(self):
        return Table(self.workspace, self.workspace.campaigns.add_samples()[0][0].campaign.id)

    def teardown(self):
        self.workspace.close()

    @property
    def fight(self):
        return self.table.fight(self.name)

    def perform(self, action, args, force=False):
        before, last = self.fight, self.workspace.to_undo(self.table.id)
        try:
            self.table.do(action, encounter=self.name, force=force, **args)
        except Refused:
            assert self.fight == before
            return

        self.was_overruled |= force
        now = self.workspace.to_undo(self.table.id)
        if now != last:
            self.future.clear()
            self.past += [before] if now.id != last.id else []

    @initialize(initiative=st.sampled_from(["slots", "blocks"]), style=st.sampled_from(PRESETS))
    def start(self, initiative, style):
        self.table.do("campaign.configure", options=style.options | {"initiative": initiative})
        self.table.do("encounter.start", encounter=self.name)

    @precondition(lambda self: self.fight.fighters)
    @rule(data=st.data())
    def play(self, data):
        who = st.sampled_from([fighter.name for fighter in self.fight.everyone])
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
        assert len({fighter.name for fighter in fight.everyone}) == len(fight.encounter.combatants)
        for fighter in fight.everyone:
            assert 0 <= fighter.standing <= fighter.size and fighter.profile.wounds <= 2 * max(
                fighter.wound_threshold, 20
            )
            assert fighter.combatant.turn.manoeuvres <= 2 or self.was_overruled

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
            fighter.id for fighter in fight.everyone if not fighter.combatant.hidden
        }
        assert post(view, PostFormat.BBCODE)


class RandomDogfight(RandomFight):
    """The party's ship against a group of craft and a large ship, with a foe on foot."""

    name = bouts.FIGHT

    def __init__(self, database, rule_set):
        self.rule_set = rule_set
        super().__init__(database)

    def laid(self):
        table = Table(self.workspace, self.workspace.campaigns.create("Test", self.rule_set).id)
        fight = Dogfight(table, darts=3, starts=False)
        table.create("vehicle", "Hulk", **HULK)
        table.create("adversary", "Tollmen", tier="minion", wound_threshold=5, weapons=[RIFLE])
        fight.do("add", vehicles=[{"vehicle": "Hulk"}], adversaries=[{"adversary": "Tollmen"}])
        return table

    @precondition(lambda self: self.fight.vehicles)
    @rule(data=st.data(), force=st.booleans())
    def fly(self, data, force):
        for _ in range(6):
            who = st.sampled_from([fighter.name for fighter in self.fight.everyone])
            craft = st.sampled_from([craft.name for craft in self.fight.vehicles])
            self.perform(*data.draw(crew_plays(who, craft)), force)

    @rule(data=st.data())
    def change_the_fleet(self, data):
        craft = st.sampled_from([craft.name for craft in self.fight.vehicles] or ["nothing"])
        arriving = st.fixed_dictionaries(
            {
                "vehicle": st.sampled_from(["Dart", "Hulk", "Mule"]),
                "count": st.integers(1, 2),
                "hidden": st.booleans(),
            }
        )
        changes = st.one_of(
            step("add", vehicles=st.tuples(arriving)),
            step("board", vehicle=craft),
            step("remove", target=craft),
            step("hide", target=craft, hidden=st.booleans()),
            step("split", target=craft, count=st.just(1)),
            step("merge", target=craft, joining=craft),
            step("resize", sizes=st.dictionaries(craft, st.just(4), min_size=1, max_size=1)),
            step("damage", target=craft, amount=st.integers(5, 30)),
            step("critical", target=craft, roll=st.integers(1, 100), bonus=st.just(60)),
        )
        people = {fighter.id for fighter in self.fight.fighters}
        action, args = data.draw(changes)
        self.perform(action, args)
        assert action == "encounter.merge" or people <= {one.id for one in self.fight.fighters}

    @invariant()
    def everyone_aboard_has_a_vehicle_with_one_pilot_at_most(self):
        fight = self.fight
        aboard = [fighter for fighter in fight.everyone if fighter.combatant.berth]
        assert all(member.craft.is_vehicle and not member.is_vehicle for member in aboard)
        pilots = Counter(member.craft.id for member in aboard if role_of(member) is Role.PILOT)
        assert max(pilots.values(), default=0) <= 1

    @invariant()
    def vehicles_take_no_turns_and_hide_with_their_crews(self):
        fight = self.fight
        slots = fight.encounter.slots
        holders = {key for slot in slots for key in (slot.owner, slot.claimed_by)}
        for craft in fight.vehicles:
            assert craft.id not in holders
            if craft.combatant.hidden:
                assert all(member.combatant.hidden for member in fight.crew_of(craft))

    @invariant()
    def the_pilots_of_a_group_are_as_many_as_its_craft_at_most(self):
        for member in self.fight.fighters:
            if member.came_with_its_craft and member.craft.profile.is_minion:
                assert member.standing <= member.craft.standing


@pytest.mark.parametrize("rule_set", ["star-wars", "genesys"])
def test_no_run_of_actions_among_vehicles_breaks_an_invariant(empty_database, tmp_path, rule_set):
    run_state_machine_as_test(
        lambda: RandomDogfight(shutil.copy(empty_database, tmp_path / "random.db"), rule_set),
        settings=settings(
            max_examples=3 * DEPTH,
            phases=[Phase.generate],
            stateful_step_count=20,
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_no_run_of_actions_undos_and_redos_breaks_an_invariant(empty_database, tmp_path):
    run_state_machine_as_test(
        lambda: RandomFight(shutil.copy(empty_database, tmp_path / "random.db")),
        settings=settings(
            max_examples=6 * DEPTH,
            phases=[Phase.generate],
            stateful_step_count=25,
            suppress_health_check=list(HealthCheck),
        ),
    )
