"""What a client sees of the server's thrift and fairness. These count; they do not time."""

import json
import select
import socket
import struct
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice, product
from string import ascii_lowercase

import pytest

from tests.support.clients import HttpClient
from tests.support.programs import wait_until
from tests.support.server import next_ack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="counts TCP segments")
CROWD = 120
BEHIND = 20  # commands that take the server a few rounds of its loop


def ask(connection, name, /, **fields):
    connection.send("421" + json.dumps([name, fields]))
    return next_ack(connection)


def segments_received(connection):
    info = connection.sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 160)
    return struct.unpack_from("I", info, 152)[0]  # tcpi_data_segs_in


def post_without_waiting(server, keep, path, body):
    request = keep(closing(HTTPConnection("127.0.0.1", server.port, timeout=60)))
    request.request("POST", path, body.encode())
    return request


def test_an_update_and_its_reply_arrive_together(raw):
    ana = raw()
    before = segments_received(ana)
    ana.send('421["create",{"name":"Ana"}]')
    assert [ana.recv()[:3] for _ in range(2)] == ["42[", "431"]
    assert segments_received(ana) - before == 1


def test_a_slow_reader_gets_every_reply_whole_and_in_order(server, raw):
    slow = raw(sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)])
    code = ask(slow, "create", name="Ms Oak", role="instructor")["code"]
    for number in range(CROWD):
        HttpClient(server.url).join(code, f"Student with long name{number:02x}")
    state = ask(slow, "state")["state"]
    replies = 3_500_000 // len(json.dumps(state))  # more than the system will buffer
    for number in range(replies):
        slow.send(f'42{number}["state"]')
    received = (message for message in iter(slow.recv, "") if message.startswith("43"))
    for number, message in enumerate(islice(received, replies)):
        reply = json.loads(message.removeprefix(f"43{number}"))[0]
        assert reply["state"]["players"] == state["players"]
    assert number == replies - 1


def test_a_flood_of_commands_holds_nobody_up(server, raw):
    ana, ben = raw(), raw()
    code = ask(ana, "create", name="Ana")["code"]
    ask(ben, "join", code=code, name="Ben")
    pair = ['42["ready",{"ready":true}]', '42["ready",{"ready":false}]']
    padded = '421["state"' + " " * 400 + "]"  # so that the server has to read more than once

    def commands_served_first(asker, flooder):
        version = ask(asker, "state")["state"]["version"]
        with server.frozen():
            for each in pair * (CROWD // 2):
                flooder.send(each)
            for _ in range(BEHIND):
                asker.send(padded)
        seen = [next_ack(asker)["state"]["version"] for _ in range(BEHIND)][-1]
        wait_until(lambda: ask(asker, "state")["state"]["version"] == version + CROWD)
        return seen - version

    assert commands_served_first(ana, ben) < CROWD / 2
    assert commands_served_first(ben, ana) < CROWD / 2


def test_a_crowd_that_arrives_holds_nobody_up(server, raw, keep):
    teacher = raw()
    code = ask(teacher, "create", name="Ms Oak", role="instructor")["code"]
    with server.frozen():
        for number in range(CROWD):
            name = json.dumps({"name": f"Student {number:02x}"})
            post_without_waiting(server, keep, f"/api/rooms/{code}/join", name)
        for _ in range(BEHIND):
            teacher.send('421["state"]')
    seen = [len(next_ack(teacher)["state"]["players"]) for _ in range(BEHIND)]
    assert seen[-1] < CROWD / 2
    wait_until(lambda: len(ask(teacher, "state")["state"]["players"]) >= CROWD)


def test_a_crowd_that_is_connected_and_joins_at_once_holds_nobody_up(server, raw):
    teacher, crowd = raw(), [raw() for _ in range(CROWD)]
    code = ask(teacher, "create", name="Ms Oak", role="instructor")["code"]
    with server.frozen():
        for number, student in enumerate(crowd):
            student.send("42" + json.dumps(["join", {"code": code, "name": f"Pupil {number:02x}"}]))
        for _ in range(BEHIND):
            teacher.send('421["state"]')
    assert [len(next_ack(teacher)["state"]["players"]) for _ in range(BEHIND)][-1] < CROWD / 2
    wait_until(lambda: len(ask(teacher, "state")["state"]["players"]) >= CROWD)


def test_a_crowd_that_drops_holds_nobody_up(server, raw):
    def connected(reply):
        return sum(row["connected"] for row in reply["state"]["players"])

    teacher, crowd = raw(), [raw() for _ in range(CROWD)]
    code = ask(teacher, "create", name="Ms Oak", role="instructor")["code"]
    for number, student in enumerate(crowd):
        assert ask(student, "join", code=code, name=f"Student {number:02x}")["ok"]
    with server.frozen():
        for student in crowd:
            student.sock.close()
        for _ in range(BEHIND):
            teacher.send('421["state"]')
    assert [connected(next_ack(teacher)) for _ in range(BEHIND)][-1] > CROWD / 2
    wait_until(lambda: connected(ask(teacher, "state")) <= 1)


def test_commands_are_answered_while_a_list_is_read(server, raw, keep):
    words = map("".join, islice(product(ascii_lowercase, repeat=3), 5000))
    text, ana = "\n".join(f"{word};x" for word in words), raw()

    def answered_meanwhile():
        with server.frozen():
            upload = post_without_waiting(server, keep, "/api/wordlists/parse", text)
        answered = 0
        while not select.select([upload.sock], [], [], 0)[0]:
            answered += "error" in ask(ana, "dance")
        assert len(json.load(upload.getresponse())["words"]) > 4000
        return answered

    # On the loop, only those that slip in before the reading begins would be answered.
    assert any(answered_meanwhile() > 10 for _ in range(5))
