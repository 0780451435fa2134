"""Two processes on one Redis, and nginx in front of them."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
from redis import Redis

from bench.processes import is_listening
from tests.support.clients import HttpClient, SocketClient, on_turn
from tests.support.nginx import Nginx
from tests.support.programs import require, wait_until
from tests.support.redis import RedisServer
from tests.support.server import ROOT, Server


@pytest.fixture
def redis(tmp_path, keep):
    return keep(RedisServer(tmp_path))


@pytest.fixture
def pair(tmp_path, keep, redis, engine):
    return [keep(Server(tmp_path, "--redis", redis.url, *engine)) for _ in range(2)]


def start_match(pair, connect, **settings):
    ana = connect(pair[0]).create("Ana", words=["banana"], settings=settings)
    ben = connect(pair[1]).join(ana.code, "Ben")
    ana.ok("start", force=True)
    return ana, ben


def test_any_process_serves_any_room(pair, connect):
    teacher = connect(pair[0]).create("Ms Oak", role="instructor", words=["banana"])
    students = [connect(pair[n % 2]).join(teacher.code, f"Student {n}") for n in range(14)]
    teacher.ok("start", force=True)
    with ThreadPoolExecutor(len(students)) as pool:
        list(pool.map(lambda student: student.ok("letter", letter="a"), students))
    for student in students:
        moves = wait_until(lambda student=student: student.payloads("letter"))
        assert [move["tally"] for move in moves] == [{"a": 14}]

    teacher.ok("kick", client_id=students[1].client_id)
    connect(pair[0]).rejoin(students[3])
    wait_until(lambda: ("unseated", {"reason": "kicked"}) in students[1].events)
    wait_until(lambda: ("unseated", {"reason": "replaced"}) in students[3].events)


def test_a_subscription_that_gets_no_answers_is_replaced(tmp_path, keep, redis, connect):
    pair = [keep(Server(tmp_path, "--redis", redis.url)) for _ in range(2)]
    ana = connect(pair[0]).create("Ana")
    ben = HttpClient(pair[1].url).join(ana.code, "Ben")
    client, process = keep(Redis.from_url(redis.url)), psutil.Process(pair[0].process.pid)

    def subscribers():
        return {int(each["addr"].split(":")[1]) for each in client.client_list("pubsub")}

    muted = wait_until(subscribers)
    redis.hang()
    wait_until(lambda: not muted & {each.laddr.port for each in process.net_connections("tcp")})
    redis.wake()
    wait_until(lambda: subscribers() - muted)
    wait_until(lambda: ben.send("chat", text="Hello again")["ok"] and ana.payloads("chat"))


def test_deadlines_fire_once_and_outlive_a_killed_process(pair, connect):
    ana, ben = start_match(pair, connect, turn_seconds=1)
    wait_until(lambda: len(ben.payloads("timeout")) >= 2)
    wait_until(lambda: on_turn(ana, ben).send("letter", letter="a")["ok"])
    ana.ok("chat", text="the process that is about to die set the last deadline")
    pair[0].kill()
    timeouts = len(ben.payloads("timeout"))
    wait_until(lambda: len(ben.payloads("timeout")) > timeouts)
    ben.wait_for(lambda state: not state["players"][0]["connected"])
    state = connect(pair[1]).rejoin(ana)
    assert state["match"]["blanks"] == list("_a_a_a")
    assert sum(row["points"] for row in state["players"]) == 30

    versions = [data["state"]["version"] for event, data in ben.events if event == "update"]
    assert len(versions) == len(set(versions))
    late = [payload["client_id"] for payload in ben.payloads("timeout")[:2]]
    assert sorted(late) == [ana.client_id, ben.client_id]


@pytest.mark.parametrize(("fault", "repair"), [("kill", "start"), ("hang", "wake")])
def test_play_resumes_when_redis_is_back(pair, redis, connect, fault, repair):
    ana, ben = start_match(pair, connect, turn_seconds=None)
    on_turn(ana, ben).ok("letter", letter="a")
    mover = on_turn(ana, ben)
    getattr(redis, fault)()
    assert mover.send("letter", letter="n")["error"] == "unavailable"
    assert requests.get(f"{pair[1].url}/healthz").status_code == 503
    getattr(redis, repair)()
    wait_until(lambda: all(requests.get(f"{server.url}/healthz").ok for server in pair))
    wait_until(lambda: ana.send("chat", text="back?")["ok"] and ben.payloads("chat"))
    mover.ok("letter", letter="n")
    assert ben.state["match"]["blanks"] == list("_anana")
    assert all(row["connected"] for row in ben.state["players"])


def test_a_process_that_was_taken_for_dead_has_its_players_reconnect(pair, connect):
    ana, ben = start_match(pair, connect, turn_seconds=None)
    pair[0].process.send_signal(signal.SIGSTOP)
    ben.wait_for(lambda state: not state["players"][0]["connected"])
    pair[0].process.send_signal(signal.SIGCONT)
    wait_until(lambda: not ana.socket.connected)
    assert connect(pair[0]).rejoin(ana)["players"][0]["connected"]


def test_behind_nginx_with_tls_at_a_sub_path(pair, tmp_path, keep, monkeypatch):
    proxy = keep(Nginx(tmp_path, *pair))
    for variable in ("REQUESTS_CA_BUNDLE", "WEBSOCKET_CLIENT_CA_BUNDLE"):
        monkeypatch.setenv(variable, proxy.certificate)

    def connect(room, transport):
        url = f"{proxy.origin}?room={room}"
        return keep(SocketClient(url, transport, path="wordroom/socket.io"))

    ana = HttpClient(proxy.url).create("Ana", words=["oo"])
    ben = connect(ana.code, "websocket").join(ana.code, "Ben")
    cy = connect("", "polling").join(ana.code, "Cy")
    page = requests.get(f"{proxy.url}/r/{ana.code}/screen").text
    assert f"{proxy.url}/r/{ana.code}" in page
    assert '"/wordroom/static/' in page
    ana.ok("start", force=True)
    on_turn(ana, ben, cy).ok("letter", letter="o")
    wait_until(lambda: ben.payloads("game_over") and cy.payloads("game_over"))

    for server in pair:  # whichever dies, nginx finds the other
        server.kill()
        wait_until(lambda: requests.get(f"{proxy.url}/healthz").ok)
        assert connect(ana.code, "websocket").rejoin(ben)["phase"] == "results"
        server.start()


def test_make_cluster_serves_and_then_stops_everything(tmp_path):
    for program in ("redis-server", "nginx", "openssl"):
        require(program)
    # Below the range that the system hands out, since four in a row are needed.
    port = next(p for p in range(14440, 15000, 4) if not any(map(is_listening, range(p, p + 4))))
    command = [sys.executable, "-m", "tools.cluster", "--port", str(port), "--folder", tmp_path]
    with subprocess.Popen(command, cwd=ROOT) as cluster:
        try:
            wait_until(lambda: all(map(is_listening, range(port, port + 4))), seconds=60)
            url = f"https://localhost:{port}/wordroom/healthz"
            assert requests.get(url, verify=str(tmp_path / "cert.pem")).ok
        finally:
            cluster.terminate()
    assert not any(map(is_listening, range(port, port + 4)))
