"""Friends in a room, from the home page to the end screen and round again."""

import re

from playwright.sync_api import expect

from tests.browser.devices import PHONE, in_turn_order, new_room, solo_match
from tests.browser.wire import Wire
from tests.support.clients import HttpClient


def test_three_players_play_a_match_and_each_rematch_starts_clean(device, server):
    host = new_room(server.url, "banana", turn_seconds=300)
    everyone = (
        device().sit(host),
        device(**PHONE).join(host.code, "Ben"),
        device().join(host.code, "Cy"),
    )
    for label in ("I’m ready", "Play again", "Play again", "Play again"):
        for player in everyone:
            expect(player("#settings-lock")).to_be_visible(visible=player is not everyone[0])
            player.press(label)
        first, second, third = in_turn_order(*everyone)
        first.shows_word("______")
        expect(first("#scoreboard .value")).to_have_text(["0", "0", "0"])
        expect(first("#keyboard [data-state=free]")).to_have_count(26)
        expect(first("#gauge")).to_contain_text("Strikes: 0 of 6")
        assert int(first("#countdown").inner_text()) > 240

        first.play("a")
        third.shows_word("_a_a_a")
        second.play("z")
        expect(first("#gauge")).to_contain_text("Strikes: 1 of 6")
        expect(first("#scene")).to_have_attribute("aria-label", re.compile("melting.*1 of 6"))
        expect(first.key("a")).to_have_attribute("data-state", "hit")
        expect(first.key("z")).to_have_attribute("data-state", "miss")
        third.solve("banana")

        expect(third("#results h1")).to_have_text("You win!")
        expect(first("#results h1")).to_have_text("You lost this one")
        expect(first("#results")).to_contain_text("2nd of 3 · 30 points")
        expect(first("#my-stats div").first).to_have_text("Letters found3")
        expect(second("#standings .value")).to_have_text(["60", "30", "0"])
        expect(second("#rounds b")).to_have_text(["banana"])
        expect(second("#roster [data-marks~=ready]")).to_have_count(0)


def test_a_failed_load_is_named_to_all_and_start_anyway_works(device, server):
    host = new_room(server.url)
    ana, ben, cy = device().sit(host), device().join(host.code, "Ben"), device()
    held = []
    cy.tolerate("snowman.svg").page.route("**/snowman.svg", lambda route: held.append(route))
    cy.join(host.code, "Cy")
    for player in (ana, ben, cy):
        player.press("I’m ready")
    expect(ben.row("loaders", "Ana")).to_contain_text("100%")
    expect(ben.row("loaders", "Cy")).to_contain_text("90%")

    cy.page.route("**/snowman.svg", lambda route: route.abort())
    held.pop().abort()
    for player in (ana, ben, cy):
        expect(player.sees("lobby")("#load-failures")).to_contain_text("Cy could not load")

    ana.press("Start anyway")
    assert len(in_turn_order(ana, ben, cy)) == 3


def test_a_device_that_was_offline_for_a_failed_load_returns_to_the_lobby(device, server):
    host = new_room(server.url)
    ben = device()
    wire = Wire(ben)
    ben.page.route("**/snowman.svg", lambda route: None)
    ben.join(host.code, "Ben").press("I’m ready")
    host.ok("ready")
    ben.sees("loading")
    wire.cut()
    host.wait_for(lambda state: state["load_failures"])
    expect(ben("#connection")).to_contain_text("Reconnecting")
    ben.sees("loading")

    wire.mend()
    expect(ben.sees("lobby")("#load-failures")).to_contain_text("Ben")
    expect(ben("#connection")).to_be_empty()


def test_settings_sync_live_and_lock_on_the_first_ready(device):
    ana = device().create("Ana")
    ben = device().open()
    ben("#code").fill(f" {ana.code[:3].lower()} {ana.code[3:]}")
    ben.press("Join")
    ben("#join").get_by_role("button", name="Suggest a name").click()
    expect(ben("#name")).not_to_have_value("")
    ben.press("Join the game")

    ana.unfold()
    ben.sees("lobby").unfold()
    for _ in range(5):
        ben.press("Increase: Strikes")
    ben("#setting-scene").select_option("rocket")
    ben.page.get_by_label("No timer").check()
    expect(ana("#setting-max_strikes")).to_have_value("10")
    expect(ana("#setting-scene")).to_have_value("rocket")
    expect(ana.page.get_by_label("No timer")).to_be_checked()

    ana("#setting-game").select_option("ghost")
    expect(ben("#setting-lives")).to_be_visible()
    expect(ben("#setting-max_strikes")).to_be_hidden()

    ben.press("I’m ready")
    expect(ana("#setting-scene")).to_be_disabled()
    ben.press("Ready! Tap to undo")
    ana.press("Unlock")
    expect(ben("#setting-scene")).to_be_enabled()


def test_an_update_does_not_overwrite_a_number_being_typed(device, server):
    host = new_room(server.url)
    ana = device().sit(host)
    ana.unfold()("#setting-rounds").fill("12")
    HttpClient(server.url).join(host.code, "Ben")
    expect(ana.row("roster", "Ben")).to_be_visible()
    ana.page.keyboard.press("Tab")
    assert host.wait_for(lambda state: state["settings"]["rounds"] == 12)


