"""`print sheet`, `print packet`, and the PDFs of the sample campaigns."""

from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli.invocation import CampaignOption, JsonOption, LibraryOption, open_target
from gmtool.cli.output import progress_bar
from gmtool.cli.print_options import LowInkOption, OutputOption, PaperOption, save_pdf
from gmtool.core.actions import View
from gmtool.core.imports import unwatched
from gmtool.core.messages import msg
from gmtool.core.translation import later, tr
from gmtool.files.atomic import write_file
from gmtool.files.naming import file_stem
from gmtool.printing.paper import usual_paper


def sheet(
    context: typer.Context,
    output: OutputOption,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME")] = None,
    style: Annotated[
        str | None,
        typer.Option(
            metavar="sheet|blocks|summary|blank|reference",
            help=later(
                "A page each, several to a page, the party on one page, an empty sheet, "
                "or the rules."
            ),
        ),
    ] = None,
    paper: PaperOption = None,
    ledger: Annotated[bool, typer.Option("--ledger", help=later("XP ledger"))] = False,
    trees: Annotated[bool, typer.Option("--trees", help=later("Talent trees"))] = False,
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
    paper: PaperOption = None,
    low_ink: LowInkOption = False,
    campaign: CampaignOption = None,
    json: JsonOption = False,
) -> None:
    from gmtool.notes.notes import Note
    from gmtool.printing.cards.options import CardOptions
    from gmtool.printing.packets import gms_packet, players_packet

    options = CardOptions(paper=paper or usual_paper(), low_ink=low_ink)
    with open_target(context, campaign) as target, progress_bar(tr("Printing")) as progress:
        make = players_packet if players else gms_packet
        printed = make(target.view, [target.view.find(Note, note)], options, progress)
    save_pdf(printed, output, json)


def write_sample_pdfs(view: View, folder: Path) -> list[Path]:
    """A file for each kind of record that has sheets, for each deck, and for each kit."""
    from gmtool.decks.decks import Deck
    from gmtool.decks.feeds import as_it_stands
    from gmtool.printing.cards.options import CardOptions
    from gmtool.printing.cards.pages import print_cards
    from gmtool.printing.cards.run import PrintRun
    from gmtool.printing.kits import PACKETS, kits_of
    from gmtool.printing.sheet_styles import sheet_kinds
    from gmtool.printing.sheets import print_sheets

    printed = {
        str(msg(kind.title)): print_sheets(view, records, usual_paper())
        for kind in sheet_kinds(view.system)
        if (records := view.all(kind))
    }
    for deck in (as_it_stands(view, deck) for deck in view.all(Deck)):
        if any(card.count for card in deck.cards):
            run = PrintRun([deck], CardOptions(), view.system.glyph, view.asset)
            printed[deck.name] = print_cards(run)
    for kit in (*kits_of(view.system), *PACKETS):
        if usual := kit.usual_records(view):
            options = CardOptions(paper=usual_paper()).with_backs()
            printed[tr(kit.title)] = kit.pdf(view, usual, options, unwatched)

    paths = {
        folder / f"{file_stem(f'{view.campaign.name} {name}')}.pdf": one
        for name, one in printed.items()
    }
    for path, one in paths.items():
        write_file(path, one.pdf)
    return list(paths)
