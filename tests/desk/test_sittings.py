"""Sittings: what a room delivers again, and what the instructor decides about each."""

import pytest
from msgspec.structs import replace

from game.learning.attempts import LETTERS, PUZZLE, Attempt
from game.learning.report import Report, Sitting
from game.words.entries import Entry
from tests.support.desks import Class, Teacher, in_store


class Homework:
    """A practice's report, which grows as a room's does."""

    def __init__(self, group):
        self.group, self.teacher = group, group.teacher
        words = [Entry("chat", "cat"), Entry("lit", "bed")]
        self.report = Report("week", "practice", group.teacher.world.now, None, "Pets", "fr", words)

    def play(self, seat, name, item, result, wrong=(), kind="type", **fields):
        sittings, world = self.report.sittings, self.teacher.world
        if not (sitting := next((each for each in sittings if each.client_id == seat), None)):
            sitting = Sitting(seat, name, student_id=self.group.roster[name], **fields)
            sittings.append(sitting)
        world.now += 4000
        number = len(sitting.attempts) + 1
        sitting.attempts.append(Attempt(item, result, world.now, [*wrong], kind, number=number))
        self.deliver()

    def deliver(self):
        self.group.book.deliver(self.group.link, self.report)

    def path(self, seat):
        return f"{self.group.path}/matches/week/sittings/{seat}"

    def listed(self, query=""):
        rows = self.teacher.ok("GET", f"{self.group.path}/sittings{query}")["sittings"]
        return {row["id"]: row for row in rows}


@pytest.fixture
def homework(teacher):
    return Homework(teacher.add_class("Ana", "Ben", "Cy"))


def tries(group, query=""):
    return {
        name: {word: cell["tries"] for word, cell in cells.items()}
        for name, cells in group.attempts(query).items()
        if cells
    }


def test_a_sitting_that_its_room_no_longer_has_stays_on_the_desk(homework):
    homework.play("p2", "Ana", "chat", "knew")
    homework.report.sittings.clear()
    homework.play("p3", "Ben", "chat", "knew")
    assert tries(homework.group) == {"Ana": {"chat": 1}, "Ben": {"chat": 1}}


def test_a_room_may_correct_whose_a_sitting_is_until_the_desk_decides(homework):
    homework.play("p2", "Ana", "chat", "knew")
    group, [sitting] = homework.group, homework.report.sittings
    sitting.student_id = group.roster["Ben"]
    homework.deliver()
    assert tries(group) == {"Ben": {"chat": 1}}
    homework.teacher.ok("POST", f"{homework.path('p2')}/move", student_id=group.roster["Cy"])
    homework.play("p2", "Ben", "chat", "knew")
    assert tries(group) == {"Cy": {"chat": 2}}


def test_a_name_alone_counts_nowhere_until_it_is_confirmed(homework):
    group = homework.group
    homework.play("p2", "Ana", "chat", "missed", confirmed=False)

    def history():
        return group.book.history(group.link, group.roster["Ana"], ["chat"], but_for="").attempts

    assert (tries(group), tries(group, "?match=week"), history()) == ({}, {}, [])
    assert group.progress()["matches"] == []
    assert homework.teacher.desk["classes"][0]["waiting"] == 1
    homework.teacher.ok("POST", f"{homework.path('p2')}/confirm")
    homework.play("p2", "Ana", "chat", "knew")
    assert (tries(group), len(history())) == ({"Ana": {"chat": 2}}, 2)
    assert homework.teacher.desk["classes"][0]["waiting"] == 0


