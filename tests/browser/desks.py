"""An instructor's desk, set up by a script and read from the page."""

import re

import requests
from playwright.sync_api import expect

from tests.support.clients import HttpClient

HOUSE = {"miroir": "mirror", "chaise": "chair", "jardin": "garden", "porte": "door"}
_WORD_FOR = {clue: word for word, clue in HOUSE.items()}


class Desk:
    def __init__(self, url, key=None):
        self.url = url
        self.key = key or requests.post(f"{url}/api/desks", json={}, timeout=20).json()["key"]

    @classmethod
    def of(cls, device):
        key = device.page.evaluate("JSON.parse(localStorage['wordroom.secret.desk'])")
        return cls(device.url, key)

    def send(self, path="", **body):
        return self._ask("POST" if body else "GET", f"desk{path}", self.key, body or None)

    def words_in(self, code):
        token = self._ask("POST", f"desk/rooms/{code}/host", self.key)["token"]
        return self._ask("GET", f"rooms/{code}/words", token)["words"]

    def _ask(self, method, path, token, body=None):
        url, headers = f"{self.url}/api/{path}", {"Authorization": f"Bearer {token}"}
        return requests.request(method, url, json=body, headers=headers, timeout=20).json()

    def add_list(self, title, words=HOUSE):
        return self.send("/lists", title=title, words=entries(words))["id"]

    def titles(self):
        return sorted(each["title"] for each in self.send()["lists"])

    def open_on(self, device):
        device.open(f"/desk#key={self.key}")
        expect(device("[data-view=overview]")).to_be_visible()
        return device


def entries(words):
    return [{"word": word, "clue": clue} for word, clue in words.items()]


def start_race(url, *names, words=HOUSE, **fields):
    """The host and the students, as scripts, in a race that has begun."""
    settings = {"mode": "race", "minutes": None, "rounds": 500, "break_seconds": None}
    host = HttpClient(url).create(
        "Ms Oak", role="instructor", words=entries(words), settings=settings, **fields
    )
    students = [HttpClient(url).join(host.code, name) for name in names]
    host.ok("start", force=True)
    return host, *students


def answer(student, **mistakes):
    """Play a board of HOUSE to its end. A word in `mistakes` is always spelt so, then given up."""
    for _ in range(len(HOUSE) * 3):
        word = _WORD_FOR[student.wait_for(lambda state: state["match"])["match"]["clue"]]
        student.ok("guess", word=mistakes.get(word, word))
        if word in mistakes:
            student.ok("skip")
        match = student.state["match"]
        if not match or match["finished"]:
            return
        student.ok("next_round")
    raise AssertionError("the board never ended")


def answer_on_page(device, **mistakes):
    """The same, by typing."""
    end = device("#race-finished:visible, #practice-done:visible, #results:visible")
    asking = device("#turn h1:visible").filter(has_text=re.compile("^Word|This one again"))
    next_word = device("#next-round:visible")
    for _ in range(len(HOUSE) * 3):
        expect(asking.or_(end)).to_be_visible()
        if end.count():
            return
        clue = device(".clue:visible").inner_text()
        word = _WORD_FOR[clue]
        device(".solve input").fill(mistakes.get(word, word))
        device.press("Solve")
        if word not in mistakes:
            expect(device(".clue:visible").filter(has_text=clue)).to_have_count(0)
            continue
        expect(device(".wrong-words")).to_contain_text(mistakes[word])
        device.press("Skip")
        expect(next_word.or_(end)).to_be_visible()
        if next_word.count():
            next_word.click()
            expect(next_word).to_have_count(0)
    raise AssertionError("the board never ended")


def grid_of(device):
    """`{student: {word: mark}}`, as the page shows it."""
    expect(device(".grid tbody tr").first).to_be_visible()
    return device(".grid").evaluate(
        """(grid) => {
          const texts = (row, cells) => [...row.querySelectorAll(cells)].map((c) => c.textContent);
          const words = texts(grid.tHead, ".of-word");
          return Object.fromEntries([...grid.tBodies[0].rows].map((row) => [
            row.cells[0].textContent,
            Object.fromEntries(texts(row, ".result-mark").map((mark, i) => [words[i], mark])),
          ]));
        }"""
    )


def list_row(device, title):
    return device("#list-rows > li").filter(has=device.page.get_by_text(title, exact=True))


def choose_for_list(device, title, action):
    device.press(f"More for {title}")
    device("#list-menu").get_by_role("button", name=action).click()


def open_class(device, name):
    device.page.get_by_role("link", name=re.compile(f"^{name}")).click()
    expect(device("#class-name")).to_have_text(name)


def agree(device):
    device("#confirm-yes").click()


def downloaded(device, button):
    with device.page.expect_download() as waiting:
        device.press(button)
    return waiting.value.path()
