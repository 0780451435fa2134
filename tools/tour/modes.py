"""The walks through races, practice, tournaments, the list editor and an instructor's desk."""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import Any

import requests

from tools.tour.guide import Guide, Seat, Stop, at, wake

# Easiest first: the further down a word is, the fewer students know it.
HOUSE = {
    "the door": "la porte",
    "the bed": "le lit",
    "the garden": "le jardin",
    "the kitchen": "la cuisine",
    "the chair": "la chaise",
    "the window": "la fenêtre",
    "the mirror": "le miroir",
    "the armchair": "le fauteuil",
}
HOUSE_TITLE = "La maison"
HOUSE_WORDS = [{"word": word, "clue": clue} for clue, word in HOUSE.items()]
RACE = {"mode": "race", "rounds": 500, "minutes": 10, "language": "fr"}


def _asked(student: Seat) -> str:
    return HOUSE[student.send("state")["match"]["clue"]]


def _misspelt(word: str) -> str:
    return word[:-2] + word[-1]


def _race(students: list[Seat], words: range, dice: Random, skill: float = 0.4) -> None:
    """Each student tries a number of words from `words`, and knows the easy ones more often."""
    for student in students:
        knows = (skill + dice.random()) * len(HOUSE)
        board = student.send("state")["match"]
        for _ in range(dice.choice(words)):
            if not board or board["finished"]:
                break
            word = HOUSE[board["clue"]]
            slips = list(HOUSE).index(board["clue"]) + dice.uniform(0, 4) > knows
            if slips:
                student.send("guess", word=_misspelt(word))
            gives_up = slips and dice.random() < 0.5
            state = student.send("skip") if gives_up else student.send("guess", word=word)
            board = state["match"]
            if board and not board["finished"]:
                board = student.send("next_round")["match"]


