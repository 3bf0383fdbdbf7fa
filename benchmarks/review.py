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
from harness import LEXILOOM, arguments, measure, print_table, read_table
from playwright.sync_api import sync_playwright
from scale import write_corpora

from lexiloom.formats.entries import Status
from lexiloom.formats.writers.table import write_table
from lexiloom.project.browsing.browser import Browser
from lexiloom.project.importing import import_glossary
from lexiloom.project.project import Project

FEW, MANY = 2000, 30_000
"""Entries are decided before the timing: a few, but no more than half, and in one more column many."""
SEARCHES = ["e", "file", "Verzeichnis", "public key"]
FILTERS = {"status": ["candidate", "accepted"], "language": ["de"], "confidence": ["0.9-1", "0-0.5"]}
KILLED_SEGMENTS = 3000
# From the next key or change of a control until a frame shows the result, saved and with nothing still to come.
TIMER = """(events) => {
  const isSettled = () => document.querySelector("body:has(#saving.good):not(:has([aria-busy=true], .saving))");
  const frame = () => new Promise(requestAnimationFrame);
  const listen = (go) => events.forEach((name) => addEventListener(name, (e) => e.key !== "Shift" && go(e), true));
  const start = events.length ? new Promise(listen) : null;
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
    # Beside the project, so that it does not become one of this account's recent ones.
    own = os.environ | dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(project.with_name("settings")))
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=own) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.kill()


def time_page(chromium, project, starts=3):
    """Return the milliseconds that each kind of step took."""
    times = {
        name: [] for name in ("First screen", "Search", "Filter", "Open an entry", "Decide", "Undo", "Other lists")
    }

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
                for key in ["ArrowDown"] * 6 + ["PageDown"] * 3 + ["End", "Home"]:
                    step("Open an entry", page.keyboard.press, key)
                for name, values in FILTERS.items():
                    for value in (*values, "") if page.is_visible(f"#filters [name={name}]") else ():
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
                    for key in "u", "Shift+U":
                        step("Undo", page.keyboard.press, key)
                page.wait_for_timeout(1500)  # a pause, in which the project's exports begin to be rewritten
                for key in "ara":
                    step("Decide", page.keyboard.press, key)
                for key in ["h", "Escape", "Shift+W", "w"] * 2:
                    step("Other lists", page.keyboard.press, key)
            page.close()
    return times


def build_projects(data, folder):
    """Build English and German at three sizes, and then the software corpus in four languages."""
    inputs = [[corpus] for corpus in write_corpora(data, folder, "de").values()]
    inputs.append([data / "software/corpus.tsv.gz", "-l", "en,de,fr,es"])
    for number, listed in enumerate(inputs):
        measure(LEXILOOM, "build", *listed, "-o", project := folder / f"project{number}")
        yield project


def decide(path, count):
    """Decide on entries: of ten, eight accepted, one rejected, and one with another translation from a glossary.

    If the termbase has too few, the glossary brings the rest.
    """
    project = Project(path)
    source, target = project.languages[:2]
    entries = list(itertools.islice(project.extracted().entries(), count))
    rows = [[source, target, f"{target} forbidden"]]
    for entry in entries[9::10]:
        texts = [term.text for term in entry.terms.get(target, ())]
        rows.append([entry.head.text, *(texts[1::-1] if len(texts) > 1 else [f"Wort {len(rows)}", ""])])
    rows += [[f"added term {n}", f"Zusatz {n}", ""] for n in range(count - len(entries))]
    write_table(rows[0], rows[1:], path / "glossary.tsv")
    import_glossary(project, path / "glossary.tsv")
    with Browser(path) as browser, browser.current() as edition:
        edition.editor().reject([entry.head.text for entry in entries[8::10]])
        edition.editor().accept([entry.head.text for place, entry in enumerate(entries) if place % 10 < 8])


def report_times(projects, scratch):
    """Time each project with few decisions, and then the second, or else the only one, with many."""
    copy, columns, sizes = scratch / "timed", [], []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for project, wanted in [*((project, FEW) for project in projects), (projects[:2][-1], MANY)]:
            copy.mkdir()
            shutil.copy(project / "lexiloom.json", copy)
            (copy / "derived").symlink_to(project.resolve() / "derived")
            termbase = Project(copy).extracted()
            decide(copy, count := wanted if wanted == MANY else min(wanted, len(termbase) // 2))
            size = f"{len(termbase.memory):,} segments, {len(termbase):,} entries, {'-'.join(termbase.languages)}"
            sizes.append(f"{size}, {count:,} decided")
            os.sync()  # or a project is still being written while the page is timed
            columns.append(time_page(chromium, copy))
            shutil.rmtree(copy)
    rows = [
        [kind] + [f"{statistics.median(times[kind]):,.0f} ({max(times[kind]):,.0f})" for times in columns]
        for kind in columns[0]
    ]
    print_table(["Milliseconds: median (slowest)", *sizes], rows)


def keep_deciding(address, names, confirmed, stop):
    """Add terms one after another until told to stop or the server is gone, and note each that it confirms."""
    origin, secret = address.split("/?secret=")
    headers = {"Origin": origin, "Authorization": f"Bearer {secret}"}
    with httpx.Client(base_url=origin, headers=headers, timeout=60) as client, suppress(httpx.TransportError):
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
        rows.append([victim, killed, f"{len(confirmed):,}", len(lost)])
    print_table(["Killed", "Times", "Decisions confirmed", "Lost"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["times", "kills"])
    parser.add_argument("--projects", type=Path, nargs="+", help="projects with German that are built already")
    parser.add_argument("--kills", type=int, default=50, help="of the server, and again of a build")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.only != "kills":
            report_times(options.projects or list(build_projects(options.data, Path(folder))), Path(folder))
        if options.only != "times":
            report_kills(options.data, Path(folder), options.kills, options.seed)
