"""Reading a list over HTTP."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from game.words.entries import LARGEST_LIST_JSON
from game.words.reader import LARGEST_DECK, LARGEST_FILE

CAPITALS = "Continent,Country,Capital\nEurope,España,Madrid\nEurope,Italia,Roma\nAsia,日本,7"


def parse(world, body, query=""):
    return world.web.post(f"/api/wordlists/parse?{query}", data=body)


def test_the_reply_says_what_was_read_left_out_and_assumed(world):
    reply = parse(world, CAPITALS, "word_column=3&clue_column=2").json
    assert reply["words"] == [
        {"word": "Madrid", "clue": "España"},
        {"word": "Roma", "clue": "Italia"},
    ]
    assert reply["skipped"][1] == {
        "line": 4,
        "text": "Asia,日本,7",
        "phrase": {"key": "The word has no letter to guess.", "args": {}},
        "entry": None,
    }
    assert reply["chosen"]["separator"] == "comma"
    assert [(each["choice"], each["unsure"]) for each in reply["remarks"]] == [
        ("word_column", False)
    ]
    assert reply["table"]["headings"] == ["Continent", "Country", "Capital"]
    assert (reply["chosen"]["word_column"], reply["chosen"]["clue_column"]) == (3, 2)


def test_sections_and_the_encoding_can_be_chosen(world):
    body = "Unit 1\n물\nUnit 2\n책\nUnit 3\n집".encode("cp949")
    reply = parse(world, body, "sections=1,3&encoding=euc-kr&separator=&swap=0").json
    assert ([entry["word"] for entry in reply["words"]], reply["language"]) == (["물", "집"], "ko")


@pytest.mark.parametrize(
    "query",
    [
        *("word_column=0", "word_column=4", "clue_column=-1", "clue_column=٣", "sheet=x"),
        *("sheet=2", "sections=1,,2", "encoding=rot13", "encoding=%00", "separator=wavy"),
        "part=middle",
    ],
)
def test_a_bad_choice_is_named(world, query):
    response = parse(world, CAPITALS, query)
    assert (response.status_code, response.json["error"]) == (400, "invalid")
    assert response.json["message"].startswith(query.partition("=")[0])


def test_a_file_past_the_limit_is_too_large(world):
    response = parse(world, b"x" * (LARGEST_FILE + 1))
    assert (response.status_code, response.json["error"]) == (413, "too_large")
    assert "larger than 2 MB" in response.json["message"]


@pytest.mark.parametrize(("size", "status"), [(LARGEST_FILE, 200), (LARGEST_DECK, 413)])
def test_a_deck_may_be_larger_and_its_media_stay_out_of_the_reply(world, size, status):
    deck = io.BytesIO((Path(__file__).parents[1] / "fixtures/wordlists/course.apkg").read_bytes())
    with zipfile.ZipFile(deck, "a") as archive:
        archive.writestr("9", bytes(size))
    response = parse(world, deck.getvalue())
    assert response.status_code == status
    assert "media" not in response.json


def test_the_largest_list_that_parses_can_be_used(world):
    def lines(grammar):
        words = (
            f"{'ж' * 36}{n:04}".translate(dict(enumerate("абвгдежзик", 48))) for n in range(5000)
        )
        return "\n".join(f"{word}{grammar}\t{'я' * 300}" for word in words).encode("cp1251")

    words = parse(world, lines(""), "encoding=cp1251").json["words"]
    assert len(json.dumps(words)) > 0.98 * LARGEST_LIST_JSON
    created = world.web.post("/api/rooms", json={"name": "Ana", "words": words}).json
    assert created["state"]["custom_words"] == 5000
    assert (
        "too much text" in parse(world, lines(" / " + "ю" * 30), "encoding=cp1251").json["message"]
    )