class ModeWalks(Guide):
    def _host(self, settings: dict[str, Any], **fields: object) -> Seat:
        host = Seat(self.url)
        settings = {"break_seconds": None, "turn_seconds": self.turn_seconds} | settings
        fields = fields or {"title": HOUSE_TITLE, "words": HOUSE_WORDS}
        host.send("create", name="The host", role="instructor", settings=settings, **fields)
        return host

    def _to_desk(self, path: str, key: str = "", **body: object) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        response = requests.post(f"{self.url}/api/{path}", json=body, headers=headers, timeout=30)
        response.raise_for_status()
        reply: dict[str, Any] = response.json()
        return reply

    def new_class(self) -> Iterator[Stop]:
        page = self._open("/")
        page.click("#host-class button")
        yield at("empty-lobby", page, "#class-choice")

    def editor(self) -> Iterator[Stop]:
        host = Seat(self.url)
        host.send("create", name="The host", role="instructor")
        page = self._page_of(host)
        page.click("#own-words")
        lines = [f"{word} - {clue}" for clue, word in HOUSE.items()]
        page.fill("#words-text", "\n".join(["Week 3", *lines[:3], "Week 4", *lines[3:5]]))
        yield at("editor", page, "#words-use:has-text('5')")

    def race(self, size: int = 5) -> Iterator[Stop]:
        host = self._host(RACE)
        students = self._students(host, size)
        ben, others = students[0], students[1:]
        desk, phone = self._page_of(host), self._page_of(ben)
        yield at("race-host-lobby", desk, "#roster")
        yield at("race-student-lobby", phone, "#roster")
        wall = self._open(f"/r/{host.code}/screen")
        wake(students)
        host.send("start", force=True)
        phone.wait_for_selector("#match")
        dice = Random(1)
        _race([ben], range(3, 4), dice, skill=2)
        _race(others, range(1, 9), dice)
        word = _asked(ben)
        for letter in word[:2]:
            ben.send("letter", letter=letter)
        yield at("race-student", phone, "[data-key=l][data-state=hit]")
        yield at("race-projector", wall, "#race-leaders bdi")
        yield at("race-host", desk, "#lanes bdi")
        ben.send("guess", word=_misspelt(word))
        ben.send("skip")
        yield at("race-wrong-guess", phone, ".board .written")
        ben.send("next_round")
        _race([ben], range(24, 25), dice, skill=2)
        yield at("race-finished", phone, "#race-finished")
        _race(others[1:], range(8, 10), dice)
        host.send("finish")
        yield at("race-student-end", phone, "#to-learn li")
        yield at("race-podium", wall, "#podium")
        yield at("race-host-end", desk, ".lead-panel .bar-rows li")
        desk.click(".lead-panel [data-report]")
        yield at("report", desk, "#report-dialog .grid tbody tr")

    def practice(self, size: int = 5) -> Iterator[Stop]:
        host = self._host({"mode": "practice", "rounds": 4, "language": "fr"})
        host.send("start")
        students = self._students(host, size)
        phone = self._page_of(students[0])
        yield at("practice-word", phone, "#keyboard")
        _race(students[1:], range(12, 13), Random(1))
        _race(students[:1], range(4, 5), Random(1), skill=2)
        yield at("practice-done", phone, "#practice-done")
        yield at("practice-host", self._page_of(host), "#students li")
        yield at("practice-projector", self._open(f"/r/{host.code}/screen"), "#practice")

    def tournament(self, size: int = 6) -> Iterator[Stop]:
        host = self._host({"mode": "tournament", "game": "ghost", "lives": 1, "heats": 2})
        students = {student.client_id: student for student in self._students(host, size)}
        tables = host.send("start", force=True)["tournament"]["tables"]
        pairs = [[students[each] for each in table["players"]] for table in tables]
        fragments = cycle(["ghos", "pl", "cats", "wor", "bird", "qu", "tree"])
        for pair, fragment in zip(pairs, fragments, strict=False):
            for seat, letter in zip(cycle(pair), fragment):
                seat.send("letter", letter=letter)
        phone, desk = self._page_of(pairs[0][0]), self._page_of(host)
        yield at("tournament-table", phone, ".at-table")
        wake(list(students.values()))
        pairs[0][0].send("letter", letter="t")
        wall = self._open(f"/r/{host.code}/screen")
        yield at("tournament-projector", wall, "#league bdi")
        yield at("tournament-between", phone, "#table-result")
        yield at("tournament-host", desk, "#tables li")
        host.send("finish")
        yield at("tournament-end", phone, "#my-heats")
        yield at("tournament-podium", wall, "#podium")

    def whiteboard(self) -> Iterator[Stop]:
        host = self._host({"mode": "whiteboard", "teams": 3, "language": "fr"})
        page = self._page_of(host)
        yield at("whiteboard-lobby", page, "#whiteboard")
        host.send("start")
        page.click(".is-mine .key[data-key=l]")
        yield at("whiteboard", page, ".key[data-state=hit]")

    def desk(self, size: int = 5) -> Iterator[Stop]:
        key = self._to_desk("desks")["key"]
        for title, words in {"Les animaux": "chat chien", "Au café": "thé lait sucre"}.items():
            self._to_desk("desk/lists", key, title=title, words=words.split(), language="fr")
        house = self._to_desk(
            "desk/lists", key, title=HOUSE_TITLE, words=HOUSE_WORDS, language="fr"
        )
        self._to_desk("desk/classes", key, name="8A French")
        class_id = self._to_desk("desk/classes", key, name="7B French")["id"]
        host = self._host(RACE, desk=key, list_id=house["id"], class_id=class_id)
        students = self._students(host, size)
        for skill in (0.1, 0.25, 0.4):
            host.send("start", force=True)
            _race(students, range(10, 11), Random(skill), skill)
            if host.send("state")["phase"] == "playing":
                host.send("finish")
        page = self._open(f"/desk#key={key}")
        page.wait_for_selector("#list-rows > li")
        yield "desk", page
        page.get_by_role("link", name="7B French").click()
        page.wait_for_selector(".grid tbody tr")
        yield "desk-progress", page
        page.click("[data-tab-link=students]")
        page.wait_for_selector("#class-roster li")
        yield "desk-students", page
