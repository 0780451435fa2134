import json

import pytest

from tests.support.exams import answer_all, exam, sit, word_on
from tests.support.racing import CLUED, WORDS

TELLING = ("verdict", "correct", "solved", "earned", "round_end", "corrections")


def marks_in(teacher):
    students = teacher.fetch("/report.json").json["students"]
    return {row["name"]: (row["mark"], row["out_of"]) for row in students}


def test_each_student_has_every_word_once_in_an_order_of_their_own(world):
    teacher, ana, ben = exam(world)
    orders = answer_all(ana), answer_all(ben, apple="aple", lemon=None)
    assert sorted(orders[0]) == sorted(orders[1]) == sorted(WORDS)
    assert orders[0] != orders[1]
    assert (ana.match["at_end"], ana.match["finished"], len(ben.match["answered"])) == (
        True,
        False,
        5,
    )
    ana.ok("hand_in")
    assert ana.refused("guess", word="apple") == "wrong_phase"
    ben.ok("hand_in")
    assert teacher.state["phase"] == "results"
    assert marks_in(teacher) == {"Ana": (6, 6), "Ben": (4, 6)}


def seen_by_a_student_who_writes(world, **written):
    teacher, ana, ben = exam(world)
    test_id = teacher.state["test"]["id"]
    projector, outsider = world.socket(), world.web
    projector.ok("watch", code=teacher.code)
    replies = []
    for _ in WORDS:
        word = word_on(ana)
        replies += [ana.send("guess", word=written.get(word, word)), ana.ok("review")]
    replies += [ana.ok("hand_in"), ana.ok("review"), ana.fetch().json]
    teacher.ok("finish")
    replies += [ana.ok("review"), ana.fetch().json, outsider.get(f"/api/rooms/{ana.code}").json]
    teacher.ok("reset")
    teacher.ok("settings", mode="practice", ask="type")
    teacher.ok("start")
    replies += [ana.ok("guess", word=word_on(ana)), ana.ok("review"), ana.state["practice"]]
    frames = [
        each.events(name) for each in (ana, ben, projector) for name in ("update", "standings")
    ]
    return json.dumps([replies, frames]).replace(teacher.code, "CODE").replace(test_id, "ID")


def test_until_the_release_right_and_wrong_answers_look_the_same_to_everyone(make_world):
    """But for the student's own text, which they get back when they turn to a question."""
    wrong = {word: f"{word}qqq" for word in WORDS}
    of_right = seen_by_a_student_who_writes(make_world())
    of_wrong = seen_by_a_student_who_writes(make_world(), **wrong)
    assert of_wrong.replace("qqq", "") == of_right


def test_no_frame_of_a_test_has_a_word_or_a_verdict(world):
    teacher, ana, ben = exam(world)
    projector = world.socket()
    projector.ok("watch", code=teacher.code)
    sit(ana, **dict.fromkeys(WORDS, "nonsense"))
    world.wait(2)
    assert projector.events("standings")[-1]["test"] == {
        "id": teacher.state["test"]["id"],
        "pace": "own",
        "sitting": 2,
        "handed_in": 1,
    }
    teacher.ok("finish")
    frames = json.dumps([each.events("update") for each in (ana, ben, projector)])
    assert [text for text in (*WORDS, *TELLING) if text in frames] == []


def test_an_answer_can_be_changed_and_a_question_keeps_its_choices(world):
    teacher, ana = exam(world, 1, ask="choose")
    first = ana.match["question"]
    right = f"clue {WORDS.index(first['word'])}"
    ana.ok("guess", word=(wrong := next(each for each in first["choices"] if each != right)))
    ana.ok("go_to", number=1)
    assert (ana.match["question"], ana.match["answer"]) == (first, wrong)
    assert ana.refused("guess", word="clue 99") == "invalid"
    ana.ok("guess", word=right)
    assert [ana.refused("go_to", number=number) for number in (0, 7)] == ["invalid"] * 2
    assert (ana.refused("letter", letter="a"), ana.refused("look")) == ("invalid", "invalid")
    teacher.ok("finish")
    (row,) = teacher.fetch("/report.json").json["students"]
    assert (row["mark"], row["attempts"][first["word"]]["first"]) == (1, "helped")


