import os

import pytest

from .programs import start_gnugo

os.environ["CAPTURE_TUTORIAL_PROGRESS"] = ""  # nbval's kernels keep none; tests do, see own_folder


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")
    parser.addoption("--sweeps", action="store_true", help="run only the exhaustive sweeps")


def is_slow(item):
    return item.get_closest_marker("slow") or item.path.parent.name in ("browser", "notebooks")


def is_wanted(item, config):
    is_sweep = item.get_closest_marker("sweep") is not None
    if is_sweep != config.getoption("--sweeps"):
        return False
    return not (config.getoption("--quick") and is_slow(item))


def place_in_order(item):
    """Long files go first, so that the workers finish together.

    The browser's files stay side by side, so that a worker starts their fixtures only once.
    """
    is_long = item.path.name in (
        "test_site.py",
        "test_lab.py",
        "test_second_sitting.py",
        "test_lessons.py",
        "test_exercises.py",
    )
    return item.path.parent.name != "browser", not is_long, item.path.parent.name != "notebooks"


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item, config)])
    items[:] = [item for item in items if is_wanted(item, config)]
    items.sort(key=place_in_order)


@pytest.fixture(autouse=True)
def own_folder(tmp_path_factory, monkeypatch):
    """Progress belongs to the folder, so each test starts with none.

    Signatures stay out of the database of whoever runs the tests.
    """
    monkeypatch.delenv("CAPTURE_TUTORIAL_PROGRESS")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.getbasetemp() / "jupyter"))
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))


@pytest.fixture
def gnugo():
    """Call it with flags to get a function that sends GNU Go a command and returns the answer."""
    started = []

    def start(*flags):
        process, ask = start_gnugo(*flags)
        started.append(process)
        return ask

    yield start
    for process in started:
        process.kill()
        process.communicate()
