"""Reports errors in the terminal, and suggests what to do about them."""

import sys
from pathlib import Path

from gmtool.core.refusals import Damaged, Refused, Unreadable, unexpected
from gmtool.core.shell_words import command_line
from gmtool.core.translation import tr


def explain(refusal: Refused, database: Path) -> str:
    if isinstance(refusal, Unreadable):
        return f"{refusal} " + tr("Run “gmtool check”.")
    if not isinstance(refusal, Damaged):
        return str(refusal)

    from gmtool.cli.second_place import newest_good

    backup = newest_good(database)
    if backup is None:
        return str(refusal)

    offer = tr(
        "The newest good backup is of {when}. This sets the damaged file aside and restores it:",
        when=backup.when,
    )
    # The bundle's program for commands is gmtool-cli on Windows.
    program = Path(sys.executable).stem if getattr(sys, "frozen", False) else "gmtool"
    command = command_line(program, "--db", str(database), "restore", str(backup.path))
    return f"{refusal}\n{offer}\n\n    {command}"


def report(error: BaseException, database: Path) -> str:
    """Logs an unexpected exception, and tells the user where the details are. Returns that text."""
    from gmtool.files.fault_log import log_fault

    log = log_fault(database, error)
    where = tr("The details are in {path}", path=str(log.path)) if log.path else log.details
    text = f"{unexpected(error)}\n{where}"
    print(text, file=sys.stderr)
    return text
