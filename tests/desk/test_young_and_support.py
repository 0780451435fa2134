"""A class of young learners, and what is arranged for one student."""

import json

import pytest

from tests.support.desks import Teacher
from tests.support.exams import sit
from tests.support.racing import CLUED, WORDS, answer, finish_deck, word_of


@pytest.fixture
def group(world):
    return Teacher(world).add_class("Ana", "Ben", "Cy", "Di")


def switch(group, young=True):
    return group.teacher.ok("PUT", group.path, young=young)


def support(group, name, **given):
    return group.teacher.ok("PUT", f"{group.student_path(name)}/support", **given)


def open_room(group, words=CLUED, **settings):
    room = {"role": "instructor", "desk": group.teacher.key, "class_id": group.id, "words": words}
    return group.teacher.world.socket().create("Ms Oak", settings=settings, **room)


def play(group, names=("Ana", "Ben", "Cy", "Di"), **settings):
    host = open_room(group, **{"rounds": 500, "break_seconds": None, **settings})
    students = [group.teacher.world.socket() for _ in names]
    for student, name in zip(students, names, strict=True):
        student.ok("join", code=host.code, name=name, autoload=True)
    host.ok("start", force=True)
    return host, *students


def names_to_tap(world, host):
    page = world.app.test_client().get(f"/r/{host.code}").text
    return [name for name in ("Ana", "Ben") if f'dir="auto">{name}</button>' in page]


def test_the_switch_reaches_an_open_room_and_leaves_its_own_settings_alone(group):
    host = open_room(group, scene="gallows", turn_seconds=15)
    assert switch(group)["young"] is True
    settings = host.state["settings"]
    assert (host.state["young"], settings["scene"], settings["turn_seconds"]) == (
        True,
        "snowman",
        None,
    )
    switch(group, young=False)
    assert (host.state["young"], host.state["settings"]["turn_seconds"]) == (False, 15)


def test_a_young_learner_is_never_hurried_through_a_turn(world, group):
    switch(group)
    _, ana, *_ = play(group, teams=0, turn_seconds=5)
    turn = ana.turn
    world.wait(30)
    assert ana.turn == turn
    assert turn["remaining_ms"] is None


def test_young_learners_race_to_a_shared_goal_and_nobody_is_named(group):
    switch(group)
    host, ana, ben, *_ = play(group, mode="race")
    finish_deck(ana)
    host.ok("finish")
    assert host.state["goal"] == {"target": 16, "built": 6}
    assert [row["name"] for row in ben.state["standings"]] == ["Ben"]
    assert not any(row["named"] for row in host.state["standings"])


def test_names_are_offered_only_to_a_young_class_in_a_live_lesson(world, group):
    host = open_room(group)
    assert names_to_tap(world, host) == []
    switch(group)
    assert names_to_tap(world, host) == ["Ana", "Ben"]
    world.socket().ok("join", code=host.code, name="Ana")
    assert names_to_tap(world, host) == ["Ben"]
    for mode in ("practice", "test"):
        assert names_to_tap(world, open_room(group, mode=mode)) == []
    host.ok("door", open=False)
    assert names_to_tap(world, host) == []
    host.ok("door", open=True)
    host.drop()
    assert names_to_tap(world, host) == []


def test_fewer_words_are_the_first_of_the_list_and_no_classmate_can_tell(world, group):
    support(group, "Ana", most_words=2, more_help=True)
    host, ana, ben, *_ = play(group, mode="race")
    assert (ana.match["rounds"], ben.match["rounds"]) == (2, 6)
    met = {answer(ana)["word"], answer(ana)["word"]}
    world.wait(2)
    assert met == set(WORDS[:2])
    seen = ben.ok("state")["state"]
    leader = seen["standings"][0]
    assert [leader[key] for key in ("points", "done", "total", "finished")] == [200, 2, 6, False]
    track = world.socket().ok("watch", code=host.code)["state"]["track"]
    assert (track["finished"], max(each["done"] for each in track["runners"])) == (0, 2)
    assert [each.state["standings"][0]["finished"] for each in (host, ana)] == [True, True]
    assert not any(word in json.dumps(seen) for word in ("most_words", "more_help"))


def test_a_practice_has_fewer_words_only_for_the_student_who_is_signed_in(world, group):
    support(group, "Ana", most_words=2)
    host, ana = play(group, ["Ana"], mode="practice", ask="type")
    answer(ana)
    ana.ok("guess", word=word_of(ana))
    assert ana.state["practice"] == {"known": 2, "learning": 0, "unseen": 0, "total": 2, "sets": 1}
    pretender = world.socket()
    pretender.ok("join", code=host.code, name="Ana", autoload=True)
    assert pretender.state["practice"]["total"] == 6


