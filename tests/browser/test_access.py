"""Everyone can play: with a screen reader, a keyboard, a small phone or a zoomed page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room, overflow, solo_match
from tests.support.clients import HttpClient
from tools.tour import Tour, is_projector

# 640 by 360 is a 1280 by 720 screen at 200% zoom.
NARROW = [{"width": 320, "height": 568}, {"width": 640, "height": 360}]
LAPTOP = {"width": 1280, "height": 720}


@pytest.mark.parametrize(
    "walk", ["outside", "lobby", "hangman", "ghost", "classroom", "class_ghost", "stakes", "young"]
)
def test_every_screen_passes_axe_and_never_scrolls_sideways(walk, device, server, axe):
    tour = Tour(server.url, lambda: device().tolerate("404.*BBBBBB", "win.wav").page)
    faults = {}
    for name, page in getattr(tour, walk)():
        faults[name] = axe(page)
        if is_projector(page) and page.evaluate("document.body.scrollHeight > innerHeight"):
            faults[name].append("is taller than the projector")
        for size in NARROW:
            page.set_viewport_size(size)
            if pixels := overflow(page):
                faults[name].append(f"scrolls {pixels} px sideways at {size}")
        page.set_viewport_size(LAPTOP)
    assert len(faults) >= 3
    found = [f"{name}: {fault}" for name, each in faults.items() for fault in each]
    assert not found, "\n".join(found)


def test_the_widest_code_and_name_fit_the_narrowest_phone(device, server):
    ana = device(viewport=NARROW[0]).sit(new_room(server.url, name="W" * 24))
    ana(".room-code").evaluate("(code) => { code.textContent = 'WWWWWW' }")
    assert overflow(ana.page) == 0


def tab_to(player, selector):
    for _ in range(60):
        if player(selector).evaluate("(element) => element === document.activeElement"):
            return
        player.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def test_a_whole_match_by_keyboard_alone_with_the_focus_kept(device, server):
    host = new_room(server.url, "cab", "abc")
    ben = device().open(f"/r/{host.code}")
    keys = ben.page.keyboard
    keys.type("Ben")
    keys.press("Enter")
    expect(ben("#lobby h1")).to_be_focused()
    tab_to(ben, "#ready")
    host.ok("leave")
    expect(ben("#roster .person")).to_have_count(1)
    keys.press("Enter")

    expect(ben.has_the_turn().banner).to_be_focused()
    keys.press("a")
    expect(ben.key("a")).to_have_attribute("data-state", "hit")
    tab_to(ben, "#keyboard [data-key=b]")
    keys.press("Enter")
    expect(ben.key("b")).to_have_attribute("data-state", "hit")
    expect(ben.key("b")).to_be_focused()
    keys.press("c")
    expect(ben.button("Next round")).to_be_focused()
    keys.press("Enter")
    expect(ben.key("b")).to_be_focused()

    for letter in "ab":
        keys.press(letter)
        expect(ben.key(letter)).to_have_attribute("data-state", "hit")
    tab_to(ben, ".solve input")
    keys.type("c")
    keys.press("Enter")
    expect(ben("#results h1")).to_be_focused()
    keys.press("Tab")
    expect(ben.button("Play again")).to_be_focused()


def test_typing_in_the_chat_plays_no_letter_and_survives_updates(device, server):
    ana = device()
    host = solo_match(ana, "banana")
    ana("#command").press_sequentially("ban")
    HttpClient(server.url).join(host.code, "Ben")
    expect(ana.row("scoreboard", "Ben")).to_be_visible()
    ana.page.keyboard.type("jo")
    expect(ana("#command")).to_have_value("banjo")
    assert host.state["match"]["guessed"] == []


def test_a_live_region_announces_letters_strikes_turns_and_results(device):
    ana = device()
    solo_match(ana, "an ox")
    spoken = ana("#announcer[role=status]")
    ana.play("n")
    expect(spoken).to_have_text(
        "Ana guessed n and there was 1 n which yielded 10 points. "
        "2 words. 2 letters: blank, n. 2 letters: blank, blank. Your turn."
    )
    expect(ana.page.get_by_role("img", name="2 letters: blank, n.")).to_be_visible()
    ana.play("z")
    expect(spoken).to_contain_text("which isn't in the word. Strike 1 of 6.")
    expect(ana.button("Z, not in the word")).to_be_visible()
    ana.solve("an ox")
    expect(spoken).to_contain_text(re.compile("The word was an ox.*You win!"))


@pytest.mark.parametrize(
    ("word", "width"),
    [
        ("péremption", 320),
        ("pneumonoultramicroscopicsilicovolcanocon", 320),
        ("ёлочная игрушка", 360),
    ],
)
def test_any_word_can_be_won_on_a_small_phone_without_scrolling(word, width, device):
    ana = device(**PHONE | {"viewport": {"width": width, "height": 640}})
    solo_match(ana, {"word": word, "clue": "A clue that is long enough to need a second line here"})
    for part in ("#turn", "#gauge", "#scene", ".board:visible", "#keyboard", ".solve"):
        expect(ana(part)).to_be_in_viewport(ratio=1)
    assert overflow(ana.page) == 0
    for letter in dict.fromkeys(word.replace("é", "e").replace("ё", "е").replace(" ", "")):
        ana.key(letter).tap()
        expect(ana("#log")).to_contain_text(f"guessed {letter} and")
    expect(ana("#results h1")).to_have_text("You win!")
    assert overflow(ana.page) == 0


def test_letters_go_in_without_keydown_as_on_android(device):
    ana = device(**PHONE)
    solo_match(ana, "café", accents="strict")
    ana("#typed-letter").tap()
    ana.page.keyboard.insert_text("C")
    ana.shows_word("c___")
    ana.page.keyboard.insert_text("é")
    ana.shows_word("c__é")
    android = ana.page.context.new_cdp_session(ana.page)
    android.send("Input.imeSetComposition", {"text": "a", "selectionStart": 1, "selectionEnd": 1})
    ana.shows_word("ca_é")
    expect(ana("#typed-letter")).to_have_value("")


def test_motion_sound_and_theme_follow_the_persons_choice(device):
    ana = device(reduced_motion="no-preference")
    solo_match(ana, "banana")
    ana.play("a")
    found = ana(".board .tile[data-state=found]").first
    expect(found).to_have_css("animation-name", "turn-over")
    ana.page.emulate_media(reduced_motion="reduce")
    expect(found).to_have_css("animation-name", "none")

    expect(ana.button("Sound")).to_have_attribute("aria-pressed", "false")
    ana.press("Sound")
    ana.press("Language and display")
    expect(ana.button("Dark theme")).to_have_attribute("aria-pressed", "false")
    ana.press("Dark theme")
    ana.page.reload()
    expect(ana.button("Sound")).to_have_attribute("aria-pressed", "true")
    expect(ana("html")).to_have_attribute("data-bs-theme", "dark")


def test_larger_text_is_remembered_and_still_fits_a_phone(device, axe):
    ana = device(**PHONE)
    solo_match(ana, "banana split")
    ana.press("Language and display")
    ana.press("Larger, wider-spaced text")
    ana.page.reload()
    expect(ana.has_the_turn()("#large-text")).to_have_attribute("aria-pressed", "true")
    expect(ana("body")).to_have_css("font-size", "18px")
    expect(ana.button("Solve")).not_to_have_css("letter-spacing", "normal")
    assert (axe(ana.page), overflow(ana.page)) == ([], 0)
