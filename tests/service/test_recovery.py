from unittest.mock import Mock

import pytest

from game.storage.store import Roll, Write
from tests.support.failing_store import FailingStore
from tests.support.world import spell


@pytest.fixture
def fragile(make_world):
    return make_world(FailingStore(None))


def test_a_restart_keeps_the_match_and_starts_the_turn_again(world):
    players = world.match()
    spell("az", *players)
    world.wait(15)
    before = players[0].state
    world.now += 1
    world.restart()
    world.wait(3600)
    back = [world.returning(player) for player in players]
    after = back[0].state
    assert after["match"]["turn"]["remaining_ms"] == 20_000
    before["match"]["turn"]["remaining_ms"] = 20_000
    assert (after["match"], after["players"]) == (before["match"], before["players"])


def test_a_restart_during_loading_blames_nobody(world):
    teacher, *_ = world.class_match(autoload=False)
    world.restart()
    state = world.returning(teacher).state
    assert (state["phase"], state["load_failures"]) == ("lobby", [])


def test_a_laptop_that_slept_costs_nobody_a_turn(world):
    first, _ = world.match(game="ghost")
    world.now += 3600
    first.forget()
    world.rooms.wake(first.code)
    assert (first.has_turn, first.me["lives"]) == (True, 3)
    assert first.events("update")[0]["state"]["match"]["turn"]["remaining_ms"] == 20_000


def test_a_clock_set_back_does_not_stretch_the_turn(world):
    first, second = world.match()
    world.now -= 3600
    first.ok("sync", version=0)
    for _ in range(20):
        world.wait(1)
        first.ok("sync", version=0)
    assert second.has_turn


def test_while_storage_is_down_nothing_changes_and_nobody_is_told_otherwise(fragile):
    first, second = fragile.match()
    before = first.state
    second.forget()
    fragile.store.full = True
    assert first.refused("letter", letter="a") == "unavailable"
    assert fragile.web.get("/healthz").status_code == 503
    assert (first.state, second.events("update")) == (before, [])
    fragile.store.full = False
    assert fragile.web.get("/healthz").status_code == 200
    assert first.ok("letter", letter="a")


def test_a_turn_that_ran_out_while_storage_was_down_starts_again(fragile):
    first, _ = fragile.match()
    fragile.store.full = True
    fragile.now += 20
    fragile.rooms.wake(first.code)
    fragile.store.full = False
    fragile.now += 0.5
    fragile.rooms.wake(first.code)
    assert (first.has_turn, first.turn["remaining_ms"]) == (True, 20_000)


def test_a_disconnect_while_storage_is_down_is_noted_later(fragile):
    ana, ben = fragile.friends()
    fragile.store.full = True
    ben.drop()
    fragile.store.full = False
    fragile.server.upkeep.catch_up()
    assert not ana.row_of(ben)["connected"]


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b"\x80", b"\x81\xa4code\x05"])
def test_one_damaged_room_does_not_stop_the_others(world, damage):
    (broken,), (sound,) = world.match(1), world.match(1)
    record = world.store.load(broken.code)
    world.store.save({broken.code: record.revision}, {broken.code: Write(damage, record.due)})
    world.restart()
    assert world.returning(sound).ok("letter", letter="a")
    assert world.socket().refused("join", code=broken.code, token=broken.token) == "no_such_room"
    assert world.store.load(broken.code).data == damage
    world.now += 2 * 24 * 3600
    world.restart()
    assert world.store.load(broken.code) is None


def test_a_change_that_loses_a_race_is_applied_again(world, monkeypatch):
    ana, ben = world.friends()
    save = world.store.save

    def save_after_a_rival(seen, writes):
        monkeypatch.undo()
        rival = world.store.load(ana.code)
        assert save(seen, {ana.code: Write(rival.data.replace(b"Ben", b"Bea"), rival.due)})
        return save(seen, writes)

    monkeypatch.setattr(world.store, "save", save_after_a_rival)
    ana.ok("chat", text="hello")
    assert (len(ben.payloads("chat")), ben.name) == (1, "Bea")


def test_a_room_deleted_behind_its_timer_is_forgotten(world):
    (ana,) = world.friends(1)
    version = ana.state["version"]
    ana.ok("sync", version=version)
    world.store.delete(ana.code, world.store.load(ana.code).revision)
    world.store.shared = True  # as if by another process
    world.rooms.wake(ana.code)
    assert ana.refused("sync", version=version) == "not_in_room"


def test_a_room_that_could_not_be_woken_once_is_not_given_up(world, monkeypatch):
    first, _ = world.match()
    monkeypatch.setattr("game.room.timeline.wake_room", lambda change: 1 / 0)
    world.rooms.wake(first.code)
    assert world.rooms.broken == {first.code}
    monkeypatch.undo()
    first.ok("letter", letter="a")
    assert world.rooms.broken == set()


def test_a_lease_found_lapsed_during_a_sweep_still_reseats_the_players(world, monkeypatch):
    world.friends(1)
    upkeep, lapses = world.server.upkeep, []
    present = frozenset({world.rooms.node})
    monkeypatch.setattr(world.store, "renew_lease", lambda node: Roll(present, lapses.pop()))
    monkeypatch.setattr(world.rooms.audience, "disconnect_all", Mock())
    for task, was_absent in [
        (upkeep.renew_lease, True),
        (upkeep.catch_up, True),
        (upkeep.renew_lease, False),
    ]:
        lapses.append(was_absent)
        task()
    assert lapses == []
    assert world.rooms.audience.disconnect_all.call_count == 2