def test_a_right_answer_scores_in_full_after_a_warm_up(world):
    teacher, ana = world.class_match(1, CLUED, mode="race", ask="type", max_strikes=1, clues=True)
    ana.ok("guess", word="nonsense")
    shown = ana.last("round_end")["word"]
    teacher.ok("finish")
    teacher.ok("settings", clues=False)
    teacher.ok("settings", mode="test")
    chosen = teacher.state["settings"]
    assert (chosen["rounds"], chosen["minutes"], chosen["clues"]) == (None, None, True)
    teacher.ok("start", force=True)
    sit(ana)
    (row,) = teacher.fetch("/report.json").json["students"]
    assert (row["mark"], row["attempts"][shown]["first"]) == (6, "helped")


def test_a_first_race_does_not_inherit_from_a_test(world):
    teacher, ana = exam(world, 1)
    sit(ana)
    teacher.ok("settings", mode="race")
    assert [teacher.state["settings"][name] for name in ("rounds", "minutes")] == [5, 5]


def test_a_test_starts_with_every_word_of_a_long_list(world):
    words = [{"word": f"word{n}", "clue": f"clue {n}"} for n in range(620)]
    _, ana = exam(world, 1, words)
    assert ana.match["rounds"] == 620


def test_time_running_out_hands_in_a_half_typed_answer_and_extra_time_is_one_students(world):
    teacher, ana, ben = exam(world, minutes=1)
    ana.ok("draft", word=word_on(ana))
    assert ben.refused("extra_time", client_id=ben.client_id, minutes=1) == "not_allowed"
    teacher.ok("extra_time", client_id=ben.client_id, minutes=2)
    world.wait(61)
    assert (ana.match["finished"], ben.state["ends_ms"]) == (True, 119_000)
    teacher.ok("extra_time", client_id=ana.client_id, minutes=1)
    assert (ana.match["finished"], ana.state["ends_ms"]) == (False, 60_000)
    ben.ok("guess", word=word_on(ben))
    world.wait(120)
    assert teacher.state["results"]["ending"] == "time"
    assert marks_in(teacher) == {"Ana": (1, 6), "Ben": (1, 6)}


def test_a_restart_loses_no_answer_and_no_time(world):
    _, ana = exam(world, 1, minutes=1)
    ana.ok("guess", word=word_on(ana))
    ana.ok("draft", word="hal")
    world.now += 600
    world.restart()
    ana = world.returning(ana)
    assert (ana.match["round"], ana.match["answer"], ana.state["ends_ms"]) == (2, "hal", 60_000)


def test_a_list_without_clues_is_dictated_and_only_the_host_has_the_word(world):
    words = [{"word": word, "sentence": f"I ate the {word}."} for word in WORDS[:3]]
    teacher, ana, ben = exam(world, words=words)
    projector = world.socket()
    projector.ok("watch", code=teacher.code, token=teacher.token)
    assert (ana.refused("next_round"), ana.refused("go_to", number=2)) == (
        "not_allowed",
        "not_allowed",
    )
    for number in (1, 2, 3):
        said = teacher.state["test"]["dictation"]
        assert (said["sentence"], ana.match["round"]) == (f"I ate the {said['word']}.", number)
        ana.ok("guess", word=said["word"])
        assert ana.match["round"] == ben.match["round"] == number
        assert ben.refused("draft", word="early", number=number + 1) == "invalid"
        teacher.ok("next_round")
        if number == 1:
            ben.ok("draft", word=said["word"], number=1)  # it was on its way
    assert marks_in(teacher) == {"Ana": (3, 3), "Ben": (1, 3)}
    frames = [each.events(name) for each in (ben, projector) for name in ("update", "standings")]
    assert [word for word in WORDS if word in json.dumps(frames)] == []


