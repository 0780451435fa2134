"""The host brings their own words."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE

SAMPLES = Path(__file__).parents[1] / "fixtures" / "wordlists"
PETS = "cat - purrs\ndog - barks"
PET_ROWS = [["cat", "purrs"], ["dog", "barks"]]
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste", bubbles: true}));
}"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try { localStorage.setItem(`x${size}`, "x".repeat(size)); } catch {}
    }
}"""


def open_editor(host):
    host("#own-words").click()
    expect(host("#words-text")).to_be_focused()
    return host


@pytest.fixture
def host(device):
    return open_editor(device().create("Ana"))


def paste(host, text):
    host("#words-text").evaluate(PASTE, text)


def choose(host, name, content):
    host("#words-file").set_input_files({"name": name, "mimeType": "", "buffer": content})


def previews(host, rows):
    cells = [cell for row in rows for cell in row]
    expect(host("#words-rows input")).to_have_count(len(cells))
    for index, cell in enumerate(cells):
        expect(host("#words-rows input").nth(index)).to_have_value(cell)


def room_has(host, words):
    expect(host("#setting-wordlist option:checked")).to_have_text(f"Own list ({words})")


def use(host, words):
    host("#words-use").click()
    expect(host("#word-editor")).to_be_hidden()
    room_has(host, words)


def keep(host, name):
    host("#words-name").fill(name)
    host.press("Keep")


def test_a_paste_and_one_click_are_enough_even_over_plain_http(device, server):
    host = open_editor(device(f"http://classroom.test:{server.port}").host_a_class())
    host("#words-text").fill(PETS)
    use(host, "2 words")
    expect(host("#own-words")).to_be_focused()


@pytest.mark.parametrize(
    ("line", "accents", "keys"),
    [
        ("le cœur brisé (m.) - heartbreak", "ignore", "lecœurbis"),
        ("¿mañana, papá?\ttomorrow, dad?", "strict", "mañnpá"),
        ("Fußgänger-Zone;pedestrian area", "ignore", "fußganerzo"),
        ("Ёжик, чай\thedgehog, tea", "ignore", "ежикчай"),
        ("ο σκύλος: the dog", "ignore", "οσκυλ"),
    ],
    ids=["French", "Spanish", "German", "Russian", "Greek"],
)
def test_a_list_in_another_language_is_won_with_the_keys_on_screen(device, line, accents, keys):
    host = device(**PHONE).create("Ana")
    host("#setting-accents").select_option(accents)
    paste(open_editor(host), f"Vocabulary list\n{line}")
    use(host, "1 word")
    host("#ready").click()
    for key in keys[:-1]:
        host.play(key)
        expect(host.key(key)).to_have_attribute("data-state", "hit")
    host.play(keys[-1])
    expect(host.sees("results")("#results .for-win")).to_be_visible()


def test_the_preview_says_what_it_assumed_and_the_host_can_overrule_it(host):
    paste(host, "cat,dog")
    previews(host, [["cat", ""], ["dog", ""]])
    expect(host("#words-notes")).to_contain_text("a word of its own")
    host("#words-separator").select_option("comma")
    previews(host, [["cat", "dog"]])
    host.press("Swap word and clue")
    previews(host, [["dog", "cat"]])


def test_skipped_lines_show_their_reasons_as_text_and_a_heading_can_be_put_back(host):
    paste(host, "term\nexam\n<b>ox\n<B>ox")
    expect(host("#words-skipped li")).to_contain_text(
        ["column heading", "<B>ox: the word is already on line 3"]
    )
    host.press("It’s a word")
    previews(host, [["term", ""], ["exam", ""], ["<b>ox", ""]])


def test_rows_can_be_edited_added_and_deleted_and_nothing_is_lost_for_good(host):
    paste(host, PETS)
    host.press("Delete word 1, cat")
    previews(host, PET_ROWS[1:])
    host.press("Undo")
    host.page.get_by_label("Clue 2").fill("woof")
    host.press("Add a word")
    host.page.keyboard.type("ox")
    host.press("Swap word and clue")
    edited = [["purrs", "cat"], ["woof", "dog"], ["ox", ""]]
    previews(host, edited)
    paste(host, "hen")
    previews(host, [["hen", ""]])
    host.press("Undo")
    previews(host, edited)
    use(host, "3 words")


