"""Anki's text export: `#key:value` lines at the top, bookkeeping columns, and HTML in fields."""

import html
import re
from collections.abc import Sequence

from game.words.reader.table import SAMPLE, Line, Row

_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|(?:guid|notetype|deck|tags) column)"
    r":(.*)",
    re.IGNORECASE,
)
_TELLTALE = re.compile(r"\[sound:|&nbsp;|\{\{c\d+::")
_SOUND = re.compile(r"\[(?:sound|anki):[^\[\]]*+\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")
_LINE_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_ENTITY = re.compile(r"&#?\w{1,30};")


def take_directives(lines: Sequence[Line]) -> tuple[dict[str, str], list[Line]]:
    """The settings at the top of an export, and the lines after them."""
    directives: dict[str, str] = {}
    for index, line in enumerate(lines):
        found = _DIRECTIVE.match(line.text)
        if not found:
            return directives, list(lines[index:])
        directives[found[1].lower()] = found[2].strip() or found[2]
    return directives, []


def keep_fields(rows: Sequence[Row], directives: dict[str, str]) -> list[Row]:
    """The rows without Anki's own columns and markup. Other rows come back as they are."""
    # Exports from before 2022 have no directives, and are known only by their markup.
    has_markup = directives.get("html", "").lower() == "true" or (
        "html" not in directives and any(_TELLTALE.search(row.text) for row in rows[:SAMPLE])
    )
    if not directives and not has_markup:
        return list(rows)
    dropped = {value for key, value in directives.items() if key.endswith(" column")}
    return [_fields(row, dropped, has_markup) for row in rows]


def _fields(row: Row, dropped: set[str], has_markup: bool) -> Row:
    cells = [cell for column, cell in enumerate(row.cells, start=1) if str(column) not in dropped]
    return Row(row.line, row.text, [_plain(cell, has_markup) for cell in cells])


def _plain(field: str, has_markup: bool) -> str:
    field = _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], _SOUND.sub("", field))
    if not has_markup:
        return field
    field = _TAG.sub("", _LINE_BREAK.sub(" ", field))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), field)
