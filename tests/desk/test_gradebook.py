import csv
import io
from itertools import permutations

import pytest
from openpyxl import load_workbook

from tests.support.desks import Teacher
from tests.support.exams import sit, word_on
from tests.support.racing import CLUED

DAY = 24 * 60 * 60


class Lessons:
    def __init__(self, world):
        self.world, self.teacher = world, Teacher(world)
        self.group = self.teacher.add_class("Ana", "Ben", "=Cy")
        self.list_id = self.teacher.add_list("Fruit", CLUED)
        self.pins = {}

    def room(self, **settings):
        desk = {"desk": self.teacher.key, "class_id": self.group.id, "list_id": self.list_id}
        return self.world.socket().create("Ms Oak", role="instructor", settings=settings, **desk)

    def student(self, host, name):
        """With their PIN, once they have one."""
        student, pin = self.world.socket(), {"pin": self.pins[name]} if name in self.pins else {}
        reply = student.ok("join", code=host.code, name=name, autoload=True, **pin)
        student.code, student.token, student.client_id = (
            host.code,
            reply["token"],
            reply["client_id"],
        )
        self.pins |= {name: reply["pin"]} if reply.get("pin") else {}
        return student

    def test(self, **written):
        host = self.room(mode="test")
        students = {name: self.student(host, name) for name in written}
        host.ok("start", force=True)
        for name, student in students.items():
            sit(student, **written[name])
        self.world.wait(60)
        return host, *students.values()

    def path(self, column=-1):
        return f"{self.group.path}/tests/{self.book()['tests'][column]['id']}"

    def book(self, teacher=None):
        return (teacher or self.teacher).ok("GET", f"{self.group.path}/marks")

    def marks(self, teacher=None):
        book = self.book(teacher)
        return {
            row["name"]: [row["marks"].get(test["id"]) for test in book["tests"]]
            for row in book["students"]
        }


@pytest.fixture
def lessons(world):
    return Lessons(world)


def test_an_absence_is_empty_and_is_in_no_average(lessons):
    lessons.test(Ana={}, Ben={"apple": "aple", "lemon": None, "mango": "x"})
    lessons.test(Ana=dict.fromkeys(["apple", "lemon", "mango"]))
    book = lessons.book()
    assert lessons.marks() == {"Ana": [6, 3], "Ben": [3, None], "=Cy": [None, None]}
    assert [test["average"] for test in book["tests"]] == [4.5, 3]
    averages = {row["name"]: row["average"] for row in book["students"]}
    assert averages == {"Ana": 0.75, "Ben": 0.5, "=Cy": None}


def test_the_files_have_a_row_for_each_student_and_a_column_for_each_test(lessons):
    lessons.test(Ana={}, Ben={"apple": "aple"})
    lessons.teacher.ok("POST", f"{lessons.path()}/accept", word="apple", answer="aple", credit=0.5)
    path, title = f"{lessons.group.path}/marks", "Fruit, 2027-01-15 (out of 6)"
    text = lessons.teacher.request("GET", f"{path}.csv?zone=Europe/Paris").data.decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(text))
    assert heading == ["Student", title, "Average (%)"]
    assert sorted(rows) == [["'=Cy", "", ""], ["Ana", "6", "100"], ["Ben", "5.5", "92"]]
    sheet = load_workbook(io.BytesIO(lessons.teacher.request("GET", f"{path}.xlsx").data)).active
    cells = {row[0].value: row for row in sheet.iter_rows(min_row=2)}
    assert (cells["Ben"][1].value, cells["Ben"][1].number_format) == (5.5, "General")
    assert (cells["=Cy"][0].data_type, cells["=Cy"][1].value) == ("s", None)


def test_marking_on_the_desk_reaches_the_room_and_the_record(lessons):
    host, ana = lessons.test(Ana={"apple": "pear"})
    lessons.teacher.ok("POST", f"{lessons.path()}/accept", word="apple", answer="pear")
    assert lessons.group.attempts()["Ana"]["apple"]["last"] == "knew"
    assert ana.state["test"]["result"] is None
    lessons.teacher.ok("POST", f"{lessons.path()}/release")
    assert ana.state["test"]["result"]["mark"] == 6
    host.ok("accept", word="apple", answer="pear", credit=0)
    assert lessons.marks()["Ana"] == [5]
    assert lessons.group.attempts()["Ana"]["apple"]["last"] == "missed"


