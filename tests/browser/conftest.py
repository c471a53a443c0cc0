import pytest

from ..programs import program
from .driver import LAB_OPTIONS, Lab, chromium, serving

IMPORTS = "from capture_tutorial import Board, games, play, puzzle, review, rules, step_through\n"


@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium", "chromium-browser", "google-chrome")) as started:
        yield started


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """The address of `capture-tutorial work`, and that folder."""
    home = tmp_path_factory.mktemp("home")
    with serving(home, "work", *LAB_OPTIONS) as address:
        yield address, home / "work"


@pytest.fixture
def new_page(browser):
    earlier = list(browser.contexts)

    def new(width=1280, height=900, **options):
        return browser.new_page(viewport={"width": width, "height": height}, **options)

    yield new
    for context in browser.contexts:
        if context not in earlier:
            context.close()


@pytest.fixture(scope="module")
def shared_page(browser):
    return browser.new_page()


@pytest.fixture
def notebook(server, shared_page, new_page):
    """Call it with cells to get them run in JupyterLab. With options, they get a page of their own."""
    opened = []

    def run(first, *others, **options):
        shared_page.set_viewport_size({"width": 1280, "height": 900})
        page = new_page(**options) if options else shared_page
        opened.append(Lab.with_cells(page, *server, IMPORTS + first, *others))
        return opened[-1]

    yield run
    for lab in opened:
        lab.page.evaluate("delete performance.now")  # a test may have held the clock
        lab.close()
