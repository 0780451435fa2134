"""The kinds of question, and what the record says of each answer."""

import json
from dataclasses import dataclass

import pytest

from game.questions import suited
from game.questions.question import Prompt, Question
from game.rules.drills import returns

HOUR = 3600
GERMAN = [
    {"word": "der Koffer", "clue": "suitcase", "sentence": "Der Koffer ist schwer."},
    {"word": "die Brücke", "clue": "bridge", "sentence": "Die Brücke ist alt."},
    {"word": "reisen", "clue": "to travel", "sentence": "Wir reisen gern."},
    {"word": "schnell", "clue": "fast", "sentence": "Der Zug fährt schnell."},
]
WORD_OF = {each["clue"]: each["word"] for each in GERMAN}
CLUE_OF = {word: clue for clue, word in WORD_OF.items()}
SPELLING = [{"word": "necessary", "sentence": "Sleep is necessary."}]


def play(world, ask, words=GERMAN[:1], mode="practice", **settings):
    settings = {"mode": mode, "ask": ask, "rounds": 50, "break_seconds": None, **settings}
    return world.class_match(1, words, **settings)


def question(student):
    return student.match["question"]


def guess(student, word):
    return student.ok("guess", word=word)["verdict"]


def result(student):
    return student.last("round_end")["result"]


def test_a_typed_question_shows_no_blanks_and_takes_no_letter(world):
    _, ana = play(world, "type")
    nothing = dict.fromkeys(("sentence", "choices", "word", "picture", "audio", "begins"))
    assert question(ana) == {"kind": "type", "clue": "suitcase", **nothing}
    assert (ana.match["blanks"], ana.match["clue"]) == (None, "suitcase")
    assert "Koffer" not in json.dumps(ana.state)
    assert ana.refused("letter", letter="k") == "invalid"
    assert (guess(ana, "der Koffer"), result(ana)) == ("right", "knew")


@pytest.mark.parametrize(
    ("guesses", "verdicts", "mark", "points"),
    [
        (["Koffer", "der Koffer"], ["nearly", "right"], "helped", 90),
        (["der Kofer", "der Koffr"], ["nearly", "nearly"], "missed", 0),
        (["die Tasche"], ["wrong"], "missed", 0),
    ],
)
def test_a_slip_gets_one_more_go_and_a_wrong_answer_none(world, guesses, verdicts, mark, points):
    _, ana = play(world, "type", mode="race", max_strikes=1)
    assert [guess(ana, each) for each in guesses] == verdicts
    assert (result(ana), ana.me["points"], ana.match["outcome"]["again"]) == (mark, points, True)


def test_a_slip_that_is_sent_twice_does_not_use_up_the_second_go(world):
    _, ana = play(world, "type")
    guess(ana, "Koffer")
    assert ana.refused("guess", word="koffer") == "already_guessed"


def test_in_hangman_a_missing_article_pays_in_full_but_is_not_known(world):
    _, ana, _ = world.class_match(2, GERMAN[:1], mode="race", break_seconds=None)
    assert (guess(ana, "Koffer"), result(ana), ana.me["points"]) == ("nearly", "helped", 100)


def test_letters_are_help_unless_there_is_no_clue(world):
    for words, mark in (([{"word": "ox", "clue": "cattle"}], "helped"), (["ox"], "knew")):
        _, ana = play(world, "hangman", words)
        ana.ok("letter", letter="o")
        ana.ok("letter", letter="x")
        assert result(ana) == mark
    assert ana.state["practice"]["unseen"] == 1  # a puzzle is no progress


def test_no_other_choice_is_also_right(world):
    words = [*GERMAN, {"word": "rasch", "clue": "fast, quick"}]
    _, ana = play(world, "choose", words)
    while ana.turn:
        asked = question(ana)
        right = CLUE_OF.get(asked["word"], "fast, quick")
        assert len(set(asked["choices"])) == 4
        assert [each for each in asked["choices"] if each.startswith(right[:4])] == [right]
        assert ana.refused("guess", word="none of them") == "invalid"
        assert (guess(ana, right), result(ana)) == ("right", "helped")
        if not ana.match["finished"]:
            ana.ok("next_round")


