"""Both kinds of test, from the desk to the gradebook."""

import re
from io import BytesIO

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.desks import HOUSE, Desk, choose_for_list, downloaded, entries
from tests.browser.devices import PHONE, overflow
from tests.support.clients import HttpClient

WORD_FOR = {clue: word for word, clue in HOUSE.items()}


@pytest.fixture
def desk(server):
    desk = Desk(server.url)
    desk.class_id = desk.send("/classes", name="7B", students=["Chloé", "Dev", "Eli"])["id"]
    return desk


def give_test(desk, teacher, student, words):
    """Chloé is on the page, and Dev is the script that is returned."""
    desk.send("/lists", title="La maison", language="fr", words=words)
    choose_for_list(desk.open_on(teacher), "La maison", "Test")
    teacher.sees("lobby")
    student.join(teacher.code, "Chloé")
    dev = HttpClient(desk.url).join(teacher.code, "Dev")
    expect(teacher("#roster .person")).to_have_count(2)
    teacher.press("Start anyway")
    expect(student.banner).to_have_text(f"Word 1 of {len(words)}")
    return dev


def word_on(student, number):
    expect(student.banner).to_have_text(f"Word {number} of {len(HOUSE)}")
    return WORD_FOR[student(".question .clue").inner_text()]


def open_marks(desk, teacher):
    teacher.open(f"/desk#class={desk.class_id}")
    teacher.page.get_by_role("link", name="Marks").click()
    return teacher("#gradebook tbody tr")


def test_a_test_at_ones_own_pace(desk, device, axe):
    teacher, chloe, projector = device(), device(**PHONE), device()
    dev = give_test(desk, teacher, chloe, entries(HOUSE))
    projector.open(f"/r/{teacher.code}/screen")
    first = word_on(chloe, 1)
    chloe("#answer").press_sequentially(first[:3])
    chloe.page.reload()
    expect(chloe("#answer")).to_have_value(first[:3])
    assert (axe(chloe.page), overflow(chloe.page)) == ([], 0)
    chloe("#answer").fill(first[:-1])
    chloe.press("Answer")
    second = word_on(chloe, 2)
    chloe.press("Next word")
    for number in (3, 4):
        chloe("#answer").fill(word_on(chloe, number))
        chloe("#answer").press("Enter")
    expect(chloe("#exam-sheet h1")).to_have_text("3 of 4 answered")
    assert axe(chloe.page) == []
    chloe.press("Word 2: not answered")
    expect(chloe("#answer")).to_have_value("")
    chloe("#answer").fill(second)
    chloe.press("Check and hand in")
    expect(chloe("#exam-sheet h1")).to_have_text("4 of 4 answered")
    chloe.press("Hand in")
    expect(projector("#exam-count h1")).to_have_text("1 of 2 handed in")
    expect(teacher("#sitters li").first).to_contain_text("Handed in")
    assert axe(teacher.page) == axe(projector.page) == []

    dev.ok("hand_in")
    expect(chloe("#results")).to_contain_text("You will get your mark later.")
    slip = teacher(".marking-words li li")
    expect(slip).to_contain_text(f"{first[:-1]} ×1 near miss")
    slip.get_by_role("button", name="½").click()
    expect(slip.get_by_role("button", pressed=True)).to_have_text("½")
    assert axe(teacher.page) == []
    teacher.press("Release the marks")
    expect(chloe("#results h1")).to_have_text("3.5 out of 4")
    expect(chloe("#corrections li")).to_contain_text([first])
    assert axe(chloe.page) == []
    expect(projector("main")).not_to_contain_text(re.compile(f"3.5|{first}"), use_inner_text=True)

    rows = open_marks(desk, teacher)
    expect(rows).to_have_text(["Chloé88%3.5", "Dev0%0", "EliNo markNo mark"])
    assert axe(teacher.page) == []
    teacher("#gradebook thead button").click()
    teacher.press("Add to the list")
    expect(teacher("#mark-test .dialog-status")).to_contain_text("is now a right answer")
    assert axe(teacher.page) == []
    expect(chloe("#results h1")).to_have_text("4 out of 4")
    teacher.page.keyboard.press("Escape")
    expect(rows.first).to_have_text("Chloé100%4")
    words = desk.send(f"/lists/{desk.send()['lists'][0]['id']}")["words"]
    assert {each["word"]: each["also"] for each in words if "also" in each} == {first: [first[:-1]]}
    sheet = load_workbook(BytesIO(downloaded(teacher, "Excel").read_bytes())).active
    assert [*sheet.iter_rows(min_row=2, max_row=4, values_only=True)] == [
        ("Chloé", 4, 1),
        ("Dev", 0, 0),
        ("Eli", None, None),
    ]
    teacher.page.set_viewport_size({"width": 320, "height": 640})
    assert overflow(teacher.page) == 0


