"""Translate a diagram that another program wrote into our own symbols."""

import re
import unicodedata

_SIGNS = str.maketrans(
    dict.fromkeys("●⚫⬤🔴❌", "X")
    | dict.fromkeys("○⚪◯〇🔵⭕", "O")
    | dict.fromkeys("・⋅∙➕", ".")
    | dict.fromkeys("‐–—−", "-")
    | dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f", "")
)
_CORNERS, _LINES = "┼╋┌┐└┘┬┴├┤┏┓┗┛┯┷┠┨╔╗╚╝", "─━═│┃║"
_AS_A_GRID = str.maketrans(_CORNERS, "." * len(_CORNERS), _LINES)
_AS_A_FRAME = str.maketrans(_CORNERS + _LINES, "+" * len(_CORNERS) + "---|||")
_WRAPPING = re.compile(r"""\s*(```.*|"{3}|'{3}|=[0-9]*|showboard)\s*""", re.I)
_STATUS = re.compile(
    r"\b(?:(?:black|white) \([XO#@]\)|[bw] stones|(?:black|white)\(\d+\):|[a-z][a-z -]{2,20}:)",
    re.I,
)
_TO_MOVE = re.compile(r"next player: *(black|white)|(black|white)(?: \(.\))? to move", re.I)
_LAST_MOVES = re.compile(r"(?<=[XO.])[123](?![0-9])")  # KataGo numbers the last three

_SENSEIS_TITLE = re.compile(r"([BW]?)c?[0-9]*(?:m[0-9]+)?(?:\s+(.*))?")
_SENSEIS_SIGNS = dict.fromkeys("XB#YZ", "X") | dict.fromkeys("OW@QP", "O")  # most with a mark


def tidied(text: str) -> str:
    """The text without what stands around its board. Whose turn it is becomes our own line."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)  # also turns … into three dots
    text = re.sub(r"(?i)\[/?(?:go|code)\]", "", text)  # a forum's tags
    text = text.translate(_AS_A_GRID if re.search("[┼╋]", text) else _AS_A_FRAME)
    lines = [re.sub(r"^\s*(?:>\s*|=[0-9]* )+", "", line) for line in text.splitlines()]
    lines = [line for line in lines if line.strip() and not _WRAPPING.fullmatch(line)]
    if len(lines) > 2 and lines[0].strip() == lines[-1].strip() == "~~~":
        if len("".join(lines[1].split())) != 3:  # a fence, and no row of holes
            lines = lines[1:-1]
    if any(line.lstrip().startswith("$$") for line in lines):
        return _from_senseis_library(lines)
    turn = _TO_MOVE.search(text)
    lines = [_without_status(line) for line in lines]
    marks = _LAST_MOVES.findall("\n".join(lines))
    rows = [line.rstrip() for line in lines if re.match(r"\s*[0-9]+ [XO.]", line)]
    looks_marked = len(marks) == len(set(marks)) and not all(row[-1].isdigit() for row in rows)
    if looks_marked or "MoveNum" in text:
        lines = [_LAST_MOVES.sub(" ", line) for line in lines]
    return "\n".join([*lines, f"{turn[1] or turn[2]} to play"] if turn else lines)


def _without_status(line: str) -> str:
    """Engines write counts and times around the board, and GNU Go beside it."""
    if re.match(r"\s*(hex|wrap|marked|lines)\b", line, re.I):
        return line
    if re.fullmatch(r"\s*(black|white) to move\.?\s*", line, re.I):
        return ""
    gaps = [0, *(gap.end() for gap in re.finditer(r"^\s+|\s\s+", line[:400]))]
    return line[: next((gap for gap in gaps if _STATUS.match(line, gap)), None)]


def _from_senseis_library(lines: list[str]) -> str:
    """Marks and letters are dropped. A numbered move is a stone, as it is drawn there."""
    lines = [line.strip()[2:] for line in lines if line.lstrip().startswith("$$")]
    first = ""
    words = lines[0].split()
    is_prose = any(len(word) > 1 and word.strip(".,XO|+-") not in ("", "10") for word in words)
    if (title := _SENSEIS_TITLE.fullmatch(lines[0])) and (
        not lines[0].startswith(" ") or is_prose or (len(words) == 1 and words[0].isalnum())
    ):
        first = title[1]
        del lines[0]
    movers = "OX" if first == "W" else "XO"
    rows, played = [], 0
    for line in lines:
        if re.fullmatch(r"[-+|%\s]*", line) or line.lstrip().startswith(("[", "{")):
            continue  # an edge, a link or an arrow
        rows.append("")
        for sign in re.findall(r"10|[^\s|%_+-]", line):
            if sign in "1234567890" or sign == "10":
                number = int(sign) or 10
                played, sign = max(played, number), movers[(number - 1) % 2]
            elif sign in "CSTM*" or "a" <= sign <= "z":
                sign = "."
            rows[-1] += _SENSEIS_SIGNS.get(sign, sign)
    return "\n".join([*rows, f"{movers[played % 2]} to play"] if first or played else rows)


def without_frame(lines: list[str]) -> list[str]:
    """Each line's signs. A line of dashes is a frame, unless dashes are the empty points."""
    signs = [re.sub(r"[\s|]", "", line) for line in lines]
    signs = [re.sub(r"[()\[\]]", "", line) for line in signs]  # around the last move
    rules = [bool(re.fullmatch(r"[-+_]*-[-+_]*", line)) for line in signs]
    pairs = list(zip(lines, signs, rules, strict=True))
    rows = [row for _, row, is_rule in pairs if row and not is_rule]
    has_sides = any("|" in line for line, _, is_rule in pairs if not is_rule)
    with_dashes = not rows or any("-" in row for row in rows)
    if not with_dashes and (has_sides or re.search("[.+,·0-9]", "".join(rows))):
        return rows
    is_numbered = any(row[0].isdigit() and not row.isdigit() for row in rows)

    def is_a_row(line: str, row: str) -> bool:
        if row[0] == row[-1] == "+" or (has_sides and "|" not in line) or is_numbered:
            return False
        is_spaced = "--" not in line
        fits = not rows or len(row) in map(len, rows)
        return (is_spaced or fits) if with_dashes else (is_spaced and fits and len(row) > 1)

    return [row for line, row, is_rule in pairs if row and (not is_rule or is_a_row(line, row))]


def with_our_pieces(rows: list[str]) -> list[str]:
    """B and W, or # or @ beside O. Two ways of writing one side could mean anything."""
    text = "".join(rows)
    for others, ours, partners in (("B", "X", "W"), ("W", "O", "B"), ("#@", "X", "O")):
        for sign in set(others) & set(text):
            if rivals := sorted(set(text) & set("XOKQBW#@") - {sign, partners}):
                raise ValueError(
                    f"The diagram has both {sign!r} and {rivals[0]!r}, so it is not clear what "
                    f"{sign!r} stands for. Write X for one side, O for the other, and ~ for a hole."
                )
            rows = [row.replace(sign, ours) for row in rows]
    return rows
