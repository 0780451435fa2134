import io

import pytest
from openpyxl import load_workbook

from game.learning.attempts import LETTERS, PUZZLE, Attempt
from game.learning.report import Report, Sitting
from game.learning.spreadsheets import workbook
from game.learning.standing import MOST_WRONG
from game.learning.summary import MASK, summarise
from game.phrases import english
from game.words.entries import Entry

WORDS = [Entry("chat", "cat"), Entry("miroir", "mirror"), Entry("lit", "bed"), Entry("mur", "wall")]


def student(name, *attempts, **fields):
    """Each attempt is `(word, result, at, wrong?)`."""
    fields = {"client_id": name.lower(), **fields}
    return Sitting(name=name, attempts=[Attempt(*each) for each in attempts], **fields)


def report(*students, at=0, words=WORDS, mode="race"):
    return Report(f"report-{at}", mode, at, words=words, sittings=list(students))


RACE = report(
    student(
        "Ben",
        ("chat", "knew", 1),
        ("miroir", "missed", 2, ["miroi", "mirror"]),
        ("lit", "helped", 3),
        ("miroir", "knew", 4),
        points=240,
        team=1,
    ),
    student("Ana", ("chat", "knew", 1), ("miroir", "helped", 2, ["miroi"]), ("lit", "knew", 3)),
    student("Cy"),
)


def test_words_count_first_attempts_hardest_first_with_the_unmet_last():
    assert summarise([RACE])["words"] == [
        {"word": "miroir", "clue": "mirror", "knew": 0, "helped": 1, "missed": 1, "unseen": 1},
        {"word": "lit", "clue": "bed", "knew": 1, "helped": 1, "missed": 0, "unseen": 1},
        {"word": "chat", "clue": "cat", "knew": 2, "helped": 0, "missed": 0, "unseen": 1},
        {"word": "mur", "clue": "wall", "knew": 0, "helped": 0, "missed": 0, "unseen": 3},
    ]


def test_a_students_row_has_the_first_and_last_attempt_at_each_word():
    ben, _, cy = summarise([RACE])["students"]
    assert ben == {
        "client_id": "ben",
        "name": "Ben",
        "team": 1,
        "points": 240,
        "attempts": {
            "chat": {"first": "knew", "last": "knew", "tries": 1, "wrong": []},
            "miroir": {"first": "missed", "last": "knew", "tries": 2, "wrong": ["miroi", "mirror"]},
            "lit": {"first": "helped", "last": "helped", "tries": 1, "wrong": []},
        },
    }
    assert cy["attempts"] == {}


def test_of_two_words_that_nobody_knew_the_missed_one_is_harder():
    one = report(student("Ana", ("chat", "helped", 1), ("lit", "missed", 2)))
    assert [row["word"] for row in summarise([one])["words"]][:2] == ["lit", "chat"]


def test_a_students_seats_are_one_row_in_the_order_that_things_happened():
    week = student("ana", ("lit", "knew", 50), client_id="a1", student_id="s", points=5)
    race = student("Ana", ("lit", "missed", 20), client_id="a2", student_id="s", points=7)
    [row] = summarise(iter([report(week, mode="practice"), report(race, at=10)]))["students"]
    assert (row["name"], row["points"]) == ("Ana", 12)
    assert row["attempts"]["lit"] == {"first": "missed", "last": "knew", "tries": 2, "wrong": []}


def test_only_the_latest_different_wrong_spellings_are_kept():
    attempts = [("lit", "missed", at, [f"lit{at}", f"lit{at}"]) for at in range(40)]
    one = report(student("Ana", *attempts))
    wrong = summarise([one])["students"][0]["attempts"]["lit"]["wrong"]
    assert wrong == [f"lit{at}" for at in range(40 - MOST_WRONG, 40)]
    assert one.sittings[0].attempts[0].wrong == ["lit0", "lit0"]


def sheets_of(*reports, **options):
    return load_workbook(io.BytesIO(workbook(summarise(reports), **options)))


def test_the_workbook_has_the_grid_in_marks_and_the_totals():
    book, third, two_thirds = sheets_of(RACE), pytest.approx(1 / 3), pytest.approx(2 / 3)
    assert list(book["Grid"].values)[:6] == [
        ("Student", "Known at the first try", "Known now", "miroir", "lit", "chat"),
        ("Ana", two_thirds, two_thirds, "~", "✓", "✓"),
        ("Ben", third, two_thirds, "✕→✓", "~", "✓"),
        ("Cy", None, None, None, None, None),
        ("Known at the first try", 0.5, None, 0, 0.5, 1),
        ("Known now", None, two_thirds, 0.5, 0.5, 1),
    ]
    assert dict(zip(*list(book["Words"].values)[:2], strict=True)) == {
        "Word": "miroir",
        "Clue": "mirror",
        "First try: Knew it": 0,
        "First try: Learning": 1,
        "First try: Missed": 1,
        "Not seen": 1,
        "Known at the first try": 0,
        "Known now": 0.5,
        "Wrong spellings": "miroi ×2, mirror ×1",
    }
    assert list(book["Students"].values)[2] == ("Ben", 240, 1, 1, 1, 1, third, two_thirds, "lit")


