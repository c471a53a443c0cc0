"""SGF's brackets, read into a tree of nodes. Nothing here knows about Go.

sgfmill's parser does not serve: it gives no places, and it refuses records that are
cut off or lack their first semicolon.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# So that any file opens in under 1 GB. A long game has 400 moves.
MAX_GAMES, MAX_NODES, MAX_PROPERTIES, MAX_DEPTH = 200_000, 500_000, 1_000_000, 100_000

_START = re.compile(
    r"\(\s*+(?:;[-\]\s]*+(?:[;()]|\Z|[A-Za-z]++\s*+(?:\[|\Z))|[A-Z][A-Za-z]*+\s*+\[)"
)
_INSIDE = r"(?:[^\\\]]++|\\.)*+"
_TOKEN = re.compile(rf"\s*+(?:([;()])|([A-Za-z][A-Za-z0-9]*+)((?:\s*+\[{_INSIDE}\])++))", re.S)
_MOVE = re.compile(r";\s*+[BW]\s*+\[")
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.S)
_OUTLINE = re.compile(r"(?:[^\[\])]++|\[(?:[^\\\](]++|\\[^(])*+\])*+", re.S)
_TAIL = re.compile(r"(?:[^\\\[\]]++|\\.|\[(?:[^\\\[\]]++|\\.)*+\])*+\]", re.S)
_NODE = re.compile(r";\s*+[A-Z]++\s*+\[")
_LONGEST_TAIL = 2000  # or a file of unclosed texts would be searched again and again
_TEXTS = {"C", "GC", "N", "PB", "PW", "BR", "WR", "BT", "WT", "GN", "EV", "PC", "RO", "SO", "CP"}
_RESUME = re.compile(r"[;()\[]|(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]*+\s*+\[")
_UNFINISHED = re.compile(rf"\s*+[A-Za-z]*+\s*+(?:\[{_INSIDE}\\?)?[\s\0\x1a]*+\Z", re.S)


class SgfError(ValueError):
    """A record that cannot be read. The message gives the place."""


class Property(NamedTuple):
    name: str
    raw: str  # the values, in their brackets
    offset: int

    @property
    def values(self) -> Iterator[str]:
        return (found[1] for found in _VALUE.finditer(self.raw))

    @property
    def text(self) -> str:
        """The values as plain text, with escapes and soft line breaks resolved."""
        joined = re.sub(r"\r\n?|\n\r", "\n", "\n".join(self.values))
        return re.sub(r"\\(?:\n|(.))", lambda found: found[1] or "", joined, flags=re.S).strip()

    @property
    def line(self) -> str:
        """What SGF calls simple text, such as a name: it has no line breaks."""
        return re.sub(r"[\t\n\v\f]", " ", self.text)


class Node:
    __slots__ = ("children", "move", "properties")

    def __init__(self) -> None:
        self.properties: list[Property] = []
        self.move: Property | None = None
        self.children: list[Node] = []

    def add_child(self) -> Node:
        self.children.append(Node())
        return self.children[-1]

    def get(self, name: str) -> Property | None:
        return next((found for found in self.properties if found.name == name), None)


def place(text: str, offset: int) -> str:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


class Collection:
    """Where each game of a file begins. Only the game that is asked for is parsed.

    Text before, between and after games is skipped.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts: list[int] = []
        self.warnings: list[str] = []
        offset = 0
        while start := _START.search(text, offset):
            if len(self.starts) == MAX_GAMES:
                raise SgfError(f"The file has over {MAX_GAMES:,} games, which is the limit.")
            self._look_for_moves(offset, start.start())
            try:
                offset, whole = _end_of_game(text, start.start())
            except SgfError as error:
                if not self.starts:
                    raise
                self.warnings.append(
                    f"Game {len(self.starts) + 1} and later were left out. {error}"
                )
                return
            self.starts.append(start.start())
            if not whole:
                where = place(text, offset)
                self.warnings.append(f"The file is cut off at {where}. This is what came before.")
                return
        if not self.starts:
            raise SgfError(
                "This is not an SGF record: from line 1 to the end, no game opens with '(;'."
            )
        self._look_for_moves(offset, len(text))

    def _look_for_moves(self, start: int, end: int) -> None:
        if self.starts and not self.warnings and (stray := _MOVE.search(self.text, start, end)):
            where = place(self.text, stray.start())
            self.warnings.append(f"The moves at {where} are outside any game, and left out.")

    def game(self, number: int) -> tuple[Node, list[str]]:
        """Its root, and the warnings."""
        if not 1 <= number <= len(self.starts):
            raise SgfError(f"There is no game {number}: the file holds {len(self.starts)}.")
        parsed = _Parsed(self.text, self.starts[number - 1])
        return parsed.root, parsed.warnings() + self.warnings


