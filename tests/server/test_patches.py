"""game/transport replaces parts of its libraries. These fail when a library changes under it.

The first tests check that what is replaced is still there to replace. The others check that each
fault is still a fault: when one of those fails, its patch may no longer be needed. That the
patches work is tested from outside, in the files beside this one.
"""

import errno
import inspect
import json
import socket
import warnings
from unittest.mock import Mock

import engineio
import gevent
import pytest
import socketio
from engineio.packet import MESSAGE, Packet
from engineio.payload import Payload
from engineio.socket import Socket

from game.transport import codec
from game.transport.broadcaster import Broadcaster
from game.transport.connection import MOST_PACKETS_A_POLL, Connection
from game.transport.managers import IndexedManager
from game.transport.redis_queue import RedisQueue

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # eventlet says that it is deprecated
    import eventlet.websocket
    import eventlet.wsgi

    from game.transport import eventlet_http, gevent_http

OVERRIDES = {
    Connection: "send receive poll close schedule_ping _send_ping _upgrade_websocket",
    IndexedManager: "basic_enter_room basic_leave_room basic_disconnect",
    RedisQueue: "_publish _listen",
    codec.Packet: "decode",
    eventlet_http._Handler: "_read_request_line get_environ finish",
    gevent_http._Handler: "read_requestline get_environ process_result",
}


def methods(owner):
    return {name for name, value in vars(owner).items() if inspect.isfunction(value)}


@pytest.mark.parametrize("ours", OVERRIDES, ids=lambda ours: ours.__module__)
def test_a_subclass_overrides_what_it_means_to_and_nothing_else(ours):
    theirs = ours.__base__
    overridden = {name for name in methods(ours) - {"__init__"} if hasattr(theirs, name)}
    assert overridden == set(OVERRIDES[ours].split())
    for name in overridden:
        counts = {len(inspect.signature(getattr(each, name)).parameters) for each in (ours, theirs)}
        assert len(counts) == 1, name


def test_engine_ios_socket_has_nothing_that_a_connection_overlooks():
    kept = {"check_ping_timeout", "handle_get_request", "handle_post_request"}
    assert methods(Socket) - methods(Connection) == {*kept, "_websocket_handler"}
    assert not [name for name in kept if ".queue" in inspect.getsource(getattr(Socket, name))]
    assert set(vars(Socket(Mock(), "sid"))) == {
        *["server", "sid", "queue", "session", "last_ping"],
        *["connected", "upgrading", "upgraded", "closing", "closed"],
    }


def test_engine_io_looks_up_its_socket_class_for_each_session():
    assert "socket.Socket(self, sid)" in inspect.getsource(engineio.Server._handle_connect)


def test_socket_io_sleeps_through_engine_io():
    server = socketio.Server(async_mode="threading")
    server.eio.sleep = Mock()
    server.sleep(0)
    server.eio.sleep.assert_called_once_with(0)


def test_gevents_sleep_of_no_time_still_leaves_the_sockets_unwatched():
    here, there = socket.socketpair()
    with here, there, gevent.get_hub().loop.io(here.fileno(), 1) as watcher:
        gevent.sleep(0)
        watcher.start(ready := Mock())
        there.send(b"x")
        for seconds, has_looked in [(0, False), (1e-6, True)]:
            gevent.sleep(seconds)
            gevent.sleep(seconds)
            assert ready.called == has_looked


def test_engine_io_still_queues_without_limit():
    stock = Socket(engineio.Server(async_mode="threading"), "sid")
    for _ in range(100):
        stock.send(Packet(MESSAGE, "x" * codec.LONGEST_MESSAGE))
    assert sum(len(packet.data) for packet in stock.poll()) > codec.MOST_BYTES_WAITING


def test_a_stock_client_still_reads_only_so_many_packets_from_a_poll():
    assert f"max_decode_packets = {MOST_PACKETS_A_POLL}\n" in inspect.getsource(Payload)


def test_eventlets_accept_loop_still_ends_at_a_failure():
    listener = Mock(["getsockname", "accept", "close"], family=socket.AF_INET)
    listener.getsockname.return_value = ("127.0.0.1", 0)
    listener.accept.side_effect = [OSError(errno.ECONNABORTED, "gone"), SystemExit]
    with pytest.raises(ConnectionAbortedError):
        eventlet.wsgi.server(listener, Mock(), log=Mock())


def test_eventlets_websocket_still_limits_a_frame_but_not_a_message():
    message = eventlet.websocket.RFC6455WebSocket.Message(opcode=2, max_frame_length=4)
    for _ in range(3):
        message.push(b"four")
    assert len(message.getvalue()) == 12


@pytest.mark.parametrize(("manager", "searched"), [(socketio.Manager, 50), (IndexedManager, 0)])
def test_only_the_stock_manager_searches_every_room_for_a_socket_that_leaves(manager, searched):
    class Room(dict):
        searches = 0

        def __contains__(self, sid):
            Room.searches += 1
            return False

    rooms = socketio.Server(client_manager=manager(), async_mode="threading").manager
    sid = rooms.connect("eio", "/")
    rooms.enter_room(sid, "/", "ABCD")
    others = {str(number): Room() for number in range(50)}
    rooms.rooms["/"] |= others
    rooms.disconnect(sid, "/")
    assert Room.searches == searched
    assert rooms.rooms == {"/": others}


def test_a_stock_packet_still_lets_an_event_pass_for_a_disconnection():
    assert socketio.packet.Packet(encoded_packet='2["disconnect"]').data == ["disconnect"]
    assert codec.Packet(encoded_packet='2["disconnect"]').data == ["command", "disconnect"]


def test_only_links_of_other_processes_go_through_redis(monkeypatch):
    redis = Mock(**{"get_connection_kwargs.return_value": {}})
    monkeypatch.setattr("game.transport.redis_queue.connect", lambda url: redis)
    server = socketio.Server(client_manager=RedisQueue("redis://127.0.0.1"), async_mode="threading")
    server._send_eio_packet = written = Mock()
    ana, _ = server.manager.connect("ana", "/"), server.manager.connect("ben", "/")
    for links in ([], [f"here:{ana}"], [f"here:{ana}", "there:cy"]):
        Broadcaster(server).send(links, "update", {})
    assert [call.args[0] for call in written.call_args_list] == ["ana", "ana"]
    assert [json.loads(call.args[1])["room"] for call in redis.publish.call_args_list] == [["cy"]]


def test_eventlet_still_turns_the_locks_that_exist_green_through_one_function():
    assert "_green_existing_locks(" in inspect.getsource(eventlet.patcher.monkey_patch)
