"""What a real lesson trips over: sleeping phones, reloads, and a student who wants to spoil it."""

from collections import Counter

import pytest

from tests.support.world import spell

DAY = 24 * 60 * 60


def teams(host):
    return {row["name"]: row["team"] for row in host.state["players"]}


def test_the_hosts_projector_always_gets_in_and_the_host_can_clear_the_rest(world):
    (teacher,) = world.classroom(0)
    crowd = [world.socket() for _ in range(50)]
    for watcher in crowd:
        watcher.ok("watch", code=teacher.code)
    assert world.socket().refused("watch", code=teacher.code) == "room_full"
    projector = world.socket()
    projector.ok("watch", code=teacher.code, token=teacher.token)
    teacher.ok("door", open=False)
    teacher.ok("clear_watchers")
    assert (crowd[0].events("unseated"), projector.events("unseated")) == (
        [{"reason": "cleared"}],
        [],
    )
    assert crowd[0].refused("watch", code=teacher.code, token=crowd[0].token) == "bad_token"
    assert projector.state["code"] == teacher.code


@pytest.mark.parametrize("stays", [True, False])
def test_one_socket_cannot_push_out_the_projectors_pass(world, stays):
    (teacher,) = world.classroom(0)
    projector, pest = world.socket(), world.socket()
    projector.ok("watch", code=teacher.code)
    if not stays:
        projector.drop()
    for _ in range(150):
        pest.ok("watch", code=teacher.code)
    teacher.ok("door", open=False)
    world.socket().ok("watch", code=teacher.code, token=projector.token)


def test_a_student_keeps_their_team_until_the_host_says_otherwise(world):
    teacher, ana, ben, *_ = world.classroom(6, teams=3)
    before = teams(teacher)
    assert list(before.values()) == [1, 2, 3, 1, 2, 3]
    ana.drop()
    teacher.ok("start", force=True)
    assert teams(teacher) == before
    assert world.returning(ana).me["team"] == 1
    assert teacher.refused("shuffle_teams") == "wrong_phase"
    teacher.ok("finish")
    teacher.ok("set_team", client_id=ben.client_id, team=3)
    assert teams(teacher) == before | {"Ben": 3}
    assert teacher.refused("set_team", client_id=ben.client_id, team=4) == "invalid"
    teacher.ok("shuffle_teams")
    assert teams(teacher) != before
    assert sorted(teams(teacher).values()) == [1, 1, 2, 2, 3, 3]
    teacher.ok("settings", teams=2)
    assert list(teams(teacher).values()) == [1, 2] * 3


@pytest.mark.parametrize("settings", [{}, {"game": "ghost"}, {"mode": "race"}])
def test_latecomers_fill_the_teams_that_began_empty(world, settings):
    teacher, *_ = world.class_match(2, teams=4, **settings)
    world.joiners(teacher.code, 12, first=2)
    assert Counter(teams(teacher).values()) == {1: 3, 2: 3, 3: 3, 4: 3}
    assert all(row["in_match"] for row in teacher.state["players"])


def test_a_connection_leaves_at_most_three_seats_behind(world):
    (teacher,) = world.classroom(0)
    pest = world.socket()
    for number in range(20):
        pest.join(teacher.code, f"Pest {number}")
    assert list(teams(teacher)) == ["Pest 16", "Pest 17", "Pest 18", "Pest 19"]


def test_in_a_full_room_a_seat_that_is_away_and_never_played_gives_way(world, monkeypatch):
    monkeypatch.setattr("game.room.seats.MOST_PLAYERS", 3)
    teacher, ana, ben, _ = world.class_match(3)
    ana.ok("letter", letter="a")
    ana.drop()
    ben.drop()
    world.socket().join(teacher.code, "Zed")
    assert list(teams(teacher)) == ["Ana", "Cy", "Zed"]
    assert world.socket().refused("join", code=teacher.code, name="Yan") == "room_full"


def test_the_host_removes_several_or_all_who_are_away(world):
    teacher, ana, ben, cy, _ = world.classroom(4)
    assert teacher.refused("kick", client_ids=[ana.client_id, "p99"]) == "invalid"
    teacher.ok("kick", client_ids=[ana.client_id, ben.client_id])
    cy.drop()
    teacher.ok("kick", away=True)
    assert (list(teams(teacher)), ben.events("unseated")) == (["Dee"], [{"reason": "kicked"}])
    assert world.socket().refused("join", code=teacher.code, name="ANA") == "name_taken"
    world.socket().join(teacher.code, "Cy")


def test_the_door_can_close_at_the_start(world):
    teacher, ana = world.class_match(1, close_door=True)
    assert world.socket().refused("join", code=teacher.code, name="Zed") == "not_allowed"
    assert world.returning(ana).me["in_match"]


def test_a_new_name_reaches_old_lines_and_a_discarded_one_leaves_them_and_the_store(world):
    teacher, ana, ben = world.class_match(2, teams=0)
    spell("zq", ana, ben)
    teacher.ok("rename", client_id=ana.client_id, name="Zed")
    assert teacher.last("renamed")["name"] == "Zed"
    teacher.ok("kick", client_id=ben.client_id, discard=True)
    log = [each["message"] for each in teacher.fetch("?since=0").json["payloads"]]
    assert {"Zed joined", "A player joined"} <= set(log)
    stored = b"".join(
        world.store.load(key).data for key in [ana.code, *world.store.parts(ana.code)]
    )
    assert [name for name in ("Ana", "Ben") if name in str(log) or name.encode() in stored] == []


