"""A class on a desk, its rooms, and students who join them by name."""

from tests.support.desks import Teacher

WORDS = [{"word": word, "clue": f"clue {number}"} for number, word in enumerate(["cat", "dog"])]


class School:
    def __init__(self, world, *students, **fields):
        self.world, self.teacher = world, Teacher(world)
        self.group = self.teacher.add_class(*students, **fields)

    def room(self, mode="practice", start=True, **fields):
        desk = {"desk": self.teacher.key, "class_id": self.group.id, **fields}
        settings = {"mode": mode, "ask": "type", "break_seconds": 0}
        host = self.world.socket().create(
            "Ms Oak", role="instructor", words=WORDS, settings=settings, **desk
        )
        if start:
            host.ok("start", force=True)
        return host

    def race(self, *names):
        host = self.room("race", start=False)
        racers = [self.join(host, name) for name in names]
        host.ok("start", force=True)
        return host, *racers

    def late_sitting(self):
        """In another room, of a test that Ana has sat."""
        first = self.room("test", start=False)
        ana = self.join(first, "Ana")
        first.ok("start", force=True)
        ana.ok("hand_in")
        self.world.wait(1)
        host = self.room("test", start=False)
        host.ok("late_sitting", test=first.state["test"]["id"])
        return host

    def join(self, host, name, browser=None, **fields):
        player = browser.tab(host.code) if browser else self.world.socket()
        player.reply = player.ok("join", code=host.code, name=name, autoload=True, **fields)
        player.pin = player.reply.get("pin")
        return player

    def refused(self, host, name, **fields):
        return self.world.socket().refused("join", code=host.code, name=name, **fields)

    def ok(self, method, path, **fields):
        return self.teacher.ok(method, self.group.path + path, **fields)

    def path_of(self, player):
        rows = [each for each in self.sittings() if each["id"].endswith(player.client_id)]
        (row,) = [each for each in rows if "-" in each["id"]] or rows  # a late sitting's is longer
        return f"/matches/{row['match']}/sittings/{row['id']}"

    def sittings(self, query=""):
        return self.ok("GET", f"/sittings{query}")["sittings"]

    def pin_of(self, name):
        return next(row["pin"] for row in self.ok("GET", "/pins")["pins"] if row["name"] == name)

    @property
    def counted(self):
        return {name: tries(words) for name, words in self.group.attempts().items() if words}


def tries(by_word):
    return sum(each["tries"] for each in by_word.values())


def again(player):
    """The reply to a join by their token."""
    return player.world.socket().ok("join", code=player.code, token=player.token)


def skip(player, times=1):
    for _ in range(times):
        player.ok("skip")
        player.send("next_round")
    return player


def solve(player):
    player.ok("guess", word=WORDS[int(player.match["clue"].split()[1])]["word"])
    player.send("next_round")
    return player
