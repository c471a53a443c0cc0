"""Compile the modules that every start imports, so that each learner's browser need not.

Bytecode belongs to one version of Python, so Pyodide itself makes it, under Node.js.
"""

import hashlib
import shutil
import tempfile
import zipfile
from pathlib import Path

from .fetch import cache, run
from .files import Files, unzipped, zipped


def compiled(pyodide: Path, packages: Files, imports: bytes, purpose: str) -> Files:
    """For each source file that `imports` loads, its bytecode. Without Node.js there is none."""
    if not (node := shutil.which("node")):
        print(f"Node.js was not found, so the {purpose} will start more slowly than it could.")
        return {}
    archive = zipped(packages, zipfile.ZIP_STORED)
    script = Path(__file__).with_name("compile.mjs")
    key = hashlib.sha256(archive + imports + script.read_bytes()).hexdigest()[:16]
    kept = cache() / f"bytecode-{purpose}-{key}.zip"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            Path(scratch, "packages.zip").write_bytes(archive)
            Path(scratch, "imports.py").write_bytes(imports)
            run("Compiling with Node.js", node, script, pyodide, folder=scratch)
            for earlier in cache().glob(f"bytecode-{purpose}-*.zip"):
                earlier.unlink(missing_ok=True)
            Path(scratch, "bytecode.zip").replace(kept)
    return unzipped(kept)
