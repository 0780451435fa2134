"""What the pages say of places stays true, and only the host has them all."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room
from tests.support.clients import HttpClient
from tests.support.racing import CLUED, word_of

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus"]


class Script(HttpClient):
    @property
    def match(self):
        return self.state["match"]


def test_the_host_has_every_place_of_a_race_and_a_removal_moves_the_rest_up(device, server):
    host = new_room(server.url, *CLUED, name="Ms Oak", role="instructor", mode="race", rounds=6)
    students = [Script(server.url).join(host.code, name) for name in NAMES]
    host.ok("start", force=True)
    desk = device().sit(host)
    for count, student in enumerate(reversed(students)):
        for _ in range(count):
            student.ok("guess", word=word_of(student))
            student.send("next_round")
    expect(desk("#race-leaders bdi")).to_have_text(NAMES[:5])
    expect(desk("#race-places bdi")).to_have_text(NAMES)
    fay = device(**PHONE).sit(students[5])
    desk.press("Finish now")
    desk("#confirm-yes").click()
    expect(desk("#standings bdi")).to_have_text(NAMES[:3])
    expect(desk("#all-places bdi")).to_have_text(NAMES)
    expect(fay("#standings bdi")).to_have_text([*NAMES[:3], "Fay"])
    expect(fay("#results .placing")).to_have_text("6th of 7 · 100 points")
    host.ok("kick", client_id=students[0].client_id)
    expect(fay("#results .placing")).to_have_text("5th of 6 · 100 points")
    expect(fay("#results")).to_contain_text("Ben wins!")
    host.ok("kick", client_id=students[-1].client_id)
    expect(fay("#results .placing")).to_have_text("100 points")  # she is now last


def test_yet_to_vote_follows_a_new_name(device, server):
    host = new_room(server.url, name="Ms Oak", role="instructor")
    ana = HttpClient(server.url).join(host.code, "Ana")
    host.ok("start", force=True)
    desk = device().sit(host)
    expect(desk("#yet-to-vote")).to_have_text("Yet to vote: Ana")
    host.ok("rename", client_id=ana.client_id, name="Anna")
    expect(desk("#yet-to-vote")).to_have_text("Yet to vote: Anna")
