"""How quickly `lexiloom review` answers in Chromium, and what killing the server or a build loses."""

import itertools
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import numpy as np
from harness import LEXILOOM, arguments, measure, print_table, read_table
from playwright.sync_api import sync_playwright

from lexiloom.core.arrays import load_array, offsets_of, save_array
from lexiloom.corpus.strings import Strings
from lexiloom.formats.entries import Status
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.project import Project

ENDINGS = ["", "ba", "ce", "di", "fo", "gu", "ha", "ki", "lo", "mu"]
DECIDED = 2000
SEARCHES = ["e", "file", "Verzeichnis", "clé publique"]
FILTERS = {"status": ["candidate", "accepted"], "language": ["de"], "confidence": ["0.9-1", "0-0.5"]}
KILLED_SEGMENTS = 3000
# From the next key or change of a control until a frame shows the result, saved and with nothing still to come.
TIMER = """(events) => {
  const isSettled = () => document.querySelector("body:has(#saving.good):not(:has([aria-busy=true], .saving))");
  const frame = () => new Promise(requestAnimationFrame);
  const start = events.length ? new Promise((go) => events.forEach((name) => addEventListener(name, go, true))) : null;
  window.timing = (async () => {
    const event = await start;
    do await frame(); while (!isSettled());
    await new Promise((painted) => setTimeout(painted));
    return event ? performance.now() - event.timeStamp : Date.now();
  })();
}"""


