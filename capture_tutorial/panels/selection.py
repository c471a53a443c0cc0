"""Turn clicks into moves: select a piece, then click where it goes, hop by hop."""

from dataclasses import replace

from ..core import messages
from ..core.grid import Point
from ..core.move import IllegalMove, Move, move_along
from ..core.outcome import landings, outcome
from ..core.referee import judge, liftable, paths_from, paths_offered, with_choices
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
    choices = [move for move in moves if move.choice and move.path == route]
    ways = landings(state, choices[0].plain) if choices else ()
    return {way.move: way.chosen for way in ways if way.move in choices}


def is_half_made(state: State, route: Route) -> bool:
    """Whether a piece has been moved or placed, and more clicks have to finish the move."""
    return len(route) > 1 or bool(choices_at(state, route))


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
    if point in liftable(state) and (route == (point,) or not _continuing(state, (point,))):
        return move_along(grid, (point,))  # a piece that may move too takes a second click
    if route and point in (route[0], route[-1]):
        may_stop = point == route[-1] and any(m.path == route for m in _continuing(state, route))
        return move_along(grid, route) if may_stop else ()
    if state.may_move and state.board.owner(point) == state.to_play:
        if not _continuing(state, (point,)):
            for banned in with_choices(state, paths_from(state, point)):
                judge(state, banned)  # raises the ban's own reason
            if may_be_lifted := liftable(state):
                raise messages.cannot_place(state, move_along(grid, (point,)), may_be_lifted)
            raise messages.cannot_move(state, point)
        return (point,)
    if route or state.may_place or liftable(state):
        return longer if choices_at(state, longer) else _as_offered(state, longer)
    raise messages.cannot_start(state, point)


def _as_offered(state: State, route: Route) -> Move:
    """With any of its choices made, so that a ban can give its own reason for refusing it."""
    move = move_along(state.board.grid, route)
    has_choices = state.game.has_choices and move in paths_offered(state)
    return landings(state, move)[0].move if has_choices else move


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
    """Where a piece may be put or lifted, unless that goes without saying: on any empty point."""
    game = state.game
    if not game.lifts and (not state.may_place or game.passing == "always"):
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
    """It speaks only of what the side to play can do now."""
    if liftable(state):
        placing = " Or click an empty point to place a piece." if state.may_place else ""
        return f"Click a marked piece to lift it. If it can move too, click it twice.{placing}"
    if not (state.may_move and any(move.start for move in paths_offered(state))):
        return "Click a point to play."
    if state.may_place:
        return "Click an empty point to place a piece; or click a piece, then where it goes."
    return "Click a piece, then where it goes."