@pytest.mark.parametrize("mark", ["\ufffe", "\uffff", "\x00"])
def test_what_xml_cannot_hold_is_left_out_of_a_workbook(mark):
    one = report(
        student(f"An{mark}a", ("lit", "missed", 1, [f"li{mark}"])),
        words=[Entry("lit", f"b{mark}ed")],
    )
    book = sheets_of(one)
    word = list(book["Words"].values)[1]
    assert (book["Grid"]["A2"].value, word[1], word[-1]) == ("Ana", "bed", "li ×1")


def test_a_rude_wrong_answer_is_masked():
    one = report(student("Ana", ("lit", "missed", 1, ["shit", "lot", "f u c k"])))
    assert summarise([one])["students"][0]["attempts"]["lit"]["wrong"] == [MASK, "lot"]
    assert list(sheets_of(one)["Words"].values)[1][-1] == f"{MASK} ×1, lot ×1"


def test_words_are_counted_by_item_and_shown_by_spelling():
    words = [Entry("bank", "river", id="bank (2)"), Entry("bank", "money"), Entry("lit", id="litt")]
    attempts = ("bank", "knew", 1), ("bank (2)", "missed", 2), ("litt", "helped", 3)
    summary = summarise([report(student("Ana", *attempts), words=words)])
    cells = summary["students"][0]["attempts"]
    assert {row["word"]: (row["clue"], cells[row["word"]]["last"]) for row in summary["words"]} == {
        "bank": ("money", "knew"),
        "bank (2)": ("river", "missed"),
        "lit": (None, "helped"),
    }


def test_an_aided_answer_does_not_lower_a_known_word():
    one = report(
        student("Ana", ("lit", "knew", 1e6, [], "type"), ("lit", "helped", 2e6, [], "choose"))
    )
    assert summarise([one])["students"][0]["attempts"]["lit"]["last"] == "knew"


def test_letters_alone_show_only_where_there_is_nothing_better_and_are_no_word_to_learn():
    attempts = [("lit", "knew", 1e6, [], "hangman"), ("lit", "missed", 2e6, [], LETTERS)]
    one = report(student("Ana", *attempts, ("mur", "helped", 3e6, [], LETTERS)))
    assert summarise([one])["students"][0]["attempts"] == {
        "lit": {"first": "knew", "last": "knew", "tries": 1, "wrong": []},
        "mur": {"first": "helped", "last": "helped", "tries": 1, "wrong": [], "only": "letters"},
    }
    assert not list(sheets_of(one)["Students"].values)[1][-1]


def test_a_sitting_that_is_not_confirmed_is_in_no_report():
    summary = summarise([report(student("Ana", ("lit", "missed", 1), confirmed=False))])
    assert (summary["students"], summary["words"][0]["missed"]) == ([], 0)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "007"])
def test_what_users_wrote_stays_text(text):
    one = report(student(text, (text, "missed", 1, [text + "\x07"])), words=[Entry(text, text)])
    cells = [cell for sheet in sheets_of(one) for row in sheet for cell in row]
    theirs = [cell for cell in cells if str(cell.value).startswith(text)]
    assert [cell.data_type for cell in theirs] == ["s"] * 7


@pytest.mark.parametrize(("kind", "solving"), [(PUZZLE, True), ("listen", False)])
def test_a_report_speaks_of_solving_for_puzzles_and_not_for_want_of_clues(kind, solving):
    one = report(student("Ana", ("chat", "knew", 1e6, [], kind)), words=[Entry("chat")])
    text = str([list(sheet.values) for sheet in sheets_of(one)]).lower()
    assert summarise([one])["solving"] is solving
    assert ("solved" in text, "knew" in text, "known" in text) == (solving, *[not solving] * 2)


def test_headings_are_translated_and_words_are_not():
    book = sheets_of(RACE, translate=lambda said: english(said).upper())
    assert next(book["GRID"].values)[2:4] == ("KNOWN NOW", "miroir")


def test_an_empty_class_has_a_workbook():
    assert sheets_of().sheetnames == ["Grid", "Words", "Students"]
