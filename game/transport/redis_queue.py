"""How updates reach the sockets of other processes."""

import logging
import time
from collections.abc import Iterator
from typing import Any

import socketio
from redis import RedisError

from game.storage.redis import connect
from game.transport.codec import encode
from game.transport.managers import IndexedManager

QUIET_SECONDS = 2  # before a ping, and then for its answer

log = logging.getLogger(__name__)


class RedisQueue(socketio.PubSubManager, IndexedManager):  # type: ignore[misc]
    """`RedisManager` waits up to a minute between tries, and for ever on a muted connection.

    `_publish` and `_listen` are the two methods that python-socketio leaves to each back end.
    """

    def __init__(self, url: str) -> None:
        self._client: Any = connect(url)
        # Channels ignore the database number, and two sites on one Redis must not mix.
        database = self._client.get_connection_kwargs().get("db", 0)
        super().__init__(channel=f"wordroom:{database}")

    def _publish(self, data: object) -> None:
        try:
            self._client.publish(self.channel, encode(data))
        except RedisError as error:
            # The change is stored, so pages on other processes get it with their next `sync`.
            log.warning("An update did not reach the other processes: %s", error)

    def _listen(self) -> Iterator[bytes]:
        while True:
            try:
                with self._client.pubsub() as subscription:
                    subscription.subscribe(self.channel)
                    yield from _until_mute(subscription)
            except RedisError:
                time.sleep(0.1)


def _until_mute(subscription: Any) -> Iterator[bytes]:
    """A firewall that forgets a connection closes neither end: it only stops answers coming."""
    pinged = False
    while (message := subscription.get_message(timeout=QUIET_SECONDS)) or not pinged:
        pinged = not message
        if not message:
            subscription.ping()
        elif message["type"] == "message":
            yield message["data"]
