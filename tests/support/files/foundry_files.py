"""Invented actors and items, in the shapes of Foundry's Genesys and StarWarsFFG systems."""

import json

SCORES = {"brawn": 3, "agility": 2, "intellect": 2, "cunning": 2, "willpower": 2, "presence": 2}
SOLD = {"rarity": 2, "encumbrance": 1, "price": 30, "quantity": 1, "damage": "undamaged"}


def item(name, kind, **system):
    return {"_id": f"item{name}", "name": name, "type": kind, "system": system, "effects": []}


def actor(name, kind, system, items=(), effects=(), system_id="genesys"):
    stats = {"systemId": system_id, "exportSource": {"uuid": f"Actor.actor{name}"}}
    whole = {"name": name, "type": kind, "system": system, "_stats": stats}
    return whole | {"items": list(items), "effects": list(effects)}


def effect(key, value, mode=2, **more):
    return {"name": "Charm", "changes": [{"key": key, "mode": mode, "value": value}]} | more


def lines(*documents):
    return "\n".join(map(json.dumps, documents)) + "\n"


def skill(name, rank, characteristic="brawn", career=False):
    return item(name, "skill", rank=rank, characteristic=characteristic, career=career)


def talent(name, tier=1, rank=1, ranked="no", description=""):
    activation = {"type": "active", "detail": "incidental, out of turn"}
    values = {"tier": tier, "rank": rank, "ranked": ranked, "description": description}
    return item(name, "talent", activation=activation, **values)


def oar(**changes):
    qualities = [{"name": "knockdown", "rating": 1}, {"name": "disorient", "rating": 2}]
    values = {"baseDamage": 2, "damageCharacteristic": "brawn", "critical": 4, "range": "engaged"}
    held = {"skills": ["Brawl", "Melee"], "qualities": qualities, "state": "equipped"}
    return item("Oar", "weapon", **SOLD | values | held | changes)


def oilskin(**changes):
    return item(
        "Oilskin", "armor", **SOLD | {"soak": 1, "defense": 1, "state": "equipped"} | changes
    )


def paid(amount, kind, **data):
    return {"amount": amount, "type": kind, "data": data}


def ferrywoman(*more, journal=(), effects=(), **changes):
    """Soak 4, thresholds 13 and 13, and 45 of her 120 XP left."""
    entries = [
        paid(100, "Starting"),
        paid(-30, "Characteristic", characteristic="brawn", rank=3),
        paid(-10, "Skill", name="Melee", rank=2),
        paid(-5, "NewTalent", name="Grit", id="itemGrit", tier=1, rank=1),
        paid(20, "Award", reason="The flood"),
        paid(-30, "Ritual", name="A boat’s blessing"),
        *journal,
    ]
    system = {
        "characteristics": SCORES,
        "soak": 0,
        "defense": {"melee": 0, "ranged": 0},
        "wounds": {"value": 4, "max": 13},
        "strain": {"value": 1, "max": 12},
        "currency": 75,
        "notes": "<p>Born on a <strong>barge</strong>.</p>",
        "motivations": {"fear": {"name": "Geese", "description": "<p>They hiss.</p>"}},
        "experienceJournal": {"entries": entries},
    }
    start = {"woundThreshold": 10, "strainThreshold": 10, "startingXP": 100}
    items = [
        item("Riverborn", "archetype", characteristics=SCORES | {"brawn": 2}, **start),
        item("Pilot", "career", careerSkills=[], selectedSkillIDs=[]),
        skill("Melee", 2, career=True),
        skill("Eel Lore", 0, "cunning"),
        talent("Grit", ranked="yes"),
        oar(),
        oilskin(),
        *more,
    ]
    grit = effect("system.strain.max", "1", origin="Actor.x.Item.itemGrit")
    return actor("Ola", "character", system | changes, items, [grit, *effects])


