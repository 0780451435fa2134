"""The reports of rooms that had no class: kept for a time, and given to a class afterwards."""

import io

import pytest
from openpyxl import load_workbook

from game.desk.for_rooms import DesksForRooms
from game.desk.model import DAY
from game.learning.attempts import Attempt
from game.learning.report import Report, Sitting
from game.words.entries import Entry
from tests.support.desks import Class, Teacher, in_store


def deliver(teacher, tries=1, report_id="one"):
    now = 1.8e9
    attempts = [Attempt("chat", "missed", now + at, ["shah"], number=at + 1) for at in range(tries)]
    sittings = [
        Sitting("p2", "ana", attempts=attempts),
        Sitting("p3", "Wilhelmina", attempts=attempts),
        Sitting("p4", "Only looking"),
    ]
    desks = DesksForRooms(teacher.world.app.extensions["desks"].desk_store)
    report = Report(report_id, "race", now, None, "Pets", "fr", [Entry("chat", "cat")], sittings)
    desks.deliver(desks.link(teacher.key, None), report)


def tries(group):
    return {name: cells.get("chat", {}).get("tries") for name, cells in group.attempts().items()}


def test_it_is_on_the_desk_by_name_with_its_workbook(teacher):
    deliver(teacher)
    [row] = teacher.desk["reports"]
    assert (row["id"], row["title"], row["students"]) == ("one", "Pets", 3)
    report = teacher.ok("GET", "/reports/one/report.json")
    assert [each["name"] for each in report["students"]] == ["ana", "Wilhelmina", "Only looking"]
    book = load_workbook(io.BytesIO(teacher.request("GET", "/reports/one/report.xlsx").data))
    assert book["Grid"]["D2"].value == "✕"


def test_given_to_a_class_it_finds_its_students_and_later_deliveries_follow(teacher):
    group = teacher.add_class("Ana")
    deliver(teacher)
    assert teacher.refused("POST", "/reports/one/give", class_id="none") == (404, "not_found")
    teacher.ok("POST", "/reports/one/give", class_id=group.id)
    assert tries(group) == {"Ana": 1, "Wilhelmina": 1}
    teacher.ok("DELETE", group.student_path("Wilhelmina"))
    deliver(teacher, 2)
    assert (tries(group), teacher.desk["reports"]) == ({"Ana": 2}, [])
    assert not in_store(teacher.world.store, "Wilhelmina")


def test_an_open_room_is_exported_shown_and_given_as_it_is_now(make_world):
    teacher, elsewhere = Teacher(make_world()), Teacher(make_world())
    world, settings = teacher.world, {"mode": "race", "ask": "type", "break_seconds": 0}
    room = {"words": [{"word": "chat", "clue": "cat"}], "desk": teacher.key, "settings": settings}
    host = world.socket().create("Ms Oak", role="instructor", **room)
    ana, ben, cy = world.joiners(host.code, 3)
    host.ok("start", force=True)
    friend = world.socket().create("Dee", **room)
    friend.ok("start")
    friend.ok("skip")

    def players(desk):
        [row] = desk.desk["reports"]
        students = desk.ok("GET", f"/reports/{row['id']}/report.json")["students"]
        return [each["name"] for each in students if each["attempts"]]

    ana.ok("skip")
    elsewhere.ok("POST", "/import", data=teacher.export())
    assert players(elsewhere) == ["Ana"]
    ben.ok("skip")
    assert players(teacher) == ["Ana", "Ben"]
    cy.ok("skip")
    group, [row] = teacher.add_class(), teacher.desk["reports"]
    teacher.ok("POST", f"/reports/{row['id']}/give", class_id=group.id)
    assert tries(group) == {"Ana": 1, "Ben": 1, "Cy": 1}


def test_a_name_that_a_closed_roster_lacks_waits_to_be_moved(teacher):
    group = teacher.add_class("Ana", "Mina", roster_only=True)
    deliver(teacher)
    teacher.ok("POST", "/reports/one/give", class_id=group.id)
    [row] = teacher.ok("GET", f"{group.path}/sittings?waiting=1")["sittings"]
    assert (row["name"], row["student_id"]) == ("Wilhelmina", None)
    path = f"{group.path}/matches/one/sittings/{row['id']}"
    assert teacher.refused("POST", f"{path}/confirm") == (400, "invalid")
    teacher.ok("POST", f"{path}/move", student_id=group.roster["Mina"])
    assert tries(group) == {"Ana": 1, "Mina": 1}


def test_it_goes_after_the_days_of_keeping_or_when_deleted(make_world):
    teacher = Teacher(make_world(keep_days=30))
    world = teacher.world
    deliver(teacher)
    world.now += 20 * DAY
    deliver(teacher, report_id="two")
    world.now += 11 * DAY
    world.app.extensions["desks"].housekeeper.make_round_if_due(0)
    [row] = teacher.desk["reports"]
    assert (row["id"], row["expires_at"]) == ("two", world.now + 19 * DAY)
    teacher.ok("DELETE", "/reports/two")
    deliver(teacher, 2, "two")
    assert not in_store(world.store, "Wilhelmina")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_gift_travels_with_a_file(make_world, order):
    laptop, school = Teacher(make_world()), Teacher(make_world())
    group = laptop.add_class()
    deliver(laptop)
    files = [laptop.export()]
    laptop.ok("POST", "/reports/one/give", class_id=group.id)
    files.append(laptop.export())
    for at in order:
        school.ok("POST", "/import", data=files[at])
    assert (Class(school, group.id).attempts(), school.desk["reports"]) == (group.attempts(), [])
