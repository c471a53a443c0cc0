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
    def new(width=1280, height=900, **options):
        return browser.new_page(viewport={"width": width, "height": height}, **options)

    yield new
    for context in browser.contexts:
        context.close()


@pytest.fixture
def notebook(server, new_page):
    """Call it with cells to get them run in JupyterLab."""
    opened = []

    def run(first, *others, **options):
        opened.append(Lab.with_cells(new_page(**options), *server, IMPORTS + first, *others))
        return opened[-1]

    yield run
    for lab in opened:
        lab.close()
