"""Ghost's variants, as people play them."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE, in_turn_order, new_room, overflow
from tests.support.clients import HttpClient


def test_two_friends_bluff_and_challenge_at_both_ends(device, server, axe):
    host = new_room(server.url, game="ghost", ends="both", challenges=True)
    ana, ben = device(**PHONE).sit(host), device(**PHONE).join(host.code, "Ben")
    expect(
        ben(
            ".how li",
        )
        .filter(has_text="in front of the fragment")
        .first
    ).not_to_have_attribute("hidden", "")
    host.ok("start", force=True)
    first, second = in_turn_order(ana, ben)
    expect(first.button("Challenge")).to_be_disabled()

    first.play("o")
    second.has_the_turn().press("In front")
    expect(second(".board:visible .tile").first).to_have_attribute("data-state", "chosen")
    assert (axe(second.page), overflow(second.page)) == ([], 0)
    second.play("h")
    first.has_the_turn().page.keyboard.press("ArrowLeft")
    first.page.keyboard.press("g")
    second.shows_word("_gho_")
    expect(second("#last-move")).to_contain_text("added g in front to make gho")

    second.press("Challenge")
    expect(second.banner).to_have_text("You challenged!")
    first.page.reload()
    expect(first.banner).to_have_text("You are challenged!")
    expect(first("#keyboard")).to_be_hidden()
    expect(first(".answer input")).to_be_focused()
    first.page.keyboard.type("longhorn\n")
    expect(second.banner).to_have_text("You lose a life")
    expect(second("#outcome")).to_contain_text("longhorn is a word that fits gho")

    host.ok("next_round")
    second.play("q")
    first.play("x")
    expect(second.banner).to_have_text("Your turn!")
    second.press("Challenge")
    expect(first(".answer input")).to_have_value("")
    first.press("I have no word")
    expect(first.banner).to_have_text("You lose a life")
    first.shows_word("qx")


def test_six_teams_vote_on_a_challenge_before_the_projector(device, server, axe):
    host = new_room(
        server.url, name="Ms Oak", role="instructor", game="ghost", challenges=True, teams=6
    )
    students = [HttpClient(server.url).join(host.code, f"Student {n}") for n in range(6)]
    host.ok("start", force=True)
    wall = device(viewport={"width": 1280, "height": 720}).open(f"/r/{host.code}/screen")
    expect(wall(".lives li")).to_have_count(6)

    def on_turn():
        state = host.ok("state")["state"]
        team = state["match"]["turn"]["team"]
        [row] = [row for row in state["players"] if row["team"] == team]
        return next(each for each in students if each.client_id == row["client_id"])

    bluffer = on_turn()
    bluffer.ok("letter", letter="z")
    phone = device(**PHONE).sit(on_turn()).has_the_turn()
    phone.press("Challenge")
    expect(wall.banner).to_contain_text("challenges!")
    expect(wall(".board:visible .clue")).to_have_text("Is there a word that starts with Z?")
    expect(wall("#tally")).to_contain_text("Challenge")
    assert axe(wall.page) == []
    bluffer.ok("guess", word="zebra")
    expect(phone.banner).to_have_text("Your team loses a life")


def test_a_typed_letter_goes_at_the_chosen_end(device, server):
    host = new_room(server.url, game="ghost", ends="both")
    ana, ben = device().sit(host), device().join(host.code, "Ben")
    host.ok("start", force=True)
    first, second = in_turn_order(ana, ben)
    first.play("o")
    second.has_the_turn().press("In front")
    second.type_line("/letter h")
    first.shows_word("_ho_")


def test_superghosts_buttons_fit_the_smallest_phone_in_german(device, server):
    host = new_room(server.url, game="ghost", ends="both", challenges=True)
    for level in ("easy", "medium", "hard"):
        host.ok("add_bot", level=level)
    host.ok("start", force=True)
    ana = device(viewport={"width": 320, "height": 568}, locale="de").sit(host).sees("playing")
    expect(ana(".choices .btn:visible")).to_have_count(3)
    for button in ana(".choices .btn").all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.evaluate("(button) => button.scrollWidth <= button.clientWidth")
