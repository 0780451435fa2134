"""A class's rooms and its desk, used at random, against a plain ledger of who answered what."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest

from tests.support.desks import Class, Teacher

WORDS = {"a pet": "kitten", "a fruit": "banana", "a tool": "hammer", "a bird": "falcon"}  # by clue
STEPS = 150


@dataclass
class Line:
    """The ledger's line for one seat in one room."""

    student_id: str
    must_count: bool  # it was live, or signed in, or has the instructor's word
    answers: Counter = field(default_factory=Counter)
    made_up: str | None = None  # the student whom this seat added to the roster

    def give_to(self, student_id):
        if student_id != self.student_id:
            self.student_id, self.made_up = student_id, None


@dataclass
class Room:
    """It has one match, which is known on the desk by its title."""

    title: str
    mode: str
    host: object
    seats: dict = field(default_factory=dict)  # by client id: the last socket that had it


class Term:
    def __init__(self, world, seed):
        self.world, self.luck, self.numbers = world, Random(seed), count()
        self.teacher = Teacher(world)
        self.group = self.teacher.add_class()
        self.names, self.ledger, self.rooms, self.files = {}, {}, [], []
        self.done, self.merged_into = Counter(), set()
        for _ in range(5):
            self.enrol()
        self.open_room()

    def step(self):
        weights = {self.answer: 30, self.join: 14, self.come_back: 4, self.wait: 3, self.export: 3}
        weights |= dict.fromkeys((self.leave, self.remove, self.drop, self.import_, self.move), 2)
        weights |= dict.fromkeys((self.enrol, self.rename, self.rename_in_room, self.pause), 2)
        weights |= dict.fromkeys((self.merge, self.delete, self.discard, self.confirm), 1)
        weights |= dict.fromkeys((self.restart, self.finish, self.open_room, self.walk_in), 1)
        [action] = self.luck.choices(list(weights), list(weights.values()))
        self.done[action.__name__] += bool(action())

    def check(self, group):
        rows = self.sittings(group)
        found = {key: (row["student_id"], row["attempts"]) for key, row in rows.items()}
        played = {key: each for key, each in self.ledger.items() if each.answers}
        assert found == {
            key: (each.student_id, each.answers.total()) for key, each in played.items()
        }
        expected = {name: Counter() for name in self.names.values()}
        for key, entry in played.items():
            assert rows[key]["confirmed"] or not entry.must_count, key
            if rows[key]["confirmed"]:
                expected[self.names[entry.student_id]] += entry.answers
        assert expected == {
            name: {word: cell["tries"] for word, cell in cells.items()}
            for name, cells in group.attempts().items()
        }

    def sittings(self, group):
        rows = group.teacher.ok("GET", f"{group.path}/sittings")["sittings"]
        return {(row["title"], row["id"]): row for row in rows if row["attempts"]}

    def new_name(self):
        return f"Child {next(self.numbers)}"

    def someone(self):
        return self.luck.choice(list(self.names))

    def a_room(self):
        rooms = [room for room in self.rooms if room.host.state["phase"] == "playing"]
        return self.luck.choice(rooms) if rooms else self.open_room()

    def a_seat(self, *, connected=True):
        room = self.a_room()
        seats = [each for each in room.seats.values() if each.socket.is_connected() == connected]
        return room, self.luck.choice(seats) if seats else None

    def a_sitting(self):
        rows = self.sittings(self.group)
        if not rows:
            return None, None
        key = self.luck.choice(sorted(rows))
        return key, f"{self.group.path}/matches/{rows[key]['match']}/sittings/{key[1]}"

    def open_room(self):
        mode, title = self.luck.choice(["race", "practice"]), f"Room {len(self.rooms)}"
        host = self.world.http().create(
            "Ms Oak",
            role="instructor",
            settings={"mode": mode, "ask": "type", "minutes": None, "turn_seconds": None},
            words=[{"word": word, "clue": clue} for clue, word in WORDS.items()],
            title=title,
            desk=self.teacher.key,
            class_id=self.group.id,
        )
        self.rooms.append(room := Room(title, mode, host))
        self.join(room)
        host.ok("start", force=True)
        return room

    def join(self, room=None):
        room, student_id, seat = room or self.a_room(), self.someone(), self.world.socket()
        proof = {"pin": self.pin_of(student_id)} if self.luck.random() < 0.5 else {}
        reply = seat.send(
            "join", code=room.host.code, name=self.names[student_id], autoload=True, **proof
        )
        if not reply["ok"]:
            assert reply["error"] in ("name_taken", "not_allowed"), reply
            return False
        seat.code, seat.token, seat.client_id = room.host.code, reply["token"], reply["client_id"]
        is_sure = room.mode == "race" or bool(proof)
        if proof and room.mode == "race" and seat.client_id not in room.seats:
            for (title, _), line in self.ledger.items():  # what a name alone began now waits
                line.must_count &= (title, line.student_id) != (room.title, student_id)
        entry = self.ledger.setdefault((room.title, seat.client_id), Line(student_id, is_sure))
        assert entry.student_id == student_id, "they were given another student's seat"
        room.seats[seat.client_id] = seat
        return True

    def pin_of(self, student_id):
        rows = self.teacher.ok("GET", f"{self.group.path}/pins")["pins"]
        return next(row["pin"] for row in rows if row["id"] == student_id)

    def walk_in(self):
        """Someone who is not on the roster, and whom their first answer puts there."""
        room, name = self.a_room(), self.new_name()
        room.host.send("resume")
        seat = self.world.socket().join(room.host.code, name)
        line = self.ledger[room.title, seat.client_id] = Line("", must_count=True)
        room.seats[seat.client_id] = seat
        assert self.answer_at(room, seat)
        line.student_id = line.made_up = self.group.roster[name]
        self.names[line.student_id] = name
        return True

    def answer(self):
        room, seat = self.a_seat()
        return seat and self.answer_at(room, seat)

    def answer_at(self, room, seat):
        seat.send("next_round")
        state = seat.send("state").get("state")
        if not (state and state["match"] and state["match"]["turn"]):
            return False
        word = WORDS[state["match"]["clue"]]
        reply = seat.send("guess", word=word) if self.luck.random() < 0.6 else seat.send("skip")
        if reply["ok"]:
            self.ledger[room.title, seat.client_id].answers[word] += 1
        return reply["ok"]

    def leave(self):
        _, seat = self.a_seat()
        return seat and seat.send("leave")["ok"]

    def remove(self):
        room, seat = self.a_seat()
        return seat and room.host.send("kick", client_id=seat.client_id)["ok"]

    def drop(self):
        _, seat = self.a_seat()
        return seat and not seat.drop()

    def come_back(self):
        room, old = self.a_seat(connected=False)
        seat = self.world.socket()
        if not (old and seat.send("join", code=old.code, token=old.token, autoload=True)["ok"]):
            return False
        seat.code, seat.token, seat.client_id = old.code, old.token, old.client_id
        room.seats[seat.client_id] = seat
        return True

    def pause(self):
        host = self.a_room().host
        return host.send("resume")["ok"] or host.send("pause")["ok"]

    def finish(self):
        return self.a_room().host.send("finish")["ok"]

    def wait(self):
        self.world.wait(self.luck.choice([1, 30, 90]))
        return True

    def restart(self):
        earlier = [(room, seat) for room in self.rooms for seat in room.seats.values()]
        self.world.restart()
        for room, old in earlier:
            seat = room.seats[old.client_id] = self.world.socket()
            seat.code, seat.token, seat.client_id = old.code, old.token, old.client_id
            seat.drop()
        return True

    def enrol(self):
        name = self.new_name()
        self.teacher.ok("POST", f"{self.group.path}/students", students=[name])
        self.names[self.group.roster[name]] = name
        return True

    def rename(self):
        student_id, name = self.someone(), self.new_name()
        self.teacher.ok("PUT", f"{self.group.path}/students/{student_id}", name=name)
        self.names[student_id] = name
        return True

    def rename_in_room(self):
        """To another student's name, which says that the seat was theirs, and a new name a slip."""
        (room, seat), student_id = self.a_seat(), self.someone()
        name = self.names[student_id]
        if not (seat and room.host.send("rename", client_id=seat.client_id, name=name)["ok"]):
            return False
        line = self.ledger[room.title, seat.client_id]
        if line.student_id == line.made_up not in (student_id, *self.merged_into):
            self.note_merge(line.student_id, student_id)
        line.give_to(student_id)
        return True

    def merge(self):
        if len(self.names) < 4:
            return False
        going, staying = self.luck.sample(list(self.names), 2)
        self.teacher.ok("POST", f"{self.group.path}/students/{going}/merge", into=staying)
        self.note_merge(going, staying)
        return True

    def note_merge(self, going, staying):
        del self.names[going]
        self.merged_into.add(staying)
        for entry in self.ledger.values():
            entry.student_id = staying if entry.student_id == going else entry.student_id

    def delete(self):
        if len(self.names) < 4:
            return False
        gone = self.someone()
        self.teacher.ok("DELETE", f"{self.group.path}/students/{gone}")
        del self.names[gone]
        self.ledger = {key: each for key, each in self.ledger.items() if each.student_id != gone}
        return True

    def move(self):
        (key, path), student_id = self.a_sitting(), self.someone()
        if key:
            self.teacher.ok("POST", f"{path}/move", student_id=student_id)
            self.ledger[key].give_to(student_id)
            self.ledger[key].must_count = True
        return key

    def discard(self):
        key, path = self.a_sitting()
        if key:
            self.teacher.ok("DELETE", path)
            del self.ledger[key]
        return key

    def confirm(self):
        key, path = self.a_sitting()
        if key:
            self.teacher.ok("POST", f"{path}/confirm")
            self.ledger[key].must_count = True
        return key

    def export(self):
        self.files.append(self.teacher.export())
        return True

    def import_(self):
        return self.files and self.teacher.ok("POST", "/import", data=self.luck.choice(self.files))


