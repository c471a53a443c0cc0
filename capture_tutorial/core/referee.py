"""Apply a game's rules: list the legal moves, play one, and find the result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from . import messages
from .board import Board
from .contract import Result, as_board, as_region, as_result, as_routes
from .grid import Point
from .internals.cache import open_moves
from .internals.lookahead import ask
from .move import IllegalMove, Move, MovesByPath, move_along
from .notation import MoveLike, placements_in, read_move
from .players import opponent
from .region import Region
from .state import State

if TYPE_CHECKING:
    from .game import Game


class Referee:
    """One game's referee. Those in `shortcuts` override its methods, to answer sooner."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def play(self, state: State, move: Move) -> State:
        if state.is_over:
            raise IllegalMove(f"The game is over. {messages.status(state)}", "game_over")
        return self.judge(state, move)

    def judge(self, state: State, move: Move) -> State:
        """The rules must offer the move, and no ban may object to its outcome."""
        if move.is_pass:
            if self.game.passing != "always" and move not in open_moves(state):
                raise messages.no_pass(state)
            return outcome(state, move)
        _must_be_offered(state, move)
        after = outcome(state, move)
        if refusal := objection(after):
            raise refusal
        return after

    def advance(self, state: State, move: Move) -> State:
        """The outcome of a move that is known to be legal."""
        return outcome(state, move)

    def board_moves(self, state: State) -> Iterable[Move]:
        """The legal moves, without the pass."""
        if not self.game.bans:
            return offered(state)
        return (move for move in offered(state) if not objection(outcome(state, move)))

    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves, with the pass last."""
        passing = self.game.passing
        if passing == "never":
            return self.board_moves(state)
        moves = tuple(self.board_moves(state))
        if passing == "when stuck" and moves:
            return moves
        a_pass = move_along(state.board.grid, ())
        if passing == "always" or any(self.board_moves(outcome(state, a_pass))):
            return (*moves, a_pass)
        return ()

    def can_move(self, state: State) -> bool:
        return any(self.board_moves(state)) or bool(open_moves(state))  # one move is enough

    def decide(self, state: State) -> Result | None:
        """How the game has ended, or None if it goes on."""
        game = self.game
        for ending in game.endings:
            if value := ending(state):
                return as_result(ending, value)
        if game.passing != "always" and not self.can_move(state):
            if game.passing == "when stuck":
                return Result(None, "neither side can move")
            lacks = "legal move" if state.board.pieces(state.to_play) else "piece left"
            loser = messages.side(state.board, state.to_play)
            return Result(opponent(state.to_play), f"{loser} has no {lacks}")
        if game.repetitions and state.previous:
            if state.previous.times_seen(state.board, state.to_play) + 1 >= game.repetitions:
                return Result(None, f"the same position came up {game.repetitions} times")
        return None


def outcome(state: State, move: Move) -> State:
    """What the move would lead to, legal or not: it lands, captures, and has its effects."""
    game, board, player = state.game, state.board, state.to_play
    taken, tally = board.region(), state.tally
    if move.is_pass:
        return State(game, board, opponent(player), state, move, taken, tally)

    piece = board[move.start] if move.start else player
    if move.start:
        board = board.put(move.start, None)
    if board.owner(move.end):  # landing on a piece captures it
        taken, tally = move.landing, _credited(tally, board, move.landing)
    board = board.put(move.landing, piece)

    for capture in game.captures:
        found = as_region("captures", capture.find, board, capture.find(board, move))
        if found:
            found &= board.pieces(opponent(player)) if capture.converts else board.pieces()
            taken, tally = taken | found, _credited(tally, board, found)
            board = board.put(found, player if capture.converts else None)

    for effect in game.effects:
        board = as_board(effect, board, effect(board, move))
    after = State(game, board, opponent(player), state, move, taken, tally)
    for rule in game.extra_turns:
        if ask(rule, after):
            return State(game, board, player, state, move, taken, tally)
    return after


def _credited(tally: tuple[int, int], board: Board, taken: Region) -> tuple[int, int]:
    """Each piece taken counts for its owner's opponent, whoever moved."""
    by_x, by_o = tally
    return by_x + len(taken & board.pieces("O")), by_o + len(taken & board.pieces("X"))


def objection(after: State) -> IllegalMove | None:
    """What the first ban to refuse this outcome says."""
    for ban in after.game.bans:
        if answer := ask(ban, after):
            return messages.banned(ban, answer, after)
    return None


def offered(state: State) -> Iterator[Move]:
    """The moves that the rules offer, before any ban."""
    if state.game.placements:
        yield from placements_in(open_points(state))
    if state.game.moves:
        for start in state.board.pieces(state.to_play):
            yield from offered_from(state, start)


def offered_from(state: State, start: Point) -> list[Move]:
    board, routes = state.board, []
    for rule in state.game.moves:
        routes += as_routes(rule, board, rule(board, start))
    moves = board.grid.tables[MovesByPath]
    return [moves[(start, *route)] for route in dict.fromkeys(routes)]


def open_points(state: State) -> Region:
    """Where the rules offer to put a new piece."""
    board, points = state.board, state.board.region()
    for rule in state.game.placements:
        points |= as_region("placements", rule, board, rule(board, state.to_play))
    return points


def _must_be_offered(state: State, move: Move) -> None:
    if move.start is None:
        if move.end not in open_points(state):
            raise messages.cannot_place(state, move)
    elif state.board.owner(move.start) != state.to_play or not state.game.moves:
        raise messages.cannot_lift(state, move.start)
    elif move not in (others := offered_from(state, move.start)):
        legal = [other for other in others if not objection(outcome(state, other))]
        raise messages.cannot_reach(state, move, legal)


def judge(state: State, move: MoveLike) -> State:
    """`State.play` for searches and records: it logs nothing, and plays on after the end."""
    return state.game.referee.judge(state, read_move(state.board.grid, move))


def advance(state: State, move: Move) -> State:
    """The outcome of one of the state's legal moves."""
    return state.game.referee.advance(state, move)
