"""A name that moves to another device keeps its board, and spoils nobody's record."""

import csv
from dataclasses import replace

import pytest

from game.room.mode import Mode
from tests.support.browsers import Browser
from tests.support.school import WORDS, skip, solve, tries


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


def left_by_a_signed_in_student(school):
    """The host, Ana who has got a word right, and whoever has since missed one in her name."""
    host = school.room("race", start=False)
    ana, _ = school.join(host, "Ana", Browser(school.world)), school.join(host, "Ben A")
    host.ok("start", force=True)
    solve(ana).ok("leave")
    return host, ana, skip(school.join(host, "Ana", Browser(school.world)))


def test_a_name_alone_carries_on_a_signed_in_students_race_and_is_counted(school):
    host, _, other = left_by_a_signed_in_student(school)
    assert (other.me["points"], school.counted) == (100, {"Ana": 2})
    solve(other)
    rows = [row for row in host.fetch("/report.json").json["students"] if row["name"] == "Ana"]
    assert [(row["points"], tries(row["attempts"])) for row in rows] == [(150, 3)]
    assert sum(row["points"] for row in school.sittings()) == 150
    host.ok("finish")
    scores = next(csv.DictReader(host.fetch("/report.csv").text.splitlines()))
    assert [scores[each] for each in ("points", "words_solved", "words_known")] == ["150", "2", "1"]


@pytest.mark.parametrize("command", ["rename", "kick"])
def test_putting_that_right_costs_her_neither_her_work_nor_her_pin(school, command):
    host, ana, other = left_by_a_signed_in_student(school)
    host.ok(command, client_id=other.client_id, name="Ben K", discard=True)
    assert (school.counted["Ana"], school.pin_of("Ana")) == (1, ana.pin)
    solve(school.join(host, "Ana", pin=ana.pin))
    assert school.counted["Ana"] == 2


@pytest.mark.parametrize("is_paused", [True, False])
def test_a_discard_gives_her_back_her_board_as_she_left_it(school, is_paused):
    host, ana, other = left_by_a_signed_in_student(school)
    if is_paused:
        host.ok("pause")
    host.ok("kick", client_id=other.client_id, discard=True)
    back = school.join(host, "Ana", pin=ana.pin)
    if is_paused:
        host.ok("resume")
    assert (back.client_id, back.me["points"]) == (ana.client_id, 100)
    assert solve(back).match["finished"]
    assert [row["points"] for row in school.sittings() if row["name"] == "Ana"] == [200]


def test_and_so_it_does_if_she_left_between_two_words(school, world):
    host = school.room("race", start=False)
    ana = school.join(host, "Ana", Browser(world), page=True)
    school.join(host, "Ben A")
    host.ok("start", force=True)
    ana.ok("skip")
    ana.ok("leave")
    other = school.join(host, "Ana", Browser(world), page=True)
    host.ok("kick", client_id=other.client_id, discard=True)
    back = school.join(host, "Ana", pin=ana.pin, page=True)
    back.ok("next_round")
    assert solve(solve(back)).me["points"] == 150


@pytest.mark.parametrize("other_device", ["stays", "drops", "leaves"])
def test_nor_does_she_adopt_it_by_coming_back(school, other_device):
    host, ana, other = left_by_a_signed_in_student(school)
    if other_device == "drops":
        other.drop()
    elif other_device == "leaves":
        other.ok("leave")
    back = school.join(host, "Ana", pin=ana.pin)
    assert (back.me["points"], school.counted) == (100, {"Ana": 1})
    solve(back)
    assert school.counted == {"Ana": 2}


def test_a_name_that_was_left_in_the_lobby_counts_but_does_not_hold_her_pin(school, world):
    host = school.room("race", start=False)
    ana = school.join(host, "Ana", Browser(world))
    ana.ok("leave")
    other = school.join(host, "Ana", Browser(world))
    host.ok("start", force=True)
    skip(other)
    assert school.counted == {"Ana": 1}
    host.ok("kick", client_id=other.client_id, discard=True)
    assert (school.counted, school.pin_of("Ana")) == ({}, ana.pin)


def test_her_board_carries_on_when_the_host_has_removed_a_seat_whose_device_died(school, world):
    host = school.room("race", start=False)
    ana, _ = school.join(host, "Ana", Browser(world)), school.join(host, "Ben A")
    host.ok("start", force=True)
    solve(ana).drop()
    host.ok("kick", client_id=ana.client_id)
    assert solve(school.join(host, "Ana", Browser(world))).me["points"] == 200
    assert sum(row["points"] for row in school.sittings()) == 200
