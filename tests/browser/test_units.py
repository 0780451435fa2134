"""Taking a course a unit at a time, from the desk and in the lobby."""

import re

from playwright.sync_api import expect

from tests.browser.desks import Desk, choose_for_list
from tests.support.clients import HttpClient

COURSE = [
    {"word": f"{unit} {word}", "clue": f"clue {number} {word}", "unit": unit.title()}
    for number, unit in enumerate(("pets", "home", "food"))
    for word in ("one", "two")
]


def settings_in(url, code):
    return HttpClient(url).join(code, "Ana").state["settings"]


def test_a_unit_is_chosen_on_the_desk_and_changed_in_the_lobby(device, server, axe):
    desk = Desk(server.url)
    desk.send("/lists", title="Course", words=COURSE, language="en", accents="strict")
    teacher = desk.open_on(device(timezone_id="Pacific/Auckland"))
    teacher.press("Play")
    teacher("#menu-units").get_by_label("Home").check()
    teacher("#list-menu").get_by_role("button", name="Play", exact=True).click()
    code = teacher.sees("lobby").code
    expect(teacher("#lobby-units summary")).to_have_text("Units Home")
    settings = settings_in(server.url, code)
    chosen = [settings[name] for name in ("mode", "ask", "accents", "time_zone")]
    assert chosen == ["race", "stakes", "strict", "Pacific/Auckland"]

    teacher("#lobby-units summary").click()
    teacher("#lobby-units").get_by_label("Food").check()
    expect(teacher("#setting-wordlist option:checked")).to_contain_text("4 words")
    assert [each["unit"] for each in desk.words_in(code)] == ["Home", "Home", "Food", "Food"]
    assert axe(teacher.page) == []

    teacher("#setting-wordlist").select_option(label="Dolch words")
    expect(teacher("#lobby-units").get_by_label("Food")).to_have_count(0)
    expect(teacher("#lobby-units summary")).to_have_text("Units The whole list")
    teacher("#setting-wordlist").select_option("animals")
    expect(teacher("#lobby-units")).to_be_hidden()


def test_a_week_of_a_ready_made_course_is_set_as_mixed_practice(device, server):
    teacher = device().open("/desk")
    teacher("#courses summary").click()
    teacher.press("Dolch words")
    expect(teacher("#list-rows small")).to_have_text(re.compile(r"words · \d+ units · English"))
    teacher.press("More for Dolch words")
    week = teacher("#menu-units [data-field=unit]").nth(2)
    title = week.inner_text()
    week.click()
    teacher.press("Set practice")
    expect(teacher("#set-practice")).to_contain_text(title)
    teacher.press("Open the practice")
    expect(teacher("#practice")).to_be_visible()
    assert {each["unit"] for each in Desk.of(teacher).words_in(teacher.code)} == {title}
    assert settings_in(server.url, teacher.code)["ask"] == "mixed"


def test_a_list_is_on_the_whiteboard_in_two_presses(device, server):
    desk = Desk(server.url)
    desk.add_list("House")
    teacher = desk.open_on(device())
    choose_for_list(teacher, "House", "Play on this screen")
    expect(teacher("#whiteboard")).to_be_visible()
    teacher.press("Start the match")
    expect(teacher.sees("playing").key("a")).to_be_visible()
