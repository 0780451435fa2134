"""Careless lists: each is read rightly, or doubted with a choice that makes it right."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest

from game.phrases import english
from game.words.entries import Entry
from game.words.reader import read_words
from tests.words.reading import doubts, read, shown

SAMPLES = Path(__file__).parents[1] / "fixtures" / "wordlists"
PETS = "chat=cat; chien=dog; poule=hen"
SPELLINGS = "because; friend; people; school"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("猫 cat\n犬 dog\n山 hill", "猫=cat; 犬=dog; 山=hill"),
        ("red square Красная площадь\nhouse дом", "red square=Красная площадь; house=дом"),
        ("chat.....cat\nchien .... dog\npoule...hen", PETS),
        ("gato / cat\nperro / dog\ncasa / house", "gato=cat; perro=dog; casa=house"),
        ("Teacher: Mrs Lee\nDue: Friday\n\nchat - cat\nchien - dog\npoule - hen", PETS),
        ("# Words\n\nFrench,English\nchat,cat\nchien,dog\npoule,hen", PETS),
        ("Les animaux\nchat - cat\nchien - dog\nLa ferme\npoule - hen", PETS),
        ("because ______\nfriend ______\npeople ______\nschool ______", SPELLINGS),
        ("Autumn 1\nbecause\nfriend\n\nAutumn 2\npeople\nschool", SPELLINGS),
        ("Science Test\n\nAtom\nCell\nForce", "Atom; Cell; Force"),
        ("Monday\nTuesday\nWednesday\nThursday", "Monday; Tuesday; Wednesday; Thursday"),
        ("食[た]べる\tto eat\n学校[がっこう]\tschool", "食べる=to eat; 学校=school"),
        ("Clue|Word\npet|cat\n|dog", "cat=pet; dog"),
        ("cat\tchat\tanimal\ndog\tchien\tfriend", "cat=chat; dog=chien"),
    ],
)
def test_it_is_read_rightly(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        ("Animals\ncat\ndog\nhen", {"heading": True}, "cat; dog; hen"),
        ("Week 1\nНовый год\nrain\npain", {"heading": False}, "Новый год; rain; pain"),
        ("London\ncity\nriver", {"heading": False}, "London; city; river"),
        ("PETS\ncat\ndog\nFOOD\nbread\nmilk", {"heading": True}, "cat; dog; bread; milk"),
        ("A\nant\nape\nB\nbat\nbee\nbud", {"heading": True}, "ant; ape; bat; bee; bud"),
        ("ord,betydelse\nhund,dog\nkatt,cat", {"heading": True}, "hund=dog; katt=cat"),
        ("Szó;Jelentés\nKutya;Dog\nHáz;House", {"heading": True}, "Kutya=Dog; Ház=House"),
        (
            "gato\ncat\nperro\ndog\nsal\nsalt",
            {"separator": "lines"},
            "gato=cat; perro=dog; sal=salt",
        ),
        ("猫\ncat\n犬\ndog\n山\nhill", {"separator": "lines"}, "猫=cat; 犬=dog; 山=hill"),
        ("Q: chat\nA: cat\nQ: chien\nA: dog\nQ: poule\nA: hen", {"separator": "lines"}, PETS),
        ("chat-cat\nchien-dog\npoule-hen", {"separator": "dash"}, PETS),
        ("because friend people school", {"separator": "list"}, SPELLINGS),
        ("because • friend • people • school", {"separator": "list"}, SPELLINGS),
        ("1. because 2. friend 3. people 4. school", {"separator": "list"}, SPELLINGS),
        ("1. because   2. friend\n3. people   4. school", {"separator": "list"}, SPELLINGS),
        ("1. because\t2. friend\n3. people\t4. school", {"separator": "list"}, SPELLINGS),
        ("Red: aa, bb, cc\nBlue: dd, ee, ff", {"separator": "list"}, "aa; bb; cc; dd; ee; ff"),
        (
            "orbit path round a star\ncomet ice with a tail",
            {"separator": "spaces"},
            "orbit=path round a star; comet=ice with a tail",
        ),
        ("apple,A1\nrun,A2\nisland,B1", {"clue_column": 0}, "apple; run; island"),
    ],
)
def test_a_doubt_has_a_choice_that_makes_it_right(text, choice, expected):
    assert set(choice) <= set(doubts(text))
    assert shown(text, **choice) == expected
    assert not doubts(text, **choice)


@pytest.mark.parametrize("stray", ["Page 1 of 2", "© 2024 School", "Mrs Lee", "4 words", "*queue"])
def test_a_stray_line_is_named(stray):
    [remark] = read(f"because\nfriend\n{stray}\npeople\nschool").remarks
    assert (english(remark.phrase), remark.unsure) == (
        f"“{stray}” is unlike the other words.",
        True,
    )


def test_titles_that_the_teacher_confirms_are_units():
    reading = read("PETS\ncat\ndog\nFOOD\nbread\nmilk", heading=True)
    assert [entry.unit for entry in reading.words] == ["PETS", "PETS", "FOOD", "FOOD"]


@pytest.mark.parametrize(
    "row",
    ['{} - {} "{}"', "{} - {} ({})", "1. **{}**: {}\n   *Example:* {}"],
)
def test_an_example_is_found_though_a_word_changes_in_it(row):
    text = row.format("kochen", "to cook", "Wir kochen gern.")
    assert read(f"{text}\nsein - to be (Ich bin müde.)").words == [
        Entry("kochen", "to cook", sentence="Wir kochen gern."),
        Entry("sein", "to be", sentence="Ich bin müde."),
    ]


def test_choosing_the_second_column_keeps_its_commas_out_of_the_clue():
    columns = {"word_column": 2, "clue_column": 1}
    assert shown("gros,big, fat\npetit,small", **columns) == "big=gros; small=petit"


def test_a_document_with_all_its_words_in_one_cell_and_a_box_for_the_name():
    document = docx.Document()
    for texts in (["Name:", "Date:"], ["gato\nperro\ncasa", "cat\ndog\nhouse"]):
        for cell, text in zip(document.add_table(1, 2).rows[0].cells, texts, strict=True):
            cell.text = text
    assert shown(document) == "gato=cat; perro=dog; casa=house"


def test_excels_own_format_for_accounts():
    book = openpyxl.Workbook()
    book.active.append(["five", 5])
    book.active["B1"].number_format = openpyxl.styles.numbers.BUILTIN_FORMATS[44]
    assert shown(book) == "five=$5.00"


def test_an_old_workbook_says_that_its_formats_were_lost():
    reading = read_words((SAMPLES / "percentage.xls").read_bytes())
    assert reading.words == [Entry("le chat", "cat"), Entry("la moitié", "0.5")]
    assert any(".xlsx" in english(each.phrase) for each in reading.remarks if each.unsure)


def test_a_workbooks_merged_clue_belongs_to_each_word():
    book = openpyxl.Workbook()
    for row in [["le vélo", "bike"], ["la bicyclette"], ["le bus", "bus"]]:
        book.active.append(row)
    book.active.merge_cells("B1:B2")
    book.active.merge_cells("E1:E9")
    assert shown(book) == "le vélo=bike; la bicyclette=bike; le bus=bus"


def test_a_formula_a_date_from_a_mac_and_furigana_in_a_workbook():
    book = openpyxl.Workbook()
    book.epoch = openpyxl.utils.datetime.MAC_EPOCH
    for row in [["Noël", datetime.date(2020, 12, 25)], ["demi", "=1/2"], ["学校", "school"]]:
        book.active.append(row)
    book.active["B1"].number_format, book.active["B2"].number_format = "d mmm yy", "0%"
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as target:
        for name in source.namelist():
            xml = re.sub(r"</f><v(></v|\s*/)>", "</f><v>0.5</v>", source.read(name).decode())
            reading = '<rPh sb="0" eb="2"><t>ガッコウ</t></rPh>'
            target.writestr(name, re.sub("((?:学校|&#26657;)</t>)", rf"\1{reading}", xml))
    assert read_words(file.getvalue()).words == [
        Entry("Noël", "25 Dec 20"),
        Entry("demi", "50%"),
        Entry("学校", "school"),
    ]


def test_what_is_crossed_out_in_a_document_is_left_out():
    document = docx.Document()
    for text in ("cat - purrs", "dog - barks", "cow - moos"):
        document.add_paragraph().add_run(text).font.strike = text.startswith("dog")
    assert shown(document) == "cat=purrs; cow=moos"


def test_a_gap_inside_a_gap_leaves_no_markup_in_the_sentence():
    [entry] = read("#separator:tab\n{{c1::Paris in {{c2::France}}}} is big.\t").words
    assert entry == Entry("France", sentence="Paris in France is big.")


def test_a_heading_that_mostly_has_known_names_is_not_doubted():
    assert "heading" not in doubts("Country,Capital,Money\nPeru,Lima,sol\nJapan,Tokyo,yen")
