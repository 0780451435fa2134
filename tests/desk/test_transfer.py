"""A whole desk as one file, and the stored form that every version must open."""

import gzip
import json
import random
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path

import pytest

from game.desk import lists
from game.storage.sqlite import SqliteStore
from game.storage.store import Write
from game.web import desk_api
from game.words.reader import LARGEST_FILE
from tests.support.desks import Class, Teacher, all_stored, in_store
from tests.support.server import ROOT
from tests.support.stored_desks import write_desk

FIXTURES = ROOT / "tests/fixtures/desks"
OLD_FILE = (FIXTURES / "format-2/desk.wordroom").read_bytes()


@pytest.fixture
def laptop(make_world):
    teacher = Teacher(make_world())
    teacher.list_id = teacher.add_list(language="fr")
    teacher.group = teacher.add_class("Cy", roster_only=False)
    played = {"Ana": ["chat missed shah"], "Benny": ["chat knew"], "Ben": ["chien knew"]}
    teacher.group.deliver("one", list_id=teacher.list_id, **played)
    merge = f"{teacher.group.student_path('Benny')}/merge"
    teacher.ok("POST", merge, into=teacher.group.roster["Ben"])
    return teacher


def carry(source, target):
    added = target.ok("POST", "/import", data=source.export())
    return added["lists"], added["classes"], added["reports"]


def titles(teacher):
    return sorted(row["title"] for row in teacher.desk["lists"])


def edited(file, old, new):
    text = gzip.decompress(file)
    assert old in text
    return gzip.compress(text.replace(old, new))


def test_a_desk_arrives_whole_and_only_once(laptop, teacher):
    secret = laptop.ok("POST", f"/lists/{laptop.list_id}/share")["share"]
    teacher.add_list("Here already")
    assert carry(laptop, teacher) == (1, 1, 1)
    assert carry(laptop, teacher) == (0, 0, 0)
    assert carry(teacher, teacher) == (0, 0, 0)
    assert titles(teacher) == ["Animals", "Here already"]
    for path in (f"{laptop.group.path}/report.json", f"{laptop.group.path}/progress"):
        assert teacher.ok("GET", path) == laptop.ok("GET", path)
    text = gzip.decompress(laptop.export()).decode()
    assert laptop.key not in text
    assert secret not in text


def test_each_modes_last_settings_arrive(laptop, world):
    for mode, rounds in (("race", 7), ("practice", 9)):
        laptop.group.book.note_room(laptop.group.link, "ABCDEF", {"mode": mode, "rounds": rounds})
    school = Class(Teacher(world), laptop.group.id)
    carry(laptop, school.teacher)
    last = school.book.last_settings(school.link)
    assert {mode: each["rounds"] for mode, each in last.items()} == {"race": 7, "practice": 9}


def test_next_sundays_file_updates_a_list_unless_it_was_edited_here_too(laptop, teacher):
    path, old_file = f"/lists/{laptop.list_id}", laptop.export()
    carry(laptop, teacher)
    laptop.ok("PUT", path, title="Second Sunday")
    assert carry(laptop, teacher) == (1, 0, 0)
    teacher.ok("POST", "/import", data=old_file)
    assert titles(teacher) == ["Second Sunday"]
    teacher.ok("PUT", path, title="At school")
    laptop.world.now += 1
    laptop.ok("PUT", path, title="Third Sunday")
    for _ in range(2):
        carry(laptop, teacher)
    assert titles(teacher) == ["At school", "Third Sunday"]


def test_an_import_joins_students_by_name_and_brings_back_nobody_deleted(laptop, teacher):
    carry(laptop, teacher)
    at_school = Class(teacher, laptop.group.id)
    teacher.ok("DELETE", at_school.student_path("Ana"))
    at_school.deliver("two", Dee=["chat knew"])
    laptop.group.deliver("three", dee=["loup knew"], Ana=["loup missed"])
    carry(laptop, teacher)
    words = {name.title(): sorted(attempts) for name, attempts in at_school.attempts().items()}
    assert words == {"Ben": ["chat", "chien"], "Cy": [], "Dee": ["chat", "loup"]}
    assert not in_store(teacher.world.store, "shah")


def test_a_desk_larger_than_any_other_request_goes_through(laptop, world):
    noise = random.Random(1)
    for number in range(4):
        words = [{"word": "word", "clue": noise.randbytes(150).hex()} for _ in range(3500)]
        laptop.add_list(f"List {number}", words)
    assert len(laptop.export()) > LARGEST_FILE
    assert carry(laptop, Teacher(world)) == (5, 1, 1)


