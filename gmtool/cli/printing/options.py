"""What the `print` commands share: flags, and the report of what was written."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli.output import print_json, without_controls
from gmtool.core.messages import nmsg
from gmtool.core.translation import later
from gmtool.files.atomic import write_file
from gmtool.printing.paper import Paper

if TYPE_CHECKING:
    from gmtool.printing.document import Printed

OutputOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help=later("The PDF to write."))
]
PaperOption = Annotated[
    Paper | None, typer.Option(case_sensitive=False, help=later("By default, your region’s."))
]
LowInkOption = Annotated[
    bool, typer.Option("--low-ink", help=later("Leave out the areas of colour."))
]


def tell(lines: Iterable[object]) -> None:
    """Prints lines to standard error, so that JSON stands alone on standard output."""
    for line in lines:
        print(without_controls(str(line)), file=sys.stderr)


def save_pdf(
    printed: "Printed", output: Path, json: bool, earlier: Sequence[str] = (), **more: object
) -> None:
    """Writes a PDF and reports it. `earlier` holds the warnings from reading the input."""
    write_file(output, printed.pdf)
    warnings = [*earlier, *map(str, printed.warnings)]
    tell(warnings)
    if json:
        print_json({"file": str(output), "pages": printed.pages, "warnings": warnings, **more})
    else:
        pages, path = printed.pages, str(output)
        print(
            nmsg("Wrote {count} page to {path}", "Wrote {count} pages to {path}", pages, path=path)
        )
