"""The positions a game has been through, for the rules about repetition."""

from collections.abc import Iterable

from ..board import Board
from ..players import PLAYERS, Player
from ..region import Region


class History:
    """Counts boards by who was to play, filed by their number of pieces."""

    def __init__(self, nowhere: Region) -> None:
        self.ever_held = dict.fromkeys(PLAYERS, nowhere)
        self._by_size: dict[int, dict[Board, tuple[int, int]]] = {}

    def add(self, board: Board, to_play: Player) -> None:
        for player in PLAYERS:
            self.ever_held[player] |= board.pieces(player)
        boards = self._by_size.setdefault(len(board.pieces()), {})
        x, o = boards.get(board, (0, 0))
        boards[board] = (x + 1, o) if to_play == "X" else (x, o + 1)

    def count(self, board: Board, to_play: Player | None) -> int:
        x, o = self._by_size.get(len(board.pieces()), {}).get(board, (0, 0))
        return x + o if to_play is None else x if to_play == "X" else o

    def boards_with(self, pieces: int) -> Iterable[Board]:
        return self._by_size.get(pieces, ())
