"""Random things for a GM to do in the sample fight."""

from hypothesis import strategies as st

FIGHT = "Toll at Gull Bridge"
RESULTS = ["0", "1s", "3s 4a", "2s 1tr 3a", "2f 3t", "1s 1d 2t", "4a"]
SPENDS = [
    "critical",
    "boost-next",
    "boost-ally",
    "strain",
    "setback-target",
    "burn",
    "fall",
    "manoeuvre",
    "foe-manoeuvre",
    "expose",
]
EFFECTS = ["Disoriented 2", "Burning 5 2", "Smoke :setback: 1", "Slowed", "Staggered 1", "Prone"]


def step(action, **args):
    return st.tuples(
        st.just(action if "." in action else f"encounter.{action}"), st.fixed_dictionaries(args)
    )


def plays(who):
    """`who` draws a combatant."""
    one_of, number = st.sampled_from, st.integers
    spend = st.dictionaries(one_of(SPENDS), st.just(1), max_size=1)
    return st.one_of(
        step("attack", attacker=who, target=who, result=one_of(RESULTS), spend=spend),
        step("check.make", actor=who, skill=st.just("cool"), result=one_of(RESULTS)),
        step("manoeuvre", actor=who, target=who, manoeuvre=one_of(["aim", "cover", "closer"])),
        step("damage", target=who, amount=number(0, 25), strain=st.booleans()),
        step("heal", target=who, wounds=number(1, 20)),
        step("critical", target=who, roll=number(1, 100), bonus=one_of([0, 50])),
        step("effect", target=who, effect=one_of(EFFECTS)),
        step("claim", target=who),
        step("skip", target=who),
        step("flee", target=who, fled=st.booleans()),
        step("defect", target=who),
        step("remove", target=who),
        step("posted"),
    )
