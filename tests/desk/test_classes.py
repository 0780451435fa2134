"""Rosters, and reports reaching them."""

import io
import random

import pytest
from openpyxl import load_workbook

from game.learning.attempts import RESULTS
from game.learning.summary import summarise
from game.refusals import RefusalError
from game.room.admissions import Proof
from game.room.names import fits
from tests.support.desks import all_stored, in_store


def cell(first, last=None, tries=1, wrong=()):
    return {"first": first, "last": last or first, "tries": tries, "wrong": list(wrong)}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("José María", "jose  MARIA"),
        ("Anne-Marie", "annemarie"),
        ("Łukasz", "lukasz"),
        ("İpek Işık", "ipek isik"),
        ("O’Neil", "o'neil"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("مُحَمَّد", "محمد"),
        ("Ａｎａ", "ana"),
    ],
)
def test_names_match_whatever_their_case_accents_and_spacing(one, other):
    assert fits(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ana", "Anna"), ("राम", "रीमा"), ("かん", "がん"), ("-", "--"), ("Thủy", "Thúy")],
)
def test_different_names_stay_apart(one, other):
    assert not fits(one, other)


def test_a_pasted_roster_skips_blanks_and_repeats(teacher):
    group = teacher.add_class("Zoë", "", "ana")
    added = teacher.ok("POST", f"{group.path}/students", students=["ZOË", " ", "Ben", "ben"])
    assert added["added"] == 1
    assert list(group.roster) == ["ana", "Ben", "Zoë"]
    assert teacher.refused("POST", f"{group.path}/students", students=["Cy", "x" * 41])[0] == 400
    assert teacher.refusal["field"] == "students[1]"
    assert teacher.desk["classes"][0]["students"] == 3


def test_whoever_plays_is_matched_or_added_unless_the_roster_is_closed(teacher):
    group = teacher.add_class("Zoë")
    assert group.enrol("zoe") == group.roster["Zoë"]
    group.deliver("one", Ben=["chat knew"])
    assert teacher.ok("PUT", group.path, roster_only=True, name="8B")["name"] == "8B"
    with pytest.raises(RefusalError, match="not in this class"):
        group.enrol("Cy")
    assert group.enrol("BEN") == group.roster["Ben"]
    assert list(group.roster) == ["Ben", "Zoë"]


def test_a_report_counts_once_however_often_it_is_delivered(teacher):
    group = teacher.add_class("Cy")
    report = group.report("one", Ana=["chat missed chta", "chat knew"], Ben=["chat helped"])
    for _ in range(3):
        group.book.deliver(group.link, report)
    assert group.attempts() == {
        "Ana": {"chat": cell("missed", "knew", 2, ["chta"])},
        "Ben": {"chat": cell("helped")},
        "Cy": {},
    }
    words = teacher.ok("GET", f"{group.path}/report.json")["words"]
    counts = {"knew": 0, "helped": 1, "missed": 1, "unseen": 1}
    assert words == [{"word": "chat", "clue": "tahc", **counts}]
    assert teacher.desk["classes"][0]["reports"] == 1
    history = group.book.history(group.link, group.roster["Ana"], ["chat"], but_for="")
    assert history.attempts == report.sittings[0].attempts


def test_a_rename_keeps_the_attempts_and_leaves_no_old_name(teacher):
    group = teacher.add_class("Ben")
    group.deliver("one", Annna=["chat knew"])
    path = group.student_path("Annna")
    assert teacher.refused("PUT", path, name="ben") == (409, "name_taken")
    teacher.ok("PUT", path, name="Anna")
    assert group.attempts()["Anna"] == {"chat": cell("knew")}
    assert not in_store(teacher.world.store, "Annna")


def test_a_merge_takes_in_old_late_and_future_attempts(teacher):
    group = teacher.add_class()
    group.deliver("one", Benny=["chat missed"], Ben=["chien knew"])
    late = group.report("two", Benny=["chat knew"])
    merge = f"{group.student_path('Benny')}/merge"
    assert teacher.refused("POST", merge, into=group.roster["Benny"]) == (400, "invalid")
    teacher.ok("POST", merge, into=group.roster["Ben"])
    group.book.deliver(group.link, late)
    group.deliver("three", benny=["loup helped"])
    assert group.attempts() == {
        "Ben": {"chat": cell("missed", "knew", 2), "chien": cell("knew"), "loup": cell("helped")}
    }
    old_id = late.sittings[0].student_id
    history = group.book.history(group.link, old_id, ["chat", "loup"], but_for="two")
    assert [(each.item, each.result) for each in history.attempts] == [
        ("chat", "missed"),
        ("loup", "helped"),
    ]


