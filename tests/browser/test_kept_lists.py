"""The editor keeps lists on the desk, and loses no work on the way."""

import re

from playwright.sync_api import expect

from tests.browser.desks import Desk, choose_for_list
from tests.browser.editor import PET_ROWS, PETS, field, keep, open_editor, paste, previews, use


def test_a_kept_list_grows_and_is_never_replaced_in_silence(device):
    host = open_editor(device().host_a_class().tolerate("status of 409"))
    paste(host, PETS)
    keep(host, "Pets <1>")
    other = open_editor(host.new_tab().create("Ana"))
    other.press("Delete the list Pets <1>")
    expect(other("#words-shelf")).to_be_hidden()
    other.press("Undo")
    other("#words-text").fill("hen")
    other.press("Pets <1> 2 words")
    previews(other, PET_ROWS)
    expect(other.button("Undo")).to_be_hidden()
    other("#words-unsaved .open").click()
    expect(other("#words-text")).to_have_value("hen")
    other.press("Pets <1> 2 words")
    previews(other, PET_ROWS)
    other("#words-text").press_sequentially("ox")
    other.press("Keep")
    expect(other.button("Pets <1> 3 words")).to_be_visible()

    paste(other, "eel\ncat\nyak")
    previews(other, [["eel", ""], ["cat", ""], ["yak", ""]])
    expect(other("#words-name")).to_have_value("")
    other("#words-adding").check()
    previews(other, [*PET_ROWS, ["ox", ""], ["eel", ""], ["yak", ""]])
    use(other, "Pets <1> (5 words)")
    assert [each["count"] for each in Desk.of(host).send()["lists"]] == [5]

    field(host, "Clue 1").fill("miaow")
    host.press("Keep")
    expect(host("#words-error")).to_contain_text("changed in another tab")
    host.press("Replace it with mine")
    expect(host.button("Pets <1> 2 words")).to_be_visible()
    host.press("Undo")
    expect(host.button("Pets <1> 5 words")).to_be_visible()
    host.press("Keep")
    expect(host("#words-error")).to_contain_text("changed in another tab")
    host.press("Keep mine as a copy")
    expect(host("#words-kept li")).to_have_count(2)
    use(host, "Copy of Pets <1> (2 words)")


def test_on_the_desk_a_paste_adds_to_the_list_and_closing_loses_nothing(device):
    host = open_editor(device().create("Ana"))
    paste(host, PETS)
    keep(host, "Pets")
    choose_for_list(host.open("/desk"), "Pets", "Edit")
    previews(host, PET_ROWS)
    paste(host, "ox\nhen")
    host("#words-name").fill("Animals")
    host.page.keyboard.press("Escape")
    expect(host("#list-rows")).to_contain_text("Changes not saved")
    choose_for_list(host, "Pets", "Edit")
    previews(host, [*PET_ROWS, ["ox", ""], ["hen", ""]])
    host.press("Save the list")
    expect(host("#list-rows > li")).to_have_text([re.compile("Animals.*4 words", re.DOTALL)])


def test_each_list_keeps_its_own_unsaved_work_and_is_saved_once(device, server):
    desk = Desk(server.url)
    desk.add_list("House")
    host = desk.open_on(device().tolerate("ERR_FAILED"))
    host.press("New list")
    expect(host("#words-text")).to_be_focused()
    paste(host, PETS)
    host("#words-name").fill("Pets")
    host.page.keyboard.press("Escape")
    choose_for_list(host, "House", "Edit")
    expect(field(host, "Word 1")).to_have_value("miroir")
    expect(host.button("Undo")).to_be_hidden()
    field(host, "Clue 1").fill("glass")
    host.page.reload()
    host("#unsaved-list button").click()
    previews(host, PET_ROWS)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    host.page.route("**/api/desk/lists", lose_the_reply, times=1)
    host.press("Save the list")
    expect(host("#words-error")).to_contain_text("reached")
    field(host, "Clue 1").fill("miaow")
    host.press("Save the list")
    expect(host("#list-rows b")).to_have_text(["Pets", "House"])
    pets = desk.send(f"/lists/{desk.send()['lists'][0]['id']}")
    assert pets["words"][0] == {"word": "cat", "clue": "miaow"}
    choose_for_list(host, "House", "Edit")
    expect(field(host, "Clue 1")).to_have_value("glass")
    host.press("Undo")
    expect(field(host, "Clue 1")).to_have_value("mirror")


def test_editing_a_kept_list_in_a_room_edits_that_list_with_its_units(device, server):
    desk = Desk(server.url)
    host = desk.open_on(device())
    host.press("New list")
    expect(host("#words-text")).to_be_focused()
    paste(host, "Week 1\ndie Ur\tclock\ndas Rad\tbike\nWeek 2\nder Hund\tdog")
    field(host, "Unit from word 3").fill("Pets")
    host("#words-extras").check()
    field(host, "Sentence 3").fill("Der Hund bellt.")
    host("#words-marking summary").click()
    host("#words-marking [name=articles]").select_option("required")
    host.press("Save the list")
    host.press("Play")
    host("#menu-units").get_by_label("Week 1").check()
    host("#list-menu [data-action=play]").click()
    open_editor(host.sees("lobby"))
    field(host, "Word 1").fill("die Uhr")
    use(host, "My words (2 words)")

    [row] = desk.send()["lists"]
    clock, _, dog = desk.send(f"/lists/{row['id']}")["words"]
    assert (row["articles"], dog["unit"], dog["sentence"]) == (
        "required",
        "Pets",
        "Der Hund bellt.",
    )
    assert (clock["word"], clock["id"]) == ("die Uhr", "die Ur")
    assert desk.words_in(host.code)[0] == clock