DAMAGE = {
    "empty": lambda file: b"",
    "text": lambda file: b"cat\ndog\n",
    "other gzip": lambda file: gzip.compress(b'{"type": "other", "version": 9}\n'),
    "cut short": lambda file: file[:-5],
    "a flipped bit": lambda file: file[:-6] + bytes([file[-6] ^ 1]) + file[-5:],
    "an endless line": lambda file: file + gzip.compress(b" " * 41 * 2**20),
    "an empty word": lambda file: edited(file, b'"word":"chat"', b'"word":""'),
    "a huge number": lambda file: edited(file, b'"team":1', b'"team":' + b"9" * 30),
    "no such time": lambda file: edited(file, b'"missed",', b'"missed",-'),
    "no such result": lambda file: edited(file, b'"missed"', b'"lost"'),
    "one seat twice": lambda file: gzip.compress(
        re.sub(rb"seat-\w+", b"p1", gzip.decompress(file))
    ),
    "an old file with a missing word": lambda file: edited(OLD_FILE, b"[0,2,0,", b"[-1,2,0,"),
    "a control in a name": lambda file: edited(file, b'"Ana"', b'"A\\u001bna"'),
    "a report of no class": lambda file: edited(file, b'"class_id":"', b'"class_id":"x'),
    "a path as an id": lambda file: edited(file, b'"list","id":"', b'"list","id":"a/'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_foreign_file_changes_nothing(laptop, world, damage):
    teacher = Teacher(world)
    before = all_stored(world.store)
    file = DAMAGE[damage](laptop.export())
    assert teacher.refused("POST", "/import", data=file) == (400, "invalid")
    assert "not a Wordroom desk, or it is damaged" in teacher.refusal["message"]
    assert all_stored(world.store) == before


def test_a_file_that_is_newer_or_does_not_fit_changes_nothing(laptop, world, monkeypatch):
    teacher = Teacher(world)
    laptop.add_list("Second")
    before, file = all_stored(world.store), laptop.export()
    teacher.refused("POST", "/import", data=edited(file, b'"version":2', b'"version":3'))
    assert "newer Wordroom" in teacher.refusal["message"]
    monkeypatch.setattr(lists, "MOST_LISTS", 1)
    assert teacher.refused("POST", "/import", data=file) == (413, "too_large")
    monkeypatch.setattr(desk_api, "LARGEST_FILE", 100)
    teacher.refused("POST", "/import", data=file)
    assert "file has at most" in teacher.refusal["message"]
    assert all_stored(world.store) == before


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir()))
def fixture(request):
    folder = FIXTURES / request.param
    return folder, json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def assert_shows(teacher, replies):
    for path, expected in replies.items():
        reply = teacher.ok("GET", path)
        assert {name: reply[name] for name in expected} == expected, path


def test_a_desk_that_an_earlier_version_stored_opens_whole(fixture, either_world, tmp_path):
    folder, expected = fixture
    shutil.copy(folder / "wordroom.sqlite3", tmp_path)
    old_store = SqliteStore(tmp_path)
    for key, data in all_stored(old_store).items():
        assert either_world.store.save({key: 0}, {key: Write(data)})
    old_store.close()
    teacher = Teacher(either_world, key=expected["key"])
    assert_shows(teacher, expected["desk"] | expected["contents"])


def test_a_file_that_an_earlier_version_exported_imports_whole(fixture, world):
    folder, expected = fixture
    teacher = Teacher(world)
    teacher.ok("POST", "/import", data=(folder / "desk.wordroom").read_bytes())
    assert_shows(teacher, expected["contents"])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_import_onto_a_full_temporary_disk_says_so(laptop, world, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", partial(Path("/dev/full").open, "w+b"))
    teacher = Teacher(world)
    assert teacher.refused("POST", "/import", data=laptop.export()) == (503, "unavailable")
    assert "no disk space" in teacher.refusal["message"]


def test_what_is_written_for_the_next_format_opens_whole(tmp_path, make_world):
    expected = write_desk(tmp_path)
    stored = Teacher(make_world(SqliteStore(tmp_path)), key=expected["key"])
    assert_shows(stored, expected["desk"] | expected["contents"])
    imported = Teacher(make_world())
    imported.ok("POST", "/import", data=(tmp_path / "desk.wordroom").read_bytes())
    assert_shows(imported, expected["contents"])
