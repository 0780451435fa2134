"""Anyone can make a desk, so how many are made, and how fast they grow, is rationed."""

import hmac
from collections.abc import Callable

from game.allowances import Allowance, Rate, TroubleLog, network_of
from game.desk.model import DAY, MEGABYTE, over_limit
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest

MOST_DESKS = 20_000
LARGEST_TOTAL = 4096 * MEGABYTE
NEW_DESKS_A_DAY = 200  # for each address: every teacher in a school may start on one morning
GROWTH_A_DAY = 100 * MEGABYTE  # for each address
# For each desk, whatever its address has used: one device cannot stop its whole school's lessons.
OWN_GROWTH_A_DAY = MEGABYTE // 4
WRONG_PASSWORDS_A_MINUTE = 10
_BURST_SECONDS = 10


class Quotas:
    """Each process counts for itself, in memory: no address is stored."""

    def __init__(
        self, clock: Callable[[], float], *, rate_limit: int, password: str | None
    ) -> None:
        """A `rate_limit` of 0 lifts the rations, but not the totals or the password's."""
        on = bool(rate_limit)
        self.total_size = 0  # counted now and then by the housekeeper, and kept up in between
        self._password = password
        self._addresses: dict[str, str] = {}  # where each desk was last used from
        self._requests = Allowance(Rate(rate_limit * _BURST_SECONDS, _BURST_SECONDS), clock)
        self._new_desks = Allowance(Rate(NEW_DESKS_A_DAY, DAY), clock, applies=on)
        self._growth = Allowance(Rate(GROWTH_A_DAY, DAY), clock, applies=on)
        self._own_growth = Allowance(Rate(OWN_GROWTH_A_DAY, DAY), clock, applies=on)
        self._wrong_passwords = Allowance(Rate(WRONG_PASSWORDS_A_MINUTE, 60), clock)
        self._logged = TroubleLog(clock)

    def require_password(self, password: str | None, address: str) -> None:
        if not self._password:
            return
        address = network_of(address)
        if not password:
            why = phrase("This server needs its host password.")
            raise RefusalError("not_allowed", why, "password")
        if self._wrong_passwords.is_spent(address):
            self._logged.report(address, "too many wrong host passwords")
            why = phrase("Too many wrong passwords. Try again in a minute.")
            raise RefusalError("rate_limited", why)
        if not hmac.compare_digest(digest(password), digest(self._password)):
            self._wrong_passwords.spend(address)
            why = phrase("That is not this server's host password.")
            raise RefusalError("not_allowed", why, "password")

    def count_request(self, asker: str) -> None:
        if self._requests.is_spent(asker):
            raise RefusalError("rate_limited", phrase("Too many requests. Slow down a little."))
        self._requests.spend(asker)

    def count_new_desk(self, address: str) -> None:
        address = network_of(address)
        if self._new_desks.is_spent(address):
            self._logged.report(address, "too many new desks")
            why = phrase("Too many desks have been made from this network. Try again later.")
            raise RefusalError("rate_limited", why)
        self._new_desks.spend(address)

    def note_address(self, desk_id: str, address: str) -> None:
        self._addresses[desk_id] = network_of(address)

    def require_space(self, desk_id: str, growth: int) -> None:
        if self.total_size + growth > LARGEST_TOTAL:
            self._logged.report("all addresses", "the space for desks is full")
            raise server_full()
        address = self._addresses.get(desk_id, "")
        if self._own_growth.is_spent(desk_id) and self._growth.is_spent(address):
            self._logged.report(address, "too much stored in desks")
            why = phrase("Too much has been saved from this network today. Try again later.")
            raise RefusalError("rate_limited", why)

    def count_growth(self, desk_id: str, growth: int) -> None:
        self.total_size += growth
        if growth > 0:
            self._own_growth.spend(desk_id, growth)
            self._growth.spend(self._addresses.get(desk_id, ""), growth)

    def forget_idle(self) -> None:
        for ration in (self._requests, self._new_desks, self._wrong_passwords, self._logged):
            ration.forget_restored()
        self._growth.forget_restored()
        self._own_growth.forget_restored()
        self._addresses = {
            desk_id: address
            for desk_id, address in self._addresses.items()
            if self._own_growth.used(desk_id)
        }


def server_full() -> RefusalError:
    return over_limit(phrase("This server has no more space for desks. Tell whoever runs it."))
