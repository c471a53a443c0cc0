"""Turn clicks into moves: select a piece, then click where it goes, hop by hop."""

from dataclasses import replace
from functools import reduce
from operator import and_

from ..core import messages
from ..core.grid import Point
from ..core.move import IllegalMove, Move, move_along
from ..core.referee import judge, offered, offered_from, outcome
from ..core.region import Region
from ..core.state import State
from ..drawing.scene import Scene

Route = tuple[Point, ...]  # the selected piece, then the hops clicked so far


def _continuing(state: State, route: Route) -> list[Move]:
    return [m for m in state.legal_moves() if m.start and m.path[: len(route)] == route]


def _going_on(state: State) -> Route:
    """In a turn that only one piece can go on with, that piece needs no selecting."""
    if not state.is_mid_turn:
        return ()
    starts = {move.start for move in state.legal_moves() if move.path}
    return tuple(filter(None, starts)) if len(starts) == 1 else ()


def choices_at(state: State, route: Route) -> dict[Move, Region]:
    """What the move along this route may capture, if that is for the player to choose."""
    moves = state.legal_moves() if route and state.game.has_choices else ()
    groups = {m: outcome(state, m).taken for m in moves if m.choice and m.path == route}
    common = reduce(and_, groups.values()) if len(groups) > 1 else ()  # taken by another rule
    return {move: group - common for move, group in groups.items()}


def follow_click(state: State, route: Route, point: Point) -> Route | Move:
    """The new selection, or the move to try. A click that can be neither raises IllegalMove."""
    if state.board.owner(point) != state.to_play:
        route = route or _going_on(state)
    grid, longer = state.board.grid, (*route, point)
    if state.is_over:
        return move_along(grid, longer)  # playing it gets the explanation
    if route and (ways := _continuing(state, longer)):
        return longer if len(ways) > 1 or ways[0].path != longer else ways[0]
    if choices := choices_at(state, route):
        return _choose(choices, route, point)
    if route and point in (route[0], route[-1]):
        may_stop = point == route[-1] and any(m.path == route for m in _continuing(state, route))
        return move_along(grid, route) if may_stop else ()
    if state.may_move and state.board.owner(point) == state.to_play:
        if not _continuing(state, (point,)):
            for banned in offered_from(state, point):
                judge(state, banned)  # raises the ban's own reason
            raise messages.cannot_move(state, point)
        return (point,)
    if route or state.may_place:
        return longer if choices_at(state, longer) else _as_offered(state, longer)
    raise messages.cannot_lift(state, point)


def _as_offered(state: State, route: Route) -> Move:
    """With any of its choices made, so that a ban can give its own reason for refusing it."""
    move = move_along(state.board.grid, route)
    others = offered(state) if state.game.has_choices else ()
    return next((each for each in others if each.plain is move), move)


def _choose(choices: dict[Move, Region], route: Route, point: Point) -> Route | Move:
    if point in (route[0], route[-1]):
        return ()
    for move, group in choices.items():
        if point in group:
            return move
    message = (
        "That is not one of the choices. Click a piece with a ring, or your own piece to let go."
    )
    raise IllegalMove(message, "no_such_choice", [point])


def _places_to_show(state: State) -> list[Point]:
    """Where a piece may be put, unless that goes without saying: on any empty point."""
    game = state.game
    if not state.may_place or game.passing == "always":
        return []
    moves = [move for move in state.legal_moves() if len(move.path) == 1]
    if state.board.region(move.end for move in moves) == state.board.empty:
        if not all(outcome(state, move).taken for move in moves):
            return []
    return [move.end for move in moves]


def with_hints(scene: Scene, state: State, route: Route) -> Scene:
    """Mark the selected piece, where it may go next, and what that would capture."""
    board, route = state.board, route or _going_on(state)
    if not route:
        return scene.marked(move=_places_to_show(state))
    ways = _continuing(state, route)
    lifted = board.put(route[0], None).put(route[-1], board[route[0]] or state.to_play)
    return replace(scene, board=lifted).marked(
        selected=route[-1],
        move=[move.path[len(route)] for move in ways if move.path != route],
        capture=[*choices_at(state, route).values()] or [outcome(state, m).taken for m in ways],
    )


def how_to_move(state: State) -> str:
    return "Click a piece, then where it goes." if state.may_move else "Click a point to play."
