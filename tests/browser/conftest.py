"""Real pages in Chromium, against a real server. An error in any page's console fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from game.paths import STATIC
from tests.browser.devices import PATIENCE_MS, Device
from tests.browser.week import Week
from tests.support.programs import unavailable
from tests.support.server import ROOT, Server
from tools.screenshots import CHROMIUM_FLAGS, CHROMIUM_NAMES

AXE = STATIC.parent / "node_modules" / "axe-core" / "axe.min.js"
# A name that is not localhost loses the features that browsers keep for secure pages.
LAN_NAME = "--host-resolver-rules=MAP classroom.test 127.0.0.1"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not path:
        unavailable("Chromium is not on PATH: `apt install chromium`, or `brew install chromium`")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*CHROMIUM_FLAGS, LAN_NAME])
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms")) as server:
        yield server


@pytest.fixture
def device(browser, server):
    """Call it for each person's own browser. It takes Playwright's options for a context."""
    devices = []

    def new_device(url=server.url, **options):
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        devices.append(Device(context, url))
        return devices[-1]

    yield new_device
    problems = [problem for each in devices for problem in each.problems()]
    for each in devices:
        each.page.context.close()
    assert problems == []


@pytest.fixture
def week(tmp_path, device, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return Week(tmp_path, device)


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` lists what axe-core finds wrong with the page, in the light and dark themes."""
    if not AXE.exists():
        unavailable("axe-core is not installed: install Node.js, then run `npm install`")
    source = AXE.read_text(encoding="utf-8")

    def violations(page):
        for frame in page.frames:
            if not frame.evaluate("'axe' in window"):
                frame.evaluate(source)
        return [
            f"{theme}: {rule['id']} at {node['target']}: {node['failureSummary']}"
            for theme, rules in (("dark", "color-contrast"), ("light", None))
            for rule in _run_axe(page, theme, rules)
            for node in rule["nodes"]
        ]

    return violations


def _run_axe(page, theme, only):
    """The theme changes nothing but colours, so the second run can leave the other rules out."""
    page.emulate_media(color_scheme=theme)
    for frame in page.frames:
        expect(frame.locator("html")).to_have_attribute("data-bs-theme", theme)
    options = {"resultTypes": ["violations"], "preload": False}
    options |= {"runOnly": [only]} if only else {"rules": {"target-size": {"enabled": True}}}
    return page.evaluate("async (options) => (await axe.run(options)).violations", options)
