from tests.support.world import spell


def test_turns_go_round_in_joining_order_across_rounds(world):
    players = world.match(3, ["at", "ta"], break_seconds=0)
    spell("atat", *players)
    movers = [payload["client_id"] for payload in players[0].payloads("letter")]
    assert movers == [player.client_id for player in (*players, players[0])]


def test_the_first_turn_goes_to_a_random_side(make_world):
    assert {make_world(seed=seed).match(3)[0].name for seed in range(12)} == {"Ana", "Ben", "Cy"}


def test_a_move_out_of_turn_says_whose_turn_it_is(world):
    first, second = world.match()
    assert second.refused("letter", letter="a") == "not_your_turn"
    assert second.message == f"It is {first.name}'s turn."


def test_a_double_tap_counts_once(world):
    (ana,) = world.match(1)
    turn = ana.turn["id"]
    ana.ok("skip", turn=turn)
    assert ana.refused("skip", turn=turn) == "stale_turn"


def test_a_latecomer_goes_last(world):
    players = world.match()
    late = world.socket().join(players[0].code, "Zed")
    spell("qwxz", *players, late)
    by_id = {player.client_id: player.name for player in (*players, late)}
    order = "".join(by_id[payload["client_id"]][0] for payload in late.payloads("letter"))
    assert order in "ABZABZ"


def test_a_side_that_is_away_for_ten_seconds_is_passed_over(world):
    first, second, third = world.match(3)
    first.drop()
    world.wait(9.9)
    assert second.turn["client_id"] == first.client_id
    world.wait(0.1)
    spell("qwx", second, third)
    assert third.has_turn
    assert third.payloads("timeout") == []


def test_the_turn_moves_on_when_its_player_leaves(world):
    first, second, third = world.match(3)
    first.ok("leave")
    assert second.has_turn
    third.ok("leave")
    assert second.has_turn


def test_the_hosts_pause_stops_the_clock_until_the_host_resumes(world):
    teacher, ana = world.class_match(1)
    world.wait(5)
    teacher.ok("pause")
    world.wait(600)
    assert ana.refused("letter", letter="a") == "wrong_phase"
    assert ana.refused("resume") == "not_allowed"
    ana.drop()
    ana = world.returning(ana)
    assert ana.state["paused"]
    teacher.ok("resume")
    assert ana.turn["remaining_ms"] == 15_000


def test_a_pause_stops_a_break_too(world):
    (ana,) = world.match(1, ["oo", "ooo"])
    ana.ok("letter", letter="o")
    world.wait(2)
    ana.ok("pause")
    world.wait(60)
    ana.ok("resume")
    assert (ana.match["round"], ana.match["break_ms"]) == (1, 3000)


def test_an_empty_match_pauses_until_all_are_back(world):
    first, second = world.match()
    first.drop()
    second.drop()
    world.wait(3600)
    first = world.returning(first)
    assert first.state["paused"] == "away"
    world.returning(second)
    assert (first.state["paused"], first.turn["remaining_ms"]) == (None, 20_000)


def test_or_until_fifteen_seconds_after_the_first_is_back(world):
    first, second = world.match()
    first.drop()
    second.drop()
    first = world.returning(first)
    world.wait(14.9)
    assert first.state["paused"]
    world.wait(0.1)
    assert not first.state["paused"]


def test_a_forgotten_tab_pauses_the_match_and_lets_the_room_sleep(world):
    first, second = world.match(turn_seconds=1)
    world.wait(100)
    assert (len(first.payloads("timeout")), first.state["paused"]) == (10, "idle")
    first.ok("sync", version=0)
    record = world.store.load(first.code)
    first.ok("sync", version=0)
    assert world.store.load(first.code) == record
    assert record.due > world.now + 23 * 3600
    (second if first.state["host"] == first.client_id else first).ok("resume")
    world.wait(5)
    assert not first.state["paused"]


def test_a_silent_outage_costs_one_turn_however_short_the_turns(world):
    teacher, *pages = world.class_match(2, game="ghost", teams=0, turn_seconds=2, break_seconds=1)
    for page in pages:
        page.rejoin(page, page=True)
    for _ in range(19):  # the Wi-Fi is down; the teacher sits at the server itself
        world.wait(1)
        teacher.ok("here")
    for page in pages:
        page.drop()
    assert sorted(row["lives"] for row in teacher.state["players"]) == [2, 3]
    for page in pages:
        world.returning(page)
    assert (teacher.state["paused"], teacher.turn["remaining_ms"]) == (None, 2000)


def test_pages_that_answer_a_timeout_keep_the_clock_running(world):
    (ana,) = world.match(1, turn_seconds=2)
    ana.rejoin(ana, page=True)
    for _ in range(3):
        ana.ok("here")
        world.wait(2)
    assert (len(ana.payloads("timeout")), ana.payloads("paused")) == (3, [])


def test_waking_early_or_twice_is_harmless(world):
    first, _ = world.match()
    version = first.state["version"]
    world.rooms.wake(first.code)
    assert first.state["version"] == version
    world.now += 20
    world.rooms.wake(first.code)
    world.rooms.wake(first.code)
    assert len(first.payloads("timeout")) == 1
