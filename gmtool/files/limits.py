"""Size limits for files. Each is far above real use, and keeps a refusal quick."""

from collections.abc import Sized

from gmtool.core.messages import msg
from gmtool.core.refusals import Refused

MEGABYTE = 2**20

LARGEST_FILE = 64 * MEGABYTE
LARGEST_IMPORT = 256 * MEGABYTE
"""The most bytes in one import, after unzipping."""

LARGEST_NOTE = 4 * MEGABYTE
LARGEST_WORKBOOK = 64 * MEGABYTE
LARGEST_EXPORTED_TEXT, LARGEST_EXPORTED_PICTURES = 400 * MEGABYTE, 4096 * MEGABYTE

MOST_FILES = 20_000
MOST_PARTS = 3_000_000
"""The most values in JSON, tags and attributes in XML, or cells in a table."""

MOST_ROWS = 100_000
LONGEST_LIST = 1000
"""The most entries in one list of a character, such as its items."""
LONGEST_LINE = 4 * MEGABYTE
MOST_PIXELS = 64_000_000
DEEPEST = 100


def check_parts(data: bytes, marks: bytes) -> None:
    """Refuses a file with too many values, by counting its separators before it is parsed."""
    if len(data) > MOST_PARTS and sum(map(data.count, marks)) > MOST_PARTS:
        raise Refused(msg("The file has over {limit} values. Split it up.", limit=MOST_PARTS))


def check_list(entries: Sized) -> None:
    if len(entries) > LONGEST_LIST:
        raise Refused(msg("One of its lists has over {limit} entries.", limit=LONGEST_LIST))


def too_many_rows() -> Refused:
    return Refused(msg("The table has over {limit} rows. Split it up.", limit=MOST_ROWS))


def too_large(limit: int) -> Refused:
    return Refused(msg("The file is over {limit} MB.", limit=limit // MEGABYTE))