def test_marks_cannot_be_released_while_the_test_is_being_sat(lessons):
    host = lessons.room(mode="test")
    ana, _ = lessons.student(host, "Ana"), lessons.student(host, "Ben")
    host.ok("start", force=True)
    sit(ana)
    assert lessons.teacher.refused("POST", f"{lessons.path()}/release")[1] == "wrong_phase"


def test_a_practice_knows_nothing_of_a_test_until_it_is_released(lessons):
    def progress():
        (host := lessons.room(mode="practice")).ok("start")
        shown = lessons.student(host, "Ana").state["practice"]
        return shown["known"], shown["learning"]

    lessons.test(Ana={"apple": "pear"})
    assert progress() == (0, 0)
    lessons.teacher.ok("POST", f"{lessons.path()}/release")
    assert progress() == (5, 1)


def test_a_late_sitting_days_later_goes_into_the_same_column_with_its_rulings(lessons):
    host, _ = lessons.test(Ana={"apple": "aple"})
    host.ok("accept", word="apple", answer="aple", credit=0.5)
    host.ok("release")
    lessons.world.wait(3 * DAY)
    assert lessons.world.web.get(f"/api/rooms/{host.code}").status_code == 404
    (column,) = lessons.book()["tests"]
    (host := lessons.room(mode="race")).ok("late_sitting", test=column["id"])
    assert lessons.student(host, "Ana").match is None
    sit(ben := lessons.student(host, "Ben"), apple="aple", lemon="lime")
    host.ok("accept", word="lemon", answer="lime")
    assert lessons.marks() == {"Ana": [5.5], "Ben": [5.5], "=Cy": [None]}
    (now,) = lessons.book()["tests"]
    assert (now["at"], now["released"], ben.state["test"]["result"]) == (column["at"], False, None)
    lessons.teacher.ok("POST", f"{lessons.path()}/release")
    assert ben.state["test"]["result"]["mark"] == 5.5


def test_a_practice_set_from_the_desk_gives_wrong_words_only_to_their_own_student(lessons):
    host, *_ = lessons.test(Ana={"apple": "pear"}, Ben={"olive": None})
    host.ok("release")
    lessons.world.wait(3 * DAY)
    (host := lessons.room()).ok("practise", test=lessons.book()["tests"][0]["id"])
    assert lessons.student(host, "Ana").match["rounds"] == 1
    assert lessons.world.socket().join(host.code, "Ben").match["rounds"] == 5


def test_a_reset_keeps_the_answers_that_were_given(lessons):
    host = lessons.room(mode="test")
    ana, _ = lessons.student(host, "Ana"), lessons.student(host, "Ben")
    host.ok("start", force=True)
    ana.ok("guess", word=word_on(ana))
    host.ok("reset")
    assert lessons.marks() == {"Ana": [1], "Ben": [None], "=Cy": [None]}


def test_rulings_and_the_release_travel_in_files_in_any_order(lessons, make_world):
    host, *_ = lessons.test(Ana={"apple": "pear", "lemon": "lime"})
    host.ok("leave")
    path, files = lessons.path(), [lessons.teacher.export()]
    other = Teacher(make_world(now=lessons.world.now + 5))
    other.request("POST", "/import", data=files[0])
    lessons.teacher.ok("POST", f"{path}/accept", word="apple", answer="pear")
    lessons.teacher.ok("POST", f"{path}/accept", word="lemon", answer="lime")
    other.ok("POST", f"{path}/accept", word="lemon", answer="lime", credit=0.5)
    other.ok("POST", f"{path}/release")
    for order in permutations([*files, lessons.teacher.export(), other.export()]):
        third = Teacher(make_world(now=lessons.world.now + 10))
        for file in order:
            assert third.request("POST", "/import", data=file).json["ok"]
        assert lessons.marks(third)["Ana"] == [5.5]
        assert lessons.book(third)["tests"][0]["released"]


def test_an_answer_can_be_added_to_the_list_while_its_test_is_being_marked(lessons):
    host, _ = lessons.test(Ana={"apple": "pear"})
    lessons.teacher.ok("POST", f"/lists/{lessons.list_id}/also", word="apple", answer="pear")
    host.ok("accept", word="apple", answer="pear")
    assert lessons.marks()["Ana"] == [6]


