"""An import is a union: files in any order, any number of times, give the same desk."""

from itertools import count
from random import Random

import pytest

from game.desk.model import DAY
from game.learning.attempts import RESULTS, Attempt
from game.learning.report import Report, Sitting
from game.words.entries import Entry
from tests.support.desks import Class, Teacher

WORDS = ["chat", "chien", "lit", "mur"]


def carry(source, target):
    return target.ok("POST", "/import", data=source.export())


def practice_for(group):
    teacher, settings = group.teacher, {"mode": "practice", "ask": "type"}
    room = {"desk": teacher.key, "class_id": group.id, "words": [{"word": "chat", "clue": "cat"}]}
    host = teacher.world.socket().create("Ms Oak", role="instructor", settings=settings, **room)
    host.ok("start")
    return host


def titles(teacher):
    return sorted(row["title"] for row in teacher.desk["lists"])


def shown(teacher):
    """All that a desk shows, but for which of two versions of a list has the first one's id."""
    found = {"lists": titles(teacher)}
    for row in teacher.desk["classes"]:
        path = f"/classes/{row['id']}"
        report = teacher.ok("GET", f"{path}/report.json")
        report["words"].sort(key=lambda word: word["word"])
        found[path] = [row["name"], report, teacher.ok("GET", f"{path}/progress")]
        found[path].append(teacher.ok("GET", f"{path}/sittings"))
    return found


class Busy:
    """An instructor who does things at random to one class, with a practice always open."""

    def __init__(self, teacher, class_id, luck, numbers):
        self.teacher, self.group = teacher, Class(teacher, class_id)
        self.luck, self.numbers = luck, numbers
        self.new_match()

    def step(self):
        self.teacher.world.now += self.luck.choice([0, 5])
        chores = [self.add, self.new_match, self.edit_list, self.rename_class]
        if len(self.group.roster) > 1:
            chores += [self.rename, self.merge, self.delete, self.decide, self.decide]
            chores += [self.play] * 8
        self.luck.choice(chores)()

    def name(self):
        return f"Name {next(self.numbers)}"

    def someone(self):
        return self.luck.choice(list(self.group.roster.values()))

    def add(self):
        self.teacher.ok("POST", f"{self.group.path}/students", students=[self.name()])

    def new_match(self):
        match_id, now = f"m{next(self.numbers)}", self.teacher.world.now
        self.report = Report(match_id, "practice", now, words=[*map(Entry, WORDS)])

    def play(self):
        luck, sittings = self.luck, self.report.sittings
        if not sittings or luck.random() < 0.4:
            seat, is_sure = f"p{len(sittings)}", luck.random() < 0.7
            sittings.append(Sitting(seat, "", student_id=self.someone(), confirmed=is_sure))
        sitting = luck.choice(sittings)
        answer = luck.choice(WORDS), luck.choice(RESULTS), self.teacher.world.now
        sitting.attempts.append(Attempt(*answer, number=len(sitting.attempts) + 1))
        sitting.points += 10
        self.group.book.deliver(self.group.link, self.report)

    def rename(self):
        self.teacher.ok("PUT", f"{self.group.path}/students/{self.someone()}", name=self.name())

    def rename_class(self):
        self.teacher.ok("PUT", self.group.path, name=self.name())

    def merge(self):
        going, staying = self.luck.sample(list(self.group.roster.values()), 2)
        self.teacher.ok("POST", f"{self.group.path}/students/{going}/merge", into=staying)

    def delete(self):
        self.teacher.ok("DELETE", f"{self.group.path}/students/{self.someone()}")

    def decide(self):
        if rows := self.teacher.ok("GET", f"{self.group.path}/sittings")["sittings"]:
            row = self.luck.choice(rows)
            path = f"{self.group.path}/matches/{row['match']}/sittings/{row['id']}"
            method, end = self.luck.choice(
                [("POST", "/move"), ("POST", "/confirm"), ("DELETE", "")]
            )
            self.teacher.ok(method, path + end, student_id=self.someone())

    def edit_list(self):
        rows = sorted(self.teacher.desk["lists"], key=lambda row: row["title"])
        if not rows or self.luck.random() < 0.3:
            self.teacher.add_list(self.name())
        else:
            method = self.luck.choice(["PUT", "PUT", "DELETE"])
            self.teacher.ok(method, f"/lists/{self.luck.choice(rows)['id']}", title=self.name())


def imported(world, files):
    teacher = Teacher(world)
    for file in files:
        teacher.ok("POST", "/import", data=file)
    return shown(teacher)


@pytest.mark.parametrize("seed", range(8))
def test_a_desks_files_in_any_order_give_that_desk_as_it_last_was(world, seed):
    luck, laptop = Random(seed), Teacher(world)
    busy, files = Busy(laptop, laptop.add_class("Ana", "Ben", "Cy").id, luck, count()), []
    for _ in range(4):
        for _ in range(12):
            busy.step()
        files.append(laptop.export())
    last = shown(laptop)
    for _ in range(3):
        assert imported(world, luck.sample(files * 2, 8)) == last
    for file in files:
        laptop.ok("POST", "/import", data=file)
    assert shown(laptop) == last


@pytest.mark.parametrize("seed", range(8))
def test_the_files_of_two_desks_in_any_order_give_the_same_desk(world, seed):
    luck, numbers, desks = Random(seed), count(), [Teacher(world), Teacher(world)]
    class_id, files = desks[0].add_class("Ana", "Ben", "Cy", "Dee").id, []
    desks[0].add_list()
    carry(*desks)
    both = [Busy(teacher, class_id, luck, numbers) for teacher in desks]
    for _ in range(3):
        for busy in both:
            for _ in range(8):
                busy.step()
            files.append(busy.teacher.export())
            world.now += 1
        if luck.random() < 0.5:
            carry(*luck.sample(desks, 2))
    expected = imported(world, files)
    for _ in range(3):
        assert imported(world, luck.sample(files * 2, 12)) == expected
    carry(*desks)
    carry(*reversed(desks))
    assert shown(desks[0]) == shown(desks[1]) == expected


