"""Go's bans, and what else is particular to Go."""

from ..core.board import Board
from ..core.game import Game
from ..core.grid import DIAGONAL
from ..core.internals.quick import screened_by
from ..core.move import IllegalMove
from ..core.players import Player, opponent
from ..core.region import Region
from ..core.state import State
from . import screens
from .bans import last_step
from .captures import self_smothered, smothered  # noqa: F401 (stored pickles find both here)


@screened_by(screens.no_suicide)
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


@screened_by(screens.ko)
def ko(after: State) -> IllegalMove | None:
    """A capture may not bring back the board from before the opponent's last move."""
    if not after.taken:
        return None
    before, move = last_step(after)
    if before.previous and after.board == before.previous.board != before.board:
        message = f"{move} would retake the ko at once. Play elsewhere first."
        return IllegalMove(message, "ko", after.taken | move.path)
    return None


@screened_by(screens.superko)
def positional_superko(after: State) -> IllegalMove | None:
    """A move may not bring back any earlier board."""
    return ko(after) or _repeat(after, None)


@screened_by(screens.superko)
def situational_superko(after: State) -> IllegalMove | None:
    """A move may not bring back an earlier board with the same player to move."""
    return ko(after) or _repeat(after, after.to_play)


def _repeat(after: State, to_play: Player | None) -> IllegalMove | None:
    before, move = last_step(after)
    if before.times_seen(after.board, to_play):
        message = f"{move} would repeat an earlier position, which superko forbids. Play elsewhere."
        return IllegalMove(message, "superko", after.taken | move.path)
    return None


def unlike_go(game: Game) -> str:
    """Why the game is not played as Go is, or "" if it is: by placing stones, or passing."""
    if game.moves or game.lifts:
        return "its pieces move"
    if any(capture.converts for capture in game.captures):
        return "its pieces change sides"
    if game.has_choices or game.in_hand is not None:
        return "a capture is chosen, or pieces start in hand"
    if game.extra_turns:
        return "a player may move twice running"
    if game.passing != "always":
        return "it does not always allow a pass"
    return ""


def own_eyes(board: Board, player: Player) -> Region:
    """The empty points walled in by the player's stones, which a bot should not fill.

    A point is left out if the enemy holds two of its diagonals, or one on the edge:
    the wall can be cut there, and filling may be the only way to join it.
    """
    eyes = board.empty - (board.points - board.pieces(player)).neighbours()
    if not eyes or board.tiling == "hex" or board.grid.layout.links:  # no diagonal to cut at
        return eyes
    inner, once, twice = board.points, board.region(), board.region()
    for direction in DIAGONAL:
        cut = board.pieces(opponent(player)).shift(direction)
        once, twice = once | cut, twice | (once & cut)
        inner &= board.points.shift(direction)
    return eyes - twice - (once - inner)
