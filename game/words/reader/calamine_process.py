"""Prints the sheets of the workbook on standard input, as JSON.

This is a process of its own because calamine is native code that makes room for a whole sheet
at once: a few bytes that claim a billion cells would abort the server.
"""

import faulthandler
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 400 * 2**20
MOST_SECONDS = 20


def main(most_sheets: int, last_row: int, last_column: int) -> None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in book.sheets_metadata[:most_sheets]:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows = sheet.to_python(skip_empty_area=False, nrows=last_row)
            with suppress(CalamineError):  # It cannot tell which cells of an .ods file are merged.
                for (top, left), (end, _) in sheet.merged_cell_ranges or ():
                    for row in filter(any, rows[top + 1 : end + 1]):
                        row[left : left + 1] = rows[top][left : left + 1]
            bottom, right = sheet.end or (0, 0)
            kept = [row[:last_column] if row.count("") < len(row) else [] for row in rows]
            sheets.append((about.name, kept, (bottom + 1, right + 1)))
    sys.stdout.buffer.write(json.dumps(sheets, default=str, ensure_ascii=False).encode())


if __name__ == "__main__":
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    main(*map(int, sys.argv[1:]))
