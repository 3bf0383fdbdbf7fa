"""`lexiloom-app`, started as Windows starts it: with no standard streams."""

import re
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest

ENTRY = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]["gui-scripts"]
LAUNCH = """
import pkgutil, socket, sys, urllib.request, webbrowser

def browse(url, port=int(sys.argv.pop())):
    with socket.create_connection(("127.0.0.1", port)) as test:
        test.sendall(urllib.request.urlopen(url).read())

webbrowser.open = browse
sys.stdin = sys.stdout = sys.stderr = None
pkgutil.resolve_name(sys.argv.pop())()
"""


@pytest.fixture
def launch():
    """Start the launcher, and return its process and the file that it shows in the browser."""
    started = []
    with socket.create_server(("127.0.0.1", 0)) as browser:
        browser.settimeout(120)

        def start(before=""):
            command = [sys.executable, "-c", before + LAUNCH, ENTRY["lexiloom-app"], str(browser.getsockname()[1])]
            started.append(subprocess.Popen(command))
            with browser.accept()[0] as connection, connection.makefile(encoding="utf-8") as page:
                return started[-1], page.read()

        yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(autouse=True)
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # a killed launcher leaves its opening page


def test_a_second_launch_opens_the_first_and_one_after_a_crash_starts_anew(launch, settings_folder):
    first, page = launch()
    assert launch()[1] == page
    first.kill()
    first.wait()
    third, new_page = launch()
    assert new_page != page
    url = httpx.URL(re.search('url=(.*)"', new_page)[1])
    origin, secret = f"http://{url.host}:{url.port}", url.params["secret"]
    headers = {"Origin": origin, "Authorization": f"Bearer {secret}"}
    httpx.post(f"{origin}/api/quit", json={}, headers=headers, timeout=60).raise_for_status()
    assert third.wait(60) == 0
    assert not [path for path in settings_folder.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def test_a_failure_to_start_is_shown(launch):
    process, page = launch("import sys; sys.modules['lexiloom.review.server'] = None")
    assert "Lexiloom could not run: import of lexiloom.review.server" in page
    assert process.wait(60) == 2
