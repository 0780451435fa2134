"""Two lists are learned from nothing on a phone, and the desk tells the truth about both."""

from playwright.sync_api import expect

from tests.browser.desks import choose_for_list, grid_of, list_row, open_class
from tests.browser.devices import PHONE
from tests.browser.questions import VOICE, learn_a_set

GERMAN = "der Koffer - suitcase\ndie Brücke - bridge\nreisen - to travel\nschnell - fast"
SPELLING = "necessary\nisland"
NEVER_LEARNED = ["die Brücke", "necessary"]


def prepare(teacher):
    teacher.open().page.get_by_role("link", name="Your desk", exact=True).click()
    for title, text in (("Reisen", GERMAN), ("Spelling", SPELLING)):
        teacher("[data-new-list]:visible").first.click()
        teacher("#words-text").fill(text)
        teacher("#words-name").fill(title)
        teacher.press("Save the list")
        expect(list_row(teacher, title)).to_be_visible()
    teacher.press("Only I use it: keep it open")
    teacher.press("New class")
    teacher("#new-class-name").fill("7B")
    teacher.press("Make the class")
    expect(teacher("#classes")).to_contain_text("7B")


def set_practice(teacher, title):
    choose_for_list(teacher.open("/desk"), title, "Set practice")
    teacher("#set-practice [name=class_id]").select_option(label="7B")
    teacher.press("Open the practice")
    expect(teacher("#practice")).to_be_visible()
    return teacher.code


def standing(teacher, title):
    open_class(teacher.open("/desk"), "7B")
    teacher("#progress-list").select_option(label=title)
    expect(teacher(".grid thead .of-word")).to_have_count(4 if title == "Reisen" else 2)
    return grid_of(teacher)["Mia"]


def test_a_german_list_and_a_spelling_list(week):
    teacher, phone, memory = week.device(), week.device(**PHONE), {}
    phone.page.add_init_script(VOICE)
    with week.on("Monday"):
        prepare(teacher)
        codes = [set_practice(teacher, title) for title in ("Reisen", "Spelling")]
        learn_a_set(phone.join(codes[0], "Mia"), memory, NEVER_LEARNED)
        phone.open(f"/r/{codes[1]}").press("Continue as Mia")
        learn_a_set(phone, memory, NEVER_LEARNED)
        assert "✓" not in standing(teacher, "Reisen").values()  # she has only just been shown them

    with week.on("Wednesday"):
        for code in codes:
            phone.open(f"/r/{code}")
            expect(phone("#another-set")).to_be_visible()
            expect(phone("#own-words-list")).to_be_hidden()
            phone.press("Another set")
            expect(phone("#practice-done")).to_be_hidden()
            learn_a_set(phone, memory, NEVER_LEARNED)
        marks = standing(teacher, "Reisen") | standing(teacher, "Spelling")
        assert sorted(word for word, mark in marks.items() if mark != "✓") == NEVER_LEARNED
