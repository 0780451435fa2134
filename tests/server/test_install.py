"""`wordroom` runs the game when installed outside the checkout."""

import re
import subprocess
import sys

import pytest
import requests

from tests.support.clients import HttpClient
from tests.support.programs import require, unavailable
from tests.support.server import ROOT, Server


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    return next(folder.glob("wordroom-*.whl"))


def git_url(folder):
    require("git")
    if not (ROOT / ".git").exists():
        unavailable("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


def pip(command, *arguments):
    # With no dependencies and no isolation, nothing is downloaded.
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
    subprocess.run([sys.executable, "-m", "pip", command, *offline, *arguments], check=True)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_has_its_pages_and_words(tmp_path, monkeypatch, source):
    site = tmp_path / "site"
    pip("install", "--target", site, source(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(site))
    with Server(tmp_path / "data", program=[site / "bin" / "wordroom"]) as server:
        assert str(site) in server.output
        assets = re.findall(r'"(/static/[^"]+)"', requests.get(server.url).text)
        assert {requests.get(server.url + path).status_code for path in assets} == {200}
        assert HttpClient(server.url).create("Ana").ok("ready")["state"]["match"]["blanks"]
