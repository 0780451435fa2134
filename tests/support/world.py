"""A whole Wordroom in this process, on a clock that the test moves."""

from game.room.change import SharedWords
from game.storage.sqlite import SqliteStore
from game.web.app import build_app
from game.web.config import Config
from game.words.catalog import WordList
from game.words.dictionary import Dictionary
from game.words.entries import Entry
from tests.support.clients import Client
from tests.support.compiled import CompiledTemplates
from tests.support.guard import guard_closed_rooms

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]
# Small enough to check by eye.
DICTIONARY = ["at", "banana", "band", "bandit", "cat", "cats", "dog", "ghost", "ghoul", "shin"]
LISTS = {"easy": ["apple", "lemon", "melon", "peach", "grape", "mango"], "hard": ["jazz", "lynx"]}
LIBRARY = SharedWords(
    {id_: WordList(id_, id_.title(), tuple(map(Entry, words))) for id_, words in LISTS.items()},
    Dictionary(DICTIONARY, DICTIONARY),
)
_TEMPLATES = CompiledTemplates()


class World:
    def __init__(self, store=None, now=1_800_000_000.0, **config):
        self.now = now
        self.store = store or SqliteStore(None)
        self.config = Config(**{"rate_limit": 0, "seed": 1, **config})
        self.restart()

    def restart(self):
        """A new server on the same store. Sockets of the old one are simply gone."""
        self.app, self.socketio = build_app(
            self.config, self.store, LIBRARY, clock=lambda: self.now, start_task=lambda *task: None
        )
        self.app.jinja_env.bytecode_cache = _TEMPLATES
        self.server = self.app.extensions["wordroom"]
        self.rooms = self.server.rooms
        guard_closed_rooms(self.rooms)
        self.web = self.app.test_client()

    def wait(self, seconds):
        """Let time pass, waking each room when it asked to be woken."""
        end = self.now + seconds
        for _ in range(10_000):
            due = [(self.store.load(key).due, key) for key in self.store.due_by(end)]
            if not due:
                self.now = end
                return
            self.now = max(self.now, min(due)[0])
            self.rooms.wake(min(due)[1])
        raise AssertionError("a room keeps asking to be woken")

    def socket(self):
        return SocketPlayer(self)

    def http(self):
        return HttpPlayer(self)

    def friends(self, count=2, words=None, autoload=True, **settings):
        """A lobby of friends, the host first."""
        host = self.socket().create("Ana", settings=settings, words=words, autoload=autoload)
        return [host, *self.joiners(host.code, count, first=1, autoload=autoload)]

    def classroom(self, count=3, words=None, autoload=True, **settings):
        """The instructor, then the students."""
        teacher = self.socket().create("Ms Oak", role="instructor", settings=settings, words=words)
        return [teacher, *self.joiners(teacher.code, count, autoload=autoload)]

    def joiners(self, code, count, first=0, autoload=True):
        names = [*NAMES, *(f"Student {number}" for number in range(len(NAMES), count))]
        return [self.socket().join(code, name, autoload=autoload) for name in names[first:count]]

    def match(self, count=2, words=("banana",), **settings):
        """Friends in a match, in the order in which they will move."""
        players = self.friends(count, list(words), **settings)
        for player in players:
            player.ok("ready")
        first = [player.client_id for player in players].index(players[0].turn["client_id"])
        return players[first:] + players[:first]

    def class_match(self, count=3, words=("banana",), **settings):
        everyone = self.classroom(count, list(words), **settings)
        everyone[0].ok("start", force=True)
        return everyone

    def returning(self, earlier):
        """The same person on a new socket."""
        player = self.socket()
        player.rejoin(earlier)
        return player


class Player(Client):
    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def fetch(self, path=""):
        return self.world.web.get(f"/api/rooms/{self.code}{path}", headers=self.headers)

    def refused(self, command, **fields):
        reply = self.send(command, **fields)
        assert not reply["ok"], reply
        self.message = reply["message"]
        return reply["error"]

    @property
    def match(self):
        return self.state["match"]

    @property
    def turn(self):
        return self.match["turn"]

    @property
    def has_turn(self):
        return self.turn["client_id"] == self.client_id

    @property
    def me(self):
        return self.row_of(self)

    @property
    def name(self):
        return self.me["name"]

    @property
    def standing(self):
        standings = self.state["results"]["standings"]
        return next(row for row in standings if row["client_id"] == self.client_id)

    def row_of(self, other):
        return next(row for row in self.state["players"] if row["client_id"] == other.client_id)


class SocketPlayer(Player):
    def __init__(self, world):
        self.world = world
        self.socket = world.socketio.test_client(world.app)
        self._events = []

    def send(self, command, **fields):
        return self.socket.emit(command, fields, callback=True)

    def events(self, name):
        self._events += self.socket.get_received()
        return [event["args"][0] for event in self._events if event["name"] == name]

    def payloads(self, kind=None):
        sent = [payload for update in self.events("update") for payload in update["payloads"]]
        return [payload for payload in sent if kind in (None, payload["type"])]

    def last(self, kind):
        return self.payloads(kind)[-1]

    def forget(self):
        self.socket.get_received()
        self._events = []

    def drop(self):
        self.socket.disconnect()


class HttpPlayer(Player):
    def __init__(self, world):
        self.world = world

    def send(self, command, **fields):
        path = "" if command == "create" else f"/{fields.pop('code', self.code)}/{command}"
        response = self.world.web.post(f"/api/rooms{path}", json=fields, headers=self.headers)
        self.status = response.status_code
        return response.json

    poll = Player.fetch


def spell(letters, *players):
    """Play these letters, each by whoever has the turn."""
    for letter in letters:
        next(player for player in players if player.has_turn).ok("letter", letter=letter)
