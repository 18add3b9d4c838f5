"""Brings resources/translations/es.po in step with the source.

    python3 packaging/run.py dev python packaging/translations.py

New texts are added with an empty translation, and texts that the source no longer has are removed.
It also compiles es.mo, which the program reads, since parsing es.po would slow every start.
"""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "translations" / "es.po"

KEYWORDS = {"tr": None, "later": None, "msg": None, "narrate": None, "trn": (1, 2), "nmsg": (1, 2)}


def source_texts() -> dict[str, str]:
    """Each text that the source translates, with its plural if it has one."""
    texts: dict[str, str] = {}
    for _, _, message, _, _ in extract_from_dir(ROOT / "gmtool", keywords=KEYWORDS):
        singular, plural = (message, "") if isinstance(message, str) else message
        texts[singular] = plural or texts.get(singular, "")
    return texts


def main() -> None:
    catalogue = polib.pofile(str(CATALOGUE), wrapwidth=100)
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue}

    catalogue.clear()
    for text, plural in sorted(source_texts().items()):
        forms = {0: "", 1: ""} if plural else {}
        blank = polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural=forms)
        catalogue.append(known.get((text, plural), blank))

    catalogue.save()
    catalogue.save_as_mofile(str(CATALOGUE.with_suffix(".mo")))
    print(f"{len(catalogue.untranslated_entries())} of {len(catalogue)} texts need translating.")


if __name__ == "__main__":
    main()
