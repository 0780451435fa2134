"""How fast lists are read, and what that costs other rooms: `python -m bench.wordlists`.

Each file is uploaded to a fresh server, so its time includes the first import of openpyxl, and the
growth in memory is that file's alone. Meanwhile a player in another room makes a move every 10 ms.
Fails if a full list takes a second, or a file gets the wrong answer.
"""

import csv
import io
import json
import statistics
import sys
import time
import zipfile
from concurrent.futures import Future, ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import islice, product
from string import ascii_lowercase
from typing import Any

import openpyxl

from bench.processes import HOST, wordroom
from game.words.entries import LONGEST_LIST

UPLOADS = 5
MOVE_GAP_SECONDS = 0.01
SHEET = "xl/worksheets/sheet1.xml"


def full_list() -> list[tuple[str, str]]:
    stems = map("".join, islice(product(ascii_lowercase, repeat=3), LONGEST_LIST))
    # With the z, no stem is an abbreviation such as `adj`, which would be read as grammar.
    return [(f"élève z{stem}", f'Pupil "{stem}", who sits in class; see page 12') for stem in stems]


def as_csv(rows: list[tuple[str, str]], encoding: str) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([("Word", "Clue"), *rows])
    return file.getvalue().encode(encoding)


def as_workbook(rows: list[tuple[str, str]]) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(file)
    return file.getvalue()


def huge_workbook(megabytes: int, *, claimed_size: int | None = None) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(as_workbook([]))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in set(source.namelist()) - {SHEET}:
            target.writestr(name, source.read(name))
        with target.open(SHEET, "w") as sheet:
            sheet.writelines(b" " * 2**20 for _ in range(megabytes))
        if claimed_size:
            target.getinfo(SHEET).file_size = claimed_size
    return file.getvalue()


def post(port: int, path: str, body: bytes, token: str = "") -> dict[str, Any]:
    connection = HTTPConnection(HOST, port, timeout=30)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        connection.request("POST", f"/api/{path}", body, headers)
        reply: dict[str, Any] = json.load(connection.getresponse())
    finally:
        connection.close()
    return reply


class OtherRoom:
    """A solo game of Hangman, in which skipping a turn is a move that never ends the match."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._seat = post(port, "rooms", b'{"name": "Ana", "settings": {"turn_seconds": null}}')
        self.timed("start")

    def timed(self, command: str) -> float:
        start = time.perf_counter()
        reply = post(
            self._port, f"rooms/{self._seat['code']}/{command}", b"{}", self._seat["token"]
        )
        if not reply["ok"]:
            sys.exit(f"{command} was refused: {reply['message']}")
        return (time.perf_counter() - start) * 1000


def upload(port: int, data: bytes, words: int) -> list[float]:
    seconds = []
    for _ in range(UPLOADS):
        start = time.perf_counter()
        reply = post(port, "wordlists/parse", data)
        seconds.append(time.perf_counter() - start)
        if len(reply.get("words", ())) != words or reply.get("error", "invalid") != "invalid":
            sys.exit(f"Expected {words} words, but got: {str(reply)[:200]}")
    return seconds


def measure(name: str, data: bytes, words: int) -> float:
    """Print a file's row of figures, and return its median time in seconds."""
    with wordroom("--rate-limit", "0") as server, ThreadPoolExecutor(1) as pool:
        room = OtherRoom(server.port)
        quiet = statistics.median(room.timed("skip") for _ in range(50))
        before = peak = server.rss_bytes()
        uploads: Future[list[float]] = pool.submit(upload, server.port, data, words)
        moves: list[float] = []
        while not (moves and uploads.done()):
            moves.append(room.timed("skip"))
            peak = max(peak, server.rss_bytes())
            time.sleep(MOVE_GAP_SECONDS)
        seconds = uploads.result()
        # On a busy machine the clock says little. This leaves out the imports and the moves.
        start = server.cpu_seconds()
        upload(server.port, data, words)
        cpu = (server.cpu_seconds() - start) / UPLOADS
    print(
        f"{name}: first {seconds[0]:.2f} s, median {statistics.median(seconds):.2f} s,"
        f" CPU {cpu:.2f} s, memory +{(peak - before) / 2**20:.0f} MB;"
        f" {len(moves)} moves elsewhere: median"
        f" {statistics.median(moves):.1f} ms ({quiet:.1f} when quiet), worst {max(moves):.0f} ms"
    )
    return statistics.median(seconds)


def main() -> None:
    rows = full_list()
    lists = {
        "5,000 words, pasted": "\n".join(map("\t".join, rows)).encode(),
        "5,000 words, CSV in Windows-1252": as_csv(rows, "cp1252"),
        "5,000 words, workbook": as_workbook(rows),
    }
    refused = {
        "Workbook that unpacks to 1 GB": huge_workbook(1024),
        "The same, claiming 1 KB": huge_workbook(1024, claimed_size=1024),
        "2 MB of blank lines": b"\n" * 2_000_000,
        "2 MB of quotes": b'"' * 2_000_000,
        "A million unplayable lines": b"1\n" * 1_000_000,
    }
    slow = [name for name, data in lists.items() if measure(name, data, LONGEST_LIST) >= 1]
    for name, data in refused.items():
        measure(name, data, 0)
    if slow:
        sys.exit(f"A second or more: {'; '.join(slow)}")


if __name__ == "__main__":
    main()
