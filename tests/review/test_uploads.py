"""Files on their way from the page to the disk."""

import http.client
import tracemalloc
from contextlib import closing

import pytest

from lexiloom.review.uploads import MAX_UPLOAD_BYTES

BINARY = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def client(serve_here):
    with serve_here(None).connect() as client:
        yield client


@pytest.fixture
def upload(client):
    return client.post("api/begin_upload", json={"upload": "", "files": 1, "size": 1}).json()


def test_a_name_never_chooses_a_path(client, upload, tmp_path):
    names = {
        "../../up.tmx": "up.tmx",
        r"..\..\back.tmx": "back.tmx",
        r"C:\docs\a.tmx": "C_/docs/a.tmx",
        "/rooted.tmx": "rooted.tmx",
        "nul.txt": "_nul.txt",
        "a.txt:stream": "a.txt_stream",
        "..": "file",
        "دليل/手册.zh.txt": "دليل/手册.zh.txt",
    }
    for name in names:
        client.post("api/upload", params={"upload": upload, "name": name}, content=b"sent", headers=BINARY)
    written = [path for path in tmp_path.rglob("*") if path.is_file() and path.read_bytes() == b"sent"]
    assert sorted(path.as_posix().partition(f"/{upload}/")[2] for path in written) == sorted(names.values())
    assert client.post("api/upload", params={"upload": "..", "name": "a"}, content=b"a", headers=BINARY).is_client_error


def test_a_large_file_streams_to_the_disk(client, upload):
    block, blocks = bytes(1 << 16), 1024
    headers = BINARY | {"Content-Length": str(size := len(block) * blocks)}
    tracemalloc.start()
    try:
        client.post("api/upload", params={"upload": upload, "name": "a"}, content=[block] * blocks, headers=headers)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert client.post("api/uploaded", json={"upload": upload}).json() == [{"name": "a", "size": size}]
    assert peak < size / 8


def test_too_much_is_refused_before_it_is_sent(client, upload):
    asked = client.post("api/begin_upload", json={"upload": upload, "files": 1, "size": MAX_UPLOAD_BYTES + 1})
    assert "at most 4 GB" in asked.json()["error"]
    headers = {name: client.headers[name] for name in ("Origin", "Authorization")} | BINARY
    with closing(http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=60)) as connection:
        headers["Content-Length"] = str(MAX_UPLOAD_BYTES + 1)
        connection.request("POST", f"/api/upload?upload={upload}&name=a", headers=headers)
        assert connection.getresponse().status == 413
