import pytest
from ifaddr import IP, Adapter

from game.server.arrivals import Arrivals


@pytest.fixture
def wifi(monkeypatch):
    addresses = [IP("192.168.1.20", 24, "wlan0"), IP(("fe80::1", 0, 3), 64, "wlan0")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [Adapter("wlan0", "wlan0", addresses)])
    return addresses


def test_this_computer_is_no_other_device_at_any_of_its_addresses(wifi):
    arrivals = Arrivals()
    for own in ("127.0.0.1", "::1", "::ffff:127.0.0.1", "192.168.1.20", "fe80::1%wlan0", None):
        arrivals.note(own, 0)
    wifi.append(IP("10.0.0.7", 8, "wlan0"))  # the laptop is carried to another network
    arrivals.note("10.0.0.7", 0)
    assert arrivals.reached_at is None


@pytest.mark.usefixtures("wifi")
@pytest.mark.parametrize("phone", ["192.168.1.21", "::ffff:192.168.1.21", "fe80::2", "unknown"])
def test_the_latest_request_from_a_phone_is_remembered(phone):
    arrivals = Arrivals()
    arrivals.note(phone, 10)
    arrivals.note(phone, 20)
    arrivals.note("127.0.0.1", 30)
    assert arrivals.reached_at == 20
