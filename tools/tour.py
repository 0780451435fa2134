"""A walk through every screen of both games, for screenshots and for the accessibility tests."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice, product
from typing import Any

import requests
from playwright.sync_api import Page, Route

WORDS = [
    {"word": "volcano", "clue": "A mountain that can erupt"},
    {"word": "solar system", "clue": "The Sun and all that goes round it"},
]
FIRST_NAMES = "Ben Chloé Dev Elif Farid Grace Hiro Imani Jonas Kavya Luca Maximiliana Noor Omar Pia"
DIALOGS = {"how-to-play": "How to play", "manage": "Rename or remove", "confirm": "Leave this"}
Stop = tuple[str, Page]


@dataclass
class Seat:
    """A player or host driven over HTTP. A page may show the same seat meanwhile."""

    url: str
    code: str = ""
    token: str = ""
    client_id: str = ""

    def send(self, command: str, **fields: object) -> dict[str, Any]:
        path = "" if command == "create" else f"/{self.code}/{command}"
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"{self.url}/api/rooms{path}"
        reply = requests.post(url, json=fields, headers=headers, timeout=30).json()
        if not reply["ok"]:
            raise RuntimeError(f"{command} was refused: {reply['message']}")
        if "token" in reply:
            self.code, self.token = reply["code"], reply["token"]
            self.client_id = reply["client_id"]
        state: dict[str, Any] = reply["state"]
        return state

    def invite(self, name: str) -> "Seat":
        guest = Seat(self.url, self.code)
        guest.send("join", name=name)
        return guest

    def secret(self) -> str:
        length = len(self.send("state")["match"]["blanks"])
        return next(entry["word"] for entry in WORDS if len(entry["word"]) == length)


def take_seat(page: Page, url: str, code: str, token: str) -> None:
    """Open a room's page in a tab that holds this seat, as after creating it on the home page."""
    page.goto(f"{url}/healthz")
    stored = [f"wordroom.seat.{code}.", json.dumps({"token": token})]
    page.evaluate("([key, seat]) => sessionStorage.setItem(key, seat)", stored)
    page.goto(f"{url}/r/{code}")
    page.wait_for_selector("html.is-live #leave")


def _at(name: str, page: Page, selector: str) -> Stop:
    page.wait_for_selector(f"html.is-live {selector}")
    return name, page


def _wake(seats: list[Seat]) -> None:
    """A seat played over HTTP goes away after a minute's silence, and a stop may take longer."""
    for seat in seats:
        seat.send("state")


def _vote(students: list[Seat], letters: str) -> None:
    _wake(students)
    for student, letter in zip(students, cycle(letters)):
        student.send("letter", letter=letter)


