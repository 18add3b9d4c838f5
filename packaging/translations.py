"""Brings resources/translations/es.po in step with the source.

    python3 packaging/run.py dev python packaging/translations.py

New texts are added with an empty translation, and texts that the source no longer has are removed.
It also compiles es.mo, which the program reads, since parsing es.po would slow every start.
"""

import ast
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "translations" / "es.po"

FORMS = {"tr": 1, "later": 1, "msg": 1, "narrate": 1, "trn": 2, "nmsg": 2}
"""The functions that translate, and how many of their first arguments are texts."""


def texts_in(source: str) -> dict[str, str]:
    """Each text that some code translates, with its plural if it has one."""
    texts: dict[str, str] = {}
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        match call.args[: FORMS.get(name, 0)]:
            case [ast.Constant(str(text))]:
                texts.setdefault(text, "")
            case [ast.Constant(str(text)), ast.Constant(str(plural))]:
                texts[text] = plural
    return texts


def source_texts() -> dict[str, str]:
    texts: dict[str, str] = {}
    for path in (ROOT / "gmtool").rglob("*.py"):
        for text, plural in texts_in(path.read_text(encoding="utf-8")).items():
            texts[text] = plural or texts.get(text, "")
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