@pytest.mark.parametrize("seed", range(6))
def test_the_desk_always_agrees_with_the_ledger(make_world, seed):
    term = Term(make_world(), seed)
    for _ in range(STEPS):
        term.step()
        # Not always, since looking has the desk collect what its rooms have yet to deliver.
        if term.luck.random() < 0.15:
            term.check(term.group)
    term.world.wait(200 * 24 * 3600)
    term.check(term.group)
    assert term.done["answer"] >= 10

    term.export()
    elsewhere = Teacher(make_world())
    for file in term.luck.sample(term.files, len(term.files)):
        elsewhere.ok("POST", "/import", data=file)
    term.check(Class(elsewhere, term.group.id))


def test_correcting_a_newcomer_who_has_been_merged_moves_only_that_seats_work(world):
    term = Term(world, 1)
    term.walk_in()
    (title, client_id), line = list(term.ledger.items())[-1]
    real, other = list(term.names)[:2]
    term.group.deliver("earlier", **{term.names[real]: ["chat knew"]})
    term.teacher.ok("POST", f"{term.group.path}/students/{line.student_id}/merge", into=real)
    host = next(room.host for room in term.rooms if room.title == title)
    host.ok("rename", client_id=client_id, name=term.names[other])
    found = term.group.attempts()
    assert (list(found[term.names[real]]), list(found[term.names[other]])) == (
        ["chat"],
        [*line.answers],
    )
