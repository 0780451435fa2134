from dataclasses import replace

import pytest

from game.web.worker import Worker
from game.words.dictionary import Dictionary
from tests.support.world import LIBRARY, spell


@pytest.fixture
def world_with(make_world, monkeypatch):
    def make(*words, common=()):
        library = replace(LIBRARY, dictionary=Dictionary(words, common))
        monkeypatch.setattr("tests.support.world.LIBRARY", library)
        return make_world()

    return make


def bluffing(world, count=2, **settings):
    return world.match(count, game="ghost", challenges=True, **settings)


def superghost(world, count=2, **settings):
    return world.match(count, game="ghost", ends="both", **settings)


def spell_both(letters, *players):
    """A capital goes in front."""
    for letter in letters:
        mover = next(player for player in players if player.has_turn)
        mover.ok("letter", letter=letter, end="left" if letter.isupper() else "right")


def ending(player):
    return player.match["outcome"]["reason"], player.match["outcome"]["loser"]


def test_plain_ghost_has_no_challenge_and_one_end(world):
    first, second = world.match(2, game="ghost")
    first.ok("letter", letter="g", end="right")
    assert second.refused("challenge") == "invalid"
    assert second.refused("letter", letter="h", end="left") == "invalid"
    assert second.refused("letter", letter="h", end="middle") == "invalid"


def test_a_bluff_stands_until_it_is_challenged(world):
    first, second, third = players = bluffing(world, 3)
    spell("gx", *players)
    assert (third.match["outcome"], third.match["may_challenge"]) == (None, True)
    third.ok("challenge")
    assert second.has_turn
    assert first.match["challenge"] == {
        "challenger": third.client_id,
        "challenged": second.client_id,
    }
    second.ok("guess", word="gxyz")
    assert ending(first) == ("caught_bluffing", second.client_id)
    assert [player.me["lives"] for player in players] == [3, 2, 3]
    assert (first.match["outcome"]["example_from"], first.match["challenge"]) == ("g", None)


def test_a_word_that_fits_makes_the_challenger_lose(world):
    first, second = bluffing(world)
    spell("gho", first, second)
    second.ok("challenge")
    first.ok("guess", word=" Ghoul ")
    assert ending(first) == ("failed_challenge", second.client_id)
    assert (first.last("guess")["word"], first.last("guess")["correct"]) == ("ghoul", True)


@pytest.mark.parametrize(("word", "why"), [("cats", "does not fit"), ("ghoti", "not in the dict")])
def test_any_other_answer_loses(world, word, why):
    first, second = bluffing(world)
    spell("gho", first, second)
    second.ok("challenge")
    first.ok("guess", word=word)
    assert ending(first) == ("caught_bluffing", first.client_id)
    assert why in first.match["outcome"]["message"]
    assert first.match["outcome"]["example"] == "ghost"


@pytest.mark.parametrize("owns_up", [True, False])
def test_no_answer_loses(world, owns_up):
    first, second = bluffing(world)
    first.ok("letter", letter="g")
    second.ok("challenge")
    if owns_up:
        first.ok("skip")
    else:
        world.wait(20)
    assert ending(first) == ("caught_bluffing", first.client_id)


def test_each_move_has_its_moment(world):
    first, second = bluffing(world)
    assert first.refused("challenge") == first.refused("guess", word="cats") == "wrong_phase"
    first.ok("letter", letter="g")
    assert first.refused("challenge") == "not_your_turn"
    second.ok("challenge")
    assert first.refused("letter", letter="h") == first.refused("challenge") == "wrong_phase"
    assert first.refused("guess", word=" ") == "invalid"
    assert first.match["outcome"] is None


def test_finishing_a_word_still_loses_at_once(world):
    first, second = bluffing(world)
    spell("ghost", first, second)
    assert ending(first) == ("completed_word", first.client_id)


def test_a_bluff_cannot_go_on_for_ever(world):
    first, second = bluffing(world)
    spell("q" * 31, first, second)
    assert ending(first) == ("no_such_prefix", first.client_id)


