"""A third game needs no change to the room, the store or the handlers. This one is the proof."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Annotated

import pytest
from jinja2 import ChoiceLoader, DictLoader
from msgspec import Meta

from game.bots.strategy import Choice
from game.games import GAMES, Offer
from game.payloads import MovePayload, RoundEndPayload
from game.phrases import phrase
from game.rules.game import Game, Opening, Outcome
from game.rules.moves import Move, MoveFields
from game.rules.setting import Setting
from game.words.letters import LATIN


class HuntEnd(RoundEndPayload, kw_only=True):
    secret: str


class ProbeFields(MoveFields):
    place: Annotated[int, Meta(ge=1, le=26)]

    def move(self, kind):
        return Move(kind, LATIN[self.place - 1])


@dataclass
class Hunt(Game):
    """Find a secret letter, told each time whether it comes earlier or later."""

    title = "Letter hunt"
    settings = (Setting("hunts", "Letters to find", "number", 2, low=1, high=9),)
    stats = ("tries",)
    moves = MappingProxyType({"probe": ProbeFields})

    secret: str = ""
    possible: str = ""
    found: int = 0
    key: str = "hunt"

    @classmethod
    def begin(cls, context):
        return cls()

    @classmethod
    def read_move(cls, move, settings):
        return move

    def start_round(self, context):
        self.secret, self.possible = context.rng.choice(LATIN), LATIN
        return Opening(phrase("find the letter"))

    def play(self, move, mover, context):
        mover.record("tries")
        played = MovePayload(type="probe", **mover.signature, phrase=phrase("A try"))
        if move.text != self.secret:
            later = self.secret > move.text
            same_side = (c for c in self.possible if c != move.text and (c > move.text) == later)
            self.possible = "".join(same_side)
            return Outcome([played])
        self.found += 1
        ending = HuntEnd(secret=self.secret, phrase=phrase("Found"))
        return Outcome([played, mover.side.score(1), ending], ending)

    def is_over(self, context):
        return self.found == context.settings["hunts"]

    def view(self, context):
        return {"possible": self.possible}


def halve(level, sight, dictionary, rng):
    possible = sight.board["possible"]
    return Choice(Move("probe", possible[len(possible) // 2]), phrase("It halves what is left."))


@pytest.fixture
def offer_hunt(monkeypatch):
    return lambda: monkeypatch.setitem(GAMES, Hunt.key, Offer(Hunt, halve))


@pytest.mark.parametrize("teams", [0, 1])
def test_it_is_played_stored_and_ranked_like_the_others(world, offer_hunt, teams):
    teacher, ana = world.classroom(1, teams=teams, break_seconds=0, bot_delay_ms=0)
    offer_hunt()  # to a server that already has rooms
    world.restart()
    teacher, ana = world.returning(teacher), world.returning(ana)
    assert teacher.refused("settings", hunts=10) == "invalid"
    teacher.ok("settings", game="hunt", hunts=3)
    teacher.ok("add_bot", level="hard")
    teacher.ok("start", force=True)
    assert ana.refused("skip") == ana.refused("probe", place=27) == "invalid"
    world.restart()
    teacher, ana = world.returning(teacher), world.returning(ana)
    for _ in range(50):
        world.wait(0)
        if match := ana.match:
            ana.ok("probe", place=LATIN.index(match["possible"][0]) + 1)
    results = teacher.state["results"]
    assert [each["secret"] in LATIN for each in results["rounds"]] == [True] * 3
    assert ana.standing["stats"]["tries"] > 0
    assert "why" in next(move for move in ana.payloads("probe") if move["client_id"] == "p3")


def test_its_settings_and_its_board_appear_in_the_page(world, offer_hunt):
    offer_hunt()
    board = DictLoader({"games/hunt.html": "<p>The hunting ground</p>"})
    world.app.jinja_env.loader = ChoiceLoader([board, world.app.jinja_env.loader])
    (ana,) = world.friends(1, game="hunt")
    ana.ok("ready")
    page = world.web.get(f"/r/{ana.code}").text
    assert "Letters to find" in page
    assert "The hunting ground" in page
