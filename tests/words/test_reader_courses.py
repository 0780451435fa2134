"""Whole courses as teachers save them: units, examples, decks, documents and signs of doubt."""

import datetime
import io
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest

from game.phrases import english
from game.words.entries import Entry
from game.words.reader import Media, anki, read_words
from tests.words.reading import doubts, read, shown

SAMPLES = Path(__file__).parents[1] / "fixtures" / "wordlists"
APPLE = "Je mange une pomme rouge."
COURSE = [
    Entry("le chat", "the cat", unit="Lesson 1"),
    Entry("le chien", "the dog", unit="Lesson 1"),
    Entry("pomme", "fruit", sentence=APPLE, unit="Lesson 2"),
    Entry("rouge", sentence=APPLE, unit="Lesson 2"),
    Entry("pleut", "is raining", sentence="Il pleut, hélas.", unit="Lesson 2"),
    Entry("la maison", "the house", unit="Lesson 2"),
]


def sample(name, **choices):
    return read_words((SAMPLES / name).read_bytes(), **choices)


def add_table(parent, rows):
    table = parent.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


@pytest.mark.parametrize("name", ["course.apkg", "course-legacy.apkg"])
def test_a_deck_gives_its_subdecks_clozes_and_media(name):
    reading = sample(name, with_media=True)
    assert reading.words == COURSE
    assert reading.media == [Media(b"\x89PNG cat", b"ID3 chat"), *[Media()] * 5]
    assert english(reading.remarks[-1].phrase).startswith("1 picture or sound is not in the deck")
    assert sample(name).media == []


@pytest.mark.parametrize(
    ("name", "words"), [("course.txt", COURSE), ("cloze-only.apkg", COURSE[2:5])]
)
def test_clozes_alone_or_in_plain_text(name, words):
    found = [(e.word, e.clue, e.sentence) for e in sample(name).words]
    assert found == [(e.word, e.clue, e.sentence) for e in words]


def test_a_deck_that_asks_with_pictures():
    reading = sample("picture-first.apkg", with_media=True)
    assert reading.words == [Entry("cat"), Entry("dog")]
    assert reading.media == [Media(b"\x89PNG cat"), Media(b"\x89PNG dog")]


@pytest.mark.parametrize(
    ("limit", "size", "kept"),
    [("LARGEST_MEDIA_FILE", 7, 0), ("MOST_MEDIA_BYTES", 20, 2), ("MOST_MEDIA_BYTES", 12, 1)],
)
def test_media_past_a_limit_are_left_out(monkeypatch, limit, size, kept):
    monkeypatch.setattr(anki, limit, size)
    assert sum(map(bool, sample("course-legacy.apkg", with_media=True).media[0])) == kept


def test_other_files_have_no_media():
    assert read('cat\t<img src="a.png">pet', with_media=True).media == [Media()]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Space Words\naa\nbb", [None, None]),
        ("aa\nWeek 2\nbb", [None, "Week 2"]),
        ("Week,Word\n1.0,aa\n1,bb\n10.00,cc\n1.10,dd", ["Week 1", "Week 1", "Week 10", "1.10"]),
        ("Woche;Wort\n1,0;aa\n2,0;bb", ["Woche 1", "Woche 2"]),
        ("Word,Unit\naa,1\nbb,Pets", ["Unit 1", "Pets"]),
        ("# Book\n## Week 1\nLearn these:\naa\n## Week 2\nbb", ["Week 1", "Week 2"]),
        (
            "# Unit 1\n## Nouns\naa\n## Verbs\nbb\n# Unit 2\n## Nouns\ncc\n## Verbs\ndd",
            ["Unit 1: Nouns", "Unit 1: Verbs", "Unit 2: Nouns", "Unit 2: Verbs"],
        ),
        ("Pets\naa - x\nbb - y\n\nFood\ncc - z\ndd - w", ["Pets", "Pets", "Food", "Food"]),
        ("1. aa\n2. bb\n3. cc\n\nChallenge\n4. dd", [None, None, None, "Challenge"]),
    ],
)
def test_each_word_has_the_unit_that_it_was_found_in(text, units):
    assert [entry.unit for entry in read(text).words] == units


@pytest.mark.parametrize(
    "table",
    [
        "Week 1|Week 2 / rain|boat / pain|rain / |coat",
        "Week 1|Week 2|Notes / rain|boat|checked / pain|rain| / |coat|",
        "Spellings|| / |Week 1|Week 2 / 1|rain|boat / 2|pain|rain / 3||coat",
        "Week 1||Week 2| / rain|x|boat|y / pain|z|rain|x / ||coat|w",
        "Week 1|Week 3 / rain| / pain| / Week 2|Week 4 / boat| / rain| / coat|",
    ],
)
@pytest.mark.parametrize("separator", ["\t", ",", ";", None])
def test_weeks_side_by_side_are_units(table, separator):
    book = openpyxl.Workbook()
    for row in table.split(" / "):
        book.active.append(row.split("|"))
    source = table.replace(" / ", "\n").replace("|", separator) if separator else book
    assert "checked" not in shown(source)
    assert [(entry.unit, entry.word) for entry in read(source).words] == [
        *(("Week 1", word) for word in ("rain", "pain")),
        *(("Week 2", word) for word in ("boat", "rain", "coat")),
    ]


