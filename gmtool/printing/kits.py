"""Documents that a game puts together itself, out of cards and sheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gmtool.core.actions import View
from gmtool.core.imports import Progress
from gmtool.core.records import Record
from gmtool.core.system import System
from gmtool.printing.cards.options import CardOptions
from gmtool.printing.document import Printed

KIT_OPTIONS = ("paper", "backs", "offset_x", "offset_y", "low_ink")
"""The options that bear on one."""


@dataclass(frozen=True)
class Kit:
    """A game lists its own in `printing.KITS`."""

    id: str
    title: str
    """Marked for translation."""
    kind: type[Record]
    usual_records: Callable[[View], Sequence[Record]]
    pdf: Callable[[View, Sequence[Any], CardOptions, Progress], Printed]


def kits_of(system: System) -> Sequence[Kit]:
    kits: Sequence[Kit] = system.part("printing", "KITS")
    return kits
