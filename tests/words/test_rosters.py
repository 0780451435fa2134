"""Rosters as people type them and schools export them."""

import io
import json
from pathlib import Path

import docx
import openpyxl
import pytest

from game.words.reader import UnreadableError
from game.words.rosters import names_in_file, names_in_text

SAMPLES = json.loads((Path(__file__).parents[1] / "fixtures/rosters.json").read_bytes())
CLASS = [("Ada", "Okafor"), ("Bo", "Lindqvist"), ("José", "de la Peña"), ("Anne-Marie", "O’Neil")]
NAMES = [" ".join(name) for name in CLASS]


def written(above, row, between="\n"):
    rows = (row.format(first=first, last=last, n=n) for n, (first, last) in enumerate(CLASS, 1))
    return above + between.join(rows)


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["kind"])
def test_each_sample_gives_its_students(sample):
    names = names_in_text(sample["paste"])
    assert len(set(names)) == len(names) == sample["students"]
    assert set(sample["joins"]) <= {name.rstrip(".") for name in names}


@pytest.mark.parametrize(
    ("above", "row"),
    [
        ("", "{first} {last}"),
        ("", "{last}, {first}"),
        ("", '"{last}, {first}"'),
        ("", "{first},{last}"),
        ("", "{first}\t{last}\t7B"),
        ("", "{n}. {last}, {first}"),
        ("", "{n})\t{first} {last}"),
        ("", "{n} {first} {last}"),
        ("", "• {first} {last},"),
        ("", "{first} {last} <s{n}@example.org>"),
        ("", "{first} {last}, s{n}@example.org"),
        ("", "{last}, {first}, s{n}@example.org"),
        ("", "{last}, {first}\t100{n}"),
        ("", "100{n};{first};{last};F"),
        ("", "{first} {last},F,Mrs Day"),
        ("Class 7B\n\n", "{first} {last}"),
        ("Mrs Day's class\n", "{last}, {first}"),
        ("Otters\n\n", "{first},{last}"),
        ("", "{last}, {first},present"),
        ("Name\n", "{last}, {first}"),
        ("Last, First\n", "{last}, {first}"),
        ("Name,Email\n", "{last}, {first},s{n}@example.org"),
        ("Autumn,,\n,,\nID,Student Name,Parent Name\n", '{n},"{last}, {first}",Pat Doe'),
        ("#,Legal Surname,Legal Forename,Form\n", "{n},{last},{first},Year 7"),
        ("student_last_name,middle_name,StudentFirstName\n", "{last},Lee,{first}"),
        ("Student,ID\n    Points Possible,\n", '"{last}, {first}",{n}'),
        ("sep=;\nName;Vorname;Klasse\n", "{last};{first};7b"),
        ("Form,Last,First\n", "Year 7,{last},{first}"),
        ("Class 7B\n", "Grade {n}\t{first} {last}"),
        ("", "{first} {last} (Year 7)"),
        ("#,Name\n", "#{n},{first} {last}"),
        ("Nom;Prénom\n", "{last};{first}"),
        ("Apellidos\tNombre\n", "{last}\t{first}"),
        ("Oppilas,Sähköposti\n", "{first} {last},s{n}@example.org"),
        ("| Name | Age |\n|---|---|\n", "| {first} {last} | 9 |"),
        ("First name,Last name,Address\n", '{first},{last},"1 High St\nLeeds"'),
    ],
)
def test_only_the_names_are_kept(above, row):
    assert names_in_text(written(above, row)) == NAMES


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (written("", "{first} {last}", ", "), NAMES),
        (written("", "{last}, {first}", "; "), NAMES),
        ("Ana, Ben, Cy\nDee, Eli", ["Ana", "Ben", "Cy", "Dee", "Eli"]),
        (
            "Cher\nOkafor, Ada\nLind,Bo\nHill, Sam\nFox, Jo",
            ["Cher", "Ada Okafor", "Bo Lind", "Sam Hill", "Jo Fox"],
        ),
        ("Okafor, Ada", ["Ada Okafor"]),
        ("OKAFOR\tAda\nLIND\tBo", ["Ada OKAFOR", "Bo LIND"]),
        ("King, Leo, Jr.\nSam Hill, Jr.", ["Leo King Jr.", "Sam Hill Jr."]),
        ("A. Okafor\nB. Lind\nBen 2\nBen 2", ["A. Okafor", "B. Lind", "Ben 2", "Ben 2"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("Ada,Okafor\nTom,Last", ["Ada Okafor", "Tom Last"]),
        ("Name\nAda\nName\n王伟\nTotal: 2", ["Ada", "王伟"]),
    ],
)
def test_awkward_rosters(text, names):
    assert names_in_text(text) == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_file(encoding):
    text = written("Last Name,First Name\r\n", "{last},{first}", "\r\n")
    assert names_in_file(text.encode(encoding), "7b.csv") == NAMES


def test_a_workbook_with_a_cover_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    sheet = book.create_sheet()
    for row in [("No.", "First name", "Surname"), *((7, *name) for name in CLASS)]:
        sheet.append(row)
    assert names_in_file(saved(book), "7b.xlsx") == NAMES


def test_a_word_table():
    document = docx.Document()
    document.add_heading("Otters")
    table = document.add_table(0, 2)
    for name in CLASS:
        for cell, text in zip(table.add_row().cells, name, strict=True):
            cell.text = text
    assert names_in_file(saved(document), "7b.docx") == NAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No names"),
        (b"First name,Last name\n", "No names"),
        (b"Ada\n" + b"x" * 41, "line 2 is longer than 40"),
        (b"%PDF-1.7", "“7b.pdf” is damaged, or is not"),
        (b"Ada\n" * 5001, "more than 5000 lines"),
        (b"x" * 3_000_000, "larger than 2 MB"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        names_in_file(data, "7b.pdf")
