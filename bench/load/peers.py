"""The two Node servers in bench/peers/, and rooms that speak their protocols."""

import re
import shutil
import subprocess
from contextlib import AbstractContextManager
from typing import Self

from bench.load.rooms import BY_FREQUENCY, luck
from bench.load.table import Table
from bench.processes import CHECKOUT, HOST, Server, is_listening, serving

_FOLDER = CHECKOUT / "bench" / "peers"


def install() -> bool:
    """Fetch the peers' packages if need be. False if there is no Node.js."""
    npm = shutil.which("npm")
    if npm and not (_FOLDER / "node_modules" / "boardgame.io").exists():
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "install", *quietly], cwd=_FOLDER, check=True)
    return npm is not None


def node_server(script: str) -> AbstractContextManager[Server]:
    return serving(lambda port, _: ["node", str(_FOLDER / script), HOST, str(port)], is_listening)


class RelayRoom(Table):
    async def fill(self, url: str, size: int) -> Self:
        for _ in range(size):
            seat = await self.clients.connect(url, self.hear)
            await seat.ask("join", room=str(id(self)))
            self.seats.append(seat)
        return self

    async def move(self) -> float:
        mover, letter = self.seats[self.version % len(self.seats)], luck.choice(BY_FREQUENCY)
        return await self.time_update(mover.ask("letter", letter=letter, version=self.version + 1))


class BoardgameRoom(Table):
    """It answers no command, so a refused move shows as an update that never comes."""

    version_pattern = re.compile(r'"_stateID":(\d+)')
    game = "letters"
    _match = ""
    _credentials: list[str]

    async def fill(self, url: str, size: int) -> Self:
        self._match = await self._post(
            f"{url}/games/{self.game}/create", "matchID", numPlayers=size
        )
        self._credentials = []
        for player in map(str, range(size)):
            lobby = f"{url}/games/{self.game}/{self._match}/join"
            name = f"Player {player}"
            secret = await self._post(lobby, "playerCredentials", playerID=player, playerName=name)
            seat = await self.clients.connect(url, self.hear, f"/{self.game}")
            await seat.emit("sync", self._match, player, secret, size)
            self._credentials.append(secret)
            self.seats.append(seat)
        return self

    async def move(self) -> float:
        player = self.version % len(self.seats)
        payload = {
            "type": "letter",
            "args": [luck.choice(BY_FREQUENCY)],
            "playerID": str(player),
            "credentials": self._credentials[player],
        }
        action = {"type": "MAKE_MOVE", "payload": payload}
        sending = self.seats[player].emit("update", action, self.version, self._match, str(player))
        return await self.time_update(sending)

    async def _post(self, url: str, wanted: str, **fields: object) -> str:
        async with self.clients.http.post(url, json=fields, raise_for_status=True) as response:
            return str((await response.json())[wanted])


class BoardgameHangman(BoardgameRoom):
    game = "hangman"
