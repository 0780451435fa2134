"""Answering questions on a page."""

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


def spoken(phone):
    return phone.page.wait_for_function("() => said.length > 0 && said").json_value()


def answer(phone, word):
    phone("#answer").fill(word)
    phone.press("Answer")
