"""The walks through the home page, the lobby, and both games played in turns."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from playwright.sync_api import Page, Route

from tools.tour.guide import Guide, Seat, Stop, at, take_seat, wake

DIALOGS = {"how-to-play": ".bar [data-opens=how-to-play]", "manage": ".manage", "confirm": "#leave"}


def _vote(students: list[Seat], letters: str) -> None:
    wake(students)
    for student, letter in zip(students, cycle(letters)):
        student.send("letter", letter=letter)


def _in_turn(state: dict[str, Any], *seats: Seat) -> list[Seat]:
    return sorted(seats, key=lambda seat: seat.client_id != state["match"]["turn"]["client_id"])


class TurnWalks(Guide):
    def outside(self) -> Iterator[Stop]:
        page = self._open("/")
        yield at("home", page, ".hero")
        page.goto(f"{self.url}/r/BBBBBB")
        yield at("wrong-code", page, ".error-page")
        page.goto(f"{self.url}/demo")
        for frame in page.locator("iframe").all():
            frame.content_frame.locator("html.is-live #ready").wait_for()
        yield at("demo", page, "#traffic li")

    def lobby(self) -> Iterator[Stop]:
        ana = self._create("Ana")
        ana.invite("Ben").send("ready")
        page = self._open(f"/r/{ana.code}")
        yield at("join", page, "#join")
        take_seat(page, self.url, ana.code, ana.token)
        yield at("lobby", page, "#lobby")
        for name, button in DIALOGS.items():
            page.click(f"{button}:visible")
            yield at(name, page, "dialog[open]")
            page.keyboard.press("Escape")
        held: list[Route] = []
        page.route("**/win.wav", lambda route: held.append(route))
        page.click("#ready")
        yield at("loading", page, "#loaders :text('90%')")
        page.route("**/win.wav", lambda route: route.abort())
        held.pop().abort()
        yield at("load-failed", page, "#load-failures")
        self._page_of(ana)
        yield at("replaced", page, "#notice")
        page.reload()
        page.click("#show-payloads")
        yield at("welcome-back", page, "#old-seats")

    def hangman(self) -> Iterator[Stop]:
        ana = self._create("Ana")
        ben = ana.invite("Ben")
        if ana.send("start", force=True)["match"]["turn"]["client_id"] == ben.client_id:
            ben.send("skip")
        page, bens_page = self._page_of(ana), self._page_of(ben)
        for seat, letter in zip(cycle([ana, ben]), "oiaulp"):
            seat.send("letter", letter=letter)
        ben.send("chat", text="I think I know it!")
        yield at("hangman-turn", page, "[data-key=p][data-state=miss]")
        bens_page.keyboard.press("e")
        yield at("hangman-refused", bens_page, "#toast:not(:empty)")
        ana.send("pause")
        yield at("paused", page, "#pause")
        ana.send("resume")
        ana.send("guess", word=ana.secret())
        yield at("hangman-break", page, "#outcome")
        ana.send("next_round")
        ben.send("skip")
        ana.send("guess", word=ana.secret())
        yield at("hangman-win", page, "[data-outcome=win]")
        yield at("hangman-lose", bens_page, "[data-outcome=lose]")

    def ghost(self) -> Iterator[Stop]:
        ana = self._create("Ana", game="ghost", lives=2, scene="rocket")
        ben = ana.invite("Ben")
        first = ana.send("start", force=True)["match"]["turn"]["client_id"]
        order = [ana, ben] if first == ana.client_id else [ben, ana]
        page = self._page_of(order[0])
        for seat, letter in zip(cycle(order), "ghos"):
            seat.send("letter", letter=letter)
        yield at("ghost-turn", page, ".board .tile:nth-child(5)")
        order[0].send("letter", letter="t")
        yield at("ghost-break", page, "#outcome")
        ana.send("next_round")
        for seat, letter in zip(reversed(order), "qx", strict=True):
            seat.send("letter", letter=letter)
        yield at("ghost-lose", page, "[data-outcome=lose]")

    def classroom(self, size: int = 5) -> Iterator[Stop]:
        host = self._create("The host", "instructor", max_strikes=3, scene="flower")
        desk, wall = self._page_of(host), self._open(f"/r/{host.code}/screen")
        yield at("projector-empty", wall, ".waiting")
        students = self._students(host, size)
        phone = self._page_of(students[0])
        yield at("projector-lobby", wall, f".count:text('{size}')")
        yield at("host-lobby", desk, "#roster")
        yield at("student-lobby", phone, "#roster")
        wake(students)
        held: list[Route] = []
        phone.route("**/win.wav", lambda route: held.append(route))
        host.send("start", force=True)
        yield at("projector-loading", wall, "#loaders :text('90%')")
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
        yield at("projector-break", wall, "#outcome")
        host.send("next_round")
        for letters in ("aaeao", "iiiol", "ooelo"):
            _vote(students, letters)
        phone.wait_for_selector("[data-key=o][data-state=hit]")
        phone.click("#keyboard [data-key=l]")
        voted = len(students) * 2 // 3
        for student in students[1:voted]:
            student.send("letter", letter="l")
        phone.wait_for_selector(f"#turn [data-field=detail]:has-text('{voted}')")
        yield at("student-vote", phone, "[data-state=voted]")
        yield at("host-match", desk, "#tally")
        yield at("projector-match", wall, "#tally")
        wake(students)
        host.send("resolve")
        for letter in "xz":
            students[0].send("letter", letter=letter)
            host.send("resolve")
        yield at("projector-podium", wall, "#podium")
        yield at("host-results", desk, "#missed")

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
        yield at("projector-ghost", wall, ".board .tile:nth-child(4)")
        host.send("pause")
        yield at("projector-paused", wall, "#pause")
        host.send("finish")
        yield at("projector-ghost-ended", wall, "[data-showing=results]")

    def variants(self) -> Iterator[Stop]:
        ana = self._create("Ana", game="ghost", ends="both", challenges=True)
        ben = ana.invite("Ben")
        first, second = _in_turn(ana.send("start", force=True), ana, ben)
        for seat, letter in zip(cycle([first, second]), "xqzj"):
            seat.send("letter", letter=letter, end="left")
        page = self._page_of(first)
        yield at("superghost", page, ".choices")
        first.send("letter", letter="k")
        second.send("challenge")
        yield at("challenge", page, ".answer")
        ana = Seat(self.url)
        ana.send("create", name="Ana", settings={"turn_seconds": self.turn_seconds})
        ben = ana.invite("Ben")
        ana.send("settings", wordlist="players")
        setter, guesser = _in_turn(ana.send("start", force=True), ana, ben)
        yield at("set-word", self._page_of(setter), ".set-word")
        yield at("await-word", self._page_of(guesser), "#turn")
