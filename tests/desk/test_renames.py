"""Correcting a name takes its work along, and nobody else's."""

import pytest

from tests.support.browsers import Browser
from tests.support.school import WORDS, skip, solve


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


def test_a_rename_takes_an_earlier_late_sitting_along(school):
    host = school.late_sitting()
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


def test_a_late_sitting_is_moved_from_the_desk_and_back_from_its_room(school):
    host = school.late_sitting()
    ben = solve(school.join(host, "Ben A"))
    school.ok("POST", school.path_of(ben) + "/move", student_id=school.group.roster["Ben K"])
    assert (ben.name, [*school.counted]) == ("Ben K", ["Ana", "Ben K"])
    host.ok("rename", client_id=ben.client_id, name="Ben A")
    assert [*school.counted] == ["Ana", "Ben A"]


def named_after_one_who_left(school, mode, **fields):
    """The host, Ben K who has left, his browser, and the seat that now has his name."""
    host, browser = school.room(mode, start=False, **fields), Browser(school.world)
    ben, other = school.join(host, "Ben K", browser), school.join(host, "Ben A")
    school.join(host, "Ana")
    host.ok("start", force=True)
    for player in (ben, other):
        player.send("skip")
    ben.ok("leave")
    host.ok("rename", client_id=other.client_id, name="Ben K")
    return host, ben, browser, other


def seats_called(host, name):
    return [row["client_id"] for row in host.state["players"] if row["name"] == name]


@pytest.mark.parametrize("mode", ["race", "test", "turns"])
def test_a_signed_in_student_takes_their_name_back_from_a_renamed_seat(school, mode):
    host, ben, browser, other = named_after_one_who_left(school, mode)
    counted = school.counted
    school.join(host, "Ben K", browser)
    assert seats_called(host, "Ben K") == [ben.client_id]
    assert (other.events("unseated"), school.counted) == ([{"reason": "replaced"}], counted)


@pytest.mark.parametrize("mode", ["race", "test", "turns"])
def test_a_name_alone_does_not(school, mode):
    school.join(school.room(start=False), "Ben K")
    host, _, browser, _ = named_after_one_who_left(school, mode)
    assert browser.tab(host.code).refused("join", code=host.code, name="Ben K") == "name_taken"


def test_with_no_class_the_host_lets_a_name_back_into_the_seat_that_has_it(school):
    host, _, browser, other = named_after_one_who_left(school, "test", class_id=None)
    other.drop()
    assert browser.tab(host.code).refused("join", code=host.code, name="Ben K") == "needs_approval"
    host.ok("admit", id=host.state["knocks"][0])
    school.join(host, "Ben K", browser)
    assert seats_called(host, "Ben K") == [other.client_id]
