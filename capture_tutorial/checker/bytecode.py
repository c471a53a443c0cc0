"""Look inside a function without its source, which a notebook does not always keep."""

import dis
from bisect import bisect_left
from types import CodeType
from typing import Any


def instructions(code: CodeType) -> list[Any]:
    """What a function does, leaving out its comments, docstring and layout."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
    offsets = [step.offset for step in steps]

    def argument(step: dis.Instruction) -> Any:
        if step.opcode in dis.hasjrel:
            return bisect_left(offsets, step.argval)
        return instructions(step.argval) if isinstance(step.argval, CodeType) else step.argval

    return [(step.opname, argument(step)) for step in steps]
