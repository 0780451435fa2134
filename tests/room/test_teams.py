import pytest

from tests.support.records import records_of


def vote(students, letters):
    for student, letter in zip(students, letters, strict=False):
        student.ok("letter", letter=letter)


def test_humans_are_dealt_evenly_and_a_bot_is_its_own_side(world):
    teacher, *_ = world.classroom(5, teams=2)
    teacher.ok("add_bot", level="easy")
    teacher.ok("start", force=True)
    assert [row["team"] for row in teacher.state["players"]] == [1, 2, 1, 2, 1, None]
    assert world.socket().join(teacher.code, "Zed").me["team"] == 2


def test_there_are_no_more_teams_than_humans(world):
    teacher, *_ = world.class_match(2, teams=8)
    assert [team["team"] for team in teacher.match["teams"]] == [1, 2]


def test_only_the_number_of_votes_shows_until_the_turn_resolves(world):
    teacher, ana, ben, cy = world.class_match()
    teacher.forget()
    vote([ana, ben], "qa")
    assert (teacher.match["voted"], teacher.match["voters"], teacher.payloads()) == (2, 3, [])
    assert (teacher.turn["client_id"], teacher.turn["team"]) == (None, 1)
    assert world.socket().ok("join", code=ana.code, token=ana.token)["vote"]["text"] == "q"
    assert cy.ok("state")["vote"] is None
    cy.ok("letter", letter="a")
    move = teacher.last("letter")
    assert (move["client_id"], move["letter"], move["tally"]) == (None, "a", {"a": 2, "q": 1})
    assert teacher.match["teams"] == [{"team": 1, "points": 30, "lives": None}]


def test_a_tie_goes_to_the_earliest_vote_that_still_stands(world):
    teacher, ana, ben, _ = world.class_match()
    vote([ana, ben, ana], "xnb")
    teacher.ok("resolve")
    assert teacher.last("letter")["letter"] == "n"


def test_time_plays_the_votes_cast_and_no_vote_is_a_timeout(world):
    teacher, ana, _, _ = world.class_match()
    ana.ok("skip")
    world.wait(20)
    assert teacher.last("skip")["tally"] == {"skip": 1}
    world.wait(20)
    assert teacher.last("timeout")["message"] == "The class ran out of time"


def test_nobody_waits_for_a_member_who_has_gone(world):
    teacher, ana, ben, cy = world.class_match()
    vote([ana, ben], "aa")
    cy.drop()
    assert teacher.match["guessed"] == ["a"]


def test_each_slot_pays_a_voter_once_and_only_when_the_round_ends(world):
    teacher, ana, ben, cy = world.class_match()
    vote([ana, ben, cy], "nzz")
    vote([ana, ben, cy], "nqq")
    assert ana.me["points"] == 0
    ana.ok("guess", word="banana")
    ben.ok("guess", word="BANANA")
    cy.ok("letter", letter="b")
    assert [p.standing["points"] for p in (ana, ben, cy)] == [20 + 80, 120, 10]
    results = teacher.state["results"]
    assert [row["name"] for row in results["standings"]] == ["Ben", "Ana", "Cy"]
    assert results["teams"] == [{"team": 1, "rank": 1, "points": 120, "outcome": "win"}]
    assert [p.standing["stats"]["strikes"] for p in (ana, ben, cy)] == [0, 2, 2]
    assert [p.standing["stats"]["words_solved"] for p in (ana, ben, cy)] == [1, 1, 0]
    assert {p.standing["outcome"] for p in (ana, ben, cy)} == {"win"}


def test_an_outvoted_answer_stays_secret(world):
    teacher, ana, ben, cy = world.class_match()
    ana.ok("guess", word="banana")
    vote([ben, cy], "zz")
    assert teacher.last("letter")["tally"] == {"z": 2, "guess": 1}
    assert "banana" not in str(teacher.events("update"))


def test_the_class_plays_ghost_against_a_bot(world):
    teacher, *students = world.classroom(3, game="ghost", lives=1, bot_delay_ms=0)
    assert teacher.refused("start", force=True) == "too_few_players"
    teacher.ok("add_bot", level="hard")
    teacher.ok("start", force=True)
    world.wait(0)
    fragment = teacher.match["fragment"]
    safe = {"": "g", "a": "t", "b": "a", "c": "a", "d": "o", "g": "h", "s": "h"}[fragment]
    vote(students, "xx" + safe)
    assert teacher.last("round_end")["loser"] == 1
    assert [student.standing["points"] for student in students] == [0, 0, 1]
    assert teacher.state["results"]["message"] == "Game over. Hard bot wins!"


def test_a_large_room_gathers_joins_and_drops_none(world):
    teacher, *_ = world.classroom(12)
    teacher.forget()
    for number in range(60):
        world.http().join(teacher.code, f"Late {number}")
    assert teacher.events("update") == []
    world.wait(1)
    assert (len(teacher.events("update")), len(teacher.payloads("joined"))) == (1, 60)


def test_a_large_room_pulses_votes_and_never_holds_a_move_back(world):
    teacher, *students = world.class_match(14)
    teacher.forget()
    vote(students[:13], "a" * 13)
    assert [pulse["voted"] for pulse in teacher.events("pulse")] == [1]
    world.wait(0.25)
    assert [pulse["voted"] for pulse in teacher.events("pulse")] == [1, 13]
    assert teacher.events("update") == []
    students[13].ok("letter", letter="b")
    assert teacher.last("letter")["tally"] == {"a": 13, "b": 1}


def test_a_large_room_pulses_loading_progress(world):
    teacher, ana, *_ = world.class_match(13, autoload=False)
    teacher.forget()
    ana.ok("loading", progress=60)
    assert teacher.events("pulse")[0]["progress"][ana.client_id] == 60
    assert teacher.events("update") == []


def test_a_vote_stores_only_the_votes_and_survives_a_restart(world):
    teacher, ana, ben, *_ = world.class_match(30)
    world.wait(1)
    before = records_of(world.store, teacher.code)
    vote([ana, ben], "ab")
    written = [
        r for key, r in records_of(world.store, teacher.code).items() if r != before.get(key)
    ]
    assert [len(record.data) < 200 for record in written] == [True]
    world.restart()
    assert world.socket().ok("join", code=ben.code, token=ben.token)["vote"]["text"] == "b"


@pytest.mark.parametrize(("size", "pulses"), [(20, 4), (100, 2)])
def test_a_larger_class_is_told_of_its_votes_less_often(world, size, pulses):
    teacher, *students = world.class_match(size)
    world.wait(5)
    teacher.forget()
    for student in students[:16]:
        student.ok("letter", letter="a")
        world.wait(1 / 16)
    world.wait(1)
    voted = [each["voted"] for each in teacher.events("pulse")]
    assert (len(voted), voted[-1]) == (1 + pulses, 16)
