"""Apply a game's rules: list the legal moves, play one, and find the result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from . import messages
from .contract import Result, Rule, as_region, as_result, as_routes
from .grid import Point
from .internals.cache import open_moves
from .internals.lookahead import ask
from .move import IllegalMove, Move, MovesByPath, move_along
from .notation import MoveLike, placements_in, read_as_a_choice, read_move
from .outcome import landed, with_each_choice
from .players import opponent
from .region import Region
from .state import State, edited

if TYPE_CHECKING:
    from .game import Game


class Referee:
    """One game's referee. Those in `shortcuts` override its methods, to answer sooner."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def read(self, state: State, written: MoveLike) -> Move:
        """An x may stand before a choice, or before the end of a jump. What is offered decides."""
        move = read_move(state._board._grid, written)
        if self.game.has_choices and (chosen := read_as_a_choice(move.grid, written)):
            moves = list(offered(state))
            paths = {each.plain for each in moves}
            if chosen in moves or (chosen.plain in paths and move not in paths):
                return chosen
        return move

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
        return settled(after)

    def advance(self, state: State, move: Move) -> State:
        """The outcome of a move that is known to be legal."""
        return settled(outcome(state, move))

    def board_moves(self, state: State) -> Iterable[Move]:
        """The legal moves, without the pass."""
        if not self.game.bans:
            return offered(state)
        return (move for move in offered(state) if not objection(outcome(state, move)))

    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves, with the pass last."""
        passing = self.game.passing
        if passing == "never" or (passing == "to stop" and not state.is_mid_turn):
            return self.board_moves(state)
        moves = tuple(self.board_moves(state))
        if passing == "when stuck" and moves:
            return moves
        a_pass = move_along(state.board.grid, ())
        if passing != "when stuck" or any(self.board_moves(outcome(state, a_pass))):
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
            loser = opponent(state.to_play) if has_taken_all(state) else state.to_play
            lacks = "legal move" if state.board.pieces(loser) else "piece left"
            return Result(opponent(loser), f"{messages.has(state.board, loser)} no {lacks}")
        if game.repetitions and state.previous and not (game.in_hand and state.may_place):
            if state.previous.times_seen(state.board, state.to_play) + 1 >= game.repetitions:
                return Result(None, f"the same position came up {game.repetitions} times")
        return None


def outcome(state: State, move: Move) -> State:
    """What the move would lead to, legal or not. An extra turn leaves the same player to move."""
    after, game = landed(state, move), state._game
    if game.extra_turns and move.path and any(ask(rule, after) for rule in game.extra_turns):
        return edited(after, to_play=state.to_play)
    return after


def settled(after: State) -> State:
    """Where a turn may stop at will, it stops by itself once no move is left in it.

    That takes a look at the next moves, so it is done only for a move that is played.
    """
    if after.may_stop and all(move.is_pass for move in open_moves(after)):
        return edited(after, to_play=opponent(after.to_play))
    return after


def has_taken_all(state: State) -> bool:
    """Whether the mover has an extra turn, after capturing the opponent's last piece."""
    others = state.board.pieces(opponent(state.to_play))
    return state.is_mid_turn and bool(state.taken) and not others


def objection(after: State, bans: Iterable[Rule] = ()) -> IllegalMove | None:
    """What the first ban to refuse this outcome says: of these, or else of all the game's."""
    for ban in bans or after.game.bans:
        if answer := ask(ban, after):
            return messages.banned(ban, answer, after)
    return None


def offered(state: State) -> Iterator[Move]:
    """The moves that the rules offer, before any ban."""
    if state.may_place:
        yield from _with_choices(state, placements_in(open_points(state)))
    if state.may_move:
        for start in state.board.pieces(state.to_play):
            yield from offered_from(state, start)


def offered_from(state: State, start: Point) -> Iterable[Move]:
    return _with_choices(state, _routes_from(state, start))


def _routes_from(state: State, start: Point) -> list[Move]:
    board, routes = state._board, []
    for rule in state._game.moves:
        routes += as_routes(rule, board, rule(board, start))
    if not routes:
        return []
    moves = board._grid.tables[MovesByPath]
    return [moves[(start, *route)] for route in dict.fromkeys(routes)]


def _with_choices(state: State, moves: Iterable[Move]) -> Iterable[Move]:
    if not state._game.has_choices:
        return moves
    return [each for move in moves for each in with_each_choice(state, move)]


def open_points(state: State) -> Region:
    """Where the rules offer to put a new piece."""
    board, bits = state._board, 0
    if state.may_place:
        for rule in state._game.placements:
            bits |= as_region("placements", rule, board, rule(board, state._to_play))._bits
    return Region(board._grid, bits)


def _must_be_offered(state: State, move: Move) -> None:
    if move.start is None:
        if move.end not in open_points(state):
            raise messages.cannot_place(state, move)
    elif state.board.owner(move.start) != state.to_play or not state.may_move:
        raise messages.cannot_lift(state, move.start)
    elif move.plain not in _routes_from(state, move.start):
        others = offered_from(state, move.start)
        legal = [other for other in others if not objection(outcome(state, other))]
        raise messages.cannot_reach(state, move, legal)


def judge(state: State, move: MoveLike) -> State:
    """`State.play` for searches and records: it logs nothing, and plays on after the end."""
    referee = state.game.referee
    return referee.judge(state, referee.read(state, move))


def advance(state: State, move: Move) -> State:
    """The outcome of one of the state's legal moves."""
    return state.game.referee.advance(state, move)
