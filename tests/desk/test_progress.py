"""A class's progress: by unit, through corrections, and from digests that must never be stale."""

from random import Random

import pytest

from game.desk import kept_reports
from game.desk.model import WORDS_IN_A_GROUP
from game.learning.attempts import RESULTS
from game.learning.summary import summarise
from tests.support.desks import Teacher, all_stored, in_store

COURSE = [
    {"word": "chat", "clue": "cat", "unit": "Pets"},
    {"word": "chein", "clue": "dog", "unit": "Pets"},
    {"word": "lit", "clue": "bed", "unit": "Home"},
]


def test_progress_can_be_seen_by_unit(teacher):
    group, list_id = teacher.add_class(), teacher.add_list(words=COURSE)
    group.deliver("one", list_id=list_id, Ana=["chat knew", "chein missed", "lit missed"])
    group.deliver("two", list_id=list_id, Ana=["lit knew"])
    assert group.progress(f"?list={list_id}")["units"] == ["Pets", "Home"]
    pets = group.progress(f"?list={list_id}&unit=Pets")
    assert [(row["id"], row["knew"], row["tried"]) for row in pets["matches"]] == [("one", 1, 2)]
    assert ([row["word"] for row in pets["hardest"]], pets["units"]) == (
        ["chein"],
        ["Pets", "Home"],
    )
    assert list(group.attempts(f"?list={list_id}&unit=Home")["Ana"]) == ["lit"]
    assert list(group.attempts("?match=one&unit=Pets")["Ana"]) == ["chat", "chein"]
    assert len(group.attempts()["Ana"]) == 3


def test_a_corrected_word_shows_its_history_under_its_new_spelling(teacher):
    group, list_id = teacher.add_class(), teacher.add_list(words=COURSE)
    group.deliver("one", list_id=list_id, Ana=["chein missed"])
    assert list(group.attempts()["Ana"]) == ["chein"]
    teacher.ok("PUT", f"/lists/{list_id}", words=[COURSE[0], COURSE[1] | {"word": "chien"}])
    for query in ("", "?match=one", "?list=latest&unit=Pets"):
        assert list(group.attempts(query)["Ana"]) == ["chien"]
    [hardest] = group.progress()["hardest"]
    assert (hardest["word"], hardest["id"], hardest["clue"]) == ("chien", "chein", "dog")


def test_a_grid_of_many_groups_is_always_the_plain_sum_of_its_reports(world):
    luck, teacher = Random(4), Teacher(world)
    group, reports = teacher.add_class("Ana", "Ben"), []
    words = [f"word{number}" for number in range(3 * WORDS_IN_A_GROUP)]

    def lines():
        return [f"{word} {luck.choice(RESULTS)}" for word in luck.sample(words, 70)]

    for number in range(6):
        reports.append(group.report(f"m{number}", title="AB"[number % 2], Ana=lines(), Ben=lines()))
        group.book.deliver(group.link, reports[-1])
        for query, wanted in (("", reports), ("?list=title:A", reports[::2])):
            shown, plain = teacher.ok("GET", f"{group.path}/report.json{query}"), summarise(wanted)
            assert sorted(map(str, shown["words"])) == sorted(map(str, plain["words"]))
            for row, expected in zip(shown["students"], plain["students"], strict=True):
                assert (row["attempts"], row["points"]) == (
                    expected["attempts"],
                    expected["points"],
                )


def test_a_second_look_reads_no_report_and_a_merge_shows_at_once(world, monkeypatch):
    teacher = Teacher(world)
    group = teacher.add_class()
    group.deliver("one", Ana=["chat missed"], Anna=["lit knew"])
    first, before, read = group.progress(), all_stored(world.store), []
    load = world.store.load_changed
    monkeypatch.setattr(world.store, "load_changed", lambda keys: read.extend(keys) or load(keys))
    assert group.progress() == first
    assert [key for key in read if "/digest/" in key]
    assert not [key for key in read if "/report/" in key]
    assert all_stored(world.store) == before
    teacher.ok("POST", f"{group.student_path('Anna')}/merge", into=group.roster["Ana"])
    assert [(row["known"], row["seen"]) for row in group.progress()["students"]] == [(1, 2)]


def test_a_class_is_added_up_again_after_a_deletion_before_anyone_looks(world):
    teacher = Teacher(world)
    group = teacher.add_class()
    group.deliver("one", Ana=["chat missed"], Ben=["chat knew"])
    teacher.ok("DELETE", group.student_path("Ana"))
    world.app.extensions["desks"].housekeeper.add_up_a_class(lambda job: job())
    before = all_stored(world.store)
    assert group.progress()["hardest"] == []
    assert all_stored(world.store) == before


def test_a_room_is_told_of_attempts_that_arrive_between_two_questions(teacher):
    group = teacher.add_class("Ana")
    book = group.book
    for tries in (1, 2):
        group.deliver(f"match{tries}", Ana=["chat knew", "lit knew"])
        history = book.history(group.link, group.roster["Ana"], ["chat"], but_for="")
        assert len(history.attempts) == tries


def test_only_the_student_whose_work_has_changed_is_added_up_again(teacher, monkeypatch):
    group, read = teacher.add_class(), []
    group.deliver("one", Ana=["chat missed"], Anna=["lit knew"], Ben=["chat knew"], Cy=["lit knew"])
    roster, unpack = group.roster, kept_reports.marked_attempts
    group.progress()
    teacher.ok("DELETE", group.student_path("Cy"))
    teacher.ok("POST", f"{group.student_path('Anna')}/merge", into=roster["Ana"])
    monkeypatch.setattr(
        kept_reports,
        "marked_attempts",
        lambda kept, sitting: read.append(sitting.student_id) or unpack(kept, sitting),
    )
    words = teacher.ok("GET", f"{group.path}/report.json")["words"]
    assert [(row["word"], row["knew"], row["missed"]) for row in words] == [
        ("chat", 1, 1),
        ("lit", 1, 0),
    ]
    assert sorted(read) == sorted([roster["Ana"], roster["Anna"]])


@pytest.mark.parametrize("how", ["deleted", "discarded", "moved", "merged"])
def test_work_that_is_gone_is_gone_from_what_was_added_up(teacher, how):
    group = teacher.add_class()
    group.deliver("one", Ana=["chat missed shatt"], Ben=["chat knew"], Cy=["chat knew"])
    assert group.attempts()["Ana"]["chat"]["wrong"] == ["shatt"]
    roster = group.roster
    sitting = f"{group.path}/matches/one/sittings/seat-{roster['Ana']}"
    if how == "moved":
        teacher.ok("POST", f"{sitting}/move", student_id=roster["Ben"])
    if how == "merged":
        teacher.ok("POST", f"{group.student_path('Ana')}/merge", into=roster["Ben"])
    whose = group.student_path("Ana" if how == "deleted" else "Ben")
    teacher.ok("DELETE", sitting if how == "discarded" else whose)
    assert not in_store(teacher.world.store, "shatt")
