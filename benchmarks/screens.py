"""How quickly the Job, Check, Look up and Classes screens answer in Chromium."""

import gzip
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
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

    def drop(self, kind, path):
        began = time.perf_counter()
        self.page.set_input_files("#screen input[name=files]", path)
        self.page.wait_for_selector(f"{SETTLED} .panes")
        self.times[kind].append(1000 * (time.perf_counter() - began))

    def look_up(self, kind, text):
        # Without an input event, so that the pause after typing does not look it up first.
        self.page.get_by_label("Word or phrase").evaluate("(field, text) => { field.value = text }", text)
        self.press(kind, "Enter")


def time_look_up(watch, project):
    termbase = Project(project).extracted()
    entries = [termbase.entry(rank) for rank in ENTRIES]
    with watch.page.expect_response("**/prepare_phrases"):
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


def time_screens(data, project, scratch):
    translation = scratch / "translation.tsv"
    with gzip.open(data / "software/corpus.tsv.gz", "rt", encoding="utf-8") as corpus:
        lines = ["\t".join(line.split("\t")[1:3]) + "\n" for line in corpus]
    translation.write_text("".join([lines[0], *lines[1 :: len(lines) // CHECKED][:CHECKED]]), encoding="utf-8")
    with serving(project) as (_, address), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.goto(address)
        page.wait_for_timeout(3000)  # a look at the first screen
        watch = Stopwatch(page)
        time_look_up(watch, project)
        time_job(watch, data / "formats/jobs/pdf/debian-reference.en.pdf")
        time_check(watch, translation)
        time_classes(watch)
    rows = [[kind, len(own), f"{statistics.median(own):,.0f}", f"{max(own):,.0f}"] for kind, own in watch.times.items()]
    print_table(["Step", "Times", "Median, ms", "Slowest, ms"], rows)


if __name__ == "__main__":
    options = arguments(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "project")
        measure(LEXILOOM, "build", options.data / "software/corpus.tsv.gz", "-l", "en,de", "-o", built)
        decide(built, FEW)
        time_screens(options.data, built, Path(folder))
