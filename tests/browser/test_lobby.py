"""Setting a lesson up, the host's tools, and the demo."""

import re

from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room, overflow
from tests.support.clients import HttpClient
from tests.support.server import Server


def settings_shown(page):
    shown = page("#settings .setting:visible")
    return set(shown.evaluate_all("(fields) => fields.map((field) => field.dataset.setting)"))


def test_four_presses_and_a_paste_lead_to_a_class_racing_on_the_whole_list(device, axe):
    teacher = device().open()
    teacher.press("Host a class")
    ben = device(**PHONE).join(teacher.sees("lobby").code, "Ben")
    teacher.press("Own words")
    teacher("#words-text").fill("\n".join(f"cat{a}{b}" for a in "abcde" for b in "abcde"))
    teacher.press("Use these words")

    expect(teacher.page.get_by_label("All words")).to_be_checked()
    expect(ben("#summary")).to_contain_text(re.compile(r"Race.*\(25 words\).*5 minutes"))
    expect(ben("#settings")).to_be_hidden()
    assert ben.page.evaluate("document.body.scrollHeight") <= PHONE["viewport"]["height"]
    assert axe(teacher.page) + axe(ben.page) == []
    teacher.press("Start anyway")
    expect(ben.sees("playing").banner).to_contain_text("of 25")


def test_stakes_wait_for_a_list_that_has_clues(device):
    teacher = device().host_a_class("race")
    expect(teacher("#setting-ask")).to_have_value("hangman")
    expect(teacher("#fallbacks")).to_be_hidden()
    teacher.press("Own words")
    teacher("#words-text").fill("la porte - the door\nle lit - the bed")
    teacher.press("Use these words")
    expect(teacher("#setting-ask")).to_have_value("stakes")


def test_a_class_lobby_has_few_controls_and_fits_a_chromebook_however_many_join(device, server):
    teacher = device(viewport={"width": 1366, "height": 657}).host_a_class("race")
    expect(teacher("#class-choice")).to_be_visible()
    controls = teacher(":is(a, button, input, select, summary):visible")
    assert controls.count() <= 16  # six of which are one choice: the way to play
    for number in range(30):
        HttpClient(server.url).join(teacher.code, f"Student {number}")
    expect(teacher("#roster li")).to_have_count(30)
    assert teacher.page.evaluate("document.documentElement.scrollHeight") <= 657


def test_a_student_gets_the_log_and_the_payloads_only_with_chat(device, server):
    host = new_room(server.url, role="instructor", mode="race")
    ben = device().join(host.code, "Ben")
    host.ok("start", force=True)
    workings = ben.sees("playing")(":is(.log-panel, #command, #show-payloads):visible")
    expect(workings).to_have_count(0)
    host.ok("settings", chat=True)
    expect(workings).to_have_count(3)


def test_each_mode_shows_only_its_own_settings_and_a_look_at_another_loses_nothing(device):
    teacher = device().host_a_class().unfold()
    expect(teacher("#setting-teams option:checked")).to_have_text("The class votes as one")
    expect(teacher("#setting-wordlist [value=players]")).to_have_count(0)
    teacher("#setting-rounds").fill("7")
    teacher("#setting-game").select_option("ghost")
    expect(teacher("#setting-lives")).to_be_visible()
    assert not settings_shown(teacher) & {"rounds", "minutes", "days"}

    expect(teacher.choose("race")("#setting-minutes")).to_be_visible()
    assert not settings_shown(teacher) & {"game", "lives", "turn_seconds", "days"}
    expect(teacher("#setting-teams option:checked")).to_have_text("Each plays alone")
    expect(teacher.choose("practice")("#setting-days")).to_be_visible()
    assert not settings_shown(teacher) & {"minutes", "teams"}
    expect(teacher.choose("turns")("#setting-rounds")).to_have_value("7")

    ana = device().create("Ana").unfold()
    expect(ana("[name=mode][value=practice]")).to_be_hidden()
    ana("#setting-wordlist").select_option("players")
    expect(ana("#log")).to_contain_text("Word list")
    expect(ana.choose("race")("#setting-minutes")).to_be_visible()
    expect(ana("#setting-wordlist [value=players]")).to_have_count(0)


