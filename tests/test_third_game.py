"""A third game needs no change to the room, the store or the handlers. This one is the proof."""

from dataclasses import dataclass

import pytest
from jinja2 import ChoiceLoader, DictLoader

from game.bots.strategy import Choice
from game.games import GAMES, Offer
from game.payloads import LetterPayload, RoundEndPayload
from game.refusals import invalid
from game.rules.game import Game
from game.rules.moves import Move
from game.rules.setting import Setting
from game.words.letters import LATIN


class HuntEnd(RoundEndPayload, kw_only=True):
    secret: str


@dataclass
class Hunt(Game):
    """Find a secret letter, told each time whether it comes earlier or later."""

    title = "Letter hunt"
    settings = (Setting("hunts", "Letters to find", "number", 2, low=1, high=9),)
    stats = ("tries",)

    secret: str = ""
    possible: str = ""
    found: int = 0
    key: str = "hunt"

    @classmethod
    def begin(cls, table):
        return cls()

    @classmethod
    def read_move(cls, move, settings):
        if move.kind != "letter" or move.text not in list(LATIN):
            raise invalid("letter", "must be a letter from a to z")
        return move

    def start_round(self, table):
        self.secret, self.possible = table.rng.choice(LATIN), LATIN
        return "find the letter"

    def play(self, move, mover, table):
        mover.record("tries")
        played = LetterPayload(client_id=mover.side.client_id, letter=move.text, message="A try")
        if move.text != self.secret:
            later = self.secret > move.text
            same_side = (c for c in self.possible if c != move.text and (c > move.text) == later)
            self.possible = "".join(same_side)
            return [played]
        self.found += 1
        return [played, mover.side.score(1), HuntEnd(secret=self.secret, message="Found")]

    def is_over(self, table):
        return self.found == table.settings["hunts"]

    def view(self, table):
        return {"possible": self.possible}


def halve(level, sight, dictionary, rng):
    possible = sight.board["possible"]
    return Choice(Move("letter", possible[len(possible) // 2]), "It halves what is left.")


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
    assert ana.refused("skip") == "invalid"
    world.restart()
    teacher, ana = world.returning(teacher), world.returning(ana)
    for _ in range(50):
        world.wait(0)
        if match := ana.match:
            ana.ok("letter", letter=match["possible"][0])
    results = teacher.state["results"]
    assert [each["secret"] in LATIN for each in results["rounds"]] == [True] * 3
    assert ana.standing["stats"]["tries"] > 0
    assert "why" in next(move for move in ana.payloads("letter") if move["client_id"] == "p3")


def test_its_settings_and_its_board_appear_in_the_page(world, offer_hunt):
    offer_hunt()
    board = DictLoader({"games/hunt.html": "<p>The hunting ground</p>"})
    world.app.jinja_env.loader = ChoiceLoader([board, world.app.jinja_env.loader])
    (ana,) = world.friends(1, game="hunt")
    ana.ok("ready")
    page = world.web.get(f"/r/{ana.code}").text
    assert "Letters to find" in page
    assert "The hunting ground" in page
