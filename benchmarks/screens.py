"""How quickly the screens other than Terms answer in Chromium, and how much memory a large upload takes."""

import gzip
import re
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

from harness import LEXILOOM, arguments, measure, print_table
from playwright.sync_api import sync_playwright
from review import FEW, TIMER, decide, serving

from lexiloom.project.project import Project

ENTRIES = [*range(4), 10, 30, 100, 300, 1000, 3000, 10_000]
"""The ranks of the terms that are looked up, in both languages."""
COMMON = ["file", "Datei", "error", "Fehler", "delete", "löschen", "invalid", "ungültig"]
UNLISTED = [
    *("could not open", "is not a valid", "out of memory", "in the following", "for more information", "the"),
    *("konnte nicht geöffnet werden", "in der Regel", "zur Verfügung", "weitere Informationen finden Sie"),
    *("direc", "schlüsselver", "quokka"),
]
SEEDS = "deletion, conversion, compression, installation, encryption, validation, rotation, insertion"
CHECKED = 20_000  # segments
UPLOADED = 500 << 20  # bytes
SETTLED = "body:has(#saving.good):not(:has([aria-busy=true], .saving))"


class Stopwatch:
    """Drives a page, and notes the milliseconds from each key or click to the frame that shows its result."""

    def __init__(self, page):
        self.page, self.times = page, defaultdict(list)

    def step(self, kind, act, *values):
        self.page.evaluate(TIMER, ["keydown", "click"])
        act(*values)
        self.times[kind].append(self.page.evaluate("window.timing"))

    def press(self, kind, key):
        self.step(kind, self.page.keyboard.press, key)

    def click(self, kind, name):
        self.step(kind, self.page.get_by_role("button", name=name).first.click)

    def show(self, screen):
        self.page.locator("#screens").get_by_role("button", name=screen).click()
        self.page.wait_for_selector(SETTLED)

    def visit(self, kind, screen):
        self.step(kind, self.page.locator("#screens").get_by_role("button", name=screen).click)

    def drop(self, kind, path, shown=".panes"):
        began = time.perf_counter()
        self.page.set_input_files("#screen input[name=files]", path)
        self.page.wait_for_selector(f"{SETTLED} {shown}")
        self.times[kind].append(1000 * (time.perf_counter() - began))

    def look_up(self, kind, text):
        # Without an input event, so that the pause after typing does not look it up first.
        self.page.get_by_label("Word or phrase").evaluate("(field, text) => { field.value = text }", text)
        self.press(kind, "Enter")


def time_overview(watch):
    for times in ["the first time"] + ["again"] * 4:
        for screen in "Overview", "Projects", "Glossaries":
            watch.visit(f"{screen}: show, {times}", screen)
    watch.show("Overview")
    for _ in range(3):
        watch.click("Overview: draw a spot check", "Start a spot check")
        watch.click("Overview: show, again", "Back to the overview")


def time_bulk_accept(watch):
    watch.show("Overview")
    watch.click("Overview: draw a spot check", "Start a spot check")
    print("Overview:", watch.page.get_by_role("button", name="Accept all").inner_text())
    watch.click("Overview: accept the trusted translations", "Accept all")


def time_start(watch, corpus):
    watch.show("Projects")
    watch.drop("Projects: drop the corpus, until its counts", corpus, ".plan")
    watch.click("Projects: show, again", "Discard these files")


def measure_upload(watch, server, large):
    """Print the server's peak memory, as Linux counts it, before and after it takes a large file."""

    def peak():
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) >> 10

    with large.open("wb") as file:
        file.truncate(UPLOADED)
    watch.show("Projects")
    before, began = peak(), time.perf_counter()
    with watch.page.expect_response("**/upload?*"):
        watch.page.set_input_files("#screen input[name=files]", large)
    seconds = time.perf_counter() - began
    print(f"Upload: {UPLOADED >> 20} MB in {seconds:.1f} s. The server's peak went from {before} to {peak()} MB")
    watch.page.get_by_role("button", name="Discard these files").click()


