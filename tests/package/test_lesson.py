"""All that a teacher does with Wordroom works in each download."""

import io
import json
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import openpyxl
import pytest
import requests
import websocket

from game.web import create_app
from game.web.catalogues import LANGUAGES
from tests.support.bot_files import write_bot
from tests.support.clients import HttpClient, SocketClient
from tests.support.programs import wait_until
from tests.support.server import ROOT

WORDS = {"the cat": "chat", "the school": "école", "the dog": "chien"}
FORMATS = {".txt", ".csv", ".tsv", ".md", ".json", ".xlsx", ".xls", ".ods", ".docx", ".apkg"}


@pytest.fixture(scope="module")
def window(download):
    with download.start() as window:
        yield window
    assert "Traceback" not in window.output


class Desk:
    """With a list and a class."""

    def __init__(self, url):
        self.url, self.key = url, requests.post(f"{url}/api/desks").json()["key"]
        words = [{"word": word, "clue": clue} for clue, word in WORDS.items()]
        self.list_id = self.ask("POST", "lists", title="Unité 1", words=words).json()["id"]
        self.class_id = self.ask("POST", "classes", name="7B", students=["Zoé"]).json()["id"]

    def ask(self, method, path, **body):
        bearer = {"Authorization": f"Bearer {self.key}"}
        url = f"{self.url}/api/desk/{path}"
        response = requests.request(method, url, json=body or None, headers=bearer, timeout=60)
        assert response.ok, response.text
        return response

    def host(self, **settings):
        choices = {"desk": self.key, "list_id": self.list_id, "class_id": self.class_id}
        settings |= {"turn_seconds": None, "break_seconds": None}
        return HttpClient(self.url).create(
            "Ms Oak", role="instructor", settings=settings, **choices
        )


def answer(student):
    match = student.wait_for(lambda state: state["match"])["match"]
    if match["outcome"]:
        student.ok("next_round")
        match = student.wait_for(lambda state: state["match"]["turn"])["match"]
    student.ok("guess", word=WORDS[match["clue"]])


def hear(socket, text):
    give_up = time.monotonic() + 120
    while text not in (message := socket.recv()):
        assert time.monotonic() < give_up, text
        assert message, "the server closed the connection"
        assert not message.startswith("431"), message
        if message == "2":
            socket.send("3")  # Engine.IO's ping and pong


def results_of(report):
    (student,) = report["students"]
    return {word: attempt["first"] for word, attempt in student["attempts"].items()}


def test_the_pages_are_served_in_every_language(window):
    for language in LANGUAGES:
        page = requests.get(window.url, params={"lang": language}).text
        assert f'<html lang="{language}"' in page
        assets = re.findall(r'"(/(?:static|locales)/[^"]+)"', page)
        assert {requests.get(window.url + path).status_code for path in assets} == {200}


def test_a_list_in_every_format_reads_as_it_does_in_a_checkout(window):
    files = [path for path in (ROOT / "tests/fixtures/wordlists").rglob("*") if path.is_file()]
    checkout, formats_read = create_app()[0].test_client(), set()
    for path in files:
        data = path.read_bytes()
        reply = requests.post(f"{window.url}/api/wordlists/parse", data=data, timeout=60).json()
        assert reply == checkout.post("/api/wordlists/parse", data=data).json, path.name
        formats_read |= {path.suffix} if reply.get("words") else set()
    assert formats_read >= FORMATS


def test_a_race_outlives_a_kill_and_an_update_and_ends_in_a_workbook(download, keep):
    own = {"WORDROOM_DATA_DIR": "killed", "WORDROOM_PORT": "0"}
    window = keep(download.start(**own))
    desk = Desk(window.url)
    teacher = desk.host(mode="race")
    before = keep(SocketClient(window.url)).join(teacher.code, "Zoé")
    teacher.ok("start", force=True)
    answer(before)
    before.close()
    window.kill()

    download.unpack(download.home / "Update")
    desk.url = teacher.url = keep(download.start(**own)).url
    zoe = keep(SocketClient(desk.url, "polling"))
    zoe.rejoin(before)
    teacher.rejoin(teacher)
    teacher.send("resume")
    answer(zoe)
    answer(zoe)
    teacher.send("finish")
    report = desk.ask("GET", f"classes/{desk.class_id}/report.json").json()
    assert results_of(report) == dict.fromkeys(WORDS.values(), "knew")
    workbook = desk.ask("GET", f"classes/{desk.class_id}/report.xlsx").content
    sheets = openpyxl.load_workbook(io.BytesIO(workbook))
    assert {"Zoé", "école"} <= {cell for sheet in sheets for row in sheet.values for cell in row}