def test_one_click_starts_an_untimed_solo_game(device):
    ana = device(**PHONE).open()
    ana.press("Play Hangman now")
    ana.has_the_turn()
    expect(ana("#countdown")).to_be_hidden()
    ana.play("e")
    expect(ana("#last-move")).to_contain_text("guessed e")


def test_ghost_against_the_computer(device):
    ana = device().open()
    ana("#ghost-level").select_option("hard")
    ana.press("Play Ghost against the computer")
    expect(ana("#scoreboard")).to_contain_text("computer, hard")
    expect(ana(".solve")).to_be_hidden()

    # Nobody who only ever plays q, x and j beats perfect play.
    letters = iter("qxj" * 10)
    waiting_for_ana = ana("#turn[data-mood=mine]:visible, #outcome:visible, #results:visible")
    for _ in range(30):
        waiting_for_ana.wait_for()
        if ana("#results").is_visible():
            break
        moves = ana("#log li").count()
        if ana("#outcome").is_visible():
            expect(ana.banner).to_have_text("You lose a life")
            expect(ana("#outcome")).to_contain_text("loses the round")
            ana.press("Next round")
        else:
            ana.play(next(letters))
        expect(ana("#log li")).not_to_have_count(moves)

    expect(ana("#results h1")).to_have_text("You lost this one")
    expect(ana("#rounds li")).to_have_count(3)
    expect(ana("#standings")).to_contain_text("Eliminations 1")
    expect(ana("#log small:not(:empty)").first).to_be_attached()


def test_ghost_explains_a_lost_round_and_a_latecomer_watches(device, server):
    host = new_room(server.url, game="ghost")
    ana = device().sit(host)
    expect(ana("#ready-status")).to_contain_text("needs 1 more player")
    expect(ana.button("Play against the computer")).to_be_visible()
    ben = device().join(host.code, "Ben")
    ana.press("Start anyway")
    first, second = in_turn_order(ana, ben)
    cy = device().join(host.code, "Cy")
    expect(cy("#turn")).to_contain_text("You are watching")
    expect(cy.row("scoreboard", "Cy").locator(".rank")).to_be_empty()

    for player, letter in zip([first, second] * 3, "ghosq", strict=False):
        player.play(letter)
    cy.shows_word("ghosq")
    expect(cy("#outcome")).to_contain_text("No word starts with ghosq")
    expect(cy("#outcome")).to_contain_text("A word from “ghos”: ghost")
    expect(cy("#outcome")).to_contain_text("would have won")
    expect(first("#gauge")).to_contain_text("You: 2 lives left")


def test_friends_in_one_team_are_no_class_and_an_early_finish_decides_nothing(device, server):
    ana = device()
    host = new_room(server.url, teams=1)
    host.ok("start")
    expect(ana.sit(host).has_the_turn()("#turn")).to_contain_text("The team · 0 of 1 voted")
    host.ok("finish")
    expect(ana("#results h1")).to_have_text("No result")
    assert "lost" not in ana("main").inner_text()


def test_the_command_box(device, server):
    ana = device().sit(new_room(server.url, "banana"))
    for line, answer in [
        ("/help", "/guess word tries the whole word"),
        ("/dance", "There is no /dance command"),
        ("/letter", "Write it like this: /letter a"),
        ("hello /all", "Ana: hello /all"),
    ]:
        ana.type_line(line)
        expect(ana("#log")).to_contain_text(answer)
    ana.type_line("/ready")
    ana.has_the_turn()
    for line, answer in [
        ("/LETTER   A", "there were 3 a's which yielded 30 points"),
        ("/letter a", "a has been tried already"),
        ("/skip", "Ana skipped their turn"),
        ("/guess banana", "Ana guessed the correct word banana"),
    ]:
        ana.type_line(line)
        expect(ana("#log")).to_contain_text(answer)
        assert ana("#log [data-type=echo] span").last.text_content() == line


def test_markup_in_names_chat_and_clues_stays_text(device):
    name, markup = "<img src=x>", "<img src=x onerror=alert(1)><b>hi</b>"
    ana = device()
    host = solo_match(ana, {"word": "banana", "clue": markup}, name=name)
    wall = device().open(f"/r/{host.code}/screen")
    ana.press("Payload panel")
    ana.type_line(markup)
    expect(ana("#log")).to_contain_text(f"{name}: {markup}")
    for page in (ana, wall):
        expect(page(".clue:visible")).to_have_text(markup)
        expect(page.row("scoreboard", name)).to_be_visible()
    ana.solve("banana")
    for page in (ana, wall):
        expect(page("#rounds")).to_contain_text(markup)
        expect(page("img[src=x]")).to_have_count(0)


def test_a_wrong_code_is_explained(device):
    ana = device().tolerate("404").open("/r/BBBBBB")
    expect(ana("h1")).to_have_text("No room has that code")
    for typed, answer in [("abc", "six letters"), ("CCCCCC", "no room")]:
        ana("#code").fill(typed)
        ana.press("Join")
        expect(ana("#code-error")).to_contain_text(answer, ignore_case=True)
