"""A student is who they can prove to be, and a name alone spoils nobody's record."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.desk import roster
from game.room.mode import Mode
from game.storage.sqlite import SqliteStore
from tests.support.browsers import Browser
from tests.support.desks import Class, Teacher

WORDS = [{"word": word, "clue": f"clue {number}"} for number, word in enumerate(["cat", "dog"])]


class School:
    def __init__(self, world, *students, **fields):
        self.world, self.teacher = world, Teacher(world)
        self.group = self.teacher.add_class(*students, **fields)

    def room(self, mode="practice", start=True):
        desk = {"desk": self.teacher.key, "class_id": self.group.id}
        settings = {"mode": mode, "ask": "type", "break_seconds": 0}
        host = self.world.socket().create(
            "Ms Oak", role="instructor", words=WORDS, settings=settings, **desk
        )
        if start:
            host.ok("start", force=True)
        return host

    def race(self, *names):
        host = self.room("race", start=False)
        racers = [self.join(host, name) for name in names]
        host.ok("start", force=True)
        return host, *racers

    def join(self, host, name, browser=None, **fields):
        player = browser.tab(host.code) if browser else self.world.socket()
        player.reply = player.ok("join", code=host.code, name=name, autoload=True, **fields)
        player.pin = player.reply.get("pin")
        return player

    def refused(self, host, name, **fields):
        return self.world.socket().refused("join", code=host.code, name=name, **fields)

    def ok(self, method, path, **fields):
        return self.teacher.ok(method, self.group.path + path, **fields)

    def path_of(self, player):
        (row,) = [each for each in self.sittings() if each["id"] == player.client_id]
        return f"/matches/{row['match']}/sittings/{row['id']}"

    def sittings(self, query=""):
        return self.ok("GET", f"/sittings{query}")["sittings"]

    def pin_of(self, name):
        return next(row["pin"] for row in self.ok("GET", "/pins")["pins"] if row["name"] == name)

    @property
    def counted(self):
        return {name: tries(words) for name, words in self.group.attempts().items() if words}


def tries(by_word):
    return sum(each["tries"] for each in by_word.values())


def again(player):
    """The reply to a join by their token."""
    return player.world.socket().ok("join", code=player.code, token=player.token)


def skip(player, times=1):
    for _ in range(times):
        player.ok("skip")
        player.send("next_round")
    return player


@pytest.fixture
def school(world):
    return School(world, "Ana", "Ben A", "Ben K")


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


def test_a_rename_in_a_room_reaches_the_desk(school):
    host, ben, rude, new = school.race("Ben A", "Mr Smelly", "Xx_ana_xX")
    for racer, name in ((ben, "Ben K"), (rude, "Cy"), (new, "ana")):
        skip(racer)
        assert racer.name in school.counted
        host.ok("rename", client_id=racer.client_id, name=name)
    assert school.counted == {"Ana": 1, "Ben K": 1, "Cy": 1}
    assert [*school.group.roster] == ["Ana", "Ben A", "Ben K", "Cy"]
    assert school.pin_of("Ben A") != ben.pin


def play_again(host, *racers):
    host.ok("finish")
    host.ok("start", force=True)
    for racer in racers:
        skip(racer)


@pytest.mark.parametrize("name", ["Ben K", "Benedict"])
def test_a_rename_takes_the_seats_earlier_matches_along(school, world, name):
    school.join(school.room(start=False), "Ben A")
    _, elsewhere = school.race("Ben A")
    host, ben, ana = school.race("Ben A", "Ana")
    skip(elsewhere), skip(ben)
    play_again(host, ben, ana)
    play_again(host)
    world.restart()
    world.returning(host).ok("rename", client_id=ben.client_id, name=name)
    assert school.counted == {"Ana": 1, "Ben A": 1, name: 2}


def test_but_not_one_that_another_device_played_or_that_the_instructor_has_moved(school, world):
    host = school.room("race", start=False)
    really_ben_a = school.join(host, "Ben A", Browser(world))
    host.ok("start", force=True)
    skip(really_ben_a).ok("leave")
    host.ok("finish")
    world.wait(1)
    ben = school.join(host, "Ben A", Browser(world))
    host.ok("start", force=True)
    skip(ben)
    world.wait(1)
    play_again(host, ben)
    moved = school.sittings()[1]
    path = f"/matches/{moved['match']}/sittings/{moved['id']}/move"
    school.ok("POST", path, student_id=school.group.roster["Ana"])
    host.ok("rename", client_id=ben.client_id, name="Ben K")
    assert school.counted == {"Ana": 1, "Ben A": 1, "Ben K": 1}


@pytest.mark.parametrize("is_signed_in", [True, False])
@pytest.mark.parametrize("command", ["rename", "kick"])
def test_a_finished_race_stays_its_own_when_another_device_takes_the_name(
    school, world, command, is_signed_in
):
    if not is_signed_in:
        school.join(school.room(start=False), "Ben A")
    host = school.room("race", start=False)
    really_ben_a = school.join(host, "Ben A", Browser(world))
    host.ok("start", force=True)
    skip(really_ben_a)
    host.ok("finish")
    really_ben_a.ok("leave")
    pin, other = school.pin_of("Ben A"), school.join(host, "Ben A", Browser(world))
    host.ok(command, client_id=other.client_id, name="Ben K", discard=True)
    assert (school.counted, school.pin_of("Ben A")) == ({"Ben A": 1}, pin)
    assert [row["name"] for row in host.fetch("/report.json").json["students"]] == ["Ben A"]


def test_so_it_does_with_no_class(world):
    host = world.classroom(0, WORDS, mode="race", ask="type")[0]
    first = Browser(world).tab(host.code).join(host.code, "Ben")
    host.ok("start", force=True)
    skip(first)
    host.ok("finish")
    first.ok("leave")
    other = Browser(world).tab(host.code).join(host.code, "Ben")
    host.ok("rename", client_id=other.client_id, name="Cy")
    assert [row["name"] for row in host.fetch("/report.json").json["students"]] == ["Ben"]


def test_a_newcomer_is_not_merged_away_by_renaming_one_who_took_their_name(school, world):
    host = school.room("race", start=False)
    zoe, ana = school.join(host, "Zoe", Browser(world)), school.join(host, "Ana")
    host.ok("start", force=True)
    skip(zoe).ok("leave")
    play_again(host, ana)
    other = skip(school.join(host, "Zoe", Browser(world)))
    host.ok("rename", client_id=other.client_id, name="Ben K")
    assert school.counted == {"Ana": 1, "Ben K": 1, "Zoe": 1}


def test_the_blanks_of_an_abandoned_sheet_do_not_undo_the_answers_on_another(school, world):
    host = school.room("test", start=False)
    first = school.join(host, "Ben K")
    host.ok("start", force=True)
    solve(first).ok("leave")
    second = school.join(host, "Benny")
    solve(solve(second)).ok("hand_in")
    host.ok("rename", client_id=second.client_id, name="Ben K")
    world.wait(61)
    marks = {
        row["name"]: [*row["marks"].values()] for row in school.ok("GET", "/marks")["students"]
    }
    assert marks["Ben K"] == [2]
    assert [row["mark"] for row in host.fetch("/report.json").json["students"]] == [2]


def test_a_rename_takes_an_earlier_late_sitting_along(school, world):
    first = school.room("test", start=False)
    ana = school.join(first, "Ana")
    first.ok("start", force=True)
    ana.ok("hand_in")
    world.wait(1)
    host = school.room("test", start=False)
    host.ok("late_sitting", test=first.state["test"]["id"])
    ben = school.join(host, "Ben A")
    ben.ok("hand_in")
    host.ok("settings", mode="race")
    host.ok("start", force=True)
    host.ok("rename", client_id=ben.client_id, name="Ben K")
    assert school.counted == {"Ana": 2, "Ben K": 2}


def test_a_rename_reaches_earlier_reports_that_have_no_class(school, world):
    settings = {"mode": "race", "ask": "type", "break_seconds": 0}
    room = {"role": "instructor", "words": WORDS, "settings": settings, "desk": school.teacher.key}
    host = world.socket().create("Ms Oak", **room)
    ben = school.join(host, "Ben A")
    host.ok("start", force=True)
    play_again(host, skip(ben))
    host.ok("finish")
    host.ok("rename", client_id=ben.client_id, name="Ben K")
    for report in school.teacher.desk["reports"]:
        school.teacher.ok("POST", f"/reports/{report['id']}/give", class_id=school.group.id)
    assert school.counted == {"Ben K": 2}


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


def test_a_rename_in_a_room_overrules_an_earlier_confirmation(school):
    host = school.room()
    school.join(host, "Ben A")
    ben = skip(school.join(host, "Ben A"))
    school.ok("POST", "/sittings/confirm")
    host.ok("rename", client_id=ben.client_id, name="Ben K")
    assert school.counted == {"Ben K": 1}


def test_a_rename_and_a_merge_on_the_desk_reach_an_open_practice(school):
    host = school.room()
    annie, ben = skip(school.join(host, "Annie")), school.join(host, "Ben A")
    ids = school.group.roster
    school.ok("POST", f"/students/{ids['Annie']}/merge", into=ids["Ana"])
    school.ok("PUT", f"/students/{ids['Ben A']}", name="Benjamin")
    assert (annie.name, ben.name) == ("Ana", "Benjamin")
    for name in ("Ana", "Annie"):
        assert school.join(host, name, pin=annie.pin).client_id == annie.client_id
    assert school.join(host, "Ben A", pin=ben.pin).client_id == ben.client_id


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


@pytest.mark.parametrize("has_class", [True, False])
def test_a_name_that_returns_to_a_race_gets_its_own_board_back(school, world, has_class):
    if has_class:
        host, ana, _ = school.race("Ana", "Ben A")
    else:
        host, ana, _ = world.class_match(2, WORDS, mode="race", ask="type", break_seconds=0)
    skip(ana).ok("leave")
    back = skip(school.join(host, "ana"))
    assert (back.client_id, back.pin) == (ana.client_id, None)
    rows = host.fetch("/report.json").json["students"]
    assert [tries(row["attempts"]) for row in rows if row["name"] == "Ana"] == [2]


def test_in_a_practice_with_no_class_a_name_alone_takes_nothing_from_one_who_left(school, world):
    host, *_ = world.class_match(0, WORDS, mode="practice", ask="type", break_seconds=0)
    ana, tablet = skip(school.join(host, "Ana")), Browser(world)
    ana.ok("leave")
    impostor = school.join(host, "Ana", tablet)
    assert (impostor.client_id != ana.client_id, impostor.ok("review")["words"]) == (True, [])
    skip(impostor).ok("leave")
    assert school.join(host, "Ana", tablet).client_id == impostor.client_id
    back = school.join(host, "Ana", pin=ana.pin)
    assert (back.client_id, len(back.ok("review")["words"])) == (ana.client_id, 1)


def test_a_sign_in_takes_back_a_board_that_a_name_alone_has_taken(school, world):
    host, ana, _ = school.race("Ana", "Ben A")
    assert school.refused(host, "Ana") == "name_taken"
    ana.ok("leave")
    impostor = school.join(host, "Ana")
    assert school.join(host, "Ana", pin=ana.pin).client_id == ana.client_id
    assert world.socket().refused("join", code=host.code, token=impostor.token) == "bad_token"


def solve(player):
    player.ok("guess", word=WORDS[int(player.match["clue"].split()[1])]["word"])
    player.send("next_round")
    return player


def begun_by_name_alone(school, mode, **settings):
    """The host, whoever has typed Ana's name and is still there, and her PIN."""
    pin = school.join(school.room(start=False), "Ana").pin
    host = school.room(mode, start=False)
    host.ok("settings", **settings)
    first, _ = school.join(host, "Ana", Browser(school.world)), school.join(host, "Ben A")
    host.ok("start", force=True)
    return host, first, pin