def test_a_gap_is_the_sentence_without_its_word(world):
    _, ana = play(world, "gap", GERMAN[2:3])
    assert question(ana)["sentence"] == "Wir ___ gern."
    assert (guess(ana, "reisen"), result(ana)) == ("right", "knew")


def test_a_word_is_covered_before_it_is_typed_and_is_never_known(world):
    _, ana = play(world, "cover", SPELLING)
    assert (question(ana)["word"], ana.refused("guess", word="necessary")) == (
        "necessary",
        "wrong_phase",
    )
    ana.ok("next_round")
    world.wait(2 * HOUR)
    assert "necessary" not in json.dumps(ana.state)
    assert (guess(ana, "necessary"), result(ana)) == ("right", "helped")


def test_a_word_is_sent_to_be_spoken_in_a_practice_and_never_in_a_race(world):
    _, ana = play(world, "type", SPELLING)
    asked = question(ana)
    assert (asked["kind"], asked["word"], asked["sentence"]) == (
        "listen",
        "necessary",
        "Sleep is ___.",
    )
    ana.ok("look")
    assert question(ana)["kind"] == "cover"
    assert question(play(world, "listen", SPELLING, "race")[1])["kind"] == "cover"
    assert question(play(world, "listen", GERMAN, "race")[1])["word"] is None


def test_the_host_is_told_how_many_words_fall_back(world):
    words = [*GERMAN, {"word": "der Zug", "clue": "train"}, "die Bahn"]
    teacher, ana = world.classroom(1, words, mode="race", ask="gap")
    assert teacher.ok("fallbacks")["asked"] == {"type": 1, "cover": 1}
    assert ana.refused("fallbacks") == "not_allowed"


@pytest.mark.parametrize(("wait", "mark"), [(HOUR - 1, "helped"), (HOUR + 1, "knew")])
def test_a_copy_is_not_knowledge_for_an_hour(world, wait, mark):
    _, ana = play(world, "type")
    ana.ok("skip")
    ana.ok("next_round")
    world.wait(wait)
    assert (guess(ana, "der Koffer"), result(ana)) == ("right", mark)


def test_nor_is_it_in_the_rooms_next_match(world):
    teacher, ana, ben = world.class_match(2, GERMAN[:1], mode="race", ask="type")
    guess(ana, "der Koffer")
    ben.ok("skip")
    teacher.ok("finish")
    teacher.ok("start", force=True)
    for student in (ana, ben):
        guess(student, "der Koffer")
    assert (result(ana), result(ben)) == ("knew", "helped")


def test_an_answer_that_is_left_on_the_screen_is_being_shown(world):
    _, ana = play(world, "type")
    ana.ok("skip")
    world.wait(24 * HOUR)
    ana.ok("next_round")
    assert (guess(ana, "der Koffer"), result(ana)) == ("right", "helped")


@pytest.mark.parametrize(("copies", "mark"), [(True, "helped"), (False, "knew")])
def test_a_synonym_that_was_just_shown_is_a_copy_too(world, copies, mark):
    synonyms = {"begin": "start", "start": "begin"}
    _, ana = play(world, "type", [{"word": word, "clue": "anfangen"} for word in synonyms])
    ana.ok("skip")
    shown = ana.match["outcome"]["word"]
    ana.ok("next_round")
    assert (guess(ana, shown if copies else synonyms[shown]), result(ana)) == ("right", mark)


def test_one_word_does_not_show_that_all_its_synonyms_are_known(world):
    _, ana = play(world, "type", [{"word": w, "clue": "big"} for w in ("huge", "vast", "large")])
    results = []
    for _ in range(3):
        assert guess(ana, "huge") == "right"
        results.append(result(ana))
        ana.send("next_round")
    assert results[0] == "knew"
    assert results.count("knew") <= 2  # the first, and "huge" itself


