"""What the checker found out about a wrong answer."""

from typing import Literal, NamedTuple

from .source import Line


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
