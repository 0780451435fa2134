"""Removing someone keeps their work. Discarding it is a step of its own."""

import pytest

from tests.support.desks import in_store
from tests.support.school import WORDS, skip, solve


def test_removing_a_seat_keeps_its_work_and_bars_nobody(school):
    host = school.room()
    ana = skip(school.join(host, "Ana"))
    host.ok("kick", client_id=ana.client_id)
    assert school.counted == {"Ana": 1}
    assert "Ana" not in str(host.fetch().json["payloads"])
    assert school.join(host, "Ana").client_id != ana.client_id

    back = skip(school.join(host, "Ana", pin=ana.pin))
    assert (back.client_id, school.counted) == (ana.client_id, {"Ana": 2})
    host.ok("kick", client_id=back.client_id, discard=True)
    assert school.counted == {}
    assert school.refused(host, "Ana", pin=ana.pin) == "bad_token"


def test_a_test_does_not_wait_for_one_who_is_removed_and_keeps_their_answers(school):
    host = school.room("test", start=False)
    ana, ben = school.join(host, "Ana"), school.join(host, "Ben A")
    host.ok("start", force=True)
    ben.ok("guess", word=WORDS[int(ben.match["clue"].split()[1])]["word"])
    host.ok("kick", client_id=ben.client_id)
    row = host.state["test"]["students"][1]
    assert (row["name"], row["answered"], row["gone"]) == ("", 1, "removed")
    ana.ok("hand_in")
    marks = {row["name"]: row["mark"] for row in host.fetch("/report.json").json["students"]}
    assert (host.state["phase"], marks) == ("results", {"Ana": 0, "Ben A": 1})


def test_a_discarded_impostor_is_signed_out_of_the_other_rooms_too(school, world):
    first, second = school.room(), school.room()
    impostor = skip(school.join(first, "Ana"))
    elsewhere = school.join(second, "Ana", pin=impostor.pin)
    first.ok("kick", client_id=impostor.client_id, discard=True)
    assert elsewhere.events("unseated") == [{"reason": "signed_out"}]
    assert world.socket().refused("join", code=second.code, token=elsewhere.token) == "bad_token"


def named_in(host):
    return [row["name"] for row in host.fetch("/report.json").json["students"]]


@pytest.mark.parametrize("mode", ["race", "test", "practice"])
def test_with_no_desk_the_report_keeps_the_work_until_it_is_discarded(world, mode):
    host, ana, ben, cy, _ = world.class_match(4, WORDS, mode=mode, ask="type", break_seconds=0)
    solve(ana), solve(ben)
    host.ok("kick", client_ids=[ana.client_id, cy.client_id])
    host.ok("kick", client_id=ben.client_id, discard=True)
    host.ok("finish")
    assert named_in(host) == ["Ana", "Dee"]
    projector = world.socket().ok("watch", code=host.code)
    assert "Ana" not in str([projector, host.state])


def test_a_pin_does_not_bring_back_a_name_that_is_barred(school, world):
    host, *_ = world.class_match(0, WORDS, mode="practice", ask="type", break_seconds=0)
    rude = skip(school.join(host, "Mr Smelly"))
    host.ok("kick", client_id=rude.client_id)
    assert school.refused(host, "Mr Smelly", pin=rude.pin) == "name_taken"


def test_discarding_spares_the_earlier_matches(school):
    host, ana = school.race("Ana")
    skip(ana, 2)
    host.ok("finish")
    host.ok("start", force=True)
    skip(ana)
    assert school.counted == {"Ana": 3}
    host.ok("kick", client_id=ana.client_id, discard=True)
    assert school.counted == {"Ana": 2}


@pytest.mark.parametrize("is_given_first", [True, False])
def test_discarding_reaches_a_report_that_had_no_class(school, world, is_given_first):
    host = school.room("race", start=False, class_id=None)
    ana, ben = school.join(host, "Ana"), school.join(host, "Ben A")
    host.ok("start", force=True)
    skip(ana), skip(ben)
    host.ok("finish")
    world.wait(1)
    (report,) = school.teacher.desk["reports"]
    steps = [
        lambda: school.teacher.ok(
            "POST", f"/reports/{report['id']}/give", class_id=school.group.id
        ),
        lambda: host.ok("kick", client_id=ben.client_id, discard=True),
    ]
    for step in steps if is_given_first else reversed(steps):
        step()
    assert school.counted == {"Ana": 1}


def test_and_one_in_the_class_that_the_room_has_left(school):
    host, ana, ben = school.race("Ana", "Ben A")
    skip(ana), skip(ben)
    host.ok("finish")
    host.ok("desk", desk=school.teacher.key, class_id=school.teacher.add_class(name="8C").id)
    host.ok("kick", client_id=ben.client_id, discard=True)
    assert school.counted == {"Ana": 1}


@pytest.mark.parametrize("where", ["room", "desk"])
def test_a_late_sitting_is_discarded_in_both_places(school, where):
    host = school.late_sitting()
    ben = solve(school.join(host, "Ben A"))
    path = school.path_of(ben)
    if where == "room":
        host.ok("kick", client_id=ben.client_id, discard=True)
    else:
        school.ok("DELETE", path)
    assert ([*school.counted], named_in(host)) == (["Ana"], [])


def test_a_discarded_newcomer_is_not_enrolled(school, world):
    host, rude, _ = school.race("Mr Smelly", "Ana")
    host.ok("kick", client_id=skip(rude).client_id, discard=True)
    assert [*school.group.roster] == ["Ana", "Ben A", "Ben K"]
    assert not in_store(world.store, "Smelly")


def test_a_report_with_nobody_left_in_it_is_not_listed(school, world):
    host = school.room(class_id=None)
    host.ok("kick", client_id=skip(school.join(host, "Ana")).client_id, discard=True)
    assert school.teacher.desk["reports"] == []