@pytest.mark.parametrize("first_device", ["drops", "leaves"])
def test_a_race_that_is_taken_up_on_another_device_counts_whole(school, first_device):
    host, first, pin = begun_by_name_alone(school, "race")
    solve(first)
    if first_device == "drops":
        first.drop()
    else:
        first.ok("leave")
    ana = solve(school.join(host, "Ana", pin=pin))
    assert (ana.client_id, ana.me["points"], school.counted) == (first.client_id, 200, {"Ana": 2})


def test_a_pin_carries_on_the_race_that_a_name_alone_is_playing(school, world):
    host, first, pin = begun_by_name_alone(school, "race", teams=2)
    question, team = solve(first).match["question"], first.me["team"]
    assert school.counted == {"Ana": 1}
    host.ok("door", open=False)
    ana = school.join(host, "Ana", pin=pin)
    assert (ana.match["question"], ana.me["points"], ana.me["team"]) == (question, 100, team)
    assert world.socket().refused("join", code=host.code, token=first.token) == "bad_token"
    assert first.events("unseated") == [{"reason": "replaced"}]

    solve(ana)
    assert [(row["name"], row["points"]) for row in host.state["standings"]] == [
        ("Ana", 200),
        ("Ben A", 0),
    ]
    assert school.counted == {"Ana": 1}
    school.ok("POST", school.path_of(first) + "/confirm")
    assert school.counted == {"Ana": 2}
    assert sum(row["points"] for row in school.sittings()) == 200
    assert [row["name"] for row in host.fetch("/report.json").json["students"]].count("Ana") == 1
    world.restart()
    assert school.join(host, "Ana", pin=pin).client_id == ana.client_id


