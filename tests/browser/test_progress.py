"""A class's progress on the desk, and the results that have no class."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.desks import (
    HOUSE,
    Desk,
    agree,
    answer,
    downloaded,
    entries,
    grid_of,
    open_class,
    start_race,
)
from tests.browser.devices import PHONE, overflow


def test_results_with_no_class_are_downloaded_given_to_one_or_deleted(device, server, axe):
    desk = Desk(server.url)
    desk.send("/classes", name="7B", students=["Ana"])
    for title in ("Monday", "Tuesday"):
        _, ana = start_race(server.url, "ana", desk=desk.key, title=title)
        answer(ana, miroir="miroi")
    teacher = desk.open_on(device(**PHONE))
    expect(teacher("#unfiled li b")).to_have_text(["Tuesday", "Monday"])
    assert (axe(teacher.page), overflow(teacher.page)) == ([], 0)

    teacher("#unfiled li button").first.click()
    assert axe(teacher.page) == []
    teacher("#unfiled-delete").click()
    agree(teacher)
    expect(teacher("#unfiled li b")).to_have_text(["Monday"])

    teacher("#unfiled li button").click()
    with downloaded(teacher, "Excel").open("rb") as file:
        assert load_workbook(file)["Grid"]["A2"].value == "ana"
    teacher.press("Give")
    assert grid_of(teacher) == {"Ana": dict.fromkeys(HOUSE, "✓") | {"miroir": "✕"}}
    assert desk.send()["reports"] == []


def test_a_unit_is_chosen_and_its_heading_has_one_figure_on_screen_and_in_excel(
    device, server, axe
):
    desk, units = Desk(server.url), ["Inside", "Inside", "Outside", "Outside"]
    words = [row | {"unit": unit} for row, unit in zip(entries(HOUSE), units, strict=True)]
    list_id = desk.send("/lists", title="House", words=words)["id"]
    class_id = desk.send("/classes", name="7B")["id"]
    _, ana = start_race(server.url, "Ana", desk=desk.key, class_id=class_id, list_id=list_id)
    answer(ana, miroir="miroi")
    teacher = desk.open_on(device())
    open_class(teacher, "7B")
    expect(teacher("#report-headline")).to_contain_text("75% Known now")
    teacher("#progress-unit").select_option("Inside")
    expect(teacher("#report-headline")).to_contain_text("50% Known now")
    assert grid_of(teacher) == {"Ana": {"miroir": "✕", "chaise": "✓"}}
    assert axe(teacher.page) == []
    with downloaded(teacher, "Excel").open("rb") as file:
        heading, row, *_ = load_workbook(file)["Grid"].values
    assert row[heading.index(teacher(".grid thead .share").text_content())] == 0.5


def test_the_trend_says_why_a_quick_replay_shows_no_gain(device, server):
    desk = Desk(server.url)
    class_id = desk.send("/classes", name="7B")["id"]
    for slips in ({"miroir": "miroi"}, {}):
        _, ana = start_race(server.url, "Ana", desk=desk.key, class_id=class_id, title="House")
        answer(ana, **slips)
    teacher = desk.open_on(device())
    open_class(teacher, "7B")
    expect(teacher("#class-trend li")).to_have_count(2)
    expect(teacher("#soon-replayed")).to_be_visible()