def test_a_word_that_can_only_be_dictated_is_named_and_never_shown(world):
    teacher, _ = world.classroom(1, [*CLUED, "quince"], mode="test", pace="own")
    assert teacher.refused("start", force=True) == "invalid"
    assert "quince" in teacher.message
    teacher.ok("settings", pace="auto")
    assert teacher.ok("fallbacks")["asked"] == {"dictated": 7}
    teacher.ok("start", force=True)
    assert teacher.state["test"]["pace"] == "host"


def test_the_host_marks_each_different_wrong_answer_once(world):
    teacher, ana, ben, cy, dee = exam(world, 4)
    sit(ana, apple="pear")
    sit(ben, apple="Pear", lemon=None)
    sit(cy, apple="aple")
    sit(dee, apple="fuck")
    (apple,) = (w for w in teacher.ok("marking")["marking"]["words"] if w["word"] == "apple")
    rows = [(each["answer"], each["count"], each["nearly"]) for each in apple["answers"]]
    assert rows == [("aple", 1, True), ("pear", 2, False), ("•••", 1, False)]
    teacher.ok("accept", word="apple", answer="PEAR")
    teacher.ok("accept", word="apple", answer="aple", credit=0.5)
    assert marks_in(teacher) == {"Ana": (6, 6), "Ben": (5, 6), "Cy": (5.5, 6), "Dee": (5, 6)}
    cells = [row["attempts"]["apple"] for row in teacher.fetch("/report.json").json["students"]]
    assert [cell["last"] for cell in cells] == ["knew", "knew", "missed", "missed"]
    teacher.ok("accept", word="apple", answer="pear", credit=0)
    assert marks_in(teacher)["Ana"] == (5, 6)


@pytest.mark.parametrize(
    "sent", [{"word": "quince"}, {"answer": "unwritten"}, {"credit": 2}, {"credit": True}]
)
def test_a_ruling_that_makes_no_sense_is_refused(world, sent):
    teacher, ana = exam(world, 1)
    sit(ana, apple="pear")
    reply = teacher.send("accept", **{"word": "apple", "answer": "pear", **sent})
    assert (reply["error"], reply["field"]) == ("invalid", *sent)


def test_the_release_shows_each_student_their_own_mark_and_corrections(world):
    teacher, ana, ben = exam(world)
    sit(ana, apple="aple")
    assert teacher.refused("release") == "wrong_phase"
    sit(ben)
    assert [ana.refused(name) for name in ("release", "marking")] == ["not_allowed"] * 2
    assert (ana.state["test"]["result"], ana.state["report"]) == (None, {"to_replay": 0})
    teacher.ok("release")
    correction = {"word": "apple", "clue": "clue 0", "kind": "type", "answer": "aple", "credit": 0}
    told = ana.events("update")[-1]["state"]["test"]["result"]
    assert told == {"mark": 5, "out_of": 6, "corrections": [correction]}
    assert (ben.state["test"]["result"]["mark"], len(ana.ok("review")["words"])) == (6, 6)
    assert "result" not in world.web.get(f"/api/rooms/{ana.code}").json["state"]["test"]
    ana.ok("leave")
    assert world.socket().refused("join", code=teacher.code, name="Ana") == "needs_approval"


def test_an_absent_student_sits_it_later_and_is_told_nothing_until_a_new_release(world):
    teacher, ana, ben = exam(world)
    ben.drop()
    sit(ana, apple="aple")
    teacher.ok("finish")
    assert marks_in(teacher) == {"Ana": (5, 6)}
    teacher.ok("accept", word="apple", answer="aple", credit=0.5)
    teacher.ok("release")
    teacher.ok("late_sitting")
    assert (teacher.state["phase"], ana.match["finished"]) == ("playing", True)
    sit(ben := world.returning(ben), apple="aple", lemon=None)
    assert marks_in(teacher) == {"Ana": (5.5, 6), "Ben": (4.5, 6)}
    assert (ben.state["test"]["result"], ana.state["test"]["result"]["mark"]) == (None, 5.5)
    teacher.ok("release")
    assert ben.state["test"]["result"]["mark"] == 4.5


