"""Apply a game's rules: list the legal moves, play one, and find the result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from . import messages
from .contract import Result, Rule, as_moves, as_region, as_result
from .grid import Point
from .internals.cache import open_moves, result_of
from .internals.lookahead import ask
from .move import IllegalMove, Move, move_along
from .notation import MoveLike, placements_in, read_as_a_choice, read_move
from .outcome import landings, outcome
from .players import opponent
from .region import Region
from .state import State, with_turn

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
            paths = set(paths_offered(state))
            if chosen.plain in paths and (move not in paths or chosen in offered(state)):
                return chosen
        return move

    def play(self, state: State, move: Move) -> State:
        if result_of(state):
            raise IllegalMove(f"The game is over. {messages.status(state)}", "game_over")
        return self.judge(state, move)

    def judge(self, state: State, move: Move) -> State:
        """The rules must offer the move, and no ban may object to its outcome."""
        if move.is_pass:
            if state.passing != "always" and move not in open_moves(state):
                raise messages.no_pass(state)
            return outcome(state, move)
        _must_be_offered(state, move)
        after = outcome(state, move)
        if refusal := objection(after):
            raise refusal
        return stopped_if_stuck(after)

    def advance(self, state: State, move: Move) -> State:
        """The outcome of a move that is known to be legal."""
        return stopped_if_stuck(outcome(state, move))

    def board_moves(self, state: State) -> Iterable[Move]:
        """The legal moves, without the pass."""
        if not self.game.bans:
            return offered(state)
        return (move for move in offered(state) if not objection(outcome(state, move)))

    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves, with the pass last."""
        passing = state.passing
        if passing == "never" or (passing == "to stop" and not state.is_mid_turn):
            return self.board_moves(state)
        if passing == "when stuck" and (moves := tuple(self.board_moves(state))):
            return moves
        a_pass = move_along(state._board._grid, ())
        if passing != "when stuck":
            return chain(self.board_moves(state), [a_pass])
        return [a_pass] if any(self.board_moves(outcome(state, a_pass))) else []

    def can_move(self, state: State) -> bool:
        return any(self.board_moves(state)) or bool(open_moves(state))  # one move is enough

    def decide(self, state: State) -> Result | None:
        """How the game has ended, or None if it goes on."""
        game = self.game
        for ending in game.endings:
            if value := ending(state):
                return as_result(ending, value)
        if state.passing != "always" and not self.can_move(state):
            return _result_with_no_move(state)
        if game.repetitions and state.previous and _times_before(state) + 1 >= game.repetitions:
            return Result(None, f"the same position came up {game.repetitions} times")
        return None


def stopped_if_stuck(after: State) -> State:
    """Where a turn may stop at will, it stops by itself once no move is left in it.

    That takes a look at the next moves, so it is done only for a move that is played.
    """
    if after.may_stop and all(move.is_pass for move in open_moves(after)):
        return with_turn(after, opponent(after.to_play))
    return after


def _result_with_no_move(state: State) -> Result:
    """The side to play loses, unless it has just taken the last enemy."""
    if state.passing == "when stuck":
        return Result(None, "neither side can move")
    board, other = state.board, opponent(state.to_play)
    has_taken_all = state.is_mid_turn and state.taken and not board.pieces(other)
    loser = other if has_taken_all else state.to_play
    lacks = "legal move" if board.pieces(loser) or state.in_hand[loser] else "piece left"
    return Result(opponent(loser), f"{messages.has(board, loser)} no {lacks}")


def _times_before(state: State) -> int:
    """How often the game has had this board, with this mover and these hands."""
    earlier = state.previous
    count = earlier.times_seen(state.board, state.to_play) if earlier else 0
    if not count or state.game.in_hand is None:
        return count
    count = 0
    while earlier and earlier.in_hand == state.in_hand:  # a hand never grows again
        count += (earlier.board, earlier.to_play) == (state.board, state.to_play)
        earlier = earlier.previous
    return count


def objection(after: State, bans: Iterable[Rule] = ()) -> IllegalMove | None:
    """What the first ban to refuse this outcome says: of these, or else of all the game's."""
    for ban in bans or after.game.bans:
        if answer := ask(ban, after):
            return messages.banned(ban, answer, after)
    return None


def offered(state: State) -> Iterable[Move]:
    """The moves that the rules offer, before any ban. They are worked out as they are wanted."""
    return with_choices(state, paths_offered(state))


def with_choices(state: State, moves: Iterable[Move]) -> Iterable[Move]:
    """Each of these moves, once for every way in which it can capture."""
    if not state.game.has_choices:
        return moves
    return (way.move for move in moves for way in landings(state, move))


def paths_offered(state: State) -> Iterator[Move]:
    """The same moves as `offered`, with no choice made."""
    if state.may_place or state.game.lifts:
        yield from placements_in(open_points(state) | liftable(state))
    if state.may_move:
        for start in state.board.pieces(state.to_play):
            yield from paths_from(state, start)


def paths_from(state: State, start: Point) -> list[Move]:
    board, moves = state._board, []
    for rule in state._game.moves:
        moves += as_moves(rule, board, start, rule(board, start))
    return [*dict.fromkeys(moves)] if len(moves) > 1 else moves  # two rules may offer one move


def open_points(state: State) -> Region:
    """Where the rules offer to put a new piece."""
    board, points = state._board, state._board._grid.nowhere
    for rule in state._game.placements if state.may_place else ():
        points |= as_region("placements", rule, board, rule(board, state._to_play))
    return points


def liftable(state: State) -> Region:
    """The mover's pieces that the rules offer to take off the board."""
    board, points = state.board, state.board.region()
    for rule in state.game.lifts:
        points |= as_region("lifts", rule, board, rule(board, state.to_play))
    return points & board.pieces(state.to_play)


def _must_be_offered(state: State, move: Move) -> None:
    if move.start is None:
        if move.end not in open_points(state) and move.end not in liftable(state):
            raise messages.cannot_place(state, move, liftable(state))
    elif state.board.owner(move.start) != state.to_play or not state.may_move:
        raise messages.cannot_start(state, move.start)
    elif move.plain not in (paths := paths_from(state, move.start)):
        others = with_choices(state, paths)
        legal = [other for other in others if not objection(outcome(state, other))]
        raise messages.cannot_reach(state, move, legal)


def judge(state: State, move: MoveLike) -> State:
    """`State.play` for searches and records: it logs nothing, and plays on after the end."""
    referee = state.game.referee
    return referee.judge(state, referee.read(state, move))


def advance(state: State, move: Move) -> State:
    """The outcome of one of the state's legal moves."""
    return state.game.referee.advance(state, move)