def test_marks_released_days_later_reach_a_student_who_is_signed_in_and_nobody_else(lessons):
    lessons.test(Ana={"apple": "pear"}, Ben={})
    lessons.world.wait(3 * DAY)
    ana = lessons.student(host := lessons.room(mode="race"), "Ana")
    assert ana.ok("marks")["tests"] == []
    lessons.teacher.ok("POST", f"{lessons.path()}/release")
    (own,) = ana.ok("marks")["tests"]
    assert (own["mark"], [each["answer"] for each in own["corrections"]]) == (5, ["pear"])
    assert lessons.world.socket().join(host.code, "Ben").ok("marks")["tests"] == []
    host.ok("start", force=True)
    assert ana.refused("marks") == "wrong_phase"
    (host := lessons.room(mode="practice")).ok("start")
    (own,) = lessons.student(host, "Ana").ok("marks")["tests"]
    assert (own["mark"], own["corrections"]) == (5, [])


def test_a_rooms_csv_has_a_tests_marks(lessons):
    host, _ = lessons.test(Ana={"apple": "pear"})
    rows = csv.reader(io.StringIO(host.fetch("/report.csv").data.decode("utf-8-sig")))
    assert [*rows] == [["name", "mark", "out_of"], ["Ana", "5", "6"]]


@pytest.mark.parametrize("is_own_room", [True, False])
def test_who_has_sat_it_late_in_one_room_cannot_sit_it_again_in_another(lessons, is_own_room):
    first, _ = lessons.test(Ana={})
    (column,) = lessons.book()["tests"]
    host, other = first if is_own_room else lessons.room(), lessons.room()
    host.ok("late_sitting", test=column["id"])
    other.ok("late_sitting", test=column["id"])
    sit(lessons.student(other, "Ben"), apple="pear")
    other.ok("release")
    lessons.world.wait(1)
    assert lessons.student(host, "Ben").match is None
    sit(lessons.student(host, "=Cy"))
    assert lessons.marks() == {"Ana": [6], "Ben": [5], "=Cy": [6]}


def test_extra_time_after_the_end_is_only_the_extra_time(lessons):
    ana = lessons.student(host := lessons.room(mode="test", minutes=5), "Ana")
    host.ok("start", force=True)
    lessons.world.wait(400)
    host.ok("late_sitting")
    host.ok("extra_time", client_id=ana.client_id, minutes=2)
    assert ana.state["ends_ms"] == 120_000


@pytest.mark.parametrize("is_closed_by_hand", [True, False])
def test_a_room_that_closes_during_a_test_hands_in_what_is_there(lessons, is_closed_by_hand):
    host = lessons.room(mode="test")
    ana, _ = lessons.student(host, "Ana"), lessons.student(host, "Ben")
    host.ok("start", force=True)
    ana.ok("guess", word=word_on(ana))
    host.ok("leave") if is_closed_by_hand else lessons.world.wait(3 * DAY)
    lessons.teacher.ok("POST", f"{lessons.path()}/release")
    assert lessons.marks() == {"Ana": [1], "Ben": [None], "=Cy": [None]}
    (own,) = lessons.student(lessons.room(), "Ana").ok("marks")["tests"]
    assert (own["mark"], own["out_of"], len(own["corrections"])) == (1, 6, 5)


def test_a_word_that_is_corrected_during_a_test_is_marked_alike_for_everyone(lessons):
    path, misspelled = f"/lists/{lessons.list_id}", {**CLUED[0], "word": "aple"}
    lessons.teacher.ok("PUT", path, words=[misspelled, *CLUED[1:]])
    host = lessons.room(mode="test")
    ana, ben, cy = (lessons.student(host, name) for name in ("Ana", "Ben", "=Cy"))
    host.ok("start", force=True)
    sit(ana)
    sit(ben, apple="aple")
    while word_on(cy) != "apple":
        cy.ok("skip")
    lessons.teacher.ok("PUT", path, words=CLUED)
    cy.ok("guess", word="apple")
    host.ok("finish")
    assert lessons.marks() == {"Ana": [6], "Ben": [5], "=Cy": [1]}
