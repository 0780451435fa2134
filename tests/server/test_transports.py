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
from tests.support.server import next_ack

HANDSHAKE = "/socket.io/?EIO=4&transport="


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


def test_a_session_moves_from_polling_to_a_websocket_and_loses_nothing(server, keep):
    url = f"{server.url}{HANDSHAKE}polling"
    url += "&sid=" + json.loads(requests.get(url).text[1:])["sid"]
    upgrade = url.replace("http", "ws").replace("polling", "websocket")
    connection = websocket.create_connection(upgrade, timeout=20)
    keep(closing(connection.sock))
    connection.send("2probe")
    assert connection.recv() == "3probe"
    requests.post(url, '40\x1e421["dance"]')
    assert requests.get(url).text == "6"
    connection.send("5")
    connection.send('422["dance"]')
    assert [connection.recv()[:3] for _ in range(3)] == ["40{", "431", "432"]


def test_a_websockets_own_ping_and_close_are_answered(raw):
    connection = raw()
    connection.ping("anyone?")
    assert connection.recv_data(control_frame=True) == (ABNF.OPCODE_PONG, b"anyone?")
    connection.send_close()
    assert connection.recv_frame().opcode == ABNF.OPCODE_CLOSE


@pytest.mark.parametrize("text", [b"", b"x", b"4\xff", b"4" + b"[" * 60_000], ids=len)
def test_what_is_not_engine_io_closes_the_connection(raw, text):
    connection = raw()
    connection.send(text)
    assert is_closed(connection)


def test_a_malformed_request_for_a_websocket_is_refused(server):
    headers = {"Connection": "Upgrade", "Upgrade": "websocket"}
    assert requests.get(f"{server.url}{HANDSHAKE}websocket", headers=headers).status_code == 400
