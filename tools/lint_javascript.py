"""Run ESLint, which npm installs in the folder `eslint` the first time."""

import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).with_name("eslint")

if not (npm := shutil.which("npm")):
    sys.exit("Linting the JavaScript needs Node.js, with npm.")
subprocess.run([npm, "install", "--no-package-lock", "--silent"], cwd=FOLDER, check=True)
eslint = FOLDER / "node_modules/eslint/bin/eslint.js"
sys.exit(subprocess.call(["node", eslint, "--config", FOLDER / "eslint.config.mjs", "."]))
