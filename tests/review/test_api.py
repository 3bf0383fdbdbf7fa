import json

import pytest

from lexiloom.formats.writers.registry import FORMATS
from lexiloom.review.guard import MAX_BODY_BYTES
from lexiloom.review.messages import for_the_page


@pytest.fixture
def client(server):
    with server.connect() as opened:
        yield opened


@pytest.fixture
def overview(client):
    return client.post("/api/overview", json={}).json()


@pytest.fixture
def rejection(overview):
    return {"project": overview["project"], "edit": "reject", "arguments": {"terms": ["pump"]}}


def test_another_site_can_neither_read_nor_change(client, rejection, stored):
    for headers in [
        {"Host": "other.example:8642", "Origin": "http://other.example:8642"},
        {"Host": "127.0.0.1.other.example", "Origin": "http://127.0.0.1.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Content-Type": "text/plain"},
    ]:
        assert client.post("/api/overview", json={}, headers=headers).status_code == 403
        assert client.post("/api/decide", json=rejection, headers=headers).status_code == 403
    assert stored("pump").head.status == "candidate"
    assert client.post("/api/decide", json=rejection).json()["action"]["description"] == "Reject pump"
    assert stored("pump").head.status == "rejected"


def test_a_link_opens_the_page_but_nothing_embeds_it(client):
    del client.headers["Origin"]
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert page.status_code == 200
    assert {"default-src 'none'", "frame-ancestors 'none'"} < set(page.headers["Content-Security-Policy"].split("; "))
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}).status_code == 403
    assert client.post("/api/overview", json={}).status_code == 403


def test_serves_only_its_own_files(client):
    for path in "/api/overview", "/%2e%2e/api.py", "/model", "/decisions.sqlite":
        assert client.get(path).status_code == 404


def test_bounds_request_bodies(client):
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/overview", content=b" " * MAX_BODY_BYTES + b"{}", headers=headers).status_code == 413
    assert client.post("/api/overview", content=iter([b"{}"]), headers=headers).status_code == 413
    for body in b"{", b"[]", b"[" * 100_000, b"\xff":
        assert client.post("/api/overview", content=body, headers=headers).status_code == 400


def test_explains_each_bad_request(client, overview, rejection):
    edition = {"edition": overview["edition"]}
    for name, body, status, reason in [
        ("saved", {}, 404, "Not Found"),
        ("select", {"wanted": {"status": "odd"}}, 400, "no status"),
        ("select", {"wanted": {"least": "1"}}, 400, "wrong type"),
        ("select", {"wanted": {"language": "\ud800"}}, 400, "no translations into"),
        ("rows", edition | {"numbers": [-1]}, 400, "numbered from 0"),
        ("rows", {"edition": "earlier", "numbers": [0]}, 409, "rebuilt"),
        ("decide", rejection | {"project": "another"}, 409, "another project"),
        ("decide", rejection | {"edit": "entries"}, 400, "no edit called"),
        ("decide", rejection | {"arguments": {"terms": [1]}}, 400, "wrong type"),
        ("decide", rejection | {"arguments": {}}, 400, "terms"),
        ("decide", rejection | {"arguments": {"terms": ["zebra"]}}, 400, "no entry"),
        ("undo", {"project": overview["project"], "id": 2**70, "description": ""}, 400, "wrong type"),
        ("undo", {"project": overview["project"], "id": 1, "description": "Of old"}, 400, "no longer has"),
        ("export", {"format": "../tbx", "languages": []}, 400, "no format"),
        ("export", {"format": "tbx", "languages": [], "path": "elsewhere"}, 400, "path"),
    ]:
        answer = client.post(f"/api/{name}", content=json.dumps(body), headers={"Content-Type": "application/json"})
        assert (answer.status_code, reason in answer.json()["error"]) == (status, True), (name, body, answer.text)


def test_exports_every_format(client):
    for format in FORMATS:
        answer = client.post("/api/export", json={"format": format, "languages": ["en", "fr"]})
        expected = {"xlsx": "PK", "terms": "centrifugal pump", "variants": "variant"}.get(format, "pompe centrifuge")
        assert (answer.status_code, expected in answer.text) == (200, True), format


def test_a_store_that_cannot_be_written_is_no_refusal(client, rejection, example_copy):
    (example_copy.path / "decisions.sqlite").mkdir()
    assert client.post("/api/decide", json=rejection).status_code == 500


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("p: nothing to export: use `lexiloom review`, or leave out --accepted", "p: nothing to export"),
        ("p has no classes yet: give examples with --seeds CLASS=FILE", "p has no classes yet"),
        ("no terms found. Give more text, or lower --min-count", "no terms found. Give more text"),
        ("name two languages: -l en,de", "name two languages"),
        (
            "p/derived is missing: run `lexiloom build -o p`",
            "p/derived is missing: have the project's files read again",
        ),
        ("no entry for '--help': add the term first", "no entry for '--help': add the term first"),
    ],
)
def test_errors_give_no_advice_for_a_terminal(message, shown):
    assert for_the_page(message) == shown
