"""The rules in short, in the words of `data/reference.toml`."""

from typing import NamedTuple

from gmtool.core.translation import language
from gmtool.systems.carnevale.rules.options import Options
from gmtool.systems.carnevale.rules.terms import table


class Section(NamedTuple):
    title: str
    text: str
    column: int


def sections(options: Options) -> list[Section]:
    """A line that depends on a campaign option is there only under that option."""
    chosen = {f"{key}={value}" for key, value in options.model_dump(mode="json").items()}
    return [
        Section(
            row["title"][language()],
            "\n".join(
                f"- {line[language()]}"
                for line in row["lines"]
                if line.get("when") in (None, *chosen)
            ),
            row["column"],
        )
        for row in table("reference")["section"]
    ]
