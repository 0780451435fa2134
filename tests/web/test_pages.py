"""What the server puts in a page before any script runs."""

import io
import re

import pytest
import segno

from game.games import GAMES
from game.paths import STATIC, TEMPLATES
from game.questions.question import Question
from tools.vendor import VENDOR

LAN = ["http://192.168.1.20:4000", "http://10.0.0.7:4000"]


def showing(page):
    """The screens that are not hidden."""
    return sorted(set(re.findall(r'data-screen="(\w+)">', page)))


def join_links(page):
    return re.findall(r'<option value="(http[^"]+)"', page)


def test_a_room_is_rendered_on_the_screen_of_its_phase(world):
    ana, ben = world.friends(2, ["banana"], autoload=False)

    def screens():
        return showing(world.web.get(f"/r/{ana.code}").text)

    assert screens() == ["lobby"]
    ana.ok("start", force=True)
    assert screens() == ["loading"]
    for player in (ana, ben):
        player.ok("loading", progress=100)
    assert screens() == ["playing"]
    ana.ok("finish")
    assert screens() == ["results"]


def test_the_lobby_has_the_roster_and_a_field_for_every_setting(world):
    ana, _ = world.friends(2, max_strikes=9, scene="rocket")
    page = world.web.get(f"/r/{ana.code.lower()}").text
    assert re.findall(r'data-field="name">(\w+)<', page) == ["Ana", "Ben"]
    chosen_by_hand = ana.state["settings"].keys() - {"time_zone"}
    assert sorted(re.findall(r'data-setting="(\w+)"', page)) == sorted(chosen_by_hand)
    assert re.search(r'id="setting-max_strikes"[^>]* min="1" max="10" value="9"', page)
    assert re.search(r'<option value="rocket"[^>]* selected>', page)


@pytest.mark.parametrize("path", ["", "/screen"])
def test_a_match_is_rendered_with_its_blanks_and_names_as_text(world, path):
    ana = world.socket().create("<b>Ana</b>", words=["banana"])
    ana.ok("start")
    ana.ok("letter", letter="n")
    page = world.web.get(f"/r/{ana.code}{path}").text
    board = re.search(r'aria-label="The word">(.*?)</div>', page)[1]
    assert re.findall(r'data-state="\w+">(\w?)<', board) == ["", "", "n", "", "n", ""]
    assert "&lt;b&gt;Ana&lt;/b&gt;" in page
    assert "<b>Ana" not in page
    assert "banana" not in page


@pytest.mark.parametrize("path", ["", "/screen"])
def test_a_class_match_is_rendered_with_only_the_points_that_anyone_may_see(world, path):
    teacher, *students = world.class_match(4, teams=0)
    leader = next(each for each in students if each.has_turn)
    leader.ok("letter", letter="n")
    page = world.web.get(f"/r/{teacher.code}{path}").text
    scoreboard = re.search(r'<ul id="scoreboard".*?</ul>', page, re.DOTALL)[0]
    assert re.findall(r'data-field="name">(\w+)<', scoreboard) == [leader.name]


@pytest.mark.parametrize("path", ["", "/screen"])
def test_a_closed_door_keeps_names_out_of_the_page(world, path):
    teacher, *_ = world.classroom(2)
    teacher.ok("door", open=False)
    response = world.web.get(f"/r/{teacher.code}{path}")
    assert response.status_code == 200
    assert "Ben" not in response.text


@pytest.mark.parametrize(
    ("config", "asked_at", "expected"),
    [
        ({"lan_urls": lambda: LAN}, "http://localhost:4000", LAN),
        ({"lan_urls": lambda: LAN}, LAN[1], LAN[::-1]),
        ({"lan_urls": lambda: LAN}, "http://words.example", ["http://words.example"]),
        ({"public_url": "https://a.example/play"}, "http://localhost", ["https://a.example/play"]),
    ],
)
def test_links_and_qr_codes_hold_addresses_that_phones_can_reach(
    make_world, config, asked_at, expected
):
    world = make_world(**config)
    code = world.friends(1)[0].code
    page = world.web.get(f"/r/{code}/screen", base_url=asked_at).text
    key = world.rooms.read(code, lambda change: change.room.join_key)
    assert join_links(page) == [f"{root}/r/{code}?k={key}" for root in expected]
    assert "Only this computer" not in page

    for position, link in enumerate(join_links(page)):
        drawn = world.web.get(f"/r/{code}/qr.svg?address={position}", base_url=asked_at).text
        wanted = io.BytesIO()
        segno.make_qr(link).save(wanted, kind="svg", border=2)
        assert re.search(r' d="[^"]+"', wanted.getvalue().decode())[0] in drawn
    assert world.web.get(f"/r/{code}/qr.svg?address=9").status_code == 404
    assert world.web.get(f"/r/{code}/qr.svg?address=first").status_code == 400


def test_a_computer_on_no_network_says_that_nobody_else_can_join(world):
    code = world.friends(1)[0].code
    assert "Only this computer" in world.web.get(f"/r/{code}/screen").text


def test_the_short_address_leads_to_the_room(world):
    code = world.friends(1)[0].code
    assert world.web.get(f"/{code.lower()}").location == f"/r/{code}"


@pytest.mark.parametrize("path", ["/r/BBBBBB", "/r/BBBBBB/screen", "/r/<i>", "/nowhere/at/all"])
def test_a_wrong_address_gets_a_page_that_asks_for_a_code(world, path):
    response = world.web.get(path)
    assert response.status_code == 404
    assert "Got a room code?" in response.text


def test_every_link_keeps_the_sub_path(world):
    code = world.friends(1)[0].code
    for path in ("/", "/demo", f"/r/{code}", f"/r/{code}/screen", "/r/BBBBBB"):
        page = world.web.get(path, base_url="http://school.example/play").text
        links = re.findall(r'(?:href|src)="([^"]+)"', page)
        assert len(links) > 5
        assert [link for link in links if not link.startswith("/play/")] == []


@pytest.mark.parametrize("key", GAMES)
def test_only_a_games_own_script_names_it(key):
    naming = [
        path.relative_to(STATIC).as_posix()
        for path in STATIC.glob("js/**/*.js")
        if re.search(rf"""["'/.]{key}\b|\b{key}:""", path.read_text(encoding="utf-8"))
    ]
    # One game's name is also that of a kind of question.
    asking = {"js/host/fallbacks.js", "js/host/options.js", "js/parts/own-board.js"}
    asking |= {"js/host/stakes.js", "js/parts/young.js"}
    assert set(naming) - (asking if key in Question.by_key else set()) <= {f"js/games/{key}.js"}
    assert (STATIC / "js" / "games" / f"{key}.js").exists()


def test_the_trimmed_bootstrap_has_every_class_that_a_page_takes_from_it():
    whole = VENDOR / "bootstrap/bootstrap.min.css"

    def found(pattern, *paths):
        text = " ".join(path.read_text(encoding="utf-8") for path in paths)
        return set(" ".join(re.findall(pattern, text)).split())

    used = found(r'class="([^"]*)"', *TEMPLATES.rglob("*.html"))
    selector = r"\.([a-z][\w-]*)"
    left_out = found(selector, whole) - found(
        selector, STATIC / "generated/bootstrap-subset.ltr.css"
    )
    assert "carousel" in left_out
    assert used & left_out == set(), "add it to tools/vendor.py, and run `make vendor`"
