"""A desk of format 2, whose practice was open at the upgrade, and two files exported from it.

That release let go of a word's older attempts, and its desks cut times down to whole seconds.
"""

import json
import shutil

import pytest
from msgspec import msgpack

from game.desk.desk_store import owner
from game.storage import format
from game.storage.sqlite import SqliteStore
from game.storage.store import StorageError, Write
from tests.support.desks import Class, Teacher, all_stored
from tests.support.server import ROOT

FOLDER = ROOT / "tests/fixtures/open-practice"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
EARLY, LATE = ((FOLDER / f"{name}.wordroom").read_bytes() for name in ("early", "late"))
ANSWERS = {"the cat": "chat", "the dog": "chien"}


@pytest.fixture
def group(make_world, tmp_path):
    shutil.copy(FOLDER / "wordroom.sqlite3", tmp_path)
    world = make_world(SqliteStore(tmp_path), now=EXPECTED["time"])
    return Class(Teacher(world, key=EXPECTED["key"]), EXPECTED["class_id"])


def tries(group):
    rows = group.attempts().items()
    return {name: sum(cell["tries"] for cell in cells.values()) for name, cells in rows}


def points(group):
    rows = group.teacher.ok("GET", f"{group.path}/report.json")["students"]
    return {row["name"]: row["points"] for row in rows}


def test_the_open_room_and_the_old_files_double_nothing(group):
    teacher = group.teacher
    assert (tries(group), points(group)) == (EXPECTED["kept"], EXPECTED["points"])
    teacher.ok("POST", "/import", data=LATE)
    assert tries(group) == EXPECTED["kept"]
    for file in (EARLY, LATE, EARLY, teacher.export()):
        teacher.ok("POST", "/import", data=file)
        assert (tries(group), points(group)) == (EXPECTED["made"], EXPECTED["points"])
    assert len(teacher.desk["lists"]) == 1


def test_a_student_plays_on_after_the_upgrade(group):
    ben = group.teacher.world.socket()
    ben.ok("join", code=EXPECTED["code"], token=EXPECTED["tokens"]["Ben"], autoload=True)
    while not ben.match["turn"]:
        ben.ok("next_round")
    ben.ok("guess", word=ANSWERS[ben.match["clue"]])
    assert tries(group)["Ben"] == EXPECTED["kept"]["Ben"] + 1


@pytest.mark.parametrize("files", [(EARLY, LATE), (LATE, EARLY)], ids=["in order", "reversed"])
def test_old_files_together_have_what_the_old_release_let_go(world, files):
    teacher = Teacher(world)
    for file in files * 2:
        teacher.ok("POST", "/import", data=file)
    group = Class(teacher, EXPECTED["class_id"])
    assert (tries(group), points(group)) == (EXPECTED["made"], EXPECTED["points"])


def test_an_old_file_does_not_bring_back_a_discarded_sitting(group):
    teacher = group.teacher
    [row] = teacher.ok("GET", f"{group.path}/sittings?student={group.roster['Ben']}")["sittings"]
    teacher.ok("DELETE", f"{group.path}/matches/{row['match']}/sittings/{row['id']}")
    teacher.ok("POST", "/import", data=LATE)
    assert tries(group)["Ben"] == 0


def test_a_migration_that_is_cut_short_goes_on_where_it_stopped(make_world, tmp_path, monkeypatch):
    folder = ROOT / "tests/fixtures/desks/format-2"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    shutil.copy(folder / "wordroom.sqlite3", tmp_path)
    teacher = Teacher(make_world(SqliteStore(tmp_path)), key=expected["key"])
    store, save = teacher.world.store, teacher.world.store.save

    def die_after_saving(seen, writes):
        save(seen, writes)
        raise StorageError("killed")

    monkeypatch.setattr(store, "save", die_after_saving)
    statuses = [teacher.request("GET").status_code for _ in range(3)]
    assert statuses == [503, 503, 200]
    monkeypatch.undo()
    assert teacher.desk["classes"][0]["reports"] == 2
    assert not [key for key in all_stored(store) if "/sheet/" in key]
    desk_store = teacher.world.app.extensions["desks"].desk_store
    desk = desk_store.unlock(teacher.key)
    parts = list(desk_store.read_parts(desk.id, desk_store.parts(desk.id)))
    assert desk.desk.size == sum(len(data) + 256 for data in parts)


def test_a_desk_of_a_newer_format_is_refused_and_left_alone(world):
    teacher = Teacher(world)
    key = owner(teacher.key.partition(".")[0])
    record = world.store.load(key)
    newer = msgpack.encode(msgpack.decode(record.data) | {"format": format.VERSION + 1})
    world.store.save({key: record.revision}, {key: Write(newer)})
    assert teacher.refused("POST", "/classes", name="7B") == (503, "unavailable")
    assert "newer Wordroom" in teacher.refusal["message"]
    world.now += 1e9
    world.app.extensions["desks"].housekeeper.make_round_if_due(0)
    assert world.store.load(key).data == newer
