"""A sound file of each format, and a way to spoil it that random bytes can steer."""

import io
import json
import re
import zipfile

from openpyxl import Workbook

from tests.support.files import battlescribe_files, foundry_files, oggdude_files, swa_files
from tests.support.files.hyperdrive_files import ferrier
from tests.support.files.too_large import zipped

_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|-?\d+|\w+|\s+|.', re.DOTALL)
_ODDITIES = r"""
null true [] {} [[]] [null] {"name":1} "" 0 -1 1.5 1e999 NaN 99999999999999999999 "9e9" "-3"
"²" ² ٣ "\ud800" "\u0000" "{@" "{x" "**" "[[" "|" "%%" "…" "a/../.." "/" &#0; &lt; <a/>
= ; , " ' \ 1d6 + - x2 1/0 ∞ "1:2" "-0" 999999999999 ß İ
"""
_ODD = _ODDITIES.split()

_SCORES = dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 2)
_ARM = {
    "name": "Beak",
    "skill": {"name": "Brawl"},
    "damage": 5,
    "critical": 3,
    "range": "Engaged",
    "qualities": [{"name": "Pierce", "ranks": 2}],
}
_BOOK = {
    "_meta": {"source": {"full": "Marsh Book", "abbreviation": "MB"}},
    "adversary": [
        {
            "name": "Heron",
            "type": "nemesis",
            "characteristics": _SCORES,
            "derived": {"soak": 4, "wounds": 12, "strain": 10, "defense": [1, 2]},
            "skills": [{"name": "Cool", "characteristic": "presence", "ranks": 1}],
            "talents": ["Adversary 2", {"name": "Wary", "ranks": 3}],
            "weapons": [_ARM],
            "description": [
                "{@dice setback|2} {@symbols at}",
                {"type": "list", "items": ["{@b a}"]},
            ],
        }
    ],
    "talent": [{"name": "Wary", "tier": 1, "ranked": True, "description": ["Looks."]}],
    "gear": [_ARM | {"type": "weapon", "price": 5, "rarity": 1, "encumbrance": 1}],
    "archetype": [{"name": "Wader", "characteristics": _SCORES, "wt": 10, "st": 10, "xp": 100}],
}
_FOES = [
    [
        "Name",
        "Type",
        "Brawn",
        "Agility",
        "Intellect",
        "Cunning",
        "Willpower",
        "Presence",
        "Soak",
        "Wounds",
        "Skills",
        "Weapons",
    ],
    [
        "Heron",
        "Rival",
        2,
        3,
        1,
        2,
        2,
        1,
        3,
        12,
        "Cool 2",
        "Beak (Brawl; Damage +1; Critical 3; Range Engaged; Pierce 2)",
    ],
]
_CARDS = [
    ["Title", "Count", "Text", "Colour", "Icon", "Cost"],
    ["Fog", 2, "<b>Thick</b> :boost:", "#aabbcc", "hood", 3],
]
_RPG_CARD = {
    "count": 1,
    "title": "Fog",
    "color": "red",
    "contents": [
        "subtitle | A",
        "property | B | C",
        "boxes | 2 | 1.2",
        "dndstats | 1 | 2 | 3 | 4 | 5 | 6",
        "fill | 2",
    ],
}
_NOTE = """---
type: session
tags: [a, b]
date: 2031-05-04
xp: 5
aliases: [Pub]
---
# A [[Pub|b]] ![[c.png]] [d](e.md#f) `2y1p` %%g%%
> [!gm] h
- [ ] i

| j | k |
|-|-|
"""


def _csv(rows):
    return "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)


def _workbook(rows):
    book, written = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(written)
    return members_of(written)


def members_of(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


_OGGDUDE_FOE = {
    "Key": "HERON",
    "Name": "Heron",
    "Type": "Nemesis",
    "Characteristics": oggdude_files.characteristics("PurchasedRanks"),
    "Skills": {"CharSkill": {"Key": "CHARM", "Rank": {"PurchasedRanks": 3}}},
    "Attributes": {"SoakValue": {"CharRanks": 2}, "WoundThreshold": {"PurchasedRanks": 4}},
    "Talents": {"CharTalent": {"Key": "ADV", "Ranks": 2}},
    "Weapons": {"CharWeapon": {"ItemKey": "THORN"}},
}
_OGGDUDE = oggdude_files.data_set()
_SYSTEM = {"carnevale.gst": battlescribe_files.system_file()}

SEEDS = {
    "swa": ("star-wars", {"a.json": json.dumps([swa_files.adversary(), swa_files.minion()])}),
    "genesysref": ("genesys", {"a.json": json.dumps(_BOOK)}),
    "hyperdrive": ("star-wars", {"a.json": json.dumps(ferrier())}),
    "foundry": ("genesys", {"a.db": foundry_files.pack()}),
    "oggdude": ("star-wars", _OGGDUDE),
    "oggdude character": ("star-wars", {"a.xml": oggdude_files.character()}),
    "oggdude adversary": (
        "star-wars",
        {"a.xml": oggdude_files.xml("Adversary", _OGGDUDE_FOE)},
    ),
    "adversary table": ("genesys", {"a.csv": _csv(_FOES)}),
    "deck table": ("dungeon", {"a.csv": _csv(_CARDS)}),
    "deck workbook": ("genesys", {"a.xlsx": _workbook(_CARDS)}),
    "rpg cards": ("genesys", {"a.json": json.dumps([_RPG_CARD])}),
    "markdown": ("genesys", {"a.md": _NOTE}),
    "catalogue": ("carnevale", {"a.cat": battlescribe_files.new_catalogue(), **_SYSTEM}),
    "old catalogue": (
        "carnevale",
        {
            "a.cat": battlescribe_files.old_catalogue(as_attributes=True),
            "b.gst": battlescribe_files.system_file(battlescribe_files.OLD),
        },
    ),
    "roster": ("carnevale", {"a.ros": battlescribe_files.roster(embedded=True)}),
}
"""A rule set, and files by name. A file that is itself such a mapping is a zip."""


def spoilt(files, steering):
    """Five bytes make one edit: they choose a file, a token of it, and what happens to that."""
    files = dict(files)
    for start in range(0, len(steering) - 4, 5):
        which, high, low, how, what = steering[start : start + 5]
        name = list(files)[which % len(files)]
        if isinstance(files[name], dict):
            files[name] = spoilt(files[name], steering[start : start + 5])
            continue

        tokens = _TOKEN.findall(_as_bytes(files[name])) or [b""]
        values = [
            place for place, token in enumerate(tokens) if len(token.strip()) > 1 or token.isalnum()
        ]
        among = values if values and how % 8 < 6 else range(len(tokens))
        place, odd = among[(256 * high + low) % len(among)], _ODD[what % len(_ODD)].encode()
        tokens[place] = (
            odd,
            odd,
            odd.strip(b'"'),
            tokens[place][:-1] + odd.strip(b'"') + tokens[place][-1:],
            tokens[among[what % len(among)]],
            b"",
            tokens[place] * 2,
            steering[start + 4 : start + 8],
        )[how % 8]
        files[name] = b"".join(tokens)
    return files


def _as_bytes(content):
    if isinstance(content, dict):
        return zipped((name, _as_bytes(data)) for name, data in content.items())
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_as_bytes(content))
    return [folder / name for name in files]