def test_an_impostors_race_stays_out_of_the_record_of_the_student_who_signs_in(school, world):
    host, impostor, pin = begun_by_name_alone(school, "race")
    skip(impostor)
    ana = solve(school.join(host, "Ana", pin=pin))
    ana.ok("leave")
    assert school.join(host, "Ana").client_id == ana.client_id
    host.ok("finish")
    stats = host.state["results"]["standings"][0]["stats"]
    assert (stats["words_solved"], stats["skips"]) == (1, 0)
    assert [cell["last"] for cell in school.group.attempts()["Ana"].values()] == ["knew"]
    waiting = {row["id"]: row["confirmed"] for row in school.sittings("?waiting=1")}
    assert waiting == {impostor.client_id: False, ana.client_id: True}


def test_the_board_of_an_impostor_whom_the_host_removed_is_not_passed_on(school):
    host, impostor, pin = begun_by_name_alone(school, "race")
    host.ok("kick", client_id=skip(impostor, 2).client_id)
    ana = solve(school.join(host, "Ana", pin=pin))
    assert (ana.me["points"], school.counted) == (100, {"Ana": 1})


def test_nor_is_a_removed_impostors_test(school):
    host, impostor, pin = begun_by_name_alone(school, "test")
    impostor.ok("guess", word="rubbish")
    impostor.ok("hand_in")
    host.ok("kick", client_id=impostor.client_id)
    ana = school.join(host, "Ana", pin=pin)
    while not ana.match["finished"] and ana.match["round"] < ana.match["rounds"]:
        ana.ok("guess", word=WORDS[int(ana.match["clue"].split()[1])]["word"])
    host.ok("finish")
    (row,) = (each for each in host.fetch("/report.json").json["students"] if each["name"] == "Ana")
    assert row["mark"] == row["out_of"] - 1
    assert not any(cell["wrong"] for cell in row["attempts"].values())


