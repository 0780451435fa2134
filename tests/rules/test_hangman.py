import json
import unicodedata

import pytest

from game.words.clues import mask_clue
from tests.support.world import LISTS, spell


def test_a_letter_scores_ten_for_each_slot(world):
    first, second = world.match()
    first.ok("letter", letter="A")
    assert first.match["blanks"] == list("_a_a_a")
    assert second.last("letter")["message"] == (
        f"{first.name} guessed a and there were 3 a's which yielded 30 points"
    )
    assert second.last("points")["points"] == first.me["points"] == 30
    second.ok("letter", letter="b")
    assert first.last("letter")["message"].endswith("there was 1 b which yielded 10 points")


def test_a_wrong_letter_is_a_strike_for_the_room(world):
    first, second = world.match()
    spell("zq", first, second)
    assert first.last("letter")["message"] == f"{second.name} guessed q, which isn't in the word"
    assert first.last("strike")["strikes"] == first.match["strikes"] == 2
    assert first.match["guessed"] == first.match["misses"] == ["z", "q"]


def test_the_right_word_scores_twenty_for_each_blank(world):
    first, second = world.match()
    name = second.name
    first.ok("letter", letter="a")
    second.ok("guess", word=" BANANA ")
    message = f"{name} guessed the correct word banana and got 60 points"
    assert first.last("guess")["message"] == message
    assert (second.standing["points"], second.standing["outcome"]) == (60, "win")
    assert second.standing["stats"]["words_solved"] == 1
    assert first.standing["stats"]["letters_found"] == 3
    assert (first.standing["rank"], first.standing["outcome"]) == (2, "lose")


def test_a_wrong_word_is_a_strike_and_cannot_be_tried_again(world):
    first, second = world.match()
    first.ok("guess", word="bandit")
    assert second.last("guess")["message"] == f"{first.name} guessed bandit and it was wrong"
    assert second.refused("guess", word="Bandit") == "already_guessed"
    assert second.has_turn
    assert second.match["strikes"] == 1


def test_a_repeated_letter_costs_nothing(world):
    first, second = world.match()
    first.ok("letter", letter="z")
    assert second.refused("letter", letter="Z") == "already_guessed"
    assert second.has_turn


def test_skipping_and_running_out_of_time_only_end_the_turn(world):
    first, second = world.match()
    first.ok("skip")
    assert first.last("skip")["message"] == f"{first.name} skipped their turn"
    world.wait(19.9)
    assert second.turn["remaining_ms"] == 100
    world.wait(0.1)
    assert first.last("timeout")["message"] == f"{second.name} ran out of time"
    assert first.has_turn
    assert first.match["strikes"] == 0


def test_the_last_strike_ends_the_round_and_shows_the_word(world):
    (ana,) = world.match(1, ["banana", "banana"], max_strikes=2)
    spell("zq", ana)
    outcome = ana.match["outcome"]
    assert (outcome["word"], outcome["solved"], ana.turn) == ("banana", False, None)
    world.wait(5)
    assert (ana.match["round"], ana.match["strikes"], ana.match["guessed"]) == (2, 0, [])


def test_no_word_is_played_twice_and_a_short_list_shortens_the_match(world):
    (ana,) = world.friends(1, rounds=20, max_strikes=1, break_seconds=0)
    ana.ok("ready")
    assert ana.match["rounds"] == 6
    spell("z" * 6, ana)
    assert sorted(each["word"] for each in ana.state["results"]["rounds"]) == sorted(LISTS["easy"])


@pytest.mark.parametrize(("moves", "outcome"), [("ooz", "win"), ("ozz", "lose"), ("oz", "lose")])
def test_a_lone_side_wins_by_solving_more_than_half(world, moves, outcome):
    (ana,) = world.match(1, ["oo"] * len(moves), max_strikes=1, break_seconds=0)
    spell(moves, ana)
    assert ana.standing["outcome"] == outcome


def test_a_tie_shares_the_win_but_no_points_never_wins(world):
    players = world.match(2, ["at"])
    spell("at", *players)
    assert [(p.standing["rank"], p.standing["outcome"]) for p in players] == [(1, "win")] * 2
    players = world.match(2, max_strikes=1)
    spell("z", *players)
    assert [p.standing["outcome"] for p in players] == ["lose", "lose"]