def test_a_practice_remembers_what_a_student_knew(window, keep):
    teacher = Desk(window.url).host(mode="practice")
    teacher.ok("start", force=True)
    zoe = keep(SocketClient(window.url)).join(teacher.code, "Zoé")
    answer(zoe)
    (word,) = zoe.ok("review")["words"]
    assert (word["word"], word["first"]) == (WORDS[word["clue"]], "knew")


def test_a_tournament_is_paired(window):
    settings = {"game": "ghost", "mode": "tournament", "bot_delay_ms": 0, "break_seconds": 0}
    teacher = HttpClient(window.url)
    teacher.create("Ms Oak", role="instructor", settings=settings | {"lives": 1, "heats": 2})
    for level in ("easy", "medium", "hard", "hard"):
        teacher.ok("add_bot", level=level)
    teacher.ok("start", force=True)
    results = teacher.wait_for(lambda state: state["results"])["results"]
    assert (results["ending"], len(results["standings"])) == ("played", 4)


def test_200_sockets_hear_of_the_start(window):
    teacher, seated = Desk(window.url).host(mode="race"), []
    address = f"{window.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket"

    def attend(number):
        socket = websocket.create_connection(address, timeout=60, skip_utf8_validation=True)
        with closing(socket.sock):
            socket.recv()
            socket.send("40")
            hear(socket, '40{"sid"')
            seat = {"code": teacher.code, "name": f"Student {number}", "autoload": True}
            socket.send(f"421{json.dumps(['join', seat])}")
            hear(socket, '431[{"ok":true')
            seated.append(number)
            hear(socket, '"phase":"playing"')

    with ThreadPoolExecutor(200) as pool:
        students = [pool.submit(attend, number) for number in range(200)]
        try:
            wait_until(lambda: len(seated) == 200 or any(each.done() for each in students), 90)
        finally:
            started = teacher.send("start", force=True)
    assert [student.exception() for student in students] == [None] * 200
    assert started["ok"]


def test_the_arena_ranks_bots_that_use_the_standard_library(download, keep):
    shutil.copy(download.program.parent / "examples/ghost_bot.py", download.home / "zoé.py")
    source = """
        import bisect, concurrent.futures, dataclasses, fractions, heapq, statistics, sys
        assert not sys.flags.hash_randomization
        from zoé import move
        print("猫")
        """
    write_bot(download.home, "ben", source)
    write_bot(download.home, "cy", "def move(view, words):\n    exit()")
    flags = ["--games", 2, "--move-seconds", 20, "--csv", "marks.csv", "--html", "class.html"]
    # Windows' shells leave a pattern to the program.
    files = ["*.py"] if download.system == "windows" else ["zoé.py", "ben.py", "cy.py"]
    arena = keep(download.start("arena", *files, "easy", *flags))
    assert arena.ends() == 0
    rows = (download.home / "marks.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    faults = {row.split(",")[1]: int(row.split(",")[-1]) for row in rows}
    assert faults == {"zoé": 0, "ben": 0, "easy": 0, "cy": 6}
    assert "cy.py, line 2: called exit()" in arena.output
    assert "zoé" in (download.home / "class.html").read_text(encoding="utf-8")


def test_a_bot_plays_in_a_live_room(download, window, keep):
    (download.home / "live").mkdir()
    shutil.copy(download.program.parent / "examples/hangman_bot.py", download.home / "live")
    settings = {"teams": 0, "rounds": 1, "break_seconds": 0, "turn_seconds": None}
    teacher = HttpClient(window.url)
    teacher.create("Ms Oak", role="instructor", words=["banana"], settings=settings)
    bot = keep(download.start("bot", "live/hangman_bot.py", teacher.code, "--url", window.url))
    bot.shows("Playing in room")
    teacher.ok("start", force=True)
    assert teacher.wait_for(lambda state: state["results"])["results"]["standings"][0]["points"]
    assert "spare move" not in bot.output
