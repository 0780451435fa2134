"""How one server is set up."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

from game.transport.engines import Engine


class ThisComputer(Protocol):
    """What only the launcher knows: see server/this_computer.py."""

    system: str
    desk_id: str  # of its own desk; empty until it has one

    @property
    def reached_at(self) -> float | None: ...  # by another device, the latest time

    def has_old_copy(self) -> bool: ...  # of the store, from before an update

    def note_request(self, address: str | None, now: float) -> None: ...

    def redeem(self, ticket: str) -> bool: ...


@dataclass(frozen=True)
class Config:
    public_url: str | None = None  # without a trailing slash
    lan_urls: Callable[[], list[str]] = list  # asked each time: laptops change networks
    redis_url: str | None = None
    data_dir: Path | None = None  # where `wordroom desks` leaves its requests
    rate_limit: int = 50
    seed: int | None = None
    max_rooms: int = 10_000
    max_sockets: int = 20_000
    keep_days: int = 400  # after a class's last use
    host_password: str | None = None  # needed to host a class, or to make a desk
    this_computer: ThisComputer | None = None
    engine: Engine | None = None  # the event loop; test clients need none

    def allows_origin(self, origin: str | None, environ: dict[str, Any]) -> bool:
        """Only this site's own pages may send commands. Scripts send no origin at all."""
        own = [f"{environ.get('wsgi.url_scheme')}://{environ.get('HTTP_HOST')}"]
        if self.public_url:
            public = urlsplit(self.public_url)
            own.append(f"{public.scheme}://{public.netloc}")
        return origin is None or origin in own
