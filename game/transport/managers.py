"""python-socketio's client managers, adjusted for thousands of rooms and for a failing Redis."""

import logging
import time
from collections.abc import Iterator
from typing import Any

import socketio
from redis import RedisError

from game.storage.redis import connect
from game.transport.outbox import SHORTCUT_KEY
from game.transport.wire import encode

log = logging.getLogger(__name__)


class IndexedManager(socketio.Manager):  # type: ignore[misc]
    """Remembers each socket's rooms. The stock manager searches them all on each disconnect."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._rooms_of: dict[str, set[str | None]] = {}

    def pre_connect(self, eio_sid: str, namespace: str) -> Any:
        connection = self.server.eio.sockets.get(eio_sid)
        if connection and connection.upgraded:
            connection.queue.shortcut = self.server.environ[eio_sid].get(SHORTCUT_KEY)
        return super().pre_connect(eio_sid, namespace)

    def basic_enter_room(
        self, sid: str, namespace: str, room: str | None, eio_sid: str | None = None
    ) -> None:
        super().basic_enter_room(sid, namespace, room, eio_sid=eio_sid)
        self._rooms_of.setdefault(sid, set()).add(room)

    def basic_leave_room(self, sid: str, namespace: str, room: str | None) -> None:
        super().basic_leave_room(sid, namespace, room)
        self._rooms_of.get(sid, set()).discard(room)

    def basic_disconnect(self, sid: str, namespace: str, **options: Any) -> None:
        for room in self._rooms_of.pop(sid, ()):
            super().basic_leave_room(sid, namespace, room)
        for pending in (self.pending_connect, self.pending_disconnect):
            if sid in pending.get(namespace, ()):
                pending[namespace].remove(sid)


class RedisQueue(socketio.RedisManager, IndexedManager):  # type: ignore[misc]
    """The Redis message queue, without its long waits.

    `_publish` and `_listen` are the two methods that python-socketio leaves to each back end.
    """

    def __init__(self, url: str) -> None:
        self._client: Any = connect(url)
        # Channels ignore the database number, and two sites on one Redis must not mix.
        database = self._client.get_connection_kwargs().get("db", 0)
        super().__init__(url, channel=f"wordroom:{database}")

    def _publish(self, data: object) -> None:
        try:
            self._client.publish(self.channel, encode(data))
        except RedisError as error:
            # The change is stored, so pages on other processes get it with their next `sync`.
            log.warning("An update did not reach the other processes: %s", error)

    def _listen(self) -> Iterator[bytes]:
        while True:
            try:
                with self._client.pubsub(ignore_subscribe_messages=True) as subscription:
                    subscription.subscribe(self.channel)
                    while True:
                        message = subscription.get_message(timeout=5)
                        if not message:
                            subscription.ping()  # finds out if the connection died silently
                        elif message["type"] == "message":
                            yield message["data"]
            except RedisError:
                time.sleep(0.1)
