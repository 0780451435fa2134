"""A seat outlives reloads and tabs, and goes only to the person it belongs to."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.devices import new_room, solo_match
from tests.browser.wire import Wire
from tests.support.clients import HttpClient
from tests.support.programs import wait_until


def test_a_reload_keeps_the_seat_the_points_and_the_screen_in_every_phase(device, server):
    host = new_room(server.url, "banana", "banana split")
    ben = device().join(host.code, "Ben")
    ben.page.reload()
    expect(ben("#lobby h1")).to_have_text("You’re in, Ben!")

    ben.page.route("**/snowman.svg", lambda route: None)
    host.ok("start", force=True)
    ben.sees("loading").page.unroute_all(behavior="ignoreErrors")
    ben.page.reload()
    ben.sees("playing")
    if host.state["match"]["turn"]["client_id"] == host.client_id:
        host.ok("skip")
    ben.play("a")
    expect(ben(".turn-score")).to_have_text("30 points")
    ben.page.reload()
    expect(ben(".turn-score")).to_have_text("30 points")
    expect(ben("#log")).to_contain_text("Ben guessed a")

    host.ok("finish")
    ben.sees("results").page.reload()
    expect(ben("#results h1")).to_have_text("You win!")
    assert [player["name"] for player in host.state["players"]] == ["Ana", "Ben"]


def test_a_closed_tab_is_offered_its_seat_back_even_through_a_closed_door(device, server):
    host = new_room(server.url)
    ben = device().join(host.code, "Ben")
    host.ok("door", open=False)
    again = ben.new_tab().tolerate("403")
    ben.tolerate("403").page.close()

    again.open()("#code").fill(host.code)
    again.press("Join")
    expect(again("#join")).to_contain_text("closed the door")
    again.press("Continue as Ben")
    expect(again("#lobby h1")).to_have_text("You’re in, Ben!")
    assert len(host.state["players"]) == 2


def test_a_second_tab_takes_the_seat_or_joins_as_someone_new(device, server):
    host = new_room(server.url)
    first = device().join(host.code, "Ben")
    second = first.new_tab().open(f"/r/{host.code}")
    second.press("Continue as Ben")
    expect(first("#notice h1")).to_have_text("Your seat is open somewhere else")
    first.press("Continue here instead")
    expect(second("#notice")).to_be_visible()

    second.join(host.code, "Cy")
    expect(first("#roster bdi")).to_have_text(["Ana", "Ben", "Cy"])
    expect(first("#lobby h1")).to_have_text("You’re in, Ben!")


def test_a_lost_reply_to_join_gives_one_seat(device, server):
    host = new_room(server.url)
    ben = device()
    wire = Wire(ben)
    lost = []

    def lose_the_first_reply(message):
        if lost or '"token"' not in message:
            return False
        lost.append(message)
        return True

    wire.loses = lose_the_first_reply
    ben.page.clock.install()
    ben.ask_to_join(host.code, "Ben")
    # The wire is only served while the test is talking to the browser.
    wait_until(lambda: ben.page.title() and lost)
    ben.page.clock.fast_forward(6000)

    expect(ben("#lobby h1")).to_have_text("You’re in, Ben!")
    first, retry, *_ = wire.commands("join")
    assert retry == first
    assert [player["name"] for player in host.state["players"]] == ["Ana", "Ben"]


def after_a_restart(device, before):
    """The same browser with its tabs gone: only localStorage and cookies are left."""
    after = device(storage_state=before.page.context.storage_state())
    before.page.close()
    return after


def test_a_host_is_remembered_until_they_ask_to_be_forgotten(device):
    laptop = device().host_a_class()
    code = laptop.code
    beside = laptop.new_tab().open(f"/r/{code}")
    expect(beside.button("Continue as the host")).to_be_visible()
    expect(laptop("#host-tools")).to_be_visible()

    laptop = after_a_restart(device, laptop)
    expect(laptop.open()("#your-rooms a")).to_have_text([f"Your class in {code}"])
    expect(laptop.open(f"/r/{code}")("#host-tools")).to_be_visible()

    laptop.unfold().press("Forget me here")
    laptop.press("Forget me")
    expect(laptop(".hero")).to_be_visible()
    assert laptop.page.evaluate("localStorage.getItem('wordroom.secret.desk')") is None
    expect(laptop.open(f"/r/{code}")("#join-form")).to_be_visible()
    expect(laptop("#old-seats")).to_be_hidden()


def test_a_shared_computer_keeps_a_host_through_a_reload_but_not_a_reopened_tab(device):
    shared = device().host_a_class()
    code = shared.code
    shared.unfold()("#shared-computer").check()
    kept = shared.page.evaluate("JSON.stringify(localStorage)")
    assert "token" not in kept
    assert "secret" not in kept
    shared.page.reload()
    expect(shared("#host-tools")).to_be_visible()

    # A reopened tab is one that has its sessionStorage still, after some time away.
    shared.page.goto(f"{shared.url}/healthz")
    shared.page.clock.set_system_time(datetime.now() + timedelta(minutes=1))
    expect(shared.open(f"/r/{code}")("#join-form")).to_be_visible()
    expect(shared("#old-seats")).to_be_hidden()


def test_the_host_link_moves_the_controls_and_is_never_on_a_screen(device):
    laptop = device(permissions=["clipboard-read", "clipboard-write"]).host_a_class()
    laptop.unfold().press("Copy the host link")
    expect(laptop("#toast")).to_contain_text("keep it private")
    address, token = laptop.page.evaluate("navigator.clipboard.readText()").split("#host=")
    assert token not in address + laptop.page.content()

    tablet = device().open(f"{address[address.index('/r/') :]}#host={token}")
    expect(tablet("#host-tools")).to_be_visible()
    assert token not in tablet.page.url + tablet.page.content()
    expect(laptop("#notice h1")).to_have_text("Your seat is open somewhere else")


def test_seats_kept_by_the_first_release_still_open_and_closed_rooms_drop_out(device, server):
    teacher, ana = new_room(server.url, role="instructor"), new_room(server.url)
    seats = [
        {"code": teacher.code, "token": teacher.token, "name": "the host"},
        {"code": ana.code, "token": ana.token, "name": "Ana"},
        {"code": "BBBBBB", "token": "gone", "name": "Ana"},
    ]
    browser = device().tolerate("404.*BBBBBB").open()
    browser.page.evaluate(
        "(seats) => localStorage.setItem('wordroom.seats', JSON.stringify("
        "seats.map((seat) => ({...seat, savedAt: Date.now()}))))",
        seats,
    )
    offered = browser.open()("#your-rooms a")
    expect(offered).to_have_text([f"Your class in {teacher.code}", f"{ana.code} as Ana"])
    offered.last.click()
    expect(browser("#lobby h1")).to_have_text("You’re in, Ana!")
    expect(browser.open(f"/r/{teacher.code}")("#host-tools")).to_be_visible()


def test_a_join_page_notices_the_door_opening(device, server):
    host = new_room(server.url)
    host.ok("door", open=False)
    ben = device().tolerate("403").ask_to_join(host.code, "Ben")
    expect(ben("#closed-door")).to_be_visible()
    expect(ben("#name-error")).not_to_be_empty()
    host.ok("door", open=True)
    expect(ben("#closed-door")).to_be_hidden()
    expect(ben("#name-error")).to_be_empty()
    ben.press("Join the game")
    ben.sees("lobby")


def test_a_refused_name_is_explained_and_a_removed_student_can_return(device, server):
    host = new_room(server.url)
    ben = device().ask_to_join(host.code, "ANA")
    expect(ben("#name-error")).to_contain_text("already called ANA")
    expect(ben("#name")).to_be_focused()

    ben.join(host.code, "Ben")
    host.ok("kick", client_id=host.state["players"][1]["client_id"])
    expect(ben("#notice h1")).to_have_text("The host removed you")
    ben.press("Join again")
    expect(ben("#old-seats")).to_be_hidden()
    ben("#name").fill("Benjamin")
    ben.press("Join the game")
    expect(ben("#lobby h1")).to_have_text("You’re in, Benjamin!")


def test_the_controls_pass_on_when_the_host_leaves(device, server):
    ana = device().create("Ana")
    ben = device().join(ana.code, "Ben")
    expect(ben("#host-tools")).to_be_hidden()
    ana.press("Leave this room")
    ana.press("Leave the room")
    expect(ana(".hero")).to_be_visible()
    expect(ana("#your-rooms")).to_be_hidden()
    expect(ben("#host-tools")).to_be_visible()


def test_an_instructor_is_asked_before_leaving_deletes_the_room(device, server):
    desk = device().host_a_class()
    student = HttpClient(server.url).join(desk.code, "Ben")
    wall = device().open(f"/r/{desk.code}/screen")
    desk.unfold().press("Delete this room")
    desk.press("Cancel")
    assert student.send("state")["ok"]
    desk.press("Delete this room")
    desk.press("Delete the room")
    expect(wall("#notice h1")).to_have_text("This room has closed")


def test_the_answer_and_the_token_are_nowhere_in_a_page(device):
    ana = device()
    host = solo_match(ana, "xylophone")
    ana.press("Payload panel")
    ana.play("o")
    expect(ana("#traffic [data-kind=payload]").first).to_contain_text("Ana guessed o")
    expect(ana("#traffic")).to_contain_text('"token": "(hidden)"')
    assert "xylophone" not in ana.page.content()
    assert host.token not in ana.page.content()


def test_a_practice_resumes_by_itself_for_days_and_a_pin_opens_it_elsewhere(device, axe):
    teacher = device().host_a_class("race")
    phone = device().join(teacher.code, "Ben")
    teacher.choose("practice")
    expect(phone("#ready-status")).to_have_text("The host has yet to open the practice.")
    expect(phone("#ready")).to_be_hidden()
    teacher.press("Open the practice")
    expect(phone.sees("playing")("#your-pin-title .pin")).to_have_text(re.compile(r"^\d{6}$"))
    pin = phone("#your-pin-title .pin").inner_text()

    phone = after_a_restart(device, phone)
    phone.page.clock.set_system_time(datetime.now() + timedelta(days=6))
    phone.open(f"/r/{teacher.code}").sees("playing")

    tablet = device().ask_to_join(teacher.code, "ben")
    expect(tablet("#name-error")).not_to_be_empty()
    tablet("#pin").fill(f"{(int(pin) + 1) % 1_000_000:06}")
    tablet.press("Join the game")
    expect(tablet("#pin-error")).not_to_be_empty()
    assert axe(tablet.page) == []
    tablet("#pin").fill(f"{pin[:3]} {pin[3:]}")
    tablet.press("Join the game")
    expect(tablet("#your-pin-title .pin")).to_have_text(pin)

    tablet.press("I am not Ben")
    tablet.press("Forget Ben on this browser")
    tablet("#confirm-yes").click()
    expect(tablet("#join-form")).to_be_visible()
    expect(tablet("#old-seats")).to_be_hidden()


def test_the_last_player_who_is_not_ready_can_reload_slowly(device, server):
    host = new_room(server.url)
    ben = device().join(host.code, "Ben")
    host.ok("ready")
    ben.page.goto(f"{server.url}/healthz")
    ben.page.wait_for_timeout(3000)  # longer than a page that said nothing is waited for
    assert host.state["phase"] == "lobby"
    ben.open(f"/r/{host.code}").press("I’m ready")
    ben.sees("playing")