def test_looking_up_yesterdays_mistake_is_being_shown_it(world):
    _, ana = play(world, "type")
    for _ in range(returns.MOST_TRIES):
        ana.send("next_round")
        ana.ok("skip")
    world.wait(24 * HOUR)
    ana.ok("review")
    ana.ok("next_round")
    assert (guess(ana, "der Koffer"), result(ana)) == ("right", "helped")


def climb(student, miss=()):
    """The kinds that der Koffer is asked by, to the end of the set."""
    kinds = []
    while student.turn:
        asked = question(student)
        word = asked["word"] or WORD_OF[asked["clue"]]
        kinds += [asked["kind"]] * (word == "der Koffer")
        if asked["kind"] == "study":
            student.ok("next_round")
            continue
        if word == "der Koffer" and len(kinds) in miss:
            student.ok("skip")
        else:
            guess(student, CLUE_OF[word] if asked["choices"] else word)
        if not student.match["finished"]:
            student.ok("next_round")
    return kinds


def test_a_new_word_climbs_and_then_comes_back_only_unaided(world):
    _, ana = play(world, "mixed", GERMAN)
    assert climb(ana, miss=[3]) == ["study", "choose", "type", "choose", "type"]
    assert (ana.state["practice"]["known"], ana.state["practice"]["learning"]) == (0, 4)
    for kinds in (["type"], ["gap"]):
        world.wait(24 * HOUR)
        ana.ok("next_round")
        assert (climb(ana), ana.state["practice"]["known"]) == (kinds, 4)


def test_i_know_this_one_goes_straight_to_the_unaided_question(world):
    _, ana = play(world, "mixed")
    ana.ok("skip")
    assert (question(ana)["kind"], ana.ok("review")["words"]) == ("type", [])


def test_a_card_that_is_left_twice_skips_nothing(world):
    _, ana = play(world, "mixed", GERMAN)
    turn = ana.turn["id"]
    ana.ok("next_round", turn=turn)
    assert ana.refused("next_round", turn=turn) == "stale_turn"


def test_two_entries_with_one_spelling_are_two_words(world):
    words = [{"word": "bank", "clue": "for money"}, {"word": "bank", "clue": "of a river"}]
    teacher, ana = play(world, "type", words)
    guess(ana, "bank")
    ana.ok("next_round")
    ana.ok("skip")
    (row,) = teacher.fetch("/report.json").json["students"]
    assert sorted(row["attempts"]) == ["bank", "bank (2)"]


def test_homework_inherits_nothing_from_a_race_and_a_race_gets_its_own_back(world):
    teacher, _ = play(world, "stakes", GERMAN, "race", max_strikes=1, clues=False)
    teacher.ok("finish")
    teacher.ok("settings", mode="practice")
    settings = teacher.state["settings"]
    assert (settings["max_strikes"], settings["clues"], settings["ask"]) == (6, True, "hangman")
    assert teacher.refused("settings", ask="stakes") == "invalid"
    teacher.ok("start")
    teacher.ok("finish")
    teacher.ok("settings", mode="race")
    assert (teacher.state["settings"]["max_strikes"], teacher.state["settings"]["ask"]) == (
        1,
        "stakes",
    )


def test_a_new_kind_of_question_needs_no_other_code(world, monkeypatch):
    monkeypatch.setitem(Question.by_key, "backwards", None)  # so that it is taken out again

    @dataclass
    class Backwards(Question):
        key: str = "backwards"

        @classmethod
        def pose(cls, entry, material):
            return cls(entry, Prompt("backwards", entry.word[::-1]), help="letters")

    monkeypatch.setattr(returns, "suited", lambda _, *rest: suited("backwards", *rest))
    _, ana = play(world, "type", GERMAN[2:3])
    world.restart()
    ana = world.returning(ana)
    assert (question(ana)["clue"], guess(ana, "reisen"), result(ana)) == (
        "nesier",
        "right",
        "helped",
    )
