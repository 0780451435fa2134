import pytest

from tests.support.desks import Teacher
from tests.support.racing import CLUED, race, word_of


def stakes(world, words=CLUED, **settings):
    return race(world, 1, words, ask="stakes", **settings)


def answer(student, stake=None):
    """Gives what it paid."""
    word = word_of(student)
    if stake:
        student.ok("stake", kind=stake)
        assert student.match["question"]["kind"] == stake
    student.ok("guess", word=word)
    earned = student.match["outcome"]["earned"]
    student.ok("next_round")
    return earned


def skip(student):
    word = word_of(student)
    student.ok("skip")
    student.ok("next_round")
    return word


def get_wrong(student):
    student.ok("guess", word=word_of(student)[:3] + "zz")
    student.ok("next_round")


def type_junk(student):
    student.ok("guess", word="zzzzz")
    student.ok("next_round")


def mispick(student):
    word = word_of(student)
    student.ok("stake", kind="choose")
    student.ok("guess", word=min(set(student.match["question"]["choices"]) - {word}))
    student.ok("next_round")


def tap_and_skip(student):
    student.ok("stake", kind="hangman")
    student.ok("letter", letter="z")
    student.ok("skip")
    student.ok("next_round")


def pick(student):
    answer(student, "choose")


def test_a_bolder_stake_pays_more_and_a_bare_guess_is_the_boldest(world):
    paid = [answer(stakes(world)[1], stake) for stake in ("choose", "hangman", "type", None)]
    assert paid == [30, 80, 150, 150]


def test_the_offer_shows_only_the_clue_and_cannot_be_taken_twice(world):
    _, ana = stakes(world)
    match = ana.match
    assert (match["question"]["kind"], match["question"]["choices"], match["blanks"]) == (
        "stake",
        None,
        None,
    )
    assert match["stakes"] == {"choose": 30, "hangman": 80, "type": 150}
    ana.ok("stake", kind="choose")
    assert ana.refused("stake", kind="type") == "invalid"


def test_a_run_builds_a_bonus_and_a_miss_ends_it(world):
    _, ana = stakes(world)
    paid = []
    for _ in range(7):
        paid.append(answer(ana))
        world.wait(15)
    assert paid == [150, 165, 180, 195, 210, 225, 225]
    skip(ana)
    assert answer(ana) == 150


def test_a_missed_word_comes_back_sooner_and_pays_less(world):
    _, ana = stakes(world)
    missed = skip(ana)
    for _ in range(3):
        answer(ana)
    assert (word_of(ana), ana.match["just_shown"], answer(ana)) == (missed, True, 10)


@pytest.mark.parametrize(("seconds", "pays"), [(0, 10), (20, 60), (40, 120), (60, 180), (90, 180)])
def test_a_word_that_was_typed_right_pays_less_the_sooner_it_returns(world, seconds, pays):
    _, ana = stakes(world, CLUED[:2])
    answer(ana)
    world.wait(seconds)
    answer(ana)
    offered = ana.match["stakes"]["type"], ana.match["just_shown"]
    assert (offered, answer(ana)) == ((pays, seconds < 60), pays)


def test_the_words_keep_coming_until_the_bell(world):
    teacher, ana = stakes(world, CLUED[:2], minutes=1)
    assert "choose" not in ana.match["stakes"]
    for _ in range(20):
        answer(ana)
    assert ana.turn
    world.wait(60)
    assert teacher.state["results"]["ending"] == "time"


def test_every_right_answer_builds_the_goal_and_nothing_takes_it_down(world):
    teacher, ana, ben = race(world, 2, ask="stakes", minutes=3)
    assert teacher.state["goal"] == {"target": 25, "built": 0}
    for student, stake in ((ana, None), (ana, "choose"), (ben, None)):
        answer(student, stake)
    skip(ben)
    world.wait(2)
    teacher.ok("kick", client_id=ana.client_id)
    world.joiners(teacher.code, 3, first=2)
    world.restart()
    assert world.returning(teacher).state["goal"] == {"target": 25, "built": 3}


