"""The launcher's tuning, none of which may lose a byte or leak."""

import errno
import gc
import queue
import sys
import weakref
from unittest.mock import Mock

import pytest
from engineio.packet import MESSAGE, NOOP, Packet
from websocket import ABNF

from game.server.memory import Collector
from game.transport.frames import text_frame
from game.transport.outbox import Outbox
from game.transport.websockets import ManagedSocket


class NarrowSocket:
    def __init__(self, room):
        self.room, self.sent = room, b""

    def send(self, data):
        if not self.room:
            raise BlockingIOError
        taken = data[: self.room]
        self.room, self.sent = self.room - len(taken), self.sent + taken
        return len(taken)

    def sendall(self, data):
        self.sent += data


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_frames_are_those_of_a_websocket_library(size):
    expected = ABNF(fin=1, opcode=ABNF.OPCODE_TEXT, mask_value=0, data=b"x" * size).format()
    assert text_frame("x" * size) == expected


@pytest.mark.parametrize("room", [0, 3, 8])
def test_a_full_socket_hands_the_rest_to_the_writer(room):
    raw, waiting = NarrowSocket(room), queue.Queue()
    outbox = Outbox(waiting, queue.Empty)
    outbox.shortcut = managed = ManagedSocket(raw, raw.send)
    take = waiting.get

    def wait_while_three_are_put():
        waiting.get = take
        for text in ("one", "two", "three"):
            outbox.put(Packet(MESSAGE, text))
        return take()

    waiting.get = wait_while_three_are_put
    managed.sendall(text_frame(outbox.get().encode()))
    while waiting.qsize():
        managed.sendall(text_frame(outbox.get(block=False).encode()))
    without_noop = raw.sent.replace(text_frame(str(NOOP)), b"")
    assert without_noop == b"".join(map(text_frame, ["4one", "4two", "4three"]))


def test_old_garbage_is_collected_once_memory_has_grown(monkeypatch):
    class Cycle:
        def __init__(self):
            self.itself = self

    for name in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, name, lambda *arguments: None)
    collector, cycle = Collector(connections=[]), Cycle()
    alive = weakref.ref(cycle)
    gc.collect()  # which makes it old
    del cycle
    collector.collect_if_grown()
    assert alive()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 2**40)
    collector.collect_if_grown()
    assert not alive()


@pytest.mark.parametrize("cause", [errno.ECONNRESET, errno.ETIMEDOUT, errno.EBADF])
def test_a_send_to_a_peer_that_has_gone_is_always_a_broken_pipe(cause):
    raw = Mock(**{"sendall.side_effect": OSError(cause, "gone")})
    with pytest.raises(BrokenPipeError) as failure:
        ManagedSocket(raw, raw.send).sendall(b"goodbye")
    assert failure.value.errno == errno.EPIPE
