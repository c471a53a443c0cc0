"""Read a board's diagram as people type or paste it."""

import re
import unicodedata
from itertools import pairwise
from typing import Any

from .grid import COLUMNS, Grid
from .internals.dialects import tidied, with_our_pieces, without_frame
from .lines import whole_lines
from .players import LOOKS, PIECES, PLAYERS, Player, Sides

EMPTY = ".+,·-_"  # + and , are how Go diagrams mark an empty star point
HOLE = "~"
_HEADING = re.compile(r"\s*((?:hex|wrap|marked|lines)\b[^\r\n]*)", re.IGNORECASE)
_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_NO_PIECES = set(_ALPHABET) - {*PIECES, "B", "W"}
_ROW = re.compile(r"([0-9]{0,2})(.*?)([0-9]{0,2})")
_SIDES = {
    name.upper(): player
    for names in (PLAYERS, *LOOKS.values())
    for name, player in zip(names, PLAYERS, strict=True)
}
_TURN = re.compile(r"^[^\S\n]*(\w[\w '-]*?) +TO +PLAY\.?[^\S\n]*$", re.MULTILINE | re.IGNORECASE)


def _players_by_name(sides: Sides) -> dict[str, Player]:
    """`sides` are a game's own names."""
    return _SIDES | dict(zip(map(str.upper, sides), PLAYERS, strict=True))


def read_turn(text: str, sides: Sides = LOOKS["cells"]) -> Player | None:
    """Who is to play, if the diagram has a line such as "White to play"."""
    found, names = _TURN.search(tidied(text)), _players_by_name(sides)
    if found and found[1].upper() not in names:
        raise ValueError(f"{found[1]!r:.40} is not a side. Write {sides[0]} or {sides[1]}.")
    return names[found[1].upper()] if found else None


def read_hands(text: str, sides: Sides) -> dict[Player, int]:
    """The counts in a line such as "In hand: Black 3, White 2"."""
    line = re.search(r"(?im)^\s*in\s+hand\s*:(.*)$", unicodedata.normalize("NFKC", text))
    names = _players_by_name(sides)
    counts = {}
    for part in re.findall(r"[^,;]*?\d+|[^,;.]*\w", line[1]) if line else ():
        found = re.fullmatch(r"(?:AND )?(.+?)[\s:=]*(\d{1,3})", part.strip().upper())
        if not found or found[1] not in names:
            raise ValueError(
                f"{part.strip()!r:.40} is not a side and a number. "
                f"Write the hands as in: In hand: {sides[0]} 3, {sides[1]} 2"
            )
        counts[names[found[1]]] = int(found[2])
    return counts


def heading_of(grid: Grid) -> str:
    """The line that says what a diagram's rows cannot, or nothing for a plain board."""
    layout, words = grid.layout, []
    if layout.tiling == "hex":
        words.append("hex")
    if layout.wrap:
        words.append("wrap")
    if layout.marked:
        words += ["marked", *map(grid.name, sorted(layout.marked))]
    if layout.links:
        words += [
            "lines",
            *(f"{grid.name(a)}-{grid.name(b)}" for a, b in whole_lines(layout.links)),
        ]
    return " ".join(words) + "\n" if words else ""


def read_diagram(text: str) -> tuple[list[str], dict[str, Any]]:
    """The rows from the top, each a string of pieces and dots; and other arguments of Board."""
    if not isinstance(text, str):
        raise TypeError(f"A diagram is one string with a line per row, not {type(text).__name__}.")
    options, text = _read_heading(_TURN.sub("", tidied(text)))
    return _read_rows(text), options


def _read_heading(text: str) -> tuple[dict[str, Any], str]:
    """What the first lines say of the board, and the rest of the text."""
    options: dict[str, Any] = {}
    while found := _HEADING.match(text):
        text = text[found.end() :]
        for word in re.findall(r"[^\s,:;]+", found[1].lower()):
            if word == "hex":
                options["tiling"] = "hex"
            elif word == "wrap":
                options["wrap"] = True
            elif word in ("marked", "lines"):
                options.setdefault(word, [])
            elif "lines" in options and re.fullmatch("[a-z][0-9]+(-[a-z][0-9]+)+", word):
                options["lines"] += pairwise(word.split("-"))
            elif "marked" in options and re.fullmatch("[a-z][0-9]+", word):
                options["marked"].append(word)
            else:
                raise ValueError(
                    f"The diagram's first line has {word!r}. It may say hex, wrap, "
                    "marked with some points, and lines. Write each line as its ends, joined by a "
                    "dash with no spaces: lines A1-C1 A1-A3. "
                    "The rows begin on the next line."
                )
    return options, text


def _read_rows(text: str) -> list[str]:
    lines = without_frame(text.upper().splitlines())
    headings = [lines.pop(end) for end in (0, -1) if lines and _columns_labelled(lines[end])]
    if not lines:
        raise ValueError("The diagram has no rows. Write X and O for pieces, and . for empty.")
    rows = _without_row_labels(lines)
    for row in rows:
        if row[:1].isalpha() and "." not in row[:-1] and len(set(row) & _NO_PIECES) > 1:
            raise ValueError(_not_a_row(row, text))
    rows = with_our_pieces(_without_separators(rows))
    widths = [_columns_labelled(heading) for heading in headings] + [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for number, row in enumerate(rows, 1):
        where = f"Row {number} from the top"
        for symbol in row:
            if symbol not in (*PIECES, *EMPTY, HOLE):
                hint = " That is a zero: use the letter O." if symbol == "0" else ""
                raise ValueError(
                    f"{where} has {symbol!r}, which is not a piece. "
                    f"Write X and O for pieces, K and Q for kings, and . for empty.{hint}"
                )
        if len(row) != usual:
            raise ValueError(f"{where} has {len(row)} points, where {usual} were expected.")
    if any(width != usual for width in widths):
        raise ValueError(f"The column labels do not fit rows of {usual} points.")
    return ["".join(symbol if symbol in (*PIECES, HOLE) else "." for symbol in row) for row in rows]


def _without_separators(rows: list[str]) -> list[str]:
    """A comma is a star point. But no board has one between every two points of every row."""
    is_separated = all(re.fullmatch(r"[^,](,[^,])+,?", row) for row in rows)
    if is_separated and "".join(rows).count(",") > 1:
        return [row.replace(",", "") for row in rows]
    return rows


def _not_a_row(row: str, text: str) -> str:
    line = next((each for each in text.splitlines() if row in "".join(each.split()).upper()), row)
    return f"The line {line.strip()[:40]!r} is not a row of X, O and dots. Paste only the board."


def _columns_labelled(line: str) -> int:
    """How many columns this line labels: 0 if it is not a line of labels."""
    if COLUMNS.startswith(line) or _ALPHABET.startswith(line):
        return len(line)
    if not line.isdigit():
        return 0
    for first in (0, 1):
        for count in range(2, len(_ALPHABET)):
            if line == "".join(map(str, range(first, first + count))):
                return count
    return 0


def _without_row_labels(lines: list[str]) -> list[str]:
    """Drop numbers at the sides, but only if they count the rows: a stray 0 may be a typed O."""
    parts = [match.groups() for line in lines if (match := _ROW.fullmatch(line))]
    upwards = [str(number) for number in range(1, len(lines) + 1)]
    counts = [upwards, upwards[::-1]]
    if len(lines) > 1:
        counts.append(["0", *upwards[:-1]])
    left, right = ([part[side] for part in parts] in counts for side in (0, 2))
    return [("" if left else a) + row + ("" if right else b) for a, row, b in parts]
