"""The walk through each kind of question."""

import math
from collections.abc import Iterator
from random import Random

from playwright.sync_api import Page

from tools.tour.guide import Guide, Seat, Stop, at

WORDS = [
    {"word": "la fenêtre", "clue": "the window", "sentence": "Ouvre la fenêtre.", "picture": "🪟"},
    {"word": "la porte", "clue": "the door", "sentence": "Ferme la porte.", "picture": "🚪"},
    {"word": "le lit", "clue": "the bed", "sentence": "Le chat dort sur le lit.", "picture": "🛏️"},
    {"word": "la chaise", "clue": "the chair", "sentence": "Prends la chaise.", "picture": "🪑"},
]


class QuestionWalks(Guide):
    def _asked(self, ask: str, count: int, mode: str = "practice") -> tuple[Seat, Page]:
        host, settings = Seat(self.url), {"mode": mode, "ask": ask, "break_seconds": None}
        host.send(
            "create", name="The host", role="instructor", settings=settings, words=WORDS[:count]
        )
        ben = host.invite("Ben")
        host.send("start", force=True)
        return ben, self._page_of(ben)

    def stakes(self, size: int = 3) -> Iterator[Stop]:
        host, settings = Seat(self.url), {"mode": "race", "ask": "stakes", "minutes": 3}
        host.send("create", name="The host", role="instructor", settings=settings, words=WORDS)
        students = self._students(host, size)
        phone, wall = self._page_of(students[0]), self._open(f"/r/{host.code}/screen")
        host.send("start", force=True)
        phone.wait_for_selector(".stakes")
        target = host.send("state")["goal"]["target"]
        students[0].send("skip")
        dice = Random(1)
        for name, share in (("building", 0.7), ("built", 0.3)):
            for student in dice.choices(students, k=math.ceil(target * share)):
                match = student.send("state")["match"]
                clue = (match if match["turn"] else student.send("next_round")["match"])["clue"]
                student.send("guess", word=next(w["word"] for w in WORDS if w["clue"] == clue))
            yield at(
                f"stakes-{name}-projector", wall, ".is-whole" if name == "built" else ".stones rect"
            )
        host.send("finish")
        yield at("stakes-end", phone, "#results")
        yield at("stakes-podium", wall, ".race-honours")

    def questions(self) -> Iterator[Stop]:
        yield at("question-study", self._asked("mixed", 1)[1], ".go-on")
        yield at("question-choose", self._asked("choose", 4)[1], ".choice")
        yield at("question-cover", self._asked("cover", 1)[1], ".cover-it")
        yield at("question-stake", self._asked("stakes", 4, "race")[1], ".stakes")
        ben, phone = self._asked("gap", 1)
        yield at("question-gap", phone, ".gap")
        ben.send("guess", word="la fenetre")
        yield at("question-nearly", phone, ".is-second-go")
        ben.send("guess", word="la fenatre")
        yield at("question-missed", phone, ".question .written")
