"""A desk's keys, and the ways back to a desk."""

import json
import shutil

import pytest

from game.desk.desk_store import desk_id_in
from game.server import tickets
from game.server.this_computer import Computer
from game.storage.sqlite import SqliteStore
from tests.support.desks import Teacher
from tests.support.server import ROOT

OLD_DESK = ROOT / "tests/fixtures/desks/format-2"
HOUR = 3600
FIREFOX = {"User-Agent": "Mozilla/5.0 (Windows NT 10.0) Gecko/20100101 Firefox/130.0"}


class Browser:
    """It has cookies, and nothing else."""

    def __init__(self, world):
        self.world, self.web = world, world.app.test_client()

    def post(self, path, key=None, **fields):
        headers = FIREFOX | ({"Authorization": f"Bearer {key}"} if key else {})
        return self.web.post(f"/api/desk/{path}", json=fields, headers=headers).json

    def opens(self, key, **wishes):
        return Teacher(self.world, key=self.post("browser", key, **wishes)["key"])

    def recall(self, **fields):
        return self.post("browser/recall", **fields)


@pytest.fixture
def teacher(world):
    return Teacher(world)


def test_each_device_has_a_key_that_is_withdrawn_by_itself(world, teacher):
    laptop, phone = (Browser(world).opens(teacher.key) for _ in range(2))
    link, own, other = laptop.ok("GET", "/keys")["keys"]
    assert (link["browser"], own["browser"], own["is_this"]) == (None, "Firefox · Windows", True)
    laptop.ok("DELETE", f"/keys/{other['id']}")
    assert (phone.refused("GET"), teacher.desk["ok"]) == ((401, "bad_token"), True)
    laptop.ok("DELETE", f"/keys/{link['id']}")
    assert laptop.refused("DELETE", f"/keys/{own['id']}") == (409, "conflict")


def test_replacing_the_key_stops_every_other(world, teacher):
    laptop = Browser(world).opens(teacher.key)
    assert Teacher(world, key=teacher.ok("POST", "/key")["key"]).desk["ok"]
    assert laptop.refused("GET") == teacher.refused("GET") == (401, "bad_token")


def test_the_cookie_gives_the_key_back_but_opens_nothing(world, teacher):
    browser = Browser(world)
    key = browser.opens(teacher.key, is_own=True).key
    world.now += 60 * 24 * HOUR
    assert browser.recall()["key"] == key
    assert browser.web.get("/api/desk").status_code == 401
    assert Browser(world).recall()["key"] is None


def test_a_shared_computer_gets_no_cookie_and_a_forgotten_one_loses_its_key(world, teacher):
    shared, forgotten = Browser(world), Browser(world)
    shared.opens(teacher.key, is_shared=True)
    earlier = forgotten.opens(teacher.key)
    forgotten.web.delete("/api/desk/browser")
    assert (shared.recall()["key"], forgotten.recall()["key"]) == (None, None)
    assert earlier.refused("GET") == (401, "bad_token")


def test_an_idle_browser_locks_unless_it_is_the_teachers_own(make_world):
    world = make_world(host_password="sesame")
    browser, link = Browser(world), Teacher(world, password="sesame")
    school = browser.opens(link.key)
    for _ in range(3):
        world.now += HOUR - 1
        assert school.desk["ok"]
    world.now += HOUR + 1
    assert (school.refused("GET"), school.refusal["field"]) == ((401, "bad_token"), "locked")
    assert browser.post("browser", school.key, is_own=True)["ok"] is False
    assert world.socket().refused("create", name="Ana", desk=school.key) == "bad_token"
    assert browser.recall()["key"] is None
    assert browser.recall(password="guess")["error"] == "not_allowed"
    assert browser.recall(password="sesame")["key"] == school.key
    assert school.desk["ok"]


def test_with_no_password_on_the_server_none_unlocks(world, teacher):
    browser = Browser(world)
    browser.opens(teacher.key)
    world.now += 2 * HOUR
    assert browser.recall(password="anything")["key"] is None


@pytest.fixture
def laptop(make_world, tmp_path):
    return make_world(this_computer=Computer(tmp_path))


def launch(world, folder):
    return Teacher(world, key=Browser(world).post("ticket", ticket=tickets.issue(folder))["key"])


def test_whoever_starts_the_program_gets_its_desk_back(laptop, tmp_path):
    launch(laptop, tmp_path).add_list("Pets")
    Teacher(laptop).add_list("A student's own")
    laptop.restart()
    assert [each["title"] for each in launch(laptop, tmp_path).desk["lists"]] == ["Pets"]


def test_the_only_desk_of_an_older_store_becomes_the_computers_own(make_world, tmp_path):
    expected = json.loads((OLD_DESK / "expected.json").read_text(encoding="utf-8"))
    shutil.copy(OLD_DESK / "wordroom.sqlite3", tmp_path)
    laptop = make_world(SqliteStore(tmp_path), this_computer=Computer(tmp_path))
    Teacher(laptop).add_list("A student's own")
    assert desk_id_in(launch(laptop, tmp_path).key) == desk_id_in(expected["key"])


@pytest.mark.parametrize("earlier_starts", [0, 1])
def test_a_students_desk_never_becomes_the_computers_own(laptop, tmp_path, earlier_starts):
    for _ in range(earlier_starts):
        launch(laptop, tmp_path)
    Teacher(laptop).add_list("A student's own")
    assert launch(laptop, tmp_path).desk["lists"] == []


def test_a_ticket_works_once_and_this_computers_address_is_no_ticket(laptop, tmp_path):
    ticket = tickets.issue(tmp_path)
    replies = [Browser(laptop).post("ticket", ticket=each) for each in ("", ticket, ticket)]
    assert [reply["ok"] for reply in replies] == [False, True, False]


def test_the_host_learns_how_long_ago_another_device_came(laptop):
    teacher, ana = laptop.classroom(1)
    laptop.socket().ok("watch", code=teacher.code)
    reply = teacher.fetch("/reach").json
    assert (reply["is_projected"], reply["unreached_ms"]) == (True, None)
    laptop.web.get("/healthz", environ_base={"REMOTE_ADDR": "192.0.2.7"})
    laptop.wait(90)
    assert teacher.fetch("/reach").json["unreached_ms"] == 0  # a student is here
    assert ana.fetch("/reach").status_code == 403
    ana.drop()
    assert teacher.fetch("/reach").json["unreached_ms"] == 90_000
