"""An invented character, in the shapes that the Hyperdrive generator saves."""

NAMES = ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence")


def talent(key, name, count=0, **data):
    return {"key": key, "count": count, "data": {"Key": key, "Name": name, **data}}


def upgrade(key, name, power, count=0):
    return talent(key, name, count, Power=power, Description=f"Spend [FP] on {name}.")


def pistol(**changes):
    """Damage 5 and Pierce 1 of its own. The file's figures include its coil and both mods."""
    coil = {
        "Key": "COIL",
        "Name": "Eel coil",
        "Type": "Weapon",
        "HP": "1",
        "Price": "100",
        "BaseMods": [{"Key": "DAMADD", "Count": "1"}, {"Key": "DISORIENT", "Count": "2"}],
        "AddedMods": [{"Key": "DAMADD", "Count": "3"}, {"Key": "PIERCE", "Count": "1"}],
    }
    return {
        "Key": "REEDGUN",
        "Name": "Reed pistol",
        "SkillKey": "RANGLT",
        "Damage": 7,
        "Crit": "3",
        "RangeValue": "wrMedium",
        "HP": "2",
        "Price": 300,
        "Categories": "Pistol",
        "Qualities": [
            {"Key": "PIERCE", "Count": "2", "FromAttachment": "1"},
            {"Key": "DISORIENT", "Count": "2", "FromAttachment": True},
            {"Key": "PRICEHALF", "FromAttachment": True},
            {"MiscDesc": "It smells of eel."},
        ],
        "inventoryID": "REEDGUN_1",
        "Attachments": coil,
        "ModStates": {
            "REEDGUN_1-COIL-DAMADD": {"installed": [True, False], "failed": [False, True]},
            "REEDGUN_1-COIL-PIERCE": {"installed": [True], "failed": [False]},
        },
    } | changes


def ferrier(**changes):
    """Starts with 105 XP, has earned 50, and has spent 145."""
    down = [{"Down": "true"}] * 4
    tree = {
        "Key": "POLER",
        "Name": "Poler",
        "CareerSkills": ["Outer Rim", "Ranged (Light)"],
        "TalentRows": [
            {"Cost": "5", "Talents": ["TOUGH", "PARRY", "GRIT", "MUDSKIN"], "Directions": down},
            {"Cost": "10", "Talents": ["DEDI", "GRIT", "GRIT", "GRIT"]},
        ],
        "BoughtTalents": [[True, True, None, False], [True]],
    }
    training = {"SkillTraining": {"SkillCount": "1", "Requirement": {"SkillType": "Knowledge"}}}
    gifts = [
        {"Key": "DIVE", "Name": "Diver"},
        {"Key": "READ", "Name": "Reader", "StartingSkillTraining": training},
    ]
    return {
        "Name": "Ola",
        "Background": {"Text": "Born on a barge.", "Culture": {"Name": "River folk"}},
        "Obligations": {"Name": "Debt", "Toggle": True, "Starting": 10, "XP5": True, "Total": "15"},
        "Duties": [{"Name": "", "Toggle": False, "Starting": "", "Total": 0}],
        "Morality": {"Toggle": False, "Score": 50},
        "Motivations": [{"Motivation": {"Name": "Home"}, "Text": "The old weir."}],
        "Species": {
            "Key": "OTTER",
            "Name": "Otter",
            "StartingChars": dict.fromkeys(NAMES, "2"),
            "StartingAttrs": {"WoundThreshold": "10", "StrainThreshold": "10", "Experience": "100"},
            "SkillModifiers": {"Key": "ATHL", "RankStart": "1"},
            "OptionChoices": {"Key": "WAY", "Name": "Way", "Options": gifts, "Selected": "READ"},
            "SelectedSkills": ["Core Worlds"],
        },
        "Career": {
            "Key": "FERRY",
            "Name": "Ferrier",
            "CareerSkills": ["Athletics", "Cool"],
            "Specializations": ["POLER"],
            "Attributes": {"ForceRating": "1"},
        },
        "Specializations": [tree],
        "CareerRanks": ["Athletics"],
        "SpecRanks": ["Outer Rim"],
        "Characteristics": dict.fromkeys(NAMES, 2) | {"Brawn": 3, "Agility": 4},
        "Skills": [
            {"Key": "ATHL", "skill": "Athletics", "characteristic": "Brawn", "value": 1},
            {"Key": "OUT", "skill": "Outer Rim", "characteristic": "Intellect"},
            {"Key": "EEL", "skill": "Eeling", "characteristic": "Cunning", "value": "1"},
        ],
        "Dedications": {"Intellect": ["GONE"], "Agility": ["POLER"]},
        "ForcePowers": {
            "MOVE": {
                "0": [True],
                "1": [False, True, False],
                "2": [True, False],
                "PaidCosts": {"0-0": 10, "1-1": 10, "2-0": 20},
            }
        },
        "BoughtPowers": [
            upgrade("MOVEBASIC", "Move Basic Power", "Move", 1),
            upgrade("MOVESTRENGTH", "Strength", "Move", 2),
            upgrade("MOVERANGE", "Range", "Move"),
        ],
        "BoughtTalents": [
            talent("TOUGH", "Toughened", 1, Ranked="true", Attributes={"WoundThreshold": "2"}),
            talent("PARRY", "Parry", 1, Ranked="true"),
            talent("DEDI", "Dedication", 1, Ranked="true"),
            talent("GRIT", "Grit", Ranked="true", Attributes={"StrainThreshold": "1"}),
            talent("MUDSKIN", "Mud skin", Attributes={"SoakValue": "1"}, Description="Caked."),
        ],
        "Weapons": [pistol(), {"Key": "UNARMED", "Name": "Unarmed", "SkillKey": "BRAWL"}],
        "Armor": [{"Key": "OILSKIN", "Name": "Oilskin", "Soak": "1", "inventoryID": "OILSKIN_2"}],
        "Gear": {"Key": "ROPE", "Name": "Rope", "Quantity": 2, "Price": None},
        "Vehicles": [
            {"Key": "PUNT", "Name": "Punt", "Silhouette": "2", "Speed": "1", "Armor": "1"}
            | {"HullTrauma": "5", "SystemStrain": "4", "inventoryID": "PUNT_3"}
        ],
        "XP": 10,
        "EarnedXP": 50,
        "Credits": None,
        "WoundThreshold": 0,
        "Wounds": 15,
        "Strain": 12,
        "Soak": 4,
        "Defense": {"Ranged": 0, "Melee": 0},
        "ForceRating": 1,
    } | changes
