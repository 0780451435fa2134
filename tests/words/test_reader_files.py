"""Workbooks, documents, flashcards, and files that must be refused."""

import datetime
import io
import json
import random
import re
import sqlite3
import struct
import tracemalloc
import zipfile
from contextlib import closing
from pathlib import Path

import docx
import openpyxl
import pytest
import zstandard

from game.phrases import english
from game.words.entries import Entry
from game.words.reader import UnreadableError, read_words

SAMPLES = Path(__file__).parents[1] / "fixtures" / "wordlists"
DOT = b"GIF89a\1\0\1\0\0\0\0;" + bytes(20)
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
    assert (reading.sheets, reading.chosen.sheet) == (["Empty", "Cover", "Pets"], 3)
    assert "“Pets”" in english(reading.remarks[0].phrase)
    assert read_words(saved(book), sheet=2).words == [Entry("Hello")]


def test_html_goes_from_a_workbook_too():
    rows = [["<b>cat</b>", "purrs&nbsp;"], ["dog", "<p>barks</p>"]]
    assert read_words(saved(book_of(Pets=rows))).words == PET_ENTRIES


@pytest.mark.parametrize("name", ["two-sheets.ods", "two-sheets.xls"])
def test_other_workbooks_have_sheets_too(name):
    data = (SAMPLES / name).read_bytes()
    assert read_words(data).words == [Entry("élève", "pupil"), Entry("dix", "10")]
    assert read_words(data, sheet=2).words == PET_ENTRIES
    assert "damaged" in refusal(data[:60] + bytes(600) + data[660:])


def test_libreoffice_cells_read_as_they_look():
    with zipfile.ZipFile(SAMPLES / "two-sheets.ods") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    half = b'office:value-type="percentage" office:value="0.5"><text:p>50%<'
    parts["content.xml"] = re.sub(
        b'office:value-type="float"[^>]*><text:p>10<', half, parts["content.xml"]
    )
    assert read_words(zipped(parts)).words[1] == Entry("dix", "50%")


