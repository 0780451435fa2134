"""A double-click, from the start of the program to the desk in a browser."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.desks import Desk
from tests.support.programs import wait_until
from tests.support.server import ROOT, Server

TITLES = "#list-rows [data-field=title]"
LINK = re.compile(r"browser (http://\S+)(/desk#ticket=\S+)\s")
OLD_DESK = ROOT / "tests/fixtures/desks/format-2"


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Its only browser is one that prints its link."""
    monkeypatch.setenv("BROWSER", "echo browser %s")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    rigged = (sys.executable, ROOT / "tests/server/rigged.py", "loopback")
    return Server(tmp_path, "--host", "0.0.0.0", "--open-desk", program=rigged)


def first_link(program):
    return wait_until(lambda: LINK.search(program.output)).groups()


def start_again(program):
    output = subprocess.check_output(program.command, text=True, timeout=60)
    return LINK.search(output).groups()


def test_every_start_opens_the_same_desk_and_its_link_works_once(device, program):
    with program:
        site, path = first_link(program)
        laptop = device(site).open(path)
        expect(laptop("#open-desk-link")).to_be_visible()
        expect(laptop("#whose-device")).to_be_hidden()
        Desk.of(laptop).add_list("House")

        student = device(site).tolerate("401").open(path)
        expect(student.page.get_by_text("That link has been used")).to_be_visible()
        expect(student("#welcome")).to_be_visible()

        laptop.page.evaluate("localStorage.clear()")
        laptop.page.context.clear_cookies()
        same_site, path = start_again(program)
        assert same_site == site
        expect(laptop.new_tab().open(path)(TITLES)).to_have_text(["House"])


def test_an_upgrade_opens_the_desk_that_the_browser_had(device, program, tmp_path):
    key = json.loads((OLD_DESK / "expected.json").read_text(encoding="utf-8"))["key"]
    shutil.copy(OLD_DESK / "wordroom.sqlite3", tmp_path)
    stored = [{"name": "wordroom.secret.desk", "value": json.dumps(key)}]
    kept = {"origins": [{"origin": f"http://localhost:{program.port}", "localStorage": stored}]}
    with program:
        site, path = first_link(program)
        assert site == f"http://localhost:{program.port}"
        laptop = device(site, storage_state=kept).open(path)
        expect(laptop(TITLES)).to_have_text(["Semaine 1"])
        assert Desk(program.url, key).titles() == [
            "Semaine 1"
        ]  # the link that was kept still works

        laptop.press("Forget me here")
        expect(laptop("#old-copy")).to_be_hidden()
        laptop.press("Cancel")
        laptop.press("Delete everything")
        expect(laptop("#old-copy")).to_be_visible()
        (tmp_path / "wordroom.format-2.sqlite3").unlink()
        laptop.page.reload()
        laptop.press("Delete everything")
        expect(laptop("#old-copy")).to_have_count(0)
