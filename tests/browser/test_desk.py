"""The desk's page: lists, classes, and looking after the desk itself."""

import json
import re

from playwright.sync_api import expect

from tests.browser.desks import (
    HOUSE,
    Desk,
    agree,
    answer,
    choose_for_list,
    downloaded,
    entries,
    grid_of,
    list_row,
    open_class,
    start_race,
)
from tests.browser.devices import PHONE, overflow
from tests.support.server import Server

TITLES = "#list-rows .about b"


def keep_in_browser(device, lists):
    """As versions without desks kept lists."""
    stored = {f"wordroom.list.{name}": json.dumps(words) for name, words in lists.items()}
    device.page.goto(f"{device.url}/healthz")
    device.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)


def in_browser(device):
    keys = device.page.evaluate("Object.keys(localStorage)")
    return sorted(key.removeprefix("wordroom.list.") for key in keys if ".list." in key)


def test_the_browsers_lists_move_in_whole_and_once_though_a_reply_is_lost(device):
    teacher = device().tolerate("ERR_FAILED")
    odd = [{"word": "l'été", "clue": None}, {"word": "ice cream", "clue": "<b>cold</b>"}]
    keep_in_browser(teacher, {"House": entries(HOUSE), "Odd <i>": odd, "Damaged": 7})

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    teacher.page.route("**/api/desk/lists", lose_the_reply, times=1)
    teacher.open("/desk")
    expect(teacher("#stranded-lists b")).to_have_text(["House"])
    assert in_browser(teacher) == ["Damaged", "House"]

    teacher.page.reload()
    expect(teacher(TITLES)).to_have_count(2)
    expect(teacher("#stranded-lists")).to_be_hidden()
    assert in_browser(teacher) == ["Damaged"]
    desk = Desk.of(teacher)
    kept = {row["title"]: desk.send(f"/lists/{row['id']}")["words"] for row in desk.send()["lists"]}
    assert kept == {"House": entries(HOUSE), "Odd <i>": odd}


def test_a_list_that_the_server_refuses_stays_in_the_browser_until_it_is_mended(device):
    teacher = device().tolerate("400")
    keep_in_browser(teacher, {"Notes": [{"word": "(porte)", "clue": "door"}]})
    teacher.open("/desk").press("Open it in the editor")
    assert in_browser(teacher) == ["Notes"]
    teacher("#words-rows [name=word]").fill("porte")
    teacher.press("Save the list")
    expect(teacher(TITLES)).to_have_text(["Notes"])
    assert in_browser(teacher) == []


def test_a_list_is_copied_edited_found_and_deleted_with_undo(device, server, axe):
    desk = Desk(server.url)
    house = desk.add_list("Été")
    for week in range(7):
        desk.add_list(f"Week {week}")
    teacher = desk.open_on(device(**PHONE))
    choose_for_list(teacher, "Été", "Make a copy")
    teacher("#find-list").fill("ete")
    expect(teacher(TITLES)).to_have_text(["Copy of Été", "Été"])
    choose_for_list(teacher, "Copy of Été", "Edit")
    teacher("#words-name").fill("Été 2")
    teacher.press("Save the list")
    expect(teacher(TITLES)).to_have_text(["Été 2", "Été"])

    choose_for_list(teacher, "Été", "Delete")
    expect(teacher.button("Undo")).to_be_focused()
    assert "Été" not in desk.titles()
    assert axe(teacher.page) == []
    assert overflow(teacher.page) == 0
    teacher.page.keyboard.press("Enter")
    expect(teacher.button("More for Été")).to_be_focused()
    assert desk.send(f"/lists/{house}")["words"] == entries(HOUSE)


