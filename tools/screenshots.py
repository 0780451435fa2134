"""Regenerate the pictures in docs/images. With `--all DIR`, take every screen, size and theme.

Some words have an emoji for a picture, so the machine needs a font such as Noto Color Emoji.
"""

import argparse
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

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
SIZES = {
    "phone": (360, 640),
    "laptop": (1366, 700),
    "tall": (1280, 900),
    "720p": (1280, 720),
    "1080p": (1920, 1080),
}
# An address of the kind that a school's network gives. It is only ever shown.
SHOWN_ADDRESS = "http://192.168.1.20:4000"

# Each picture in the docs: its stops from left to right, with the size at which each is taken.
PICTURES = {
    "host-lobby": {"race-host-lobby": "tall"},
    "race": {"stakes-building-projector": "720p", "question-stake": "phone"},
    "practice": dict.fromkeys(("question-study", "question-choose", "question-missed"), "phone"),
    "report": {"report": "tall"},
    "vote": {"projector-match": "720p", "student-vote": "phone"},
    "tournament": {"tournament-projector": "720p", "tournament-table": "phone"},
    "editor": {"editor": "laptop"},
    "desk": {"desk": "tall"},
    "progress": {"desk-progress": "tall"},
}
BACKDROP, BEZEL = "#5b3df5", "#14102b"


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
    yield from chain(tour.outside(), tour.lobby(), tour.new_class(), tour.hangman(), tour.ghost())
    yield from chain(tour.classroom(), tour.class_ghost(), tour.variants(), tour.editor())
    yield from chain(tour.questions(), tour.stakes(), tour.young())
    yield from chain(tour.exam(), tour.dictation(), tour.whiteboard())
    yield from chain(tour.race(), tour.practice(), tour.tournament(), tour.desk())
    crowded = (tour.classroom, tour.class_ghost, tour.race, tour.tournament)
    for name, page in chain.from_iterable(walk(200) for walk in crowded):
        yield f"{name}-200", page


def take_all(tour: Tour, folder: Path) -> None:
    for name, page in every_stop(tour):
        for size in ("720p", "1080p") if is_projector(page) else ("phone", "laptop"):
            for theme in ("dark", "light"):
                (folder / f"{name}.{size}.{theme}.png").write_bytes(shoot(page, size, theme))


def side_by_side(screens: list[Image.Image], height: int = 540, gap: int = 40) -> Image.Image:
    """The screens at one height, each in a bezel."""
    screens = [each.resize((each.width * height // each.height, height)) for each in screens]
    size = (sum(each.width + gap for each in screens) + gap, height + 2 * gap)
    picture, left = Image.new("RGB", size, BACKDROP), gap
    for screen in screens:
        bezel = (left - 10, gap - 10, left + screen.width + 9, gap + height + 9)
        ImageDraw.Draw(picture).rounded_rectangle(bezel, radius=16, fill=BEZEL)
        picture.paste(screen, (left, gap))
        left += screen.width + gap
    return picture


def take_for_docs(tour: Tour, folder: Path) -> None:
    sizes = {name: size for stops in PICTURES.values() for name, size in stops.items()}
    walks: tuple[Iterator[Stop], ...] = (
        tour.race(15),
        tour.classroom(30),
        tour.tournament(14),
        tour.editor(),
        tour.desk(15),
    )
    walks += (tour.stakes(8), tour.questions())
    shots = {name: shoot(page, sizes[name]) for name, page in chain(*walks) if name in sizes}
    for name, stops in PICTURES.items():
        screens = [Image.open(BytesIO(shots[stop])).convert("RGB") for stop in stops]
        picture = side_by_side(screens) if len(screens) > 1 else screens[0]
        # A palette makes the file a third of the size.
        small = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
        small.save(folder / f"{name}.png", optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="where to put every screenshot")
    parser.add_argument("--language", default="en-US", help="of the pages, such as ar")
    flags = parser.parse_args()
    everything: Path | None = flags.all
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        sys.exit("Chromium is not on PATH: `apt install chromium`, or `brew install chromium`.")
    folder = everything or ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    serving = wordroom("--seed", "1", "--public-url", SHOWN_ADDRESS)
    with serving as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        new_page = partial(browser.new_page, reduced_motion="reduce", locale=flags.language)
        if everything:
            take_all(Tour(server.url, new_page), folder)
        else:
            take_for_docs(Tour(server.url, new_page, turn_seconds=30), folder)
    print(f"The screenshots are in {folder}.")


if __name__ == "__main__":
    main()
