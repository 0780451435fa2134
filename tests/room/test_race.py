import json

import pytest

from tests.support.racing import CLUED, WORDS, answer, finish_deck, give_up, race, word_of


def test_each_racer_has_the_deck_in_an_order_of_their_own_with_no_turn_timer(world):
    teacher, *students = race(world, 4)
    assert [each.turn["client_id"] for each in students] == [each.client_id for each in students]
    assert {each.turn["remaining_ms"] for each in students} == {None}
    assert [row["name"] for row in students[1].state["players"]] == ["Ben"]
    assert (teacher.match, len(teacher.state["players"])) == (None, 4)
    orders = [tuple(answer(student)["word"] for _ in WORDS) for student in students]
    assert {frozenset(order) for order in orders} == {frozenset(WORDS)}
    assert len(set(orders)) > 1


def test_a_move_reaches_only_its_own_board_and_writes_only_that(world):
    teacher, ana, ben = race(world)
    world.wait(2)
    for each in (teacher, ben):
        each.forget()
    before = {key: world.store.load(key) for key in [ana.code, *world.store.parts(ana.code)]}
    ana.ok("letter", letter="z")
    assert (ana.match["strikes"], ben.match["strikes"]) == (1, 0)
    assert teacher.events("update") == ben.events("update") == []
    changed = [key for key, old in before.items() if world.store.load(key) != old]
    assert changed == [f"{ana.code}/b1"]


@pytest.mark.parametrize(
    ("tries", "results", "points"),
    [
        ([0], ["knew"], 100),
        ([1, 0], ["helped", "helped"], 95),
        (["skip", 0], ["missed", "helped"], 50),
        (["skip", 2, 0], ["missed", "helped", "helped"], 50),
        ([3, 1, 1], ["helped"] * 3, 70),
        (["skip"] * 3, ["missed"] * 3, 0),
    ],
)
def test_a_word_pays_once_and_half_of_its_loss_at_a_clean_try(world, tries, results, points):
    _, ana = race(world, 1, CLUED[:1])
    outcomes = [give_up(ana) if each == "skip" else answer(ana, each) for each in tries]
    assert [each["result"] for each in outcomes] == results
    assert [each["again"] for each in outcomes] == [True] * (len(tries) - 1) + [False]
    assert ana.standing["points"] == points
    assert ana.standing["stats"]["words_solved"] == (points > 0)


def test_a_word_that_was_not_known_comes_back_after_three_others(world):
    _, ana = race(world, 1)
    missed = give_up(ana)["word"]
    assert [answer(ana)["word"] for _ in WORDS].index(missed) == 3


@pytest.mark.parametrize("words", [WORDS, CLUED])
def test_without_a_clue_showing_it_does_not(world, words):
    _, ana = race(world, 1, words, clues=False)
    assert sorted(give_up(ana)["word"] for _ in WORDS) == sorted(WORDS)
    assert ana.state["phase"] == "results"


def test_the_outcome_has_what_they_wrote(world):
    _, ana = race(world, 1, max_strikes=2)
    ana.ok("guess", word="Appel")
    ana.ok("guess", word="lemmon")
    assert (ana.match["outcome"]["wrong"], ana.match["outcome"]["result"]) == (
        ["Appel", "lemmon"],
        "missed",
    )
    assert ana.ok("review")["words"][0]["wrong"] == ["Appel", "lemmon"]


def test_a_page_keeps_its_break_and_a_script_has_the_setting(world):
    _, page, script = race(world, break_seconds=5)
    page.rejoin(page, page=True)
    for each in (page, script):
        each.ok("skip")
    world.wait(60)
    assert (page.turn, page.match["break_ms"]) == (None, None)
    assert script.turn


def test_of_two_who_finish_level_the_quicker_wins_counted_from_their_own_start(world):
    teacher, ana, ben = race(world)
    world.wait(30)
    finish_deck(ana)
    assert (ana.turn, ana.match["finished"], ana.refused("next_round")) == (
        None,
        True,
        "wrong_phase",
    )
    late = world.socket().join(teacher.code, "Zed")
    world.wait(10)
    finish_deck(late)
    finish_deck(ben)
    standings = teacher.state["results"]["standings"]
    assert [(row["name"], row["rank"], row["outcome"]) for row in standings] == [
        ("Zed", 1, "win"),
        ("Ana", 2, "lose"),
        ("Ben", 3, "lose"),
    ]