def read_out(teacher, number):
    expect(teacher("#dictation h1")).to_have_text(f"Word {number} of 2")
    expect(teacher(".dictation-word")).not_to_be_empty()
    return teacher(".dictation-word").inner_text()


def end_dictation(teacher):
    teacher("#dictation-next").click()
    teacher("#confirm-yes").click()


def test_a_dictation_with_a_late_sitting_and_a_practice(desk, device, axe):
    teacher, chloe, eli = device(), device(**PHONE), device(**PHONE)
    words = [{"word": word, "sentence": f"Voici la {word}."} for word in ("porte", "chaise")]
    give_test(desk, teacher, chloe, words)
    expect(teacher("#dictation h1")).to_have_text("Word 1 of 2")
    for page in (teacher.page, chloe.page):
        assert not re.search(r"\b(porte|chaise)\b", page.inner_html("main"))
    teacher("#dictation summary").click()
    chloe("#answer").fill(read_out(teacher, 1))  # and she does not press Answer
    teacher.press("Next word")
    expect(chloe.banner).to_have_text("Word 2 of 2")
    expect(chloe("#answer")).to_have_value("")
    missed = read_out(teacher, 2)
    chloe("#answer").fill("table")
    chloe.press("Answer")
    expect(teacher("#dictation")).to_contain_text("1 of 2 have written it")
    assert axe(teacher.page) == axe(chloe.page) == []
    end_dictation(teacher)
    expect(chloe("#results h1")).to_have_text("Handed in")

    open_marks(desk, teacher)
    teacher("#gradebook thead button").click()
    teacher.press("Let absent students sit it")
    expect(teacher("#dictation")).to_be_visible()
    eli.join(teacher.code, "Eli")
    teacher("#dictation summary").click()
    for number in (1, 2):
        expect(eli.banner).to_have_text(f"Word {number} of 2")
        eli("#answer").fill(word := read_out(teacher, number))
        eli.press("Answer")
        expect(eli("#turn")).to_contain_text(f"Saved: {word}")
        teacher.press("Next word") if number == 1 else end_dictation(teacher)
    expect(eli("#results h1")).to_have_text("Handed in")

    expect(open_marks(desk, teacher)).to_have_text(["Chloé50%1", "Dev0%0", "Eli100%2"])
    teacher("#gradebook thead button").click()
    teacher.press("Release the marks")
    expect(chloe("#results h1")).to_have_text("1 out of 2")
    expect(chloe("#corrections .right")).to_have_text(missed)
    teacher.press("Set a practice on their mistakes")
    expect(teacher("#practice")).to_be_visible()
    chloe.open(f"/r/{teacher.code}").press("Continue as Chloé")
    expect(chloe.banner).to_have_text("Word 1 of 1")
    chloe("#own-marks summary").click()
    expect(chloe("#own-marks h3")).to_have_text("La maison · 1 out of 2")
    assert axe(chloe.page) == []


def test_the_host_sees_who_has_left_and_who_was_removed(desk, device):
    teacher, chloe = device(), device(**PHONE)
    dev = give_test(desk, teacher, chloe, entries(HOUSE))
    eli = HttpClient(desk.url).join(teacher.code, "Eli")
    dev.ok("guess", word="porte")
    dev.ok("leave")
    rows = teacher("#sitters li")
    expect(rows.filter(has_text="Dev")).to_contain_text("1 of 4 answered · has left the room")
    eli.ok("guess", word="porte")
    teacher.press("Rename or remove Chloé")
    teacher("#new-name").fill("Clo")
    teacher("#new-name").press("Enter")
    expect(rows.first).to_contain_text("Clo 0 of 4 answered")
    teacher.unfold()
    teacher.press("Remove people")
    teacher.page.get_by_role("checkbox", name="Eli").check()
    teacher.press("Remove those ticked")
    expect(rows.filter(has_text="Someone you removed")).to_contain_text("1 of 4 answered")
