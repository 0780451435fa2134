import csv
import io

import pytest

from tests.support.world import DICTIONARY


def test_http_and_socket_players_share_a_room(world):
    ana = world.http().create("Ana", settings={"game": "ghost", "break_seconds": None})
    ben = world.socket().join(ana.code, "Ben")
    ben.ok("ready")
    assert ana.ok("ready")["state"]["phase"] == "playing"
    if ana.has_turn:
        ana.ok("letter", letter="g")
    assert (ana.refused("letter", letter="h"), ana.status) == ("not_your_turn", 409)
    ben.ok("letter", letter="x")
    assert ana.ok("next_round")["state"]["match"]["round"] == 2
    assert ben.last("round_start")["message"].startswith("Round 2")


def test_polling_gives_what_happened_since_a_version(world):
    ana = world.http().create("Ana")
    version = ana.ok("chat", text="one")["state"]["version"]
    ana.ok("chat", text="two")
    reply = ana.poll(f"?since={version}").json
    assert ([p["message"] for p in reply["payloads"]], reply["truncated"]) == (["Ana: two"], False)
    for _ in range(50):
        ana.ok("chat", text="more")
    assert ana.poll(f"?since={version}").json["truncated"]
    assert not ana.poll(f"?since={version + 1}").json["truncated"]
    assert ana.poll("?since=-1").json["message"].startswith("since:")


def test_a_closed_door_hides_the_room_from_those_without_a_token(world):
    ana = world.http().create("Ana")
    assert world.web.get(f"/api/rooms/{ana.code.lower()}").status_code == 200
    ana.ok("door", open=False)
    assert world.web.get(f"/api/rooms/{ana.code}").status_code == 403
    assert "Ana" not in world.web.get(f"/r/{ana.code}").text
    assert ana.poll().status_code == 200


def test_any_request_with_its_token_keeps_a_seat_connected_for_a_minute(world):
    (ana,) = world.friends(1)
    ben = world.http().join(ana.code, "Ben")
    world.wait(59)
    assert ben.refused("dance") == "unknown_command"
    world.wait(59)
    assert ana.row_of(ben)["connected"]
    world.wait(1)
    assert not ana.row_of(ben)["connected"]
    ben.poll()
    assert ana.row_of(ben)["connected"]


def test_a_pages_http_request_leaves_the_seat_with_its_socket(world):
    ana, ben = world.friends()
    same_page = world.http()
    same_page.code, same_page.token = ana.code, ana.token
    same_page.ok("words", words=["cat", {"word": "dog", "clue": "barks"}])
    assert (ana.state["settings"]["wordlist"], ana.state["custom_words"]) == ("custom", 2)
    ana.drop()
    same_page.poll()
    assert not ben.row_of(ana)["connected"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "error"),
    [
        ("POST", "/api/rooms", b"{", 400, "invalid"),
        ("POST", "/api/rooms", b"\xff\xfe\x00", 400, "invalid"),
        ("POST", "/api/rooms", b"[" * 100_000, 400, "invalid"),
        ("POST", "/api/rooms", b" " * (2 * 1024 * 1024 + 1), 413, "too_large"),
        ("POST", "/api/rooms/CODE/ready", b"{", 401, "bad_token"),
        ("POST", "/api/rooms/CODE/watch", b"", 404, "unknown_command"),
        ("POST", "/api/rooms/CODE/join", b"[]", 400, "invalid"),
        ("POST", "/api/rooms/BBBBBB/dance", b"", 404, "unknown_command"),
        ("POST", "/api/rooms/BBBBBB/ready", b"{", 404, "no_such_room"),
        ("POST", "/api/rooms/BBBBBB/join", b"{", 404, "no_such_room"),
        ("GET", "/api/rooms/nonsense", b"", 404, "no_such_room"),
        ("GET", "/api/rooms/CODE/report.csv", b"", 401, "bad_token"),
        ("DELETE", "/api/rooms/CODE", b"", 404, "unknown_command"),
        ("POST", "/api/wordlists/parse", b"%PDF-1.7\n\x00\x01", 400, "invalid"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_are_json_with_their_status(world, method, path, body, status, error):
    (ana,) = world.friends(1)
    response = world.web.open(path.replace("CODE", ana.code), method=method, data=body)
    assert (response.status_code, response.json["error"]) == (status, error)


def test_lists_and_the_dictionary_can_be_fetched(world):
    assert world.web.get("/api/wordlists").json["wordlists"][1] == {
        "id": "hard",
        "title": "Hard",
        "count": 2,
    }
    assert world.web.get("/api/dictionary.txt").text.split() == DICTIONARY


def test_parsing_a_list_stores_nothing(world):
    reply = world.web.post("/api/wordlists/parse", data="cat\tfurry\n1234\tdigits\ndog\tbarks").json
    assert [entry["word"] for entry in reply["words"]] == ["cat", "dog"]
    assert [line["line"] for line in reply["skipped"]] == [2]
    assert world.store.count() == 0


def test_the_report_opens_in_excel_with_no_formula(world):
    teacher = world.http().create("Ms Oak", role="instructor", words=["oo"])
    names = ["=1+1", "@SUM(A1)", "-2", "+3", 'Zoë, "Z";=1']
    students = [world.socket().join(teacher.code, name) for name in names]
    path = f"/api/rooms/{teacher.code}/report.csv"
    assert world.web.get(path, headers=teacher.headers).status_code == 409
    teacher.ok("start", force=True)
    for student in students:
        student.ok("letter", letter="o")
    teacher.ok("reset")  # the report outlasts the results screen
    body = world.web.get(path, headers=teacher.headers).data
    assert body.startswith(b"\xef\xbb\xbfname,team,rank,points,outcome,letters_found,")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in names[:4]), names[4]]
    assert {(row["team"], row["points"], row["outcome"]) for row in rows} == {("1", "20", "win")}
    as_student = {"Authorization": f"Bearer {students[0].token}"}
    assert world.web.get(path, headers=as_student).status_code == 403


def test_a_poll_from_before_a_rematch_says_that_the_last_matchs_moves_are_gone(world):
    ana = world.http().create("Ana", words=["banana"])
    for number in range(60):
        ana.ok("chat", text=f"line {number}")
    version = ana.ok("ready")["state"]["version"]
    ana.ok("guess", word="banana")
    assert not ana.poll(f"?since={version}").json["truncated"]
    ana.ok("ready")
    polled = ana.poll(f"?since={version}").json
    assert (polled["truncated"], "banana" in str(polled["payloads"])) == (True, False)
