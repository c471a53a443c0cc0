"""Run import-linter, which has no `python -m` of its own. The layers are in pyproject.toml."""

import sys

from importlinter.cli import lint_imports

sys.exit(lint_imports(no_cache=True))
