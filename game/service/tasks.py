"""Background tasks, whichever library runs the event loop."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.storage.store import StorageError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tasks:
    start: Callable[..., object]
    sleep: Callable[[float], None]
    create_event: Callable[[], Any]

    def repeat(self, chore: Callable[[], None], seconds: float) -> None:
        """Do a chore again and again for the life of the server, whatever goes wrong in it."""
        self.start(self._repeat, chore, seconds)

    def _repeat(self, chore: Callable[[], None], seconds: float) -> None:
        while True:
            self.sleep(seconds)
            try:
                chore()
            except StorageError:
                continue  # commands and /healthz report it; here there is only trying again
            except Exception:
                log.exception("A background chore failed")
