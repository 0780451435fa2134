"""Boards of one's own: a race from the home page to the report, and a practice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room, overflow
from tests.browser.test_classroom import open_projector
from tests.support.clients import HttpClient, SocketClient

FRENCH = {"the mirror": "le miroir", "the window": "la fenêtre", "the bed": "le lit"}
ENTRIES = [{"word": word, "clue": clue} for clue, word in FRENCH.items()]
WALL = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture
def scripts(server):
    with SocketClient(server.url) as one, SocketClient(server.url) as other:
        yield one, other


def asked(phone):
    """The word that the clue on screen asks for."""
    expect(phone.banner).to_have_text(re.compile(r"Word \d|This one again"))
    return FRENCH[phone(".clue:visible").inner_text()]


def write(phone, word):
    phone(".solve input").fill(word)
    phone.press("Solve")


def know(phone):
    word = asked(phone)
    clue = phone(".clue:visible").inner_text()
    write(phone, word)
    expect(phone(".clue:visible").filter(has_text=clue)).to_have_count(0)


def script_knows(script, words):
    for _ in range(words):
        script.ok("guess", word=FRENCH[script.state["match"]["clue"]])
        script.send("next_round")


def font_size(element):
    return element.evaluate("(element) => parseFloat(getComputedStyle(element).fontSize)")


def test_a_race_from_the_home_page_to_the_report(device, scripts, axe):
    desk = device(**WALL).host_a_class()
    desk.page.get_by_role("radio", name="Race").check()
    desk("#setting-ask").select_option("hangman")
    desk.press("Own words")
    desk("#words-text").fill("\n".join(f"{word}\t{clue}" for clue, word in FRENCH.items()))
    expect(desk("#words-use")).to_contain_text("3 words")
    desk("#words-use").click()
    expect(desk("#word-editor")).to_be_hidden()
    wall = open_projector(desk)
    ana, ben = (device(**PHONE).join(desk.code, name) for name in ("Ana", "Ben"))
    cy, dee = (
        script.join(desk.code, name) for script, name in zip(scripts, ("Cy", "Dee"), strict=True)
    )
    desk.press("Start anyway")

    slip = asked(ben)
    expect(ben("#countdown")).to_have_text(re.compile(r"[45]:\d\d"))
    others = [ben.banner, ben(".board:visible .tile").first, ben.key("a"), ben(".turn-score b")]
    assert font_size(ben(".clue:visible")) > max(map(font_size, others))
    write(ben, slip[:-1])
    expect(ben("#gauge")).to_contain_text("Strikes: 1 of 6")
    expect(ben(".board .spelling:visible")).to_have_count(0)
    ben.press("Skip")
    expect(ben("#turn")).to_contain_text("It will come back")
    expect(ben(".board:visible .written")).to_have_text(slip[:-1])
    expect(ben(".board:visible .right ins")).to_have_text(slip[-1])
    assert axe(ben.page) == []

    for _ in FRENCH:
        know(ana)
    expect(ana("#race-finished")).to_contain_text("1st of 4 · 300 points")
    expect(ana("#own-words-title")).to_have_text("You knew 3 of 3 words")
    expect(ben.banner).to_have_text("So close!")  # his page has waited all this while

    script_knows(cy, 2)
    expect(wall.locator("#race")).to_contain_text("1 of 4 finished")
    expect(wall.locator("#lanes bdi")).to_have_text(["Ana", "Ben", "Cy", "Dee"])
    expect(wall.locator("#race-leaders bdi")).to_have_text(["Ana", "Cy"])
    shown = wall.content() + desk("main").inner_text()
    assert not [word for word in FRENCH.values() if word in shown]
    assert axe(wall) + axe(desk.page) + axe(ana.page) == []

    desk.press("Pause")
    expect(ben("#pause")).to_contain_text("The host has paused")
    expect(wall.locator("#race h1")).to_have_text("Paused")
    desk.press("Resume")
    ben.page.reload()
    ben.press("Next word")
    know(ben)
    know(ben)
    expect(ben.banner).to_have_text("This one again")
    know(ben)
    expect(ben("#race-finished")).to_contain_text("250 points")
    dee.ok("skip")
    desk.press("Finish now")
    desk("#confirm-yes").click()

    expect(ana("#results h1")).to_have_text("You win!")
    expect(ben("#results .placing")).to_have_text("2nd of 4 · 250 points")
    expect(ben("#own-words-title")).to_have_text("You knew 2 of 3 words")
    expect(ben("#to-learn .right")).to_have_text([slip])
    expect(wall.locator("#podium bdi")).to_have_text(["Ana", "Ben"])
    shown = wall.locator("main").inner_text()
    assert not [text for text in ("Dee", *FRENCH.values()) if text in shown]
    expect(desk("[data-report-lead]")).to_contain_text(slip)
    expect(desk("#report-dialog")).to_be_hidden()
    assert axe(wall) + axe(desk.page) + axe(ben.page) == []
    desk.press("Open the report")
    expect(desk("#report-dialog")).to_contain_text(slip[:-1])


def test_a_racer_types_faster_than_the_server_answers_and_is_not_told_off(device, server):
    host = new_room(server.url, "banana", "bandana", mode="race", clues=False)
    host.ok("start")
    ana = device().sit(host)
    expect(ana.banner).to_have_text("Word 1 of 2")
    ana.page.keyboard.type("bananad" if len(host.state["match"]["blanks"]) == 7 else "banana")
    expect(ana.banner).to_have_text("Word 2 of 2")
    expect(ana(".turn-score b")).to_have_text("100")
    expect(ana("#toast")).to_be_empty()


def test_the_track_holds_a_crowd_and_shows_nobody_alone_at_the_back(device, server):
    host = new_room(server.url, *ENTRIES, name="Ms Oak", role="instructor", mode="race")
    racers = [HttpClient(server.url).join(host.code, name) for name in ("Ana", "Ben", "Cy")]
    host.ok("start", force=True)
    wall = device(**WALL).open(f"/r/{host.code}/screen")
    script_knows(racers[0], 2)
    script_knows(racers[1], 1)
    expect(wall("#lanes li").first).to_have_attribute("style", re.compile(r"--share: 0\.66"))
    for lane in wall("#lanes li").all()[1:]:
        expect(lane).to_have_attribute("style", re.compile(r"--share: 0\.33"))
    expect(wall("#race-leaders bdi")).to_have_text(["Ana"])

    for number in range(57):
        HttpClient(server.url).join(host.code, f"Student {number}")
    expect(wall("#lanes bdi")).to_have_text(["Ana", "Ben"])
    expect(wall("#crowd i")).to_have_count(58)
    expect(wall("#track")).to_be_in_viewport(ratio=1)


def test_the_podium_says_why_equal_points_have_different_places(device, server):
    host = new_room(server.url, *ENTRIES, name="Ms Oak", role="instructor", mode="race")
    racers = [HttpClient(server.url).join(host.code, name) for name in ("Ana", "Ben", "Cy", "Dee")]
    host.ok("start", force=True)
    for racer in racers[:2]:
        script_knows(racer, 3)
    host.ok("finish")
    wall = device(**WALL).open(f"/r/{host.code}/screen")
    expect(wall("#podium [data-field=points]")).to_have_text(["300 points"] * 2)
    expect(wall("#results .last-round")).to_contain_text("who finished quicker")


def test_a_student_practises_set_after_set_and_the_host_sees_how_far_they_are(device, server, axe):
    host = new_room(
        server.url, *ENTRIES, name="Ms Oak", role="instructor", mode="practice", rounds=2
    )
    host.ok("start")
    desk = device(**WALL).sit(host)
    wall = device(**WALL).open(f"/r/{host.code}/screen")
    ana = device(**PHONE).join(host.code, "Ana")

    know(ana)
    expect(ana("#countdown")).to_be_hidden()
    expect(ana("#scoreboard")).to_be_hidden()
    know(ana)
    expect(ana("#practice-done h1")).to_have_text("You know 2 of 3 words")
    expect(ana("#practice-done dd")).to_have_text(["2", "0", "1"])
    practised = ana("#known li").all_inner_texts()
    assert overflow(ana.page) == 0

    expect(desk("#students li")).to_contain_text("2 of 3 known · 1 set")
    expect(desk("#students code")).to_be_hidden()
    desk.press("Show PINs")
    expect(desk("#students code")).to_have_text(host.ok("pins")["pins"][0]["pin"])
    expect(wall("#practice")).to_contain_text("1 student has joined")
    expect(wall(".invite .qr")).to_be_visible()
    assert "Ana" not in wall("#practice").inner_text()
    assert axe(ana.page) + axe(desk.page) + axe(wall.page) == []

    ana.page.reload()
    ana.press("Another set")
    assert (len(practised), asked(ana) in practised) == (2, False)
    host.ok("finish")
    expect(ana("#results h1")).to_have_text("This practice has closed")
    expect(ana("#standings")).to_be_hidden()
