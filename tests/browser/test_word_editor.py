"""The editor reads a paste or a file, and the host corrects what it read."""

import csv

import pytest
from playwright.sync_api import expect

from game.words.entries import Entry
from game.words.reader import read_words
from tests.browser.editor import (
    PET_ROWS,
    PETS,
    SAMPLES,
    choose,
    field,
    keep,
    open_editor,
    paste,
    previews,
    use,
)

CAPITALS = """Continent,Country,Capital,Money
Europe,España,Madrid,euro
Europe,Italia,Roma,euro
Asia,Japón,Tokio,yen"""
WEEKS = "Week 1\ndie Uhr, -en\tclock\ndas Rad / das Fahrrad\tbike\nWeek 2\nder Hund\tdog"


@pytest.fixture
def host(device):
    return open_editor(device().create("Ana"))


def picker(host, choice):
    return host(f"[data-choice={choice}]")


def test_a_paste_and_one_click_are_enough_even_over_plain_http(device, server):
    host = open_editor(device(f"http://classroom.test:{server.port}").host_a_class())
    host("#words-text").fill(PETS)
    use(host, "Own list (2 words)")
    expect(host("#own-words")).to_be_focused()


def test_the_host_overrules_each_guess(host):
    paste(host, "cat,dog")
    previews(host, [["cat", ""], ["dog", ""]])
    host("#words-choices summary").click()
    expect(host("#words-notes")).to_contain_text("a word of its own")
    picker(host, "separator").select_option("comma")
    previews(host, [["cat", "dog"]])
    host.press("Swap word and clue")
    previews(host, [["dog", "cat"]])

    paste(host, CAPITALS)
    previews(host, [["España", "Madrid"], ["Italia", "Roma"], ["Japón", "Tokio"]])
    expect(host("#words-language")).to_have_value("es")
    host.press("Choose")
    expect(picker(host, "word_column")).to_be_focused()
    picker(host, "word_column").select_option(label="Capital")
    previews(host, [["Madrid", "España"], ["Roma", "Italia"], ["Tokio", "Japón"]])
    expect(host("#words-doubts li")).to_have_count(0)

    choose(host, "ru.txt", "дом".encode("koi8_r"))
    picker(host, "encoding").select_option("cp1251")
    previews(host, [["ДПН", ""]])
    choose(host, "French 4.ods", (SAMPLES / "two-sheets.ods").read_bytes())
    picker(host, "sheet").select_option(label="Pets")
    previews(host, PET_ROWS)
    use(host, "French 4 (2 words)")


def test_each_doubt_leads_to_its_choice(host):
    paste(host, "sofa, couch\tcanapé\nlamp\tlampe")
    host.press("Choose")
    expect(picker(host, "commas")).to_be_focused()
    picker(host, "commas").check()
    expect(field(host, "Other right answers 1")).to_have_value("couch")

    paste(host, "colour/color\nisland")
    previews(host, [["colour", ""], ["color", ""], ["island", ""]])
    host.press("Choose")
    expect(picker(host, "slashes")).to_be_focused()
    picker(host, "slashes").uncheck()
    previews(host, [["colour", ""], ["island", ""]])

    paste(host, "|Day|Room|\n|-|-|\n|Mon|B4|\n\naa\nbb\ncc")
    previews(host, [["aa", ""], ["bb", ""], ["cc", ""]])
    host.press("Choose")
    expect(picker(host, "part")).to_be_focused()
    picker(host, "part").select_option(label="The tables")
    expect(field(host, "Word 1")).to_have_value("Mon")


def test_units_sentences_and_twin_spellings_outlast_an_edit_and_a_download(host):
    paste(host, "Week 1\nbank\tof a river (We sat on the bank.)\nWeek 2\nbank\tfor money\nI\tme")
    field(host, "Clue 2").fill("keeps money")
    previews(host, [["bank", "of a river"], ["bank", "keeps money"], ["I", "me"]])
    with host.page.expect_download() as download:
        host.press("Download")
    assert read_words(download.value.path().read_bytes()).words == [
        Entry("bank", "of a river", sentence="We sat on the bank.", unit="Week 1"),
        Entry("bank", "keeps money", unit="Week 2"),
        Entry("I", "me", unit="Week 2"),
    ]
    use(host, "Own list (3 words)")


def test_edits_outlast_typing_ticking_and_a_reload_and_all_can_be_undone(host):
    paste(host, WEEKS)
    expect(field(host, "Note 1")).to_have_value("-en")
    expect(field(host, "Other right answers 2")).to_have_value("das Fahrrad")
    field(host, "Clue 3").fill("woof")
    host.press("Delete word 1, die Uhr")
    for typed in ("\ndas Ei", "\tegg"):
        host("#words-text").press("Control+End")
        host.page.keyboard.insert_text(typed)
        expect(host("#words-status")).to_contain_text("Found 4 words.")
    edited = [["das Rad", "bike"], ["der Hund", "woof"], ["das Ei", "egg"]]
    previews(host, edited)
    host.press("Only Week 1")
    previews(host, edited[:1])
    host.page.get_by_label("Week 2 2 words").check()
    previews(host, edited)

    host("#words-name").fill("German")
    paste(host, PETS)
    previews(host, PET_ROWS)
    expect(host("#words-name")).to_have_value("")
    host.press("Undo")
    previews(host, edited)
    expect(host("#words-text")).to_have_value(WEEKS + "\ndas Ei\tegg")
    host.page.reload()
    previews(open_editor(host.sees("lobby")), edited)

    field(host, "Word 3").fill("Der  hund")
    field(host, "Clue 3").fill("woof")
    host("#words-use").click()
    expect(host("#words-error")).to_have_text("Word 3 is the same as word 2.")
    host.press("Undo")
    host.press("Undo")
    use(host, "German (3 words)")
    host.page.reload()
    previews(open_editor(host.sees("lobby")), edited)
    expect(host("#words-language")).to_have_value("de")
    expect(field(host, "Other right answers 1")).to_have_value("das Fahrrad")
    host.press("Swap word and clue")
    previews(host, [["bike", "das Rad / das Fahrrad"], ["woof", "der Hund"], ["egg", "das Ei"]])


