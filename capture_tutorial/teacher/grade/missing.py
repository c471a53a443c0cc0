"""Follow what a notebook lacks because a package that it imports is not installed here."""

import ast
import re
from pathlib import Path

from ...checker.attempt import Attempt
from ...jupyter.variables import defined


class Missing:
    def __init__(self) -> None:
        self._packages: dict[str, str] = {}  # by each name that was not defined for lack of one

    def note(self, statement: ast.stmt, error: BaseException) -> set[str]:
        """Take in a statement that failed. Return the names that a missing package has cost."""
        package = None
        if isinstance(error, ModuleNotFoundError):
            package = error.name
        elif isinstance(error, NameError):
            package = self._package_for(error.name or "")
        if not package:
            return set()
        names = defined(statement)
        if isinstance(statement, ast.ImportFrom) and "*" in names:
            names = _functions_in(Path(f"{statement.module}.py")) or names
        self._packages |= dict.fromkeys(names, package)
        return names

    def why(self, name: str) -> str:
        """Why an answer that is called this, or that uses this, cannot be checked; or ""."""
        package = self._package_for(name)
        return _needs(package) if package else ""

    def why_it_failed(self, attempt: Attempt) -> str:
        """The same, for the call on which an answer failed."""
        if attempt.answer is ModuleNotFoundError:
            return _needs("".join(re.findall(r"named '(.+?)'", attempt.message)[:1]))
        return self.why(attempt.undefined) if attempt.undefined else ""

    def _package_for(self, name: str) -> str | None:
        return self._packages.get(name) or self._packages.get("*")


def _functions_in(module: Path) -> set[str]:
    """Of a student's own module, which may be where an answer is."""
    text = module.read_text("utf-8", "replace") if module.is_file() else ""
    return set(re.findall(r"(?m)^def (\w+)", text))


def _needs(package: str) -> str:
    return f"It needs {package or 'a package'}, which is not installed here, and was not handed in."