@contextmanager
def serving(project):
    command = [LEXILOOM, "review", project, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.kill()


def multiply(project):
    """Put ten copies of each entry in the termbase, each with its own ending on the term and its translations."""
    termbase, times = Project(project).termbase(), len(ENDINGS)
    (stage,) = (project / "derived").glob(f"terms-{'-'.join(termbase.languages)}-*")
    larger = project / "larger"
    shutil.copytree(stage, larger)
    Strings.of([term + ending for term in termbase.terms for ending in ENDINGS], larger / "terms")
    for name in "keys", "scores", "counts":
        save_array(larger / f"{name}.npy", np.repeat(getattr(termbase, name), times))
    for language, found in termbase.translations.items():
        Strings.of([form + ending for ending in ENDINGS for form in found.forms], larger / language / "forms")
        for path in (larger / language).glob("*.npy"):
            old = load_array(stage / language / path.name)
            if not path.name.startswith("forms"):
                is_offsets = path.stem.endswith("offsets")
                save_array(path, offsets_of(np.tile(np.diff(old), times)) if is_offsets else np.tile(old, times))
    save_array(larger / "rows.npy", (termbase.rows[:, None] + np.arange(times) * (len(found.offsets) - 1)).ravel())
    shutil.rmtree(stage)
    larger.rename(stage)


def time_page(chromium, project, starts=5):
    """Return the milliseconds that each kind of step took."""
    times = {name: [] for name in ("First screen", "Search", "Filter", "Decide")}

    def step(kind, act, *values):
        page.evaluate(TIMER, ["keydown", "input"])
        act(*values)
        times[kind].append(page.evaluate("window.timing"))

    for start in range(starts):
        page = chromium.new_page(viewport={"width": 1400, "height": 900})
        page.add_init_script(f"({TIMER})([])")
        typed = time.time()
        with serving(project) as (_, address):
            page.goto(address, wait_until="commit")
            times["First screen"].append(page.evaluate("window.timing") - 1000 * typed)
            if start == starts - 1:
                page.wait_for_timeout(3000)  # a look at the first screen
                for name, values in FILTERS.items():
                    for value in *values, "":
                        step("Filter", page.select_option, f"#filters [name={name}]", value)
                for key in "ww":
                    step("Filter", page.keyboard.press, key)
                for search in SEARCHES:
                    page.keyboard.press("/")
                    for letter in search:
                        step("Search", page.keyboard.type, letter)
                    page.keyboard.press("Enter")
                    for key in "a1afr":
                        step("Decide", page.keyboard.press, key)
            page.close()
    return times


def report_times(project, scratch):
    copy, columns, sizes = scratch / "timed", [], []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for is_multiplied in False, True:
            shutil.copytree(project, copy, ignore=shutil.ignore_patterns("termbase.*", "decisions.*"))
            if is_multiplied:
                multiply(copy)
            with Browser(copy) as browser, browser.current() as edition:
                edition.editor().accept(edition.termbase.terms[:DECIDED])
                sizes.append(f"{len(edition.termbase):,} entries")
            os.sync()  # or the copy is still being written while the page is timed
            columns.append(time_page(chromium, copy))
            shutil.rmtree(copy)
    rows = [
        [kind, "1,000" if kind == "First screen" else "100"]
        + [f"{statistics.median(times[kind]):,.0f} ({max(times[kind]):,.0f})" for times in columns]
        for kind in columns[0]
    ]
    print_table(["Milliseconds: median (slowest)", "Target", *sizes], rows)


def keep_deciding(address, names, confirmed, stop):
    """Add terms one after another until told to stop or the server is gone, and note each that it confirms."""
    headers = {"Origin": address.rstrip("/")}
    with httpx.Client(base_url=address, headers=headers, timeout=60) as client, suppress(httpx.TransportError):
        project = client.post("api/overview", json={}).json()["project"]
        while not stop.is_set():
            added = {"term": (term := next(names)), "translations": {"de": term.upper()}}
            if client.post("api/decide", json={"project": project, "edit": "add", "arguments": added}).is_success:
                confirmed.append(term)
            time.sleep(0.01)


def report_kills(data, scratch, kills, seed):
    """Kill the server, or a build of new text, while a client decides. Then open the project and look."""
    chance, project, text = random.Random(seed), scratch / "killed", scratch / "text.tsv"
    header, *segments = read_table(data / "software/corpus.tsv.gz")
    build = [LEXILOOM, "build", text, "-l", "en,de", "-o", project]
    names, rows = (f"added term {n}" for n in itertools.count()), []

    def write_text():
        text.write_text("".join("\t".join(row) + "\n" for row in [header, *chance.sample(segments, KILLED_SEGMENTS)]))

    for _ in range(2):  # the first may have to compile
        write_text()
        seconds = measure(*build).seconds
    for victim in "server", "build":
        confirmed, lost, killed = [], set(), 0
        while killed < kills:
            with serving(project) as (server, address):
                stop = threading.Event()
                client = threading.Thread(target=keep_deciding, args=[address, names, confirmed, stop])
                client.start()
                process = server
                if victim == "build":
                    write_text()
                    process = subprocess.Popen(build, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                time.sleep(chance.uniform(0, 1.3 * seconds if victim == "build" else 1.5))
                killed += process.poll() is None
                process.kill()
                process.wait()
                stop.set()
                client.join()
            with Browser(project) as browser, browser.current() as edition:  # or the benchmark fails
                assert edition.entry(edition.termbase.terms[0]).variants["de"][0].term.examples
                entries = map(edition.editor().entry, confirmed)
                lost |= {n for n, entry in enumerate(entries) if not entry or entry.head.status is not Status.ACCEPTED}
        rows.append([victim, killed, f"{len(confirmed):,}", len(lost), 0])
    print_table(["Killed", "Times", "Decisions confirmed", "Lost", "Target"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["times", "kills"])
    parser.add_argument("--project", type=Path, help="the software corpus, already built with -l en,de,fr,es")
    parser.add_argument("--kills", type=int, default=50, help="of the server, and again of a build")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.only != "kills":
            project = options.project or Path(folder, "software")
            if not options.project:
                measure(LEXILOOM, "build", options.data / "software/corpus.tsv.gz", "-l", "en,de,fr,es", "-o", project)
            report_times(project, Path(folder))
        if options.only != "times":
            report_kills(options.data, Path(folder), options.kills, options.seed)