def test_one_press_confirms_all_but_a_name_that_two_devices_used(homework):
    homework.play("p2", "Ana", "chat", "knew")
    homework.play("p3", "Ana", "chat", "missed", confirmed=False)
    homework.play("p4", "Ben", "lit", "knew", confirmed=False)
    homework.play("p5", "Cy", "lit", "knew")
    assert list(homework.listed("?waiting=1")) == ["p2", "p3", "p4"]
    reply = homework.teacher.ok("POST", f"{homework.group.path}/sittings/confirm")
    assert (reply["confirmed"], reply["waiting"]) == (1, 1)
    assert tries(homework.group) == {"Ana": {"chat": 1}, "Ben": {"lit": 1}, "Cy": {"lit": 1}}
    shown = ("name", "confirmed", "contested", "knew", "missed")
    rows = homework.listed("?waiting=1").values()
    assert [[row[name] for name in shown] for row in rows] == [
        ["Ana", True, True, 1, 0],
        ["Ana", False, True, 0, 1],
    ]
    assert list(homework.listed(f"?student={homework.group.roster['Cy']}")) == ["p5"]


def test_a_discarded_sitting_leaves_the_store_and_no_room_or_file_brings_it_back(homework):
    teacher = homework.teacher
    homework.play("p2", "Ana", "chat", "missed", ["shah"])
    old_file, _ = teacher.export(), homework.group.attempts()
    assert in_store(teacher.world.store, "shah")
    teacher.ok("DELETE", homework.path("p2"))
    assert not in_store(teacher.world.store, "shah")
    homework.play("p2", "Ana", "lit", "missed", ["shah"])
    teacher.ok("POST", "/import", data=old_file)
    assert not in_store(teacher.world.store, "shah")
    assert (tries(homework.group), teacher.desk["classes"][0]["reports"]) == ({}, 0)
    assert teacher.refused("POST", f"{homework.path('p2')}/confirm") == (404, "not_found")


def test_a_moved_sitting_outlives_the_student_it_was_taken_from(homework, make_world):
    teacher, group = homework.teacher, homework.group
    homework.play("p2", "Ana", "chat", "knew")
    old_file, move = teacher.export(), f"{homework.path('p2')}/move"
    assert teacher.refused("POST", move, student_id="nobody") == (404, "not_found")
    teacher.ok("POST", move, student_id=group.roster["Ben"])
    teacher.ok("DELETE", group.student_path("Ana"))
    elsewhere = Teacher(make_world())
    for file in (old_file, teacher.export(), old_file):
        elsewhere.ok("POST", "/import", data=file)
    assert tries(group) == tries(Class(elsewhere, group.id)) == {"Ben": {"chat": 1}}


@pytest.mark.parametrize("kind", [PUZZLE, LETTERS])
def test_puzzles_and_letters_are_in_their_own_matchs_report_and_nowhere_else(homework, kind):
    group = homework.group
    homework.play("p2", "Ana", "chat", "missed", kind=kind)
    own = homework.teacher.ok("GET", f"{group.path}/report.json?match=week")
    assert (own["solving"], tries(group, "?match=week")) == (kind == PUZZLE, {"Ana": {"chat": 1}})
    progress = group.progress()
    assert (tries(group), progress["hardest"], progress["students"][0]["seen"]) == ({}, [], 0)
    assert [(row["id"], row["tried"]) for row in progress["matches"]] == [("week", 0)]
    history = group.book.history(group.link, group.roster["Ana"], ["chat"], but_for="")
    assert (history.attempts, history.shown) == ([], {"chat": homework.teacher.world.now})


def test_a_long_practice_keeps_every_attempt_and_its_file_imports(homework, make_world):
    homework.play("p2", "Ana", "chat", "missed", ["x" * 40] * 10)
    report = homework.report
    [first] = report.sittings[0].attempts
    report.sittings[0].attempts += [replace(first, number=number) for number in range(2, 6001)]
    report.words += [Entry(f"word {number}") for number in range(6000)]
    homework.deliver()
    elsewhere = Teacher(make_world())
    assert elsewhere.ok("POST", "/import", data=homework.teacher.export())["reports"] == 1
    path = f"{homework.group.path}/report.json"
    assert elsewhere.ok("GET", path) == homework.teacher.ok("GET", path)
    assert tries(homework.group) == {"Ana": {"chat": 6000}}
