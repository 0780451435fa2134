"""Each kind of question, on a phone."""

from playwright.sync_api import expect

from tests.browser.devices import PHONE, new_room, overflow
from tests.browser.questions import FRENCH, VOICE, answer, spoken

SPELLING = {"word": "necessary", "sentence": "Sleep is necessary."}


def student(device, server, ask, *words, mode="practice", voice=False):
    host = new_room(server.url, *words, role="instructor", mode=mode, ask=ask, rounds=10)
    phone = device(**PHONE)
    if voice:
        phone.page.add_init_script(VOICE)
    phone.join(host.code, "Ben")
    host.ok("start", force=True)
    return phone.sees("playing")


def test_the_keys_type_an_answer_and_a_slip_is_mended(device, server, axe):
    phone = student(device, server, "type", FRENCH[0])
    for letter in "eleve":
        phone.key(letter).tap()
    phone.press("Answer")
    expect(phone(".instruction")).to_have_text("Nearly! Have one more go.")
    assert (axe(phone.page), overflow(phone.page)) == ([], 0)
    for _ in "eleve":
        phone.press("Delete a letter")
    for letter in "élève":
        (phone.key(letter) if letter.isascii() else phone(f"[data-types={letter}]:visible")).tap()
    expect(phone("#answer")).to_have_value("élève")
    phone.press("Answer")
    expect(phone.banner).to_have_text("Right at the second go")


def test_a_wrong_answer_shows_the_difference(device, server, axe):
    phone = student(device, server, "gap", SPELLING)
    expect(phone(".sentence")).to_have_text("Sleep is .")
    answer(phone, "neccesary")
    expect(phone(".question .spelling .written")).to_have_text("neccesary")
    expect(phone(".sentence")).to_have_text("Sleep is necessary.")
    assert axe(phone.page) == []


def test_a_key_in_the_middle_of_a_typed_answer_plays_no_letter(device, server):
    phone = student(device, server, "hangman", {"word": "die Brücke", "clue": "bridge"})
    phone(".solve input").fill("die Br")
    phone("[data-types=ü]:visible, #keyboard [data-key=ü]").tap()
    phone.key("c").tap()
    expect(phone(".solve input")).to_have_value("die Brüc")
    expect(phone("#keyboard [data-state=hit]")).to_have_count(0)


def test_a_wrong_choice_is_marked_beside_the_right_one(device, server, axe):
    phone = student(device, server, "choose", *FRENCH)
    meanings = {each["word"]: each["clue"] for each in FRENCH}
    expect(phone(".choice")).to_have_count(4)
    right = meanings[phone(".question > .the-word").inner_text()]
    phone.press(next(each for each in meanings.values() if each != right))
    expect(phone(".choice[data-state=right]")).to_have_text(right)
    expect(phone(".choice[data-state=chosen]")).to_have_count(1)
    assert axe(phone.page) == []


def test_a_word_is_spoken_with_its_sentence_and_never_shown(device, server, axe):
    phone = student(device, server, "listen", SPELLING, "banana", voice=True)
    expect(phone.button("Hear it")).to_be_visible()
    word = spoken(phone)[0]
    assert word not in phone("body").inner_text()
    assert spoken(phone) in (["banana"], [word, "Sleep is necessary.", word])
    assert axe(phone.page) == []


def test_with_no_voice_it_is_covered_or_an_adult_reads(device, server, axe):
    phone = student(device, server, "listen", SPELLING, "banana")
    word = phone(".question > .the-word:visible").inner_text()
    phone.page.get_by_role("switch", name="An adult will read").check()
    assert axe(phone.page) == []
    phone.press("Cover it")
    expect(phone(".question > .the-word")).to_be_hidden()
    answer(phone, word)
    phone(".question summary:visible").click()
    word = phone(".question details .the-word").inner_text()
    answer(phone, word)
    expect(phone.banner).to_have_text("You knew it!")


def test_a_stake_is_one_tap_and_typing_needs_none(device, server, axe):
    phone = student(device, server, "stakes", *FRENCH, mode="race")
    words = {each["clue"]: each["word"] for each in FRENCH}
    expect(phone("[data-stake] b")).to_have_text(["30", "80", "150"])
    assert (axe(phone.page), overflow(phone.page)) == ([], 0)
    answer(phone, words[phone(".question .clue").inner_text()])
    expect(phone("[data-stake] b:visible")).to_have_text(["33", "88", "165"])
    phone("[data-stake=hangman]").tap()
    expect(phone(".board:visible .tile").first).to_be_visible()


def test_the_host_is_told_what_will_fall_back(device, server):
    host = new_room(server.url, *FRENCH, SPELLING, role="instructor", mode="race", ask="type")
    laptop = device().sit(host).sees("lobby")
    expect(laptop("#fallbacks")).to_contain_text("1 word lacks what that needs")
    laptop("#setting-ask").select_option("cover")
    expect(laptop("#fallbacks")).to_be_hidden()
