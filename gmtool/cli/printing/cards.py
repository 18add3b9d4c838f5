"""The `print cards` and `print calibration` commands."""

import sys
from contextlib import ExitStack
from enum import StrEnum
from importlib.util import LazyLoader, find_spec, module_from_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gmtool.cli.deck_options import (
    CardMakerOption,
    ColumnOption,
    DeckOption,
    EncodingOption,
    HeaderOption,
    PlainOption,
    SeparatorOption,
    deck_choices,
)
from gmtool.cli.invocation import CampaignOption, JsonOption, LibraryOption, open_target, systems_of
from gmtool.cli.output import print_json, progress_bar
from gmtool.cli.printing.card_sources import (
    Gathered,
    files_or_name,
    is_a_file,
    protect,
    stored_decks,
)
from gmtool.cli.printing.options import LowInkOption, OutputOption, PaperOption, save_pdf, tell
from gmtool.core.imports import Progress
from gmtool.core.refusals import validated
from gmtool.core.translation import later, tr
from gmtool.decks.cards import Layout
from gmtool.decks.layouts.layouts import find_layout, layouts_in, no_layouts, shipped_key
from gmtool.printing.cards.options import Backs, CardOptions, Orientation, Overflow, read_size
from gmtool.printing.paper import usual_paper

if TYPE_CHECKING:
    from gmtool.printing.cards.images import Written
    from gmtool.printing.cards.run import PrintRun


class Format(StrEnum):
    """The kind of file that `print cards` writes."""

    PDF = "pdf"
    PNG = "png"
    TTS = "tts"


def _length(help_text: str) -> Any:
    return typer.Option(metavar="MM", help=help_text)


BacksOption = Annotated[
    Backs, typer.Option(case_sensitive=False, help=later("How the backs are printed."))
]
OffsetX = Annotated[float, _length(later("Moves the backs to the right."))]
OffsetY = Annotated[float, _length(later("Moves the backs down."))]


