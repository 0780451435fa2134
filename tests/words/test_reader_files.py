"""Workbooks, and files that must be refused."""

import datetime
import io
import random
import struct
import tracemalloc
import zipfile

import openpyxl
import pytest

from game.words.entries import Entry
from game.words.reader import UnreadableError, read_words

SHEET = "xl/worksheets/sheet1.xml"
PETS = [["cat", "purrs"], ["dog", "barks"]]
PET_ENTRIES = [Entry("cat", "purrs"), Entry("dog", "barks")]


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def pets_with(old, new, part=SHEET, rows=PETS):
    """A workbook of pets with a change to the XML of one part, which comes last in the zip."""
    with zipfile.ZipFile(io.BytesIO(saved(book_of(Pets=rows)))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    parts[part] = parts.pop(part).replace(old, new)
    return zipped(parts)


def refusal(data):
    with pytest.raises(UnreadableError) as raised:
        read_words(data)
    return str(raised.value)


def test_a_table_may_stand_anywhere_on_its_sheet():
    rows = [["Pets"], [], [None, "No.", "Meaning", "Word"], [None, 1, "purrs", "cat"], []]
    reading = read_words(saved(book_of(Pets=[*rows, [None, 2, "barks", "dog"]])))
    assert reading.words == PET_ENTRIES
    assert [line.line for line in reading.skipped] == [1, 3]


def test_cells_that_are_not_text_read_as_they_look():
    rows = [["ten", 10.0], [True, 0.1 + 0.2], ["moon", datetime.date(1969, 7, 20)], ["odd", "#N/A"]]
    assert read_words(saved(book_of(Sheet=rows))).words == [
        Entry("ten", "10"),
        Entry("TRUE", "0.3"),
        Entry("moon", "1969-07-20"),
        Entry("odd"),
    ]


def test_one_column_may_hold_words_with_their_clues():
    assert read_words(saved(book_of(Pets=[["cat - purrs"], ["dog - barks"]]))).words == PET_ENTRIES


def test_empty_hidden_and_cover_sheets_are_passed_over():
    book = book_of(Empty=[], Old=[["Word", "Clue"], ["ox", "pulls"]], Cover=[["Hello"]], Pets=PETS)
    book["Old"].sheet_state = "hidden"
    reading = read_words(saved(book))
    assert reading.words == PET_ENTRIES
    assert "“Pets”" in reading.notes[0]


def test_a_sheet_that_misstates_its_extent_is_read_in_full():
    assert read_words(pets_with(b'ref="A1:B2"', b'ref="A1:A1"')).words == PET_ENTRIES


@pytest.mark.parametrize("cell", ["XFD1048576", "A50001", "BM1"])
def test_a_cell_too_far_out_is_left_out_with_a_note(cell):
    book = book_of(Pets=PETS)
    assert read_words(saved(book)).notes == []
    book["Pets"][cell] = "oops"
    reading = read_words(saved(book))
    assert reading.words == PET_ENTRIES
    assert reading.notes == ["Only the first 50,000 rows and 64 columns of the sheet were read."]


@pytest.mark.parametrize(
    ("filler", "count"), [(b" ", 20_000_000), (b"<row/>", 600_000), (b"<c/>", 100_000)]
)
def test_a_workbook_that_unpacks_to_something_huge_is_refused(filler, count):
    data = pets_with(b"</sheetData>", filler * count + b"</sheetData>")
    assert "too large once unpacked" in refusal(data)


def test_a_workbook_with_more_text_than_any_list_is_refused():
    assert "too large once unpacked" in refusal(saved(book_of(A=[["x" * 9000] * 50] * 10)))


def test_a_workbook_that_lies_about_its_size_is_never_inflated():
    data = bytearray(pets_with(b"</sheetData>", b" " * 30_000_000 + b"</sheetData>"))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 1000)
    tracemalloc.start()
    try:
        assert "damaged" in refusal(bytes(data))
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_workbook_that_names_one_sheet_many_times_is_refused():
    rels = b'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    again = b'<sheet %s name="Again" sheetId="2" r:id="rId1"/>' % rels
    data = pets_with(b"</sheets>", again * 200 + b"</sheets>", "xl/workbook.xml", PETS * 50)
    assert "too large once unpacked" in refusal(data)


def test_xml_entities_are_refused():
    assert "damaged" in refusal(
        pets_with(b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet')
    )


REFUSED = {
    "empty": [b"", b" \r\n\t\n", b"\xef\xbb\xbf", b"\xff\xfe", b",,\n;;\n", saved(book_of(A=[]))],
    "a PDF": [b"%PDF-1.7\n1 0 obj"],
    "a picture": [b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xd8\xff\xe0", b"GIF89a", b"\0\0\0\x18ftypheic"],
    "password-protected": [b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"],
    "rich text": [rb"{\rtf1\ansi cat}"],
    "a web page": [b"<!DOCTYPE html>\n<html><body>cat"],
    "JSON": [b'[{"word": "cat"}]'],
    "a Word document": [zipped({"[Content_Types].xml": "", "word/document.xml": ""})],
    "OpenDocument": [zipped({"content.xml": ""})],
    "an Anki package": [zipped({"collection.anki21": ""})],
    "a zip archive": [zipped({"words.txt": "cat"})],
    "workbook is damaged": [saved(book_of(Pets=PETS))[:-200], pets_with(b"</sheetData>", b"<")],
    "not text": [random.Random(1).randbytes(3000), bytes(range(256))],
    "no letter to guess": [b"1\n2\n3"],
    "column heading": [b"Word,Definition\n"],
    "longer than 40": [b"x" * 2_000_000],
    "larger than 2 MB": [b"cat\n" * 600_000],
    "more than 5,000 words": [b"x\n" * 1_000_000, b"cat," * 500_000, b"a,b;" * 500_000],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    for data in REFUSED[cause]:
        assert cause in refusal(data)


def test_the_limit_counts_words_not_lines():
    lines = [f"word {number}" for number in range(5000)]
    assert len(read_words("\n\n".join(["Term", *lines, *lines[:9]]).encode()).words) == 5000
    assert "more than 5,000 words" in refusal("\n".join([*lines, "another"]).encode())
