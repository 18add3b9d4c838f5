"""Characters built from the entries that come with gmtool."""


def trooper(table, name="Ada", xp=0, finished=True):
    """Star Wars. 2 in everything, thresholds of 10 before them, and 105 XP."""
    _start(table, name, "Human", "Trooper")
    table.do("character.specialization", character=name, specialization="Breacher")
    return _finish(table, name, xp, finished)


def sellsword(table, name="Ada", xp=0, finished=True):
    """Genesys, with the same figures."""
    _start(table, name, "Wanderer", "Sellsword")
    return _finish(table, name, xp, finished)


def _start(table, name, species, career):
    table.create("character", name, creating=True)
    table.do("character.species", character=name, species=species)
    table.do("character.career", character=name, career=career)


def _finish(table, name, xp, finished):
    table.do("character.creating", character=name, creating=not finished)
    if xp:
        table.do("xp.award", amount=xp, characters=[name])
    return name
