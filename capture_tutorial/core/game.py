"""A game is a few plain functions."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, get_args

from .arguments import require_true_or_false
from .board import Board
from .contract import LISTED, Capture, Passing, Rule, checked, name_of
from .details import Details
from .internals.quick import QuickReferee
from .players import Look, Player, Sides, opponent
from .position import NO_HANDS, Hands, Position, hands_from
from .referee import Referee
from .score import Scoring
from .state import State

# A shortcut would go on playing the old rules if anything else were changed.
_SAFE_FOR_A_SHORTCUT = {"name", "board", "look", "sides", "endings", "scoring", "avoid"}
_SAFE_FOR_A_SHORTCUT |= {"passing", "repetitions"}


class Recipe(NamedTuple):
    """The call that makes a ready-made game: a function of `games`, and its arguments."""

    maker: str
    options: Mapping[str, Any]

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"games.{self.maker}({arguments})"


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """The rules of a game. `contract.SHAPES` says what each kind of rule takes and returns.

    A move lands, then captures, then has its effects; the bans judge the outcome.
    Landing on a piece captures it. If no ending says otherwise, a side with no move loses.
    """

    name: str
    board: Board | str  # the start position
    moves: Sequence[Rule] = ()
    captures: Sequence[Capture] = ()
    bans: Sequence[Rule] = ()
    endings: Sequence[Rule] = ()
    _: KW_ONLY
    placements: Sequence[Rule] = ()
    effects: Sequence[Rule] = ()
    passing: Passing | Rule = "never"
    repetitions: int | None = 3  # the game is drawn when a position comes up this often
    look: Look | None = None  # None takes the start board's
    avoid: Sequence[Rule] = ()
    scoring: Scoring | None = None
    extra_turns: Sequence[Rule] = ()
    in_hand: int | Hands | None = None  # the pieces that each side has to place. None sets no limit
    place_first: bool = True  # whether a side has to empty its hand before it moves
    lifts: Sequence[Rule] = ()
    sides: Sides | None = None  # what X and O are called
    referee: Referee = field(init=False)
    recipe: Recipe | None = field(init=False, default=None)  # None unless it is ready-made

    def __post_init__(self) -> None:
        fields = vars(self)  # the one way to write to a frozen dataclass
        for kind in LISTED:
            fields[kind] = checked(kind, fields[kind])
        if not (self.moves or self.placements or self.lifts):
            raise ValueError("Nobody could move in this game. Give it moves or placements.")
        if callable(self.passing):
            checked("passing", self.passing)
        elif self.passing not in get_args(Passing):
            raise ValueError(
                f"passing is one of {get_args(Passing)}, or a function of the state that returns "
                f"one; not {self.passing!r}."
            )
        require_true_or_false(place_first=self.place_first)
        if self.in_hand is not None:
            hands_from(self.in_hand)
            if not self.placements:
                raise ValueError("Pieces in hand need a rule, such as placements=[rules.anywhere].")
        if self.sides is not None:
            if not isinstance(self.sides, tuple | list) or len(set(self.sides)) != 2:
                raise ValueError('sides is a pair of names, such as ("Attackers", "Defenders").')
            fields.update(sides=tuple(map(str, self.sides)))
        board = self._with_look(self.board)
        fields.update(board=board, look=board.look, referee=QuickReferee(self))

    def _with_look(self, board: Board | str) -> Board:
        board = board if isinstance(board, Board) else Board.from_text(board)
        return board.with_look(self.look or board.look, self.sides)

    def _on_its_lines(self, board: Board | str) -> Board | str:
        """A diagram of the same size as a board with lines of its own need not repeat the lines."""
        own = self.board
        if isinstance(board, str) and isinstance(own, Board) and own.grid.layout.links:
            return own.arranged_as(Board.from_text(board))
        return board

    @cached_property
    def has_choices(self) -> bool:
        return any(capture.chooses for capture in self.captures)

    @property
    def hands(self) -> Hands:
        """What X and O start with."""
        return NO_HANDS if self.in_hand is None else hands_from(self.in_hand)

    @cached_property
    def details(self) -> Details:
        """Filled in for a game that is read from a file. A variant starts with none."""
        return Details()

    def start(
        self,
        board: Board | str | None = None,
        to_play: Player = "X",
        in_hand: int | Hands | None = None,
    ) -> State:
        """The first state: on the game's own board, or on any board or diagram."""
        board = self._with_look(self.board if board is None else self._on_its_lines(board))
        opponent(to_play)  # refuses anything but "X" and "O"
        hands = self.hands if in_hand is None else hands_from(in_hand)
        if self.in_hand is None and hands != NO_HANDS:
            raise ValueError(f"{self.name} has no pieces in hand. Give the Game an in_hand first.")
        return State(self, Position(board, to_play, hands), None, None, board.region(), (0, 0))

    def variant(self, **changes: Any) -> Game:
        """A copy with some rules changed: `games.hop().variant(bans=[must_capture])`."""
        board = changes.get("board")
        if isinstance(board, Board) and board.look != "cells":  # a plain board takes the game's
            changes.setdefault("look", board.look)
        if board is not None:
            changes["board"] = self._on_its_lines(board)
        game = replace(self, **changes)
        if changes.keys() <= {"board", "look"}:
            vars(game).update(recipe=self.recipe)
        if changes.keys() <= _SAFE_FOR_A_SHORTCUT:
            return game.refereed_by(type(self.referee))
        return game

    def refereed_by(self, shortcut: type[Referee]) -> Game:
        """The same game, with a referee that knows a faster way to its answers."""
        game = copy.copy(self)
        vars(game).update(referee=shortcut(game))
        return game

    def __repr__(self) -> str:
        return f"<Game: {self.name}>"


def start_of(game: Game | State, example: str) -> State:
    """Where a tool begins that takes a game or a state. `example` is a right call of that tool."""
    if isinstance(game, Game):
        return game.start()
    if isinstance(game, State):
        return game
    tool = example.partition("(")[0]
    hint = f" Call it first: {name_of(game)}()." if callable(game) else ""
    raise TypeError(f"{tool} takes a game or a state, as in {example}.{hint}")