def test_a_slip_on_another_page_of_a_full_list_is_pointed_out(host):
    choose(host, "all.txt", "\n".join(f"word {n}\tclue" for n in range(5000)).encode())
    expect(host("#words-rows tr")).to_have_count(50)
    host("#words-page").select_option("4951 to 5000")
    last = host.page.get_by_label("Word 5000", exact=True)
    last.fill("42")
    host("#words-page").select_option("1 to 50")
    host("#words-use").click()
    expect(host("#words-error")).to_contain_text("Word 5000 needs")
    expect(last).to_be_focused()
    last.fill("omega")
    use(host, "5000 words")


def test_a_dropped_workbook_is_read(host):
    files = host.page.evaluate_handle(
        """(bytes) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "French 4.xlsx"));
            return files;
        }""",
        list((SAMPLES / "workbook.xlsx").read_bytes()),
    )
    host("#words-text").dispatch_event("drop", {"dataTransfer": files})
    expect(host("#words-name")).to_have_value("French 4")
    use(host, "5 words")


def test_a_refused_file_changes_neither_the_preview_nor_the_room(host):
    paste(host.tolerate("status of 400"), PETS)
    use(host, "2 words")
    open_editor(host)
    for content, cause in [(b"%PDF-1.7", "a PDF"), (b"", "empty"), (b"x" * 2**22, "2 MB")]:
        choose(host, "list.txt", content)
        expect(host("#words-error")).to_contain_text(cause)
        previews(host, PET_ROWS)
    room_has(host, "2 words")


def test_a_refused_paste_does_not_send_the_list_before_it(host):
    paste(host.tolerate("status of 400"), PETS)
    previews(host, PET_ROWS)
    host("#words-text").fill("1\n2\n3")
    host("#words-use").click()
    expect(host("#words-error")).to_contain_text("no letter to guess")
    host("#words-use").click()
    expect(host("#words-error")).to_contain_text("no letter to guess")
    expect(host("#word-editor")).to_be_visible()
    expect(host("#setting-wordlist")).to_have_value("easy")


def test_the_rooms_refusal_shows_in_the_editor(device, host):
    guest = device().join(host.tolerate("status of 409").code, "Ben")
    guest("#ready").click()
    expect(host("#settings-lock")).to_be_visible()
    paste(host, PETS)
    host("#words-use").click()
    expect(host("#words-error")).to_contain_text("someone is ready")
    previews(host, PET_ROWS)


def test_a_kept_list_is_there_next_lesson_until_it_is_deleted(host):
    paste(host, PETS)
    keep(host, "Pets <1>")
    host.page.evaluate("localStorage.setItem('wordroom.list.damaged', '{')")
    open_editor(host.create("Ana")).press("Delete the list Pets <1>")
    expect(host("#words-shelf")).to_be_hidden()
    host.press("Undo")
    host.press("Pets <1> 2 words")
    previews(host, PET_ROWS)
    use(host, "2 words")


def test_a_full_browser_says_that_it_could_not_keep_the_list(host):
    paste(host, PETS)
    host.page.evaluate(FILL_STORAGE)
    keep(host, "Pets")
    expect(host("#words-error")).to_contain_text("no room")
    use(host, "2 words")


def test_a_download_holds_no_formula_and_reads_back_the_same(host):
    rows = [["=SUM(A1) up", "+1, -1"], ["-ing", '@x; "y"'], ["élève", ""], ["'tis", "'=z"]]
    paste(host, "aa\nbb\ncc\ndd")
    for index, cell in enumerate(cell for row in rows for cell in row):
        host("#words-rows input").nth(index).fill(cell)
    with host.page.expect_download() as download:
        host.press("Download")
    content = download.value.path().read_bytes()
    cells = [cell for row in csv.reader(content.decode("utf-8-sig").splitlines()) for cell in row]
    assert len(cells) == 10
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    choose(host, "words.csv", content)
    expect(host("#words-status")).to_contain_text("Found 4 words")
    previews(host, rows)


@pytest.mark.parametrize("width", [320, 1280])
def test_the_editor_is_accessible_and_fits(device, axe, width):
    host = open_editor(device(viewport={"width": width, "height": 720}).create("Ana"))
    assert axe(host.page) == []
    paste(host, f"Unit 4\n{PETS}\n{'x' * 60}")
    keep(host, "w" * 60)
    host.press("Delete word 1, cat")
    assert axe(host.page) == []
    for box in host("#word-editor, .words-body, .words-source, .words-preview").all():
        assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth + 8")
