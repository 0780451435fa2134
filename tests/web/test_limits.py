import gzip
import re
import tracemalloc

import pytest

from game.allowances import Rate


def test_a_flood_is_refused_while_others_play_on(make_world):
    world = make_world(rate_limit=10)
    ana, ben = world.friends()
    errors = [ana.send("dance")["error"] for _ in range(40)]
    assert errors == ["unknown_command"] * 39 + ["rate_limited"]  # `create` was the first
    ben.ok("ready")
    world.wait(0.1)
    ana.ok("state")
    assert ana.refused("state") == "rate_limited"


def test_http_is_limited_by_seat_and_not_by_address(make_world):
    world = make_world(rate_limit=1)
    ana = world.http().create("Ana")
    ben = world.http().join(ana.code, "Ben")
    assert [ana.poll().status_code for _ in range(5)] == [200] * 4 + [429]
    assert ben.poll().status_code == 200


def test_a_clock_set_back_locks_nobody_out(make_world):
    world = make_world(rate_limit=10)
    (ana,) = world.friends(1)
    world.now -= 3600
    ana.ok("state")


def test_guessing_codes_is_slowed_without_locking_the_school_out(make_world):
    world = make_world(rate_limit=1000)
    (ours,) = world.friends(1)
    elsewhere = {"REMOTE_ADDR": "192.0.2.9"}
    theirs = world.web.post("/api/rooms", json={"name": "Zed"}, environ_base=elsewhere).json
    guesser = world.socket()
    errors = [guesser.refused("join", code="BBBBBB", name="Eve") for _ in range(101)]
    assert errors == ["no_such_room"] * 100 + ["rate_limited"]
    assert guesser.refused("watch", code=theirs["code"]) == "rate_limited"
    world.socket().join(ours.code, "Ben")
    world.socket().ok("join", code=theirs["code"], token=theirs["token"])
    world.wait(0.5)
    assert guesser.refused("watch", code="BBBBBB") == "no_such_room"


def test_pages_count_wrong_codes_too(make_world):
    web = make_world(rate_limit=50).web
    assert [web.get("/api/rooms/BBBBBB").status_code for _ in range(100)] == [404] * 100
    assert web.get("/r/BBBBBB").status_code == 429


def test_a_full_server_says_so(make_world):
    world = make_world(max_rooms=1, max_sockets=2)
    ana, _ = world.friends()
    assert world.http().refused("create", name="Zed") == "unavailable"
    assert not world.socket().socket.is_connected()
    ana.drop()
    assert world.socket().socket.is_connected()


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://localhost", 200), ("https://school.example", 200), ("http://evil.example", 403)],
)
def test_only_this_sites_pages_may_send_commands(make_world, origin, status):
    web = make_world(public_url="https://school.example/games").web
    headers = {"Origin": origin}
    assert web.post("/api/rooms", json={"name": "Ana"}, headers=headers).status_code == status


def test_no_page_runs_inline_script_or_shows_a_traceback(world, monkeypatch):
    policy = world.web.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    monkeypatch.setattr(world.store, "load_changed", lambda known: 1 / 0)
    for path in ("/r/BBBBBB", "/api/rooms/BBBBBB"):
        response = world.web.get(path)
        assert response.status_code == 500
        assert "ZeroDivision" not in response.text


def test_static_files_are_compressed_and_cached_by_release(world):
    path = re.search(r'href="(/static/\w+/[^"]+\.css)"', world.web.get("/").text)[1]
    response = world.web.get(path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.data) == world.web.get(path).data
    assert "immutable" in response.headers["Cache-Control"]
    old_release = re.sub(r"/static/\w+/", "/static/old/", path)
    assert world.web.get(old_release).headers["Cache-Control"] == "no-cache"
    assert world.web.get("/static/old/../app.py").status_code == 404


