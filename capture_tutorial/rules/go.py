"""Go's captures and bans."""

from ..core.board import Board, opponent
from ..core.game import State
from ..core.grid import DIAGONAL, Region
from ..core.move import IllegalMove, Move
from .bans import last_step
from .moves import enemies_of


def smothered(board: Board, move: Move) -> Region:
    """The enemy chains that this move left without a liberty."""
    return enemies_of(board, move.end).sealed(board.neighbours(move.end), board.empty)


def self_smothered(board: Board, move: Move) -> Region:
    """The mover's own chain, if it has no liberty."""
    friends = board.pieces(board.owner(move.end))
    return friends.sealed(move.end, board.empty)


def no_suicide(after: State) -> IllegalMove | None:
    """A move may not leave its own chain without a liberty, once its captures are gone."""
    _, move = last_step(after)
    if chain := self_smothered(after.board, move):
        what = "stone" if len(chain) == 1 else "chain"
        message = (
            f"{move} would leave your own {what} with no liberty (no empty point next to it), "
            "and captures nothing. That is suicide. Play elsewhere."
        )
        return IllegalMove(message, "suicide", chain)
    return None


def ko(after: State) -> IllegalMove | None:
    """A capture may not bring back the board from before the opponent's last move."""
    if not after.taken:
        return None
    before, move = last_step(after)
    if before.previous and after.board == before.previous.board != before.board:
        message = f"{move} would retake the ko at once. Play elsewhere first."
        return IllegalMove(message, "ko", after.taken | move.path)
    return None


def positional_superko(after: State) -> IllegalMove | None:
    """A move may not bring back any earlier board."""
    return ko(after) or _repeat(after, None)


def situational_superko(after: State) -> IllegalMove | None:
    """A move may not bring back an earlier board with the same player to move."""
    return ko(after) or _repeat(after, after.to_play)


def _repeat(after: State, to_play: str | None) -> IllegalMove | None:
    before, move = last_step(after)
    if before.times_seen(after.board, to_play):
        message = f"{move} would repeat an earlier position, which superko forbids. Play elsewhere."
        return IllegalMove(message, "superko", after.taken | move.path)
    return None


def own_eyes(board: Board, player: str) -> Region:
    """The empty points walled in by the player's stones, which a bot should not fill.

    A point is left out if the enemy holds two of its diagonals, or one on the edge:
    the wall can be cut there, and filling may be the only way to join it.
    """
    holes = board.empty - (board.points - board.pieces(player)).neighbours()
    if not holes:
        return holes
    inner, once, twice = board.points, board.region(), board.region()
    for direction in DIAGONAL:
        cut = board.pieces(opponent(player)).shift(direction)
        once, twice = once | cut, twice | (once & cut)
        inner &= board.points.shift(direction)
    return holes - twice - (once - inner)
