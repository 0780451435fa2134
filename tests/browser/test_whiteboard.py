"""A class with no devices, on the teacher's screen."""

from playwright.sync_api import expect

from tests.browser.devices import new_room, overflow

WALL = {"viewport": {"width": 1280, "height": 720}}


def whiteboard(device, *words, **settings):
    wall = device(**WALL)
    host = new_room(wall.url, *words, role="instructor", mode="whiteboard", **settings)
    expect(wall.sit(host)("#whiteboard")).to_be_visible()
    return wall


def test_teams_take_turns_at_large_keys(device, axe):
    wall = whiteboard(device, "banana")
    expect(wall("#lobby")).to_be_hidden()
    wall.press("3")
    expect(wall.button("3")).to_have_attribute("aria-pressed", "true")
    assert axe(wall.page) == []
    wall.press("Start the match")
    wall.sees("playing")
    for letter in "azn":
        team = wall.banner.inner_text()
        assert team in {f"Team {number}’s turn" for number in (1, 2, 3)}
        wall.key(letter).click()
        expect(wall.banner).not_to_have_text(team)
    wall.shows_word("_anana")
    key = wall.key("b").bounding_box()
    assert min(key["width"], key["height"]) >= 60
    expect(wall.button("Solve")).to_be_in_viewport(ratio=1)
    assert (overflow(wall.page), axe(wall.page)) == (0, [])
    winner = wall.banner.inner_text().removesuffix("’s turn")
    wall.page.keyboard.press("b")
    expect(wall.sees("results")("#results h1")).to_have_text(f"Game over. {winner} wins!")
    assert axe(wall.page) == []
    wall.choose("race").press("Back to the lobby")
    expect(wall("#lobby")).to_be_visible()


def test_the_whole_class_plays_ghost_against_the_computer(device):
    wall = whiteboard(device, game="ghost", lives=2, bot_delay_ms=0)
    wall.press("Start the match")
    for letter in "qxz":
        wall.page.wait_for_selector("#next-round:visible, #keyboard.is-mine:visible")
        if wall("#next-round").is_visible():
            break
        expect(wall.banner).to_have_text("The class’s turn")
        fragment = wall(".board:visible").inner_text()
        wall.key(letter).click()
        expect(wall(".board:visible")).not_to_have_text(fragment, use_inner_text=True)
    wall.press("Next round")
    expect(wall("#sides .person")).to_contain_text(["The computer", "The class"])
