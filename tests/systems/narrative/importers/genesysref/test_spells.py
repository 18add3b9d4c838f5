"""Spells from GenesysRef, and the spells that stat blocks give."""

from gmtool.core.translation import set_language
from gmtool.systems.narrative.actions.magic.casting import spells_on_offer
from gmtool.systems.narrative.rules.library.entries import GearEntry, SpellEntry
from gmtool.systems.narrative.rules.magic.casters import printed_spells
from gmtool.systems.narrative.rules.magic.formulas import favourite_formulas
from gmtool.systems.narrative.rules.magic.implements import carried_by
from gmtool.systems.narrative.rules.magic.known_spells import known_spells
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from tests.support.casters import Coven, skills

ATTACK = {
    "name": "Attack",
    "difficulty": "average",
    "range": "Short",
    "skills": [{"name": "arcana"}, "Divine"],
    "structured": ["Throw something {@b hot}."],
    "additionalEffects": [
        {"name": "Fire", "difficultyMod": 2, "description": ["It burns."]},
        {"name": "Glitter (Divine Only)", "description": ["May be added multiple times."]},
    ],
}


def test_an_imported_spell_keeps_its_figures_and_gains_mechanics_by_name(genesys):
    coven = Coven(genesys)
    genesys.import_json({"_meta": {}, "spell": [ATTACK]})
    spell = genesys.view.find(SpellEntry, "Attack")
    glitter = spell.additions[1]
    assert (spell.text, glitter.skill, glitter.repeats) == (
        "Throw something **hot**.",
        "divine",
        True,
    )

    done = coven.cast("attack", "1s 2a", "burn", spend={"burn": 1})
    assert (done.result["pool"], coven.effects("Ogre")) == ("2y2g4p", ["Burning 2"])


def test_an_imported_spell_takes_the_place_of_its_spanish_namesake(genesys):
    set_language("es")
    genesys.library.import_json({"spell": [ATTACK]})
    spells = {spell.key: spell for spell in spells_on_offer(genesys.view)}
    attack = spells["attack"]

    assert (len(spells), attack.name, spells["curse"].name) == (11, "Ataque", "Maldición")
    assert (attack.text, attack.difficulty) == ("Throw something **hot**.", 2)
    assert [addition.name for addition in attack.additions] == ["Fuego", "Glitter"]


def test_a_broken_spell_is_reported_and_the_rest_arrive(genesys):
    nameless = ATTACK | {"name": "Odd", "additionalEffects": [{"difficultyMod": 1}]}
    vague = {"name": "Vague", "difficulty": "tricky"}
    report = genesys.import_json({"spell": [nameless, vague, ATTACK]})

    assert [entry.name for entry in genesys.view.entries(SpellEntry)] == ["Attack", "Vague"]
    assert (len(report.skipped), len(report.warnings)) == (1, 1)


def test_a_stat_blocks_spell_is_cast_with_its_final_figures(genesys):
    text = (
        "Pick a foe at medium range and make a :hard: Primal check. It does 6 damage +1 for each "
        ":success:, with Pierce 2 and a Critical Rating of 3."
    )
    witch = {"skills": skills(primal=2), "abilities": [{"name": "Spells: Thorn", "text": text}]}
    coven = Coven(genesys, it=witch | {"gear": "Ash staff: a magic one"}, her={"soak": 2})
    coven.next()
    done = coven.cast("Thorn", "1s", caster="Ogre", target="Ada")

    assert (done.result["pool"], coven.harm("Ada")) == ("2y3p", (7, 0))
    assert [implement.kind for implement in carried_by(coven["Ogre"].profile)] == ["staff"]


def test_every_real_spell_and_addition_is_known(genesys, samples):
    genesys.library.import_files(samples / "genesysref-vehicles-spells")
    spells = spells_on_offer(genesys.view)

    def figures(spell):
        additions = {(each.key, each.cost, each.skill, each.repeats) for each in spell.additions}
        return spell.difficulty, spell.range, set(spell.skills), spell.concentration, additions

    assert len(genesys.library.view.listed(SpellEntry)) == 11
    assert all(entry.origin for entry in genesys.library.view.all_listed(SpellEntry))
    assert {spell.key: figures(spell) for spell in spells} == {
        key: figures(spell) for key, spell in known_spells().items()
    }


def test_the_six_real_implements_work_when_carried(genesys, samples):
    genesys.library.import_files(samples / "genesysref")
    genesys.create("character", "Ada")
    for entry in genesys.library.view.all_listed(GearEntry):
        genesys.do("character.equip", character="Ada", kind="gear", name=entry.id)

    kinds = sorted(implement.kind for implement in carried_by(genesys.sheet("Ada")))
    assert kinds == ["circlet", "icon", "orb", "ring", "staff", "wand"]


def test_every_spell_of_the_real_adversaries_can_be_cast(genesys, samples):
    genesys.import_files(samples / "swa-genesys", samples / "genesysref")
    genesys.create("character", "Ada", wound_threshold=999)
    casters = [foe for foe in genesys.view.all(Adversary) if printed_spells(foe)]

    for foe in casters:
        titled = [ability for ability in foe.abilities if ability.name.startswith("Spells:")]
        assert len(printed_spells(foe)) == len(titled)

        genesys.do("encounter.new", name=foe.id, party=True, adversaries=[{"adversary": foe.id}])
        fight = {
            "encounter": genesys.fight(foe.id).encounter.id,
            "caster": foe.name,
            "target": "Ada",
        }
        for formula in favourite_formulas(foe):
            done = genesys.do("spell.cast", spell=formula.name, result="2s", **fight)
            assert done.result["difficulty"] == formula.spell.difficulty
    assert len(casters) >= 19
