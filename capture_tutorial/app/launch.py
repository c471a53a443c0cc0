"""Start JupyterLab on the lessons, or Voilà on the classroom board."""

import contextlib
import os
import tempfile
from collections.abc import Container
from pathlib import Path

DEFAULT_FOLDER = "my-lessons"
FIRST_LESSON = "00_play_first.ipynb"
# Above Tornado's 10 MB an upload would vanish. This lets a record be read, or refused in words.
_ROOM_FOR_UPLOADS = "{'websocket_max_message_size': 100_000_000}"


def lesson_source() -> Path:
    """A wheel carries the lessons inside the package; a checkout has them beside it."""
    package = Path(__file__).parent.parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def copy_lessons(folder: Path) -> int:
    """Copy the files that the folder does not have yet, and say how many that was."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = 0
    for source in sorted(lesson_source().iterdir()):
        if source.suffix in (".ipynb", ".sgf"):
            content = source.read_bytes()
            with contextlib.suppress(FileExistsError), (folder / source.name).open("xb") as copy:
                copy.write(content)
                copied += 1
    return copied


def split_folder(arguments: list[str], flags: Container[str]) -> tuple[Path, list[str]]:
    """Tell FOLDER from an option's value, such as the 9000 of `--port 9000`."""
    for index, word in enumerate(arguments):
        before = arguments[index - 1] if index else ""
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if not word.startswith("-") and not is_value:
            return Path(word).expanduser(), arguments[:index] + arguments[index + 1 :]
    return Path(DEFAULT_FOLDER), arguments


def lessons(arguments: list[str]) -> None:
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # our kernel, not another "python3"
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    folder, options = split_folder(arguments, {*flags, *LabApp.flags, "copy-only"})
    copied = copy_lessons(folder)
    print(f"The lessons are in {folder.resolve()} ({copied} files added).", flush=True)
    if "--copy-only" in options:
        return
    os.chdir(folder)
    defaults = {
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--ServerApp.tornado_settings": _ROOM_FOR_UPLOADS,
        "--ServerApp.contents_manager_class": "capture_tutorial.saved.LessonContents",
    }
    given = {option.partition("=")[0] for option in options}
    LabApp.launch_instance([f"{k}={v}" for k, v in defaults.items() if k not in given] + options)


def classroom(port: int, browser: bool) -> None:
    if not 0 <= port <= 65535:
        raise ValueError(f"A port is a number from 0 to 65535, not {port}.")
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    import nbformat
    from voila.app import Voila

    code = "from capture_tutorial.course.calls import served\nserved()"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"title": "Capture classroom", "kernelspec": kernel}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=metadata)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        nbformat.write(notebook, path := os.path.join(folder, "classroom.ipynb"))
        options = [path, "--Voila.ip=127.0.0.1", f"--port={port}"]
        options.append(f"--Voila.tornado_settings={_ROOM_FOR_UPLOADS}")
        Voila.launch_instance(options + ([] if browser else ["--no-browser"]))
