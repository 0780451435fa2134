"""Excel's and LibreOffice's workbooks. calamine reads them all, but knows nothing of formats."""

import io
import json
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryFile

from game.paths import script_command
from game.words.reader.archive import MOST_BYTES, require_small, xml_parts, zipped
from game.words.reader.model import MOST_COLUMNS
from game.words.reader.sheets import LAST_ROW, MOST_SHEETS, Sheet

_CALAMINE = Path(__file__).with_name("calamine_process.py")
_FAR_CELL = re.compile(rb' r="(?=[A-Z]{2}|.\d{5})([A-Z]+)(\d+)"')
# Without its stored value, a cell of an .ods file is the text that it shows.
_ODS_VALUE = re.compile(rb'office:value-type="\w+"|( office:(?:date-|time-)?value="[^"<]*")')


def read_xlsx(data: bytes) -> list[Sheet]:
    from game.words.reader.cell_formats import with_numbers_as_text  # It is slow to import.

    parts = with_numbers_as_text(xml_parts(data))
    return read_workbook(zipped({name: _FAR_CELL.sub(_nearer, xml) for name, xml in parts.items()}))


def _nearer(cell: re.Match[bytes]) -> bytes:
    """calamine would make room for all up to a stray cell, so it is put just past what is read."""
    from openpyxl.utils import column_index_from_string, get_column_letter

    column = get_column_letter(min(column_index_from_string(cell[1].decode()), MOST_COLUMNS + 1))
    return f' r="{column}{min(int(cell[2]), LAST_ROW + 1)}"'.encode()


def read_ods(data: bytes) -> list[Sheet]:
    parts = xml_parts(data)
    parts["content.xml"] = _ODS_VALUE.sub(
        lambda found: b"" if found[1] else b'office:value-type="string"', parts["content.xml"]
    )
    return read_workbook(zipped(parts))


def read_workbook(data: bytes) -> list[Sheet]:
    """It goes by files, as green pipes do not work in a real thread."""
    command = [*script_command(_CALAMINE), *map(str, (MOST_SHEETS, LAST_ROW, MOST_COLUMNS))]
    with TemporaryFile() as given, TemporaryFile() as found:
        given.write(data)
        given.seek(0)
        subprocess.check_call(command, stdin=given, stdout=found, stderr=subprocess.DEVNULL)
        require_small(found.seek(0, io.SEEK_END), MOST_BYTES)
        found.seek(0)
        return [Sheet(name, rows, extent=extent) for name, rows, extent in json.load(found)]