@pytest.mark.parametrize(
    ("word", "blanks", "guess"),
    [
        ("le chat (m.)", "__ ____ (m.)", "le chat"),
        ("le chat (m.)", "__ ____ (m.)", "le chat m."),
        ("le chat (m.)", "__ ____ (m.)", "le chat (f)"),
        ("ice_cream", "___ _____", "ice cream"),
        ("R2-D2 [robot]", "_2-_2 [robot]", "r2 d2"),
        ("Straße", "______", "STRASSE"),
        ("élève", "_____", "eleve"),
        ("ΟΔΟΣ", "____", "οδός"),
    ],
)
def test_what_is_shown_from_the_start_scores_nothing(world, word, blanks, guess):
    (ana,) = world.match(1, [word])
    assert "".join(ana.match["blanks"]) == blanks
    ana.ok("guess", word=guess)
    assert ana.standing["points"] == 20 * blanks.count("_")


def test_strict_accents_are_letters_of_their_own(world):
    (ana,) = world.match(1, ["élève"], accents="strict")
    spell(["e", unicodedata.normalize("NFD", "É")], ana)
    assert ana.match["blanks"] == ["é", "_", "_", "_", "e"]
    ana.ok("guess", word="eleve")
    assert ana.match["strikes"] == 1


@pytest.mark.parametrize("accents", ["ignore", "strict"])
@pytest.mark.parametrize(
    "word", ["péremption", "cœur", "Größe", "niño", "ёлка", "чай", "λόγος", "İzmir", "x" * 40]
)
def test_any_word_can_be_won_with_the_keys_on_offer(world, word, accents):
    (ana,) = world.match(1, [word], accents=accents)
    plain = unicodedata.normalize("NFD", word.lower()).replace("ς", "σ") + word.lower()
    needed = [key for key in ana.match["alphabet"] if key in plain]
    while ana.state["phase"] == "playing":
        ana.ok("letter", letter=needed.pop())
    assert ana.standing["points"] == 10 * len(word)


def test_the_keys_come_from_the_whole_list(world):
    (ana,) = world.match(1, ["cœur", "søn", "чай"], rounds=1)
    assert set("azœøяй") <= set(ana.match["alphabet"])


@pytest.mark.parametrize(
    ("word", "clue", "masked"),
    [
        ("planet", "A Planet, like other planets", "A ___, like other ___s"),
        ("élève", "un ELEVE studieux", "un ___ studieux"),
        ("le chat (m.)", "le chat dort", "___ dort"),
        ("X-ray", "an x ray, or xray", "an ___, or ___"),
        ("on", "iron sits on it", "iron sits ___ it"),
        ("cat", "cats in a category", "___s in a category"),
    ],
)
def test_a_clue_does_not_give_its_word_away(word, clue, masked):
    assert mask_clue(clue, (word,)) == masked


def test_the_whole_clue_shows_after_the_round(world):
    (ana,) = world.match(1, [{"word": "comet", "clue": "a comet's tail"}])
    assert ana.match["clue"] == "a ___'s tail"
    ana.ok("guess", word="comet")
    assert ana.last("round_end")["clue"] == "a comet's tail"


def test_clues_can_be_switched_off(world):
    (ana,) = world.match(1, [{"word": "comet", "clue": "icy"}], clues=False)
    assert ana.match["clue"] is None


def test_a_rude_guess_is_not_repeated(world):
    first, second = world.match()
    first.ok("guess", word="sh1t")
    assert second.last("guess")["word"] is None
    assert "sh1t" not in json.dumps(second.events("update"))


def test_a_class_hears_only_guesses_from_the_dictionary(world):
    teacher, ana = world.class_match(1)
    ana.ok("guess", word="oak smells")
    ana.ok("guess", word="Bandit")
    assert [payload["word"] for payload in teacher.payloads("guess")] == [None, "Bandit"]
    assert "smells" not in json.dumps(teacher.events("update"))


def test_a_bot_plays_after_its_delay_and_says_why(world):
    teacher, *_ = world.classroom(0, ["ghoul"], turn_seconds=1, bot_delay_ms=3000)
    teacher.ok("add_bot", level="hard")
    teacher.ok("start")
    world.wait(2.9)
    assert teacher.match["guessed"] == []
    world.wait(30)
    assert teacher.state["results"]["rounds"][0]["solved"]
    assert all(move["why"] for move in teacher.payloads("letter") + teacher.payloads("guess"))
    assert teacher.payloads("timeout") == []
