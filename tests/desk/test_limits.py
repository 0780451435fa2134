"""Limits, rations and the host password."""

import pytest

from game.desk import classes, desk_store, lists, progress, quotas, roster
from game.desk.model import DAY
from game.refusals import RefusalError
from tests.support.desks import Teacher, all_stored

BIG_LIST = [{"word": "word", "clue": "c" * 300}] * 1000
SCHOOL, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def new_desk(world, address=SCHOOL, **fields):
    return world.web.post("/api/desks", json=fields, environ_base={"REMOTE_ADDR": address})


def test_each_limit_is_named_when_it_refuses(world, monkeypatch):
    monkeypatch.setattr(lists, "MOST_LISTS", 1)
    monkeypatch.setattr(classes, "MOST_CLASSES", 1)
    monkeypatch.setattr(roster, "MOST_STUDENTS", 2)
    monkeypatch.setattr(progress, "LARGEST_GRID", 1)
    teacher = Teacher(world)
    list_id, group = teacher.add_list(), teacher.add_class()
    group.deliver("one", Ana=["chat knew", "chien knew"])
    group.progress()
    before = all_stored(world.store)
    for method, path, fields, named in [
        ("POST", "/lists", {"title": "x", "words": ["cat"]}, "1 lists"),
        ("POST", f"/lists/{list_id}/copy", {}, "1 lists"),
        ("POST", "/classes", {"name": "x"}, "1 classes"),
        ("POST", f"{group.path}/students", {"students": ["Ben", "Cy"]}, "2 students"),
        ("GET", f"{group.path}/report.json", {}, "Choose one list"),
    ]:
        assert teacher.refused(method, path, **fields) == (413, "too_large")
        assert named in teacher.refusal["message"]
    assert all_stored(world.store) == before


def test_a_full_desk_refuses_a_new_match_but_never_a_result_or_a_deletion(world, monkeypatch):
    teacher = Teacher(world)
    list_id, group = teacher.add_list(words=BIG_LIST), teacher.add_class("Ana")
    monkeypatch.setattr(desk_store, "LARGEST_DESK", 100_000)
    assert teacher.refused("POST", "/lists", title="x", words=["cat"]) == (413, "too_large")
    with pytest.raises(RefusalError, match="A desk holds at most"):
        group.book.note_room(group.link, "ABCDEF", {})
    group.deliver("one", Ana=["chat knew"])
    assert "chat" in group.attempts()["Ana"]
    teacher.ok("DELETE", f"/lists/{list_id}")
    group.book.note_room(group.link, "ABCDEF", {})


def test_one_address_makes_only_so_many_desks(make_world, caplog):
    world = make_world(rate_limit=50)
    statuses = [new_desk(world).status_code for _ in range(quotas.NEW_DESKS_A_DAY + 5)]
    assert statuses == [200] * quotas.NEW_DESKS_A_DAY + [429] * 5
    assert caplog.text.count(SCHOOL) == 1
    assert new_desk(world, ELSEWHERE).status_code == 200
    world.now += 3600
    assert new_desk(world).status_code == 200


def test_a_looping_device_is_stopped_and_its_school_works_on(make_world, monkeypatch):
    monkeypatch.setattr(quotas, "GROWTH_A_DAY", 1_000_000)
    world = make_world(rate_limit=50)
    looper, neighbour = Teacher(world, SCHOOL), Teacher(world, SCHOOL)
    group = neighbour.add_class()
    replies = [looper.request("POST", "/lists", title="x", words=BIG_LIST) for _ in range(6)]
    assert [reply.status_code for reply in replies] == [200] * 4 + [429] * 2
    neighbour.add_list()
    group.book.note_room(group.link, "ABCDEF", {})
    for _ in range(2):
        Teacher(world, ELSEWHERE).add_list(words=BIG_LIST)
    world.now += DAY
    looper.add_list(words=BIG_LIST)


def test_the_cap_on_the_whole_holds_across_desks_and_restarts(world, monkeypatch):
    monkeypatch.setattr(quotas, "LARGEST_TOTAL", 700_000)
    first, second, third = Teacher(world), Teacher(world), Teacher(world)
    first.add_list(words=BIG_LIST)
    second.add_list(words=BIG_LIST)
    world.restart()
    world.app.extensions["desks"].housekeeper.make_round_if_due()
    assert third.refused("POST", "/lists", title="x", words=BIG_LIST) == (413, "too_large")
    first.ok("DELETE")
    third.add_list(words=BIG_LIST)


def test_on_a_full_server_the_oldest_unused_desk_gives_way(either_world, monkeypatch):
    monkeypatch.setattr(quotas, "MOST_DESKS", 3)
    desks = []
    for _ in range(3):
        desks.append(Teacher(either_world))
        either_world.now += 1
    desks[0].add_list()
    newcomer = Teacher(either_world)
    assert [desk.request("GET").status_code for desk in desks] == [200, 401, 200]
    for desk in (desks[2], newcomer):
        desk.add_class()
    assert new_desk(either_world).json["error"] == "too_large"


def test_requests_are_counted_for_each_desk(make_world):
    world = make_world(rate_limit=1)
    looper, neighbour = Teacher(world), Teacher(world)
    assert [looper.request("GET").status_code for _ in range(11)] == [200] * 10 + [429]
    assert neighbour.request("GET").status_code == 200


def test_the_host_password_is_needed_and_guessing_is_slowed(make_world, caplog):
    world = make_world(host_password="sésame")
    for _ in range(20):
        refusal = new_desk(world).json
        assert (refusal["error"], refusal["field"]) == ("not_allowed", "password")
    key = new_desk(world, password="sésame").json["key"]
    guesses = [new_desk(world, password=f"guess{number}").status_code for number in range(12)]
    assert guesses == [403] * 10 + [429] * 2
    assert new_desk(world, password="sésame").status_code == 429
    assert new_desk(world, ELSEWHERE, password="sésame").status_code == 200
    Teacher(world, SCHOOL, key=key).add_list()
    world.now += 60
    assert new_desk(world, password="sésame").status_code == 200
    assert "guess" not in caplog.text


def test_a_device_gains_no_guesses_by_changing_its_ipv6_address(make_world):
    world = make_world(host_password="sésame")
    guesses = [new_desk(world, f"2001:db8::{n}", password="x").status_code for n in range(11)]
    assert guesses == [403] * 10 + [429]
    assert new_desk(world, "2001:db8:0:1::1", password="sésame").status_code == 200
