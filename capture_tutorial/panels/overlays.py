"""Extra things that a teacher can have drawn on a position."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..core.grid import Point
from ..core.internals.cache import open_moves
from ..core.outcome import outcome
from ..core.players import PLAYERS, opponent
from ..core.state import State, with_turn
from ..drawing.scene import Scene

_CHAIN_TINTS = [
    "#ff9d9d",
    "#8fd3ff",
    "#a9e58b",
    "#e2a8ff",
    "#7fe3d3",
    "#ffb3dc",
    "#fff3a0",
    "#c3c3c3",
]


def _chains(scene: Scene, state: State) -> Scene:
    chains = list(enumerate(state.board.chains()))
    tints = {stone: _CHAIN_TINTS[i % len(_CHAIN_TINTS)] for i, chain in chains for stone in chain}
    letters = {
        stone: chr(97 + i % 26) + str(i // 26 or "") for i, chain in chains for stone in chain
    }
    return replace(scene, tints=tints, labels=letters)


def _liberty_counts(scene: Scene, state: State) -> Scene:
    counts = [(chain, len(state.board.liberties(chain))) for chain in state.board.chains()]
    return replace(scene, labels={stone: str(count) for chain, count in counts for stone in chain})


def _atari(scene: Scene, state: State) -> Scene:
    return scene.marked(
        atari=[c for c in state.board.chains() if len(state.board.liberties(c)) == 1]
    )


def _legal_moves(scene: Scene, state: State) -> Scene:
    return scene.marked(move=[move.end for move in state.legal_moves() if move.path])


def _threatened(scene: Scene, state: State) -> Scene:
    """The pieces that their enemy could capture with one move, whoever's turn it is."""
    for player in PLAYERS:
        turn, enemies = with_turn(state, player), state.board.pieces(opponent(player))
        scene = scene.marked(
            capture=[outcome(turn, move).taken & enemies for move in open_moves(turn)]
        )
    return scene


def _move_numbers(scene: Scene, state: State) -> Scene:
    numbers: dict[Point, str] = {}
    for earlier in state.history():
        if earlier.move and earlier.move.path:
            numbers[earlier.move.end] = str(earlier.number)
        numbers = {point: text for point, text in numbers.items() if earlier.board[point]}
    return replace(scene, labels=numbers)


def _sides(scene: Scene, state: State) -> Scene:
    """For a game such as Hex: the first player joins top and bottom, the second left and right."""
    return replace(scene, sides=True)


OVERLAYS: dict[str, Callable[[Scene, State], Scene]] = {
    "chains": _chains,
    "liberty counts": _liberty_counts,
    "atari": _atari,
    "legal moves": _legal_moves,
    "threatened": _threatened,
    "move numbers": _move_numbers,
    "sides": _sides,
}


# A point has room for one text and one sign, so only one overlay of each group can be on.
_EXCLUSIVE = [{"chains", "liberty counts", "move numbers"}, {"atari", "threatened"}]


def toggled(names: Iterable[str], name: str, on: bool) -> list[str]:
    """The overlays that are on once this one is switched: none that it would hide."""
    if not on:
        return [other for other in names if other != name]
    excluded = next((group for group in _EXCLUSIVE if name in group), {name})
    return [*(other for other in names if other not in excluded), name]


def hidden(names: Sequence[str]) -> list[str]:
    """Those that cannot be seen, because a later one takes their place."""
    shown: list[str] = []
    for name in names:
        shown = toggled(shown, name, True)
    return [name for name in names if name not in shown]


def overlaid(scene: Scene, state: State, names: Iterable[str]) -> Scene:
    for name in names:
        scene = OVERLAYS[name](scene, state)
    return scene