def _end_of_game(text: str, start: int) -> tuple[int, bool]:
    """Count brackets, a long stretch at a time. Only a damaged game needs the parser."""
    offset, depth = start, 0
    for _ in range(2 * MAX_NODES):
        end = found.end() if (found := _OUTLINE.match(text, offset)) else offset
        depth += text.count("(", offset, end)
        if text.startswith(")", end):
            offset, depth = end + 1, depth - 1
            if not depth:
                following = _START.search(text, offset)
                if text.find("]", offset, following.start() if following else None) < 0:
                    return offset, True
                break  # that ")" may be in a comment that a stray "]" seemed to end
        elif value := _VALUE.match(text, end):  # one that holds a "("
            offset = value.end()
        else:
            break
    parsed = _Parsed(text, start)
    return parsed.offset, parsed.whole


class _Parsed:
    """One game. The loop has its own stack, since some programs open a bracket for every move."""

    def __init__(self, text: str, offset: int) -> None:
        self._text, self.offset = text, offset
        self._strays: list[tuple[int, str]] = []
        self._allowance = MAX_PROPERTIES
        top = Node()
        self.whole = self._read(top)
        self.root = (top.children or [top])[0]

    def warnings(self) -> list[str]:
        said = [f"At {place(self._text, offset)}, {what}." for offset, what in self._strays[:3]]
        more = len(self._strays) - 3
        return [*said, f"The game has {more} more such faults."] if more > 0 else said

    def _read(self, node: Node) -> bool:
        text, nodes, depth, in_node = self._text, 0, 0, False
        forks: list[tuple[Node, int]] = []
        while token := _TOKEN.match(text, self.offset) or self._after_stray_text():
            self.offset, symbol, found = token.end(), token[1], None
            if symbol == "(":
                forks.append((node, depth))
                in_node = False
                self._spend()
                continue
            if symbol == ")":
                (node, depth), in_node = forks.pop(), False
                if not forks:
                    return True
                continue
            if not symbol:
                found = self._property(token)
            is_move = found and found.name in ("B", "W")
            if not found or not in_node or (is_move and node.move):  # a semicolon may be missing
                node, in_node, nodes, depth = node.add_child(), True, nodes + 1, depth + 1
                if nodes > MAX_NODES:
                    raise self._too_large(f"{MAX_NODES:,} nodes")
                if depth > MAX_DEPTH:
                    raise self._too_large(f"{MAX_DEPTH:,} nodes in one line of play")
            if is_move:
                node.move = found
            elif found:
                node.properties.append(found)
                self._spend()
        return False

    def _spend(self) -> None:
        self._allowance -= 1
        if self._allowance < 0:
            raise self._too_large(f"{MAX_PROPERTIES:,} properties and variations")

    def _too_large(self, what: str) -> SgfError:
        where = place(self._text, self.offset)
        return SgfError(f"At {where}, the game has over {what}, which is the limit.")

    def _property(self, token: re.Match[str]) -> Property:
        name = token[2] if token[2].isupper() else re.sub("[a-z]", "", token[2])  # AddBlack
        if not name and token[2] in ("b", "w", "ab", "aw", "ae", "sz"):
            where = place(self._text, token.start(2))
            raise SgfError(f"At {where}, {token[2]} must be written {token[2].upper()}.")
        raw = self._whole_text(token[3]) if name in _TEXTS else token[3]
        return Property(name, raw, token.start(2))

    def _whole_text(self, raw: str) -> str:
        """In PB[slate[5k]] the first ] belongs to the name, since a later one closes nothing."""
        text, start, unclosed = self._text, self.offset - 1, raw.count("[") - raw.count("]")
        while unclosed > 0 or not _TOKEN.match(text, self.offset):
            tail = _TAIL.match(text, self.offset, self.offset + _LONGEST_TAIL)
            if not tail or _NODE.search(text, self.offset, tail.end()):
                break
            self.offset, unclosed = tail.end(), unclosed - 1
            self._spend()
        if self.offset - 1 == start:
            return raw
        self._strays.append((start, "a ] was read as part of the text"))
        more = re.sub(
            r"\\.|\]", lambda found: found[0].rjust(2, "\\"), text[start : self.offset - 1]
        )
        return f"{raw[:-1]}{more}]"

    def _after_stray_text(self) -> re.Match[str] | None:
        """The next token, or None if the file is cut off."""
        text, offset = self._text, self.offset
        if _UNFINISHED.match(text, offset):
            return None
        while resume := _RESUME.search(text, offset):
            self._spend()
            if token := _TOKEN.match(text, resume.start()):
                stray = text[self.offset : resume.start()]
                start = resume.start() - len(stray.lstrip())
                self._strays.append((start, f"{stray.strip()[:20]!r} is not SGF, and was skipped"))
                return token
            if not (value := _VALUE.match(text, resume.end() - 1)):
                break
            offset = value.end()  # one without a property's name
        return None