def test_a_bluff_that_was_let_pass_is_the_slip(world):
    first, second = bluffing(world)
    spell("gxy", first, second)
    second.ok("challenge")
    first.ok("skip")
    slip = first.match["outcome"]["slip"]
    assert (slip["fragment"], slip["played"], slip["better"]) == ("gx", "y", "challenge")


@pytest.mark.parametrize(("ends", "letters"), [("right", "qfuck"), ("both", "ucFk")])
def test_a_rude_bluff_loses_at_once_and_is_not_shown(world, ends, letters):
    players = bluffing(world, ends=ends)
    spell_both(letters, *players)
    assert ending(players[0])[0] == "no_such_prefix"
    assert "fuck" not in str(players[0].events("update"))


def test_a_rude_answer_is_not_shown(world):
    first, second = bluffing(world)
    first.ok("letter", letter="s")
    second.ok("challenge")
    first.ok("guess", word="shit")
    assert ending(first)[0] == "caught_bluffing"
    assert "shit" not in str(second.events("update"))


@pytest.mark.parametrize("challenged_first", [True, False])
def test_nobody_pays_for_the_letter_of_a_side_that_has_left(world, challenged_first):
    first, second, third = bluffing(world, 3)
    first.ok("letter", letter="x")
    steps = [lambda: first.ok("leave"), lambda: second.ok("challenge")]
    for step in reversed(steps) if challenged_first else steps:
        step()
    assert ending(second) == ("caught_bluffing", None)
    assert (second.me["lives"], third.me["lives"]) == (3, 3)


def test_a_challenge_goes_with_its_challenger(world):
    first, second, third = bluffing(world, 3)
    first.ok("letter", letter="x")
    second.ok("challenge")
    second.ok("leave")
    assert (third.has_turn, third.match["challenge"]) == (True, None)
    third.ok("challenge")
    assert first.has_turn


def test_nobody_challenges_their_own_letter_after_the_host_ends_a_turn(world):
    teacher, *students = world.class_match(2, game="ghost", teams=0, challenges=True)
    first, second = sorted(students, key=lambda student: not student.has_turn)
    first.ok("letter", letter="x")
    teacher.ok("resolve")
    assert first.refused("challenge") == "wrong_phase"
    teacher.ok("resolve")
    second.ok("challenge")
    teacher.ok("resolve")
    assert (second.has_turn, second.match["may_challenge"], first.me["lives"]) == (True, True, 3)


def test_a_challenge_outlives_a_restart(world):
    first, second = bluffing(world, ends="both")
    spell_both("oH", first, second)
    first.ok("challenge")
    world.restart()
    first, second = world.returning(first), world.returning(second)
    second.ok("guess", word="ghost")
    assert ending(first) == ("failed_challenge", first.client_id)


def teams_in_order(world, **settings):
    _, *students = world.class_match(10, game="ghost", teams=2, **settings)
    ours = [student for student in students if student.me["team"] == student.turn["team"]]
    return ours, [student for student in students if student not in ours]


def test_teams_vote_on_a_challenge_and_their_right_answers_count_together(world):
    ours, theirs = teams_in_order(world, challenges=True)
    for student in ours:
        student.ok("letter", letter="b")
    for student in theirs[:2]:
        student.ok("letter", letter="a")
    for student in theirs[2:]:
        student.ok("challenge")
    assert ours[0].last("challenge")["tally"] == {"challenge": 3, "a": 2}
    for student, word in zip(ours, ["bxx", "bxx", "band", "bandit", "banana"], strict=True):
        student.ok("guess", word=word)
    assert ending(ours[0]) == ("failed_challenge", theirs[0].me["team"])
    assert [student.me["points"] for student in ours] == [1, 1, 2, 2, 2]
    assert [student.me["points"] for student in theirs] == [1, 1, 0, 0, 0]


