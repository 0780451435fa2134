"""What people do in a room: ordinary play, and whatever else comes into their heads."""

from tests.support.random_world import SECRETS, WORDS, Person, secret_entry

SETTINGS = {
    "wordlist": ("easy", "easy", "known"),
    "rounds": (1, 2, 3),
    "max_strikes": (1, 3, 6),
    "accents": ("ignore", "strict"),
    "lives": (1, 2),
    "min_length": (2, 4),
    "turn_seconds": (None, 1, 20),
    "break_seconds": (None, 0, 5),
    "load_seconds": (2, 15),
    "bot_delay_ms": (0, 800),
    "chat": (True, False),
    "game": ("hangman", "ghost"),
    "teams": (0, 0, 1, 2, 3),
}
LEVELS = ("easy", "medium", "hard")
JUNK = (None, True, -1, 1.5, 10**30, "", "é", "7", "x" * 400, [], ["a"], {}, {"word": 3})


def some_settings(rng, count):
    return {name: rng.choice(SETTINGS[name]) for name in rng.sample(list(SETTINGS), count)}


def some_words(rng):
    entries = map(secret_entry, rng.sample(SECRETS, rng.randint(1, 5)))
    return [{"word": entry.word, "clue": entry.clue} for entry in entries]


class People:
    def __init__(self, referee):
        self.referee, self.everyone = referee, []

    @property
    def seated(self):
        return [each for each in self.everyone if each.client_id in self.referee.room.seats]

    @property
    def host(self):
        hosts = (each for each in self.seated if each.client_id == self.referee.state["host"])
        return next(hosts, None)

    def newcomer(self, rng):
        person = Person(f"Pupil {len(self.everyone)}", rng.random() < 0.15, rng.random() < 0.7)
        self.everyone.append(person)
        return person

    def join(self, rng):
        person = self.newcomer(rng)
        fields = {"code": self.referee.world.code, "name": person.name, "autoload": person.autoload}
        return self.referee.send(person, "join", fields)

    def rejoin(self, person):
        if not person.over_http:
            self.referee.world.connect(person)
        self.referee.send(person, "join", {"code": self.referee.world.code, "token": person.token})

    def come_back(self):
        for person in self.seated:
            seat = self.referee.room.seats.get(person.client_id)
            if seat and not seat.connected:
                self.rejoin(person)

    def carry_on(self, rng):
        """One step towards the results, with no `finish`, `reset`, `resolve` or forced start."""
        referee = self.referee
        self.come_back()
        state = referee.state
        if not self.host:
            self.join(rng)
        elif state["phase"] == "loading":
            waiting = [each for each in state["players"] if each["progress"] not in (None, 100)]
            assert waiting, "the room is loading, but waits for nobody"
            person = self._person(rng.choice(waiting))
            referee.send(person, "loading", {"progress": rng.choice((40, 100, 100, 100))})
        elif state["match"]:
            self._play(state["match"], rng)
        else:
            self._get_ready(state, rng)

    def whim(self, rng):
        """Any command at any time, often from the wrong person, and sometimes garbled."""
        anyone = rng.choice(self.seated * 3 + self.everyone)
        person = self.host if self.host and rng.random() < 0.5 else anyone
        commands = {
            "settings": some_settings(rng, rng.randint(1, 2)),
            "words": {"words": some_words(rng)},
            "add_bot": {"level": rng.choice(LEVELS)},
            "ready": {"ready": rng.random() < 0.7},
            "start": {"force": rng.random() < 0.7},
            "loading": rng.choice(({"failed": True}, {"progress": 10})),
            "letter": {"letter": rng.choice("abet"), "turn": rng.choice((None, 1))},
            "guess": {"word": rng.choice(WORDS)},
            "chat": {"text": "hello"},
            "kick": {"client_id": f"p{rng.randint(1, 6)}"},
            "rename": {"client_id": anyone.client_id, "name": rng.choice(("Ana", "Ben"))},
            "door": {"open": rng.random() < 0.7},
            "sync": {"version": rng.randrange(20)},
        }
        plain = "state leave replay reset finish skip resolve next_round pause resume dance"
        command = rng.choice([*commands, *plain.split()])
        fields = commands.get(command, {})
        if fields and rng.random() < 0.15:
            fields[rng.choice(list(fields))] = rng.choice(JUNK)
        if fields.get("letter") != "é":  # the ledger knows a vote only in its plain form
            self.referee.send(person, command, fields)

    def _get_ready(self, state, rng):
        unready = [each for each in state["players"] if not each["ready"]]
        if state["sides_needed"]:
            self._do(self.host, "add_bot", {"level": rng.choice(LEVELS)})
        elif unready:
            for player in unready:
                self._do(self._person(player), "ready", {})
        else:
            assert state["class_room"], "everyone is ready, but the match has not started"
            self._do(self.host, "start", {})

    def _play(self, match, rng):
        referee, turn = self.referee, match["turn"]
        if referee.state["paused"]:
            self._do(self.host, "resume", {})
        elif not turn:
            self._do(self.host, "next_round", {})
        elif movers := self._yet_to_move(turn):
            person = rng.choice(movers)
            command, fields = self._choose_move(person, match, rng)
            reply = referee.send(person, command, fields | {"turn": turn["id"]})
            assert reply["ok"] or reply["error"] == "already_guessed", reply
        else:
            assert not turn["team"], "everyone has voted, but the turn goes on"
            referee.wait(referee.state["settings"]["bot_delay_ms"] / 1000)

    def _yet_to_move(self, turn):
        on_turn = {
            each["client_id"]
            for each in self.referee.state["players"]
            if (each["team"] or each["client_id"]) == (turn["team"] or turn["client_id"])
        }
        on_turn -= self.referee.ledger.votes.keys()
        return [each for each in self.seated if each.client_id in on_turn]

    def _choose_move(self, person, match, rng):
        if "fragment" in match:
            at = len(match["fragment"])
            onward = [w[at] for w in WORDS if w.startswith(match["fragment"]) and len(w) > at]
            return "letter", {"letter": rng.choice([*onward, "e"])}
        answer = self.referee.world.secret()
        chance = rng.random()
        if chance < 0.25:
            word = answer if chance < 0.15 else rng.choice(WORDS)
            person.typed.add(word)
            return "guess", {"word": word}
        if chance < 0.3:
            return "skip", {}
        letters = [char for char in answer.lower() + "jyf" if char in match["alphabet"]]
        return "letter", {"letter": rng.choice(letters)}

    def _person(self, player):
        return next(each for each in self.seated if each.client_id == player["client_id"])

    def _do(self, person, command, fields):
        reply = self.referee.send(person, command, fields)
        assert reply["ok"], (command, reply)