def test_one_press_sets_a_practice_that_begins_with_what_each_got_wrong(world):
    teacher, ana, ben = exam(world)
    sit(ana, apple="aple", lemon=None)
    sit(ben, olive="oil", mango="mengo")
    assert teacher.refused("practise") == "wrong_phase"
    teacher.ok("accept", word="mango", answer="mengo")
    teacher.ok("release")
    teacher.ok("practise")
    assert (teacher.state["settings"]["mode"], teacher.state["phase"]) == ("practice", "playing")
    assert (ana.match["rounds"], ben.match["rounds"]) == (2, 1)
    assert ana.match["question"]["word"] in ("apple", "lemon")
    assert ben.match["question"]["word"] == "olive"


def test_many_who_hand_in_at_once_are_counted_together(world):
    teacher, *students = exam(world, 14)
    for student in students:
        student.ok("hand_in")
    world.wait(1)
    assert (teacher.state["phase"], teacher.state["test"]["handed_in"]) == ("results", 14)


def rows_of(teacher):
    return [
        (row["name"], row["answered"], row["gone"]) for row in teacher.state["test"]["students"]
    ]


def test_one_who_leaves_is_awaited_for_a_minute_and_keeps_their_answers(world):
    teacher, ana, ben, cy = exam(world, 3)
    ben.ok("guess", word=word_on(ben))
    sit(ana)
    ben.ok("leave"), cy.ok("leave")
    world.wait(59.9)
    assert rows_of(teacher) == [("Ana", 6, None), ("Ben", 1, "left"), ("Cy", 0, "left")]
    world.wait(0.1)
    test = teacher.state["test"]
    assert (teacher.state["phase"], test["handed_in"], test["sitting"]) == ("results", 2, 2)
    assert marks_in(teacher) == {"Ana": (6, 6), "Ben": (1, 6)}


def test_their_sheet_stays_open_for_as_long_as_others_write(world):
    teacher, ana, ben = exam(world)
    ben.ok("guess", word=word_on(ben))
    ben.ok("leave")
    world.wait(600)
    ben = world.socket()
    assert ben.refused("join", code=teacher.code, name="Ben") == "needs_approval"
    teacher.ok("admit", id=teacher.state["knocks"][0])
    ben.join(teacher.code, "Ben")
    sit(ana)
    assert (ben.match["finished"], rows_of(teacher)[1]) == (False, ("Ben", 1, None))


def test_the_only_student_can_leave_without_stopping_the_clock(world):
    teacher, ana = exam(world, 1)
    ana.ok("guess", word=word_on(ana))
    ana.ok("leave")
    world.restart()
    teacher = world.returning(teacher)
    world.wait(60)
    assert (teacher.state["phase"], marks_in(teacher)) == ("results", {"Ana": (1, 6)})


@pytest.mark.parametrize(
    ("settings", "shown"),
    [({"ask": "gap"}, {"It ___ in bed.", "It is ___ bed."}), ({"pace": "host"}, {None})],
)
def test_a_sentence_is_whole_around_its_gap_and_only_heard_in_a_dictation(world, settings, shown):
    words = [{"word": word, "sentence": "It is in bed."} for word in ("is", "in")]
    _, ana = everyone = exam(world, 1, words, **settings)
    sentences = {ana.match["question"]["sentence"]}
    everyone["ask" in settings].ok("go_to", number=2)
    sentences.add(ana.match["question"]["sentence"])
    assert sentences == shown


def test_a_sentence_spells_out_no_other_long_word_of_the_test(world):
    sentences = {
        "lemon": "Apples and an ox like a lemon.",
        "apple": "An apple is no lemon, nor a melon.",
        "ox": "The ox eats.",
    }
    words = [{"word": word, "sentence": sentence} for word, sentence in sentences.items()]
    teacher, ana = exam(world, 1, words, ask="gap")
    shown = {
        "A…s and an ox like a ___.": "lemon",
        "An ___ is no l…, nor a melon.": "apple",
        "The ___ eats.": "ox",
    }
    for _ in words:
        ana.ok("guess", word=shown[ana.match["question"]["sentence"]])
    ana.ok("hand_in")
    assert marks_in(teacher) == {"Ana": (3, 3)}
