"""Paint scenes on a live canvas, and turn its clicks into points."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from ..core.grid import Point
from ..drawing.art import Geometry, around_the_board, tiles
from ..drawing.ground import FRAMES
from ..drawing.scene import Scene
from ..drawing.shapes import INK, Shape, Tile, pixel_box
from .cues import Cues, is_on_the_same_ground
from .motion import play_cues
from .workarounds import one_batch, private_canvas, set_style


class BoardCanvas:
    """A canvas for boards of one layout and look. It repaints only the points that changed."""

    def __init__(self, scene: Scene, on_click: Callable[[Point], None]) -> None:
        self._scene, self._on_click = scene, on_click
        self._geometry = Geometry.of(scene)
        self._painted: dict[Point, Tile] | None = None  # None until a page is there to paint on
        width, height = self._geometry.size
        self.widget = private_canvas(width, height)
        self.widget.layout.width, self.widget.layout.height = f"{width // 2}px", "auto"
        self.widget.layout.max_width = "100%"
        self.widget.add_class("ct-canvas")
        self._cues = Cues(self._geometry, scene)
        play_cues(self.widget, self._cues, lambda: self.show(self._scene))
        self.widget.on_client_ready(self._paint_all)
        self.widget.on_mouse_down(self._mouse_down)

    def fits(self, scene: Scene) -> bool:
        return is_on_the_same_ground(self._scene, scene)

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._cues.prepare(scene)
        if self._painted is not None:
            with one_batch(self.widget):
                set_style(self.widget, global_alpha=1)  # an empty batch would not carry the cue
                self._paint_changes(self._painted)

    def _mouse_down(self, x: float, y: float) -> None:
        if point := self._geometry.point_at(x, y):
            self._on_click(point)

    def _paint_all(self) -> None:
        canvas = self.widget
        self._cues.prepare(self._scene)
        with one_batch(canvas):
            canvas.fill_style = FRAMES[self._scene.board.look]  # opaque, for the dark theme
            canvas.fill_rect(0, 0, *self._geometry.size)
            canvas.fill_style, canvas.text_align, canvas.text_baseline = INK, "center", "middle"
            for text, x, y, size in self._geometry.coordinates():
                canvas.font = f"{size}px sans-serif"
                canvas.fill_text(text, x, y)
            self._paint(around_the_board(self._scene))
            self._paint_changes({})

    def _paint_changes(self, painted: dict[Point, Tile]) -> None:
        self._painted = tiles(self._scene)
        self._paint((p, tile) for p, tile in self._painted.items() if tile != painted.get(p))

    def _paint(self, parts: Iterable[tuple[Point, Tile]]) -> None:
        """Equal shapes at the same depth go out as one command."""
        batches = defaultdict(list)
        for point, tile in parts:
            for depth, shape in enumerate(tile):
                batches[depth, shape].append(self._geometry.centre(point))
        for (_, shape), centres in sorted(batches.items()):
            self._draw(shape, centres)

    def _draw(self, shape: Shape, centres: list[tuple[int, int]]) -> None:
        canvas, cell, kind = self.widget, self._geometry.cell, shape.kind
        at = pixel_box(shape, cell) if kind == "box" else [c * cell for c in shape.at]
        xs, ys = [x + at[0] for x, _ in centres], [y + at[1] for _, y in centres]
        if kind in ("ring", "line"):
            set_style(canvas, stroke_style=shape.colour, line_width=shape.width * cell)
        else:
            set_style(canvas, fill_style=shape.colour)
        # A list travels as a buffer of its own, which is slow for a single number.
        left, top = (xs, ys) if xs[1:] else (xs[0], ys[0])
        if kind == "box":
            (canvas.fill_rects if xs[1:] else canvas.fill_rect)(
                left, top, at[2] - at[0], at[3] - at[1]
            )
        elif kind == "disc":
            (canvas.fill_circles if xs[1:] else canvas.fill_circle)(left, top, at[2])
        elif kind == "ring":
            (canvas.stroke_circles if xs[1:] else canvas.stroke_circle)(left, top, at[2])
        elif kind == "text":
            canvas.font = f"bold {at[2]:.0f}px sans-serif"
            for x, y in zip(xs, ys, strict=True):
                canvas.fill_text(shape.text, x, y + at[2] * 0.05, cell * 0.9)
        else:
            corners = list(zip(at[::2], at[1::2], strict=True))
            paths = [[(x + a, y + b) for a, b in corners] for x, y in centres]
            (canvas.fill_polygons if kind == "polygon" else canvas.stroke_line_segments)(paths)
