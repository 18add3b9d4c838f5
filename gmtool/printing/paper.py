"""Paper sizes."""

from enum import StrEnum

from gmtool.core.system_locale import uses_letter_paper

MM = 72 / 25.4

DOTS_AN_INCH = 300
"""The resolution at which pictures are printed and exported."""


class Paper(StrEnum):
    """A paper size: A4 or US Letter."""

    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210 * MM, 297 * MM) if self is Paper.A4 else (612, 792)


def usual_paper() -> Paper:
    return Paper.LETTER if uses_letter_paper() else Paper.A4