def cards(
    context: typer.Context,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help=later("The PDF to write, or a folder for PNGs.")
        ),
    ],
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SOURCE", help=later("A deck file, or the name of a deck or of a record.")
        ),
    ] = None,
    of: Annotated[
        str | None,
        typer.Option("--from", metavar="SOURCE", help=later("Such as adversaries or encounter.")),
    ] = None,
    paper: PaperOption = None,
    size: Annotated[
        str, typer.Option(metavar="NAME", help=later("Such as poker, tarot, 50x80 or 2x3in."))
    ] = "poker",
    layout: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help=later("For the cards that have chosen none: full-art, say, or one of your own."),
            autocompletion=lambda: [layout.value or "auto" for layout in Layout],
        ),
    ] = "auto",
    orientation: Annotated[
        Orientation, typer.Option(case_sensitive=False, help=later("Which way the paper lies."))
    ] = Orientation.AUTO,
    margin: Annotated[float, _length(later("The edge that the printer cannot reach."))] = 5,
    bleed: Annotated[float, _length(later("Colour beyond the cut."))] = 0,
    gap: Annotated[float, _length(later("Space between the cards."))] = 0,
    marks: Annotated[bool, typer.Option(help=later("Crop marks"))] = True,
    backs: BacksOption = Backs.NONE,
    overflow: Annotated[
        Overflow,
        typer.Option(
            case_sensitive=False, help=later("Where a long text goes, if backs are printed.")
        ),
    ] = Overflow.BACK,
    offset_x: OffsetX = 0,
    offset_y: OffsetY = 0,
    low_ink: LowInkOption = False,
    shop: Annotated[
        bool, typer.Option("--shop", help=later("One card a page, for a print shop"))
    ] = False,
    kind: Annotated[
        Format,
        typer.Option(
            "--format",
            case_sensitive=False,
            help=later("A PDF, a PNG for each card, or sheets for Tabletop Simulator."),
        ),
    ] = Format.PDF,
    encoding: EncodingOption = None,
    separator: SeparatorOption = None,
    header: HeaderOption = None,
    column: ColumnOption = None,
    plain: PlainOption = False,
    cardmaker: CardMakerOption = None,
    as_deck: DeckOption = False,
    campaign: CampaignOption = None,
    library: LibraryOption = None,
    json: JsonOption = False,
) -> None:
    _load_pillow_on_first_use()

    from gmtool.printing.cards.pages import print_cards
    from gmtool.printing.cards.run import PrintRun
    from gmtool.printing.document import Printed

    if not (sources or of):
        raise typer.BadParameter(tr("{name} is missing.", name="SOURCE"))

    sources = [found for source in sources or () for found in files_or_name(source)]
    width, height = read_size(size)
    chosen = {"paper": paper or usual_paper(), "orientation": orientation, "backs": backs}
    lengths = {"width": width, "height": height, "margin": margin, "bleed": bleed, "gap": gap}
    flags = {"marks": marks, "low_ink": low_ink, "shop": shop}
    others = {"offset_x": offset_x, "offset_y": offset_y, "overflow": overflow}
    options = validated(CardOptions, chosen | lengths | flags | others)

    with ExitStack() as stack:
        gathered, view = Gathered(), None
        names = [source for source in sources if of or not is_a_file(source, campaign or library)]
        for path in (Path(source) for source in sources if source not in names):
            protect(path, output)
            gathered.read(
                path,
                deck_choices(
                    encoding,
                    separator,
                    header,
                    column,
                    as_deck=as_deck,
                    plain=plain,
                    cardmaker=cardmaker,
                ),
            )
        key: str | None = shipped_key(layout)
        if names or of or key is None:
            view = stack.enter_context(open_target(context, campaign, library)).view
            key = find_layout(view, layout) if key is None else key
            gathered.decks += stored_decks(view, names, of, key) if names or of else ()

        def picture(asset: str) -> bytes | None:
            return gathered.pictures.get(asset) or (view.asset(asset) if view else None)

        progress = stack.enter_context(progress_bar(tr("Printing")))
        options, own = options.but(layout=key), layouts_in(view) if view else no_layouts
        run = PrintRun(gathered.decks, options, systems_of(context).glyph, picture, progress, own)
        result = (
            print_cards(run) if kind is Format.PDF else _write_pictures(run, kind, output, progress)
        )

    tell(gathered.notes)
    facts = {
        "cards": run.count,
        "continued": [{"title": name, "cards": parts} for name, parts in run.continued],
        "continued_on_backs": run.on_their_backs,
        "missing_pictures": [
            {"title": name, "picture": path} for name, path in run.missing_pictures
        ],
        "notes": gathered.notes,
    }
    if isinstance(result, Printed):
        save_pdf(result, output, json, gathered.warnings, **facts)
        return

    warnings = [*gathered.warnings, *map(str, result.warnings)]
    tell(warnings)
    if json:
        print_json({"files": list(map(str, result.paths)), "warnings": warnings, **facts})
    else:
        print(result.told)


def calibration(
    output: OutputOption,
    paper: PaperOption = None,
    backs: BacksOption = Backs.LONG_EDGE,
    offset_x: OffsetX = 0,
    offset_y: OffsetY = 0,
    json: JsonOption = False,
) -> None:
    from gmtool.printing.cards.calibration import print_calibration

    offsets = {"offset_x": offset_x, "offset_y": offset_y}
    options = validated(CardOptions, {"paper": paper or usual_paper(), "backs": backs, **offsets})
    save_pdf(print_calibration(options), output, json)


def _load_pillow_on_first_use() -> None:
    """Makes `PIL.Image` a lazy module. reportlab imports it even for a deck with no picture."""
    spec = None if "PIL.Image" in sys.modules else find_spec("PIL.Image")
    if spec and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        vars(sys.modules["PIL"])["Image"] = module


def _write_pictures(run: "PrintRun", kind: Format, folder: Path, progress: Progress) -> "Written":
    from gmtool.printing.cards.images import write_pngs, write_tabletop_sheets

    return (write_pngs if kind is Format.PNG else write_tabletop_sheets)(run, folder, progress)
