"""A student is who they can prove to be: by a PIN, a card or their browser."""

import json
import shutil
from pathlib import Path

import pytest

from game.desk import roster
from game.storage.sqlite import SqliteStore
from tests.support.browsers import Browser
from tests.support.desks import Class, Teacher
from tests.support.school import School, again, skip


def test_the_pin_is_sent_once_and_works_in_every_room_of_the_class(school, world):
    lesson, practice = school.room("race", start=False), school.room()
    ana = school.join(lesson, "ana")
    assert ana.pin == school.pin_of("Ana")
    assert "pin" not in again(ana)

    by_name, by_pin = school.join(practice, "Ana"), school.join(practice, "Ana", pin=ana.pin)
    assert (by_name.pin, by_name.reply["signed_in"]) == (None, False)
    assert (by_pin.pin, by_pin.reply["signed_in"]) == (None, True)
    assert by_pin.client_id != by_name.client_id
    assert school.join(practice, "Ana", pin=int(ana.pin)).client_id == by_pin.client_id
    assert by_pin.events("unseated") == [{"reason": "replaced"}]
    assert school.refused(practice, "Ana", pin="000000") == "bad_token"
    assert [row["pin"] for row in practice.ok("pins")["pins"]] == [ana.pin, ana.pin]


def test_a_join_whose_reply_was_lost_still_gets_its_pin(school, world):
    host, request = school.room(), {"request_id": "x" * 16}
    first, second = school.join(host, "Ana", **request), school.join(host, "Ana", **request)
    assert (second.client_id, second.pin) == (first.client_id, school.pin_of("Ana"))
    again(second)
    assert school.join(host, "Ana", **request).reply["signed_in"] is False


def test_a_refused_join_claims_nothing(school):
    host = school.room()
    host.ok("door", open=False)
    assert school.refused(host, "Ana") == "not_allowed"
    host.ok("door", open=True)
    assert school.join(host, "Ana").pin


def test_a_name_alone_counts_in_a_lesson_but_waits_in_a_practice(school):
    school.join(school.room(), "Ana")
    _, ana = school.race("Ana")
    skip(ana)
    assert (ana.pin, school.counted) == (None, {"Ana": 1})

    practice, phone = school.room(), Browser(school.world)
    at_home = skip(school.join(practice, "Ana", phone), 2)
    assert (school.counted, phone.knows(practice.code)) == ({"Ana": 1}, {})
    assert school.join(practice, "Ana", phone).client_id == at_home.client_id

    school.ok("POST", "/sittings/confirm")
    assert school.counted == {"Ana": 3}
    assert [*phone.knows(practice.code)] == ["Ana"]
    assert school.join(school.room(), "Ana", phone).reply["signed_in"]


@pytest.mark.parametrize("discard_first", [True, False])
def test_an_impostor_who_came_first_loses_the_work_and_the_pin(school, world, discard_first):
    host, theirs, hers = school.room(), Browser(world), Browser(world)
    impostor = skip(school.join(host, "Ana", theirs), 2)
    ana = skip(school.join(host, "Ana", hers))
    school.ok("POST", "/sittings/confirm")
    waiting = {row["id"]: row["confirmed"] for row in school.sittings("?waiting=1")}
    assert waiting == {impostor.client_id: True, ana.client_id: False}

    steps = [("DELETE", school.path_of(impostor)), ("POST", school.path_of(ana) + "/confirm")]
    for step in steps if discard_first else reversed(steps):
        school.ok(*step)
    skip(ana)
    assert school.counted == {"Ana": 2}
    assert ([*hers.knows(host.code)], theirs.knows(host.code)) == (["Ana"], {})
    assert school.refused(host, "Ana", pin=impostor.pin) == "bad_token"
    assert world.socket().refused("join", code=host.code, token=impostor.token) == "bad_token"
    assert school.join(host, "Ana", theirs).pin is None
    assert school.join(host, "Ana", pin=school.pin_of("Ana")).client_id == ana.client_id


def test_moving_the_claiming_sitting_moves_the_seat_and_resets_the_pin(school, world):
    host, tablet = school.room(), Browser(world)
    ben = skip(school.join(host, "Ben A", tablet))
    school.ok("POST", school.path_of(ben) + "/move", student_id=school.group.roster["Ben K"])
    skip(ben)
    assert (school.counted, ben.name) == ({"Ben K": 2}, "Ben K")
    assert [*tablet.knows(host.code)] == ["Ben K"]
    assert school.refused(host, "Ben A", pin=ben.pin) == "bad_token"


def test_a_new_pin_signs_every_browser_out_and_keeps_the_seat(school, world):
    host, phone = school.room(), Browser(world)
    ana = skip(school.join(host, "Ana", phone))
    pin = school.ok("POST", f"/students/{school.group.roster['Ana']}/pin")["pin"]
    assert (ana.events("unseated"), phone.knows(host.code)) == ([{"reason": "signed_out"}], {})
    assert world.socket().refused("join", code=host.code, token=ana.token) == "bad_token"
    assert school.refused(host, "Ana", pin=ana.pin) == "bad_token"
    assert school.join(host, "Ana", phone).pin is None
    assert school.join(host, "Ana", pin=pin).client_id == ana.client_id


