"""A released import path. The code is in `core`."""

from .core.grid import ALL_DIRECTIONS, DIAGONAL, ORTHOGONAL, Grid, OffBoard, Point
from .core.region import Region

__all__ = ["ALL_DIRECTIONS", "DIAGONAL", "ORTHOGONAL", "Grid", "OffBoard", "Point", "Region"]