@pytest.mark.parametrize(("mode", "has_moved"), [("race", False), ("test", True), ("turns", True)])
def test_otherwise_a_pin_takes_the_seat_that_a_name_alone_holds(school, mode, has_moved):
    host, first, pin = begun_by_name_alone(school, mode)
    if has_moved:
        first.ok("skip")
    assert school.join(host, "Ana", pin=pin).client_id == first.client_id
    assert first.events("unseated") == [{"reason": "replaced"}]


def test_a_discarded_impostor_is_signed_out_of_the_other_rooms_too(school, world):
    first, second = school.room(), school.room()
    impostor = skip(school.join(first, "Ana"))
    elsewhere = school.join(second, "Ana", pin=impostor.pin)
    first.ok("kick", client_id=impostor.client_id, discard=True)
    assert elsewhere.events("unseated") == [{"reason": "signed_out"}]
    assert world.socket().refused("join", code=second.code, token=elsewhere.token) == "bad_token"


def test_a_guarded_board_comes_back_only_by_sign_in_or_with_the_hosts_approval(
    school, world, monkeypatch
):
    race = Mode.by_key["race"]
    monkeypatch.setattr(race, "traits", replace(race.traits, guards_boards=True))
    host, ana, ben = school.race("Ana", "Ben A")
    skip(ana).ok("leave")
    hers, theirs, asking = world.socket(), world.socket(), {"code": host.code, "name": "Ana"}
    assert [each.refused("join", **asking) for each in (hers, theirs, hers)] == [
        "needs_approval"
    ] * 3
    welcome, unwelcome = host.ok("knocks")["knocks"]
    assert (welcome["name"], host.state["knocks"]) == ("Ana", [welcome["id"], unwelcome["id"]])
    assert ben.refused("admit", id=welcome["id"]) == ben.refused("knocks") == "not_allowed"

    host.ok("admit", id=welcome["id"])
    host.ok("admit", id=unwelcome["id"], allow=False)
    assert theirs.refused("join", **asking) == "not_allowed"
    assert hers.ok("join", **asking)["client_id"] == ana.client_id
    hers.drop()
    assert school.refused(host, "Ana") == "needs_approval"
    assert school.join(host, "Ana", pin=ana.pin).client_id == ana.client_id
    world.wait(121)
    assert host.state["knocks"] == []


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