def test_a_browser_knows_several_students_by_its_cookie_and_can_forget_one(school, world):
    host, tablet = school.room(), Browser(world)
    ana, _ = school.join(host, "Ana", tablet), school.join(host, "Ben K", tablet)
    cookie = tablet.web.get(f"/r/{host.code}").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "Max-Age=34560000" in cookie
    assert school.join(host, "Ana", tablet).client_id == ana.client_id

    known = tablet.knows(host.code)
    assert [*known] == ["Ana", "Ben K"]
    Browser(world).web.delete(f"/api/rooms/{host.code}/sign-ins/{known['Ben K']}")
    tablet.web.delete(f"/api/rooms/{host.code}/sign-ins/{known['Ana']}")
    assert [*tablet.knows(host.code)] == ["Ben K"]
    assert "Set-Cookie" not in tablet.web.get(f"/r/{world.friends()[0].code}").headers


def test_a_card_signs_a_browser_in_until_the_pin_is_reset(school, world):
    host, phone = school.room(), Browser(world)
    card = school.ok("POST", "/cards")["cards"][0]
    assert school.join(host, "Ana").pin is None
    reply = phone.scan(card["link"])
    assert (reply["name"], reply["practices"][0]["code"]) == ("Ana", host.code)
    assert school.join(host, "Ana", phone).reply["signed_in"]
    assert school.join(host, "Ana", pin=card["pin"]).reply["signed_in"]

    school.ok("POST", f"/students/{school.group.roster['Ana']}/pin")
    for link in (card["link"], card["link"][:-1], "#", "#a.b.c"):
        assert phone.scan(link)["error"] == "bad_token"


def test_wrong_pins_are_counted_across_rooms_and_spare_a_signed_in_browser(school, world):
    rooms, phone = [school.room() for _ in range(7)], Browser(world)
    ana = school.join(rooms[0], "Ana", phone)
    errors = [school.refused(host, "Ana", pin="000000") for host in rooms]
    assert errors == ["bad_token"] * 5 + ["rate_limited"] * 2
    assert school.refused(rooms[1], "Ana", pin=ana.pin) == "rate_limited"
    assert school.join(rooms[1], "Ana", phone).reply["signed_in"]
    world.wait(61)
    assert school.join(rooms[1], "Ana", pin=ana.pin).reply["signed_in"]


SPELLINGS = [("D’Andre", "D'Andre"), ("Anne-Marie", "anne marie"), ("Łukasz", "Lukasz")]
SPELLINGS += [("Sæther", "Saether"), ("Guðrún", "Gudrun"), ("Anne-Marie", "Anne—Marie")]


@pytest.mark.parametrize(("written", "typed"), SPELLINGS)
def test_a_pin_goes_with_any_spelling_of_the_name(school, world, written, typed):
    classless, *_ = world.class_match(0, mode="practice")
    for host in (school.room(), classless):
        first = school.join(host, written)
        assert school.join(host, typed, pin=first.pin).client_id == first.client_id
        host.ok("rename", client_id=first.client_id, name="Sam")
        for name in ("Sam", typed):
            assert school.join(host, name, pin=first.pin).client_id == first.client_id


def test_an_exact_name_wins_and_a_loose_one_must_fit_one_student(world):
    written = ["Thủy", "Thúy", "Li Na", "Lina", "José"]
    school = School(world, *written)
    host = school.room()
    pins = {name: school.join(host, name.upper()).pin for name in written}
    assert len({*pins.values()} - {None}) == 5
    assert school.refused(host, "Thuy") == "not_allowed"
    assert school.join(host, "Thuy", pin=pins["Thúy"]).name == "Thúy"
    assert [school.join(host, name).name for name in ("Jose", "Thùy")] == ["José", "Thùy"]


def test_only_those_who_play_are_enrolled(school, monkeypatch):
    monkeypatch.setattr(roster, "MOST_NEWCOMERS", 5)
    host = school.room()
    crowded_out = school.join(host, "Cy")
    for number in range(10):
        school.join(host, f"Visitor {number}").ok("leave")
    dee = school.join(host, "Dee")
    assert [*school.group.roster] == ["Ana", "Ben A", "Ben K"]
    skip(crowded_out)
    skip(dee)
    assert [*school.group.roster] == ["Ana", "Ben A", "Ben K", "Cy", "Dee"]
    assert (school.counted, school.pin_of("Dee")) == ({"Cy": 1, "Dee": 1}, dee.pin)


def test_the_pins_and_seats_of_practices_that_format_2_left_open_still_work(make_world, tmp_path):
    stored = Path(__file__).parents[1] / "fixtures/open-practices"
    left = json.loads((stored / "seats.json").read_text("utf-8"))
    world = make_world(SqliteStore(shutil.copytree(stored, tmp_path / "store")), now=left["time"])
    school = School(world)
    school.teacher = Teacher(world, key=left["key"])
    school.group = Class(school.teacher, left["class_id"])
    assert school.join(school.room(), "Ana").pin is None
    for seat in left["seats"]:
        code, phone = seat["code"], Browser(world)
        by_pin = world.socket().ok("join", code=code, name="Ana", pin=seat["pin"])
        by_token = phone.tab(code).ok("join", code=code, token=seat["token"])
        assert by_pin["client_id"] == by_token["client_id"] == seat["client_id"]
        assert [*phone.knows(code)] == ["Ana"]
    assert school.counted == {"Ana": 2}


def test_closing_the_roster_shuts_out_a_newcomer_who_has_a_pin(school):
    host = school.room()
    visitor = school.join(host, "Zorro")
    visitor.ok("leave")
    school.ok("PUT", "", roster_only=True)
    assert school.refused(host, "Zorro") == "not_allowed"
    assert school.refused(host, "Zorro", pin=visitor.pin) == "bad_token"
