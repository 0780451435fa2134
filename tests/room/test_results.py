"""What the results say stays true, whatever the host does next."""

import csv
import io
from random import Random

import pytest

from game.room.modes import ranking
from tests.support.racing import CLUED, word_of


def race(world, words_answered, **settings):
    teacher, *students = world.class_match(len(words_answered), CLUED, mode="race", **settings)
    for student, count in zip(students, words_answered, strict=True):
        for _ in range(count):
            student.ok("guess", word=word_of(student))
            student.send("next_round")
    return teacher, *students


def scores(host):
    return list(csv.DictReader(io.StringIO(host.fetch("/report.csv").data.decode("utf-8-sig"))))


def test_when_the_winner_is_removed_everyone_moves_up(world):
    teacher, ana, ben, cy = race(world, [3, 2, 1])
    teacher.ok("finish")
    teacher.ok("kick", client_id=ana.client_id)
    results = cy.state["results"]
    assert (cy.standing["rank"], results["entrants"], cy.state["racers"]) == (2, 2, 2)
    assert (ben.standing["outcome"], results["message"]) == ("win", "Game over. Ben wins!")
    assert [(row["name"], row["rank"]) for row in scores(teacher)] == [("Ben", "1"), ("Cy", "2")]


def test_after_a_reset_the_scores_are_that_matchs_and_nobody_has_lost(world):
    teacher, ana, _ = race(world, [3, 2])
    teacher.ok("finish")
    teacher.ok("start", force=True)
    assert teacher.fetch("/report.csv").status_code == 409
    ana.ok("guess", word=word_of(ana))
    teacher.ok("reset")
    rows = [(row["points"], row["rank"], row["outcome"]) for row in scores(teacher)]
    assert rows == [("100", "", ""), ("0", "", "")]
    assert teacher.state["results"] is None


def test_without_a_result_nobody_loses(world):
    teacher, *_ = race(world, [0, 0], teams=2)
    teacher.ok("finish")
    results = teacher.state["results"]
    assert {each["outcome"] for each in results["standings"] + results["teams"]} == {None}


def test_teams_that_are_shown_as_level_are_level():
    points = {1: [769, 769, 770], 2: [769, 769, 768]}
    lanes = [ranking.Lane("", team, each, 1, 2, None) for team in points for each in points[team]]
    assert [(row.rank, row.points) for row in ranking.team_rows(lanes)] == [(1, 769), (1, 769)]


def test_teams_that_are_split_by_time_are_told_so(world):
    _, ana, ben = race(world, [0, 0], teams=2, rounds=1)
    for student in (ana, ben):
        world.wait(5)
        student.ok("guess", word=word_of(student))
    results = ben.state["results"]
    assert [(each["rank"], each["points"]) for each in results["teams"]] == [(1, 100), (2, 100)]
    assert results["tie_broken"]


@pytest.mark.parametrize("seed", range(6))
def test_a_tournament_has_the_heats_that_it_announced_whoever_comes_and_goes(world, seed):
    rng = Random(seed)
    settings = {"mode": "tournament", "game": "ghost", "break_seconds": None}
    teacher, *here = world.class_match(rng.randint(4, 7), heats=rng.choice([None, 50]), **settings)
    heats = teacher.state["tournament"]["heats"]
    for heat in range(1, heats + 1):
        shown = teacher.state["tournament"]
        assert (shown["heat"], shown["heats"]) == (heat, heats)
        seated = [at for t in shown["tables"] if t["heat"] == heat for at in t["players"] if at]
        assert sorted(seated) == sorted(each.client_id for each in here)
        teacher.ok("resolve")
        if heat < heats:
            for _ in range(rng.randrange(len(here))):
                here.pop(rng.randrange(len(here))).ok("leave")
            for late in range(rng.choice([0, 0, 1, 4])):
                here.append(world.socket().join(teacher.code, f"Late {heat} {late}"))
            teacher.ok("next_round")
    assert teacher.state["results"]["ending"] == "played"