def test_a_word_document_with_more_elements_than_any_list_is_refused():
    with zipfile.ZipFile(SAMPLES / "text-box.docx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    body = parts["word/document.xml"].replace(b"<w:body>", b"<w:body>" + b"<w:p/>" * 100_000)
    assert "too large once unpacked" in refusal(zipped(parts | {"word/document.xml": body}))


def test_a_sheet_that_claims_a_billion_cells_is_refused():
    with zipfile.ZipFile(SAMPLES / "two-sheets.ods") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for tag, lines in [(b"table-row", b"rows"), (b"table-cell", b"columns")]:
        repeated = b'<table:%s table:number-%s-repeated="16000"' % (tag, lines)
        parts["content.xml"] = parts["content.xml"].replace(b"<table:" + tag, repeated)
    assert re.search("too large once unpacked|damaged", refusal(zipped(parts)))


def test_a_word_document_gives_its_table_and_not_the_prose_around_it():
    document = docx.Document()
    document.add_paragraph("Learn these by Friday, please")
    document.add_picture(io.BytesIO(DOT))
    for title, rows in [("Pets", [["Word", "Clue"], *PETS]), ("Farm", [["ox", "pulls\ncarts"]])]:
        document.add_heading(title)
        table = document.add_table(0, 2)
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    reading = read_words(saved(document))
    assert [(each.word, each.clue, each.unit) for each in reading.words] == [
        ("cat", "purrs", "Pets"),
        ("dog", "barks", "Pets"),
        ("ox", "pulls carts", "Farm"),
    ]


def test_a_word_document_of_lines_reads_as_if_pasted():
    document = docx.Document()
    document.add_heading("Pets")
    for word, clue in PETS:
        document.add_paragraph(f"{word} – {clue}", style="List Number")
    assert read_words(saved(document)).words == PET_ENTRIES


def anki_collection(notes):
    """A collection as Anki has written it since 2.1.28."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.create_collation("unicase", lambda a, b: (a > b) - (a < b))
        database.executescript(f"""
            CREATE TABLE notetypes (id integer PRIMARY KEY, name text COLLATE unicase);
            CREATE TABLE fields (ntid, ord, name text COLLATE unicase, PRIMARY KEY (ntid, ord))
                WITHOUT ROWID;
            CREATE UNIQUE INDEX by_name ON fields (name, ntid);
            INSERT INTO notetypes VALUES (7, 'Vocab');
            INSERT INTO fields VALUES (7, 0, 'Meaning'), (7, 1, 'Word');
            CREATE {notes};
        """)
        data = database.serialize()
    return data[:18] + b"\2\2" + data[20:]


def test_anki_packages_old_and_new():
    notes = """TABLE notes (id, mid, flds); INSERT INTO notes VALUES
        (1, 7, 'purrs\x1f<b>cat</b>[sound:a.mp3]'), (2, 7, 'barks\x1fdog')"""
    new = {"collection.anki2": "", "collection.anki21b": zstandard.compress(anki_collection(notes))}
    assert read_words(zipped(new)).words == PET_ENTRIES
    assert read_words((SAMPLES / "old-anki.apkg").read_bytes()).words == PET_ENTRIES


def test_an_anki_package_without_an_end_is_refused():
    endless = """VIEW notes AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n)
        SELECT id, 7 AS mid, 'a' AS flds FROM n"""
    assert "damaged" in refusal(zipped({"collection.anki21": anki_collection(endless)}))
    huge = zstandard.compress(bytes(20_000_000))
    assert "too large once unpacked" in refusal(zipped({"collection.anki21b": huge}))


@pytest.mark.parametrize(
    "cards",
    [
        PETS,
        dict(PETS),
        {word: {"definition": clue, "tags": ["pet"]} for word, clue in PETS},
        [{"id": 1, "back": clue, "front": word} for word, clue in PETS],
        [{"latin": word, "english": clue} for word, clue in PETS],
        [{"foo": word, "bar": [clue]} for word, clue in PETS],
        [
            {"term": word, "partOfSpeech": "noun", "meanings": [{"text": clue}]}
            for word, clue in PETS
        ],
        {"title": "Pets", "tags": ["a"], "cards": [{"q": word, "a": clue} for word, clue in PETS]},
        {"data": {"set": {"terms": [{"word": word, "definition": clue} for word, clue in PETS]}}},
        {"decks": [{"name": word, "cards": [{"word": word, "clue": clue}]} for word, clue in PETS]},
        {"version": 1, "words": dict(PETS)},
        {"Cats": dict(PETS[:1]), "Dogs": dict(PETS[1:])},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_flashcards(cards, indent):
    words = read_words(json.dumps(cards, indent=indent).encode()).words
    assert [[each.word, each.clue] for each in words] == PETS


def test_json_of_bare_words_or_with_a_card_on_each_line():
    for text in (
        '["cat", "dog"]',
        '```json\n// Pets\n["cat", "dog"]\n```\n',
        '{"words": ["cat", "dog"]}',
        '{"word": "cat"}\n{"word": "dog"}\n',
        '{"Week 1": ["cat"], "Week 2": ["dog"]}',
    ):
        assert [(e.word, e.clue) for e in read_words(text.encode()).words] == [
            ("cat", None),
            ("dog", None),
        ]


def test_a_sheet_that_misstates_its_extent_is_read_in_full():
    assert read_words(pets_with(b'ref="A1:B2"', b'ref="A1:A1"')).words == PET_ENTRIES


@pytest.mark.parametrize("cell", ["XFD1048576", "A50001", "BM1"])
def test_a_cell_too_far_out_is_left_out_with_a_note(cell):
    book = book_of(Pets=PETS)
    assert read_words(saved(book)).remarks == []
    book["Pets"][cell] = "oops"
    reading = read_words(saved(book))
    assert reading.words == PET_ENTRIES
    [note] = reading.remarks
    assert (
        english(note.phrase) == "Only the first 50000 rows and 64 columns of the sheet were read."
    )


@pytest.mark.parametrize(("filler", "count"), [(b" ", 20_000_000), (b"<row/>", 600_000)])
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
    rows = [["cat", "x" * 9000]] * 25
    data = pets_with(b"</sheets>", again * 200 + b"</sheets>", "xl/workbook.xml", rows)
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
    "This file is damaged": [b'[{"word": "cat"},', b'{"a":' * 100_000],
    "kind of document": [zipped({"content.xml": "", "mimetype": "text"}), zipped({"ppt/a": ""})],
    "Save it again": [zipped({"word/document.xml": ""}), zipped({"collection.anki21": ""})],
    "a compressed archive": [zipped({"words.txt": "cat"})],
    "file is damaged": [saved(book_of(Pets=PETS))[:-200], pets_with(b"</sheetData>", b"<")],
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
