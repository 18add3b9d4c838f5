"""The `print sheet` and `print packet` commands."""

from typing import Annotated

import typer

from gmtool.cli.invocation import CampaignOption, JsonOption, LibraryOption, open_target
from gmtool.cli.output import progress_bar
from gmtool.cli.printing.cards import BacksOption, OffsetX, OffsetY
from gmtool.cli.printing.options import LowInkOption, OutputOption, PaperOption, save_pdf
from gmtool.core.refusals import validated
from gmtool.core.translation import later, tr
from gmtool.printing.cards.options import Backs, CardOptions
from gmtool.printing.packet_parts import PacketPart
from gmtool.printing.paper import usual_paper


def sheet(
    context: typer.Context,
    output: OutputOption,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME")] = None,
    style: Annotated[
        str | None,
        typer.Option(
            metavar="sheet|blocks|summary|blank|vehicle|crew|reference",
            help=later(
                "A page each, several to a page, the party on one page, an empty sheet, "
                "a vehicle’s sheet, its crew’s actions, or the rules."
            ),
        ),
    ] = None,
    paper: PaperOption = None,
    ledger: Annotated[bool, typer.Option("--ledger", help=later("XP ledger"))] = False,
    trees: Annotated[bool, typer.Option("--trees", help=later("Talent and power trees"))] = False,
    reminder: Annotated[bool, typer.Option(help=later("Rules reminder"))] = True,
    low_ink: LowInkOption = False,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    from gmtool.printing.sheet_styles import SheetOptions, find_style, sheet_kinds
    from gmtool.printing.sheets import print_sheets

    if not (names or style):
        raise typer.BadParameter(tr("{name} is missing.", name="NAME"))

    wanted = {"ledger": ledger, "trees": trees, "reminder": reminder}
    extras = frozenset(key for key, is_wanted in wanted.items() if is_wanted)
    with open_target(context, campaign, library) as target:
        view = target.view
        chosen = None if style is None else find_style(view.system, style)
        kinds = list(chosen.kinds) if chosen else sheet_kinds(view.system)
        records = [view.find_among(kinds, name) for name in (names or ()) if kinds]
        if chosen and not records:
            records = chosen.usual_records(view)
        options = SheetOptions(chosen.id if chosen else "", extras, low_ink)
        printed = print_sheets(view, records, paper or usual_paper(), options)

    save_pdf(printed, output, json)


def packet(
    context: typer.Context,
    note: Annotated[str, typer.Argument(metavar="NOTE")],
    output: OutputOption,
    players: Annotated[
        bool, typer.Option("--players", help=later("Leave out everything secret."))
    ] = False,
    without: Annotated[
        list[PacketPart] | None,
        typer.Option(case_sensitive=False, help=later("A part to leave out. Repeat it for more.")),
    ] = None,
    paper: PaperOption = None,
    backs: BacksOption = Backs.NONE,
    offset_x: OffsetX = 0,
    offset_y: OffsetY = 0,
    low_ink: LowInkOption = False,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    from gmtool.notes.notes import Note
    from gmtool.printing.packets import gms_packet, players_packet

    chosen = {"paper": paper or usual_paper(), "backs": backs, "low_ink": low_ink}
    options = validated(CardOptions, chosen | {"offset_x": offset_x, "offset_y": offset_y})
    with open_target(context, campaign) as target, progress_bar(tr("Printing")) as progress:
        make = players_packet if players else gms_packet
        roots = [target.view.find(Note, note)]
        printed = make(target.view, roots, options, progress, without or ())
    save_pdf(printed, output, json)