def own_row(student):
    return next(row for row in student.state["standings"] if row["client_id"] == student.client_id)


@pytest.mark.parametrize(
    ("size", "steps", "learned"),
    [
        (6, [get_wrong, *[answer] * 4], 1),
        (6, [pick, *[answer] * 4], 1),
        (6, [skip, *[answer] * 20], 0),
        (6, [type_junk, *[answer] * 20], 0),
        (6, [mispick, *[answer] * 20], 0),
        (6, [tap_and_skip, *[answer] * 20], 0),
        (2, [get_wrong, *[answer] * 20], 0),  # it is never out of sight
        (4, [*[answer] * 4, pick, *[answer] * 4], 0),  # they knew it all along
        (4, [get_wrong, *[answer] * 7, get_wrong], 0),
    ],
)
def test_a_word_is_learned_if_it_was_tried_in_vain_and_later_recalled(world, size, steps, learned):
    teacher, ana = stakes(world, CLUED[:size])
    for step in steps:
        step(ana)
    teacher.ok("finish")
    assert own_row(ana)["learned"] == learned


@pytest.mark.parametrize("ask", ["stakes", "type", "hangman"])
@pytest.mark.parametrize("dodge", [skip, type_junk])
def test_dodging_and_copying_is_never_the_most_improved(world, ask, dodge):
    teacher, ana, ben = race(world, 2, ask=ask, max_strikes=1)
    for step in (get_wrong, *[answer] * 4):
        step(ana)
    for step in (*[dodge] * 4, *[answer] * 4):
        step(ben)
    teacher.ok("finish")
    assert teacher.state["most_improved"] == {"names": ["Ana"], "learned": 1}
    assert own_row(ben)["learned"] == 0


def test_the_end_tells_each_what_they_learned_and_their_own_best(world):
    teacher, ana, ben = race(world, 2, ask="stakes")
    for step in (get_wrong, *[answer] * 4):
        step(ana)
    answer(ben)
    teacher.ok("finish")
    assert [(own_row(each)["learned"], own_row(each)["best_before"]) for each in (ana, ben)] == [
        (1, None),
        (0, None),
    ]
    projector = world.socket().ok("watch", code=teacher.code)["state"]
    assert projector["most_improved"] == {"names": ["Ana"], "learned": 1}
    assert {row["learned"] for row in projector["standings"]} == {None}
    teacher.ok("start", force=True)
    teacher.ok("finish")
    assert own_row(ben)["best_before"] == 150


def test_a_best_from_another_day_is_only_for_one_who_is_signed_in(world):
    group = Teacher(world).add_class()
    room = {"role": "instructor", "desk": group.teacher.key, "class_id": group.id, "words": CLUED}
    pin, bests = None, []
    for has_pin in (False, False, True):
        host = world.socket().create("Ms Oak", settings={"mode": "race", "ask": "stakes"}, **room)
        ana = world.socket()
        reply = ana.ok(
            "join", code=host.code, name="Ana", autoload=True, pin=pin if has_pin else None
        )
        pin = pin or reply["pin"]
        host.ok("start", force=True)
        answer(ana)
        host.ok("finish")
        bests.append(own_row(ana)["best_before"])
        world.wait(3600)
    assert bests == [None, None, 150]


def test_a_word_that_the_desk_has_as_known_is_not_learned_again(world):
    group = Teacher(world).add_class()
    room = {"role": "instructor", "desk": group.teacher.key, "class_id": group.id, "words": CLUED}
    host = world.socket().create("Ms Oak", settings={"mode": "race", "ask": "stakes"}, **room)
    ana = world.socket().join(host.code, "Ana")
    for steps in ([answer] * 6, [pick, *[answer] * 4]):
        host.ok("settings", rounds=6)
        host.ok("start", force=True)
        for step in steps:
            step(ana)
        host.ok("finish")
    assert own_row(ana)["learned"] == 0
