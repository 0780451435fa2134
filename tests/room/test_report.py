import csv
import io

import openpyxl

from tests.support.racing import CLUED, WORDS, answer, give_up, race, word_of


def report(host):
    return host.fetch("/report.json").json


def attempts(host, word):
    return {row["name"]: row["attempts"].get(word) for row in report(host)["students"]}


def test_a_race_is_reported_by_first_attempts_while_it_is_on(world):
    teacher, ana, ben, cy = race(world, 3, CLUED[:2])
    for student in (ana, ben):
        while student.turn and word_of(student) != "apple":
            answer(student)
    ana.ok("guess", word="appel")
    answer(ana)
    while ana.turn:
        answer(ana)
    give_up(ben)
    ben.ok("leave")
    hardest = report(teacher)["words"][0]
    assert hardest == {
        "word": "apple",
        "clue": "clue 0",
        "knew": 0,
        "helped": 1,
        "missed": 1,
        "unseen": 1,
    }
    assert attempts(teacher, "apple") == {
        "Ana": {"first": "helped", "last": "helped", "tries": 2, "wrong": ["appel"]},
        "Ben": {"first": "missed", "last": "missed", "tries": 1, "wrong": []},
        "Cy": None,
    }
    assert cy.fetch("/report.json").status_code == 403


def test_a_vote_is_reported_by_each_students_own_choice(world):
    teacher, ana, ben, cy, _ = world.class_match(4, ["banana"])
    ana.ok("guess", word="banana")
    ben.ok("letter", letter="n")
    cy.ok("letter", letter="n")
    teacher.ok("resolve")
    assert report(teacher)["words"] == []
    ana.ok("guess", word="banana")
    ben.ok("guess", word="banana")
    cy.ok("guess", word="banane")
    teacher.ok("resolve")
    firsts = {name: each and each["first"] for name, each in attempts(teacher, "banana").items()}
    assert firsts == {"Ana": "knew", "Ben": "helped", "Cy": "missed", "Dee": None}
    assert cy.ok("review")["words"][0]["wrong"] == ["banane"]
    rows = list(csv.reader(io.StringIO(teacher.fetch("/report.csv").text)))
    assert rows[0][-2:] == ["votes_cast", "words_known"]
    assert {row[0]: row[-2:] for row in rows[1:]} == {
        "Ana": ["2", "1"],
        "Ben": ["2", "0"],
        "Cy": ["2", "0"],
        "Dee": ["0", "0"],
    }
    assert teacher.state["report"] == {"to_replay": 1}


def test_words_under_seventy_percent_can_be_replayed_until_the_next_match_starts(world):
    teacher, *students = race(world, 10, CLUED[:3], rounds=3)
    knowers = {"apple": 7, "lemon": 6, "mango": 0}
    for place, student in enumerate(students):
        while student.match and student.turn:
            answer(student, strikes=int(place >= knowers[word_of(student)]))
    teacher.ok("reset")
    teacher.ok("settings", rounds=1)
    assert (teacher.state["report"], len(report(teacher)["students"])) == ({"to_replay": 2}, 10)
    teacher.ok("replay")
    teacher.ok("start", force=True)
    assert sorted(row["word"] for row in report(teacher)["words"]) == ["lemon", "mango"]
    told = str([world.socket().rejoin(students[0]), students[1].fetch("?since=0").text])
    assert [word for word in WORDS if word in told] == []


def test_a_discarded_student_has_no_row_and_a_renamed_one_has_the_new_name(world):
    teacher, ana, ben = race(world)
    answer(ana), answer(ben)
    teacher.ok("finish")
    teacher.ok("kick", client_id=ana.client_id, discard=True)
    teacher.ok("rename", client_id=ben.client_id, name="=Bea")
    assert [row["name"] for row in report(teacher)["students"]] == ["=Bea"]
    book = openpyxl.load_workbook(io.BytesIO(teacher.fetch("/report.xlsx").data))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value == "=Bea"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_there_is_no_report_before_a_match(world):
    (teacher,) = world.classroom(0)
    assert (teacher.state["report"], report(teacher)["error"]) == (None, "wrong_phase")
