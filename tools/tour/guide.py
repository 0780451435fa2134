"""What every walk needs: seats that are played over HTTP, and pages that show them."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import requests
from playwright.sync_api import Page

WORDS = [
    {"word": "volcano", "clue": "A mountain that can erupt"},
    {"word": "solar system", "clue": "The Sun and all that goes round it"},
]
FIRST_NAMES = "Ben Chloé Dev Elif Farid Grace Hiro Imani Jonas Kavya Luca Maximiliana Noor Omar Pia"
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
    page.wait_for_selector("html.is-live .column-main:not([hidden])")


def at(name: str, page: Page, selector: str) -> Stop:
    page.wait_for_selector(f"html.is-live {selector}")
    return name, page


def wake(seats: list[Seat]) -> None:
    """A seat played over HTTP goes away after a minute's silence, and a stop may take longer."""
    for seat in seats:
        seat.send("state")


class Guide:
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

    def _students(self, host: Seat, size: int) -> list[Seat]:
        names = product(["", *(f" {initial}." for initial in "ABCDEGHJKLMNP")], FIRST_NAMES.split())
        return [host.invite(first + initial) for initial, first in islice(names, size)]


def is_projector(page: Page) -> bool:
    return page.url.endswith("/screen")
