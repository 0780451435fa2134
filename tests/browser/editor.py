"""The list editor, driven as its user would."""

from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "fixtures" / "wordlists"
PETS = "cat - purrs\ndog - barks"
PET_ROWS = [["cat", "purrs"], ["dog", "barks"]]
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste", bubbles: true}));
}"""


def open_editor(host):
    host("#own-words").click()
    expect(host("#words-text")).to_be_focused()
    return host


def paste(host, text):
    host("#words-text").evaluate(PASTE, text)


def choose(host, name, content):
    host("#words-file").set_input_files({"name": name, "mimeType": "", "buffer": content})


def field(host, label):
    return host("#word-editor").get_by_label(label, exact=True)


def previews(host, rows):
    cells = [cell for row in rows for cell in row]
    inputs = host("#words-rows li > input")
    expect(inputs).to_have_count(len(cells))
    for index, cell in enumerate(cells):
        expect(inputs.nth(index)).to_have_value(cell)


def room_has(host, name):
    expect(host("#setting-wordlist option:checked")).to_have_text(name)


def use(host, name):
    host("#words-use").click()
    expect(host("#word-editor")).to_be_hidden()
    room_has(host, name)


def keep(host, name):
    host("#words-name").fill(name)
    host.press("Keep")
    expect(host("#words-status")).to_contain_text("on your desk")
