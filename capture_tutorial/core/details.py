"""What a file said about a game that its states do not hold, so that saving it again loses none."""

from dataclasses import dataclass, field

from .board import Board
from .grid import Point
from .players import Player


@dataclass
class Details:
    """A place in the game is given as a move's number and the board after it."""

    properties: dict[str, str] = field(default_factory=dict)  # by their names in SGF
    end: tuple[int, Board] | None = None  # of the main line, which is where its result holds
    resigned: Player | None = None  # at the end
    dead: dict[Board, frozenset[Point]] = field(default_factory=dict)
