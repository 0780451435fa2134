"""The board: other scripts, small screens, quick fingers, and words that friends set."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room, overflow, solo_match

# Stands in for a device's voices, of which only the last works offline in French.
VOICES = """
const voices = [
  { name: "cloud", lang: "fr-FR", localService: false },
  { name: "english", lang: "en-GB", localService: true },
  { name: "french", lang: "fr_CA", localService: true },
];
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice.name]);
"""


def compose(phone, text):
    session = phone.page.context.new_cdp_session(phone.page)
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    session.send("Input.imeSetComposition", {"text": text, **caret})


def test_each_script_is_drawn_and_typed_as_its_readers_expect(device):
    ana = device(**PHONE)
    solo_match(ana, "كتاب", language="ar")
    ana.play("ك")
    first, last = ana(".board .tile").first, ana(".board .tile").last
    expect(first).to_have_text("ك")
    assert first.bounding_box()["x"] > last.bounding_box()["x"]
    for part in (".board .tile-word", "#keyboard"):
        expect(ana(part)).to_have_attribute("lang", "ar")
        expect(ana(part)).to_have_attribute("translate", "no")

    solo_match(ana, "ılık bir", language="tr")
    expect(ana.key("i")).to_have_text("İ")
    ana.page.keyboard.press("I")
    expect(ana(".board .tile")).to_have_text(["I", "", "I", "", "", "", ""])

    korean = solo_match(ana, "나무", language="ko")
    ana.play("ㄴ")
    expect(ana(".board .tile").first.locator("span")).to_have_text(["ㄴ", ""])
    ana.play("ㅏ")
    expect(ana(".board .tile")).to_have_text(["나", ""])
    ana("#typed-letter").tap()
    compose(ana, "ㅎ")
    compose(ana, "")
    compose(ana, "ㅁ")
    ana.page.keyboard.insert_text("ㅁ")
    expect(ana(".board .tile")).to_have_text(["나", "ㅁ"])
    assert korean.state["match"]["guessed"] == ["ㄴ", "ㅏ", "ㅁ"]
    expect(ana(".solve")).to_be_in_viewport(ratio=1)
    assert overflow(ana.page) == 0


def test_a_break_gives_the_note_and_a_voice_and_a_double_tap_plays_nothing(device):
    ana = device(**PHONE)
    ana.page.add_init_script(VOICES)
    words = [{"word": word, "note": "n. m."} for word in ("lit", "mur")]
    seat = solo_match(ana, *words, language="fr", max_strikes=1)
    expect(ana.button("Say the word")).to_be_hidden()
    ana(".solve input").fill("left over")
    ana(".solve input").blur()
    seat.ok("letter", letter="z")
    word = seat.wait_for(lambda state: state["match"]["outcome"])["match"]["outcome"]["word"]
    expect(ana(".word-note")).to_have_text("n. m.")
    ana.press("Say the word")
    assert ana.page.evaluate("spoken") == [[word, "french"]]

    # Taps are timed by hand, since a busy machine would spread them out.
    box = ana.button("Next round").bounding_box()
    tap = {"x": box["x"] + 30, "y": box["y"] + 2, "button": "left", "clickCount": 1}
    session = ana.page.context.new_cdp_session(ana.page)
    began = ana.page.evaluate("Date.now() / 1000")
    for delay in (0, 0.15):
        for kind in ("mousePressed", "mouseReleased"):
            session.send(
                "Input.dispatchMouseEvent", {"type": kind, "timestamp": began + delay, **tap}
            )
        ana.has_the_turn()
    assert ana.page.evaluate("({x, y}) => document.elementFromPoint(x, y).matches('.key')", tap)
    expect(ana(".solve input")).to_have_value("")
    ana.play("t" if word == "mur" else "m")
    expect(ana(".board .tile[data-state=found]")).to_have_count(1)
    assert len(seat.state["match"]["guessed"]) == 1


def test_with_no_break_the_answer_stays_under_the_next_word(device):
    ana = device(**PHONE)
    seat = solo_match(ana, "ox", "yak", break_seconds=0, max_strikes=1)
    word = {2: "ox", 3: "yak"}[len(seat.state["match"]["blanks"])]
    ana.play("z")
    expect(ana("#last-move")).to_contain_text(f"The word was {word}")

    ana("#command").focus()
    expect(ana("#turn")).to_be_in_viewport(ratio=1)
    expect(ana("#small-word")).to_be_visible()


# The second is a 1280 by 680 window at 200% zoom.
@pytest.mark.parametrize("size", [{"width": 740, "height": 340}, {"width": 640, "height": 340}])
def test_the_word_the_keys_and_the_focus_fit_a_low_screen(size, device):
    ana = device(viewport=size)
    clue = "The Sun and all that goes round it, planets and comets alike"
    words = [{"word": word, "clue": clue} for word in ("solar system", "planetary system")]
    solo_match(ana, *words, max_strikes=1)
    for part in ("#turn", "#gauge", ".board:visible", "#keyboard", ".solve"):
        expect(ana(part)).to_be_in_viewport(ratio=1)
    ana.solve("solar sistem")
    expect(ana.button("Next round")).to_be_focused()
    for part in ("#next-round", ".board:visible .tiles", ".board .spelling"):
        expect(ana(part)).to_be_in_viewport(ratio=1)


def test_friends_set_words_for_each_other_and_keep_a_tally_of_wins(device, server, axe):
    host = new_room(server.url, rounds=2)
    ana, ben = device(**PHONE).sit(host), device(**PHONE).join(host.code, "Ben")
    ana("#setting-wordlist").select_option("players")
    expect(ben("#setting-wordlist")).to_have_value("players")
    ana.press("Start anyway")
    expect(ana.banner).to_contain_text("word")
    setter, guesser = (ana, ben) if ana.banner.inner_text() == "Set a word!" else (ben, ana)
    expect(guesser.banner).to_contain_text("is choosing a word")
    expect(guesser("#keyboard")).to_be_hidden()

    setter("#secret-word").fill("otter")
    expect(setter("#secret-word")).to_have_css("-webkit-text-security", "disc")
    setter("#secret-clue").fill("It floats")
    assert axe(setter.page) == []
    setter.press("Set the word")
    expect(guesser(".clue:visible")).to_have_text("It floats")
    expect(setter(".solve")).to_be_hidden()
    guesser.solve("otter")
    expect(setter.banner).to_have_text("They found your word")

    setter.press("Next round")
    guesser("#secret-word").fill("ox")
    guesser.press("Set the word")
    setter.solve("ox")
    expect(guesser("#results h1")).to_have_text("You win!")
    expect(setter("#matches-won .value")).to_have_text(["1", "0"])


def test_a_word_to_learn_is_still_spoken_after_a_reload_though_no_language_was_set(device):
    ana = device(**PHONE)
    ana.page.add_init_script(VOICES)
    seat = new_room(ana.url, "banana", mode="race")
    seat.ok("start")
    ana.sit(seat)(".skip:visible").click()
    ana.sees("results")
    ana.page.reload()
    ana.press("Say banana")
    assert ana.page.evaluate("spoken") == [["banana", "english"]]


def test_with_clues_off_a_setter_is_not_asked_for_one(device, server):
    host = new_room(server.url)
    host.ok("settings", wordlist="players", clues=False)
    ana, ben = device().sit(host), device().join(host.code, "Ben")
    host.ok("start", force=True)
    expect(ana.banner).to_contain_text("word")
    setter = ana if ana.banner.inner_text() == "Set a word!" else ben
    expect(setter("#secret-word")).to_be_visible()
    expect(setter("#secret-clue")).to_be_hidden()


@pytest.mark.parametrize(("count", "language"), [(11, "en"), (30, "en"), (60, "ar")])
def test_the_projector_shows_or_counts_every_word_played(count, language, device, server):
    words = [f"plant{first}{second}" for first in "abcdefgh" for second in "abcdefgh"][:count]
    host = new_room(server.url, *words, rounds=count, max_strikes=1, break_seconds=0)
    host.ok("start", force=True)
    for _ in words:
        host.ok("letter", letter="z")
    wall = device(viewport={"width": 1280, "height": 720}, locale=language)
    expect(wall.open(f"/r/{host.code}/screen")("#rounds li")).to_have_count(count)
    wall.page.wait_for_function(
        "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
    )
    shown = wall("#rounds li").evaluate_all(
        """(rows) => rows.filter((row) => {
            const { x, y, width, height } = row.getBoundingClientRect();
            return row.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }).length"""
    )
    assert shown >= min(count, 30)
    expect(wall("#more-rounds")).to_have_text(
        re.compile(rf"\b{count - shown}\b") if shown < count else ""
    )
