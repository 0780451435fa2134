"""In a class, only the host sees more than the projector shows. A student also sees their own."""

import json
import re

import pytest

from tests.support.racing import CLUED, word_of

SIZE = 8


def figures(told):
    """Whose points or rank are given, anywhere in what somebody was told."""
    if isinstance(told, list):
        return set().union(*map(figures, told))
    if not isinstance(told, dict):
        return set()
    is_given = told.get("client_id") and (told.get("points") or told.get("rank"))
    return figures(list(told.values())) | ({told["client_id"]} if is_given else set())


def ids(players):
    return {each.client_id for each in players}


def lesson(world, size=SIZE, **settings):
    teacher, *students = world.classroom(size, CLUED, teams=0, break_seconds=0, **settings)
    projector = world.socket()
    projector.ok("watch", code=teacher.code, token=teacher.token)
    teacher.ok("start", force=True)
    return teacher, students, projector


def answer(student):
    student.ok("guess", word=word_of(student))
    student.send("next_round")


def seen_by(viewer):
    events = [viewer.events(name) for name in ("update", "standings")]
    return [viewer.state, *events]


def without_a_token(world, code):
    return world.web.get(f"/api/rooms/{code}").json


def race_to_a_spread(world):
    """The first student answers one word, the second two, and so on, up to the list's length."""
    teacher, students, projector = lesson(world, len(CLUED), mode="race", rounds=len(CLUED))
    for count, student in enumerate(students, 1):
        for _ in range(count):
            answer(student)
    for each in (projector, *students):
        each.forget()
    return teacher, students[::-1], projector


def test_a_race_names_its_leaders_and_leaves_at_least_two_out(world):
    teacher, best_first, projector = race_to_a_spread(world)
    world.wait(2)
    leaders, last = ids(best_first[:-2][:5]), best_first[-1]
    assert figures(teacher.state) == ids(best_first)
    assert figures(seen_by(projector)) == leaders
    assert figures(without_a_token(world, teacher.code)) == leaders
    assert figures(seen_by(last)) == leaders | {last.client_id}
    done = sorted(runner["done"] for runner in projector.state["track"]["runners"])
    assert done[:2] == [2, 2]


def test_the_results_name_only_the_podium_even_in_the_page_as_it_is_served(world):
    teacher, best_first, projector = race_to_a_spread(world)
    teacher.ok("finish")
    podium, last = best_first[:-2][:3], best_first[-1]
    assert figures(seen_by(projector)) == ids(podium)
    assert figures(without_a_token(world, teacher.code)) == ids(podium)
    assert figures(seen_by(last)) == ids([*podium, last])
    assert (last.standing["rank"], last.state["results"]["entrants"]) == (len(best_first),) * 2
    assert figures(teacher.events("update")[-1]) == ids(best_first)
    page = world.web.get(f"/r/{teacher.code}").text
    listed = re.search(r'id="standings".*?</[ou]l>', page, re.DOTALL)[0]
    assert [each for each in best_first if each.name in listed] == podium


def test_a_crowd_on_the_track_does_not_say_who_is_who(world):
    _, students, projector = lesson(world, 40, mode="race")
    answer(students[7])
    runners = projector.state["track"]["runners"]
    assert [each["name"] for each in runners if each["name"]] == [students[7].name]
    assert {each["id"] for each in runners} & ids(students) == {students[7].client_id}


def test_a_closed_practice_shows_nobody_elses_work(world):
    teacher, (ana, ben), projector = lesson(world, 2, mode="practice", ask="type")
    answer(ana), answer(ben)
    teacher.ok("finish")
    assert figures([without_a_token(world, teacher.code), seen_by(projector)]) == set()
    assert figures(seen_by(ana)) == {ana.client_id}
    assert figures(teacher.state) == ids([ana, ben])


@pytest.mark.parametrize("teams", [0, 1])
def test_a_shared_board_gives_the_points_of_the_leaders_alone(world, teams):
    words = ["abcdefgh", "hgfedcba"]
    teacher, *students = world.class_match(4, words, teams=teams, break_seconds=None)
    for letter in "abcdefg" if teams else "abc":
        for each in students if teams else [next(s for s in students if s.has_turn)]:
            each.ok("letter", letter=letter)
    best, *rest = sorted(students, key=lambda each: not each.has_turn)
    projector = world.socket()
    projector.ok("watch", code=teacher.code)
    rest[0].forget()
    best.ok("guess", word=words[teacher.match["blanks"][1] != "b"])
    for each in rest if teams else ():
        each.ok("letter", letter="h")
    assert figures(teacher.state) == ids(students)
    public = [seen_by(projector), without_a_token(world, teacher.code)]
    assert figures(public) == {best.client_id}
    assert figures([seen_by(rest[0]), rest[0].fetch().json]) == ids([best, rest[0]])
    said = [each["message"] for each in projector.payloads("scoreboard")]
    assert [name in json.dumps(said) for name in (best.name, rest[0].name)] == [True, False]


def test_a_tournament_shows_the_top_tables_and_tells_a_result_only_to_its_players(world):
    teacher, students, projector = lesson(world, 12, mode="tournament", game="ghost", lives=1)
    every = {table["board"] for table in teacher.state["tournament"]["tables"]}
    shown = {table["board"] for table in projector.state["tournament"]["tables"]}
    assert (len(every), len(shown)) == (6, 4)
    assert projector.state["table_scores"].keys() == shown
    hidden = min(every - shown)
    assert projector.refused("watch", code=teacher.code, board=hidden) == "not_allowed"
    for loser in [each for each in students if each.has_turn][:5]:
        loser.ok("letter", letter="x")
    assert len(teacher.payloads("table_end")) == 5
    assert projector.payloads("table_end") == []
    assert {len(each.payloads("table_end")) for each in students} == {0, 1}
    teacher.ok("finish")
    public = without_a_token(world, teacher.code)["state"]
    assert public["tournament"]["tables"] == []
    assert len(figures(public)) == 5


def test_friends_see_each_others_points(world):
    first, second, third = world.match(3)
    first.ok("letter", letter="a"), second.ok("letter", letter="n"), third.ok("letter", letter="b")
    assert figures(without_a_token(world, first.code)) == ids([first, second, third])


@pytest.mark.parametrize(("answer", "shown"), [("cy smells", "***"), ("dog", "dog")])
def test_only_a_dictionary_word_gets_from_a_challenge_to_the_projector(world, answer, shown):
    teacher, *students = world.class_match(2, game="ghost", challenges=True, teams=0)
    first, second = sorted(students, key=lambda each: not each.has_turn)
    first.ok("letter", letter="c")
    second.ok("challenge")
    first.ok("guess", word=answer)
    assert teacher.last("guess")["message"].endswith(f"answered {shown}")
    assert "smells" not in json.dumps(without_a_token(world, teacher.code))
