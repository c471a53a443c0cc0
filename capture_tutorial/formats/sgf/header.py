"""What a record says of its game as a whole: the board, komi, handicap, players and rules."""

import re
import unicodedata

from ...core.board import Board
from ...core.grid import MAX_SIZE
from ...core.players import Player
from ..handicap import handicap_points
from .syntax import Node, Property, SgfError, place

INFO = {"black": "PB", "white": "PW", "result": "RE", "name": "GN", "event": "EV", "date": "DT"}
INFO |= {"handicap": "HA", "rules": "RU"}
# What a record that is saved again keeps.
_KEPT = {*INFO.values(), *"AN BR BT CP GC ON OT PC RO SO TM US WR WT".split()}
APPLICATION = "capture-tutorial"
_KOMI = re.compile(
    r"(?P<sign>[-+]?) *(?P<whole>[0-9]{1,6}(?:[.,][0-9]*)?|\.[0-9]+)??[ 又]*"
    r"(?:(?P<over>[13])/(?P<under>[24]))? *"
    r"(?P<unit>[目子집점点點]|moku|points?|pts?\.?)? *(?P<half>[半반]目?)?"
)
_FOXES = (275, 325, 375, 550, 650, 750)  # these mean nothing else, whoever wrote them
_TERRITORY = re.compile(r"jap|jp|kor|日本|韩|韓|일본|한국|territory", re.IGNORECASE)


def fault(text: str, found: Property, what: str) -> SgfError:
    written = repr(found.raw[:30])[1:-1]  # control characters must not reach a terminal
    return SgfError(f"At {place(text, found.offset)}, {found.name}{written} {what}.")


def how_it_counts(rules: str) -> str:
    """What to tell someone who sees our count of a game under these rules."""
    if not _TERRITORY.search(rules):
        return ""
    return (
        f"The record's rules ({rules[:30]}) count territory and prisoners. "
        "We count territory and stones, so our score can differ."
    )


class Header:
    """Each property is taken from the first node of the main line that gives it."""

    def __init__(self, root: Node, text: str) -> None:
        self._text = text
        self._found: dict[str, Property] = {}
        self._programs: set[str] = set()
        self._first_move: Property | None = None
        self._has_stones = False  # whether any are set up before the first move
        node: Node | None = root
        while node:
            for found in node.properties:
                self._note(found)
            self._first_move = self._first_move or node.move
            node = node.children[0] if node.children else None
        self.warnings: list[str] = []
        self.kept = {
            name: found.text if name == "GC" else found.line
            for name, found in self._found.items()
            if name in _KEPT
        }
        self.info = {key: self.kept[name] for key, name in INFO.items() if name in self.kept}

    def _note(self, found: Property) -> None:
        name = found.name
        if name in _KEPT or name == "KM" or (name in ("GM", "SZ", "PL") and not self._first_move):
            if name not in self._found or self._found[name].raw.strip() == "[]":
                self._found[name] = found
        elif name == "AP":
            self._programs.add(found.line.partition(":")[0].lower())
        elif name in ("AB", "AW") and not self._first_move:
            self._has_stones |= found.raw.strip() != "[]"

    def size(self) -> tuple[int, int]:
        """(rows, cols), once the record is known to be Go on a board that fits."""
        if (kind := self._found.get("GM")) and kind.text not in ("1", ""):
            raise fault(self._text, kind, "says that this is a record of another game than Go")
        if not (size := self._found.get("SZ")) or not size.text:
            return 19, 19
        found = re.fullmatch(r"([0-9]{1,9})\s*(?::\s*([0-9]{1,9}))?", next(size.values).strip())
        if not found:
            raise fault(self._text, size, "is not a board size")
        rows, cols = int(found[2] or found[1]), int(found[1])
        if not (1 <= rows <= MAX_SIZE and 1 <= cols <= MAX_SIZE):
            limits = f"is refused: boards run from 1×1 to {MAX_SIZE}×{MAX_SIZE}"
            raise fault(self._text, size, limits)
        return rows, cols

    def komi(self) -> float:
        """In points. Chinese rules may give it in stones, each worth two, and Fox in hundredths."""
        written = next(found.values).strip()[:40] if (found := self._found.get("KM")) else ""
        plain = re.sub("([¼½¾])", r" \1", written or "0")
        plain = unicodedata.normalize("NFKC", plain).replace("⁄", "/").replace("−", "-").lower()
        parts = _KOMI.fullmatch(plain.strip())
        if not parts or not (parts["whole"] or parts["over"] or parts["half"]):
            self.warnings.append(f"The komi {written[:20]!r} is not a number, and was taken as 0.")
            return 0.0
        komi = float((parts["whole"] or "0").replace(",", ".")) + (0.5 if parts["half"] else 0)
        komi += int(parts["over"]) / int(parts["under"]) if parts["over"] else 0
        sign, by_fox = -1 if parts["sign"] == "-" else 1, "foxwq" in self._programs
        if APPLICATION in self._programs:
            return sign * komi
        in_hundredths = komi % 25 == 0 if by_fox else komi in _FOXES
        komi /= 100 if in_hundredths else 1
        is_chinese = self.kept.get("RU", "").lower().startswith(("chin", "cn", "中"))
        if parts["unit"] == "子" or (komi % 0.5 == 0.25 and (in_hundredths or is_chinese)):
            komi *= 2
        if in_hundredths and not by_fox:
            self.warnings.append(f"The komi {written} was taken as {sign * komi:g}, as on Fox.")
        elif komi >= 100:
            self.warnings.append(f"The komi {written} is very large. It was taken as it stands.")
        return sign * komi

    def start(self, board: Board) -> tuple[Board, Player]:
        """Handicap stones that the record only counts, and who begins unless a node says so."""
        found = re.match("[0-9]{1,3}", self.kept.get("HA", ""))
        count, turn = int(found[0]) if found else 0, self._found.get("PL")
        first = self._first_move.name if self._first_move else turn and turn.text.upper()[:1]
        if count < 2 or first in ("B", "1"):  # Black may place the handicap move by move
            return board, "X"
        if not self._has_stones:
            points = handicap_points(board.rows, count) if board.rows == board.cols else []
            board = board.put(points, "X")
            done = "The standard ones were placed" if points else "This board has no standard ones"
            self.warnings.append(f"The record has a handicap of {count}, and no stones. {done}.")
        return board, "O"
