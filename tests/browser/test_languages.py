"""Pages in a made-up language that puts every translated text in ⟦brackets⟧, right to left."""

import re
import sys

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from game.web.catalogues import LANGUAGES
from tests.browser.devices import PHONE, new_room, overflow
from tests.support.clients import HttpClient
from tests.support.server import ROOT, Server
from tools.tour import FIRST_NAMES, WORDS, Tour
from tools.tour.turns import TurnWalks
from tools.translations import marked_texts

# `a_week` passes the other modes' screens, with words that CONTENT knows.
WALKS = [*(walk for name, walk in vars(TurnWalks).items() if name[0] != "_"), Tour.tournament]
FORMS = "⓪①②③④⑤"
# What people typed or the game dealt, which no catalogue could hold.
CONTENT = [*FIRST_NAMES.split(), "Ana", "Wordroom", *(text for w in WORDS for text in w.values())]
TEXTS_ON_THE_PAGE = """() => [...document.querySelectorAll("title, body *")]
  .filter((element) => !element.closest("[translate=no], svg"))
  .flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name)),
  ].filter(Boolean))"""


@pytest.fixture(scope="module")
def bracketed(tmp_path_factory):
    """A server whose Arabic is the made-up language."""
    folder = tmp_path_factory.mktemp("locales")
    catalogue = Catalog("ar")
    for text in list(marked_texts())[1:]:
        plurals = text.pluralizable and [f"⟦{text.id[1]}{form}⟧" for form in FORMS]
        catalogue.add(text.id, plurals or f"⟦{text.id}⟧", text.locations)
    with (folder / "ar.po").open("wb") as file:
        write_po(file, catalogue)
    launch = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); import pathlib, runpy, game.paths;"
        f"game.paths.LOCALES = pathlib.Path({str(folder)!r});"
        f"runpy.run_path({str(ROOT / 'app.py')!r}, run_name='__main__')"
    )
    with Server(folder / "rooms", program=(sys.executable, "-c", launch)) as server:
        yield server


def unmarked(text):
    """The words outside any brackets. An element may hold only the start or the end of a text."""
    count = 1
    while count:
        text, count = re.subn("⟦[^⟦⟧]*⟧", "", text)
    text = re.sub("^.*⟧|⟦.*$", "", text, flags=re.DOTALL)
    for content in sorted(CONTENT, key=len, reverse=True):
        text = re.sub(rf"(?i)\b{re.escape(content)}\b", "", text)
    return re.findall(r"\b(?![A-Z]{6}\b)[A-Za-z]{2,}", text)


def a_week(tour):
    """From the home page through the editor, a race, its report and a practice, to the desk."""
    host, phone, wall = (tour.new_page() for _ in range(3))
    host.goto(tour.url)
    host.click(".is-live #host-class button")
    host.click("#own-words")
    host.fill("#words-text", "\n".join(f"{each['word']}\t{each['clue']}" for each in WORDS))
    host.wait_for_selector("#words-preview")
    yield "editor", host
    host.click("#words-use")
    room = host.url.split("?")[0]
    wall.goto(f"{room}/screen")
    phone.goto(room)
    phone.fill(".is-live #name", "Ben")
    phone.press("#name", "Enter")
    for mode in ("race", "practice"):
        host.click(f"[name=mode][value={mode}]")
        expect(phone.locator("#summary")).to_contain_text(mode, ignore_case=True)
        host.select_option("#setting-ask", "type")
        expect(phone.locator("#summary")).to_contain_text("Type the word")
        host.click("[data-command=start]:visible")
        phone.click(".skip:visible")
        phone.wait_for_selector("#outcome")
        yield from ((mode, page) for page in (phone, host, wall))
        host.click("#host-tools [data-report]")
        host.wait_for_selector("dialog[open] .bar-row:visible")
        yield f"{mode}-report", host
        host.keyboard.press("Escape")
        host.click("[data-command=finish]:visible")
        host.click("#confirm-yes")
        phone.wait_for_selector("#results")
        yield from ((f"{mode}-results", page) for page in (phone, host, wall))
        # By key: the next click is scrolled to the same spot, and would count as a double tap.
        host.press("[data-command=reset]:visible", "Enter")
        host.wait_for_selector("#lobby")
    host.goto(f"{tour.url}/desk", wait_until="networkidle")
    yield "desk", host


@pytest.mark.parametrize("walk", [*WALKS, a_week])
def test_no_screen_has_untranslated_text_or_spills_when_mirrored(walk, device, bracketed):
    assert unmarked("⟦Go ⟦Ana⟧⟧ now, Ben ⟦at ") == ["now"]

    def new_page():
        return device(locale="ar", viewport=PHONE["viewport"]).tolerate("404.*BBB", "win.wav").page

    found = {}
    for name, page in walk(Tour(bracketed.url, new_page)):
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        found |= {text: name for text in page.evaluate(TEXTS_ON_THE_PAGE) if unmarked(text)}
        # A sentence that starts with a name would take its direction from that name.
        for text in page.locator("[dir=auto]", has_text="⟦").all_text_contents():
            found[text] = f"may run left to right, in {name}"
        if overflow(page):
            found[name] = "scrolls sideways"
    assert not found, repr(found)


def test_one_room_serves_two_languages_and_a_switch_is_remembered(device, bracketed):
    host = new_room(bracketed.url, *(f"word{letter}" for letter in "abc"), role="instructor")
    noor = device(bracketed.url, locale="ar-EG").open(f"/r/{host.code}")
    noor("#name").fill("Noor")
    noor("#name").press("Enter")
    expect(noor("#lobby h1")).to_have_text("⟦You’re in, \u2068Noor\u2069!⟧")
    expect(noor("#summary")).to_contain_text("3 words)③")
    host.ok("words", words=["one", "two"])
    expect(noor("#summary")).to_contain_text("2 words)②")

    ben = device(bracketed.url).sit(HttpClient(bracketed.url).join(host.code, "Ben"))
    host.ok("settings", chat=True)
    HttpClient(bracketed.url).join(host.code, "نور")
    expect(ben("#log li").last).to_have_text("\u2068نور\u2069 joined")
    expect(noor("#log li").last).to_have_text("⟦\u2068نور\u2069 joined⟧")

    noor.press("⟦Language and display⟧")
    expect(noor("#languages a")).to_have_text(list(LANGUAGES.values()))
    noor.page.get_by_role("link", name="English").click()
    expect(noor("#lobby h1")).to_have_text("You’re in, Noor!")
    expect(noor.open()("html")).to_have_attribute("lang", "en")


def test_the_computer_is_named_in_the_language_of_the_home_page(device, bracketed):
    noor = device(bracketed.url, locale="ar").open()
    noor.press("⟦Play Ghost against the computer⟧")
    expect(noor.sees("playing")("main")).to_contain_text(re.compile(r"⟦\w+ bot⟧"))