def toll_keeper(*more, kind="rival", name="Toll Keeper", **changes):
    wounds = {"value": 0, "threshold": 4} if kind == "minion" else {"value": 0, "max": 11}
    system = {"characteristics": SCORES, "soak": 4, "wounds": wounds, "strain": {"max": 9}}
    items = [skill("Melee", 0 if kind == "minion" else 2), oar(), oilskin(), *more]
    return actor(name, kind, system | changes, items)


def barge():
    figures = {"silhouette": 3, "speed": 2, "handling": -1, "defense": 1, "armor": 1}
    tracks = {"hullTrauma": {"value": 2, "max": 15}, "systemStrain": {"value": 0, "max": 8}}
    crew = {"roles": [{"name": "Helm", "skills": ["Operating"]}], "passengers": {"threshold": 6}}
    arcs = {"fore": True, "aft": False}
    values = {"baseDamage": 2, "critical": 3, "range": "long", "skills": ["Gunnery"]}
    gun = item("Harpoon", "vehicleWeapon", firingArc=arcs, **values)
    return actor("Barge", "vehicle", figures | tracks | crew, [gun, oar()])


def wrapped(**values):
    return {key: {"value": value} for key, value in values.items()}


def modifiers(*rows):
    keys = ("modtype", "mod", "value")
    return {f"attr{n}": dict(zip(keys, row, strict=True)) for n, row in enumerate(rows)}


def carbine():
    pierce = item("Pierce Quality", "itemmodifier", rank=2)
    more = item(
        "Hotter", "itemmodifier", active=True, attributes=modifiers(("Weapon Stat", "damage", 1))
    )
    barrel = item("Long Barrel", "itemattachment", itemmodifier=[more], **wrapped(hardpoints=1))
    values = wrapped(skill="Ranged: Heavy", damage=8, crit=3, range="Medium", hardpoints=3)
    extras = {"itemmodifier": [pierce], "itemattachment": [barrel]}
    special = wrapped(special="<p>Stun setting, Pierce 2</p>")
    return item("Carbine", "weapon", equippable={"equipped": True}, **values | extras | special)


def spacer(kind="character", *more, effects=(), **changes):
    """An actor of StarWarsFFG, with soak 4 and thresholds 14 and 12."""
    stats = {
        "wounds": {"value": 3, "max": 14},
        "strain": {"value": 0, "max": 12},
        "defence": {"melee": 0, "ranged": 1},
        **wrapped(soak=4, credits="1,250"),
    }
    skills = {
        "Ranged: Heavy": {"rank": 2, "characteristic": "Agility", "careerskill": True},
        "Athletics ": {"rank": 0, "characteristic": "Brawn", "groupskill": True},
        "Lightsaber": {"rank": 0, "characteristic": "Brawn"},
    }
    system = {
        "characteristics": wrapped(**{key.title(): score for key, score in SCORES.items()}),
        "stats": stats,
        "skills": skills,
        "biography": "<p>Adds [BO] to haggling.</p>",
    }
    if kind == "character":
        system |= {"experience": {"total": 150, "available": 20}, **wrapped(obligation=10)}
    return actor("Vess", kind, system | changes, [carbine(), *more], effects, "starwarsffg")


def tree():
    boxes = {
        "talent0": {"name": "Toughened", "isRanked": True, "islearned": True},
        "talent1": {"name": "Quick Draw", "islearned": False},
        "talent4": {"name": "Grit", "isRanked": "true", "links-top-1": True},
        "talent5": {},
    }
    return item("Hauler", "specialization", talents=boxes, careerSkills={"careerSkill0": "Cool"})


def power():
    boxes = {
        "upgrade0": {"name": "Range", "cost": 5, "islearned": True, "links-top-1": True},
        "upgrade1": {"name": "Strength", "cost": 10, "size": "triple"},
        "upgrade2": {"name": "Hidden", "visible": False},
    }
    return item("Move", "forcepower", upgrades=boxes, base_cost=10, description="Shifts things.")


def pack():
    """Something of every kind, a line for each."""
    actors = (ferrywoman(), toll_keeper(), barge(), spacer("character", tree(), power()))
    return lines(*actors, oar(), oilskin(), talent("Wary"), carbine(), tree(), power())