def test_forwarded_headers_are_believed_only_from_this_machine(world):
    def home(address):
        headers = {"X-Forwarded-Prefix": "/games"}
        return world.web.get("/", headers=headers, environ_base={"REMOTE_ADDR": address}).text

    assert "/games/static/" in home("127.0.0.1")
    assert "/games/static/" not in home("192.0.2.9")


@pytest.mark.parametrize("path", ["/games/healthz", "/healthz"])
def test_a_proxy_may_keep_or_strip_the_sub_path(make_world, path):
    web = make_world(public_url="https://school.example/games").web
    assert web.get(path).status_code == 200
    assert "/games/static/" in web.get("/games").text


def test_new_rooms_are_counted_by_address_and_logged(make_world, caplog, monkeypatch):
    monkeypatch.setattr("game.service.limits.NEW_ROOMS", Rate(20, 40))
    world = make_world(rate_limit=50)
    errors = [world.socket().send("create", name="Ana").get("error") for _ in range(22)]
    assert errors == [None] * 20 + ["rate_limited"] * 2
    assert [record.getMessage()[-20:] for record in caplog.records] == [" too many new rooms."]
    elsewhere = {"REMOTE_ADDR": "192.0.2.9"}
    assert world.web.post("/api/rooms", json={"name": "Zed"}, environ_base=elsewhere).json["ok"]


def test_made_up_tokens_share_one_allowance_which_seats_do_not_need(make_world):
    world = make_world(rate_limit=1)
    ana = world.http().create("Ana")
    bearers = ({"Authorization": f"Bearer {number}"} for number in range(25))
    codes = [world.web.get(f"/api/rooms/{ana.code}", headers=each).status_code for each in bearers]
    assert codes == [401] * 19 + [429] * 6
    assert ana.poll().status_code == 200


def test_asking_for_a_deleted_room_of_your_own_refills_nothing(make_world):
    world = make_world(rate_limit=1000)
    (teacher,) = world.classroom(0)
    teacher.ok("leave")
    guesser = world.socket()
    codes = ["BBBBBB"] * 100 + [teacher.code] * 2 + ["BBBBBB"] * 50
    errors = [guesser.refused("watch", code=code) for code in codes]
    assert errors.count("no_such_room") == 101


@pytest.mark.parametrize("by", ["page", "socket"])
def test_the_join_link_passes_while_a_classmate_loops_wrong_codes(make_world, by):
    world = make_world(rate_limit=1000)
    elsewhere = {"REMOTE_ADDR": "192.0.2.9"}
    code = world.web.post("/api/rooms", json={"name": "Zed"}, environ_base=elsewhere).json["code"]
    key = re.search(r"\?k=([\w-]+)", world.web.get(f"/r/{code}", environ_base=elsewhere).text)[1]
    for _ in range(100):
        world.web.get("/r/BBBBBB")
        world.socket().refused("watch", code="BBBBBB")
    assert world.web.get(f"/r/{code}?k=wrong").status_code == 429
    assert world.socket().refused("join", code=code, name="Ana", key="wrong") == "rate_limited"
    if by == "page":
        assert world.web.get(f"/r/{code}?k={key}").status_code == 200
    else:
        world.socket().join(code, "Ana", key=key)


def test_a_body_of_empty_objects_is_refused_without_being_decoded(world):
    body = b'{"name":"Ana","words":[' + b"{}," * 690_000 + b"{}]}"
    tracemalloc.start()
    reply = world.web.post("/api/rooms", data=body).json
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (reply["error"], reply["field"]) == ("invalid", "words")
    assert peak < 5 * len(body)


def test_a_list_may_be_larger_than_any_other_body(world):
    words = [{"word": f"слово {number}", "clue": "ж" * 200} for number in range(5000)]
    teacher = world.http().create("Ms Oak", role="instructor", words=words, title="Большой")
    assert (teacher.state["custom_words"], teacher.state["list_title"]) == (5000, "Большой")
    assert teacher.fetch("/words").json["words"] == words
    assert teacher.refused("create", name="Ana", padding="x" * 3_000_000) == "too_large"