def test_not_every_two_weeks_on_a_line_are_titles_of_columns():
    assert shown("Word,Clue,Taught,Revised\naa,x,Week 1,Week 7\nbb,y,,") == "aa=x; bb=y"
    assert shown("Week 1 - Week 4\nrain - pluie\nsun - soleil") == "rain=pluie; sun=soleil"
    assert shown("day\tjour\nweek 1\tsemaine 1\nyear\tan") == "day=jour; year=an"
    assert shown("Week 1,Week 2\nrain,boat", word_column=2, clue_column=0) == "boat"


@pytest.mark.parametrize(
    "row",
    [
        "{word} ({example}) - {clue}",
        "{word} - {clue} ({example})",
        "{word}: {clue} (e.g. {example})",
        "{word}\t{clue} [{example}]",
        "{word}\t{clue}, e.g. {example}",
        "{word}\t{clue}\t{example}",
        "{word}\t{example}\t{clue}",
        "{word} - {clue} - {example}",
        "{word},{clue},{example}",
        '{word},"{example}",{clue}',
        "{word};{clue};{example}",
    ],
)
def test_an_example_is_the_sentence_and_no_part_of_the_clue(row):
    entries = [
        Entry("kochen", "to cook", sentence="Ich koche gern, wenn es regnet."),
        Entry("die Tür", "door", sentence="Mach bitte die Tür zu!"),
    ]
    text = "\n".join(row.format(word=e.word, clue=e.clue, example=e.sentence) for e in entries)
    assert read(text).words == entries


def test_an_example_belongs_to_its_own_side_and_costs_no_word():
    text = f"Word,Meaning,Example\nchat,cat,Le chat dort.\neau,water,{'eau ' * 99}"
    assert [entry.sentence for entry in read(text).words] == ["Le chat dort.", None]
    assert [entry.sentence for entry in read(text, swap=True).words] == [None, None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "bank\tof a river\nbank\tfor money\nBank\tfor money\nbank",
            "bank=of a river; bank=for money",
        ),
        ("a\nand\nI\nin", "a; and; I; in"),
        ("a\tant\tfourmi\nb\tbee\tabeille", "ant=fourmi; bee=abeille"),
        ("ox\t\t\tbœuf\t\tn.\ngiraffe\t\tgirafe\tn.", "ox=bœuf; giraffe=girafe"),
        ("Word\tNote\tClue\naa\t\tone\nbb\tx\t\ncc\ty\tthree", "aa=one; bb; cc=three"),
        ("yacht*\nqueue ✓\nC++\nbruise (*)", "yacht; queue; C++; bruise"),
        ("cat,noun\nrun,verb\nbig,adjective", "cat; run; big"),
        ("aa,one,2\nbb,two,3\nTOTAL:,5,", "aa=one; bb=two"),
        ("Marks,Word,Meaning\n2,aa,one\n2,Total,", "aa=one"),
        ("Word, Meaning, Marks\naa, one, 2\nbb, two, 1\nTotal, , 3", "aa=one; bb=two"),
        ("Details,,Values\nmot,nature,semaine\nchat,nom,1\nlire,verbe,1", "chat; lire"),
        ("I\tje\na\tun\nyou\ttu", "I=je; a=un; you=tu"),
        ("word,type\ncat,noun\nrun,verb", "cat; run"),
        ("noun\tnom\nverb\tverbe\nadjective\tadjectif", "noun=nom; verb=verbe; adjective=adjectif"),
        ("woman/women\nvert/e\nisland (!)", "woman; women; vert; island"),
        ("aa,one\nbb,two\nTotal,2 words", "aa=one; bb=two"),
        ("add\tplus\ntotal\tall of it\nsum", "add=plus; total=all of it; sum"),
        (
            "play (plays, played)\tjouer\nrun\tgo (on foot)",
            "play (plays, played)=jouer; run=go (on foot)",
        ),
    ],
)
def test_what_is_a_word(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        ("sofa, couch\tcanapé\nlamp\tlampe", {"commas": True}, "sofa=canapé; lamp=lampe"),
        ("oui, merci\tyes\nah, bon\toh", {"commas": False}, "oui, merci=yes; ah, bon=oh"),
        ("woman / women\nisland", {"slashes": True}, "woman; women; island"),
        ("colour/color\nisland", {"slashes": False}, "colour; island"),
        ("aa - one\nand more\nbb - two\ncc", {"wrapped": False}, "aa=one; and more; bb=two; cc"),
        ("aa - one\nbb\ncc - two", {"wrapped": True}, "aa=one bb; cc=two"),
        ("Ord,Betydelse\nHund,dog\nKatt,cat", {"heading": True}, "Hund=dog; Katt=cat"),
        ("aa,red\nbb,red\ncc,red\ndd,blue", {"clue_column": 0}, "aa; bb; cc; dd"),
        (
            "aa = x\nbb\ncc;y\ndd;z\nee;w",
            {"separator": "semicolon"},
            "aa = x; bb; cc=y; dd=z; ee=w",
        ),
        (
            f"aa\tbb\n{'x' * 41}\tcc\n{'y' * 41}\tdd\nee\tff",
            {"word_column": 2},
            f"bb=aa; cc={'x' * 41}; dd={'y' * 41}; ff=ee",
        ),
        ("|Day|Room|\n|-|-|\n|Mon|4|\n\naa\nbb\ncc", {"part": "text"}, "aa; bb; cc"),
    ],
)
def test_a_doubt_points_to_the_choice_that_settles_it(text, choice, expected):
    assert set(choice) <= set(doubts(text))
    assert shown(text, **choice) == expected
    assert not set(choice) & set(doubts(text, **choice))


