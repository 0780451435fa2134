"""Lists as people type and export them."""

import json
from pathlib import Path

import msgspec
import pytest

from game.phrases import english
from game.words.entries import Entry, clause
from game.words.reader import UnreadableError, read_words

SAMPLES = Path(__file__).parents[1] / "fixtures" / "wordlists"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
WORDS = [("planet", None), ("comet", None), ("black hole", None)]
PAIRS = [("planet", "goes round a star"), ("X-ray", "sees bones"), ("comet", "ice, with a tail")]


def read(text, **options):
    return read_words(text.encode(), **options)


def pairs(text, **options):
    return [(entry.word, entry.clue) for entry in read(text, **options).words]


def notes(text):
    return [english(remark.phrase) for remark in read(text).remarks]


def written(row, above="", between="\n"):
    rows = (row.format(word=word, clue=clue, n=n) for n, (word, clue) in enumerate(PAIRS, 1))
    return above + between.join(rows)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_words(name):
    words = read_words((SAMPLES / name).read_bytes()).words
    assert words == msgspec.convert(EXPECTED[name], list[Entry])


@pytest.mark.parametrize(
    "text",
    [
        "planet\rcomet\rblack hole",
        "planet\u2028comet\u2028black hole",
        "planet\vcomet\fblack hole\x1a",
        "\xa0planet\u200b\n\ncomet\t\nblack\xa0\xa0hole\n",
        "\tplanet\n\tcomet\n\tblack hole",
        "planet,\ncomet,\nblack hole",
        "planet;;\ncomet;;\n;;\nblack hole;;",
        "planet; comet; black hole",
        "planet,comet,black hole",
        "planet\tcomet\tblack hole",
        "planet | comet | black hole",
        '"planet", "comet", "black hole"',
        "'planet', 'comet', 'black hole'",
        '"planet"\n"comet"\n"black hole"',
        '"planet\ncomet\nblack hole',
        'planet"\n“comet”\n« black hole »',
        "1.planet\n2.comet\n3.black hole",
        "1 planet\n2 comet\n3 black hole",
        "1\tplanet\n2\tcomet\n3\tblack hole",
        "1,planet\n2,comet\n3,black hole",
        "1 - planet\n2 - comet\n3 - black hole",
        "1: planet\n2: comet\n3: black hole",
        "(1) planet\n(2) comet\n(3) black hole",
        "1. planet, 2. comet, 3. black hole",
        "a) planet\nb) comet\nc) black hole",
        "i. planet\nii. comet\niii. black hole",
        "1.\tplanet\n2.\tcomet\n3.\tblack hole",
        "\uf0b7\tplanet\no\tcomet\n\uf0a7\tblack hole",
        "•\tplanet\ncomet\n•black hole",
        "-planet\n-comet\n-black hole",
        "- [ ] planet\n- [x] comet\n* **black hole**",
        "```text\nplanet\ncomet\nblack hole\n```",
        "\x1b[32mplanet\x1b[0m\ncomet\nblack hole",
        "Word\nplanet\ncomet\nblack hole",
        "Week 3 spellings\nplanet\ncomet\nblack hole",
        "Our Solar System\n\nplanet\ncomet\nblack hole",
        "Space\n=====\nplanet\ncomet\nblack hole",
        "Space\n1. planet\n2. comet\n3. black hole",
        "# Space\nplanet\ncomet\n## Far away\nblack hole",
        "Name: _____  Date: _____\nSpace Words\nplanet\ncomet\nblack hole",
        "planet, comet, black hole.",
        "Near:\nplanet\ncomet\nFar:\nblack hole",
        "Unit 1: Near\nplanet\ncomet\nUnit 2: Far\nblack hole",
        "Unit 4 - Space\nplanet, comet, black hole",
        "Unit 4 vocabulary\nWords\nplanet\ncomet\nblack hole",
        "Word,Clue\nplanet,\ncomet\nblack hole,",
    ],
)
def test_words_alone(text):
    assert pairs(text) == WORDS


@pytest.mark.parametrize(
    "row",
    [
        *(f"{{word}}{mark}{{clue}}" for mark in ("\t", "\t\t", " \t ", ",", ", ", ";", "; ", "|")),
        *(f"{{word}}{mark}{{clue}}" for mark in (" - ", " – ", "—", "- ", " -- ", ":", ": ", "=")),
        *(f"{{word}}{mark}{{clue}}" for mark in (" = ", " -> ", " → ", "=>", "::", "##", " / ")),
        *(f"{{word}}{mark}{{clue}}" for mark in ("~", "||", "***", "    ", " : ", " -", "–")),
        '"{word}","{clue}"',
        '"{word}" , "{clue}"',
        '"{word}";"{clue}";""',
        "'{word}','{clue}'",
        "“{word}” - “{clue}”",
        '"{word} - {clue}"',
        ',{word},"{clue}",,',
        '{word},"{clue}",noun,{n}',
        "{n}\t{word}\t{clue}",
        "{n},{word},{clue}",
        "{n}.;{word};{clue}",
        "{n}. {word}\t{clue}",
        "{n}.\t{word} - {clue}",
        "{n}.\t{word}\t{clue}",
        "{n}) {word}: {clue}",
        "•\t{word}: {clue}",
        "- **{word}**: {clue}",
        "{n}. **{word}:** {clue}",
        "{word}:\t{clue}",
        "{word}\tn.\t{clue}",
        "{word}\t{clue}\tunit {n}",
        "| {word} | {clue} |",
    ],
)
def test_words_with_clues(row):
    assert pairs(written(row)) == PAIRS


