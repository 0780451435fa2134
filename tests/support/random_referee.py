"""Runs each step of random play, and checks what must hold after every one."""

from collections import Counter, defaultdict, deque

from msgspec import json

from game.room.access import digest
from tests.support.random_ledger import LEDGERS
from tests.support.random_world import SECRET, Person, World

MOST_WAKES_AT_ONE_INSTANT = 3000  # bots with no delay play a whole match in no time
MAY_BE_GATHERED = {"joined", "left", "away", "back", "ready", "chat"}
COUNTDOWNS = ("remaining_ms", "break_ms")


class Referee:
    def __init__(self, seed, reached):
        self.world, self.reached = World(seed), reached
        self.tokens = {}  # every token handed out, and to whom
        self.revealed = set()
        self.state = self.ledger = None
        self.matches_ended = 0
        self._told = []  # who was told what, since the last check
        self._checked_at = self.world.now

    def open_room(self, host, **fields):
        world = self.world
        world.code = self.state = self.ledger = None
        self.projector = Person("Projector")
        self._roster, self._unsent, self._shown = set(), deque(), None
        reply = world.send(host, "create", {"name": host.name, **fields})
        assert reply["ok"], reply
        world.code = reply["code"]
        self._note_reply(host, "create", reply)
        self._watch()

    def send(self, person, command, data=None):
        world = self.world
        if person.over_http and person.token:
            # Even a refused request renews its seat, so that is got out of the way first.
            self.fetch(person, f"/api/rooms/{world.code}")
        before = world.records
        reply = world.send(person, command, data)
        self.reached[reply.get("error", "ok")] += 1
        self._note_reply(person, command, reply)
        if reply["ok"]:
            self._note_vote(person, command, data)
        else:
            assert reply["error"] != "internal", (command, data)
            assert world.records == before, f"{command} was refused, but changed the room"
            assert not world.take_events(), f"{command} was refused, but sent an update"
        self.check()
        return reply

    def fetch(self, person, path):
        response = self.world.get(person, path)
        assert response.status_code != 500, path
        self._told.append((person, response.text))
        self.check()

    def disconnect(self, socket):
        self.world.disconnect(socket)
        self.check()

    def wait(self, seconds):
        """Let time pass, waking the room when it has asked to be, as its task would."""
        world = self.world
        until, wakes = world.now + seconds, Counter()
        while (records := world.records) and world.due[0] <= until:
            world.now, key = max(world.now, world.due[0]), world.due[1]
            wakes[world.now] += 1
            assert wakes[world.now] < MOST_WAKES_AT_ONE_INSTANT, "the room is in a busy loop"
            self.wake(key)
            assert world.records != records, "the room asked to be woken for nothing"
        world.now = until
        before = world.contents
        self.wake()
        assert world.contents == before, "something was due that the room set no alarm for"

    def wake(self, key=None):
        self.world.rooms.wake(key or self.world.code)
        self.check()

    def restart(self, downtime):
        self.world.now += downtime
        self.world.start()
        if self.world.records:
            self._watch()
        else:
            self.check()

    def check(self):
        events = self.world.take_events()
        self._told += [(person, data) for person, _, data in events]
        if self.world.records:
            earlier = self.state
            self.state = self.world.look()
            self.room = self.world.rooms.read(self.world.code, lambda change: change.room)
            version = earlier["version"] if earlier else 0
            self._follow(self._payloads_since(version))
            self._check_version(earlier)
            self._check_updates(self._payloads_since(version, whole=False), events)
        else:
            self.state = None
        self._check_secrets()

    def _watch(self):
        """Put the projector in the room. Its reply holds what was announced before it came."""
        world, projector = self.world, self.projector
        reply = world.send(projector, "watch", {"code": world.code, "token": projector.token})
        assert reply["ok"], reply
        self._note_reply(projector, "watch", reply)
        world.take_events()
        self._shown = None
        self.check()
        self._shown = reply["state"]
        self._unsent = deque(self.world.unsent_payloads())

    def _note_reply(self, person, command, reply):
        if reply["ok"] and command in ("create", "join", "watch"):
            person.token, person.client_id = reply["token"], reply.get("client_id")
            self.tokens[person.token] = person
        vote = reply.get("vote") or {}
        own_guess = vote.get("text") in person.typed
        self._told.append((person, reply | {"vote": None} if own_guess else reply))

    def _note_vote(self, person, command, data):
        if command in ("letter", "guess", "skip") and self.state["match"]["turn"]["team"]:
            self.ledger.votes[person.client_id] = command, data.get("letter") or data.get("word")

    def _payloads_since(self, version, whole=True):
        polled = self.world.payloads_since(version, whole)
        assert not polled["truncated"]
        return json.decode(json.encode(polled["payloads"]))

    def _follow(self, payloads):
        """The payloads alone must lead to the same roster, board and points as the state has."""
        state = self.state
        for payload in payloads:
            self._read(payload)
        listed = {player["client_id"] for player in state["players"]}
        assert listed == self._roster - ({state["host"]} if state["class_room"] else set())
        assert (state["phase"] == "playing") == bool(state["match"]) == bool(self.ledger)
        if match := state["match"]:
            playing = [player for player in state["players"] if player["in_match"]]
            self.ledger.check_points(playing, match["teams"])
            self.ledger.check_board(match, playing)
            assert bool(match["turn"]) != bool(match["outcome"])
        else:
            assert not any(player["points"] or player["lives"] for player in state["players"])

    def _read(self, payload):
        kind, state = payload["type"], self.state
        self.reached[kind] += 1
        if kind == "joined":
            self._roster.add(payload["client_id"])
        elif kind in ("left", "kicked"):
            self._roster.remove(payload["client_id"])
        elif kind == "match_start":
            self.ledger = LEDGERS[state["settings"]["game"]](state["settings"])
        elif kind == "reset":
            self.ledger = None
        elif kind == "game_over":
            self.ledger.check_results(state["results"])
            self._count_match()
            self.ledger = None
        elif kind == "round_end":
            self.revealed.update(SECRET.findall(payload.get("word", "")))
        if self.ledger:
            self.ledger.read(payload)

    def _count_match(self):
        self.matches_ended += 1
        state, standings = self.state, self.state["results"]["standings"]
        traits = {
            "with teams" if state["results"]["teams"] else "without teams",
            "with bots" if any(each["bot"] for each in standings) else "without bots",
            "in a class" if state["class_room"] else "among friends",
            "in a large room" if len(standings) > 12 else "in a small room",
        }
        if self.ledger.rounds:
            self.reached.update(f"{state['settings']['game']} {trait}" for trait in traits)

    def _check_version(self, earlier):
        set_back_ms, self._checked_at = (self._checked_at - self.world.now) * 1000, self.world.now
        if not earlier:
            return
        assert self.state["version"] >= earlier["version"]
        if self.state["version"] == earlier["version"]:
            assert _same(self.state, earlier, COUNTDOWNS), (
                "the version stood still",
                _differences(self.state, earlier),
            )
            # A clock set back too little to be noticed gives the players just that much longer.
            gained = _countdown(self.state) - _countdown(earlier)
            assert gained <= 0 or abs(gained - set_back_ms) <= 1, "a clock restarted unannounced"

    def _check_updates(self, payloads, events):
        """The projector gets each payload once and in order, and is left with the true state."""
        if not self._shown:
            return
        self._unsent += payloads
        for person, name, data in events:
            self.reached[name] += 1
            if person is self.projector and name == "update":
                assert data["state"]["version"] >= self._shown["version"]
                self._shown = data["state"]
                for payload in data["payloads"]:
                    assert _same(_bare(self._unsent.popleft()), _bare(payload), ("name",))
        large = len(self.state["players"]) > 12
        assert {each["type"] for each in self._unsent} <= (MAY_BE_GATHERED if large else set())
        if self._unsent:
            assert self.world.due[0] <= self.world.now + 1, "an update is held back too long"
        else:
            ignored = (*COUNTDOWNS, "version", "voted", "progress") if large else COUNTDOWNS
            public = self.world.look(whole=False) if self.state["class_room"] else self.state
            assert _same(self._shown, public, ignored), (
                "the last update is out of date",
                _differences(self._shown, public),
            )

    def _check_secrets(self):
        readers = defaultdict(set)
        for person, told in self._told:
            readers[json.encode(told).decode()].add(person)
        hashes = [digest(token) for token in self.tokens]
        for text, people in readers.items():
            assert set(SECRET.findall(text.lower())) <= self.revealed, "a word has leaked"
            owners = [owner for token, owner in self.tokens.items() if token in text]
            assert all(people == {owner} for owner in owners), "a token has leaked"
            assert not any(each in text for each in hashes), "a token's hash has leaked"
        self._told.clear()
        for record in self.world.records.values():
            assert not any(token.encode() in record.data for token in self.tokens)


def _bare(payload):
    """Without its English, which has the names of the moment at which it was sent."""
    words = ("message", "name", "phrase", "slip")
    return {field: value for field, value in payload.items() if field not in words}


def _differences(one, other):
    return {field: (one[field], other[field]) for field in one if one[field] != other[field]}


def _countdown(state):
    match = state["match"]
    return (match and (match["turn"]["remaining_ms"] if match["turn"] else match["break_ms"])) or 0


def _same(one, other, ignored):
    if one == other:
        return True
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return all(_same(one[key], other[key], ignored) for key in one.keys() - ignored)
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return all(_same(*pair, ignored) for pair in zip(one, other, strict=True))
    return False
