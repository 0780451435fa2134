"""Random lessons of tests, late sittings and marking, among all that test_random_modes.py does."""

from random import Random

import pytest

from tests.support.racing import WORDS
from tests.test_random_modes import RUNS, STEPS, Lesson


class Exams(Lesson):
    def move(self):
        rng, who = self.rng, self.rng.choice([self.host, *self.here])
        fields = {"word": rng.choice(WORDS), "number": rng.randint(0, 4)}
        names = ["guess", "guess", "draft", "skip", "go_to", "next_round", "review", "hand_in"]
        self.send(who, rng.choice(names), **fields)

    def run_the_room(self):
        rng = self.rng
        names = ["accept", "release", "late_sitting", "extra_time", "marking", "practise"]
        if rng.random() < 0.4:
            super().run_the_room()
            return
        fields = {"word": rng.choice(WORDS), "answer": rng.choice(WORDS), "minutes": 1}
        someone = f"p{rng.randint(2, self.joined + 3)}"
        self.send(self.host, rng.choice(names), client_id=someone, **fields)

    def some_settings(self):
        pace = self.rng.choice(["own", "host"])
        return {"mode": "test", "pace": pace, "rounds": 3, "minutes": self.rng.choice([1, None])}


@pytest.mark.parametrize("seed", range(RUNS))
def test_nothing_breaks_and_what_is_in_memory_is_what_is_stored(make_world, caplog, seed):
    lesson = Exams(make_world(seed=seed), Random(f"test {seed}"), "practice")
    for _ in range(STEPS):
        lesson.step()
    assert [record.exc_text for record in caplog.records if record.exc_info] == []
    assert lesson.host.state["report"]
