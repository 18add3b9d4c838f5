"""The `print` command group, which gathers the commands that write PDFs."""

import typer

from gmtool.cli.printing.cards import calibration, cards
from gmtool.cli.printing.sheets import packet, sheet
from gmtool.core.translation import later

commands = typer.Typer()
group = typer.Typer(no_args_is_help=True)
commands.add_typer(group, name="print", help=later("Write PDFs."))

group.command(help=later("Write the cards of decks, deck files or records."))(cards)
group.command(help=later("Write sheets for characters, or stat blocks for adversaries."))(sheet)
group.command(help=later("Write all that a game session needs, as one PDF."))(packet)
group.command(help=later("Write the page that measures a printer’s duplex offset."))(calibration)
