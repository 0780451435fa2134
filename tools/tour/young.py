"""The walk through a lesson with young learners."""

from collections.abc import Iterator

import requests

from tools.tour.guide import FIRST_NAMES, Guide, Seat, Stop, at

WORDS = [
    {"word": "frog", "clue": "It hops and croaks", "picture": "🐸"},
    {"word": "goat", "clue": "It bleats and climbs", "picture": "🐐"},
]
_ANSWER = "(clue, words) => words.find((each) => each.clue === clue.textContent).word"


class YoungWalks(Guide):
    def young(self) -> Iterator[Stop]:
        host = self._young_room({"mode": "race", "ask": "hangman"})
        phone, wall = self._open(f"/r/{host.code}"), self._open(f"/r/{host.code}/screen")
        yield at("young-names", phone, ".names-to-tap")
        phone.get_by_role("button", name="Ben").click()
        yield at("young-lobby", phone, "#ready:visible")
        host.invite("Chloé")
        host.send("start", force=True)
        phone.click(".key[data-key=z]")
        phone.click(".key[data-key=o]")
        yield at("young-board", phone, ".key[data-state=hit]")
        phone.locator(".solve input").fill(phone.locator(".clue:visible").evaluate(_ANSWER, WORDS))
        phone.keyboard.press("Enter")
        yield at("young-solved", phone, "#outcome:visible")
        yield at("young-race-projector", wall, ".goal:visible")
        host.send("finish")
        yield at("young-end", phone, "#results")
        yield at("young-end-projector", wall, "#results")

    def _young_room(self, settings: dict[str, str]) -> Seat:
        """Ben is given more help."""
        key = requests.post(f"{self.url}/api/desks", json={}, timeout=30).json()["key"]
        with requests.Session() as desk:
            desk.headers["Authorization"], classes = f"Bearer {key}", f"{self.url}/api/desk/classes"
            names = FIRST_NAMES.split()[:8]
            class_id = desk.post(classes, json={"name": "Robins", "students": names}).json()["id"]
            ben = desk.put(f"{classes}/{class_id}", json={"young": True}).json()["students"][0]
            desk.put(f"{classes}/{class_id}/students/{ben['id']}/support", json={"more_help": True})
        host, room = Seat(self.url), {"desk": key, "class_id": class_id, "words": WORDS}
        host.send("create", name="The host", role="instructor", settings=settings, **room)
        return host
