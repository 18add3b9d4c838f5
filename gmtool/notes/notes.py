"""A note: a game session, a scene, a handout or anything else that a GM writes down."""

import datetime
from collections.abc import Collection, Mapping
from enum import StrEnum
from operator import not_
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field

from gmtool.core.actions import View
from gmtool.core.messages import Argument, Message, msg, series
from gmtool.core.models import LONGEST_NAME, Model, Prose
from gmtool.core.names import fold
from gmtool.core.records import Record, refuse_played
from gmtool.core.refusals import Refused
from gmtool.core.translation import later
from gmtool.notes.commands import joined
from gmtool.notes.disguises import as_it_reads
from gmtool.notes.separation import open_text
from gmtool.notes.wikilinks import key, located, resolve, targets

LONGEST_TEXT = 2_000_000
MOST_XP = 10_000

Text = Annotated[Prose, Field(max_length=LONGEST_TEXT)]


class NoteType(StrEnum):
    """What a note is about: a game session, a scene, an NPC and so on."""

    SESSION = "session"
    SCENE = "scene"
    NPC = "npc"
    PLACE = "place"
    FACTION = "faction"
    THREAD = "thread"
    HANDOUT = "handout"
    NOTE = "note"

    @property
    def label(self) -> Message:
        return msg(_TYPES[self][0])

    @property
    def icon(self) -> str:
        return _TYPES[self][1]


_TYPES = {
    NoteType.SESSION: (later("Game session"), "calendar"),
    NoteType.SCENE: (later("Scene"), "theater-curtains"),
    NoteType.NPC: (later("NPC"), "cowled"),
    NoteType.PLACE: (later("Place"), "position-marker"),
    NoteType.FACTION: (later("Faction"), "flying-flag"),
    NoteType.THREAD: (later("Thread"), "yarn"),
    NoteType.HANDOUT: (later("Handout"), "scroll-unfurled"),
    NoteType.NOTE: (later("Note"), "quill-ink"),
}


NEW = {
    NoteType.SESSION: later("New game session"),
    NoteType.SCENE: later("New scene"),
    NoteType.NPC: later("New NPC"),
    NoteType.PLACE: later("New place"),
    NoteType.FACTION: later("New faction"),
    NoteType.THREAD: later("New thread"),
    NoteType.HANDOUT: later("New handout"),
    NoteType.NOTE: later("New note"),
}
"""The label of the command that creates each type."""


class Stage(StrEnum):
    """The status of a game session."""

    PLANNED = "planned"
    RUNNING = "running"
    PLAYED = "played"

    @property
    def label(self) -> Message:
        return {
            Stage.PLANNED: msg("planned"),
            Stage.RUNNING: msg("under way"),
            Stage.PLAYED: msg("played"),
        }[self]


class NotePage(StrEnum):
    """The texts of a note, by the names of their fields. Only a game session has recaps."""

    TEXT = "text"
    RECAP = "recap"
    PLAYERS_RECAP = "players_recap"


def _tidy_folder(path: str) -> str:
    parts = (" ".join(part.split()) for part in path.replace("\\", "/").split("/"))
    return "/".join(filter(None, parts))


def _tidy_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    tidied = (" ".join(tag.split()).lstrip("#") for tag in tags)
    return tuple({fold(tag): tag for tag in tidied if tag}.values())


class Sent(Model):
    """What the players were last shown of a note. It holds no secret."""

    text: str
    pictures: dict[str, str] = Field(default_factory=dict)
    number: int = Field(ge=1)
    """Its place among all that has been shown in the campaign."""


