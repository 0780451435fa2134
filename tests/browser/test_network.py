"""Pages on bad networks, behind proxies, and across a server's crash."""

import re
import shutil
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from game.web.catalogues import LANGUAGES
from tests.browser.devices import PHONE, in_turn_order, new_room, solo_match
from tests.browser.wire import Wire
from tests.support.nginx import Nginx
from tests.support.server import Server

SERVER_DOWN = "ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_INCOMPLETE|WebSocket connection"
REFUSAL = "setTimeout(() => this.onerror(new Event('error')))"


def block_websockets(device, answer):
    device.page.add_init_script(
        f"WebSocket = class {{ constructor() {{ {answer} }} close() {{}} }}"
    )


def play_a_quick_game(player):
    player.open().press("Play Hangman now")
    player.play("e")
    expect(player("#last-move")).to_contain_text("guessed e")
    expect(player("#scene > svg")).to_be_visible()


def test_open_pages_carry_on_by_themselves_after_a_crash(device, tmp_path):
    with Server(tmp_path) as server:
        host = new_room(server.url)
        ana, ben, wall = (device(server.url).tolerate(SERVER_DOWN) for _ in range(3))
        ana.sit(host)
        ben.join(host.code, "Ben")
        wall.open(f"/r/{host.code}/screen")
        ana.press("Start anyway")
        first, second = in_turn_order(ana, ben)
        first.play("a")
        wall.shows_word("_a_a_a")
        host.ok("door", open=False)

        server.kill()
        expect(ben("#connection")).to_contain_text("Reconnecting")
        server.start()
        for each in (ana, ben, wall):
            expect(each("#connection")).to_be_empty()
        second.play("n")
        wall.shows_word("_anana")
        expect(first(".turn-score")).to_have_text("30 points")


def test_a_page_shows_the_true_state_after_the_store_is_rolled_back(device, tmp_path):
    with Server(tmp_path / "now") as server:
        ana = device(server.url).tolerate(SERVER_DOWN)
        solo_match(ana, "banana")
        shutil.copytree(tmp_path / "now", tmp_path / "backup")
        ana.play("a")
        ana.shows_word("_a_a_a")
        server.kill()
        shutil.rmtree(tmp_path / "now")
        shutil.copytree(tmp_path / "backup", tmp_path / "now")
        server.start()
        ana.shows_word("______")
        ana.play("n")
        ana.shows_word("__n_n_")


def test_a_lost_update_is_noticed_within_ten_seconds(device):
    ana = device()
    wire = Wire(ana)
    ana.page.clock.install()
    host = solo_match(ana, "banana")
    ana.page.clock.pause_at(ana.page.evaluate("Date.now()") / 1000 + 5)
    # The jump may have set off a sync. Commands are answered in order, so this waits it out.
    ana.play("n")
    ana.shows_word("__n_n_")
    wire.loses = lambda message: message.startswith('42["update"')
    syncs = len(wire.commands("sync"))
    host.ok("letter", letter="a")
    for _ in range(10):
        if len(wire.commands("sync")) == syncs:
            ana.page.clock.run_for(1000)
    ana.shows_word("_anana")


def test_a_connection_that_goes_silent_is_shown_and_replaced(device):
    ana = device()
    wire = Wire(ana)
    ana.page.clock.install()
    solo_match(ana, "banana")
    wire.loses = lambda message: True
    ana.page.clock.run_for(13_000)
    expect(ana("#connection")).to_contain_text("Reconnecting")
    wire.loses = lambda message: False
    ana.page.clock.run_for(12_000)
    expect(ana("#connection")).to_be_empty()
    ana.play("a")
    ana.shows_word("_a_a_a")


def test_a_double_tap_counts_once_and_a_move_made_offline_is_never_sent(device, axe):
    ana = device()
    wire = Wire(ana)
    host = solo_match(ana, "banana")
    turn = host.state["match"]["turn"]["id"]
    ana.button("Skip").dblclick()
    expect(ana("#last-move")).to_contain_text("skipped")

    wire.cut()
    expect(ana("#connection")).to_contain_text("Reconnecting")
    ana.key("z").click()
    expect(ana("#toast")).to_contain_text("can’t be reached")
    assert axe(ana.page) == []
    wire.mend()
    expect(ana("#connection")).to_be_empty()
    ana.play("a")
    ana.shows_word("_a_a_a")
    assert {fields["turn"] for fields in wire.commands("skip")} == {turn}
    assert [fields["letter"] for fields in wire.commands("letter")] == ["a"]


