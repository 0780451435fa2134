"""Rosters as schools export them."""

import io
import json
from pathlib import Path

import openpyxl
import pytest

from tests.support.desks import Teacher

SAMPLES = json.loads((Path(__file__).parents[1] / "fixtures/rosters.json").read_text("utf-8"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["kind"])
def test_a_pasted_roster_admits_its_students(world, sample):
    teacher = Teacher(world)
    group = teacher.add_class(roster_only=True)
    reply = teacher.ok("POST", f"{group.path}/students", text=sample["paste"])
    assert reply["added"] == len(reply["students"]) == sample["students"]
    assert "@" not in str(reply)

    host = world.socket().create("Ms Oak", role="instructor", desk=teacher.key, class_id=group.id)
    for name in {*sample["joins"], *group.roster} - {"Ben K."}:
        assert world.socket().join(host.code, name).name in group.roster


@pytest.mark.parametrize(("encoding", "unsure"), [("utf-8", False), ("cp1252", True)])
def test_a_preview_says_when_its_encoding_was_guessed(world, encoding, unsure):
    file = "Zoë Smith\nTom Lee".encode(encoding)
    assert Teacher(world).request("POST", "/roster?file=7B.csv", data=file).json["unsure"] is unsure


def test_a_workbook_is_previewed_and_nothing_is_kept(world):
    teacher, book, file = Teacher(world), openpyxl.Workbook(), io.BytesIO()
    rows = [("Surname", "First name", "Born"), ("Okafor", "Ada", 2015), ("Li", "Na", 2014)]
    for row in (*rows, rows[1]):
        book.active.append(row)
    book.save(file)
    before = teacher.desk
    reply = teacher.request("POST", "/roster?file=7B.xlsx", data=file.getvalue()).json
    assert reply["names"] == [{"name": "Ada Okafor", "times": 2}, {"name": "Na Li", "times": 1}]
    assert teacher.desk == before
    assert teacher.refused("POST", "/roster?file=7B.xlsx", data=file.getvalue()[:99])[0] == 400
    assert "7B.xlsx" in teacher.refusal["message"]


def test_a_roster_that_is_too_long_or_missing_adds_nobody(world):
    teacher = Teacher(world)
    group = teacher.add_class()
    for fields in ({"text": "Ana\n" * 5001}, {"text": None}, {"students": ["Ana", "x" * 41]}):
        assert teacher.refused("POST", f"{group.path}/students", **fields) == (400, "invalid")
    assert group.roster == {}


def test_several_students_are_deleted_at_once_or_not_at_all(world):
    teacher = Teacher(world)
    group = teacher.add_class("Ana", "Ben", "Cy")
    ana, ben, _ = group.roster.values()
    path = f"{group.path}/students"
    assert teacher.refused("DELETE", path, ids=[ana, "nobody"]) == (404, "not_found")
    teacher.ok("DELETE", path, ids=[ana, ben, ana])
    assert [*group.roster] == ["Cy"]