@pytest.mark.parametrize(
    ("above", "row"),
    [
        ("DEFINITION\tterm\n", "{clue}\t{word}"),
        ("Clue,Answer\n", '"{clue}",{word}'),
        ("Front;Back\n", "{word};{clue}"),
        ("Word,Meaning\n", "{word},{clue}"),
        ("Word, Meaning\n", "{word}, {clue}"),
        ("Word - Meaning\n", "{word} - {clue}"),
        ("Définition;Mot\n", "{clue};{word}"),
        ("Significado;Palabra\n", "{clue};{word}"),
        ("Übersetzung;Vokabel\n", "{clue};{word}"),
        ("Перевод;Слово\n", "{clue};{word}"),
        ("ΟΡΙΣΜΟΣ;ΛΕΞΗ\n", "{clue};{word}"),
        ("French\tEnglish\n", "{word}\t{clue}"),
        ("English meaning\tWord (French)\n", "{clue}\t{word}"),
        ("Meaning,Word\n", "{clue},{word}"),
        ("Kid-Friendly Definition\tKey Term\n", "{clue}\t{word}"),
        ("Word\tMy words\n", "{word}\t{clue}"),
        ("#,Unit,Term,Part of speech,Definition,Example\n", '{n},Space,{word},noun,"{clue}",Look!'),
        (",word,clue\n", '{n},{word},"{clue}"'),
        ("sep=;\nTerm;Clue\n", "{word};{clue}"),
        ("sep=|\n", "{word}|{clue}"),
        ("sep=;\n", "{word}\t{clue}"),
        ("Science,\nTeacher,Room 4\n,\nWord,Clue\n", '{word},"{clue}"'),
        ("Space\t\t\n\tWord\tClue\n", "\t{word}\t{clue}"),
        ("Space words\n", "{word}\t{clue}"),
        ("Vocabulaire, semaine 3\n", "{word};{clue}"),
        ("Mrs Day's class, room 4\n\n", "{word} - {clue}"),
        ("| **Term** | **Meaning** |\n|:---|---:|\n", "| {word} | {clue} |"),
        ("#separator:Semicolon\n#html:false\n#deck column:1\n", "Space;{word};{clue};tag"),
        ("#separator:tab\n#html:true\n", "<div>{word}</div>\t<i>{clue}</i><br><img src=a.png>"),
        ("", "{word}[sound:a.mp3]\t<b>{clue}</b>&nbsp;"),
    ],
)
def test_headings_titles_and_directives(above, row):
    assert pairs(written(row, above)) == PAIRS


@pytest.mark.parametrize(
    ("mark", "between"), [("\t", ";"), (",", ";"), (" - ", "; "), ("::", "||"), ("\t", "\n\n")]
)
def test_quizlet_with_another_mark_between_cards(mark, between):
    assert pairs(written(f"{{word}}{mark}{{clue}}", between=between)) == PAIRS


@pytest.mark.parametrize("mark", ["\t", ",", ";", " - ", ": "])
def test_commas_semicolons_and_quotes_in_definitions_survive(mark):
    cards = [
        ("osmosis", "Water moves, slowly; no energy"),
        ("say", '"Hello", he said; "bye", too'),
        ("mile", "1,760 yards - about 1.6 km"),
        ("foot", 'twelve inches: 12"'),
    ]
    assert pairs("\n".join(word + mark + clue for word, clue in cards)) == cards


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('aa,"one\n\ntwo, three"\nbb,four', [("aa", "one two, three"), ("bb", "four")]),
        ('aa\t"one ""x""\ntwo\n"\nbb\tfour', [("aa", 'one "x" two'), ("bb", "four")]),
        ('aa,"one\n1. two\n- three"\nbb,four', [("aa", "one 1. two - three"), ("bb", "four")]),
        ('aa\t"one\nbb\t12"\ncc\tx', [("aa", '"one'), ("bb", '12"'), ("cc", "x")]),
        ('"aa,one\nbb,two', [("aa", "one"), ("bb", "two")]),
        ('"aa,one"\n"bb,two"', [("aa", "one"), ("bb", "two")]),
        ("aa - x - y\nbb - z - w", [("aa", "x - y"), ("bb", "z - w")]),
        ("aa - one\nbb: two\ncc = 3", [("aa", "one"), ("bb", "two"), ("cc", "3")]),
        ("aa\nbb - two\ncc", [("aa", None), ("bb", "two"), ("cc", None)]),
        ("Hund, -e - dog\nTag, -e - day", [("Hund", "dog"), ("Tag", "day")]),
        ("go (went, gone),aller\nbe,être", [("go (went, gone)", "aller"), ("be", "être")]),
        ("gros,big, fat\npetit,small, wee", [("gros", "big, fat"), ("petit", "small, wee")]),
        ("osmosis, water crosses a membrane", [("osmosis", "water crosses a membrane")]),
        (
            "aa-is the first one\nbb-is the next",
            [("aa", "is the first one"), ("bb", "is the next")],
        ),
        ("bold\tlike <b>this</b> &amp; that", [("bold", "like this & that")]),
        ("Word,Clue\n'-ing,'=1+1", [("-ing", "=1+1")]),
        ("word0,clue 0\nword1,clue 1", [("word0", "clue 0"), ("word1", "clue 1")]),
        ("aa\tone\nbb - two\ncc\t3", [("aa", "one"), ("bb", "two"), ("cc", "3")]),
        (
            "aa\nis, we say, one\n\nbb\nis one and one",
            [("aa", "is, we say, one"), ("bb", "is one and one")],
        ),
        (
            "comet (ice and dust that grows a long tail)",
            [("comet", "ice and dust that grows a long tail")],
        ),
        ("uno,1\ndos,2", [("uno", "1"), ("dos", "2")]),
        ("up,down\nfront,back", [("up", "down"), ("front", "back")]),
        ("word\tmot\ncat\tchat", [("word", "mot"), ("cat", "chat")]),
        ("term\tpart of a year\nday\t24 hours", [("term", "part of a year"), ("day", "24 hours")]),
    ],
)
def test_awkward_pairs(text, expected):
    assert pairs(text) == expected