def test_time_ends_it_and_a_pause_stops_every_board(world):
    teacher, ana, ben = race(world, minutes=1)
    answer(ana)
    world.wait(20)
    teacher.ok("pause")
    world.wait(600)
    late = world.socket().join(teacher.code, "Zed")
    assert {each.refused("letter", letter="e") for each in (ana, ben, late)} == {"wrong_phase"}
    assert (teacher.state["paused"], teacher.state["ends_ms"]) == ("host", 40_000)
    teacher.ok("resume")
    world.wait(39.9)
    late.ok("letter", letter="e")
    world.wait(0.1)
    assert (teacher.state["results"]["ending"], ana.standing["outcome"]) == ("time", "win")


def test_it_waits_for_the_last_racer_to_reload_but_not_to_come_back_tomorrow(world):
    teacher, ana, ben = race(world)
    finish_deck(ana)
    ben.ok("reloading")
    ben.drop()
    world.wait(9)
    ben = world.returning(ben)
    ben.drop()
    world.wait(59.9)
    assert teacher.state["phase"] == "playing"
    world.wait(0.1)
    assert teacher.state["phase"] == "results"


@pytest.mark.parametrize("has_moved", [True, False])
@pytest.mark.parametrize("has_finisher", [True, False])
def test_it_waits_a_minute_for_the_last_racer_who_leaves(world, has_moved, has_finisher):
    teacher, ana, *others = race(world, 1 + has_finisher)
    for finisher in others:
        finish_deck(finisher)
    if has_moved:
        answer(ana)
    ana.ok("leave")
    world.wait(59)
    ana = world.socket().join(teacher.code, "Ana")
    assert ana.me["points"] == 100 * has_moved
    ana.ok("leave")
    world.wait(59.9)
    assert teacher.state["phase"] == "playing"
    world.wait(0.1)
    assert teacher.state["results"]["ending"] == ("played" if has_finisher else "deserted")


def test_it_waits_neither_for_one_who_is_removed_nor_for_a_finisher_who_leaves(world):
    teacher, ana, ben, cy = race(world, 3)
    finish_deck(ana), finish_deck(ben), answer(cy)
    ben.ok("leave")
    teacher.ok("kick", client_id=cy.client_id)
    assert teacher.state["results"]["ending"] == "played"


@pytest.mark.parametrize("trouble", ["restart", "pause", "wifi"])
def test_it_does_not_end_because_only_finishers_are_connected(world, trouble):
    teacher, ana, ben = race(world, minutes=20)
    finish_deck(ana)
    if trouble == "restart":
        world.restart()
    else:
        if trouble == "pause":
            teacher.ok("pause")
        ana.drop()
        ben.drop()
    world.wait(300)
    ana = world.returning(ana)
    world.wait(300 if trouble == "pause" else 50)
    assert ana.state["phase"] == "playing"
    assert world.returning(ben).turn


def test_its_clock_stands_still_while_the_laptop_sleeps(world):
    _, ana, _ = race(world, minutes=5)
    world.wait(30)
    world.now += 45
    assert ana.state["ends_ms"] == 270_000
    world.wait(270)
    assert ana.state["results"]["ending"] == "time"


def test_a_restart_costs_no_time_no_word_and_no_version(world):
    _, ana, ben = race(world, minutes=1)
    finish_deck(ben)
    world.wait(10)
    ana.ok("letter", letter="z")
    before = ana.state
    world.now += 3600
    world.restart()
    ben = world.returning(ben)
    world.wait(5)
    after = world.returning(ana).state
    assert (after["match"], after["ends_ms"]) == (before["match"], 45_000)
    assert after["version"] > before["version"]


def test_the_clock_waits_while_nobody_is_connected(world):
    teacher, ana = race(world, 1, minutes=1)
    ana.drop()
    world.wait(600)
    assert teacher.state["paused"] == "away"
    assert (world.returning(ana).state["ends_ms"], teacher.state["paused"]) == (60_000, None)


def test_a_team_scores_its_members_average(world):
    teacher, ana, ben, cy = race(world, 3, teams=2)
    answer(ana), answer(ana), answer(cy, strikes=5), answer(ben), answer(ben, strikes=5)
    teacher.ok("finish")
    assert teacher.state["results"]["teams"] == [
        {"team": 2, "rank": 1, "points": 150, "outcome": "win"},
        {"team": 1, "rank": 2, "points": 125, "outcome": "lose"},
    ]
    assert (ana.standing["points"], ana.standing["outcome"]) == (200, "lose")


