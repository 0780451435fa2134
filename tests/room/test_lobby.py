import pytest

from tests.support.world import spell


def test_a_setting_reaches_everyone_at_once(world):
    ana, ben = world.friends()
    ben.ok("settings", max_strikes=3, scene="rocket")
    assert ana.events("update")[-1]["state"]["settings"]["max_strikes"] == 3
    assert ana.last("settings")["message"] == "Ben set Strikes: 3; Scene: Rocket"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_strikes", 0),
        ("max_strikes", 11),
        ("max_strikes", "6"),
        ("max_strikes", True),
        ("max_strikes", None),
        ("turn_seconds", 1.5),
        ("clues", 1),
        ("scene", ["rocket"]),
        ("wordlist", "../secrets"),
        ("wordlist", "custom"),
        ("strikes", 3),
    ],
)
def test_one_bad_setting_stops_them_all(world, name, value):
    (ana,) = world.friends(1)
    assert ana.refused("settings", rounds=2, **{name: value}) == "invalid"
    assert ana.message.startswith(f"{name}:")
    assert ana.state["settings"]["rounds"] == 5


def test_the_first_ready_locks_settings_until_a_reset(world):
    ana, ben = world.friends()
    ben.ok("ready")
    ben.ok("ready", ready=False)
    assert ana.refused("settings", rounds=2) == "settings_locked"
    assert ana.refused("words", words=["cat"]) == "settings_locked"
    ben.ok("ready")
    ana.ok("reset")
    assert not ben.me["ready"]
    ben.ok("settings", rounds=2)


def test_only_the_host_may_switch_chat_when_locked(world):
    players = world.match()
    ana, ben = sorted(players, key=lambda player: player.name)
    assert ben.refused("settings", chat=False) == "settings_locked"
    assert ana.refused("settings", chat=False, rounds=2) == "settings_locked"
    ana.ok("settings", chat=False)
    assert ben.refused("chat", text="hello") == "not_allowed"


def test_students_cannot_lock_their_teacher_out(world):
    teacher, ana, _, _ = world.classroom()
    assert (teacher.state["settings"]["teams"], teacher.state["settings"]["chat"]) == (1, False)
    assert ana.refused("settings", rounds=2) == "not_allowed"
    ana.ok("ready")
    teacher.ok("settings", rounds=2)
    assert (teacher.state["locked"], ana.me["ready"]) == (False, False)


def test_friends_start_when_all_who_are_here_are_ready(world):
    ana, ben, cy = world.friends(3)
    ana.ok("ready")
    ben.ok("ready")
    assert ana.state["phase"] == "lobby"
    cy.drop()
    world.wait(2)
    assert ana.state["phase"] == "playing"


def test_a_class_starts_only_on_start(world):
    teacher, ana, ben = world.classroom(2)
    ana.ok("ready")
    assert teacher.refused("start") == "not_ready"
    assert "Ben" in teacher.message
    ben.ok("ready")
    assert teacher.state["phase"] == "lobby"
    assert ana.refused("start") == "not_allowed"
    teacher.ok("start")
    assert [row["name"] for row in teacher.state["players"]] == ["Ana", "Ben"]
    assert teacher.state["phase"] == "playing"


def test_ghost_waits_for_a_second_side(world):
    (ana,) = world.friends(1, game="ghost")
    assert ana.refused("start", force=True) == "too_few_players"
    ana.ok("ready")
    assert (ana.state["phase"], ana.state["sides_needed"]) == ("lobby", 1)
    ana.ok("add_bot", level="easy")
    assert ana.state["phase"] == "playing"


def test_bots_are_ready_and_lock_nothing(world):
    (ana,) = world.friends(1)
    for _ in range(8):
        ana.ok("add_bot", level="easy")
    assert ana.refused("add_bot", level="easy") == "room_full"
    assert not ana.state["locked"]
    assert [row["ready"] for row in ana.state["players"]] == [False] + [True] * 8


def test_three_rematches_each_start_clean(world):
    players = world.match()
    turn_ids = []
    for _ in range(4):
        match = players[0].match
        assert (match["round"], match["guessed"], match["strikes"]) == (1, [], 0)
        assert match["turn"]["remaining_ms"] == 20_000
        turn_ids.append(match["turn"]["id"])
        spell("zban", *players)
        state = players[0].state
        assert (state["phase"], state["locked"], state["match"]) == ("results", False, None)
        assert [(row["points"], row["ready"]) for row in state["players"]] == [(0, False)] * 2
        world.wait(30)
        players[0].ok("ready")
        assert sum(row["points"] for row in players[0].state["results"]["standings"]) == 60
        players[1].ok("ready")
    assert len(set(turn_ids)) == 4


def test_finish_keeps_points_and_drops_the_open_round(world):
    (ana,) = world.match(1)
    ana.ok("letter", letter="a")
    ana.ok("finish")
    assert (ana.standing["points"], ana.state["results"]["rounds"]) == (30, [])
    assert "banana" not in str(ana.events("update"))
    ana.ok("reset")
    assert (ana.state["phase"], ana.state["results"]) == ("lobby", None)


def test_a_break_can_wait_for_next_round(world):
    teacher, ana = world.class_match(1, ["oo", "oo"], break_seconds=None)
    assert teacher.refused("next_round") == "wrong_phase"
    ana.ok("letter", letter="o")
    world.wait(600)
    assert ana.refused("letter", letter="x") == "wrong_phase"
    assert ana.refused("next_round") == "not_allowed"
    teacher.ok("next_round")
    assert ana.match["round"] == 2


def test_missed_words_can_be_replayed_without_losing_the_list(world):
    teacher, ana = world.class_match(1, ["oo", "ee"], max_strikes=1, break_seconds=0)
    spell_as_a_class(ana, "oo")
    assert teacher.state["results"]["missed"] == [{"word": "ee", "clue": None}]
    teacher.ok("replay")
    teacher.ok("start", force=True)
    assert teacher.match["rounds"] == 1
    spell_as_a_class(ana, "e")
    assert teacher.refused("replay") == "wrong_phase"
    teacher.ok("start", force=True)
    assert teacher.match["rounds"] == 2


def spell_as_a_class(only_student, letters):
    for letter in letters:
        only_student.ok("letter", letter=letter)
