"""The command line's flags, as the launcher takes them."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    host: str
    port: int
    open_desk: bool
    data_dir: Path
    redis: str | None
    dictionary: Path | None
    wordlists: Path | None
    public_url: str | None
    rate_limit: int
    max_rooms: int
    keep_days: int
    host_password: str | None
    seed: int | None
    debug_payloads: bool
    async_mode: str
