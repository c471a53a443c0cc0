"""Put a built site in its folder. Only files that an earlier build wrote are ever replaced."""

import json
import os
from pathlib import Path

from ...formats import atomic

LIST = "capture-site.json"  # {"version": 1, "files": ["index.html", ...]}


def earlier_files(folder: Path) -> set[str]:
    """Raises ValueError unless the folder is new, empty but for hidden files, or a site of ours."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new folder for the site.")
    if not any(folder.glob("[!.]*")):
        return set()
    try:
        content = json.loads((folder / LIST).read_bytes())
    except (FileNotFoundError, ValueError):
        content = None
    match content:
        case {"version": 1, "files": list(names)}:
            return set(map(str, names))
    if any(folder.glob("*.ipynb")):
        raise ValueError(
            f"{folder} holds notebooks. Name a new folder for the site, "
            "and add your own notebooks with --lessons."
        )
    raise ValueError(
        f"{folder} is not empty, and is not a site that this built. Name a new folder."
    )


def publish(site: Path, folder: Path) -> None:
    old, new, present = earlier_files(folder), _files_in(site), _files_in(folder)
    if theirs := sorted(new & present - old):
        raise ValueError(f"{folder / theirs[0]} is not from an earlier build. Move it away first.")
    folder.mkdir(parents=True, exist_ok=True)
    _write_list(folder, old | new)  # so that a build that is stopped half way can be run again
    for name in sorted(new):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        atomic.replace(folder / name, (site / name).read_bytes())
    for name in old & present - new:
        (folder / name).unlink()
    (folder / ".nojekyll").touch()  # GitHub Pages leaves out some files without it
    _write_list(folder, new)


def _files_in(folder: Path) -> set[str]:
    paths = (Path(root, name) for root, _, names in os.walk(folder) for name in names)
    return {path.relative_to(folder).as_posix() for path in paths}


def _write_list(folder: Path, names: set[str]) -> None:
    atomic.replace(folder / LIST, json.dumps({"version": 1, "files": sorted(names)}).encode())