def test_the_countdown_is_right_on_a_device_whose_clock_is_wrong(device):
    ana = device()
    ana.page.clock.set_system_time(datetime.now() + timedelta(minutes=10))
    host = solo_match(ana, turn_seconds=300)
    shown = ana("#countdown").inner_text()
    expect(ana("#countdown")).not_to_have_text(shown)
    assert 240 < int(ana("#countdown").inner_text()) < int(shown) <= 300

    left = host.ok("pause")["state"]["match"]["turn"]["remaining_ms"]
    expect(ana("#countdown")).to_have_text(str(-(-left // 1000)))


@pytest.mark.parametrize("firewall", [REFUSAL, ""], ids=["refuses them", "lets them hang"])
def test_the_game_works_by_polling_where_websockets_are_blocked(device, firewall):
    ana = device()
    block_websockets(ana, firewall)
    with ana.page.expect_request(lambda request: '"letter"' in (request.post_data or "")) as sent:
        play_a_quick_game(ana)
    assert "transport=polling" in sent.value.url


def test_the_game_works_behind_tls_at_a_sub_path(device, server, tmp_path):
    with Nginx(tmp_path, server) as proxy:
        ana = device(proxy.url, ignore_https_errors=True)
        with ana.page.expect_websocket() as opened:
            play_a_quick_game(ana)
        assert opened.value.url.startswith(f"wss://127.0.0.1:{proxy.port}/wordroom/socket.io/")
        ana.open("/demo")
        expect(ana.page.frame_locator("[name=Ben]").locator("#lobby h1")).to_contain_text("Ben")
        ana.page.close()


def test_everything_works_over_plain_http_on_a_lan(device, server):
    url = f"http://classroom.test:{server.port}"
    ana = device(url).create("Ana")
    assert ana.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    expect(ana(".short-address")).to_have_text(f"classroom.test:{server.port}/{ana.code}")
    ana.press("Copy link")
    expect(ana("#toast")).to_contain_text("Copied")
    ana("#command").press("ControlOrMeta+v")
    expect(ana("#command")).to_have_value(re.compile(rf"^{url}/r/{ana.code}\?k=\S+$"))

    ben = device(url, **PHONE).open(f"/{ana.code.lower()}").join(ana.code, "Ben")
    ana.press("Start anyway")
    in_turn_order(ana, ben)[0].play("e")
    expect(ben("#last-move")).to_contain_text("guessed e")


def test_a_connection_that_never_opens_says_so(device, server):
    ben = device().tolerate(SERVER_DOWN)
    block_websockets(ben, REFUSAL)
    ben.page.route(re.compile("transport=polling"), lambda route: route.abort("connectionrefused"))
    ben.open(f"/r/{new_room(server.url).code}")
    expect(ben("#connection")).to_contain_text("Can’t reach the game")


@pytest.mark.parametrize("in_match", [False, True])
def test_a_page_whose_script_never_arrives_says_so(device, server, axe, in_match):
    host = new_room(server.url)
    if in_match:
        host.ok("start", force=True)
    ben = device().tolerate("connection.js")
    ben.page.route("**/connection.js", lambda route: route.abort())
    ben.page.goto(f"{server.url}/r/{host.code}")
    ben(".stalled").evaluate("(notice) => notice.getAnimations().forEach((wait) => wait.finish())")
    expect(ben(".stalled")).to_be_visible()
    assert axe(ben.page) == []
    expect(ben("#scoreboard" if in_match else "#roster")).to_contain_text("Ana")


@pytest.mark.parametrize(
    ("language", "role"), [("ar", "player"), *((language, "instructor") for language in LANGUAGES)]
)
def test_a_students_first_page_is_small_local_and_cached(device, server, language, role):
    code = new_room(server.url, role=role).code
    ben = device(**PHONE, locale=language)
    requests = []
    ben.page.on("request", lambda request: requests.append(request))
    ben.join(code, "Ben").page.wait_for_load_state("networkidle")

    assert all(request.url.startswith((server.url, "data:")) for request in requests)
    sizes = [request.sizes() for request in requests if request.url.startswith(server.url)]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 50_000 < total < 200_000

    ben.open(f"/r/{code}")
    fetched = ben.page.evaluate("performance.getEntriesByType('resource').map((r) => r.toJSON())")
    assets = [
        each["transferSize"] for each in fetched if re.search("/static/|/locales/", each["name"])
    ]
    assert set(assets) == {0}


def test_the_banner_says_that_play_goes_on_and_leaves_the_turn_in_sight(device):
    ana = device(**PHONE)
    ana.page.add_init_script("delete AbortSignal.timeout")  # as on iOS 15
    wire = Wire(ana)
    ana.open().press("Race the clock")
    expect(ana.sees("playing")("#countdown")).to_be_visible()
    wire.cut()
    expect(ana("#connection")).to_contain_text("The match may go on without you.")
    for scrolled in (0, 500):
        ana.page.evaluate("(top) => scrollTo({top, behavior: 'instant'})", scrolled)
        expect(ana("#connection")).to_be_in_viewport(ratio=1)
        turn = ana("#turn").bounding_box()
        assert ana("#connection").bounding_box()["y"] > turn["y"] + turn["height"]
