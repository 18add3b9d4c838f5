"""Any run of awards, purchases and refunds keeps a character and its ledger in agreement.

The test keeps books of its own, with the costs and the rules of trees and pyramids written afresh.
"""

from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.core.models import new_id
from gmtool.core.refusals import Refused
from gmtool.systems.narrative.rules.advancement import refunds
from gmtool.systems.narrative.rules.characters.statement import statement
from tests.support.builds import sellsword, trooper
from tests.support.depth import DEPTH
from tests.support.table import Table

SKILLS = {"melee": True, "athletics": True, "charm": False}
TALENTS = [
    "Grit",
    "Toughened",
    "Pack Mule",
    "Light Sleeper",
    "Two on One",
    "Parade Voice",
    "Rested Barrel",
]
MOVES = st.one_of(
    st.tuples(st.just("award"), st.integers(1, 40)),
    st.tuples(st.just("skill"), st.sampled_from(list(SKILLS))),
    st.tuples(st.just("characteristic"), st.sampled_from(["brawn", "willpower"])),
    st.tuples(st.just("talent"), st.sampled_from(TALENTS)),
    st.tuples(st.just("talent"), st.sampled_from(TALENTS[:2])),
    st.tuples(st.just("refund"), st.integers(0, 99)),
    st.tuples(st.just("finish"), st.none()),
)


def make(table, books, kind, what):
    if kind == "award":
        table.do("xp.award", amount=what)
        books[table.sheet("Ada").lines[-1].id] = (kind, what, -what)
    elif kind == "finish":
        table.do("character.creating", character="Ada", creating=False)
    elif kind == "refund" and books:
        line = list(books)[what % len(books)]
        table.do("xp.refund", character="Ada", line=line)
        del books[line]
    elif kind != "refund":
        result = table.buy("Ada", kind, what).result
        books[result["line"]] = (kind, what, result["cost"])


def check(sheet, books):
    held = Counter(what for _, what, _ in books.values())
    paid = {what: sum(xp for _, other, xp in books.values() if other == what) for what in held}

    assert sheet.xp.available == 105 - sum(xp for _, _, xp in books.values()) >= 0
    assert statement(sheet)[-1].balance == sheet.xp.available
    for skill, is_career in SKILLS.items():
        assert sheet.rank(skill) == held[skill] <= 5
        assert paid.get(skill, 0) == sum(
            5 * rank + 5 * (not is_career) for rank in range(1, held[skill] + 1)
        )
    assert paid.get("brawn", 0) == sum(10 * value for value in range(3, 3 + held["brawn"]))

    assert sheet.soak == sheet.characteristics.brawn == 2 + held["brawn"]
    assert sheet.wound_threshold == 12 + held["brawn"] + 2 * held["Toughened"]
    assert sheet.strain_threshold == 12 + held["willpower"] + held["Grit"]
    assert {talent.name: talent.times for talent in sheet.talents} == {
        name: held[name] for name in TALENTS if held[name]
    }

    talents = [line for line in sheet.lines if line.talent]
    if not sheet.specializations:
        tiers = Counter(line.xp // 5 for line in talents)
        assert all(tiers[tier - 1] > count for tier, count in tiers.items() if tier > 1)
        return

    spots = {line.spot for line in talents}
    joined = {spot for spot in spots if spot[0] == 0}
    for _ in spots:
        joined |= {
            end for link in sheet.specializations[0].links() if joined & {*link} for end in link
        } & spots
    assert joined == spots
    assert all(line.xp == 5 + 5 * line.spot[0] for line in talents)


@pytest.mark.parametrize(("rule_set", "build"), [("star-wars", trooper), ("genesys", sellsword)])
@settings(max_examples=6 * DEPTH, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(moves=st.lists(MOVES, min_size=15, max_size=40))
def test_ledger_and_character_agree_after_every_move(workspace, rule_set, build, moves):
    table = Table(workspace, workspace.campaigns.create(new_id(), rule_set).id)
    build(table, finished=False)
    fresh, books = table.character("Ada"), {}

    for kind, what in moves:
        before = table.character("Ada")
        try:
            make(table, books, kind, what)
        except Refused:
            assert table.character("Ada") == before
        check(table.sheet("Ada"), books)

    # In some order, everything can be taken back.
    for _ in list(books):
        sheet = table.sheet("Ada")
        free = (
            line
            for line in sheet.lines
            if line.id in books and not any(refunds.objections(sheet, line, ()))
        )
        table.do("xp.refund", character="Ada", line=next(free).id)
    assert table.character("Ada").but(creating=True) == fresh