def test_a_player_sees_five_leaders_and_themselves_once_a_second_at_most(world):
    teacher, *students = race(world, 8)
    world.wait(2)
    last = students[-1]
    for each in (teacher, last):
        each.forget()
    for student in students[:-1]:
        answer(student)
        world.wait(0.25)
    assert (len(teacher.events("standings")), len(last.events("standings"))) == (2, 2)
    world.wait(1)
    assert len(teacher.events("standings")[-1]["standings"]) == 8
    rows = last.events("standings")[-1]["standings"]
    assert [(row["rank"], row["done"]) for row in rows] == [(1, 1)] * 5 + [(8, 0)]
    assert rows == last.state["standings"]
    assert (rows[-1]["client_id"], rows[-1]["total"]) == (last.client_id, 6)


def test_bots_race_too(world):
    teacher, _ = world.classroom(1, ["banana", "bandit"], mode="race")
    bot = teacher.ok("add_bot", level="hard")["client_id"]
    teacher.ok("start", force=True)
    world.wait(30)
    assert [(r["client_id"], r["done"]) for r in teacher.state["standings"]] == [
        (bot, 2),
        ("p2", 0),
    ]


def test_nobody_is_given_a_word_before_their_own_attempt_is_over(world):
    host, ben = world.friends(2, CLUED, mode="race", rounds=500)
    projector = world.socket()
    projector.ok("watch", code=host.code)
    host.ok("start", force=True)
    known = answer(host)["word"]
    finish_deck(ben)
    world.wait(2)
    paths = ["?since=0", "/report.json", "/report.csv", "/words"]
    told = [host.fetch(path).text for path in paths] + [host.events("update"), host.ok("review")]
    assert {word for word in WORDS if word in json.dumps(told)} == {known}
    seen = [projector.events("update"), projector.events("standings"), projector.state]
    seen += [world.web.get(f"{root}/{host.code}").text for root in ("/r", "/api/rooms")]
    seen.append(world.socket().ok("watch", code=host.code))
    assert [word for word in WORDS if word in json.dumps(seen)] == []


def test_the_version_that_a_seat_sees_never_goes_down(world):
    teacher, ana, ben = race(world)
    for _ in range(2):
        finish_deck(ana)
        teacher.ok("rename", client_id=ben.client_id, name=f"Ben {ana.state['version']}")
        teacher.ok("finish")
        teacher.ok("start", force=True)
    versions = [update["state"]["version"] for update in ana.events("update")]
    assert versions == sorted(set(versions))


def test_an_http_racer_polls_their_own_payloads_in_order(world):
    teacher, *_ = race(world, 1)
    script = world.http().join(teacher.code, "Zed")
    version = script.state["version"]
    script.ok("letter", letter="z")
    teacher.ok("pause")
    teacher.ok("resume")
    script.ok("skip")
    kinds = [each["type"] for each in script.poll(f"?since={version}").json["payloads"]]
    assert kinds == [
        "letter",
        "strike",
        "turn_start",
        "paused",
        "resumed",
        "skip",
        "round_end",
    ]


def test_only_hangman_can_be_raced(world):
    (ana,) = world.friends(1, mode="race")
    assert ana.refused("settings", game="ghost") == "invalid"
    ana.ok("settings", game="ghost", mode="turns")
    assert ana.refused("settings", mode="race") == "invalid"


@pytest.mark.parametrize("mode", ["turns", "race"])
def test_no_word_is_repeated_while_another_is_unplayed(world, mode):
    (ana,) = world.friends(1, CLUED, mode=mode, rounds=4, break_seconds=0)
    for _ in range(3):
        ana.ok("ready")
        while ana.match:
            ana.ok("guess", word=word_of(ana))
    played = [each["word"] for each in ana.payloads("round_end")]
    assert set(played[:8]) == set(WORDS)
    assert sorted(played) == sorted(WORDS * 2)


def test_in_a_crowd_one_who_has_just_moved_gets_the_standings_a_second_later(world):
    _, ana, ben, *_ = race(world, 14)
    world.wait(5)
    ana.forget(), ben.forget()
    ana.ok("guess", word=word_of(ana))
    world.wait(0)
    assert [len(each.events("standings")) for each in (ana, ben)] == [0, 1]
    world.wait(10)
    assert [each["standings"][0]["points"] for each in ana.events("standings")] == [100]