def test_a_vote_for_one_end_is_not_a_vote_for_the_other(world):
    ours, theirs = teams_in_order(world, ends="both")
    for student, end in zip(ours, ["left", "left", "right", "right", "left"], strict=True):
        student.ok("letter", letter="n", end=end)
    assert [row["votes"] for row in ours[0].match["ballot"]] == [5]
    for student, end in zip(theirs, ["right", "left", "left", "right", "left"], strict=True):
        student.ok("letter", letter="a", end=end)
    assert (ours[0].match["fragment"], ours[0].last("letter")["tally"]) == ("an", {"a-": 3, "a": 2})


def test_superghost_grows_at_both_ends_until_it_is_a_word(world):
    first, second = superghost(world)
    spell_both("oHsG", first, second)
    assert first.match["fragment"] == "ghos"
    played = [(move["letter"], move["end"]) for move in first.match["moves"]]
    assert played == [("o", "right"), ("h", "left"), ("s", "right"), ("g", "left")]
    first.ok("letter", letter="t")
    assert ending(first) == ("completed_word", first.client_id)


def test_a_superghost_slip_names_the_end_and_the_word(world):
    first, second = superghost(world)
    spell_both("inX", first, second)
    outcome = first.match["outcome"]
    assert outcome["message"].startswith("No word contains xin,")
    assert outcome["slip"]["message"] == (
        f"After “in”, {first.name} played “x” in front, but “h” in front would have won, as in shin"
    )


def test_no_move_waits_for_superghost_to_be_solved_but_the_hard_bots(world_with, monkeypatch):
    jobs = []
    monkeypatch.setattr(Worker, "start", lambda worker, job: jobs.append(job))
    world = world_with("ghost")
    first, second = superghost(world)
    spell_both("oX", first, second)
    assert (ending(first)[0], first.match["outcome"]["slip"]) == ("no_such_prefix", None)

    (teacher,) = world.classroom(0, game="ghost", ends="both")
    for _ in range(2):
        teacher.ok("add_bot", level="hard")
    teacher.ok("start")
    world.wait(30)
    assert (teacher.match["fragment"], teacher.match["outcome"]) == ("", None)
    jobs[-1]()
    world.wait(0.5)
    assert len(teacher.match["fragment"]) == 1


def test_an_obscenity_inside_a_word_is_played_on_but_masked(world_with):
    first, second = superghost(world_with("mishits"))
    spell_both("shit", first, second)
    assert (first.match["shown"], first.match["outcome"]) == ("s***", None)
    assert first.last("letter")["message"].endswith("to make s***")
    spell_both("I", first, second)
    assert first.match["shown"] == "ishit"


def test_a_round_ends_with_a_word_that_could_have_been_reached(world_with):
    first, second = world_with("bough", "bought", common=["bought"]).match(2, game="ghost")
    spell("boux", first, second)
    outcome = first.match["outcome"]
    assert (outcome["example_from"], outcome["example"]) == ("bou", "bough")


def test_a_hint_leans_on_no_word_that_nobody_knows(world_with):
    world = world_with("hryvnia", "hose", "hotel", common=["hose", "hotel"])
    first, second = world.match(2, game="ghost")
    spell("hrx", first, second)
    outcome = first.match["outcome"]
    assert (outcome["example_from"], outcome["example"]) == ("h", "hose")
    assert "hryvnia" not in str(outcome)

    first, second = world.match(2, game="ghost")
    spell("hox", first, second)
    assert first.match["outcome"]["slip"]["message"].endswith("“s” would have won, as in hose")


@pytest.mark.parametrize("ends", ["right", "both"])
def test_bots_play_a_match_with_challenges_to_its_end(world, ends):
    (teacher,) = world.classroom(0, game="ghost", ends=ends, challenges=True, lives=5)
    for level in ("easy", "medium", "hard"):
        teacher.ok("add_bot", level=level)
    teacher.ok("start")
    world.wait(1200)
    assert teacher.state["phase"] == "results"
    assert "caught_bluffing" in {each["reason"] for each in teacher.state["results"]["rounds"]}


def test_a_win_by_the_opponents_leaving_says_why(world):
    first, second = world.match(2, game="ghost")
    first.ok("leave")
    said = f"Game over. {second.name} wins, as the other side has left"
    assert second.state["results"]["message"] == said
