"""Notes, and what they read as."""

from gmtool.notes.notes import Note, NotePage
from gmtool.notes.reading import for_the_gm, for_the_players


def note_in(table, name):
    return table.view.find(Note, name)


def text_of(parts):
    cells = (
        cell
        for part in parts
        for cell in (part.block.spans, *(cell for row in part.rows for cell in row))
    )
    return "\n".join("".join(span.text for span in cell) for cell in cells if cell)


def read_by_the_gm(table, name, page=NotePage.TEXT):
    return for_the_gm(table.view, note_in(table, name), page, is_live=True)


def read_by_the_players(table, name, page=NotePage.TEXT):
    return text_of(for_the_players(table.view, note_in(table, name), page))


def links_in(table, name):
    return [
        (span.text, span.link)
        for part in read_by_the_gm(table, name)
        for span in part.block.spans
        if span.link
    ]


def open_note(gm, name):
    gm.press("Ctrl+K")
    gm.type(name)
    gm.press("Enter")
    assert gm.page.detail.record.name.startswith(name)
    return gm.page.detail
