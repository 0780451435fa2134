"""A solo match and a class's turn in Firefox and in WebKit, driven by what a person sees.

Playwright cannot drive Debian's builds of these, so this uses Selenium.
"""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.clients import HttpClient
from tests.support.programs import require, unavailable

PATIENCE_SECONDS = 40
UNTIMED = {"turn_seconds": None, "break_seconds": None, "load_seconds": 60}
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
# Found in the page: a round trip for each of two dozen keys would be most of a match's time.
WITH_A_BOX = """
    const found = document.evaluate(arguments[0], document, null,
        XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index))
        .filter((each) => each.getClientRects().length);
"""

# Selenium's WebKitGTK driver calls Selenium in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox")
    options.add_argument("-headless")
    # A name that is not localhost loses the features that browsers keep for secure pages.
    options.set_preference("network.dns.localDomains", "classroom.test")
    with webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver"))) as driver:
        yield driver, "classroom.test"


@contextmanager
def webkit():
    program = require("WebKitWebDriver")
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    if not browsers:
        unavailable("WebKit's MiniBrowser is not installed: `apt install webkit2gtk-driver`")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[-1])
    options.add_argument("--automation")
    with virtual_display() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver, "127.0.0.1"


@contextmanager
def virtual_display():
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Person:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path):
        self.driver.get(self.url + path)
        self.driver.execute_script(NOTE_ERRORS)
        self._until(lambda: self._shown('/html[contains(@class, "is-live")]'), "the scripts to run")

    def press(self, name):
        self._until(lambda: self._press_any(name), f"the button {name!r}")

    def press_until(self, text, *names):
        """Keep pressing whichever of these can be pressed. A page may ignore a hasty tap."""

        def has_arrived():
            if not (arrived := text in self._text()):
                self._press_any(*names)
            return arrived

        self._until(has_arrived, f"the text {text!r}", patience=6 * PATIENCE_SECONDS)

    def fill(self, label, text):
        path = f'//input[@id=//label[normalize-space()="{label}"]/@for or @aria-label="{label}"]'
        field = self._until(lambda: self._usable(path), f"the field {label!r}")
        field.clear()
        field.send_keys(text)

    def sees(self, text):
        self._until(lambda: text in self._text(), f"the text {text!r}")

    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")

    def _press_any(self, *names):
        named = " or ".join(f'normalize-space()="{name}"' for name in names)
        self._usable(f"//button[{named}]").click()
        return True

    def _text(self):
        # A script that runs as the page is left returns nothing.
        return self.driver.execute_script("return document.body?.innerText") or ""

    def _shown(self, path):
        boxed = self.driver.execute_script(WITH_A_BOX, path)
        return next(each for each in boxed if each.is_displayed())

    def _usable(self, path):
        return self._shown(f'{path}[not(@disabled or @aria-disabled="true")]')

    def _until(self, condition, what, patience=PATIENCE_SECONDS):
        passing = (WebDriverException, StopIteration)  # the page is still changing
        try:
            return WebDriverWait(self, patience, 0.1, passing).until(lambda _: condition())
        except WebDriverException:
            pytest.fail(f"Waited in vain for {what}. Errors: {self.errors()}\n{self._text()}")


@pytest.fixture(scope="module", params=[firefox, webkit])
def person(request, server):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as (driver, host):
            yield Person(driver, f"http://{host}:{server.port}")


def test_a_solo_match_from_the_home_page_to_the_end(person, server):
    person.open("/")
    person.press("Play Hangman now")
    person.sees("Your turn!")
    person.driver.execute_script(NOTE_ERRORS)
    person.press_until("Play again", "Next round", *"JKQVWXZFBGHPY")
    code = person.driver.current_url.partition("/r/")[2][:6]
    assert requests.get(f"{server.url}/api/rooms/{code}").json()["state"]["phase"] == "results"
    assert person.errors() == []


def test_a_class_votes_on_a_turn(person, server):
    teacher = HttpClient(server.url).create(
        "Ms Oak", role="instructor", words=["banana"], settings=UNTIMED
    )
    ben = HttpClient(server.url).join(teacher.code, "Ben")
    person.open(f"/r/{teacher.code}")
    person.fill("Your name", "Ana")
    person.press("Join the game")
    person.press("I’m ready")
    teacher.wait_for(lambda state: state["players"][-1]["ready"])
    teacher.ok("start", force=True)
    person.sees("Vote now!")
    person.press_until("You voted A", "A")
    ben.ok("letter", letter="a")
    person.sees("Vote now!")
    assert teacher.state["match"]["blanks"] == list("_a_a_a")
    assert person.errors() == []
