"""The report in the host's room."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from game.learning.attempts import PUZZLE, Attempt
from game.learning.report import Report, Sitting
from game.learning.summary import summarise
from game.words.entries import Entry
from tests.browser.desks import answer, downloaded, grid_of, start_race
from tests.browser.devices import PHONE, overflow, solo_match


def open_report(device):
    device("[data-report]:visible").first.click()


def test_the_report_follows_a_race_and_stays_until_the_next(device, server, axe):
    host, ana, ben, cy = start_race(server.url, "Ana", "<b>Ben", "Cy")
    teacher = device().sit(host)
    open_report(teacher)
    expect(teacher("#report-status")).to_have_text("Nobody has finished a word yet.")

    answer(ana, miroir="miroi")
    answer(ben, miroir="miroi", porte="port")
    expect(teacher("#report-headline")).to_contain_text("63% Known at the first try")
    assert grid_of(teacher) == {
        "<b>Ben": {"miroir": "✕", "porte": "✕", "chaise": "✓", "jardin": "✓"},
        "Ana": {"miroir": "✕", "porte": "✓", "chaise": "✓", "jardin": "✓"},
        "Cy": {"miroir": "", "porte": "", "chaise": "", "jardin": ""},
    }
    expect(teacher("#hard-words .subject b")).to_have_text(["miroir", "porte"])
    expect(teacher("#hard-words .chips li")).to_have_text(["miroi ×2", "port"])
    expect(teacher("#needs-help .student-link")).to_have_text(["<b>Ben"])
    expect(teacher("#not-played li")).to_have_text(["Cy"])
    assert axe(teacher.page) == []
    teacher("#needs-help .student-link").click()
    expect(teacher("#student-report .attempts > li").first).to_contain_text("(3 tries)")
    teacher.page.keyboard.press("Escape")
    teacher.page.keyboard.press("Escape")

    answer(cy, miroir="mirror")
    lead = teacher("[data-report-lead]")
    expect(lead.get_by_role("heading")).to_have_text("What the class did not know")
    expect(lead.locator(".subject b")).to_have_text(["miroir", "porte"])
    assert "Ben" not in lead.inner_text()
    assert axe(teacher.page) == []

    host.ok("reset")
    open_report(teacher.sees("lobby"))
    with downloaded(teacher, "Excel").open("rb") as file:
        assert next(load_workbook(file)["Grid"].values)[3] == "miroir"
    assert downloaded(teacher, "Scores (CSV)").read_text("utf-8-sig").startswith("name,team")
    teacher("#report-dialog").get_by_role("button", name="Replay 2 words").click()
    expect(teacher("#report-dialog")).to_be_hidden()
    assert ana.wait_for(lambda state: state["phase"] == "playing")["match"]["rounds"] == 2


def test_a_host_among_friends_is_offered_the_report_without_talk_of_a_class(device):
    ana = device()
    script = solo_match(ana, "banana", rounds=1)
    script.ok("guess", word="banana", turn=script.state["match"]["turn"]["id"])
    expect(ana("[data-report-lead] h2")).to_have_text("For next time")
    open_report(ana)
    assert grid_of(ana) == {"Ana": {"banana": "✓"}}


def test_a_long_list_of_puzzles_is_paged_printed_whole_and_only_solved(device, server):
    words = [Entry("constructor"), *(Entry(f"word {number}") for number in range(89))]
    attempts = [Attempt(entry.word, "knew", 0, kind=PUZZLE) for entry in words[1:]]
    missed = [Attempt("constructor", "missed", 0, kind=PUZZLE)]
    students = [Sitting(str(number), f"Student {number}", attempts=missed) for number in range(9)]
    students.append(Sitting("ana", "Ana", attempts=attempts))
    report = {"ok": True, **summarise([Report("id", "race", 0, words=words, sittings=students)])}
    host, _ = start_race(server.url, "Ana")
    teacher = device(**PHONE, color_scheme="dark")
    teacher.page.route("**/report.json", lambda route: route.fulfill(json=report))
    open_report(teacher.sit(host))

    assert grid_of(teacher)["Ana"]["constructor"] == ""
    text = teacher("#report-dialog").inner_text().lower()
    assert "solved cleanly" in text
    assert not any(word in text for word in ("knew", "know"))
    assert overflow(teacher.page) == 0
    teacher("#grid-page").select_option(label="Words 81 to 90")
    assert len(grid_of(teacher)["Ana"]) == 10

    parts = "['.grid thead .of-word', '#needs-help .bar-row', 'html[data-bs-theme=light]']"
    count = f"{parts}.map((part) => $(part).length)"
    teacher.page.evaluate(f"addEventListener('beforeprint', () => window.printed = {count})")
    teacher.page.pdf()
    assert teacher.page.evaluate("printed") == [90, 9, 1]
    assert teacher.page.evaluate(count) == [10, 5, 0]
