"""An instructor's week, from the desk. The server stops each evening, and starts on a later day."""

import re

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.desks import (
    HOUSE,
    Desk,
    answer,
    answer_on_page,
    choose_for_list,
    downloaded,
    entries,
    grid_of,
    list_row,
    open_class,
)
from tests.browser.devices import PHONE
from tests.support.clients import HttpClient

KNOWS_ALL = dict.fromkeys(HOUSE, "✓")


def prepare(teacher):
    teacher.open("/desk").press("Make your first list")
    teacher("#words-text").fill("\n".join(f"{word} - {clue}" for word, clue in HOUSE.items()))
    teacher("#words-name").fill("La maison")
    teacher.press("Save the list")
    expect(list_row(teacher, "La maison")).to_contain_text("4 words")
    teacher.press("Only I use it: keep it open")
    teacher.press("New class")
    teacher("#new-class-name").fill("7B")
    teacher("#new-class-names").fill("Chloé\nDev")
    teacher.press("Make the class")
    expect(teacher("#classes")).to_contain_text("2 students")


def race(teacher, chloe):
    teacher.open("/desk").press("Play")
    code = teacher.sees("lobby").code
    teacher("#setting-ask").select_option("hangman")
    chloe.join(code, "chloe")
    ben = HttpClient(teacher.url)
    pin = ben.ok("join", code=code, name="Ben", autoload=True)["pin"]
    teacher.page.get_by_role("button", name=re.compile("^Start")).click()
    answer(ben, miroir="miroi", porte="port")
    answer_on_page(chloe, miroir="miroi")
    expect(teacher("[data-report-lead] .subject b")).to_have_text(["miroir", "porte"])
    return pin


def set_practice(teacher):
    teacher.open("/desk")("[data-action=more]").click()
    teacher.press("Set practice")
    teacher("#set-practice [name=ask]").select_option("hangman")
    teacher.press("Open the practice")
    expect(teacher("#practice")).to_be_visible()
    return teacher.code


def read_progress(teacher, axe):
    open_class(teacher.open("/desk"), "7B")
    assert grid_of(teacher) == {
        "Ben": KNOWS_ALL | {"miroir": "✕"},
        "Chloé": KNOWS_ALL,
        "Dev": dict.fromkeys(HOUSE, ""),
    }
    expect(teacher("#hard-words .subject b")).to_have_text(["miroir"])
    teacher.page.get_by_role("radio", name="First try").check()
    expect(teacher("#hard-words .subject b")).to_have_text(["miroir", "porte"])
    expect(teacher("#not-played li")).to_have_text(["Dev"])
    expect(teacher("#class-trend small")).to_have_text(["Race", "Practice"])
    expect(teacher("#soon-replayed")).to_be_hidden()
    expect(teacher(".sparkline").last).to_have_attribute("aria-label", "75% → 100%")
    assert axe(teacher.page) == []
    with downloaded(teacher, "Excel").open("rb") as file:
        assert list(load_workbook(file)["Grid"].values)[2][:4] == ("Chloé", 0.75, 1, "✕→✓")

    teacher("#progress-match").select_option(index=2)
    expect(teacher("#needs-help .student-link")).to_have_text(["Ben"])
    teacher("#progress-match").select_option(label="All matches")
    teacher.press("Race on the hardest word")
    assert Desk.of(teacher).words_in(teacher.sees("lobby").code) == entries({"miroir": "mirror"})


def pass_on(teacher, colleague, axe):
    choose_for_list(teacher.open("/desk"), "La maison", "Share with a colleague")
    expect(teacher("#share-list")).to_be_visible()
    link = teacher("#share-link").input_value()
    colleague.page.goto(link)
    expect(colleague("#shared-words th")).to_have_text(list(HOUSE))
    assert axe(colleague.page) == []
    colleague.press("Copy it to my desk")
    expect(list_row(colleague, "La maison")).to_be_visible()
    expect(colleague("#no-classes")).to_be_visible()

    teacher.press("Withdraw the link")
    expect(teacher("#toast")).to_contain_text("withdrawn")
    colleague.tolerate("404").page.goto(link)
    expect(colleague("h1:visible")).to_have_text("This link no longer works")


def test_prepare_race_practise_see_who_knows_what_and_pass_the_list_on(week, axe):
    teacher, chloe = week.device(), week.device(**PHONE)
    with week.on("Sunday"):
        prepare(teacher)

    with week.on("Monday"):
        bens_pin = race(teacher, chloe)
        code = set_practice(teacher)

    with week.on("Wednesday"):
        answer_on_page(chloe.join(code, "Chloé"))
        answer(HttpClient(week.url).join(code, "ben", pin=bens_pin), miroir="mirroir")

    with week.on("Friday"):
        expect(chloe.open(f"/r/{code}")("#another-set")).to_be_visible()
        teacher.open("/desk")
        expect(teacher("#open-rooms li")).to_have_text([re.compile(f"{code}.*Open now", re.S)])
        teacher.press("Take the controls")
        expect(teacher("#students [data-field=name]")).to_have_count(2)
        read_progress(teacher, axe)
        pass_on(teacher, week.device(), axe)

    with week.on("next Tuesday"):
        expect(teacher.open("/desk")("#classes")).to_contain_text("3 students · 2 matches")
        expect(teacher("#open-rooms")).not_to_contain_text("Open now")
