"""What the checker found out about a wrong answer."""

import ast
from typing import Literal, NamedTuple

from .source import Line, Source


class Finding(NamedTuple):
    # An "accident" says what went wrong as well as why, so it stands in place of the message.
    kind: Literal["slip", "accident", "wrong helper", "known mistake", "deciding line"]
    sentence: str  # the learner's own code in it stands between backticks
    lines: tuple[Line, ...] = ()
    cause: str = ""  # the same words for everyone who makes this mistake, if it has a name
    moment: int | None = None  # the step of the recorded run at which it shows

    @property
    def quotation(self) -> str:
        return "\n".join(f"{line.number:>2}  {line.text}" for line in self.lines)

    @property
    def text(self) -> str:
        return f"{self.sentence}\n{self.quotation}".rstrip()


class Suspect(NamedTuple):
    """A slip in the text, which may or may not be why the call failed."""

    source: Source
    node: ast.AST
    sentence: str
    cause: str
    spoils_a_value: bool = False  # one that only misleads a test or a loop explains no crash
    times: int = 1  # how often its line has to run before it does harm
    quoted: tuple[ast.AST, ...] | None = None  # if not its own line

    def as_finding(self, moment: int | None) -> Finding:
        nodes = [self.node] if self.quoted is None else self.quoted
        lines = tuple(self.source.line(getattr(node, "lineno", 0)) for node in nodes)
        return Finding("slip", self.sentence, lines, self.cause, moment)
