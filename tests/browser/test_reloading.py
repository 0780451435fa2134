"""Pages that are reloaded, left and returned to, or that arrive only in part."""

import shutil

from playwright.sync_api import expect

from tests.browser.devices import PATIENCE_MS, PHONE, Device, new_room
from tests.support.clients import HttpClient
from tools.screenshots import CHROMIUM_FLAGS, CHROMIUM_NAMES

SLOW_LINK = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
NO_WEBSOCKETS = "WebSocket = class { constructor() { setTimeout(()=>this.onerror()) } close() {} }"
NOTE_A_REVIVAL = "addEventListener('pageshow', (e) => e.persisted && (localStorage.revived = 1))"


def test_a_reload_while_sounds_are_still_arriving_does_not_abort_the_start(device, server):
    host = new_room(server.url)
    ben = device(**PHONE).tolerate(r"\.wav").join(host.code, "Ben")
    ben.page.route("**/*.wav", lambda route: None)
    ben.press("I’m ready")
    host.ok("ready")
    expect(ben.row("loaders", "Ben")).to_contain_text("27%")

    network = ben.page.context.new_cdp_session(ben.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_LINK)
    # Safari and Firefox cut a page's fetches off as soon as it asks for the next page.
    with ben.page.expect_navigation():
        ben.page.evaluate("stop(); location.reload()")
    ben.page.unroute_all(behavior="ignoreErrors")
    network.send("Network.emulateNetworkConditions", SLOW_LINK | {"latency": 0})
    host.ok("loading", progress=100)
    ben.sees("playing")
    assert host.ok("state")["state"]["load_failures"] == []


def test_a_page_mends_itself_after_one_failed_fetch_of_a_modes_script(device, server):
    host = new_room(server.url, role="instructor", mode="race")
    ben = device(**PHONE).tolerate("own-board.js")
    ben.page.route("**/own-board.js", lambda route: route.abort(), times=1)
    with ben.page.expect_event("requestfailed"):
        ben.ask_to_join(host.code, "Ben")
    host.ok("start", force=True)
    expect(ben.banner).to_have_text("Word 1 of 1")
    expect(ben.row("race-leaders", "Ben")).to_have_count(1)
    expect(ben("#turn-scores")).to_be_hidden()


def test_a_script_that_never_arrives_is_given_up_on_with_a_message(device, server):
    host = new_room(server.url, role="instructor", mode="race")
    ben = device(**PHONE).tolerate("race.js")
    ben.page.route("**/modes/race.js", lambda route: route.abort())
    ben.ask_to_join(host.code, "Ben")
    expect(ben("#toast")).to_contain_text("Part of this page did not load")


def test_the_hosts_buttons_appear_only_when_their_scripts_have_come(device, server):
    words = [{"word": word, "sentence": f"A {word}."} for word in ("door", "chair")]
    host = new_room(server.url, *words, role="instructor", mode="test")
    HttpClient(server.url).join(host.code, "Ben")
    teacher, held = device(), []
    teacher.page.route("**/parts/{host,marking}", lambda route: held.append(route))
    with teacher.page.expect_request("**/parts/marking"):
        teacher.sit(host)
    expect(teacher("#roster .person")).to_have_count(1)
    expect(teacher(".manage:visible")).to_have_count(0)
    teacher.press("Start anyway")
    expect(teacher("main")).to_have_attribute("data-showing", "playing")
    expect(teacher(".column-main button:visible")).to_have_count(0)
    for route in held:
        route.continue_()
    teacher.page.unroute_all()
    teacher.press("Next word")
    expect(teacher("#dictation h1")).to_have_text("Word 2 of 2")


def test_back_does_not_bring_the_controls_back_after_forget_me(browser, server):
    """Safari keeps a `no-store` page in memory for Back. Chromium keeps only others."""
    with browser.browser_type.launch(
        executable_path=next(filter(None, map(shutil.which, CHROMIUM_NAMES))),
        args=CHROMIUM_FLAGS,
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        teacher = Device(caching.new_context(), server.url)
        teacher.page.set_default_timeout(PATIENCE_MS)
        # Nor does Chromium keep a page that has a WebSocket.
        teacher.page.add_init_script(NO_WEBSOCKETS)
        teacher.page.add_init_script(NOTE_A_REVIVAL)
        teacher.page.route("**/r/*", without_no_store)
        teacher.host_a_class()
        teacher(".brand").click()
        teacher.press("Forget me here")
        with teacher.page.expect_navigation():
            teacher("#confirm-yes").click()
        teacher.page.evaluate("history.back()")
        expect(teacher("#join-form")).to_be_visible()
        expect(teacher("#host-tools")).to_be_hidden()
        assert teacher.page.evaluate("localStorage.revived") == "1"
        assert teacher.page.evaluate("localStorage['wordroom.seats']") == "[]"


def without_no_store(route):
    response = route.fetch()
    route.fulfill(response=response, headers=response.headers | {"cache-control": "no-cache"})
