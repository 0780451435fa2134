"""A student's first visit: an empty cache, a slow phone, and a school's Wi-Fi."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from statistics import median

from playwright.async_api import Browser, async_playwright

from bench.load.client import Clients, LoadError
from bench.load.driving import Plan, Stage
from bench.load.figures import Figure
from bench.processes import CHECKOUT
from tools.screenshots import CHROMIUM_FLAGS, CHROMIUM_NAMES

CPU_SLOWED = 4
ROUND_TRIP_MS = 150
BYTES_A_SECOND = 5_000_000 / 8
TYPING_SECONDS = 2
# Notes, by the page's own clock, when it first paints the form with its script behind it, when the
# form is sent, and when it paints the lobby.
_STOPWATCH = """
window.moments = {};
addEventListener("submit", () => (moments.sent = performance.now()), true);
new MutationObserver(() => {
  const screen = document.querySelector(".is-live main")?.dataset.showing;
  requestAnimationFrame(() => setTimeout(() => (moments[screen] ??= performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["class", "data-showing"] });
"""
_MEASURES = (
    ("To a form that works", "s", 1.5),
    (f"From sending it, {TYPING_SECONDS} s later, to the lobby", "s", None),
    ("Fetched, as far as the lobby", "KB", 200),
)


async def cold_phone(clients: Clients, plan: Plan) -> AsyncIterator[Figure]:
    """The join link, with the CPU slowed 4 times, a 150 ms round trip and 5 Mbit/s."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        raise LoadError("Chromium is not on PATH")
    async with Stage(clients, plan) as stage, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        for checkout in [CHECKOUT, *filter(None, [plan.against])]:
            url = stage.wordroom(checkout=checkout).url
            room = {"name": "Teacher", "role": "instructor", "settings": {"mode": "race"}}
            async with clients.http.post(f"{url}/api/rooms", json=room) as response:
                link = f"{url}/r/{(await response.json())['code']}"
            for language in ("en", "ar"):
                # The first is not counted: the server has yet to read its templates and catalogue.
                names = [f"{language} {number}" for number in range(1 + plan.runs)]
                visits = [await _visit(browser, link, language, name) for name in names][1:]
                is_ours = checkout == CHECKOUT
                label = language if is_ours else f"{language}, the other checkout"
                for column, (measure, unit, most) in enumerate(_MEASURES):
                    value = median(visit[column] for visit in visits)
                    yield Figure(f"{measure} ({label})", value, unit, most if is_ours else None)


async def _visit(browser: Browser, link: str, language: str, name: str) -> tuple[float, ...]:
    async with await browser.new_context(
        viewport={"width": 360, "height": 640}, is_mobile=True, locale=language
    ) as context:
        page = await context.new_page()
        sizes: list[int] = []
        tools = await context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        await tools.send("Network.enable")
        await tools.send(
            "Network.emulateNetworkConditions",
            {"offline": False, "latency": ROUND_TRIP_MS}
            | dict.fromkeys(("downloadThroughput", "uploadThroughput"), BYTES_A_SECOND),
        )
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        await page.add_init_script(_STOPWATCH)
        await page.goto(link, wait_until="commit")
        await page.wait_for_function("() => window.moments?.join", polling=250)
        await asyncio.sleep(TYPING_SECONDS)
        await page.fill("#name", name)
        await page.press("#name", "Enter")
        await page.wait_for_function("() => moments.lobby", polling=250)
        await asyncio.sleep(1)  # for the mode's own script
        at = await page.evaluate("moments")
        return at["join"] / 1000, (at["lobby"] - at["sent"]) / 1000, sum(sizes) / 1000
