"""Printing a list, checked in the PDF that Chromium makes of it."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.desks import HOUSE, Desk, answer, choose_for_list, start_race
from tests.browser.devices import PHONE, overflow
from tests.support.programs import unavailable

LONG = "Donaudampfschifffahrtsgesellschaft"
HUNDRED = [
    {"word": f"word{a}{b}", "clue": f"clue{a}{b}", "unit": f"Unit {a}"}
    for a in "abcdefghij"
    for b in "abcdefghij"
]
_WORD = re.compile(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)</word>')


def printed(device, size="A4"):
    """For each page, its width, and each piece of text with the place of its middle."""
    if not shutil.which("pdftotext"):
        unavailable("pdftotext is not on PATH: `apt install poppler-utils`")
    pdf = device.page.pdf(format=size)
    text = subprocess.run(
        ["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout.decode()
    return [
        (
            float(page.split('"')[1]),
            {
                word: ((float(left) + float(right)) / 2, (float(top) + float(foot)) / 2)
                for left, top, right, foot, word in _WORD.findall(page)
            },
        )
        for page in text.split("<page ")[1:]
    ]


def print_page(device, desk, words, kind="practice", **fields):
    list_id = desk.send("/lists", title="Course", words=words, **fields)["id"]
    teacher = desk.open_on(device).open(f"/desk/print#list={list_id}")
    teacher(f"[name=kind][value={kind}]").check()
    expect(teacher(".paper").first).to_be_visible()
    return teacher


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_each_cards_clue_is_printed_behind_its_word(device, server, size):
    pages = printed(print_page(device(), Desk(server.url), HUNDRED[:93], "cards"), size)
    assert len(pages) == 20
    for (width, front), (_, back) in zip(pages[::2], pages[1::2], strict=True):
        assert len(front) == len(back) > 0
        for word, (across, down) in front.items():
            behind = back[word.replace("word", "clue")]
            assert behind == pytest.approx((width - across, down), abs=2)


def test_a_units_test_comes_in_two_orders_with_a_key_that_fits(device, server, axe):
    desk = Desk(server.url)
    desk.send("/lists", title="Course", words=HUNDRED)
    teacher = desk.open_on(device(**PHONE))
    teacher.press("More for Course")
    teacher("#menu-units").get_by_label("Unit c").check()
    assert axe(teacher.page) == []
    teacher.press("Print")
    teacher("[name=kind][value=test]").check()
    assert (axe(teacher.page), overflow(teacher.page)) == ([], 0)

    (_, first), (_, second), _key = printed(teacher)
    assert not any(word.startswith("wordc") for word in first | second)
    key = teacher(".paper-key [data-field=word]").all_inner_texts()
    for page, answers in ((first, key[::2]), (second, key[1::2])):
        clues = sorted((down, word) for word, (_, down) in page.items() if word.startswith("cluec"))
        assert [clue.replace("clue", "word") for _, clue in clues] == answers
    assert (len(key), key[::2] != key[1::2]) == (20, True)


@pytest.mark.parametrize("kind", ["practice", "test", "cards"])
def test_a_long_word_is_printed_in_one_piece(device, server, kind):
    words = [{"word": f"die {LONG}", "clue": "shipping company", "picture": "🚢"}, "das Eis"]
    pages = printed(print_page(device(), Desk(server.url), words, kind, language="de"), "Letter")
    assert any(LONG in page for _, page in pages)


def test_an_arabic_list_runs_from_the_right_on_an_english_page(device, server):
    teacher = print_page(device(), Desk(server.url), [{"word": "كتاب", "clue": "book"}])
    [(width, page)] = printed(teacher)
    assert page["book"][0] > width * 0.7
    assert page["Look,"][0] < width * 0.3


def test_each_student_gets_a_page_of_their_own_weak_words(device, server, axe):
    desk = Desk(server.url)
    list_id = desk.add_list("House")
    class_id = desk.send("/classes", name="7B", students=["Cy"])["id"]
    fields = {"desk": desk.key, "list_id": list_id, "class_id": class_id}
    _, ana, ben = start_race(server.url, "Ana", "Ben", **fields)
    answer(ana, miroir="mirwar")
    answer(ben)
    teacher = desk.open_on(device())
    choose_for_list(teacher, "House", "Print")
    teacher("[name=class]").select_option(label="Each student’s own, for 7B")
    expect(teacher("#paper-note")).to_contain_text("Nothing is left to learn for Ben.")
    assert axe(teacher.page) == []
    wanted = {"Ana", "Ben", "Cy", *HOUSE}
    assert [page.keys() & wanted for _, page in printed(teacher)] == [
        {"Ana", "miroir"},
        {"Cy", *HOUSE},
    ]
    teacher.page.evaluate("window.print = () => (document.title = 'printed'); 0")
    teacher.press("Print")
    expect(teacher.page).to_have_title("printed")
