"""A class of young learners, from the switch on the desk to the end of a race."""

import re

from playwright.sync_api import expect

from tests.browser.desks import HOUSE, Desk, entries, open_class
from tests.browser.devices import PHONE
from tests.browser.questions import VOICE, spoken
from tests.support.clients import HttpClient


def test_a_young_class_taps_in_hears_what_to_do_and_is_never_ranked(device):
    teacher, phone = device(), device(**PHONE)
    desk = Desk(teacher.url)
    class_id = desk.send("/classes", name="Robins", students=["Ana", "Ben"])["id"]
    open_class(desk.open_on(teacher), "Robins")
    teacher("[data-tab-link=students]").click()
    teacher.page.get_by_label("Young learners").check()
    teacher.press("Ana")
    teacher.page.get_by_text("Extra support").click()
    teacher("#most-words").fill("1")
    teacher("#more-help").check()
    teacher("#student-support").get_by_role("button", name="Save").click()
    expect(teacher("#edit-student .dialog-status")).to_have_text("Saved.")

    room = {"role": "instructor", "desk": desk.key, "class_id": class_id, "words": entries(HOUSE)}
    host = HttpClient(teacher.url).create("Ms Oak", settings={"mode": "race"}, **room)
    phone.page.add_init_script(VOICE)
    phone.open(f"/r/{host.code}").press("Ana")
    expect(phone("#summary")).to_contain_text("Guess the word")
    expect(phone("main")).not_to_contain_text(re.compile("hang", re.I), use_inner_text=True)
    HttpClient(teacher.url).join(host.code, "Ben")
    host.ok("start", force=True)

    expect(phone("#keyboard .key.move").first).to_have_text("a")
    assert spoken(phone) == ["Pick a letter."]
    assert phone("#keyboard .key.move").first.bounding_box()["width"] >= 44
    assert phone.page.evaluate("document.fonts.check('bold 1em Andika')")
    expect(phone(".countdown:visible")).to_have_count(0)
    phone.press("z")
    expect(phone("#hint")).to_have_text("It begins with mir…")
    phone(".solve input").fill("miroir")
    phone.press("Solve")
    expect(phone("#outcome")).to_be_visible()
    host.ok("finish")
    expect(phone("#results h1")).to_have_text("All done!")
    expect(phone("main")).not_to_contain_text(re.compile("wins|1st|Standings"), use_inner_text=True)

    host.ok("reset")
    host.ok("settings", ask="stakes")
    expect(phone("#summary")).to_contain_text("Stakes")
    expect(phone("#summary")).not_to_contain_text("Guess the word")
    teacher.open(f"/r/{host.code}/screen")
    expect(teacher("#arrivals-title")).to_contain_text("Race")
    host.ok("start", force=True)
    expect(phone.button("z")).to_be_in_viewport(ratio=1)
    expect(teacher(".goal")).to_have_css("overflow", "hidden")
    castle = teacher(".goal").bounding_box()
    assert castle["width"] < 2 * castle["height"]
