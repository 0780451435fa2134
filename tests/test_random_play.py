"""Random play through both games, with everything going wrong that can.

After every command and every wake, the referee checks that no secret shows, points add up,
a refusal changes nothing and no update is lost. Each run ends by playing a match to its results,
so no room can be stuck. For a long run: RANDOM_PLAY_RUNS=100 pytest -s tests/test_random_play.py
"""

import os
import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.support.random_people import LEVELS, SETTINGS, People, some_settings, some_words
from tests.support.random_referee import Referee

RUNS = int(os.environ.get("RANDOM_PLAY_RUNS", "2"))
LONGEST_MATCH = 3000  # steps of ordinary play
DAY = 24 * 60 * 60
seeds = st.integers(0, 2**32)


class RandomPlay(RuleBasedStateMachine):
    """Hypothesis picks seeds, and they pick the steps: its own picks keep few matches alive."""

    def __init__(self, game, teams, guests, reached):
        super().__init__()
        self.game, self.teams, self.guests, self.reached = game, teams, guests, reached
        self.rng, self.world = Random(f"{game} {teams} {guests}"), None

    @initialize(seed=seeds)
    def start_server(self, seed):
        self.rng.seed(self.rng.getrandbits(32) + seed)
        self.referee = Referee(self.rng.randrange(1000), self.reached)
        self.world = self.referee.world
        self.open_room()

    @rule(seed=seeds)
    def play_on(self, seed):
        self.rng.seed(self.rng.getrandbits(32) + seed)
        steps = {
            self.play: 45,
            self.whim: 20,
            self.pass_time: 8,
            self.drop: 6,
            self.come_back: 5,
            self.join: 4,
            self.walk_out: 3,
            self.sit_out_the_turn: 4,
            self.look: 2,
            self.jump_clock: 3,
            self.fill_the_disk: 2,
            self.restart: 1,
        }
        for step in self.rng.choices(list(steps), list(steps.values()), k=10):
            step()
            self.open_room()

    def teardown(self):
        if self.world:
            with closing(self.world):
                if not sys.exception():
                    self.play_to_the_results()

    def open_room(self):
        """Play goes on in a new room when the last has been deleted."""
        if self.referee.state:
            return
        rng, self.people = self.rng, People(self.referee)
        for socket in list(self.world.sockets):
            self.world.disconnect(socket)
        host = self.people.newcomer(rng)
        teams = rng.randint(1, 3) if self.teams else 0
        self.referee.open_room(
            host,
            role=rng.choice(("player", "instructor")),
            settings=some_settings(rng, len(SETTINGS)) | {"game": self.game, "teams": teams},
            words=rng.choice((None, some_words(rng))),
        )
        for _ in range(rng.choice(self.guests)):
            self.join()
        for _ in range(rng.choice((0, 0, 1, 2))):
            self.referee.send(host, "add_bot", {"level": rng.choice(LEVELS)})

    def play(self):
        self.people.carry_on(self.rng)

    def whim(self):
        self.people.whim(self.rng)

    def join(self):
        self.people.join(self.rng)

    def walk_out(self):
        """Most often it is the player on turn who leaves."""
        on_turn = (self._running_turn() or {}).get("client_id")
        seated = self.people.seated
        if leavers := [each for each in seated if each.client_id == on_turn] or seated[1:]:
            self.referee.send(self.rng.choice(leavers), "leave", {})

    def drop(self):
        """One connection goes, or the whole room's."""
        sockets = [s for s, who in self.world.sockets.items() if who is not self.referee.projector]
        self.rng.shuffle(sockets)
        for socket in sockets if self.rng.random() < 0.4 else sockets[:1]:
            self.referee.disconnect(socket)
        if self.rng.random() < 0.5 and not self.world.store.full:
            if self.rng.random() < 0.5:
                self.come_back()
            self.pass_time()

    def come_back(self):
        """Perhaps in a second tab, or by the other transport."""
        person = self.rng.choice(self.people.everyone)
        person.over_http ^= self.rng.random() < 0.2
        self.people.rejoin(person)

    def pass_time(self):
        self.referee.wait(self.rng.choice((0.3, 1, 1, 6, 6, 11, 11, 31, 61, 250, 601)))

    def look(self):
        page = self.rng.choice(("?since=0", "/report.csv"))
        person = self.rng.choice(self.people.everyone)
        self.referee.fetch(person, f"/api/rooms/{self.world.code}{page}")

    def jump_clock(self):
        self.world.now += self.rng.choice((-3600, -30, -5, 5, 30, 3600, DAY))
        self.referee.wake()
        self.sit_out_the_turn()

    def sit_out_the_turn(self):
        self.referee.wait(0)
        turn = self._running_turn()
        if turn and turn["remaining_ms"] is not None:
            self.referee.wait(turn["total_ms"] / 1000 + 3)
            assert (self._running_turn() or {}).get("id") != turn["id"], "the turn never ends"

    def fill_the_disk(self):
        self.world.store.full = True
        for step in self.rng.choices((self.whim, self.whim, self.join, self.drop), k=4):
            step()
        self.world.now += self.rng.choice((0.1, 30))
        self.referee.wake()
        self.world.store.full = False
        self.world.now += 0.25
        self.world.server.upkeep.catch_up()
        self.referee.wake()

    def restart(self):
        before = self.referee.state["match"]
        self.referee.restart(downtime=self.rng.choice((1, 45)))
        if before and self.referee.state:
            self.reached["restart in a match"] += 1
            after = self.referee.state["match"]
            # Seats that play over HTTP stay connected, so their votes may now be all there are.
            if not before["voted"] or (after and self.referee.state["paused"]):
                assert after["round"] == before["round"]
                assert (after["turn"] or {}).get("id") == (before["turn"] or {}).get("id")

    def play_to_the_results(self):
        if not self.people.seated and not self.referee.state["door_open"]:
            return  # everyone has gone, and closed the door behind them
        ended = self.referee.matches_ended
        for _ in range(LONGEST_MATCH):
            self.play()
            if self.referee.matches_ended > ended:
                return
        raise AssertionError(f"the room is stuck: {self.referee.state}")

    def _running_turn(self):
        match = self.referee.state and self.referee.state["match"]
        return match["turn"] if match and not self.referee.state["paused"] else None


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("teams", ["without teams", "with teams"])
@pytest.mark.parametrize("game", ["hangman", "ghost"])
def test_random_play_keeps_every_promise(game, teams, size, caplog):
    reached = Counter()
    guests = range(5) if size == "small" else [13]
    options = settings(
        max_examples=RUNS * (4 if size == "small" else 1),
        stateful_step_count=10,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a seed does not shrink
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(
        lambda: RandomPlay(game, teams == "with teams", guests, reached), settings=options
    )
    print(dict(sorted(reached.items())))

    assert not [record for record in caplog.records if record.exc_info]
    assert reached[f"{game} {teams}"]
    assert reached[f"{game} in a {size} room"]
