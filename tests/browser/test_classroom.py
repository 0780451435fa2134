"""An instructor, a projector and a class."""

import csv
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room
from tests.support.clients import HttpClient, SocketClient


@pytest.fixture
def scripts(server):
    with ExitStack() as stack:
        yield [stack.enter_context(SocketClient(server.url)) for _ in range(27)]


def open_projector(desk):
    with desk.page.expect_popup() as popup:
        desk.page.get_by_role("link", name=re.compile("projector", re.I)).click()
    # Chromium slows a tab that is behind another, and the host's is the one that gets clicked.
    desk.page.bring_to_front()
    return popup.value


def test_a_class_of_thirty_votes_through_a_match_and_replays_what_it_missed(
    device, server, scripts
):
    host = new_room(server.url, "banana", name="Ms Oak", role="instructor", max_strikes=2)
    desk = device().sit(host)
    wall = open_projector(desk)
    phones = [device(**PHONE).join(host.code, name) for name in ("Ana", "Ben", "=Cy")]
    for number, script in enumerate(scripts):
        script.join(host.code, f"Student {number}")
    ana, ben, cy = phones
    expect(wall.locator(".arrivals")).to_contain_text("30 players")
    expect(wall.locator("#arrivals bdi").first).to_have_text("Student 26")
    expect(ana("#settings")).to_be_hidden()

    desk.press("Start anyway")
    ana.play("z")
    expect(ana.banner).to_have_text("You voted Z")
    ana.key("a").click()
    expect(ana.banner).to_have_text("You voted A")
    ana.page.reload()
    expect(ana.key("a")).to_have_attribute("data-state", "voted")
    for number, script in enumerate(scripts):
        script.ok("letter", letter="a" if number < 20 else "e")
    expect(wall.locator("#turn")).to_contain_text("28 of 30")
    expect(wall.locator("#tally")).to_be_hidden()
    ben.play("n")
    cy.play("a")

    expect(wall.locator("#tally li")).to_have_text(["A22", "E7", "N1"])
    ben.shows_word("_a_a_a")
    assert "banana" not in desk.page.content()

    desk.press("Pause")
    expect(cy("#pause")).to_contain_text("The host has paused")
    expect(cy.button("Resume")).to_be_hidden()
    desk.press("Resume")
    for letter in "xq":
        cy.play(letter)
        expect(desk("#turn")).to_contain_text("1 of 30")
        desk.press("End this turn")
        expect(desk("#log")).to_contain_text(f"guessed {letter}")

    expect(ben("#results h1")).to_have_text("Your team lost")
    expect(ben("#results")).to_contain_text("20 personal points")
    expect(wall.locator("#results")).to_contain_text("Solved 0 of 1 word. A win takes more than")
    expect(wall.locator("#podium bdi")).to_have_count(22)
    expect(desk("#missed")).to_contain_text("banana")

    desk.press("Open the report")
    with desk.page.expect_download() as download:
        desk.press("Scores (CSV)")
    assert download.value.suggested_filename == f"wordroom-{host.code}.csv"
    report = download.value.path().read_bytes()
    assert report.startswith(b"\xef\xbb\xbf")
    rows = {row["name"]: row for row in csv.DictReader(report.decode("utf-8-sig").splitlines())}
    assert (len(rows), rows["Ben"]["points"]) == (30, "20")
    assert "=Cy" not in rows

    desk("#report-dialog [data-replay]").click()
    ben.has_the_turn().shows_word("______")
    desk.press("Finish now")
    desk("#confirm-yes").click()
    ben.sees("results")


def test_a_voter_is_told_the_truth_about_their_own_vote(device, server, axe):
    words = [{"word": "le miroir", "clue": "the mirror"}, {"word": "le lit", "clue": "the bed"}]
    host = new_room(server.url, *words, name="Ms Oak", role="instructor")
    ana, ben = (device(**PHONE).join(host.code, name) for name in ("Ana", "Ben"))
    scripts = [HttpClient(server.url).join(host.code, name) for name in ("Cy", "Dee", "Eve")]
    wall = device().open(f"/r/{host.code}/screen")
    host.ok("start", force=True)
    ana.has_the_turn()
    word = next(each["word"] for each in words if each["clue"] == host.state["match"]["clue"])

    ana.solve(word[:-1])
    ben.solve(word)
    for script in scripts:
        script.ok("guess", word=word)
    expect(ben.banner).to_have_text("You knew it!")
    expect(ben("#scene .is-won")).to_be_visible()
    expect(ana.banner).to_have_text("Not quite")
    expect(ana(".board .written")).to_have_text(word[:-1])
    expect(ana("#scene .is-won")).to_have_count(0)
    assert word not in wall("#match").inner_text()  # the tiles say it, once
    assert axe(ana.page) + axe(wall.page) == []

    host.ok("next_round")
    ana.solve("le mur")
    ben.solve("le sol")
    scripts[0].ok("guess", word="le pot")
    for script in scripts[1:]:
        script.ok("letter", letter="z")
    expect(wall("#tally li")).to_have_text(["Z2", "A word1", "A word1", "A word1"])
    expect(wall("#tally [data-played=true]")).to_have_text("Z2")
    host.ok("resolve")
    expect(wall("#tally")).to_be_hidden()

    last = next(each["word"] for each in words if each["word"] != word)
    for script in scripts:
        script.ok("guess", word=last)
    host.ok("resolve")
    expect(ana("#own-words-title")).to_have_text("You are learning 2 words")
    expect(ana("#results h1")).to_have_text("Your team wins!")
    expect(ana("#results .confetti")).to_be_hidden()
    assert axe(ana.page) + axe(wall.page) == []


