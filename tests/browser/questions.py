"""Answering questions on a page."""

import json

from playwright.sync_api import expect

FRENCH = [
    {"word": "élève", "clue": "pupil", "sentence": "Chaque élève a un cahier."},
    {"word": "la fenêtre", "clue": "window", "sentence": "Ouvre la fenêtre."},
    {"word": "le cahier", "clue": "exercise book"},
    {"word": "écrire", "clue": "to write"},
]
# Headless Chromium has no voices. This one notes what it is asked to say.
VOICE = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true, voiceURI: "test" }];
    speechSynthesis.speak = ({ text }) => said.push(text);
    speechSynthesis.cancel = () => { said.length = 0; };
"""
_READ = """(board) => JSON.stringify([
    $(board).find("[data-kind]:not([hidden])").attr("data-kind"),
    $(board).children(".the-word:visible").text(),
    $(board).find(".clue").text(),
])"""
# A test is quicker than any child, and the page would take two of its moves for a double tap.
_A_MOMENT_LATER = """() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 500;
}"""


def spoken(phone):
    return phone.page.wait_for_function("() => said.length > 0 && said").json_value()


def answer(phone, word):
    phone("#answer").fill(word)
    phone("#answer").press("Enter")


def learn_a_set(phone, memory, misspelt=()):
    """Play to the end of a set, knowing only what the page has shown on this or earlier days."""
    board, done = phone(".question"), phone("#practice-done")
    for _ in range(100):
        expect(phone(".question:not(.is-over):visible, #practice-done:visible")).to_be_visible()
        if done.is_visible():
            return
        phone.page.evaluate(_A_MOMENT_LATER)
        before = board.evaluate(_READ)
        kind, word, clue = json.loads(before)
        if kind == "study":
            memory[clue or word] = word
            phone.button("Got it").press("Enter")
        elif kind == "choose":
            clue = next(each for each in memory if memory[each] == word)
            phone.button(clue).press("Enter")
        elif kind == "cover" and word:
            memory["covered"] = word
            phone.button("Cover it").press("Enter")
        else:
            word = spoken(phone)[0] if kind == "listen" else memory[clue or "covered"]
            answer(phone, "zzz" if word in misspelt else word)
            if word in misspelt:
                phone("#next-round:visible").press("Enter")
        _wait_for_another(phone, before)
    raise AssertionError("the set never ended")


def _wait_for_another(phone, before):
    is_other = f"({_READ})($('.question')[0]) !== before || $('#practice-done').is(':visible')"
    phone.page.wait_for_function(f"(before) => {is_other}", arg=before)