@pytest.mark.parametrize(
    "words",
    [
        ["Paris", "Washington, D.C.", "Rome"],
        ["X-ray", "arc-en-ciel", "mother-in-law"],
        ["3 little pigs", "E. coli", "3D printer", "-ing"],
        ["le chat (noir, blanc)", "l'été", "¿qué tal?"],
        ["New York", "apple", "pear"],
        ["rock & roll", "C++", "'tis"],
        ["answer", "question", "vocabulary"],
    ],
)
def test_punctuation_that_belongs_to_words_stays(words):
    assert pairs("\n".join(words)) == [(word, None) for word in words]


@pytest.mark.parametrize("text", ["aa, bb, cc\ndd, ee", "aa, bb, cc,\ndd, ee,"])
def test_a_comma_list_may_wrap_over_lines(text):
    assert [word for word, _ in pairs(text)] == ["aa", "bb", "cc", "dd", "ee"]


def test_every_line_left_out_has_its_number_and_reason():
    lines = ["cat\tpet", "", "a\tb", "42\tc", "x" * 41, "dog\t" + "y" * 301, "CAT", "\tstray", "ox"]
    reading = read("\n".join(lines))
    assert reading.words == [Entry("cat", "pet"), Entry("a", "b"), Entry("ox")]
    assert [(line.line, clause(line.phrase)) for line in reading.skipped] == [
        (4, "the word has no letter to guess"),
        (5, "the word is longer than 40 characters"),
        (6, "the clue is longer than 300 characters"),
        (7, "the word is already on line 1"),
        (8, "there is a clue but no word"),
    ]


def test_a_word_taken_for_a_heading_is_reported_and_can_be_put_back():
    reading = read("term\nholiday\nexam")
    [line] = reading.skipped
    assert (line.line, line.text, line.entry) == (1, "term", Entry("term"))
    assert clause(line.phrase) == "it looks like a column heading"


def test_a_heading_repeated_further_down_is_no_word():
    assert pairs("Word,Clue\naa,x\nWord,Clue\nbb,y") == [("aa", "x"), ("bb", "y")]


def test_an_ambiguous_line_says_what_was_assumed_and_can_be_read_the_other_way():
    assert pairs("cat,dog") == [("cat", None), ("dog", None)]
    assert "a word of its own" in notes("cat,dog")[0]
    assert pairs("cat,dog", separator="comma") == [("cat", "dog")]


def test_ambiguous_lines_say_what_was_assumed_and_can_be_read_other_ways():
    text = "cat,dog\ncow,pig"
    assert pairs(text) == [("cat", "dog"), ("cow", "pig")]
    assert read(text).chosen.separator == "comma"
    assert [word for word, _ in pairs(text, separator="list")] == ["cat", "dog", "cow", "pig"]
    assert pairs(text, separator="none") == [("cat,dog", None), ("cow,pig", None)]


def test_dropping_a_column_is_noted():
    assert notes("aa\tone\tx\nbb\ttwo\ty") == [
        "Only the columns with the words and their clues were read."
    ]


def test_swap_exchanges_words_and_clues():
    assert pairs("chat\tcat\nchien\tdog", swap=True) == [("cat", "chat"), ("dog", "chien")]


def test_long_definitions_in_the_first_column_are_taken_for_clues():
    clue = "water crossing a membrane from weak to strong"
    reading = read(f"{clue}\tosmosis")
    assert reading.words == [Entry("osmosis", clue)]
    assert (reading.chosen.word_column, reading.chosen.clue_column) == (2, 1)


def test_an_unknown_separator_is_refused_by_name():
    with pytest.raises(UnreadableError, match=r"^separator must be one of: tab, comma"):
        read("cat", separator="wavy")