class Note(Record):
    """A Markdown note, with its links and pictures. A game session also has recaps."""

    kind: ClassVar[str] = "note"
    plural: ClassVar[str] = "notes"
    title: ClassVar[str] = later("Notes")
    listed: ClassVar[frozenset[str]] = frozenset(
        {"type", "folder", "tags", "status", "day", "resolved"}
    )

    bookkeeping: ClassVar[frozenset[str]] = Record.bookkeeping | {"sent"}

    type: NoteType = NoteType.NOTE
    folder: Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_tidy_folder)] = ""
    tags: Annotated[tuple[str, ...], AfterValidator(_tidy_tags)] = ()
    text: Text = ""

    links: dict[str, str] = Field(default_factory=dict)
    """The id that each link stands for, by the `key` of the name that the text gives it."""

    pictures: dict[str, str] = Field(default_factory=dict)
    """The id of each picture's asset, by the name that the text gives it."""

    properties: dict[str, str | tuple[str, ...]] = Field(default_factory=dict)
    """The other keys from its file's front matter."""

    resolved: bool = False
    """Whether a thread is resolved."""

    status: Stage = Stage.PLANNED
    day: datetime.date | None = None
    xp: int = Field(default=0, ge=0, le=MOST_XP)
    """The XP that closing a game session awards."""

    recap: Text = ""
    players_recap: Text = ""

    sent: Sent | None = Field(default=None, exclude_if=not_)

    @property
    def texts(self) -> tuple[str, ...]:
        return self.text, self.recap, self.players_recap

    def page(self, which: NotePage) -> str:
        return self.texts[list(NotePage).index(which)]

    def is_theirs(self, page: NotePage) -> bool:
        """Whether a page is written for the players."""
        is_a_handout = page is NotePage.TEXT and self.type is NoteType.HANDOUT
        return is_a_handout or page is NotePage.PLAYERS_RECAP

    def public_text(self, page: NotePage, pictures: dict[str, str]) -> str:
        """What the players may see of a page. Its pictures are added to `pictures`."""
        text = open_text(self.page(page), only_aloud=not self.is_theirs(page))
        return as_it_reads(text, self.pictures, pictures)

    def property_text(self, name: str) -> str:
        value = self.properties.get(name, "")
        return value if isinstance(value, str) else ", ".join(value)

    def as_listed(self) -> dict[str, Any]:
        """Adds the links to the summary, so that finding backlinks reads no note's body."""
        keys = (key(target) for text in self.texts for target in targets(text))
        links = {key: self.links.get(key, "") for key in keys}
        sent = {"sent": self.sent.number} if self.sent else {}
        return super().as_listed() | {"links": links} | sent

    def search_text(self) -> str:
        return "\n".join((*self.texts, *self.tags, *map(self.property_text, self.properties)))

    def check_place(self, view: View) -> None:
        if view.campaign.is_library:
            raise Refused(msg("It belongs in a campaign, not in a library."))
        if self.status is Stage.RUNNING:
            for other in (entry for entry in view.entries(Note) if entry.id != self.id):
                if other.summary["status"] == Stage.RUNNING:
                    raise Refused(msg("{name} is under way. Close it first.", name=other.name))

    def check_edit(self, fields: Collection[str]) -> None:
        refuse_played(fields, {"status"})
        if "type" in fields and self.status is Stage.RUNNING:
            raise Refused(msg("{name} is under way. Close it first.", name=self.name))

    def settled(self, view: View) -> Self:
        """Stores each link's record id.

        A link to a deleted record can move to another of that name in the campaign, but not in the
        library.
        """
        living = located(view, self.links.values())

        def destination(target: str) -> str | None:
            pinned = self.links.get(key(target))
            found = None if pinned in living else resolve(view, target, self.id)
            return found.id if found and not (pinned and found.in_library) else pinned

        found = {
            key(target): destination(target) for text in self.texts for target in targets(text)
        }
        return self.but(links={name: record for name, record in found.items() if record})

    @staticmethod
    def joined_text(base: str, ours: str, theirs: str) -> str:
        return joined(base, ours, theirs)

    def for_a_player(self, view: View) -> Self:
        """Keeps only its name, and what the player screen would show of it."""
        pictures: dict[str, str] = {}
        pages = {
            page.value: self.public_text(page, pictures)
            for page in (NotePage.TEXT, NotePage.PLAYERS_RECAP)
        }
        kept = {
            "id": self.id,
            "name": self.name,
            "type": self.type,
            "status": self.status,
            "day": self.day,
        }
        return self.model_validate(kept | pages | {"pictures": pictures})

    def travelling(self) -> Self:
        """Resets a running game session to planned, since its log stays behind."""
        status = Stage.PLANNED if self.status is Stage.RUNNING else self.status
        return self.but(status=status, sent=None)

    def fresh(self) -> Self:
        return self.but(status=Stage.PLANNED, day=None, recap="", players_recap="", sent=None)


def note_kind(summary: Mapping[str, Any]) -> Argument:
    """Describes a note's type and status, for a list."""
    kind = NoteType(summary["type"])
    state = Stage(summary["status"]).label if kind is NoteType.SESSION else None
    is_resolved = kind is NoteType.THREAD and summary["resolved"]
    return series((kind.label, state, msg("resolved") if is_resolved else None), " · ")