def test_the_lobby_takes_a_list_and_a_class_from_the_desk_behind_a_password(device, tmp_path):
    with Server(tmp_path, "--host-password", "open sesame") as server:
        teacher = device(server.url).tolerate("403").open()
        teacher.press("Host a class")
        teacher("dialog[open] [type=password]").fill("open sesame")
        teacher.page.keyboard.press("Enter")
        teacher.sees("lobby")
        key = teacher.page.evaluate("JSON.parse(localStorage['wordroom.secret.desk'])")
        bearer = {"Authorization": f"Bearer {key}"}
        week = {"title": "Week 3", "words": ["chat", "chien"], "language": "fr"}
        teacher.page.request.post(f"{server.url}/api/desk/lists", data=week, headers=bearer)
        teacher.page.reload()

        teacher("#setting-wordlist").select_option(label="From your desk: Week 3 (2 words)")
        expect(teacher("#setting-wordlist option:checked")).to_have_text("Week 3 (2 words)")
        expect(teacher("#setting-language option:checked")).to_have_text("French")
        teacher("#class-choice").select_option(label="New class…")
        teacher("#class-name").fill("7B")
        teacher.press("Add the class")
        expect(teacher("#class-choice option:checked")).to_have_text("7B")

        teacher.unfold()("#setting-minutes").fill("9")
        ben = HttpClient(server.url).join(teacher.code, "Ben")
        teacher.press("Start anyway")
        teacher.press("Finish now")
        teacher("#confirm-yes").click()
        teacher.press("Back to the lobby")
        assert ben.state["class_id"]
        expect(teacher.button("Report on the last match")).to_be_visible()
        desk = teacher.page.request.get(f"{server.url}/api/desk", headers=bearer).json()
        assert [each["name"] for each in desk["classes"]] == ["7B"]

        teacher.open().press("Host a class")
        assert teacher.sees("lobby").code != ben.code
        expect(teacher("#setting-minutes")).to_have_value("9")


def test_the_host_moves_renames_and_removes_people_and_sees_who_has_yet_to_vote(
    device, server, axe
):
    host = new_room(server.url, role="instructor", teams=2, chat=True)
    teacher = device().sit(host).unfold()
    ben = device().join(host.code, "Ben")
    cy, *_ = (HttpClient(server.url).join(host.code, name) for name in ("Cy", "Dee", "Eli", "Fay"))
    first_team = teacher("#team-lists ul").first.locator("bdi")
    expect(first_team).to_have_text(["Ben", "Dee", "Fay"])
    teacher.press("Rename or remove Ben")
    teacher.press("Move to team 2")
    expect(first_team).to_have_text(["Dee", "Fay"])
    expect(ben("#team-lists h3").first).to_have_text("Team 2 3")

    teacher.press("Rename or remove Cy")
    teacher("#new-name").fill("Sam")
    teacher.press("Rename")
    teacher.press("Remove people")
    for name in ("Dee", "Fay"):
        teacher.page.get_by_role("checkbox", name=name).check()
    assert axe(teacher.page) == []
    teacher.press("Remove those ticked")
    expect(ben("#log")).to_contain_text("Sam joined")
    expect(ben("#log")).not_to_contain_text(re.compile("Cy|Dee|Fay"))

    gone = device().join(host.code, "Gus")
    gone.page.close()
    watcher = device().open(f"/r/{host.code}/screen")
    teacher.press("Remove people")
    teacher.press("Remove everyone who is away")
    teacher.press("Remove people")
    teacher.press("Send away everyone who is only watching")
    expect(watcher("#notice")).to_be_visible()
    expect(teacher("#team-lists bdi")).to_have_text(["Ben", "Sam", "Eli"])

    teacher("#setting-teams").select_option(label="The class votes as one")
    teacher.press("Start anyway")
    expect(teacher("#yet-to-vote")).to_have_text("Yet to vote: Ben, Sam and Eli")
    cy.ok("letter", letter="a")
    expect(teacher("#yet-to-vote")).to_have_text("Yet to vote: Ben and Eli")
    expect(ben("#log")).not_to_contain_text("joined")


def test_the_demo_follows_its_match_and_keeps_the_panel_beside_it(device):
    demo = device(viewport={"width": 900, "height": 700}).open("/demo/")
    ana, ben = (demo.page.frame_locator(f"[name={name}]") for name in ("Ana", "Ben"))
    expect(demo("#demo-step")).to_contain_text("I’m ready")
    for player in (ana, ben):
        player.locator("#ready").click()
    expect(demo("#demo-step")).to_contain_text("Play a letter")
    frame = demo(".device").last.bounding_box()
    assert frame["x"] + frame["width"] <= demo("#payloads").bounding_box()["x"]
    assert overflow(demo.page) == 0

    long_row = demo("#traffic [data-kind=event] summary").last
    long_row.scroll_into_view_if_needed()
    before = long_row.bounding_box()["y"]
    long_row.click()
    assert long_row.bounding_box()["y"] == before

    ben.locator("#leave").click()
    ben.locator("#confirm-yes").click()
    expect(ben.locator("#join-form")).to_be_visible()
    demo.press("Start a new demo")
    expect(ben.locator("#lobby h1")).to_contain_text("Ben")
    expect(demo("#traffic")).not_to_contain_text("match_start")