def test_a_late_report_brings_back_nothing_that_was_deleted(teacher):
    group = teacher.add_class("Ana")
    link, late = group.link, group.report("one", Ana=["chat missed shah"], Ben=["chat knew"])
    teacher.ok("DELETE", group.student_path("Ana"))
    teacher.ok("POST", f"{group.path}/students", students=["Ana"])  # a new student of that name
    group.book.deliver(link, late)
    assert group.attempts() == {"Ana": {}, "Ben": {"chat": cell("knew")}}
    assert not in_store(teacher.world.store, "shah")

    teacher.ok("DELETE", group.path)
    group.book.deliver(link, late)
    assert group.book.admissions.identify(link, "Ana", Proof("request")) is None
    assert len(all_stored(teacher.world.store)) == 1

    teacher.ok("DELETE")
    group.book.deliver(link, late)
    group.book.note_room(link, "ABCDEF", {})
    assert not group.book.history(link, late.sittings[1].student_id, ["chat"], but_for="").attempts
    assert all_stored(teacher.world.store) == {}


def test_progress_has_trends_lists_and_what_is_still_not_known(teacher):
    group, list_id = teacher.add_class("Cy"), teacher.add_list()
    monday = {"Ana": ["chat missed", "chien missed", "chat knew"], "Ben": ["chat knew"]}
    group.deliver("monday", list_id=list_id, title="Old title", **monday)
    group.deliver("friday", title="Pasted", Ana=["loup knew"], Ben=["loup helped"])
    progress = group.progress()
    assert [(row["key"], row["list_id"], row["title"]) for row in progress["lists"]] == [
        ("title:Pasted", None, "Pasted"),
        (list_id, list_id, "Animals"),
    ]
    totals = [(m["id"], m["students"], m["knew"], m["tried"]) for m in progress["matches"]]
    assert totals == [("monday", 2, 1, 3), ("friday", 2, 1, 2)]
    ana, _, cy = progress["students"]
    assert (ana["known"], ana["seen"], cy["seen"], cy["trend"]) == (2, 3, 0, [])
    assert [(point["knew"], point["tried"]) for point in ana["trend"]] == [(0, 2), (1, 1)]
    assert progress["hardest"] == [
        {"word": "chien", "clue": "neihc", "language": "fr", "known": 0, "seen": 1},
        {"word": "loup", "clue": "puol", "language": "fr", "known": 1, "seen": 2},
    ]
    assert [row["word"] for row in group.progress(f"?list={list_id}")["hardest"]] == ["chien"]
    assert [match["id"] for match in group.progress("?list=latest")["matches"]] == ["friday"]
    assert group.attempts("?match=friday")["Ana"] == {"loup": cell("knew")}


def test_the_latest_attempt_counts_though_its_practice_began_before_the_race(teacher):
    group = teacher.add_class()
    practice = group.report("practice", Ana=["chat knew"])
    group.deliver("race", Ana=["chat missed"])
    practice.sittings[0].attempts[0].at += 3600
    group.book.deliver(group.link, practice)
    assert group.progress()["students"][0]["known"] == 1
    assert group.attempts()["Ana"]["chat"] == cell("missed", "knew", 2)


def test_a_classs_grid_is_what_a_rooms_summary_makes_of_the_same_reports(teacher):
    group, luck, reports = teacher.add_class(), random.Random(1), []
    for number in range(12):
        lines = [
            f"mot{luck.choice('abcdefgh')} {luck.choice(RESULTS)} {luck.choice(['', *'stuvwxyz'])}"
            for _ in range(40)
        ]
        reports.append(group.report(f"match{number}", Ana=lines[:37], Ben=lines[37:]))
        for student in reports[-1].sittings:
            student.client_id, student.team = student.student_id, None
            for attempt in student.attempts:
                attempt.at += 600 * (number % 3 == 0)  # as in a practice, after later matches
        group.book.deliver(group.link, reports[-1])
    assert teacher.ok("GET", f"{group.path}/report.json") == {"ok": True, **summarise(reports)}


def test_the_workbook_has_the_grid(teacher):
    group = teacher.add_class("=Cy")
    group.deliver("one", Ana=["chat knew"])
    response = teacher.request("GET", f"{group.path}/report.xlsx")
    cells = [each for row in load_workbook(io.BytesIO(response.data)).worksheets[0] for each in row]
    assert {"Ana", "=Cy", "chat"} <= {each.value for each in cells}
    assert "f" not in {each.data_type for each in cells}