class Tour:
    """Each walk yields a name and a page, at the moment when the page shows that screen."""

    def __init__(self, url: str, new_page: Callable[[], Page], turn_seconds: int = 300) -> None:
        self.url = url
        self.turn_seconds = turn_seconds
        self.new_page = new_page

    def _create(self, name: str, role: str = "player", **settings: object) -> Seat:
        host = Seat(self.url)
        settings |= {"turn_seconds": self.turn_seconds, "break_seconds": None, "load_seconds": 60}
        host.send("create", name=name, role=role, words=WORDS, settings=settings | {"rounds": 2})
        return host

    def _page_of(self, seat: Seat) -> Page:
        page = self.new_page()
        take_seat(page, self.url, seat.code, seat.token)
        return page

    def _open(self, path: str) -> Page:
        page = self.new_page()
        page.goto(self.url + path)
        return page

    def outside(self) -> Iterator[Stop]:
        page = self._open("/")
        yield _at("home", page, ".hero")
        page.goto(f"{self.url}/r/BBBBBB")
        yield _at("wrong-code", page, ".error-page")
        page.goto(f"{self.url}/demo")
        for frame in page.locator("iframe").all():
            frame.content_frame.locator("html.is-live #ready").wait_for()
        yield _at("demo", page, "#traffic li")

    def lobby(self) -> Iterator[Stop]:
        ana = self._create("Ana")
        ana.invite("Ben").send("ready")
        page = self._open(f"/r/{ana.code}")
        yield _at("join", page, "#join")
        take_seat(page, self.url, ana.code, ana.token)
        yield _at("lobby", page, "#lobby")
        for name, button in DIALOGS.items():
            page.get_by_role("button", name=button).click()
            yield _at(name, page, "dialog[open]")
            page.keyboard.press("Escape")
        held: list[Route] = []
        page.route("**/win.wav", lambda route: held.append(route))
        page.click("#ready")
        yield _at("loading", page, "#loaders :text('90%')")
        held.pop().abort()
        yield _at("load-failed", page, "#load-failures")
        self._page_of(ana)
        yield _at("replaced", page, "#notice")
        page.reload()
        page.click("#show-payloads")
        yield _at("welcome-back", page, "#old-seats")

    def hangman(self) -> Iterator[Stop]:
        ana = self._create("Ana")
        ben = ana.invite("Ben")
        if ana.send("start", force=True)["match"]["turn"]["client_id"] == ben.client_id:
            ben.send("skip")
        page, bens_page = self._page_of(ana), self._page_of(ben)
        for seat, letter in zip(cycle([ana, ben]), "oiaulp"):
            seat.send("letter", letter=letter)
        ben.send("chat", text="I think I know it!")
        yield _at("hangman-turn", page, "[data-key=p][data-state=miss]")
        bens_page.keyboard.press("e")
        yield _at("hangman-refused", bens_page, "#toast:not(:empty)")
        ana.send("pause")
        yield _at("paused", page, "#pause")
        ana.send("resume")
        ana.send("guess", word=ana.secret())
        yield _at("hangman-break", page, "#outcome")
        ana.send("next_round")
        ben.send("skip")
        ana.send("guess", word=ana.secret())
        yield _at("hangman-win", page, "[data-outcome=win]")
        yield _at("hangman-lose", bens_page, "[data-outcome=lose]")

    def ghost(self) -> Iterator[Stop]:
        ana = self._create("Ana", game="ghost", lives=2, scene="rocket")
        ben = ana.invite("Ben")
        first = ana.send("start", force=True)["match"]["turn"]["client_id"]
        order = [ana, ben] if first == ana.client_id else [ben, ana]
        page = self._page_of(order[0])
        for seat, letter in zip(cycle(order), "ghos"):
            seat.send("letter", letter=letter)
        yield _at("ghost-turn", page, ".board .tile:nth-child(5)")
        order[0].send("letter", letter="t")
        yield _at("ghost-break", page, "#outcome")
        ana.send("next_round")
        for seat, letter in zip(reversed(order), "qx", strict=True):
            seat.send("letter", letter=letter)
        yield _at("ghost-lose", page, "[data-outcome=lose]")

    def _students(self, host: Seat, size: int) -> list[Seat]:
        names = product(["", *(f" {initial}." for initial in "ABCDEGHJKLMNP")], FIRST_NAMES.split())
        return [host.invite(first + initial) for initial, first in islice(names, size)]

    def classroom(self, size: int = 5) -> Iterator[Stop]:
        host = self._create("The host", "instructor", max_strikes=3, scene="flower")
        desk, wall = self._page_of(host), self._open(f"/r/{host.code}/screen")
        yield _at("projector-empty", wall, ".waiting")
        students = self._students(host, size)
        phone = self._page_of(students[0])
        yield _at("projector-lobby", wall, f".count:text('{size} players')")
        yield _at("host-lobby", desk, "#roster")
        yield _at("student-lobby", phone, "#roster")
        _wake(students)
        held: list[Route] = []
        phone.route("**/win.wav", lambda route: held.append(route))
        host.send("start", force=True)
        yield _at("projector-loading", wall, "#loaders :text('90%')")
        phone.wait_for_selector("#loaders :text('90%')")
        held.pop().continue_()
        phone.wait_for_selector("#match")
        yield from self._lesson(host, students, desk=desk, wall=wall, phone=phone)

    def _lesson(
        self, host: Seat, students: list[Seat], *, desk: Page, wall: Page, phone: Page
    ) -> Iterator[Stop]:
        _vote(students, "aaeao")
        students[2].send("guess", word=host.secret())
        host.send("resolve")
        yield _at("projector-break", wall, "#outcome")
        host.send("next_round")
        for letters in ("aaeao", "iiiol", "ooelo"):
            _vote(students, letters)
        phone.wait_for_selector("[data-key=o][data-state=hit]")
        phone.click("#keyboard [data-key=l]")
        for student in students[1 : len(students) * 2 // 3]:
            student.send("letter", letter="l")
        yield _at("student-vote", phone, "[data-state=voted]")
        yield _at("host-match", desk, "#tally")
        yield _at("projector-match", wall, "#tally")
        _wake(students)
        host.send("resolve")
        for letter in "xz":
            students[0].send("letter", letter=letter)
            host.send("resolve")
        yield _at("projector-podium", wall, "#podium")
        yield _at("host-results", desk, "#missed")

    def class_ghost(self, size: int = 5) -> Iterator[Stop]:
        host = self._create("The host", "instructor", game="ghost", teams=2, scene="gallows")
        students = self._students(host, size)
        state = host.send("start", force=True)
        wall = self._open(f"/r/{host.code}/screen")
        for letters in ("wws", "oao", "rrn"):
            team = state["match"]["turn"]["team"]
            members = {each["client_id"] for each in state["players"] if each["team"] == team}
            _vote([student for student in students if student.client_id in members], letters)
            state = host.send("state")
        yield _at("projector-ghost", wall, ".board .tile:nth-child(4)")
        host.send("pause")
        yield _at("projector-paused", wall, "#pause")
        host.send("finish")
        yield _at("projector-ghost-ended", wall, "[data-showing=results]")


def is_projector(page: Page) -> bool:
    return page.url.endswith("/screen")
