"""A room that is given a class, or another one."""

import pytest

from tests.support.school import WORDS, School, again, skip


def test_changing_class_leaves_the_absentees_behind(school, world):
    host, other = school.room("race", start=False), school.teacher.add_class(name="8C")
    here, absent = school.join(host, "Ana"), school.join(host, "Ben A")
    absent.drop()
    host.ok("desk", desk=school.teacher.key, class_id=other.id)
    here = world.socket().join(host.code, None, token=here.token)
    assert [row["name"] for row in host.state["players"]] == ["Ana"]
    host.ok("start", force=True)
    skip(here)
    assert [*other.roster] == ["Ana"]


def test_the_last_match_stays_as_it_was_filed_when_the_room_changes_class(school, world):
    host, other = school.room("test", start=False), school.teacher.add_class(name="8C")
    here, absent = school.join(host, "Ana"), school.join(host, "Ben A")
    host.ok("start", force=True)
    for student in (here, absent):
        student.ok("guess", word="cat")
    host.ok("finish")
    absent.drop()
    before = school.ok("GET", "/marks")["students"], school.sittings()

    host.ok("desk", desk=school.teacher.key, class_id=other.id)
    host.ok("release")
    world.wait(1)
    assert school.ok("GET", "/marks")["tests"][0]["released"]
    assert (school.ok("GET", "/marks")["students"], school.sittings()) == before
    host.ok("desk", desk=school.teacher.key, class_id=school.group.id)
    assert (school.ok("GET", "/marks")["students"], school.sittings()) == before

    host.ok("late_sitting")
    school.join(host, "Ben K").ok("guess", word="cat")
    host.ok("finish")
    assert [test["sat"] for test in school.ok("GET", "/marks")["tests"]] == [3]


@pytest.mark.parametrize("roster", [(), ("Li Na", "Łukasz")])
@pytest.mark.parametrize("when", ["before", "afterwards"])
def test_lookalike_names_in_one_room_stay_apart_when_it_gets_a_class(world, roster, when):
    school, names = School(world, *roster), ["Lina", "Li Na", "Thuy", "Thúy", "Thùy", "Lukasz"]
    host = world.classroom(0, WORDS, mode="race", ask="type", break_seconds=0)[0]
    racers = [school.join(host, name) for name in names]
    class_id = school.group.id if when == "before" else None
    host.ok("desk", desk=school.teacher.key, class_id=class_id)
    host.ok("start", force=True)
    for racer in racers:
        skip(racer)
    host.ok("finish")
    world.wait(1)
    for report in school.teacher.desk["reports"]:
        school.teacher.ok("POST", f"/reports/{report['id']}/give", class_id=school.group.id)
    assert school.counted == dict.fromkeys([*names[:-1], "Łukasz" if roster else "Lukasz"], 1)


def test_a_pin_from_before_the_class_was_chosen_goes_on_working(school, world):
    host = world.classroom(0, WORDS, mode="practice")[0]
    ana = school.join(host, "Ana")
    host.ok("desk", desk=school.teacher.key, class_id=school.group.id)
    assert again(ana)["pin"] == ana.pin == school.pin_of("Ana")
    assert "pin" not in again(ana)
