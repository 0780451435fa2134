"""A kept list in a room: its units, its own settings, and its corrections."""

import pytest

from game.words.catalog import WordList
from game.words.entries import Entry
from tests.support.desks import Teacher

COURSE = [
    {"word": "le chat", "clue": "the cat", "unit": "Pets"},
    {"word": "le chein", "clue": "the dog", "unit": "Pets"},
    {"word": "la porte", "clue": "the door", "unit": "Home"},
    {"word": "le chat", "clue": "the cat", "unit": "Home"},
    {"word": "la pomme", "clue": "the apple", "unit": "Food"},
]
CORRECTED = [{**each, "word": each["word"].replace("chein", "chien")} for each in COURSE]


@pytest.fixture
def teacher(world):
    return Teacher(world)


def host_of(teacher, **fields):
    return teacher.world.socket().create("Ms Oak", role="instructor", desk=teacher.key, **fields)


def words_of(host):
    return [entry["word"] for entry in host.fetch("/words").json["words"]]


def spelling_of(host):
    return [host.state["settings"][name] for name in ("language", "accents", "articles")]


def test_a_kept_list_tells_its_units(teacher):
    list_id = teacher.add_list(words=[*COURSE, "bonjour"])
    sizes = {"Pets": 2, "Home": 2, "Food": 1, "": 1}
    units = [{"title": title, "count": count} for title, count in sizes.items()]
    assert teacher.ok("GET", f"/lists/{list_id}")["units"] == units
    assert host_of(teacher, list_id=list_id).fetch("/units").json["units"] == units


def test_units_are_chosen_on_create_words_and_desk(teacher):
    list_id = teacher.add_list(words=COURSE)
    host = host_of(teacher, list_id=list_id, units=["Home", "Pets"])
    assert words_of(host) == ["le chat", "le chein", "la porte"]
    assert (host.state["units"], host.state["custom_words"]) == (["Pets", "Home"], 3)
    host.ok("words", units=["Food"])
    assert words_of(host) == ["la pomme"]
    host.ok("desk", desk=teacher.key, list_id=list_id, units=["Home"])
    assert words_of(host) == ["la porte", "le chat"]
    host.ok("words", words=COURSE, units=["Food"])
    assert words_of(host) == ["la pomme"]
    host.ok("words", list_id=list_id)
    assert (len(words_of(host)), host.state["units"]) == (4, [])


def test_an_unknown_unit_is_refused_and_only_the_host_chooses(teacher):
    host = host_of(teacher, list_id=teacher.add_list(words=COURSE), units=["Food"])
    student = teacher.world.socket().join(host.code, "Ana")
    assert "“Sport”" in host.send("words", units=["Pets", "Sport"])["message"]
    assert student.send("words", units=["Pets"])["error"] == "not_allowed"
    assert student.fetch("/units").status_code == 403
    assert words_of(host) == ["la pomme"]


def test_a_bundled_list_is_played_by_the_unit(teacher, monkeypatch):
    catalog = teacher.world.app.extensions["wordroom"].rooms.facilities.words.lists
    course = WordList("course", "Course", tuple(Entry(**each) for each in COURSE))
    monkeypatch.setitem(catalog, course.id, course)
    first, second = "Pets", "Home"
    settings = {"wordlist": course.id, "mode": "race", "rounds": 500}
    host = host_of(teacher, settings=settings, units=[first])
    assert (host.state["units"], host.state["settings"]["wordlist"]) == ([first], course.id)
    host.ok("words", units=[second])
    teacher.world.socket().join(host.code, "Ana")
    host.ok("start", force=True)
    assert host.send("words", units=[first])["error"] == "settings_locked"
    host.ok("finish")
    played = {row["word"] for row in host.fetch("/report.json").json["words"]}
    assert played == {"la porte", "le chat"}


def test_one_spelling_with_two_clues_is_two_words(teacher):
    banks = [{"word": "bank", "clue": clue} for clue in ("by a river", "for money", "for money")]
    sent = host_of(teacher, words=banks)
    kept = host_of(teacher, list_id=teacher.add_list(words=banks))
    for host, ids in ((sent, [None, "bank (2)", "bank (2)"]), (kept, [None, "bank (2)"])):
        assert [each.get("id") for each in host.fetch("/words").json["words"]] == ids


