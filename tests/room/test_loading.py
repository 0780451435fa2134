import pytest


def loading(world, count=2, **settings):
    players = world.friends(count, autoload=False, **settings)
    for player in players:
        player.ok("ready")
    return players


def failures(player):
    return [(each["client_id"], each["reason"]) for each in player.payloads("load_failed")]


def test_everyone_sees_progress_and_the_match_starts_at_100(world):
    ana, ben = loading(world)
    ana.ok("loading", progress=100)
    ben.ok("loading", progress=40)
    assert [row["progress"] for row in ana.events("update")[-1]["state"]["players"]] == [100, 40]
    ben.ok("loading", progress=100)
    assert (ana.state["phase"], ana.me["progress"]) == ("playing", None)


def test_a_heartbeat_that_changes_nothing_sends_nothing(world):
    ana, ben = loading(world)
    ana.ok("loading", progress=40)
    ben.forget()
    ana.ok("loading", progress=40)
    assert ben.events("update") == []


def keep_beating(world, player, seconds):
    for _ in range(seconds):
        player.send("loading", progress=50)
        world.wait(1)


@pytest.mark.parametrize(
    ("reason", "mishap"),
    [
        ("disconnected", lambda world, ben: (ben.drop(), world.wait(2))),
        ("disconnected", lambda world, ben: ben.ok("leave")),
        ("failed", lambda world, ben: ben.ok("loading", failed=True)),
        ("stalled", lambda world, ben: world.wait(5)),
        ("timeout", lambda world, ben: keep_beating(world, ben, 15)),
    ],
)
def test_a_failure_is_named_and_leaves_nothing_behind(world, reason, mishap):
    ana, ben = loading(world)
    ana.ok("loading", progress=100)
    mishap(world, ben)
    assert failures(ana) == [(ben.client_id, reason)]
    assert "Ben" in ana.last("load_failed")["message"]
    state = ana.state
    assert (state["phase"], state["locked"], state["match"]) == ("lobby", False, None)
    assert not any(row["ready"] or row["progress"] for row in state["players"])
    world.wait(60)
    assert len(failures(ana)) == 1


def test_a_device_that_missed_the_failure_returns_to_the_lobby(world):
    _, ben = loading(world)
    ben.drop()
    world.wait(2)
    state = world.returning(ben).state
    assert (state["phase"], state["load_failures"][0]["name"]) == ("lobby", "Ben")


def test_start_anyway_deals_in_a_stuck_phone(world):
    ana, ben = world.friends(autoload=False, game="ghost")
    ana.ok("start", force=True)
    ana.ok("loading", progress=100)
    world.wait(5)
    assert (ben.me["in_match"], failures(ana)) == (True, [])


def test_a_student_who_reloads_cannot_stop_a_forced_start(world):
    teacher, ana, ben = world.classroom(2, autoload=False)
    teacher.ok("start", force=True)
    ben.drop()
    ana.ok("loading", progress=100)
    world.wait(2)
    assert not teacher.row_of(ben)["in_match"]
    assert world.returning(ben).me["team"] == 1


def test_a_forced_start_fails_only_with_too_few_sides(world):
    ana, ben = world.friends(autoload=False, game="ghost")
    ana.ok("start", force=True)
    ben.drop()
    world.wait(2)
    assert failures(ana) == [(ben.client_id, "disconnected")]


def test_bots_and_http_seats_are_loaded_at_once(world):
    ana = world.http().create("Ana", autoload=False)
    ana.ok("add_bot", level="easy")
    assert ana.ok("ready")["state"]["phase"] == "playing"
