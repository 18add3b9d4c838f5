from typing import ClassVar

from gmtool.core.records import Record
from gmtool.core.system import Definition
from gmtool.systems import dungeon


class Snail(Record):
    kind: ClassVar = "snail"
    plural: ClassVar = "snails"
    title: ClassVar = "Snails"
    version: ClassVar = 2

    millimetres: int = 0

    @classmethod
    def upgrade(cls, body, version):
        return {"millimetres": body.pop("centimetres") * 10, **body}


DEFINITION = Definition(dungeon.SYSTEM.dice, dungeon.SYSTEM.glyph, (Snail,))
