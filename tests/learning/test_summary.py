import io

import pytest
from openpyxl import load_workbook

from game.learning.attempts import Attempt
from game.learning.report import Report, Sitting
from game.learning.spreadsheets import workbook
from game.learning.summary import MOST_WRONG, summarise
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
    book = sheets_of(RACE)
    assert list(book["Grid"].values)[:5] == [
        ("Student", "Knew it", "miroir", "lit", "chat"),
        ("Ana", pytest.approx(2 / 3), "~", "✓", "✓"),
        ("Ben", pytest.approx(1 / 3), "✕→✓", "~", "✓"),
        ("Cy", None, None, None, None),
        ("Everyone", None, 0, 0.5, 1),
    ]
    assert list(book["Words"].values)[1] == (
        "miroir",
        "mirror",
        0,
        1,
        1,
        1,
        0,
        "miroi ×2, mirror ×1",
    )
    third = pytest.approx(1 / 3)
    assert list(book["Students"].values)[2] == (
        "Ben",
        240,
        1,
        1,
        1,
        1,
        third,
        pytest.approx(2 / 3),
        "lit",
    )


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "007"])
def test_what_users_wrote_stays_text(text):
    one = report(student(text, (text, "missed", 1, [text + "\x07"])), words=[Entry(text, text)])
    cells = [cell for sheet in sheets_of(one) for row in sheet for cell in row]
    theirs = [cell for cell in cells if str(cell.value).startswith(text)]
    assert [cell.data_type for cell in theirs] == ["s"] * 7


@pytest.mark.parametrize(("clue", "shown"), [(None, True), ("cat", False)])
def test_a_word_with_no_clue_showing_is_solved_not_known(clue, shown):
    one = report(student("Ana", ("chat", "knew", 1)), words=[Entry("chat", clue)])
    book = load_workbook(io.BytesIO(workbook({**summarise([one]), "clues": shown})))
    text = str([list(sheet.values) for sheet in book])
    assert "Solved cleanly" in text
    assert "knew" not in text.lower()


def test_headings_are_translated_and_words_are_not():
    book = sheets_of(RACE, translate=lambda said: english(said).upper())
    assert next(book["GRID"].values) == ("STUDENT", "KNEW IT", "miroir", "lit", "chat")


def test_an_empty_class_has_a_workbook():
    assert sheets_of().sheetnames == ["Grid", "Words", "Students"]
