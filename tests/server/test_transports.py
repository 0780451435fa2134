"""What only real connections can show."""

import json
import socket
from contextlib import closing

import pytest
import requests
import websocket
from websocket import ABNF

from tests.support.clients import HttpClient, on_turn
from tests.support.programs import wait_until

HANDSHAKE = "/socket.io/?EIO=4&transport="


@pytest.fixture
def raw(server, keep):
    """A WebSocket that has joined the default namespace, with no client library on top."""

    def open_one(**options):
        url = f"ws://127.0.0.1:{server.port}{HANDSHAKE}websocket"
        connection = websocket.create_connection(url, timeout=20, **options)
        keep(closing(connection.sock))
        connection.recv()
        connection.send("40")
        connection.recv()
        return connection

    return open_one


def next_ack(connection):
    while not (message := connection.recv()).startswith("43"):
        assert message, "the server closed the connection"
    return json.loads(message[message.index("[") :])[0]


def is_closed(connection):
    try:
        return connection.recv() == ""
    except (ConnectionError, websocket.WebSocketConnectionClosedException):
        return True


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_a_whole_match_with_real_timers(server, connect, transport):
    ana = connect(server, transport).create("Ana", words=["oo"], settings={"turn_seconds": 1})
    ben, cy = connect(server, transport).join(ana.code, "Ben"), HttpClient(server.url)
    players = [ana, ben, cy.join(ana.code, "Cy")]
    for player in players:
        player.ok("ready")
    wait_until(lambda: ben.payloads("timeout"))
    wait_until(lambda: on_turn(*players).send("letter", letter="o")["ok"])
    wait_until(lambda: ana.payloads("game_over") and ben.payloads("game_over"))
    assert [row["points"] for row in cy.state["results"]["standings"]] == [20, 0, 0]
    ben.close()
    assert ana.wait_for(lambda state: not state["players"][1]["connected"])


def test_an_update_comes_before_its_commands_reply(raw):
    connection = raw()
    connection.send('421["create",{"name":"Ana"}]')
    assert connection.recv().startswith('42["update"')
    assert connection.recv().startswith('431[{"ok":true')


def test_deflate_is_declined(raw):
    connection = raw(header=["Sec-WebSocket-Extensions: permessage-deflate"])
    assert "sec-websocket-extensions" not in connection.getheaders()


def test_another_sites_page_cannot_connect(raw):
    with pytest.raises(websocket.WebSocketBadStatusException):
        raw(origin="http://evil.example")


def test_bytes_are_answered_as_invalid(server, connect):
    assert connect(server).send("create", name=b"Ana")["error"] == "invalid"


def test_a_message_over_64_kb_closes_the_connection(raw):
    connection = raw()
    connection.send('421["create",{"name":"%s"}]' % ("x" * 60_000))
    assert next_ack(connection)["error"] == "invalid"
    connection.send('422["create",{"name":"%s"}]' % ("x" * 66_000))
    assert is_closed(connection)


def test_fragments_count_towards_the_same_limit(raw):
    connection = raw()
    connection.send_frame(ABNF.create_frame('421["da', ABNF.OPCODE_TEXT, fin=0))
    connection.send_frame(ABNF.create_frame('nce"]', ABNF.OPCODE_CONT, fin=1))
    assert next_ack(connection)["error"] == "unknown_command"
    connection.send_frame(ABNF.create_frame("4" * 40_000, ABNF.OPCODE_TEXT, fin=0))
    connection.send_frame(ABNF.create_frame("4" * 26_000, ABNF.OPCODE_CONT, fin=0))
    assert is_closed(connection)


def test_a_long_polling_batch_is_answered_in_full_and_in_order(server):
    url = f"{server.url}{HANDSHAKE}polling"
    url += "&sid=" + json.loads(requests.get(url).text[1:])["sid"]
    requests.post(url, "\x1e".join(["40", *(f'42{n}["dance"]' for n in range(40))]))
    packets = []
    while len(packets) < 41:
        batch = requests.get(url, timeout=20).text.split("\x1e")
        assert len(batch) <= 16
        packets += batch
    assert [packet.partition("[")[0] for packet in packets[1:]] == [f"43{n}" for n in range(40)]


def test_a_client_that_stops_reading_is_cut_off(server, raw):
    teacher = HttpClient(server.url).create("Ms Oak", role="instructor")
    for number in range(199):
        HttpClient(server.url).join(teacher.code, f"Student with long name{number:02x}")
    deaf = raw(sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)])
    deaf.send(f'421["join",{{"code":"{teacher.code}","name":"Deaf"}}]')
    next_ack(deaf)

    def is_cut_off():
        # Each change of the door sends everyone the state, which is about 35 KB.
        teacher.ok("door", open=False)
        return not teacher.ok("door", open=True)["state"]["players"][-1]["connected"]

    assert wait_until(is_cut_off, seconds=17)  # sooner than silence alone is noticed


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_2_mb_is_refused(server, chunked):
    body = b"cat\n" * (512 * 1024 + 1)
    reply = requests.post(f"{server.url}/api/wordlists/parse", iter([body]) if chunked else body)
    assert (reply.status_code, reply.json()["error"]) == (413, "too_large")


def test_lists_are_read_off_the_event_loop(server):
    parse = f"{server.url}/api/wordlists/parse"
    assert len(requests.post(parse, "élève;pupil\ncœur;heart".encode()).json()["words"]) == 2
    assert requests.post(parse, b"").json()["error"] == "invalid"
