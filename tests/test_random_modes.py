"""Random lessons that go from mode to mode, with comings, goings, restarts and a leaping clock.

For a long run: RANDOM_PLAY_RUNS=100 pytest tests/test_random_modes.py
"""

import os
from random import Random

import pytest

from tests.support.racing import CLUED, WORDS
from tests.support.records import assert_memory_is_stored, records_of

RUNS = int(os.environ.get("RANDOM_PLAY_RUNS", "2"))
STEPS = 400


class Lesson:
    def __init__(self, world, rng, mode):
        self.world, self.rng, self.versions, self.joined = world, rng, {}, 0
        role = "instructor" if mode == "practice" else rng.choice(["player", "instructor"])
        self.host = world.socket().create("Host", role=role, words=CLUED, settings={"mode": mode})
        self.code, self.here, self.away = self.host.code, [], []
        for _ in range(rng.choice([1, 3, 14])):
            self.join()

    def step(self):
        steps = {self.move: 50, self.wait: 10, self.run_the_room: 10, self.come_or_go: 8}
        steps |= {self.join: 2, self.watch: 3, self.look: 5, self.restart: 0.5, self.leap: 0.5}
        self.rng.choices(list(steps), list(steps.values()))[0]()
        self.check()

    def send(self, who, command, **fields):
        before = self.records()
        reply = who.send(command, **fields)
        assert reply.get("error") != "internal", command
        assert reply["ok"] or self.records() == before, f"{command} was refused, but was stored"
        return reply

    def move(self):
        rng, who = self.rng, self.rng.choice([self.host, *self.here])
        command, fields = rng.choice(
            [
                ("letter", {"letter": rng.choice("aeghlopstxz")}),
                ("guess", {"word": rng.choice(WORDS)}),
                *[(name, {}) for name in ("skip", "next_round", "challenge", "review")],
                ("sync", {"version": 0}),
            ]
        )
        self.send(who, command, **fields)

    def run_the_room(self):
        rng, someone = self.rng, f"p{self.rng.randint(2, self.joined + 3)}"
        if self.host.state["phase"] != "playing":
            self.send(self.host, "reset")
            self.send(self.host, "settings", **self.some_settings())
            self.send(self.host, rng.choice(["add_bot", "replay", "shuffle_teams"]), level="easy")
            self.send(self.host, "start", force=True)
            return
        command = rng.choice(
            ["pause", "resume", "resume", "resume", "resolve", "finish", "reset", "kick", "rename"]
        )
        self.send(self.host, command, client_id=someone, name=f"Name {rng.random():.6f}")
        self.here = [each for each in self.here if not each.events("unseated")]
        assert self.host.fetch("/report.json").status_code == 200

    def some_settings(self):
        rng = self.rng
        mode = rng.choice(
            [self.host.state["settings"]["mode"]] * 5 + ["turns", "race", "tournament"]
        )
        game = rng.choice(["hangman", "ghost"]) if mode in ("turns", "tournament") else "hangman"
        return {
            "mode": mode,
            "game": game,
            "lives": 1,
            "rounds": rng.randint(1, 3),
            "minutes": 1,
            "teams": rng.randint(0, 3),
            "break_seconds": rng.choice([0, 1, None]),
            "turn_seconds": rng.choice([5, None]),
            "challenges": rng.random() < 0.5,
            "heats": rng.choice([None, 2, 50]),
            "max_strikes": 2,
        }

    def join(self):
        self.joined += 1
        self.here.append(self.world.socket().join(self.code, f"Student {self.joined}"))

    def come_or_go(self):
        if self.away and self.rng.random() < 0.5:
            self.come_back(self.away.pop())
        elif self.here:
            who = self.here.pop(self.rng.randrange(len(self.here)))
            if self.rng.random() < 0.2:
                self.send(who, "leave")
            else:
                who.drop()
                self.away.append(who)

    def come_back(self, earlier):
        who = self.world.socket()
        if self.send(who, "join", code=self.code, token=earlier.token)["ok"]:
            who.code, who.token, who.client_id = self.code, earlier.token, earlier.client_id
            self.here.append(who)

    def watch(self):
        boards = [key.partition("/")[2] for key in self.records()]
        who = self.rng.choice([self.host, *self.here])
        self.send(who, "watch", code=self.code, board=self.rng.choice([*boards, None]))

    def look(self):
        """A reload and the projector's page are drawn from whatever state the room is in."""
        for path in ("", "/screen"):
            assert self.world.web.get(f"/r/{self.code}{path}").status_code == 200
        for path in ("", "/report.csv"):
            assert self.rng.choice([self.host, *self.here]).fetch(path).status_code < 500

    def wait(self):
        self.world.wait(self.rng.choice([0.3, 1, 3, 11, 31]))

    def leap(self):
        self.world.now += self.rng.choice([-3600, -5, 5, 3600])
        self.world.rooms.wake(self.code)

    def restart(self):
        self.world.now += self.rng.choice([1, 45])
        self.world.restart()
        self.host, earlier, self.here = self.world.returning(self.host), self.here, []
        for each in earlier:
            self.come_back(each)

    def records(self):
        return records_of(self.world.store, self.code)

    def check(self):
        assert_memory_is_stored(self.world.rooms, self.code)
        for who in [self.host, *self.here]:
            for update in who.events("update"):
                assert update["state"]["version"] >= self.versions.get(who.client_id, 0)
                self.versions[who.client_id] = update["state"]["version"]
            who.forget()


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.parametrize("mode", ["turns", "race", "practice", "tournament"])
def test_nothing_breaks_and_what_is_in_memory_is_what_is_stored(make_world, caplog, mode, seed):
    lesson = Lesson(make_world(seed=seed), Random(f"{mode} {seed}"), mode)
    for _ in range(STEPS):
        lesson.step()
    assert [record.exc_text for record in caplog.records if record.exc_info] == []
    assert lesson.host.state["report"]
