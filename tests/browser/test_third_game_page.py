"""In the browser, a third game is one template and one script. No shared file changes."""

import shutil
import sys

from playwright.sync_api import expect

from game.paths import STATIC, TEMPLATES
from tests.support.server import ROOT, Server

TEMPLATE = """
{% if part == "card" %}<form class="quick-play"><button>Hunt now</button></form>
{% elif part == "board" %}<p class="possible"></p>{% endif %}
"""
SCRIPT = """
export const readBoard = (match) => match.possible;
export const drawBoard = ($board, { match }) => $board.find(".possible").text(match.possible);
export const keyState = (match, letter) => (match.possible.includes(letter) ? null : "miss");
export const keyMove = (letter) => ["probe", { place: letter.charCodeAt(0) - 96 }];
export const moveTypes = ["probe"];
export const chances = () => ({ used: 0, limit: 1, won: false, label: "", pips: "" });
export const verdict = () => ({ headline: "Found", good: true });
export const recap = (round) => ({ word: round.secret, good: true });
"""
LAUNCHER = """
import sys
from pathlib import Path
sys.path.insert(0, {root!r})
from game import paths
paths.TEMPLATES, paths.STATIC = Path({folder!r}, "templates"), Path({folder!r}, "static")
from game.cli import main
from tests.test_third_game import GAMES, Hunt, Offer, halve
GAMES[Hunt.key] = Offer(Hunt, halve)
main()
"""


def test_a_third_game_is_played_from_the_home_page_to_the_results(device, tmp_path):
    shutil.copytree(TEMPLATES, tmp_path / "templates")
    shutil.copytree(STATIC, tmp_path / "static")
    (tmp_path / "templates/games/hunt.html").write_text(TEMPLATE)
    (tmp_path / "static/js/games/hunt.js").write_text(SCRIPT)
    program = (sys.executable, "-c", LAUNCHER.format(root=str(ROOT), folder=str(tmp_path)))

    with Server(tmp_path / "rooms", program=program) as server:
        ana = device(server.url).open()
        ana.press("Hunt now")
        ana.has_the_turn()
        # Five halvings find any of 26 letters.
        for tries in range(1, 6):
            possible = ana(".possible").inner_text()
            ana.play(possible[len(possible) // 2])
            expect(ana("#log [data-type=probe]")).to_have_count(tries)
            expect(ana("#last-move")).to_have_text("A try")
            if ana("#outcome").is_visible():
                break
        expect(ana.banner).to_have_text("Found")
        ana.press("Finish now")
        ana("#confirm-yes").click()
        expect(ana("#my-stats div")).to_have_text([f"Tries{tries}"])
        expect(ana("#rounds b")).to_have_text(possible[len(possible) // 2])
        ana.page.close()