@pytest.mark.parametrize("ask", ["type", "hangman"])
def test_more_help_comes_after_a_mistake_and_is_not_called_knowing(group, ask):
    support(group, "Ana", more_help=True)
    _, ana, ben, *_ = play(group, mode="race", ask=ask)
    assert ana.match["question"]["begins"] is None
    assert answer(ana)["result"] == "knew"
    for student in (ana, ben):
        student.ok("guess", word="zzzzz")
    assert ana.match["question"]["begins"] == word_of(ana)[:2]
    assert ben.match["question"]["begins"] is None
    assert answer(ana)["result"] == "helped"


@pytest.mark.parametrize(
    ("word", "hint"), [("der Hut", "der H"), ("l'eau", "l'e"), ("(sich) freuen", "(sich) fre")]
)
def test_a_hint_goes_past_the_article(group, word, hint):
    support(group, "Ana", more_help=True)
    _, ana = play(group, ["Ana"], words=[{"word": word, "clue": "?"}], mode="race", ask="type")
    ana.ok("guess", word="zzzzz")
    assert ana.match["question"]["begins"] == hint


def test_a_hint_outlasts_a_look_at_the_word(group):
    support(group, "Ana", more_help=True)
    _, ana = play(group, ["Ana"], words=["friend"], mode="practice", ask="listen")
    ana.ok("guess", word="zzzzz")
    ana.ok("look")
    assert ana.match["question"]["begins"] == "fri"


@pytest.mark.parametrize("wrong", [{"most_words": 0}, {"extra_percent": 101}, {"more_help": "y"}])
def test_support_that_makes_no_sense_is_refused(group, wrong):
    path = f"{group.student_path('Ana')}/support"
    assert group.teacher.refused("PUT", path, **wrong) == (400, "invalid")


def test_the_latest_support_and_switch_outlast_imports_in_any_order_and_a_merge(world, group):
    support(group, "Ana", most_words=3)
    files = [group.teacher.export()]
    world.wait(60)
    support(group, "Ana", extra_percent=25)
    switch(group)
    files.append(group.teacher.export())
    latest = {"most_words": None, "extra_percent": 25, "more_help": False}
    for order in (files, files[::-1]):
        other = Teacher(world)
        for file in order:
            other.ok("POST", "/import", data=file)
        shown = other.ok("GET", group.path)
        assert (shown["young"], shown["support"]) == (True, {group.roster["Ana"]: latest})
    ben = group.roster["Ben"]
    merged = group.teacher.ok("POST", f"{group.student_path('Ana')}/merge", into=ben)
    assert merged["support"] == {ben: latest}


def test_in_a_test_a_student_has_their_extra_time_and_a_mark_out_of_their_own_words(world, group):
    support(group, "Ana", most_words=2, extra_percent=50, more_help=True)
    host, ana, ben = play(group, ("Ana", "Ben"), mode="test", minutes=2)
    assert (ana.state["ends_ms"], ben.state["ends_ms"]) == (180_000, 120_000)
    sit(ana, apple="aple")
    sit(ben)
    marking = host.ok("release")["marking"]
    match = f"{group.path}/report.json?match={marking['id']}"
    for shown in (marking, host.fetch("/report.json").json, group.teacher.ok("GET", match)):
        assert [(s["mark"], s["out_of"]) for s in shown["students"][:2]] == [(1, 2), (6, 6)]
    assert ana.state["test"]["result"]["out_of"] == 2
    book = group.teacher.ok("GET", f"{group.path}/marks")
    assert (book["students"][0]["average"], book["tests"][0]["average"]) == (0.5, 4.5)
    assert '"Ana","1 out of 2",50' in group.teacher.request("GET", f"{group.path}/marks.csv").text


def test_a_shorter_dictation_is_handed_in_when_the_class_moves_past_it(group):
    support(group, "Ana", most_words=2)
    host, ana, ben = play(group, ("Ana", "Ben"), mode="test", pace="host")
    for _ in range(2):
        ana.ok("guess", word=host.state["test"]["dictation"]["word"])
        host.ok("next_round")
    assert (ana.match["finished"], ben.match["round"]) == (True, 3)
    row = host.fetch("/report.json").json["students"][0]
    assert (row["mark"], row["out_of"]) == (2, 2)
