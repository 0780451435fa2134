"""One screen: the host's seat moves for whichever team has the turn."""

import pytest


def whiteboard(world, students=0, words=("banana",), **settings):
    everyone = world.classroom(students, list(words), mode="whiteboard", **settings)
    everyone[0].ok("start", force=students > 0)
    return everyone


@pytest.mark.parametrize("teams", [0, 1])
def test_the_whole_class_plays_with_nobody_joined_and_no_timer(world, teams):
    (teacher,) = whiteboard(world, teams=teams)
    world.wait(3600)
    assert (teacher.turn["team"], teacher.turn["remaining_ms"]) == (1, None)
    assert (teacher.match["strikes"], teacher.state["paused"]) == (0, None)
    assert teacher.last("turn_start")["message"] == "It is the class's turn"
    for letter in "ban":
        teacher.ok("letter", letter=letter)
    results = teacher.state["results"]
    assert (results["message"], results["standings"]) == ("Game over. The class wins!", [])


def test_eight_teams_take_turns_and_a_restart_loses_nothing(world):
    (teacher,) = whiteboard(world, words=["abcdefghij", "jihgfedcba"], teams=8)
    first = teacher.turn["team"]
    for letter in "abcdefghij":
        teacher.ok("letter", letter=letter)
    moved = [each["team"] for each in teacher.payloads("letter")]
    assert moved == [(first - 1 + turn) % 8 + 1 for turn in range(10)]
    world.restart()
    teacher = world.returning(teacher)
    world.wait(60)
    assert sorted(team["points"] for team in teacher.match["teams"]) == [10] * 6 + [20] * 2
    assert (teacher.match["outcome"]["solved"], teacher.match["ballot"]) == (True, None)
    teacher.ok("next_round")
    assert teacher.match["round"] == 2


def test_in_ghost_the_whole_class_plays_the_computer(world):
    (teacher,) = whiteboard(world, game="ghost", lives=1)
    assert [each["name"] for each in teacher.state["players"]] == ["The computer"]
    world.wait(1)
    teacher.ok("letter", letter="c" if not teacher.match["fragment"] else "x")
    if teacher.match:
        assert teacher.refused("letter", letter="a") == "not_your_turn"
        world.wait(1)
        teacher.ok("letter", letter="x")
    assert teacher.state["results"]["message"] == "Game over. The computer wins!"


def test_a_student_who_is_there_only_watches_and_nothing_is_recorded(world):
    teacher, ana = whiteboard(world, 1, teams=2)
    assert ana.refused("letter", letter="a") == ana.refused("next_round") == "not_allowed"
    teacher.ok("guess", word="banana")
    assert teacher.fetch("/report.json").json["students"] == []


def test_friends_cannot_choose_it(world):
    assert world.friends(1)[0].refused("settings", mode="whiteboard") == "invalid"