def test_the_projector_shows_every_team_and_all_who_tie(device, server, axe):
    host = new_room(server.url, "ox", name="Ms Oak", role="instructor", mode="turns", teams=6)
    names = ["Ana", "Ben", "Cy", "Dee", "Eve", "Fay"] * 6
    students = [HttpClient(server.url).join(host.code, f"{n} {at}") for at, n in enumerate(names)]
    state = host.ok("start", force=True)["state"]
    wall = device(viewport={"width": 1280, "height": 720}).open(f"/r/{host.code}/screen")
    on_turn = {
        p["client_id"] for p in state["players"] if p["team"] == state["match"]["turn"]["team"]
    }
    for student in students:
        if student.client_id in on_turn:
            student.ok("guess", word="ox")
    expect(wall("#podium [data-rank='1'] bdi")).to_have_count(6)
    expect(wall("#team-standings li")).to_have_count(6)
    for part in wall("#podium bdi, #team-standings li").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert axe(wall.page) == []


def test_the_projector_forgets_an_old_name_and_the_hosts_own_outlasts_a_clearing(device, server):
    host = new_room(server.url, name="Ms Oak", role="instructor", teams=0)
    silly = HttpClient(server.url).join(host.code, "Silly")
    host.ok("start", force=True)
    desk = device().sit(host).sees("playing")
    wall = desk.new_tab().open(f"/r/{host.code}/screen").sees("playing")
    visitor = device().open(f"/r/{host.code}/screen").sees("playing")
    host.ok("clear_watchers")
    expect(visitor("#notice")).to_be_visible()

    silly.ok("letter", letter="a")
    expect(wall("#last-move")).to_contain_text("Silly guessed a")
    host.ok("rename", client_id=silly.client_id, name="Sam")
    expect(wall("#last-move")).to_contain_text("Sam guessed a")


def test_the_host_renames_removes_and_closes_the_door(device, server):
    desk = device().host_a_class()
    ben = HttpClient(server.url).join(desk.code, "Silly")
    HttpClient(server.url).join(desk.code, "Cy")
    desk.unfold().press("Close the door")
    wall = open_projector(desk)
    expect(wall.locator(".invite")).to_contain_text("The door is closed", use_inner_text=True)
    late = device().tolerate("403").ask_to_join(desk.code, "Late")
    expect(late("#name-error")).to_contain_text("door")
    expect(late.open(f"/r/{desk.code}/screen")("#notice")).to_contain_text("can’t be shown")

    desk.press("Rename or remove Silly")
    desk("#new-name").fill("cy")
    desk.press("Rename")
    expect(desk("#new-name-error")).not_to_be_empty()
    desk("#new-name").fill("Ben")
    desk.press("Rename")
    expect(wall.locator("#arrivals bdi")).to_have_text(["Cy", "Ben"])
    desk.press("Rename or remove Ben")
    desk.press("Remove from the room")
    wall.reload()
    expect(wall.locator("#arrivals bdi")).to_have_text(["Cy"])
    assert ben.send("state")["error"] == "bad_token"
    assert "seat" not in wall.evaluate("Object.keys(sessionStorage).join()")


def test_ghost_for_the_whole_class_offers_the_computer(device):
    desk = device().host_a_class()
    ana = device(**PHONE).join(desk.code, "Ana")
    desk.page.get_by_role("radio", name="Take turns").check()
    desk("#setting-game").select_option("ghost")
    expect(desk("#ready-status")).to_contain_text("needs an opponent")
    desk("#opponent-level").select_option("medium")
    desk.press("Play against the computer")
    expect(ana("#roster")).to_contain_text("computer, medium")
    ana.button("I’m ready").press("Enter")  # the lobby may still be settling under a tap
    desk.press("Start the match")
    ana.has_the_turn()
    expect(ana(".lives bdi").first).to_have_text("The class")


def test_the_demo_has_two_live_players_and_the_payload_panel(device):
    demo = device(viewport={"width": 1366, "height": 700}).open()
    demo.page.get_by_role("link", name="Open the demo").click()
    frames = [demo.page.frame_locator(f"[name={name}]") for name in ("Ana", "Ben")]
    for frame in frames:
        frame.get_by_role("button", name="I’m ready").click()
    for frame in frames:
        expect(frame.locator("#match")).to_be_visible()
    mover, watcher = sorted(
        frames, key=lambda f: f.locator("#turn h1").inner_text() != "Your turn!"
    )
    mover.locator("#keyboard [data-key=e]").click()

    expect(watcher.locator("#turn h1")).to_have_text("Your turn!")
    expect(demo("#traffic [data-kind=command]").last).to_contain_text('"letter":"e"')
    expect(demo("#traffic [data-kind=payload] .gist").filter(has_text="guessed e")).to_have_count(1)
    demo.page.reload()
    expect(watcher.locator("#turn h1")).to_have_text("Your turn!")