def test_those_who_voted_and_slept_still_count_and_the_host_sees_who_has_not(world):
    teacher, ana, ben, cy = world.class_match()
    for student in (ana, ben):
        student.ok("letter", letter="a")
        student.drop()
    assert (teacher.match["voted"], teacher.match["voters"]) == (2, 3)
    assert (teacher.ok("voters")["waiting"], cy.refused("voters")) == (
        [cy.client_id],
        "not_allowed",
    )


def test_the_ballot_counts_each_word_apart_and_goes_with_a_timeout(world):
    teacher, *students = world.class_match(5)
    for student, word in zip(students, ["cat", "dog", "band"], strict=False):
        student.ok("guess", word=word)
    for student in students[3:]:
        student.ok("letter", letter="z")
    ballot = [(row["letter"], row["votes"], row["played"]) for row in teacher.match["ballot"]]
    assert ballot == [("z", 2, True), *[(None, 1, False)] * 3]
    world.wait(20)
    assert teacher.match["ballot"] is None


@pytest.mark.parametrize("visit", ["leaves", "drops", "plays and leaves"])
def test_a_visitor_does_not_turn_a_loss_into_a_win(world, visit):
    (ana,) = world.match(1, max_strikes=1)
    ana.ok("letter", letter="a")
    visitor = world.socket().join(ana.code, "Zed")
    if visit == "plays and leaves":
        spell("n", ana)
        visitor.ok("skip")
    visitor.drop() if visit == "drops" else visitor.ok("leave")
    ana.ok("letter", letter="z")
    assert (ana.standing["outcome"], ana.state["results"]["unopposed"]) == ("lose", True)


@pytest.mark.parametrize("settings", [{}, {"game": "ghost", "teams": 2}, {"mode": "race"}])
def test_finishing_before_any_round_decides_nothing(world, settings):
    teacher, *_ = world.class_match(2, **settings)
    teacher.ok("finish")
    results = teacher.state["results"]
    assert (results["decided"], results["ending"], results["message"]) == (
        False,
        "finished",
        "Game over",
    )


def test_ending_a_turn_is_told_truly_and_takes_no_life(world):
    teacher, ana, ben = world.class_match(2, game="ghost", teams=0, turn_seconds=None)
    first, second = (ana, ben) if ana.has_turn else (ben, ana)
    teacher.ok("resolve")
    ended = teacher.last("timeout")
    assert (ended["by_host"], ended["message"]) == (
        True,
        f"The host ended the turn before {first.name} had moved",
    )
    assert (first.me["lives"], second.has_turn) == (3, True)


def test_a_host_who_plays_ghost_cannot_end_a_turn(world):
    host = next(each for each in world.match(game="ghost") if each.name == "Ana")
    assert host.refused("resolve") == "not_allowed"


def test_friends_in_one_team_are_no_class_and_their_wins_are_counted(world):
    ana, ben = world.friends(2, ["banana"], teams=1)
    for _ in range(2):
        ana.ok("start", force=True)
        ana.ok("guess", word="banana")
        ben.ok("guess", word="banana")
    assert ana.state["results"]["message"] == "Game over. The team wins!"
    assert ana.state["results"]["wins"] == {"p1": 2, "p2": 2}


@pytest.mark.parametrize(("says_so", "grace"), [(False, 2), (True, 10)])
def test_a_match_does_not_start_without_someone_who_is_reloading(world, says_so, grace):
    ana, ben = world.friends()
    ana.ok("ready")
    for seconds, phase in [(grace - 0.1, "lobby"), (grace, "playing")]:
        ben = world.returning(ben)
        if says_so:
            ben.ok("reloading")
        ben.drop()
        world.wait(seconds)
        assert ana.state["phase"] == phase


def test_a_reload_during_loading_sends_nobody_back(world):
    ana, ben = world.friends(autoload=False)
    ana.ok("ready"), ben.ok("ready")
    ana.ok("loading", progress=100)
    ben.ok("reloading")
    ben.drop()
    world.wait(8)
    ben = world.returning(ben)
    world.wait(4)
    ben.ok("loading", progress=100)
    assert (ben.me["in_match"], ana.payloads("load_failed")) == (True, [])


def test_a_clock_that_leaps_two_days_keeps_a_live_match(world):
    first, _ = world.match()
    world.now += 2 * DAY
    world.rooms.wake(first.code)
    assert first.turn["remaining_ms"] == 20_000


def test_a_full_server_lets_go_of_the_oldest_room_that_is_empty_and_unplayed(make_world):
    world = make_world(max_rooms=4)
    (played,), (occupied,) = world.match(1), world.friends(1)
    played.drop()
    empty = []
    for _ in range(2):
        world.wait(1)
        empty += world.friends(1)
        empty[-1].drop()
    (newest,) = world.friends(1)
    assert set(world.store.owners()) == {played.code, occupied.code, empty[1].code, newest.code}
    world.friends(1)
    assert world.socket().refused("create", name="Zed") == "unavailable"