def test_a_list_edited_on_one_desk_only_is_not_doubled_by_round_trips(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    path = f"/lists/{laptop.add_list()}"
    for week, (editor, other) in enumerate([(laptop, school), (school, laptop)] * 2):
        editor.ok("PUT", path, title=f"Week {week}")
        assert (carry(other, editor)["lists"], carry(editor, other)["lists"]) == (0, 1)
        assert titles(laptop) == titles(school) == [f"Week {week}"]


def test_a_list_edited_on_both_is_kept_twice_however_often_it_travels(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    path = f"/lists/{laptop.add_list()}"
    carry(laptop, school)
    for week in range(3):
        laptop.ok("PUT", path, title=f"Home {week}")
        school.ok("PUT", path, title=f"School {week}")
        carry(laptop, school)
        carry(school, laptop)
        assert titles(laptop) == titles(school) == [f"Home {week}", f"School {week}"]


def test_a_deletion_travels_but_takes_nothing_that_has_gone_on_since(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    lists = [f"/lists/{laptop.add_list(title)}" for title in ("Left", "Edited")]
    groups = [laptop.add_class(name=name) for name in ("Left", "Taught")]
    old_file = laptop.export()
    carry(laptop, school)
    school.ok("PUT", lists[1], title="Edited again")
    Class(school, groups[1].id).deliver("one", Ana=["chat knew"])
    laptop.world.now += DAY
    for path in (*lists, *(group.path for group in groups)):
        laptop.ok("DELETE", path)
    assert carry(laptop, school)["deleted"] == 2
    assert school.ok("POST", "/import", data=old_file)["left_out"] == 2
    assert titles(school) == ["Edited again"]
    assert [row["name"] for row in school.desk["classes"]] == ["Taught"]


def test_a_list_whose_deletion_was_undone_travels_again(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    path = f"/lists/{laptop.add_list()}"
    carry(laptop, school)
    deleted = laptop.ok("DELETE", path)["list"]
    carry(laptop, school)
    laptop.ok("POST", f"{path}/restore", **deleted)
    carry(school, laptop)
    carry(laptop, school)
    assert titles(laptop) == titles(school) == ["Animals"]


def test_a_file_brings_back_a_class_that_only_expired(make_world):
    teacher = Teacher(make_world(keep_days=30))
    group = teacher.add_class()
    group.deliver("one", Ana=["chat knew"])
    file = teacher.export()
    teacher.world.now += 31 * DAY
    assert teacher.desk["classes"] == []
    teacher.ok("POST", "/import", data=file)
    assert list(group.attempts()["Ana"]) == ["chat"]


def test_a_pin_in_use_outlives_one_that_was_only_looked_up_elsewhere(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    group = school.add_class("Ana")
    carry(school, laptop)
    host = practice_for(group)
    pin = school.world.socket().ok("join", code=host.code, name="Ana")["pin"]
    laptop.world.now += DAY
    laptop.ok("GET", f"{group.path}/pins")
    carry(laptop, school)
    assert "pin" not in school.world.socket().ok("join", code=host.code, name="Ana")
    assert school.world.socket().ok("join", code=host.code, name="Ana", pin=pin)["signed_in"]


def test_renames_moves_and_discards_in_a_file_reach_an_open_practice(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    group = school.add_class("Ana", "Ben", "Cy", "Dee")
    host = practice_for(group)
    ana, ben, cy = school.world.joiners(host.code, 3)
    for student in (ana, ben, cy):
        student.ok("skip")
    carry(school, laptop)
    match = f"{group.path}/matches/{group.progress()['matches'][0]['id']}/sittings"
    laptop.ok("DELETE", f"{match}/{ana.client_id}")
    laptop.ok("POST", f"{match}/{ben.client_id}/move", student_id=group.roster["Dee"])
    laptop.ok("PUT", group.student_path("Cy"), name="Cyrus")
    carry(laptop, school)
    assert [row["name"] for row in host.state["players"]] == ["Dee", "Cyrus"]

    pin = school.ok("GET", f"{group.path}/pins")["pins"][0]["pin"]
    school.world.socket().join(host.code, "Ana", pin=pin).ok("skip")
    assert [name for name, words in group.attempts().items() if words] == ["Ana", "Cyrus", "Dee"]


def test_a_new_pin_in_a_file_signs_out_that_students_open_seat_and_no_other(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    group = school.add_class("Ana", "Ben")
    host = practice_for(group)
    ana, ben = school.world.joiners(host.code, 2)
    carry(school, laptop)
    laptop.world.now += DAY
    pin = laptop.ok("POST", f"{group.student_path('Ana')}/pin")["pin"]
    carry(laptop, school)
    assert (ana.events("unseated"), ben.events("unseated")) == ([{"reason": "signed_out"}], [])
    assert school.world.socket().refused("join", code=host.code, token=ana.token) == "bad_token"
    back = school.world.socket().join(host.code, "Ana", pin=pin)
    carry(laptop, school)
    assert (back.client_id, back.events("unseated")) == (ana.client_id, [])


def test_one_who_joined_here_and_is_enrolled_in_a_file_is_one_student(make_world):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    group = school.add_class()
    carry(school, laptop)
    laptop.ok("POST", f"{group.path}/students", students=["Ana"])
    [ana] = school.world.joiners(practice_for(group).code, 1)
    carry(laptop, school)
    ana.ok("skip")
    assert [(row["name"], row["seen"]) for row in group.progress()["students"]] == [("Ana", 1)]