def test_word_classes_under_a_grammar_heading_are_notes():
    assert read("Word,Clue,Grammar\ncat,pet,n.").words == [Entry("cat", "pet", "n.")]


@pytest.mark.parametrize(
    "text",
    [
        "Class: 7B\nFrench\tEnglish\nchat\tcat\nchien\tdog",
        "# Exported: 2020-02-22\nLesson\tFrench\tEnglish\n1\tchat\tcat\n1\tchien\tdog",
        "1,0;chat;cat\n2,0;chien;dog",
    ],
)
def test_details_above_a_heading_and_decimal_commas_change_nothing(text):
    assert read(text).words == [Entry("chat", "cat"), Entry("chien", "dog")]


def test_a_table_inside_a_table():
    document = docx.Document()
    left, right = document.add_table(1, 2).rows[0].cells
    add_table(left, [["cat", "purrs"], ["dog", "barks"]])
    add_table(right, [["cow", "moos"], ["owl", "hoots"]])
    assert shown(document) == "cat=purrs; dog=barks; cow=moos; owl=hoots"


def test_cells_merged_across_and_down():
    document = docx.Document()
    rows = [["Unit", "Word", "Meaning"], ["Pets", "cat", "purrs"], ["", "dog", "barks"]]
    table = add_table(document, [["My vocabulary", "", ""], *rows, ["Farm", "cow", "moos"]])
    table.cell(0, 0).merge(table.cell(0, 2))
    table.cell(2, 0).merge(table.cell(3, 0))
    assert shown(document) == "cat=purrs; dog=barks; cow=moos"
    assert [entry.unit for entry in read(document).words] == ["Pets", "Pets", "Farm"]


def test_words_beside_a_table_are_read_and_prose_is_not():
    document = docx.Document()
    add_table(document, [["cat", "purrs"], ["dog", "barks"], ["cow", "moos"]])
    document.add_paragraph("owl – hoots")
    document.add_paragraph("Good luck")
    assert shown(document) == "cat=purrs; dog=barks; cow=moos; owl=hoots"


@pytest.mark.parametrize("between", [", ", "\n"])
def test_a_whole_list_in_one_paragraph(between):
    document, words = docx.Document(), [f"word{number}" for number in range(5000)]
    document.add_heading("Spellings")
    document.add_paragraph(between.join(words))
    assert [entry.word for entry in read(document).words] == words


def test_cells_read_as_their_formats_show_them():
    cells = [
        (0.125, "0.0%", "12.5%"),
        (2.5, "0", "3"),
        (1234.5, '"£"#,##0.00;[Red]-"£"#,##0.00', "£1,234.50"),
        (3, "0.00\\ [$€-407]", "3.00 €"),
        (5, '0" km"', "5 km"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (datetime.time(15, 5), "h:mm AM/PM", "3:05 PM"),
        (datetime.time(9, 5, 7), "hh:mm:ss", "09:05:07"),
        (datetime.timedelta(hours=30), "[h]:mm", "30:00"),
        (datetime.date(2020, 7, 14), "[$-809]d mmmm yyyy", "14 July 2020"),
        (datetime.date(2020, 7, 14), "dd/mm/yy", "14/07/20"),
    ]
    book = openpyxl.Workbook()
    for number, (value, pattern, _) in enumerate(cells, start=1):
        book.active.append([f"word{number}", value])
        book.active.cell(number, 2).number_format = pattern
    assert [entry.clue for entry in read(book).words] == [text for _, _, text in cells]


def test_strict_open_xml():
    file = io.BytesIO()
    with (
        zipfile.ZipFile(SAMPLES / "formats-and-chart.xlsx") as usual,
        zipfile.ZipFile(file, "w") as strict,
    ):
        for name in usual.namelist():
            xml = usual.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for schema in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                old = b"schemas.openxmlformats.org/%s/2006" % schema
                xml = xml.replace(old, b"purl.oclc.org/ooxml/" + schema)
            strict.writestr(name, xml)
    assert read_words(file.getvalue()).words == sample("formats-and-chart.xlsx").words