def test_students_are_added_renamed_merged_and_deleted(device, server, axe):
    desk = Desk(server.url)
    class_id = desk.send("/classes", name="7B")["id"]
    _, ben, benjamin = start_race(server.url, "Ben", "Benjamin", desk=desk.key, class_id=class_id)
    answer(ben, miroir="miroi")
    answer(benjamin)

    teacher = desk.open_on(device()).tolerate("409", "400")
    open_class(teacher, "7B")
    assert grid_of(teacher)["Ben"]["miroir"] == "✕"
    teacher.page.get_by_role("link", name="Students").click()
    teacher("#added-names").fill("12\n34")
    teacher.press("Add them")
    expect(teacher("#added-names-error")).to_contain_text("No names were found.")
    teacher("#added-names").fill("Ana\tLopez\n\n BEN \nCy")
    teacher.press("Add them")
    teacher.press("Add 2 students")
    expect(teacher("#toast")).to_have_text("Added 2 students.")

    teacher.press("Ben")
    teacher("#student-name").fill("benjamin")
    teacher("#student-name").press("Enter")
    expect(teacher("#student-name-error")).to_contain_text("merge them")
    assert axe(teacher.page) == []
    teacher("#merge-into").select_option(label="Benjamin")
    teacher.press("Merge")
    agree(teacher)
    teacher.press("Cy")
    teacher.press("Delete this student")
    agree(teacher)
    teacher.press("Ana Lopez")
    teacher("#student-name").fill("Ana")
    teacher("#student-name").press("Enter")
    expect(teacher("#class-roster li")).to_have_text(["Ana", "Benjamin"])
    with teacher.page.expect_response(f"**/classes/{class_id}"):
        teacher("#roster-only").check()
    assert desk.send(f"/classes/{class_id}")["roster_only"] is True

    teacher.page.get_by_role("link", name="Progress").click()
    expect(teacher(".grid tbody th")).to_have_text(["Ana", "Benjamin"])
    merged = teacher(".grid .result-mark[title^=miroir]").last
    expect(merged).to_have_attribute("title", re.compile(r"\(4 tries\)\nmiroi$"))

    teacher.page.go_back()
    teacher.press("Delete this class")
    agree(teacher)
    expect(teacher("#no-classes")).to_be_visible()


def test_the_link_takes_the_desk_to_another_device_and_is_never_shown_unasked(device, server):
    desk = Desk(server.url)
    desk.add_list("House")
    laptop = desk.open_on(device())
    assert laptop.page.url == f"{server.url}/desk"
    laptop.press("Devices and links")
    assert desk.key not in laptop.page.content() + laptop("#shown-desk-link").input_value()
    laptop.press("Show a new link")
    expect(laptop("#desk-keys li")).to_have_count(3)
    link = laptop("#shown-desk-link").input_value()

    other = Desk(server.url)
    other.add_list("Food")
    school = other.open_on(device()).tolerate("401")
    school.page.goto(link)
    school.press("Join them: copy this desk into that one")
    expect(school(TITLES)).to_have_count(2)
    assert desk.titles() == ["Food", "House"]

    laptop.page.reload()
    laptop.press("Devices and links")
    for left in (3, 2):
        laptop("#desk-keys button:visible").last.click()
        agree(laptop)
        expect(laptop("#desk-keys li")).to_have_count(left)
    assert Desk.of(laptop).titles() == ["Food", "House"]
    school.page.reload()
    expect(school("#toast")).to_contain_text("its key was withdrawn")
    expect(school("#welcome")).to_be_visible()
    school.page.goto(link)
    expect(school("#toast")).to_contain_text("That link no longer works.")


def test_a_desk_is_exported_forgotten_imported_and_deleted(device, server, axe):
    desk = Desk(server.url)
    desk.add_list("House")
    teacher = desk.open_on(device()).tolerate("400")
    file = downloaded(teacher, "Export")
    teacher("#shared-computer").check()
    assert desk.key not in teacher.page.evaluate("JSON.stringify(localStorage)")
    teacher.press("Forget me here")
    agree(teacher)
    expect(teacher("#welcome")).to_be_visible()
    assert desk.key not in teacher.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert desk.titles() == ["House"]
    assert axe(teacher.page) == []

    teacher("#shared-computer").uncheck()
    foreign = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"no desk"}
    teacher("#desk-file").set_input_files(foreign)
    expect(teacher("#toast")).to_have_attribute("data-kind", "bad")
    teacher("#desk-file").set_input_files(file)
    expect(teacher("#toast")).to_have_text("Imported 1 list.")
    expect(list_row(teacher, "House")).to_contain_text("4 words")

    second = Desk.of(teacher)
    teacher.press("Delete everything")
    agree(teacher)
    expect(teacher("#welcome")).to_be_visible()
    assert second.send()["error"] == "bad_token"


def test_a_server_with_a_password_asks_for_it_once(device, tmp_path):
    with Server(tmp_path, "--host-password", "sesame") as server:
        teacher = device(server.url).tolerate("403").open("/desk")
        for name in ("7B", "9A"):
            teacher.press("New class")
            teacher("#new-class-name").fill(name)
            teacher.press("Make the class")
            if name == "7B":
                teacher("#password").fill("open")
                teacher.press("Continue")
                expect(teacher("#password-error")).not_to_be_empty()
                teacher("#password").fill("sesame")
                teacher.press("Continue")
            expect(teacher("#classes")).to_contain_text(name)
