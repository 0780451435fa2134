"""Regenerate the pictures in docs/images. With `--all DIR`, take every screen, size and theme."""

import argparse
import base64
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from bench.processes import wordroom
from game.paths import STATIC
from tools.tour import Stop, Tour, is_projector

ROOT = STATIC.parent
CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # Unseen address-bar popups are a third of each window's cost. Naming any feature replaces
    # Playwright's own list, so those of its entries that keep the browser offline are repeated.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,PaintHolding,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,DestroyProfileOnBrowserClose",
]
SIZES = {"phone": (360, 640), "laptop": (1366, 700), "720p": (1280, 720), "1080p": (1920, 1080)}
# An address of the kind that a school's network gives. It is only ever shown.
SHOWN_ADDRESS = "http://192.168.1.20:4000"

HERO = """<body style="margin: 0; height: 100vh; display: flex; gap: 24px; align-items: center;
    justify-content: center; background: #5b3df5">
  <style>img {{ height: 480px; border: 8px solid #14102b; border-radius: 22px }}</style>
  <img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">"""


def shoot(page: Page, size: str, theme: str = "light") -> bytes:
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme="dark" if theme == "dark" else "light")
    page.wait_for_selector(f"html[data-bs-theme={theme}]")
    if page.is_visible("#scene"):
        page.wait_for_selector("#scene > svg")
    page.evaluate("scrollTo(0, 0)")
    return page.screenshot()


def every_stop(tour: Tour) -> Iterator[Stop]:
    yield from chain(tour.outside(), tour.lobby(), tour.hangman(), tour.ghost())
    yield from chain(tour.classroom(), tour.class_ghost())
    for name, page in chain(tour.classroom(200), tour.class_ghost(200)):
        yield f"{name}-200", page


def take_all(tour: Tour, folder: Path) -> None:
    for name, page in every_stop(tour):
        for size in ("720p", "1080p") if is_projector(page) else ("phone", "laptop"):
            for theme in ("dark", "light"):
                (folder / f"{name}.{size}.{theme}.png").write_bytes(shoot(page, size, theme))


def take_for_docs(tour: Tour, browser: Browser, folder: Path) -> None:
    wanted = {
        "host-lobby": "laptop",
        "projector-match": "720p",
        "student-vote": "phone",
    }
    shots = {name: shoot(page, wanted[name]) for name, page in tour.classroom(30) if name in wanted}
    (folder / "host-lobby.png").write_bytes(shots["host-lobby"])
    pair = (base64.b64encode(shots[name]).decode() for name in ("projector-match", "student-vote"))
    hero = browser.new_page(viewport={"width": 1240, "height": 560})
    hero.set_content(HERO.format(*pair))
    hero.screenshot(path=folder / "hero.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="where to put every screenshot")
    everything: Path | None = parser.parse_args().all
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        sys.exit("Chromium is not on PATH: `apt install chromium`, or `brew install chromium`.")
    folder = everything or ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    flags = ["--seed", "1", "--public-url", SHOWN_ADDRESS]
    with wordroom(*flags) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        new_page = partial(browser.new_page, reduced_motion="reduce")
        if everything:
            take_all(Tour(server.url, new_page), folder)
        else:
            take_for_docs(Tour(server.url, new_page, turn_seconds=30), browser, folder)
    print(f"The screenshots are in {folder}.")


if __name__ == "__main__":
    main()
