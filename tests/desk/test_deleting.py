"""Children's records go when asked and when due, from the files too."""

import pytest

from game.desk.model import DAY
from game.storage.sqlite import SqliteStore
from game.storage.store import StorageError, Write
from tests.support.desks import Teacher, all_stored, in_files


def make_round(world):
    world.app.extensions["desks"].housekeeper.make_round_if_due(0)


@pytest.fixture
def group(make_world, tmp_path):
    group = Teacher(make_world(SqliteStore(tmp_path), keep_days=30)).add_class()
    for number in range(20):
        group.deliver(f"match{number}", Wilhelmina=["chat missed shchat"], Ben=["chat knew"])
    assert in_files(tmp_path, "Wilhelmina")
    assert in_files(tmp_path, "shchat")
    return group


def is_gone(folder):
    return not in_files(folder, "Wilhelmina") and not in_files(folder, "shchat")


def path_of(what, group):
    return {"student": group.student_path("Wilhelmina"), "class": group.path, "desk": ""}[what]


@pytest.mark.parametrize("what", ["student", "class", "desk"])
def test_a_deletion_is_out_of_the_files_when_it_is_answered(group, tmp_path, what):
    group.teacher.ok("DELETE", path_of(what, group))
    assert is_gone(tmp_path)
    if what == "student":
        assert group.attempts()["Ben"]["chat"]["tries"] == 20


@pytest.mark.parametrize("what", ["student", "class", "desk"])
def test_a_deletion_that_is_cut_short_is_finished_after_a_restart(
    group, tmp_path, monkeypatch, what
):
    world, path = group.teacher.world, path_of(what, group)
    saves = [world.store.save] * 2

    def fail_at_the_third(seen, writes):
        if not saves:
            raise StorageError("killed")
        return saves.pop()(seen, writes)

    with monkeypatch.context() as patch:
        patch.setattr(world.store, "save", fail_at_the_third)
        assert group.teacher.refused("DELETE", path) == (503, "unavailable")
    assert in_files(tmp_path, "shchat")
    assert b"shchat" not in group.teacher.request("GET", f"{group.path}/report.json").data
    world.restart()
    make_round(world)
    assert is_gone(tmp_path)


def test_deleting_a_student_deletes_whoever_was_merged_into_them(group, tmp_path):
    merge = f"{group.student_path('Wilhelmina')}/merge"
    group.teacher.ok("POST", merge, into=group.roster["Ben"])
    group.teacher.ok("DELETE", group.student_path("Ben"))
    assert is_gone(tmp_path)


def test_a_class_goes_its_keep_days_after_it_was_last_used_and_lists_stay(group, tmp_path):
    teacher, world = group.teacher, group.teacher.world
    teacher.add_list()
    world.now += 29 * DAY
    group.deliver("later", Ben=["chat knew"])
    world.now += 29 * DAY
    make_round(world)
    assert teacher.desk["classes"][0]["expires_at"] == world.now + DAY
    world.now += DAY + 1
    make_round(world)
    assert is_gone(tmp_path)
    assert (teacher.desk["classes"], len(teacher.desk["lists"])) == ([], 1)


def test_an_expired_class_is_not_shown_while_it_waits_for_the_round(group, tmp_path):
    group.teacher.world.now += 31 * DAY
    assert group.teacher.refused("GET", f"{group.path}/report.json") == (404, "not_found")
    assert is_gone(tmp_path)


def test_deleting_leaves_other_desks_alone_and_frees_the_space(teacher):
    other = Teacher(teacher.world)
    other.add_class().deliver("one", Ana=["chat knew"])
    quotas = teacher.world.app.extensions["desks"].desk_store.quotas
    stored = all_stored(teacher.world.store)
    del stored[f"desk:{teacher.key.partition('.')[0]}"]
    before = stored, quotas.total_size
    teacher.add_list()
    teacher.add_class().deliver("one", Ana=["chat knew"])
    teacher.ok("DELETE")
    assert teacher.refused("GET") == (401, "bad_token")
    assert (all_stored(teacher.world.store), quotas.total_size) == before


def test_a_damaged_desk_does_not_stop_the_round(group, tmp_path, caplog):
    world = group.teacher.world
    world.store.save({"desk:000000000000": 0}, {"desk:000000000000": Write(b"\xc1")})
    world.now += 31 * DAY
    make_round(world)
    assert is_gone(tmp_path)
    assert "000000000000 is damaged" in caplog.text


def test_a_damaged_report_costs_no_other_and_stops_no_deletion(group, tmp_path):
    store = group.teacher.world.store
    key = next(key for key in all_stored(store) if key.endswith("match7"))
    store.save({key: store.load(key).revision}, {key: Write(store.load(key).data[:-3])})
    assert group.attempts()["Ben"]["chat"]["tries"] == 19
    assert group.teacher.ok("POST", "/import", data=group.teacher.export())["reports"] == 0
    group.teacher.ok("DELETE", group.student_path("Wilhelmina"))
    assert is_gone(tmp_path)