def test_skipped_lines_show_their_reasons_as_text_and_a_heading_can_be_put_back(host):
    paste(host, "term\nexam\n<x>ox\n<X>ox")
    host("#words-skipped summary").click()
    expect(host("#words-skipped li")).to_contain_text(
        ["<X>ox The word is already on line 3", "column heading"]
    )
    host.press("It’s a word")
    previews(host, [["exam", ""], ["<x>ox", ""], ["term", ""]])


def test_a_slip_on_another_page_of_a_full_list_is_pointed_out(host):
    choose(host, "all.txt", "\n".join(f"word {n}\tclue" for n in range(5000)).encode())
    expect(host("#words-rows li")).to_have_count(50)
    host("#words-page").select_option("4951 to 5000")
    last = field(host, "Word 5000")
    host.tolerate("status of 400")
    for slip, message in [("42", "Word 5000 needs"), ("(aside)", "no letter to guess")]:
        last.fill(slip)
        host("#words-page").select_option("1 to 50")
        host("#words-use").click()
        expect(host("#words-error")).to_contain_text(message)
        expect(last).to_be_focused()
    last.fill("omega")
    use(host, "all (5000 words)")


def test_a_refusal_changes_neither_the_preview_nor_the_room(device, host):
    files = host.tolerate("status of 40[09]").page.evaluate_handle(
        """(text) => {
            const files = new DataTransfer();
            files.items.add(new File([text], "Pets.txt"));
            return files;
        }""",
        PETS,
    )
    host("#words-text").dispatch_event("drop", {"dataTransfer": files})
    previews(host, PET_ROWS)
    for content, cause in [(b"%PDF-1.7", "a PDF"), (b"", "empty"), (b"x" * 2**22, "2 MB")]:
        choose(host, "list.txt", content)
        expect(host("#words-error")).to_contain_text(cause)
        previews(host, PET_ROWS)
    host("#words-text").fill("1\n2\n3")
    for _ in range(2):
        host("#words-use").click()
        expect(host("#words-error")).to_contain_text("no letter to guess")
    expect(host("#setting-wordlist")).to_have_value("easy")

    host("#words-text").fill("ox")
    device().join(host.code, "Ben")("#ready").click()
    expect(host("#settings-lock")).to_be_visible()
    host("#words-use").click()
    expect(host("#words-error")).to_contain_text("ready")
    previews(host, [["ox", ""]])


def test_a_download_holds_no_formula_and_reads_back_the_same(host):
    rows = [["=SUM(A1) up", "+1, -1"], ["-ing", '@x; "y"'], ["big / large", ""], ["'tis", "'=z"]]
    paste(host, "aa (n.)\nbb\ncc\ndddd / eeee")
    for index, cell in enumerate(cell for row in rows for cell in row):
        host("#words-rows li > input").nth(index).fill(cell)
    with host.page.expect_download() as download:
        host.press("Download")
    content = download.value.path().read_bytes()
    cells = [cell for row in csv.reader(content.decode("utf-8-sig").splitlines()) for cell in row]
    assert len(cells) == 30
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    choose(host, "words.csv", content)
    expect(host("#words-name")).to_have_value("words")
    previews(host, rows)
    expect(field(host, "Note 1")).to_have_value("n.")
    expect(field(host, "Other right answers 4")).to_have_value("eeee")


@pytest.mark.parametrize("width", [320, 1280])
def test_the_editor_is_accessible_and_fits(device, axe, width):
    host = open_editor(device(viewport={"width": width, "height": 720}).create("Ana"))
    assert axe(host.page) == []
    paste(host, f"{WEEKS}\tpet\n{'x' * 60}")
    keep(host, "w" * 100)
    field(host, "Word 2").fill("die Uhr")
    host("#words-skipped summary").click()
    expect(host("#words-columns")).to_be_visible()
    assert axe(host.page) == []
    for box in host("#word-editor, .words-body, .words-source, .words-preview").all():
        assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth + 8")


def test_edits_and_deletions_follow_their_rows_into_other_columns(host):
    paste(host, CAPITALS)
    field(host, "Clue 3").fill("Tokyo")
    host.press("Delete word 2, Italia")
    picker(host, "word_column").select_option(label="Money")
    previews(host, [["euro", "Madrid"], ["yen", "Tokyo"]])
    picker(host, "word_column").select_option(label="Capital")
    previews(host, [["Madrid", "euro"], ["Tokyo", "yen"]])
