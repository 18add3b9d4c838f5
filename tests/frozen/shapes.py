"""Describes all that is stored, a line for each table and field, so that a change shows."""

import json
import re
from pathlib import Path

from pydantic.json_schema import models_json_schema

from gmtool.core.messages import Message
from gmtool.workspace.exports.archive_format import Filed, FiledStep, Manifest
from tests.support.table import run_sql

CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"


def formats_in_the_changelog():
    """The format of each section, by its version or "Unreleased", the newest first."""
    headings = re.findall(r"^## (\S+) \(format (\d+)\)$", CHANGELOG.read_text("utf-8"), re.M)
    return {version: int(number) for version, number in headings}


def released_formats():
    sections = formats_in_the_changelog()
    return {number for version, number in sections.items() if version != "Unreleased"}


def stored_shapes(workspace):
    tables = run_sql(workspace.path, "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'search_%'")
    lines = [" ".join(sql.split()) for (sql,) in tables if sql]

    shared = (Message, Manifest, Filed, FiledStep)
    lines += _fields("files", shared)
    for system in workspace.systems:
        lines += _fields(system.id, (*system.kinds, system.options))
        lines += (
            f"{system.id} {kind.kind}: version {kind.version}, lists {sorted(kind.listed)}"
            f", long list {kind.long_list!r}"
            for kind in system.kinds
        )
    return sorted(set(lines))


def _fields(prefix, models):
    """Classes are told apart by where they are used, so that renaming one changes nothing."""
    roots, schema = models_json_schema([(model, "validation") for model in models])
    definitions, paths, lines = schema.get("$defs", {}), {}, []

    def plain(value, path):
        if isinstance(value, list):
            return [plain(item, path) for item in value]
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            rest = {key: item for key, item in value.items() if key != "$ref"}
            return {"is": visit(value["$ref"], path), **plain(rest, path)}
        words = ("title", "description")
        return {key: plain(item, path) for key, item in value.items() if key not in words}

    def visit(reference, path):
        name = reference.rpartition("/")[2]
        if name not in paths:
            taken = sum(other.partition("#")[0] == path for other in paths.values())
            paths[name] = f"{path}#{taken}" if taken else path
            waiting.append(name)
        return paths[name]

    waiting = []
    for place, model in enumerate(models):
        visit(roots[model, "validation"]["$ref"], getattr(model, "kind", f"model {place}"))
    for name in waiting:
        definition, path = definitions[name], paths[name]
        if "properties" not in definition:
            lines.append(f"{prefix} {path}: {json.dumps(plain(definition, path), sort_keys=True)}")
        for field, shape in sorted(definition.get("properties", {}).items()):
            shape = plain(shape, f"{path}.{field}")
            if field == "written_by":
                del shape["default"]
            needed = " (required)" if field in definition.get("required", ()) else ""
            lines.append(f"{prefix} {path}.{field}{needed}: {json.dumps(shape, sort_keys=True)}")
    return lines
