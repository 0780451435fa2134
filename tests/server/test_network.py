import pytest
from ifaddr import IP, Adapter

from game.server.network import lan_urls


def adapter(name, address):
    return Adapter(name, name, [IP(address, 24, name)])


def test_the_likeliest_classroom_address_comes_first(monkeypatch):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth1", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 0)),
        adapter("wlan0", "192.168.1.20"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_urls("0.0.0.0", 4000) == ["http://192.168.1.20:4000", "http://172.17.0.1:4000"]


@pytest.mark.parametrize(
    ("host", "urls"), [("127.0.0.1", []), ("::1", []), ("192.0.2.5", ["http://192.0.2.5:80"])]
)
def test_only_an_address_that_is_listened_on_is_offered(host, urls):
    assert lan_urls(host, 80) == urls
