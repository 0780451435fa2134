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
    assert [answer(ana) for _ in range(7)] == [150, 165, 180, 195, 210, 225, 225]
    skip(ana)
    assert answer(ana) == 150


def test_a_missed_word_comes_back_sooner_and_pays_less(world):
    _, ana = stakes(world)
    missed = skip(ana)
    for _ in range(3):
        answer(ana)
    assert (word_of(ana), ana.match["just_shown"], answer(ana)) == (missed, True, 10)


def test_the_words_keep_coming_until_the_bell(world):
    teacher, ana = stakes(world, CLUED[:2], minutes=1)
    assert "choose" not in ana.match["stakes"]
    for _ in range(20):
        answer(ana)
    assert ana.turn
    world.wait(60)
    assert teacher.state["results"]["ending"] == "time"
