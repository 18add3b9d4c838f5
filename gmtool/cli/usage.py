"""Translates help and usage errors, including the parts that Typer writes in English.

Those parts are matched by pattern, because Typer offers no other way: its copy of Click does not
use gettext, and most of its errors are a private `UsageError` that holds only the finished text.
"""

import re
from typing import Any

import typer

from gmtool.core.translation import later, tr

# Typer's wording, and ours for it.
_PHRASES = (
    (r"^Usage:", later("Usage:")),
    (r"^Options:", later("Options:")),
    (r"^Arguments:", later("Arguments:")),
    (r"^Commands:", later("Commands:")),
    (r"Show this message and\s+exit\.", later("Show this help.")),
    (r"\[required\]", later("[required]")),
    (r"\[default:", later("[default:")),
    (r"^Missing (?:argument|option) '(?P<name>[^']+)'.*", later("{name} is missing.")),
    (r"^No such option: (?P<option>\S+)$", later("There is no option {option}.")),
    (r"^No such command '(?P<name>[^']*)'\.", later("There is no command “{name}”.")),
    (r"Did you mean (?P<names>.*)\?", later("Did you mean {names}?")),
    (r"^Option '(?P<name>[^']+)' requires an argument\.", later("{name} needs a value.")),
    (r"^Got unexpected extra argument\S* \((?P<text>.*)\)", later("There is no use for “{text}”.")),
    (r"^Invalid value for '?(?P<name>[^':]+)'?:", later("The value of {name} is not valid:")),
    (r"^Invalid value: ", ""),
    (
        r"(?:Value error, )?'(?P<text>.*)' is not one of (?P<names>.*)\.",
        later("“{text}” is none of {names}."),
    ),
    (r"Input should be a valid integer.*", later("it must be a whole number.")),
    (r"Input should be a valid number.*", later("it must be a number.")),
    (
        r"Input should be greater than or equal to (?P<limit>\S+)",
        later("it must be {limit} or more."),
    ),
    (r"Input should be less than or equal to (?P<limit>\S+)", later("it must be {limit} or less.")),
)

# What stands for a value in a line of usage.
_PLACEHOLDERS = (
    *(later("ACTION"), later("ADVERSARY"), later("AMOUNT"), later("ARGS")),
    *(later("CARD"), later("CHARACTER"), later("COLUMN"), later("COMMAND")),
    *(later("COUNT"), later("DECK"), later("ENCOUNTER"), later("FILE")),
    *(later("FOLDER"), later("KEY"), later("KIND"), later("NAME")),
    *(later("NOTE"), later("OPTIONS"), later("PATH"), later("POOL")),
    *(later("ROLE"), later("ROW"), later("SIGN"), later("SOURCE")),
    *(later("SYSTEM"), later("TARGET"), later("TEXT"), later("VALUE")),
)


def translate_help(command: Any) -> None:
    for part in (command, *command.params):
        part.help = part.help and tr(part.help)
        for name in ("metavar", "options_metavar", "subcommand_metavar"):
            if written := getattr(part, name, None):
                setattr(part, name, re.sub("[A-Z]+", _placeholder, written))

    in_english = command.get_help
    command.get_help = lambda context: _reworded(in_english(context))
    for subcommand in getattr(command, "commands", {}).values():
        translate_help(subcommand)


def explain(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "gmtool"
    return f"{_reworded(error.format_message())}\n" + tr("See “{command} --help”.", command=command)


def _placeholder(word: re.Match[str]) -> str:
    return tr(word[0]) if word[0] in _PLACEHOLDERS else word[0]


def _reworded(text: str) -> str:
    for pattern, wording in _PHRASES:
        for match in reversed(list(re.finditer(pattern, text, re.MULTILINE))):
            text = text[: match.start()] + tr(wording, **match.groupdict()) + text[match.end() :]
    return text
