"""Who is playing: PINs, shared tablets, cards, and the instructor's word on whose work is whose."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desks import HOUSE, Desk, agree, entries
from tests.browser.devices import PHONE, overflow
from tests.support.clients import HttpClient


class Homework:
    def __init__(self, url, *students):
        self.url, self.desk = url, Desk(url)
        self.class_id = self.desk.send("/classes", name="7B", students=students)["id"]
        self.code = self.open("practice").code

    def open(self, mode):
        linked = {"desk": self.desk.key, "class_id": self.class_id, "settings": {"mode": mode}}
        self.host = HttpClient(self.url).create(
            "Ms Oak", role="instructor", words=entries(HOUSE), **linked
        )
        if mode == "practice":
            self.host.ok("start")
        return self.host

    def done_by(self, name):
        student = HttpClient(self.url).join(self.code, name)
        student.ok("skip")
        return student

    def roster_on(self, device):
        self.desk.open_on(device).open(f"/desk#class={self.class_id}&tab=students")
        expect(device("#roster-title")).to_be_visible()
        return device

    def sittings(self):
        rows = self.desk.send(f"/classes/{self.class_id}/sittings")["sittings"]
        return sorted((row["name"], row["confirmed"]) for row in rows if row["attempts"])


@pytest.fixture
def homework(server):
    return Homework(server.url, "Ana", "Ben", "Cy", "Maria Fernanda Quintero Salas")


def test_siblings_share_a_tablet_whose_storage_is_cleared(device, homework, axe):
    tablet = device(**PHONE).join(homework.code, "Ana")
    expect(tablet("#new-pin .pin")).to_have_text(re.compile(r"^\d{6}$"))
    pin = tablet("#new-pin .pin").inner_text()
    tablet.page.reload()
    expect(tablet("#new-pin .pin")).to_have_text(pin)
    assert axe(tablet.page) == []
    tablet.press("I have written it down")
    tablet.press("I am not Ana")
    expect(tablet.button("Continue as Ana")).to_be_visible()
    tablet.join(homework.code, "Maria Fernanda Quintero Salas")

    tablet.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    tablet.open(f"/r/{homework.code}")
    expect(tablet("#old-seats .btn-gold")).to_have_count(2)
    assert (axe(tablet.page), overflow(tablet.page)) == ([], 0)
    tablet.press("Forget Maria Fernanda Quintero Salas on this browser")
    agree(tablet)
    expect(tablet("#old-seats .btn-gold")).to_have_count(1)
    tablet.open(f"/r/{homework.code}")
    expect(tablet("#old-seats .btn-gold")).to_have_count(1)
    tablet.press("Continue as Ana")
    expect(tablet("#your-pin")).to_contain_text("This browser knows you")
    assert pin not in tablet("main").inner_text()

    phone = device(**PHONE).join(homework.code, "ana")
    expect(phone("#your-pin")).to_contain_text("once your teacher has confirmed")
    phone("#late-pin input").fill("000000")
    phone.press("Sign in")
    expect(phone("#late-pin-error")).to_contain_text("do not go together")
    assert axe(phone.page) == []
    phone("#late-pin input").fill(pin)
    phone.press("Sign in")
    expect(phone("#your-pin")).to_contain_text("This browser knows you")
    expect(tablet("#notice")).to_contain_text("Your seat is open somewhere else")


def test_the_instructor_confirms_moves_and_discards(device, homework, axe):
    HttpClient(homework.url).join(homework.code, "Ben")
    for name in ("Ana", "Ana", "Ben"):
        homework.done_by(name)
    teacher = homework.roster_on(device())
    rivals = teacher("#contested .desk-rows > li")
    expect(rivals).to_have_count(2)
    assert axe(teacher.page) == []
    teacher.press("Confirm 1 name")
    expect(teacher("#waiting li")).to_have_count(0)

    rivals.filter(has_text="First to use the name").get_by_role("button", name="Discard").click()
    expect(teacher("#confirm-question")).to_contain_text("PIN for Ana")
    agree(teacher)
    teacher("#waiting").get_by_role("button", name="Confirm").click()
    expect(teacher("#to-confirm")).to_be_hidden()
    assert homework.sittings() == [("Ana", True), ("Ben", True)]

    teacher.press("Ben")
    teacher("#student-work summary").click()
    done = teacher("#student-sittings li").filter(has_text="1 attempt")
    done.get_by_role("button", name="Move").click()
    teacher("#move-sitting select").select_option(label="Cy")
    assert axe(teacher.page) == []
    teacher.press("Move it")
    expect(done).to_have_count(0)
    assert homework.sittings() == [("Ana", True), ("Cy", True)]


def test_a_card_signs_a_phone_in_until_its_pin_is_replaced(device, homework, axe):
    teacher = homework.roster_on(device())
    teacher.press("Show PINs")
    expect(teacher("#class-roster code").first).not_to_be_empty()
    pins = teacher("#class-roster code").all_inner_texts()
    with teacher.page.expect_response("**/cards") as printed:
        teacher.press("Sign-in cards")
    expect(teacher(".sign-in-cards code")).to_have_text(pins)
    assert axe(teacher.page) == []
    teacher.page.keyboard.press("Escape")

    card = "/card#" + printed.value.json()["cards"][0]["link"].partition("#")[2]
    phone = device(**PHONE).tolerate("401").open(card)
    expect(phone("h1")).to_have_text("Hello, Ana!")
    assert axe(phone.page) == []
    phone("#practices a").click()
    phone.press("Continue as Ana")
    phone.sees("playing")

    teacher("#class-roster li").first.click()
    teacher.press("New PIN")
    agree(teacher)
    expect(teacher("#edit-student .dialog-status")).to_contain_text("Their new PIN is")
    expect(phone("#notice")).to_contain_text("Your PIN has been changed")
    expect(phone.open(card)("#outcome")).to_contain_text("no longer works")


def test_a_roster_file_is_previewed_and_several_are_deleted(device, homework, axe):
    teacher = homework.roster_on(device())
    rows = "Last Name,First Name,Email\nOkafor,Ada,ada@example.org\nOak,Ms,\nSoler,Kike,\n"
    file = {"name": "7B.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    teacher("#roster-file").set_input_files(file)
    teacher("#roster-preview").get_by_label("Ms Oak").uncheck()
    assert axe(teacher.page) == []
    teacher.press("Add 2 students")
    expect(teacher("#roster-count")).to_have_text("6")

    teacher.press("Delete several")
    teacher("#tick-all").check()
    teacher("#delete-students").get_by_label("Kike Soler").uncheck()
    teacher.press("Delete those ticked")
    agree(teacher)
    expect(teacher("#class-roster li")).to_have_text(["Kike Soler"])


def test_removing_a_seat_keeps_its_work_unless_the_host_agrees_to_discard_it(device, homework):
    host = homework.open("race")
    racers = [HttpClient(homework.url).join(host.code, name) for name in ("Ana", "Ben")]
    host.ok("start", force=True)
    for racer in racers:
        racer.ok("skip")
    host.ok("finish")
    teacher = device().sit(host).sees("results")
    expect(teacher("#missed")).to_contain_text("Open the report")  # it moves the roster down
    teacher.row("roster", "Ana").locator(".manage").click()
    teacher.press("Remove from the room")
    expect(teacher("#manage")).to_be_hidden()
    # By key: Ben is now where Ana was, and a click there so soon would pass for a double tap.
    teacher.row("roster", "Ben").locator(".manage").press("Enter")
    teacher.press("Remove, and discard their work")
    agree(teacher)
    expect(teacher("#roster .person")).to_have_count(0)
    assert homework.sittings() == [("Ana", True)]


def test_the_host_lets_a_name_back_into_a_test(device, homework, axe):
    host = homework.open("test")
    host.ok("settings", pace="host")
    ana, _ = (HttpClient(homework.url).join(host.code, name) for name in ("Ana", "Ben"))
    host.ok("start", force=True)
    ana.ok("leave")
    teacher = device().sit(host)
    phone = device(**PHONE).ask_to_join(host.code, "Ana")
    expect(phone("#connection")).to_contain_text("the host has to let you back in")
    expect(teacher("#knocks")).to_contain_text("Ana wants to come back.")
    expect(teacher("h1:visible")).to_have_count(1)
    assert axe(teacher.page) == []
    teacher.press("Let them in")
    expect(phone("#join")).to_be_hidden()
    expect(teacher("#knocks")).to_be_hidden()
