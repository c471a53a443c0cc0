"""Have JupyterLite build its Lab, with our files, our settings and the boards' extensions."""

import json
import shutil
import sys
import zipfile
from importlib import metadata
from pathlib import Path

from ...browser_python.fetch import fetch_jszip, run
from ...browser_python.files import PACKAGE
from . import runtime

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_OURS = {"name": "capture-tutorial-site", "load": "lab.js", "extension": "./extension"}
_SCRIPTS = (
    "bar.js",
    "early.js",
    "loading.js",
    "messages.js",
    "newer.js",
    "store.js",
    "work.js",
)
# The kernel's own worker, with Python started before the kernel asks for it: see web/early.js.
_WORKER = 'import {{ warmUp }} from "./start.js";\nimport "../{}";\nwarmUp({});\n'
# Parts of the Lab that no lesson needs, and that every start would load.
_UNUSED = "audio csvviewer htmlviewer inspector mermaid pdf pluginmanager vega5 video".split()
# It opens the address's notebook only once the layout is still, and so over any that a quick
# learner has gone on to. web/lab.js does that job.
_OPENER = "@jupyterlite/application-extension:opener"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "capture-tutorial:plugin": {"saveEveryNotebook": True},
    # A board that is scrolled out of sight must stay on the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


def require_jupyterlite() -> None:
    try:
        metadata.version("jupyterlite-core"), metadata.version("jupyterlite-pyodide-kernel")
    except metadata.PackageNotFoundError:
        needs = metadata.requires("capture-tutorial") or ()
        pins = dict.fromkeys(n.partition(";")[0] for n in needs if n.startswith("jupyterlite"))
        raise ValueError(
            f'Building a site needs the extra "site". Run `pip install {" ".join(pins)}`, '
            'or `pip install ".[site]"` in a clone.'
        ) from None


def build(scratch: Path, files: dict[str, bytes], wheels: list[Path]) -> Path:
    """Build in this empty folder, and return the site's path."""
    for name, content in files.items():
        _write(scratch / "files" / name, content)
    _add_extensions(scratch / "widgets", wheels)
    extensions = {"FederatedExtensionAddon": {"extra_labextensions_path": [f"{scratch}/widgets"]}}
    (scratch / "jupyter_lite_config.json").write_text(json.dumps(extensions), "utf-8")
    settings = json.loads((PACKAGE / "jupyter/overrides.json").read_bytes())
    for plugin, values in _SETTINGS.items():
        settings.setdefault(plugin, {}).update(values)
    (scratch / "overrides.json").write_text(json.dumps(settings), "utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir=site", "--apps=lab"]
    options = ["--no-sourcemaps", "--no-unused-shared-packages", "--ignore-sys-prefix"]
    run("JupyterLite's build", *command, *options, folder=scratch)
    site = scratch / "site"
    _configure(site / "jupyter-lite.json")
    _write(site / "extensions/capture-tutorial-site/lab.js", (runtime.WEB / "lab.js").read_bytes())
    for name in (*_SCRIPTS, "lab.css"):
        shutil.copyfile(runtime.WEB / name, site / name)
    page = site / "lab/index.html"
    ours = b'<head><script src="../early.js"></script><link rel="stylesheet" href="../lab.css">'
    page.write_bytes(page.read_bytes().replace(b"<head>", ours, 1))
    (worker,) = (site / "extensions" / _KERNEL).rglob("comlink.worker*.js")
    script = _WORKER.format(worker.relative_to(site).as_posix(), json.dumps(runtime.OPTIONS))
    _write(site / "python/worker.js", script.encode())
    shutil.copyfile(fetch_jszip(), site / "jszip.min.js")
    return site


def kernel_wheels(site: Path) -> list[Path]:
    wheels = sorted((site / "extensions" / _KERNEL).rglob("*.whl"))
    return [wheel for wheel in wheels if not wheel.name.startswith("widgetsnbextension")]


def _add_extensions(folder: Path, wheels: list[Path]) -> None:
    """A widget's script comes from the same wheel as its Python, whatever is installed here."""
    shutil.copytree(PACKAGE / "jupyter/labextension", folder / "capture-tutorial")
    marker = "share/jupyter/labextensions/"
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if marker in name and not name.endswith("/"):
                    _write(folder / name.partition(marker)[2], archive.read(name))
    for file in metadata.files("jupyterlite-pyodide-kernel") or []:
        if marker in file.as_posix():
            _write(folder / file.as_posix().partition(marker)[2], file.read_binary())


def _configure(path: Path) -> None:
    content = json.loads(path.read_bytes())
    config = content["jupyter-config-data"]
    config["appName"] = "How board games capture"
    config["exposeAppInBrowser"] = True
    unused = [f"@jupyterlab/{name}-extension" for name in _UNUSED]
    config.setdefault("disabledExtensions", []).extend([*unused, _OPENER])
    config["federated_extensions"].append(_OURS)
    config.setdefault("litePluginSettings", {})[f"{_KERNEL}:kernel"] = {
        "pyodideUrl": "./python/start.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": runtime.OPTIONS,
    }
    path.write_text(json.dumps(content, indent=1), "utf-8")


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