def time_look_up(watch, project):
    termbase = Project(project).extracted()
    entries = [termbase.entry(rank) for rank in ENTRIES if rank < len(termbase)]
    with watch.page.expect_response("**/prepare_phrases?*"):
        watch.show("Look up")
        watch.look_up("Look up: at once, while dictionaries load", "printer")
    for language in termbase.languages:
        for entry in entries:
            watch.look_up(f"Look up: a term in {language}", entry.terms[language][0].text)
    for text in COMMON:
        watch.look_up("Look up: the commonest nouns and verbs", text)
    for text in UNLISTED:
        watch.look_up("Look up: what the termbase lacks", text)


def time_job(watch, document):
    watch.show("Job")
    watch.drop("Job: open", document)
    print("Job:", watch.page.inner_text("h2"), *watch.page.inner_text(".choices").split())
    for _ in range(10):
        watch.press("Job: next term", "ArrowDown")
        watch.page.fill("#job-translation", "Wort")
        watch.press("Job: approve", "Enter")
    for name in "Known", "Approved", "New":
        watch.click("Job: another list, or search", name)
    watch.page.focus("#job-search")
    for letter in "package":
        watch.press("Job: another list, or search", letter)


def time_check(watch, translation):
    watch.show("Check")
    watch.drop("Check: open", translation)
    print("Check:", *watch.page.inner_text(".scores").split("\n"))
    watch.page.focus("#check-terms")
    for key in ["ArrowDown"] * 10 + ["End", "Home"]:
        watch.press("Check: next term", key)
    for _ in range(3):
        watch.page.get_by_role("button", name="Next term").click()
        watch.page.wait_for_selector(SETTLED)
        watch.click("Check: allow, until the new score", "Allow " if watch.page.is_visible(".rival") else "Next term")


def time_classes(watch):
    watch.show("Classes")
    watch.page.get_by_role("button", name="New class").click()
    watch.page.get_by_label("Name of the class").fill("process")
    watch.page.get_by_label("Add a seed").fill(SEEDS)
    watch.click("Classes: grow, the first time", "Grow")
    for _ in range(3):
        watch.click("Classes: take a member out", "Take out")
        watch.click("Classes: grow again", "Grow again")


def time_screens(data, corpus, project, scratch):
    translation = scratch / "translation.tsv"
    with gzip.open(corpus, "rt", encoding="utf-8") as rows:
        lines = ["\t".join(row.split("\t")[1:3]) + "\n" for row in rows]
    translation.write_text("".join([lines[0], *lines[1 :: len(lines) // CHECKED or 1][:CHECKED]]), encoding="utf-8")
    with serving(project) as (server, address), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.goto(address)
        page.wait_for_timeout(3000)  # a look at the first screen
        watch = Stopwatch(page)
        measure_upload(watch, server, scratch / "large.bin")
        time_overview(watch)
        time_look_up(watch, project)
        time_job(watch, data / "formats/jobs/pdf/debian-reference.en.pdf")
        time_check(watch, translation)
        time_classes(watch)
        time_start(watch, corpus)
        time_bulk_accept(watch)
    rows = [[kind, len(own), f"{statistics.median(own):,.0f}", f"{max(own):,.0f}"] for kind, own in watch.times.items()]
    print_table(["Step", "Times", "Median, ms", "Slowest, ms"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--segments", type=int, help="take only so many, for a quick run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        built, corpus = Path(folder, "project"), options.data / "software/corpus.tsv.gz"
        if options.segments:
            with gzip.open(corpus) as whole, gzip.open(corpus := Path(folder, corpus.name), "wb") as part:
                part.writelines(islice(whole, options.segments + 1))
        measure(LEXILOOM, "build", corpus, "-l", "en,de", "-o", built)
        decide(built, min(FEW, len(Project(built).extracted()) // 10))
        time_screens(options.data, corpus, built, Path(folder))
