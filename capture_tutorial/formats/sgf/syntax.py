"""SGF's brackets, read into a tree of nodes. Nothing here knows about Go.

sgfmill's parser does not serve: it gives no places, and it refuses records that are
cut off or lack their first semicolon.
"""

from __future__ import annotations

import re
from typing import NamedTuple

_START = re.compile(r"\(\s*+(?:;\s*+(?:[;()]|\Z|[A-Za-z]++\s*+(?:\[|\Z))|[A-Z][A-Za-z]*+\s*+\[)")
_INSIDE = r"(?:[^\\\]]++|\\.)*+"
_TOKEN = re.compile(rf"\s*+(?:([;()])|([A-Za-z][A-Za-z0-9]*+)((?:\s*+\[{_INSIDE}\])++))", re.S)
_MOVE = re.compile(r";\s*+[BW]\s*+\[")
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.S)
_UNFINISHED = re.compile(rf"\s*+[A-Za-z]*+\s*+(?:\[{_INSIDE}\\?)?[\s\0\x1a]*+\Z", re.S)


class SgfError(ValueError):
    """A record that cannot be read. The message gives the place."""


class Property(NamedTuple):
    name: str
    raw: str  # the values, in their brackets
    offset: int

    @property
    def values(self) -> list[str]:
        return _VALUE.findall(self.raw)

    @property
    def text(self) -> str:
        """The values as plain text, with escapes and soft line breaks resolved."""
        joined = re.sub(r"\r\n?|\n\r", "\n", "\n".join(self.values))
        return re.sub(r"\\(?:\n|(.))", lambda found: found[1] or "", joined, flags=re.S).strip()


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


def parse(text: str) -> tuple[list[Node], list[str]]:
    """The root of each game, and warnings. Text before, between and after games is skipped."""
    roots: list[Node] = []
    warnings: list[str] = []
    offset = 0
    while start := _START.search(text, offset):
        if roots and not warnings:
            warnings += _stray_moves(text, offset, start.start())
        try:
            root, offset, whole = _parse_game(text, start.start())
        except SgfError as error:
            if not roots:
                raise
            return roots, [*warnings, f"Game {len(roots) + 1} and later were left out. {error}"]
        roots.append(root)
        if not whole:
            where = place(text, offset)
            return roots, [*warnings, f"The file is cut off at {where}. This is what came before."]
    if not roots:
        raise SgfError(
            "This is not an SGF record: from line 1 to the end, no game opens with '(;'."
        )
    return roots, warnings or _stray_moves(text, offset, len(text))


def _stray_moves(text: str, start: int, end: int) -> list[str]:
    if stray := _MOVE.search(text, start, end):
        return [f"The moves at {place(text, stray.start())} are outside any game, and left out."]
    return []


def _parse_game(text: str, offset: int) -> tuple[Node, int, bool]:
    """A loop with its own stack, since some programs open a new bracket for every move."""
    node = top = Node()
    forks: list[Node] = []
    in_node = False
    while token := _TOKEN.match(text, offset):
        offset, symbol = token.end(), token[1]
        if symbol == "(":
            forks.append(node)
            in_node = False
        elif symbol == ")":
            node, in_node = forks.pop(), False
            if not forks:
                return (top.children or [top])[0], offset, True
        elif symbol == ";":
            node, in_node = node.add_child(), True
        else:
            name = token[2] if token[2].isupper() else re.sub("[a-z]", "", token[2])  # AddBlack
            found = Property(name, token[3], token.start(2))
            if not name and token[2] in ("b", "w", "ab", "aw", "ae", "sz"):
                where = place(text, found.offset)
                raise SgfError(f"At {where}, {token[2]} must be written {token[2].upper()}.")
            if not in_node or (name in ("B", "W") and node.move):  # a semicolon is missing
                node, in_node = node.add_child(), True
            if name in ("B", "W"):
                node.move = found
            else:
                node.properties.append(found)
    if _UNFINISHED.match(text, offset):
        return (top.children or [top])[0], offset, False
    rest = text[offset:].lstrip()
    raise SgfError(
        f"At {place(text, len(text) - len(rest))}, expected a property such as B[dd], "
        f"a semicolon or a bracket, but found {rest[:20]!r}."
    )
