"""A server for random play: its clock, its disk and its life are in the test's hands."""

import json
import re
from dataclasses import dataclass, field
from itertools import product

from game.room import updates, view
from game.room.change import SharedWords
from game.storage import format
from game.transport import codec
from game.web.app import build_app
from game.web.config import Config
from game.words.catalog import WordList
from game.words.dictionary import Dictionary
from game.words.entries import Entry
from tests.support.failing_store import FailingStore
from tests.support.guard import guard_closed_rooms
from tests.support.records import assert_memory_is_stored, records_of

WORDS = ("an", "ant", "banana", "band", "bandit", "cat", "catch", "ghost", "gnome", "tab", "table")
# Made up, so that if one turns up in anything that the server sends, it has leaked.
SECRETS = tuple(map("".join, product(["zorv"], "aeiou", "kmt", "aou")))
SECRET = re.compile("zorv[aeiou][kmt][aou]")
_FORMS = ("{}", "{}é", "le {} (m.)", "{}-2", "{}ß", "Да {}")


def secret_entry(stem):
    form = _FORMS[SECRETS.index(stem) % len(_FORMS)]
    return Entry(form.format(stem), f"Rhymes with {form.format(stem)}")


LIBRARY = SharedWords(
    {
        "easy": WordList("easy", "Easy", tuple(map(secret_entry, SECRETS))),
        "known": WordList("known", "Known to bots", tuple(map(Entry, WORDS))),
    },
    Dictionary(WORDS, common=WORDS[::2]),
)


@dataclass(eq=False)
class Person:
    name: str
    over_http: bool = False
    autoload: bool = True
    socket: object = None
    client_id: str | None = None
    token: str | None = None
    typed: set = field(default_factory=set)  # the words that they have guessed


class World:
    def __init__(self, seed):
        self.now, self.seed, self.code = 1_800_000_000.0, seed, None
        self.store = FailingStore(None)
        self.sockets = {}  # each open one, and whose it is
        self.start()

    def start(self):
        """Start a server on the store. Any earlier one is gone, with no goodbye to anyone."""
        self._drop_sockets()
        self.app, self.socketio = build_app(
            Config(rate_limit=0, seed=self.seed),
            self.store,
            LIBRARY,
            clock=lambda: self.now,
            start_task=lambda *task: None,
        )
        self.server = self.app.extensions["wordroom"]
        self.rooms = self.server.rooms
        guard_closed_rooms(self.rooms)
        self.http = self.app.test_client()

    def close(self):
        self._drop_sockets()
        self.store.close()

    @property
    def records(self):
        return records_of(self.store, self.code)

    @property
    def contents(self):
        """The room and its boards, however they are spread over records."""
        return self.records and self.rooms.read(
            self.code, lambda change: format.encode([change.room, change.boards()])
        )

    @property
    def due(self):
        """The earliest deadline, and the key of the room or board that has it."""
        return min((record.due, key) for key, record in self.records.items())

    def look(self, whole=True):
        """The state as the host sees it, or else as anyone does, without disturbing it."""
        assert_memory_is_stored(self.rooms, self.code)

        def read(change):
            return json.loads(codec.encode(view.state(change, _host(change) if whole else None)))

        return self.rooms.read(self.code, read)

    def secret(self):
        return self.rooms.read(self.code, lambda change: change.boards()[0].game.puzzle.entry.word)

    def payloads_since(self, version, whole=True):
        def read(change):
            return updates.since(change, _host(change) if whole else None, version)

        return self.rooms.read(self.code, read)

    def unsent_payloads(self):
        room = self.rooms.read(self.code, lambda change: change.room)
        unsent = room.journal.since(room.journal.announced)
        return [json.loads(payload) for _, _, payload in unsent]

    def connect(self, person):
        """A new tab. An older one stays open, and is still listened to."""
        person.socket = self.socketio.test_client(self.app)
        self.sockets[person.socket] = person

    def disconnect(self, socket):
        person = self.sockets.pop(socket)
        if person.socket is socket:
            person.socket = None
        socket.disconnect()
        del socket.clients[socket.eio_sid]

    def send(self, person, command, data):
        if not person.over_http:
            if not person.socket:
                self.connect(person)
            return person.socket.emit(command, data, callback=True)
        path = "/api/rooms" if command == "create" else f"/api/rooms/{self.code}/{command}"
        return self.http.post(path, json=data, headers=_bearer(person)).json

    def get(self, person, path):
        return self.http.get(path, headers=_bearer(person))

    def take_events(self):
        """What has arrived since the last call: who got it, its name, and its data."""
        events = []
        for socket, person in self.sockets.items():
            events += [(person, event["name"], event["args"][0]) for event in socket.queue]
            socket.queue.clear()
        return events

    def _drop_sockets(self):
        for socket, person in self.sockets.items():
            person.socket = None
            del socket.clients[socket.eio_sid]
        self.sockets = {}


def _host(change):
    return change.room.seats.get(change.room.host)


def _bearer(person):
    return {"Authorization": f"Bearer {person.token}"} if person.token else {}
