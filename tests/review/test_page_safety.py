"""Corpus text stays text, and other sites stay out, in a real browser."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexiloom.formats.segments import Segment
from lexiloom.project.building import build

MARKUP = "<img src=x onerror=document.title=1><b>"
HEBREW = str.maketrans("abcdefghijklmnopqrstuvwxyzäöü", "אבגדהוזחטיכלמנסעפצקרשתךםןףץאש")


def test_text_is_never_markup_and_keeps_its_language_and_highlight(example_rows, tmp_path, serve, open_tab, errors):
    segments = [
        Segment(
            {"en": f"😀𝒳 {MARKUP} {row['en']}", "he": f"ISO 😀 {row['de'].lower().translate(HEBREW)}"},
            MARKUP,
            1,
            MARKUP,
        )
        for row in example_rows
    ]
    tab = open_tab(serve(build(segments, tmp_path / "project").path).address)
    tab.find("mechanical seal")
    source, target = tab.page.locator("figure >> nth=0 >> p").all()
    assert source.inner_text().startswith(f"😀𝒳 {MARKUP}")
    assert source.locator("mark").inner_text().lower().removesuffix("s") == "mechanical seal"
    assert target.locator("mark").inner_text().startswith("gleitringdichtung".translate(HEBREW))
    assert [(p.get_attribute("lang"), p.get_attribute("dir")) for p in (source, target)] == [
        ("en", "ltr"),
        ("he", "rtl"),
    ]
    typed = MARKUP.replace(" ", "_")
    tab.do(f"t ={typed} Enter d ={typed} Control+Enter e ={typed} Enter")
    assert (tab.current, tab.page.inner_text(".details dd")) == (MARKUP, MARKUP)
    assert tab.page.locator("body img:not(.rail img), figure b").count() == 0
    assert errors == []
    with pytest.raises(Exception, match=r"TrustedHTML|blocked by CSP"):
        tab.page.evaluate("document.body.innerHTML = '<b>'")
    tab.page.close()
    errors.clear()


@pytest.fixture
def other_site(tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><body>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_another_site_can_neither_read_nor_change_nor_frame(tab, server, other_site, stored, errors):
    ask = """([url, body, options]) => fetch(url, {method: "POST", body, ...options}).then((r) => r.text(), () => "")"""
    secret = server.address.rpartition("=")[2]  # even with this
    as_json = {"headers": {"Content-Type": "application/json", "Authorization": f"Bearer {secret}"}}
    project = json.loads(tab.page.evaluate(ask, [f"{server.root}api/overview", "{}", as_json]))["project"]
    rejection = json.dumps({"project": project, "edit": "reject", "arguments": {"terms": ["pump"]}})
    page = tab.page.context.new_page()
    page.goto(other_site)
    for options in {}, as_json, as_json | {"mode": "no-cors"}:
        assert page.evaluate(ask, [f"{server.root}api/overview", "{}", options]) == ""
        page.evaluate(ask, [f"{server.root}api/decide", rejection, options])
    assert stored("pump").head.status == "candidate"
    page.set_content(f"<iframe src='{server.address}'></iframe>")
    assert page.frames[1].locator("#list").count() == 0
    tab.page.evaluate(ask, [f"{server.root}api/decide", rejection, as_json])
    assert stored("pump").head.status == "rejected"
    page.close()
    errors.clear()
