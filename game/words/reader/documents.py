"""Workbooks and Word documents. Their libraries are seldom needed and slow to import."""

import io
import json
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from game.words.reader.archive import MOST_BYTES, too_large_unpacked
from game.words.reader.model import MOST_COLUMNS
from game.words.reader.sheets import LAST_ROW, MOST_SHEETS, Sheet

_CALAMINE = Path(__file__).with_name("calamine_process.py")
_DAMAGED_STATUS = 2


def read_xlsx(unpacked: io.BytesIO) -> list[Sheet]:
    import openpyxl

    # It warns of features that it would lose on saving, and we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = openpyxl.load_workbook(unpacked, read_only=True, data_only=True, keep_links=False)
    return [
        Sheet(
            sheet.title,
            partial(sheet.iter_rows, max_row=LAST_ROW, max_col=MOST_COLUMNS, values_only=True),
            is_cut_off=(sheet.max_row or 0) > LAST_ROW or (sheet.max_column or 0) > MOST_COLUMNS,
        )
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def read_with_calamine(data: bytes) -> list[Sheet]:
    """An .xls or .ods workbook. It goes by files, as green pipes do not work in a real thread."""
    limits = map(str, (MOST_SHEETS, LAST_ROW, MOST_COLUMNS, MOST_BYTES))
    with TemporaryFile() as given, TemporaryFile() as found:
        given.write(data)
        given.seek(0)
        command = [sys.executable, "-P", str(_CALAMINE), *limits]
        status = subprocess.call(command, stdin=given, stdout=found, stderr=subprocess.DEVNULL)
        if status == _DAMAGED_STATUS:
            raise ValueError("calamine could not read the workbook")
        if status:
            raise too_large_unpacked()
        found.seek(0)
        return [Sheet(name, rows.copy, is_cut_off=cut) for name, rows, cut in json.load(found)]


def read_docx(unpacked: io.BytesIO) -> list[Sheet]:
    """Its tables if they hold the list, and otherwise its text, as it would be pasted."""
    import docx

    document = docx.Document(unpacked)
    styles = {style.style_id: style.name or "" for style in document.styles}
    rows: list[list[str]] = []
    for block in document.element.body.inner_content_elements:
        if hasattr(block, "tr_lst"):
            rows += [[_cell(cell) for cell in row.tc_lst] for row in block.tr_lst]
        else:
            rows += [[line] for line in _lines(block, styles.get(block.style, ""))]
    in_tables = sum(len(row) > 1 for row in rows)
    if in_tables * 2 < sum(any(row) for row in rows):
        return [Sheet("", lambda: (["\t".join(row)] for row in rows))]
    return [Sheet("", lambda: (row if len(row) > 1 else _as_title(row) for row in rows))]


def _cell(cell: Any) -> str:
    return " ".join(" ".join(paragraph.text for paragraph in cell.p_lst).split())


def _lines(paragraph: Any, style: str) -> list[str]:
    """Word keeps a heading's rank and a list's bullets out of the text."""
    lines: list[str] = paragraph.text.split("\n")
    if style.startswith(("Heading", "Title")):
        return _as_title(lines)
    is_listed = style.startswith("List") or getattr(paragraph.pPr, "numPr", None) is not None
    return [f"• {lines[0]}", *lines[1:]] if is_listed and lines[0].strip() else lines


def _as_title(texts: list[str]) -> list[str]:
    return [f"# {text.removeprefix('# ')}" for text in texts if text.strip()]
