"""IPython, as it runs a notebook for grading: under the guard, and on past a line that fails."""

import ast
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any, Self

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...execution.guard import CLICK, run


class Ignored:
    """Does nothing when it is called. It replaces each function that only shows something."""

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    __add__ = __call__  # pictures are put side by side with +


class Shell(InteractiveShell):
    # Is given a cell's statements, and yields each that is to be run. It resumes when that has run.
    choose: Callable[[list[ast.stmt]], Iterable[ast.stmt]]
    on_error: Callable[[BaseException], None]

    @classmethod
    def start(cls) -> Self:
        return cls.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def init_virtualenv(self) -> None:
        """The packages are those of the Python that grades, whichever environment is active."""

    def should_run_async(self, *_: Any, **__: Any) -> bool:
        return False  # `run_code` waits for a statement that has `await` in it

    async def run_ast_nodes(
        self, nodelist: list[ast.stmt], cell_name: str, *_: Any, **options: Any
    ) -> bool:
        for statement in self.choose(nodelist):
            await super().run_ast_nodes([statement], cell_name, "none", options["compiler"])
        return False

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        def execute() -> None:
            value = eval(code_obj, self.user_global_ns, self.user_ns)
            if async_:
                self.loop_runner(value)

        if error := run(execute, max_steps=CLICK).error:
            self.on_error(error)
        return False
