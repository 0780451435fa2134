"""Excel's and LibreOffice's workbooks. Their libraries are seldom needed and slow to import."""

import json
import re
import subprocess
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile
from operator import is_
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from game.paths import script_command
from game.words.reader.archive import MOST_BYTES, TOO_LARGE, require_small, unpack
from game.words.reader.model import MOST_COLUMNS, UnreadableError
from game.words.reader.sheets import LAST_ROW, MOST_SHEETS, Sheet

_CALAMINE = Path(__file__).with_name("calamine_process.py")
_DAMAGED_STATUS = 2
# openpyxl lets go of elements only at the end of a row or a string.
_MOST_TAGS_AT_ONCE = 40_000
_RELEASE = re.compile(rb"[</:](?:row|si)[ >]")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
# Without its stored value, a cell of an .ods file is the text that it shows.
_ODS_VALUE = re.compile(rb'office:value-type="\w+"|( office:(?:date-|time-)?value="[^"<]*")')


def read_xlsx(data: bytes) -> list[Sheet]:
    import openpyxl

    # It warns of features that it would lose on saving, and we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    unpacked = unpack(data, _for_openpyxl)
    book = openpyxl.load_workbook(unpacked, read_only=True, data_only=True, keep_links=False)
    return [
        Sheet(sheet.title, _shown_values(sheet), is_cut_off=_is_cut_off(sheet))
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _is_cut_off(sheet: Any) -> bool:
    return (sheet.max_row or 0) > LAST_ROW or (sheet.max_column or 0) > MOST_COLUMNS


def _for_openpyxl(name: str, xml: bytes) -> bytes:
    """Strict Open XML differs from the usual kind in the names of its schemas."""
    require_small(max(piece.count(b"<") for piece in _RELEASE.split(xml)), _MOST_TAGS_AT_ONCE)
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)


def _shown_values(sheet: Any) -> Iterator[list[object]]:
    from openpyxl.cell.read_only import EMPTY_CELL

    from game.words.reader.cell_formats import as_shown

    for row in sheet.iter_rows(max_row=LAST_ROW, max_col=MOST_COLUMNS):
        from_the_end = dropwhile(partial(is_, EMPTY_CELL), reversed(row))
        yield [*map(as_shown, from_the_end)][::-1]


def read_ods(data: bytes) -> list[Sheet]:
    def as_text(found: re.Match[bytes]) -> bytes:
        return b"" if found[1] else b'office:value-type="string"'

    return read_with_calamine(unpack(data, lambda _, xml: _ODS_VALUE.sub(as_text, xml)).getvalue())


def read_with_calamine(data: bytes) -> list[Sheet]:
    """An .xls or .ods workbook. It goes by files, as green pipes do not work in a real thread."""
    limits = map(str, (MOST_SHEETS, LAST_ROW, MOST_COLUMNS, MOST_BYTES))
    with TemporaryFile() as given, TemporaryFile() as found:
        given.write(data)
        given.seek(0)
        command = [*script_command(_CALAMINE), *limits]
        status = subprocess.call(command, stdin=given, stdout=found, stderr=subprocess.DEVNULL)
        if status == _DAMAGED_STATUS:
            raise ValueError("calamine could not read the workbook")
        if status:
            raise UnreadableError(TOO_LARGE)
        found.seek(0)
        return [Sheet(name, rows, is_cut_off=cut) for name, rows, cut in json.load(found)]
