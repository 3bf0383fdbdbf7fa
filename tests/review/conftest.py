import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from lexiloom.curation.decisions import Decisions
from lexiloom.project.browsing.browser import Browser
from lexiloom.review.access import Access
from lexiloom.review.app import create_app
from lexiloom.review.session import Session

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def connect(address):
    """Return a client that asks as the page does."""
    url = httpx.URL(address)
    origin = f"http://{url.host}:{url.port}"
    headers = {"Origin": origin, "Authorization": f"Bearer {url.params['secret']}"}
    return httpx.Client(base_url=origin, headers=headers, timeout=60)


@pytest.fixture(autouse=True)
def settings_folder(tmp_path, monkeypatch):
    """The servers keep their key and projects here, and not with those of whoever runs the tests."""
    for name in "XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_PERSONAL":
        monkeypatch.setenv(name, str(tmp_path / "documents"))
    for name in "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(name, str(tmp_path / "settings"))
    return tmp_path / "settings"


class Server:
    """`lexiloom review` in a process of its own."""

    def __init__(self, path, port=0):
        self.path = path
        command = [sys.executable, "-m", "lexiloom", "review", path, "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port = httpx.URL(self.address).port

    def connect(self):
        return connect(self.address)

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def serve():
    servers = []
    yield lambda *arguments: servers.append(Server(*arguments)) or servers[-1]
    for server in servers:
        if server.process.poll() is None:
            server.kill()


@contextmanager
def _serving(path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with Session(Access(port := listener.getsockname()[1]), path) as session:
            running = uvicorn.Server(uvicorn.Config(create_app(session), log_config=None, ws="none", lifespan="off"))
            thread = threading.Thread(target=running.run, args=[[listener]])
            thread.start()
            root = f"http://127.0.0.1:{port}/"
            address = f"{root}?secret={session.access.secret}"
            yield SimpleNamespace(path=path, root=root, address=address, connect=lambda: connect(address))
            running.should_exit = running.force_exit = True
            thread.join()


@pytest.fixture
def serve_here():
    """Serve a project, or with None the start screen, in a thread, which starts sooner than a process."""
    with ExitStack() as servers:
        yield lambda path: servers.enter_context(_serving(path))


@pytest.fixture
def server(example_copy, serve_here):
    return serve_here(example_copy.path)


@pytest.fixture
def stored(example_copy):
    """Read an entry from the disk, as another program would."""
    with Browser(example_copy.path) as browser:

        def read(term):
            with browser.current() as edition:
                return edition.editor().entry(term)

        yield read


@pytest.fixture
def verdicts(stored):
    """Read the translations of an entry that are no candidates, the preferred one first."""
    return lambda term, language: [(t.text, t.status) for t in stored(term).terms[language] if t.status != "candidate"]


@pytest.fixture
def history(example_copy):
    def read():
        with Decisions(example_copy.path) as decisions:
            return [action.description for action in reversed(decisions.history())]

    return read


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def engine(downloads):
    """Chromium, or with LEXILOOM_BROWSER=firefox the system's Firefox, through WebDriver BiDi."""
    give_up = pytest.fail if os.environ.get("LEXILOOM_REQUIRE_BROWSER") else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("Playwright is not installed")
    with sync_playwright() as playwright:
        if os.environ.get("LEXILOOM_BROWSER") == "firefox":
            kind, names, options = playwright.firefox, ["firefox-esr", "firefox"], {"channel": "moz-firefox"}
        else:
            kind, options = playwright.chromium, {"args": QUIET}
            names = ["chromium", "chromium-browser", "google-chrome", kind.executable_path]
        if not (path := next(filter(None, map(shutil.which, names)), None)):
            give_up(f"no browser: put {names[0]} on PATH")
        yield kind.launch(executable_path=path, downloads_path=downloads, **options)


class Tab:
    """The page, as a person at a keyboard or with a mouse has it."""

    def __init__(self, page, downloads):
        self.page, self.downloads = page, downloads

    def press(self, keys):
        """Press keys one after another without waiting. A word after = is typed, with _ for a space."""
        for key in keys.split():
            if key.startswith("="):
                self.page.keyboard.type(key[1:].replace("_", " "))
            else:
                self.page.keyboard.press(key)

    def do(self, keys=""):
        """Press keys, and wait until all is saved and shown, or a form is ready."""
        self.press(keys)
        self.page.wait_for_selector(
            "body:has(#saving.good):not(:has([aria-busy=true], .saving)), form[aria-busy=false]"
        )

    def find(self, term):
        self.do(f"/ ={term.replace(' ', '_')} Enter")

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True)

    def click(self, name, within="body"):
        """Click a button, and wait like `do`."""
        self.button(name, within).click()
        self.do()

    def show(self, screen):
        self.click(screen, "#screens")

    def drop(self, *paths, within="#screen"):
        """Choose files, or one folder, in a drop zone."""
        kind = "folder" if paths[0].is_dir() else "files"
        self.page.locator(f"{within} input[name={kind}]").set_input_files(paths)
        self.do()

    def sees(self, text, within="#screen"):
        """Wait until some text is shown."""
        self.page.locator(within).get_by_text(text).first.wait_for()
        self.do()

    def check_access(self):
        """Fail on what axe-core finds serious, in light and in dark, and if a small laptop must scroll sideways."""
        from axe_playwright_python.sync_playwright import Axe

        size = self.page.viewport_size
        self.page.set_viewport_size({"width": 1024, "height": 600})
        for scheme, options in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
            self.page.evaluate("(scheme) => { document.documentElement.style.colorScheme = scheme }", scheme)
            found = Axe().run(self.page, options=options | {"resultTypes": ["violations"]}).response["violations"]
            serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
            assert not [(scheme, fault["id"], node["html"]) for fault in serious for node in fault["nodes"]]
        is_wide = "(pane) => pane.scrollWidth > pane.clientWidth"
        assert not any(self.page.eval_on_selector(pane, is_wide) for pane in ("html", "#screen"))
        self.page.set_viewport_size(size)

    def downloaded(self):
        """Wait for a file, and take its content. Firefox tells Playwright of no download."""
        for _ in range(1200):
            files = list(self.downloads.iterdir())
            if (
                len(files) == 1
                and files[0].suffix not in (".part", ".crdownload")
                and (content := files[0].read_bytes())
            ):
                files[0].unlink()
                return content
            self.page.wait_for_timeout(50)
        raise TimeoutError("nothing was downloaded")

    def open(self, term):
        self.page.click(f".row:has(.name bdi:text-is('{term}')) .name")
        self.do()

    def pick(self, translation):
        self.page.click(f".variant bdi:text-is('{translation}')")
        self.do()

    def filter(self, **values):
        for name, value in values.items():
            self.page.select_option(f"#filters [name={name}]", value)
            self.do()

    @property
    def question(self):
        return self.page.inner_text("dialog.question h2")

    @property
    def notice(self):
        return self.page.inner_text("#notice")

    @property
    def reviewed(self):
        return int(self.page.get_attribute("#meter", "aria-valuenow"))

    @property
    def found(self):
        return int(self.page.inner_text("#found").split()[0])

    @property
    def current(self):
        return self.page.inner_text(".row.current .name")

    @property
    def names(self):
        return self.page.locator(".row .name").all_inner_texts()


@pytest.fixture
def errors():
    """What went wrong in the pages' scripts. Firefox adds what their policies blocked."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def context(engine, errors):
    context = engine.new_context(viewport={"width": 1300, "height": 800})
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: errors.append(error.error.stack))
    yield context
    context.close()


@pytest.fixture
def open_tab(context, downloads):
    def open_(address):
        tab = Tab(context.new_page(), downloads)
        tab.page.goto(address)
        tab.do()
        return tab

    return open_


@pytest.fixture
def tab(server, open_tab):
    return open_tab(server.address)
