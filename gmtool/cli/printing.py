"""`print`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli.invocation import CampaignOption, JsonOption, LibraryOption, open_target
from gmtool.cli.output import print_json
from gmtool.core.actions import View
from gmtool.core.messages import msg, nmsg
from gmtool.core.names import slug
from gmtool.core.translation import later
from gmtool.files.atomic import write_file
from gmtool.printing.paper import Paper, usual_paper

commands = typer.Typer()
group = typer.Typer(no_args_is_help=True)
commands.add_typer(group, name="print", help=later("Write PDFs."))


@group.command(help=later("Write a sheet for each character or adversary named."))
def sheet(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help=later("The PDF to write."))
    ],
    paper: Annotated[
        Paper | None, typer.Option(case_sensitive=False, help=later("By default, your region’s."))
    ] = None,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    from gmtool.printing.sheets import print_sheets, sheet_kinds

    with open_target(context, campaign, library) as target:
        kinds = sheet_kinds(target.view.system)
        records = [target.view.find_among(kinds, name) for name in names]
        printed = print_sheets(target.view, records, paper or usual_paper())

    write_file(output, printed.pdf)
    for warning in printed.warnings:
        print(warning, file=sys.stderr)
    if json:
        warnings = list(map(str, printed.warnings))
        print_json({"file": str(output), "pages": printed.pages, "warnings": warnings})
    else:
        target.output.say(
            nmsg(
                "Wrote {count} page to {path}",
                "Wrote {count} pages to {path}",
                printed.pages,
                path=str(output),
            )
        )


def write_sample_pdfs(view: View, folder: Path) -> list[Path]:
    """One file of sheets for each kind of record that has them."""
    from gmtool.printing.sheets import print_sheets, sheet_kinds

    paths = []
    for kind in sheet_kinds(view.system):
        if records := view.all(kind):
            name = slug(f"{view.campaign.name} {msg(kind.title)}").replace("_", "-")
            paths.append(folder / f"{name}.pdf")
            write_file(paths[-1], print_sheets(view, records, usual_paper()).pdf)
    return paths
