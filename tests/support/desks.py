"""An instructor at their desk, in a World."""

import re
import zlib
from contextlib import suppress

from game.desk.for_rooms import DesksForRooms
from game.learning.attempts import Attempt
from game.learning.report import Report, Sitting
from game.room.access import new_token
from game.room.admissions import Proof
from game.words.entries import Entry

WORDS = [{"word": "le chat", "clue": "the cat"}, {"word": "le chien", "clue": "the dog"}]


class Teacher:
    def __init__(self, world, address="127.0.0.1", key=None, **fields):
        self.world, self.address, self.key = world, address, key
        self.key = key or self.ok("POST", "s", **fields)["key"]

    def request(self, method, path="", data=None, **fields):
        """The path is what follows /api/desk."""
        return self.world.web.open(
            f"/api/desk{path}",
            method=method,
            headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
            environ_base={"REMOTE_ADDR": self.address},
            **({"json": fields} if fields else {"data": data}),
        )

    def ok(self, method, path="", **fields):
        reply = self.request(method, path, **fields).json
        assert reply["ok"], reply
        return reply

    def refused(self, method, path="", **fields):
        response = self.request(method, path, **fields)
        self.refusal = response.json
        return response.status_code, self.refusal.get("error")

    @property
    def desk(self):
        return self.ok("GET")

    def add_list(self, title="Animals", words=WORDS, **fields):
        return self.ok("POST", "/lists", title=title, words=words, **fields)["id"]

    def add_class(self, *students, name="7B", **fields):
        return Class(
            self, self.ok("POST", "/classes", name=name, students=students, **fields)["id"]
        )

    def export(self):
        return self.request("GET", "/export").data


class Class:
    def __init__(self, teacher, class_id):
        self.teacher, self.id, self.path = teacher, class_id, f"/classes/{class_id}"

    @property
    def book(self):
        """The desks as a room has them."""
        return DesksForRooms(self.teacher.world.app.extensions["desks"].desk_store)

    @property
    def link(self):
        return self.book.link(self.teacher.key, self.id)

    @property
    def roster(self):
        return {row["name"]: row["id"] for row in self.teacher.ok("GET", self.path)["students"]}

    def student_path(self, name):
        return f"{self.path}/students/{self.roster[name]}"

    def attempts(self, query=""):
        rows = self.teacher.ok("GET", f"{self.path}/report.json{query}")["students"]
        return {row["name"]: row["attempts"] for row in rows}

    def progress(self, query=""):
        return self.teacher.ok("GET", f"{self.path}/progress{query}")

    def report(self, report_id, list_id=None, title=None, **played):
        """As a room would make it now. Each student's attempts are "word result wrong…"."""
        now, students, words = self.teacher.world.now, [], {}
        for name, lines in played.items():
            attempts = [
                Attempt(word, result, now + second, wrong)
                for second, (word, result, *wrong) in enumerate(map(str.split, lines))
            ]
            words |= {each.item: Entry(each.item, each.item[::-1]) for each in attempts}
            student_id = self.enrol(name)
            students.append(Sitting(f"seat-{student_id}", name, 1, 10, attempts, student_id))
        self.teacher.world.now += 60
        return Report(report_id, "race", now, list_id, title, "fr", [*words.values()], students)

    def enrol(self, name):
        """The id that a room would be given for this name."""
        admissions, proof = self.book.admissions, Proof(new_token())
        member = admissions.identify(self.link, name, proof)
        return member.student_id or admissions.claim(self.link, member, proof).student_id

    def deliver(self, report_id, **fields):
        self.book.deliver(self.link, self.report(report_id, **fields))


def all_stored(store):
    """Every desk's records, by key."""
    keys = [key for owner in store.owners("desk") for key in (owner, *store.parts(owner))]
    return {key: store.load(key).data for key in keys}


def in_files(folder, text):
    return any(_holds(path.read_bytes(), text) for path in folder.iterdir())


def in_store(store, text):
    return any(_holds(data, text) for data in all_stored(store).values())


def _holds(data, text):
    """As it is, or in any of the compressed pieces in which a desk keeps attempts."""
    pieces = [data]
    for start in re.finditer(b"\x78\x01", data):
        with suppress(zlib.error):
            pieces.append(zlib.decompressobj().decompress(data[start.start() :][: 2**16]))
    return any(text.encode() in piece for piece in pieces)
