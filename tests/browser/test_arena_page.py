"""The page that `wordroom arena --html` writes."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE, overflow
from tests.support.bot_files import GHOST_STARTER, moving, wordroom, write_bot

NAME = "<b>ana {side}"
SHOUT = "</style><img src=x onerror=alert(1)>"


def test_the_page_stands_alone_and_replays_a_lost_game(browser, axe, tmp_path):
    path = write_bot(tmp_path, NAME, moving(f"raise ValueError({SHOUT!r})"))
    flags = ["--games", 4, "--seed", 1, "--html", "page.html"]
    with wordroom(tmp_path, "arena", path, GHOST_STARTER, "hard", *flags) as arena:
        assert arena.ends() == 0
    address, requests = (tmp_path / "page.html").as_uri(), []
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        expect(page.locator(".standings tbody th")).to_have_text(["hard", "ghost_bot", NAME])

        page.locator(".cross").get_by_role("link").first.click()
        replay = page.locator("#lost-2-1 article").first
        expect(replay).to_be_visible()
        expect(replay).to_contain_text("so ghost_bot loses the round")

        page.get_by_role("link", name=NAME).click()
        expect(page.get_by_text(f"line 3: raised ValueError: {SHOUT}").first).to_be_visible()
        assert page.locator("img").count() == 0
        assert overflow(page) == 0
        assert axe(page) == []
    assert requests == [address]
