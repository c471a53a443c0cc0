import pytest

from capture_tutorial.practice import progress

from .programs import start_gnugo


@pytest.fixture(autouse=True)
def nothing_solved_yet():
    progress._solved.clear()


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
