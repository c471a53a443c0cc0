"""Put the lessons in a learner's folder, and bring in new editions of them."""

import contextlib
import re
from pathlib import Path

from ..core.messages import counted
from ..course_progress import progress_file
from ..formats import atomic
from . import editions, notebook, trust
from .carry import carry
from .editions import Edition
from .notebook import Notebook

BACKUPS = "old-lessons"


def copy_lessons(folder: Path, but: frozenset[str] = frozenset()) -> list[str]:
    """Copy the files that the folder does not have yet, and name them."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    trust.sign(path.read_bytes() for path in editions.lesson_source().glob("*.ipynb"))
    return [
        source.name
        for source in sorted(editions.lesson_source().iterdir())
        if source.suffix in (".ipynb", ".sgf")
        and source.name not in but
        and _copy_if_missing(source.read_bytes(), folder / source.name)
    ]


def _copy_if_missing(content: bytes, path: Path) -> bool:
    """Return whether it wrote. A file that is only the beginning of ours counts as missing."""
    if path.is_file() and path.stat().st_size < len(content):
        with contextlib.suppress(PermissionError):
            if content.startswith(path.read_bytes()):
                atomic.replace(path, content)
                return True
    return atomic.create(path, content)


def _histories() -> dict[str, list[Edition]]:
    """The editions of each lesson in this package, oldest first."""
    known = editions.known()
    names = sorted(path.name for path in editions.lesson_source().glob("*.ipynb"))
    return {name: [each for each in known if each.lesson == name] for name in names}


def outdated_and_damaged(folder: Path) -> tuple[frozenset[str], list[str]]:
    """The lessons that an update would replace or add; and those that cannot be opened."""
    histories, old, damaged = _histories(), [], []
    for name, history in histories.items():
        try:
            edition = editions.recognise(notebook.parse((folder / name).read_bytes()), history)
        except OSError:
            continue
        except ValueError:
            damaged.append(name)
            continue
        if edition and edition != history[-1]:
            old.append(edition)
    since = [
        name
        for name, history in histories.items()
        if any(history[0].number > each.number for each in old) and not (folder / name).exists()
    ]
    return frozenset([*since, *(each.lesson for each in old)]), damaged


def update(folder: Path) -> None:
    """Say what was done to each file. One that cannot be updated does not stop the others."""
    if not folder.exists():
        raise ValueError(f"There is no folder {folder} to update. Name the one with your lessons.")
    added = copy_lessons(folder)
    updated, left = 0, 0
    for name, history in _histories().items():
        try:
            report = "added" if name in added else _update(folder / name, history)
        except (OSError, ValueError) as error:
            why = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
            report = f"left as it is, because {why}"
            left += 1
        else:
            updated += bool(report) and name not in added
        if report:
            print(f"{name}: {report}.", flush=True)
    if updated:
        print(
            f"The old files are in {folder.resolve() / BACKUPS}.\n"
            "If a lesson is open in JupyterLab, close its tab without saving, and open it again."
        )
    if left:
        raise ValueError(
            f"{counted(left, 'lesson')} could not be updated. "
            "To get a fresh copy of one, rename yours and run this again."
        )
    print(f"The lessons in {folder.resolve()} are up to date.")


def _update(path: Path, history: list[Edition]) -> str:
    """The old file is copied first and replaced last, so stopping anywhere loses nothing."""
    content = path.read_bytes()
    theirs = notebook.parse(content)
    edition = editions.recognise(theirs, history)
    if not edition:
        raise ValueError("it is not an edition of this lesson that this capture-tutorial knows")
    if edition == history[-1]:
        return ""
    fresh = (editions.lesson_source() / path.name).read_bytes()
    carried = carry(theirs, edition, notebook.parse(fresh))
    (path.parent / BACKUPS).mkdir(exist_ok=True)
    atomic.keep(path.parent / BACKUPS / path.name, content)
    note = _keep_progress(path.parent, theirs) if edition.number == 1 else ""
    if path.read_bytes() != content:
        raise ValueError("it was saved during the update")
    new = notebook.dump(carried.notebook) if carried.kept else fresh
    if trust.is_signed(content):
        trust.sign([new])
    atomic.replace(path, new)
    return carried.report + note


def _keep_progress(folder: Path, theirs: Notebook) -> str:
    """The first edition had no progress file. What its saved outputs call solved goes in one."""
    text = "\n".join(notebook.printed(cell) for cell in theirs["cells"])
    listed = re.findall(r"^(?:Puzzles|Exercises) solved: (.+)", text, re.MULTILINE)
    solved = {name.strip(): True for line in listed for name in line.split(",")}
    for name, verdict in re.findall(r"^(\w+): (passed|failed)\.", text, re.MULTILINE):
        solved[name] = verdict == "passed"
    solved = {name: True for name in solved if solved[name]}
    if not solved or not (path := progress_file.path_in(folder)):
        return ""
    try:
        progress_file.write(path, solved)
    except (OSError, progress_file.TooNew):
        return f"; what it showed as solved could not be added to {path.name}"
    return f"; {len(solved)} marked as solved, as its saved outputs showed"
