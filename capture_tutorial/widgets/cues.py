"""Describe a board's motion and pointer for `player.js`, which draws them in the page."""

from collections import defaultdict
from typing import Any
from weakref import WeakSet

from ..drawing.art import Geometry, piece_shapes, tiles
from ..drawing.motion import Motion
from ..drawing.scene import Scene
from ..drawing.shapes import INK, PAPER, Shape

_RING = (Shape("ring", PAPER, (0, 0, 0.455), 0.09), Shape("ring", INK, (0, 0, 0.455), 0.045))


def is_on_the_same_ground(one: Scene, other: Scene) -> bool:
    """Whether one canvas can show both: all that is painted only once is the same."""
    old, new = ((Geometry.of(s), s.board.look, s.outside, s.sides) for s in (one, other))
    return old == new


class Cues:
    """A cue goes with each drawing of a board.

    It holds the motion to play, whether to cut the current one short, the piece to show under
    the pointer, and the points where that piece may not go.
    """

    def __init__(self, geometry: Geometry, scene: Scene) -> None:
        self._geometry, self._board = geometry, scene.board
        self._numbers = {point: number for number, point in enumerate(scene.board)}
        self._played: WeakSet[Motion] = WeakSet([scene.motion] if scene.motion else [])
        self.cue: dict[str, Any] = {}
        self.layout = {
            "cell": geometry.cell,
            "centres": [geometry.centre(point) for point in scene.board],
            "hex": geometry.is_hex,
            "ring": _RING,
            "pieces": {p: piece_shapes(p, scene.board) for p in ("X", "O", "K", "Q")},
        }

    def prepare(self, scene: Scene) -> None:
        """Set the cue for the next drawing. A motion is sent once, however often it is shown."""
        motion = scene.motion if scene.motion not in self._played else None
        closed = scene.board.pieces() | scene.marks.get("forbidden", ()) if scene.ghost else ()
        self.cue = {
            "motion": motion and self._animation(motion, scene),
            "cut": not motion.waits if motion else scene.board != self._board,
            "ghost": scene.ghost,
            "closed": [self._numbers[point] for point in closed],
        }
        self._board = scene.board
        if motion:
            self._played.add(motion)

    def _animation(self, motion: Motion, scene: Scene) -> dict[str, Any]:
        """The motion in pixels and milliseconds. Covers hide its outcome until it has ended."""
        centre, scale = self._geometry.centre, 1000 * motion.pace
        bare, covers = tiles(Scene(motion.still, tints=scene.tints)), defaultdict(list)
        for point in motion.points:
            covers[bare[point]].append(centre(point))

        def place(row: float, col: float) -> list[float]:
            return [round(length, 1) for length in self._geometry.place(row, col)]

        return {
            "length": motion.seconds * scale,
            "waits": motion.waits,
            "refused": motion.refused,
            "covers": list(covers.items()),
            "sprites": [
                (
                    piece,
                    [(time * scale, *place(row, col), *rest) for time, row, col, *rest in poses],
                )
                for piece, poses in motion.sprites
            ],
        }
