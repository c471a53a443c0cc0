"""Each worker starts the browser, the two servers and the shared notebook at most once."""

import json

import pytest

from ..programs import library, program
from .driver import IMPORTS, LAB_OPTIONS, Lab, chromium, serving
from .site_driver import INSECURE_HOST, build_site, file_server

WINDOW = {"width": 1280, "height": 900}
CULL_SECONDS = 8  # for which the classroom keeps a kernel that has no page, in place of 90


# Not "session": Playwright keeps an event loop running, which the other tests must not inherit.
@pytest.fixture(scope="package")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    options = [f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1", "--no-proxy-server"]
    with chromium(path, *options) as started:
        yield started


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """The address of `capture-tutorial work`, and that folder."""
    home = tmp_path_factory.mktemp("home")
    with serving(home, "work", *LAB_OPTIONS) as address:
        yield address, home / "work"


@pytest.fixture(scope="package")
def classroom_server(browser, tmp_path_factory):
    """The address of `capture-tutorial classroom`, and its log file."""
    home = tmp_path_factory.mktemp("home")
    (home / "config").mkdir()
    settings = {"MappingKernelManager": {"cull_idle_timeout": CULL_SECONDS, "cull_interval": 1}}
    (home / "config/voila.json").write_text(json.dumps(settings))
    with serving(home, "classroom") as address:
        yield address, home / "log"


@pytest.fixture(scope="package")
def site_home(tmp_path_factory):
    library("jupyterlite_core")
    build_site(home := tmp_path_factory.mktemp("site"))
    return home


@pytest.fixture(scope="package")
def site_address(site_home):
    with file_server(site_home / "www") as (root, _):
        yield f"{root}my%20class/go/"


@pytest.fixture
def new_page(browser):
    """Call it to get a page with its own cookies and storage, closed when the test ends."""
    contexts = []

    def new(width=WINDOW["width"], height=WINDOW["height"], **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        return contexts[-1].new_page()

    yield new
    for context in contexts:
        context.close()


@pytest.fixture(scope="package")
def shared_lab(browser, server):
    page = browser.new_page(has_touch=True, permissions=["clipboard-read", "clipboard-write"])
    return Lab.with_cells(page, *server, "")


@pytest.fixture
def notebook(shared_lab):
    """Call it with cells to get them run in JupyterLab, in place of the last test's.

    The page and the kernel are shared. A test that stops the kernel, or needs a fresh one, makes
    its own notebook with `Lab.with_cells(new_page(), *server, ...)`.
    """
    page = shared_lab.page
    page.set_viewport_size(WINDOW)
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("delete performance.now")  # the last test may have held the clock

    def run(first, *others):
        shared_lab.replace_cells(IMPORTS + first, *others)
        return shared_lab.run_all()

    return run
