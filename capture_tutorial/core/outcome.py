"""What one move does: it lands, captures, has its effects, and ends the turn or goes on with it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from . import messages
from .board import Board
from .contract import Capture, as_board, as_groups, as_region
from .grid import Point
from .internals.bitboards import lands_on_a_piece, with_piece_on_its_end, with_pieces_taken
from .internals.cache import landings_known
from .internals.lookahead import ask
from .move import Move
from .players import Player, opponent
from .position import NO_HANDS, Position, less_one
from .region import Region
from .state import State


@dataclass(slots=True)
class Landing:
    """A move once it has landed and captured, before its effects."""

    move: Move
    board: Board
    taken: Region
    tally: tuple[int, int]
    chosen: Region  # the group that was the mover's choice, or the only one to choose


def outcome(state: State, move: Move) -> State:
    """What the move would lead to, legal or not."""
    game, board, mover, hands = state._game, state._board, state._to_play, state._hands
    if not move.path:
        position = Position(board, opponent(mover), hands)
        agreed = state.agreed._replace(resigned=None, result=None)  # the dead stay dead
        return State(game, position, state, move, board.region(), state.tally, agreed)

    landing = _landing_for(state, move)
    board, move = landing.board, landing.move
    for effect in game.effects:
        board = as_board(effect, board, effect(board, move))
    if hands != NO_HANDS and move.start is None and not is_a_lift(state, move):
        hands = less_one(hands, mover)

    position = Position(board, opponent(mover), hands)
    after = State(game, position, state, move, landing.taken, landing.tally)
    if game.extra_turns and any(ask(rule, after) for rule in game.extra_turns):
        position = Position(board, mover, hands, (*state.turn, move))
        after = State(game, position, state, move, landing.taken, landing.tally)
    return after


def landings(state: State, move: Move) -> list[Landing]:
    """The ways in which a move along this path can capture: one, unless the mover has a choice."""
    known = landings_known(state)
    if move not in known:
        known[move] = _landings(state, move)
    return known[move]


def is_a_lift(state: State, move: Move) -> bool:
    """Whether the move takes one of the mover's own pieces off the board, as opens Konane."""
    is_on_own_piece = len(move.path) == 1 and state.board.owner(move.end) == state.to_play
    return bool(state.game.lifts) and is_on_own_piece


def _landings(state: State, move: Move) -> list[Landing]:
    game, before, nothing = state._game, state._board, state._board._grid.nowhere
    if game.lifts and is_a_lift(state, move):
        return [Landing(move, before.put(move.end, None), nothing, state._tally, nothing)]
    landing = Landing(move, before, nothing, state._tally, nothing)
    if lands_on_a_piece(before, move):
        landing = _taking(landing, move.landing, converted_by=None)
    landing.board = with_piece_on_its_end(state, move)
    return _with_captures(landing, game.captures, state._to_play)


def _with_captures(landing: Landing, captures: Sequence[Capture], mover: Player) -> list[Landing]:
    """Each rule sees the board as the one before has left it."""
    move = landing.move.plain if landing.move.choice else landing.move
    for capture in captures:
        found = capture.find(landing.board, move)
        converted_by = mover if capture.converts else None
        if capture.chooses:
            ways = _each_choice(landing, capture, found, converted_by)
            later = captures[captures.index(capture) + 1 :]
            return [_with_captures(way, later, mover)[0] for way in ways] if later else ways
        if points := as_region("captures", capture.find, landing.board, found):
            landing = _taking(landing, points, converted_by)
    return [landing]


def _each_choice(
    landing: Landing, capture: Capture, found: object, converted_by: Player | None
) -> list[Landing]:
    """A choice is named by its piece that is nearest, and only if there is another."""
    prey = opponent(converted_by) if converted_by else None
    groups = as_groups(capture.find, landing.board, found, prey)
    ways = []
    for group in groups:
        way = _taking(landing, group, converted_by)
        way.chosen = group
        if len(groups) > 1:
            way.move = landing.move.taking(_nearest(group, landing.move.end))
        ways.append(way)
    return ways or [landing]


def _taking(landing: Landing, points: Region, converted_by: Player | None) -> Landing:
    """Each piece that is taken counts for its owner's opponent, whoever moved."""
    board, taken, lost_by_x, lost_by_o = with_pieces_taken(landing.board, points, converted_by)
    tally = landing.tally[0] + lost_by_o, landing.tally[1] + lost_by_x
    return Landing(landing.move, board, landing.taken | taken, tally, landing.chosen)


def _nearest(group: Region, end: Point) -> Point:
    return min(group, key=lambda point: abs(point.row - end.row) + abs(point.col - end.col))


def _landing_for(state: State, move: Move) -> Landing:
    """The way that the move names. It is refused if it leaves a choice open, or names none."""
    if not state._game.has_choices and not move.choice:
        return _landings(state, move)[0]
    ways = landings(state, move.plain)
    for way in ways:
        if move is way.move or move.choice in way.chosen:
            return way
    if move.choice:
        raise messages.cannot_take(state, move, [way.move for way in ways])
    raise messages.undecided(move, {way.move: way.chosen for way in ways})
