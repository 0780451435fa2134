"""Tournaments on a phone, the host's page and the projector, through what a lesson trips over."""

import re

from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room, overflow
from tests.browser.wire import Wire
from tests.support.clients import HttpClient
from tests.support.server import Server

WALL = {"viewport": {"width": 1280, "height": 720}}
CLUED = {"a fruit": "banana", "a tool": "hammer", "a place": "garden"}


def tournament(url, names, *words, **settings):
    """The host, and a script for each name."""
    host = new_room(url, *words, name="Ms Oak", role="instructor", mode="tournament", **settings)
    return host, [HttpClient(url).join(host.code, name) for name in names]


def stay(scripts):
    """A seat that plays over HTTP is away once it has not asked for a minute."""
    for script in scripts:
        script.send("state")


def pair_at(table, scripts):
    """The first mover first."""
    return [next(s for s in scripts if s.client_id == each) for each in table["players"]]


def name_of(script):
    return next(p["name"] for p in script.state["players"] if p["client_id"] == script.client_id)


def test_ghost_with_an_odd_player_a_latecomer_a_leaver_and_a_restart(device, tmp_path, axe):
    with Server(tmp_path) as server:
        names = ["Ana", "Ben", "Cy", "Dee", "Eve"]
        host, scripts = tournament(server.url, names, game="ghost", lives=1, heats=2)
        host.ok("start", force=True)
        tables = host.state["tournament"]["tables"]
        (me, rival), (mover, other) = (pair_at(t, scripts) for t in tables if all(t["players"]))
        mine, theirs, watched = name_of(me), name_of(rival), name_of(mover)

        def new_device(**options):
            return device(server.url, **options).tolerate("socket.io", "WebSocket")

        desk = new_device(**WALL).sit(host)
        wall = new_device(**WALL).open(f"/r/{host.code}/screen")
        phone = new_device(**PHONE).sit(me)
        expect(phone(".at-table")).to_contain_text(f"Heat 1 of 2 You play {theirs}")
        expect(desk("#tables li")).to_have_count(3)
        expect(desk("#tables")).to_contain_text("Stand-in")
        mover.ok("letter", letter="g")
        expect(wall("#tables li").filter(has_text=watched).locator(".tile")).to_have_text(["G", ""])

        stay(scripts)
        phone.play("q")
        rival.wait_for(lambda state: state["match"]["fragment"] == "q")
        rival.ok("letter", letter="x")
        expect(phone("#table-result h1")).to_have_text(f"You beat {theirs}!")
        expect(phone("#table-result")).to_contain_text("1st of 5 so far · 2 points")
        expect(phone("#table-result")).to_contain_text("2 tables are still playing")
        expect(wall("#league bdi")).to_have_text([mine])
        for each in (phone, desk, wall):
            stay(scripts)
            assert axe(each.page) == []

        phone.page.get_by_role("button", name=f"Watch {watched}").dblclick()
        other.ok("letter", letter="h")
        expect(phone.banner).to_have_text(f"{watched}’s turn")
        phone.page.reload()
        expect(phone("#match .tile:visible")).to_have_text(["G", "H", ""])
        other.ok("leave")
        expect(phone.banner).to_have_text(f"{watched} wins by forfeit")
        phone.press("Stop watching")
        expect(phone("#table-result")).to_contain_text("1 table is still playing")

        stay(scripts)
        late = new_device(**PHONE).join(host.code, "Zed")
        expect(late("#table-result")).to_contain_text("You play from the next heat")
        desk.press("End this heat")
        desk("#confirm-yes").click()
        expect(wall("#heat h1")).to_have_text("Heat 1 of 2 is over")
        expect(phone("#table-result")).to_contain_text("Waiting for the host")

        server.kill()
        server.start()
        for each in (desk, phone, late):
            each.page.reload()
            expect(each("[data-text=next-heat]:visible")).to_contain_text("next heat")
        stay(scripts)
        desk.button("Next heat").dblclick()
        expect(late(".at-table")).to_contain_text("Heat 2 of 2")
        expect(phone(".at-table")).to_contain_text(f"You play {watched}")
        expect(desk("#toast")).to_be_empty()
        desk.press("End this heat")
        desk("#confirm-yes").click()

        expect(phone("#results h1")).to_have_text("You win the tournament!")
        expect(phone("#my-stats dd")).to_have_text(["1", "1", "0"])
        expect(phone("#my-heats b")).to_have_text(
            [f"You beat {theirs}!", f"You drew with {watched}"]
        )
        expect(phone("#my-heats")).to_contain_text("The host ended the heat")
        expect(wall("#podium")).to_contain_text(mine)
        expect(wall("#podium")).not_to_contain_text("Zed")
        desk.page.get_by_text("Everyone’s place").click()
        expect(desk("#all-places li:visible")).to_have_count(5)
        assert axe(phone.page) + axe(desk.page) == []
        assert overflow(phone.page) == 0


def test_hangman_keeps_its_words_off_the_projector_and_ends_in_a_tie(device, server, axe):
    entries = [{"word": word, "clue": clue} for clue, word in CLUED.items()]
    names = ["Ana", "Ben", "Cy", "Dee"]
    host, scripts = tournament(server.url, names, *entries, rounds=1, heats=2, break_seconds=60)
    host.ok("start", force=True)
    (me, rival), (mover, _) = (pair_at(t, scripts) for t in host.state["tournament"]["tables"])
    theirs, word = name_of(rival), CLUED[me.state["match"]["clue"]]
    wall = device(**WALL).open(f"/r/{host.code}/screen")
    phone = device(**PHONE)
    wire = Wire(phone)
    phone.sit(me).play("a")
    expect(wall("#tables [data-field=score]").filter(has_text=re.compile("[1-9]"))).to_have_count(1)

    stay(scripts)
    wire.cut()
    host.wait_for(lambda state: not all(player["connected"] for player in state["players"]))
    mover.ok("guess", word=word)
    host.ok("resolve")
    wire.mend()
    expect(phone("#table-result h1")).to_have_text(f"You beat {theirs}!")
    expect(phone("#table-result .countdown")).to_have_text(re.compile(r"[1-6]\d"))
    assert not [text for pair in CLUED.items() for text in pair if text in wall.page.content()]

    host.ok("pause")
    expect(phone(".paused-note")).to_contain_text("The host has paused")
    expect(phone("#table-result")).not_to_contain_text("starts in a moment")
    stay(scripts)
    host.ok("resume")
    host.ok("next_round")
    expect(phone(".at-table")).to_contain_text(f"Heat 2 of 2 You play {name_of(mover)}")
    host.ok("resolve")
    expect(phone("#results h1")).to_have_text("You share the win!")
    expect(wall("#podium [data-rank='1'] bdi")).to_have_count(2)
    expect(wall("#podium bdi")).to_have_count(2)
    assert axe(phone.page) == []


def test_the_projector_holds_a_crowd(device, server):
    names = [f"Student {number}" for number in range(40)]
    host, scripts = tournament(server.url, names, game="ghost", lives=1)
    host.ok("start", force=True)
    wall = device(**WALL).open(f"/r/{host.code}/screen")
    for table in host.state["tournament"]["tables"][:10]:
        pair_at(table, scripts)[0].ok("leave")
    expect(wall("#heat")).to_contain_text("10 tables are still playing")
    expect(wall("#tables li")).to_have_count(4)
    expect(wall("#more-leaders")).to_have_text("and 5 more")
    for part in ("#tables li", "#league li", "#more-leaders"):
        expect(wall(part).last).to_be_in_viewport(ratio=1)
