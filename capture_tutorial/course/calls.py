"""What a learner calls. Each hands our course, and the learner's place in it, to `practice`."""

from functools import cache
from pathlib import Path

from IPython.core.getipython import get_ipython

from ..core.contract import name_of
from ..core.game import Game
from ..core.state import State
from ..execution.live import Live
from ..exercises import calls
from ..exercises.checker import Verdict
from ..exercises.exercise import Function
from ..exercises.progress import Progress, progress_of
from ..exercises.puzzles.panel import PuzzleSet, puzzles_called
from ..exercises.session import Session
from ..exercises.yours import Yours
from ..panels.panel import Panel
from ..teaching.panel import Classroom
from . import COURSE

yours = Yours(lambda: session().course)


@cache
def _session_in(folder: Path) -> Session:
    return Session(COURSE, folder)


def session() -> Session:
    """Each folder of lessons has a session of its own. A notebook's is where its kernel started."""
    return _session_in(Path(getattr(get_ipython(), "starting_dir", None) or Path.cwd()))


def check(function: Function, mode: calls.Mode = "show") -> Verdict | None:
    """Check your function against the exercise of the same name, and show the result.

    For other tools, "return" gives the verdict, and "raise" raises AssertionError unless it passes.
    """
    if isinstance(function, Live):
        function = function.latest()
    verdict = calls.check(session(), function, mode)
    if mode == "show":
        yours.stand_in_for(function)
    return verdict


def hint(exercise: Function | str) -> None:
    """Show the next hint. After the last one comes the solution."""
    calls.hint(session(), exercise)


def solution(exercise: Function | str) -> None:
    """Show one solution, and why it works."""
    calls.solution(session(), exercise)


def try_out(function: Function) -> Panel:
    """A board that runs your function, whether it is right or wrong."""
    return calls.try_out(session(), function)


def progress(lesson: int | None = None) -> Progress:
    """What is solved, and what to do next: in one lesson, or with no number in the whole course."""
    return progress_of(session(), lesson)


def puzzle(*names: str) -> PuzzleSet:
    """A board with these puzzles, one after another. With no name, all of them."""
    return puzzles_called(session(), *names)


def classroom(game: Game | State | None = None) -> Classroom:
    """The board for a projector, in a notebook. It opens on the course, or on your game."""
    if not isinstance(game, Game | State | None):
        hint = f" Call it first: {name_of(game)}()." if callable(game) else ""
        raise TypeError(f"classroom takes a game or a state, as in classroom(games.go()).{hint}")
    return Classroom(session().course, game.start() if isinstance(game, Game) else game)


def served() -> Classroom:
    """The same under Voilà. That page asks for no token, so it may write no file."""
    return Classroom(COURSE, full_screen=True, to_disk=False)
