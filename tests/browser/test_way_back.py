"""A desk cannot be lost, and the first lesson says why nobody has come."""

import sys

from playwright.sync_api import expect

from game.server import tickets
from tests.browser.desks import Desk
from tests.browser.devices import new_room
from tests.support.server import ROOT, Server

TITLES = "#list-rows [data-field=title]"


def test_a_desk_outlasts_the_clearing_of_storage(device, server, axe):
    desk = Desk(server.url)
    desk.add_list("House")
    laptop = desk.open_on(device())
    assert axe(laptop.page) == []
    laptop.press("Only I use it: keep it open")
    expect(laptop("#whose-device")).to_be_hidden()
    laptop.page.evaluate("localStorage.clear()")
    laptop.open().press("Host a class")
    laptop.sees("lobby")
    assert len(desk.send()["rooms"]) == 1


def test_a_link_from_another_network_can_be_pasted(device, server, axe):
    desk = Desk(server.url)
    desk.add_list("House")
    laptop = device().open()
    laptop.page.get_by_role("link", name="Had a desk before?").click()
    laptop("#desk-link-field").fill(f"http://192.0.2.7:4000/desk#key={desk.key}")
    assert axe(laptop.page) == []
    laptop.press("Open")
    expect(laptop(TITLES)).to_have_text(["House"])


def test_a_desk_with_only_an_open_room_is_not_left_in_silence(device, server):
    desk = Desk(server.url)
    laptop = device().open()
    laptop.press("Host a class")
    laptop.sees("lobby").open(f"/desk#key={desk.key}")
    expect(laptop("#rooms-stay")).to_be_visible()


def test_hosting_a_class_does_not_displace_a_locked_desk(device, tmp_path, monkeypatch, axe):
    def give_password():
        school("#password").fill("sesame")
        school.press("Continue")

    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    flags = ("--host-password", "sesame")
    with Server(tmp_path, *flags) as today:
        school = device(today.url).tolerate("401", "403").open()
        school.press("Host a class")
        give_password()
        Desk.of(school.sees("lobby")).add_list("House")
        school.page.goto("about:blank")
    tomorrow = (sys.executable, "-m", "tests.support.clocked_server", 1)
    with Server(tmp_path, *flags, port=today.port, program=tomorrow):
        expect(school.open()("#desk-locked")).to_be_visible()
        assert axe(school.page) == []
        school.press("Host a class")
        give_password()
        expect(school.sees("lobby").open("/desk")("#desk-locked")).to_be_visible()
        expect(school(TITLES)).to_have_count(0)
        school.press("Unlock with the teachers’ password")
        give_password()
        expect(school(TITLES)).to_have_text(["House"])


def test_starting_the_program_opens_its_desk_and_a_lonely_lobby_gets_help(device, tmp_path, axe):
    with Server(tmp_path) as own:
        first = device(own.url).open(f"/desk#ticket={tickets.issue(tmp_path)}")
        expect(first("#open-desk-link")).to_be_visible()
        Desk.of(first).add_list("House")
        second = device(own.url).open(f"/desk#ticket={tickets.issue(tmp_path)}")
        expect(second(TITLES)).to_have_text(["House"])
        expect(second("#whose-device")).to_be_hidden()

        host = new_room(own.url, role="instructor")
        first.page.clock.install()
        first.sit(host).sees("lobby")
        second.open(f"/r/{host.code}/screen")
        expect(first("#nobody-came")).to_be_attached()
        with first.page.expect_response("**/reach"):
            first.page.clock.fast_forward(6000)
        expect(first("#nobody-came")).to_be_hidden()
        first.page.wait_for_timeout(500)
        first.page.clock.fast_forward(61_000)
        expect(first("#nobody-came li:visible")).to_have_count(4)
        assert axe(first.page) == []
        for each in (first, second):
            each.page.close()


def test_a_class_that_came_and_went_is_no_reason_for_network_help(device, server):
    teacher, reply = device(), {"ok": True, "is_projected": True, "system": "linux"}
    teacher.page.route("**/reach", lambda route: route.fulfill(json=reply))
    teacher.page.clock.install()
    teacher.sit(new_room(server.url, role="instructor")).sees("lobby")
    expect(teacher("#nobody-came")).to_be_attached()
    for unreached_ms in (0, 600_000, 600_000):
        reply["unreached_ms"] = unreached_ms
        with teacher.page.expect_response("**/reach"):
            teacher.page.clock.fast_forward(61_000)
        teacher.page.wait_for_timeout(200)
    expect(teacher("#nobody-came")).to_be_hidden(timeout=1000)