def test_a_room_takes_a_lists_settings_and_never_the_last_lists(teacher):
    french = teacher.add_list(language="fr", accents="strict", articles="required")
    plain, own = ["auto", "nearly", "nearly"], ["fr", "strict", "required"]
    host = host_of(teacher, list_id=french)
    assert spelling_of(host) == own
    host.ok("settings", wordlist="hard")
    assert spelling_of(host) == plain
    host.ok("settings", wordlist="custom")
    assert spelling_of(host) == own
    host.ok("words", words=["house"])
    assert spelling_of(host) == plain
    host.ok("settings", accents="ignore")
    host.ok("words", words=["Haus"], language="de")
    assert spelling_of(host) == ["de", "ignore", "nearly"]
    host.ok("desk", desk=teacher.key, list_id=teacher.add_list("English", ["house"]))
    assert spelling_of(host) == plain
    host.ok("words", list_id=french)
    teacher.world.socket().join(host.code, "Ana")
    host.ok("start", force=True)
    assert spelling_of(host_of(teacher)) == plain
    assert spelling_of(host_of(teacher, list_id=french, settings={"accents": "ignore"})) == [
        *("fr", "ignore", "required")
    ]


def test_an_edit_reaches_the_lobby_with_its_unit_even_under_a_new_title(teacher):
    list_id = teacher.add_list(words=COURSE)
    host = host_of(teacher, list_id=list_id, units=["Food"])
    other = host_of(teacher, list_id=teacher.add_list("Other", COURSE), units=["Food"])
    fruit = [{"word": word, "unit": "Fruit"} for word in ("la pomme", "la poire")]
    teacher.ok("PUT", f"/lists/{list_id}", words=[*COURSE[:4], *fruit], language="fr")
    assert (words_of(host), host.state["units"]) == (["la pomme", "la poire"], ["Fruit"])
    assert (spelling_of(host)[0], words_of(other)) == ("fr", ["la pomme"])


def test_a_correction_reaches_an_open_practice_and_keeps_the_words_history(teacher):
    list_id, group = teacher.add_list(words=COURSE[1:2]), teacher.add_class()
    settings = {"mode": "practice", "ask": "type", "rounds": 1}
    host = host_of(teacher, list_id=list_id, class_id=group.id, settings=settings)
    host.ok("start", force=True)
    ana = teacher.world.socket().join(host.code, "Ana")
    assert ana.ok("guess", word="le chein")["verdict"] == "right"

    teacher.ok("PUT", f"/lists/{list_id}", words=CORRECTED[1:3])
    ben = teacher.world.socket().join(host.code, "Ben")
    assert ben.ok("guess", word="le chien")["verdict"] == "right"
    teacher.ok("POST", f"{group.path}/sittings/confirm")
    assert {name: [*cells] for name, cells in group.attempts().items()} == {
        "Ana": ["le chien"],
        "Ben": ["le chien"],
    }
    assert words_of(host) == ["le chien"]
    host.ok("finish")
    host.ok("reset")
    assert words_of(host) == ["le chien", "la porte"]


def test_an_accepted_answer_is_added_once_to_its_entry_and_reaches_the_room(teacher):
    list_id = teacher.add_list(words=COURSE)
    host, path = host_of(teacher, list_id=list_id), f"/lists/{list_id}/also"
    teacher.ok("PUT", f"/lists/{list_id}", words=CORRECTED)
    for word in ("le chien", "le chein"):  # its spelling, and its item
        assert teacher.ok("POST", path, word=word, answer="le toutou")["revision"] == 3
    assert host.fetch("/words").json["words"][1]["also"] == ["le toutou"]
    assert teacher.refused("POST", path, word="le loup", answer="x") == (404, "not_found")
    assert teacher.refused("POST", path, word="le chat", answer="123") == (400, "invalid")


def test_a_printed_prompt_does_not_give_its_word_away(teacher):
    entry = {"word": "planet", "clue": "Mars is a planet", "sentence": "Our planet is blue."}
    reply = teacher.ok("GET", f"/lists/{teacher.add_list(words=[entry])}/prompts")
    assert reply["words"] == [entry | {"cue": "Mars is a ___", "gap": "Our ___ is blue."}]
