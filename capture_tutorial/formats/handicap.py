"""Where handicap stones go."""

from ..core.grid import Point


def handicap_points(size: int, count: int) -> list[Point]:
    """GTP's fixed placement, or [] if it has none for this count."""
    if not 2 <= count <= (0 if size < 7 else 9 if size % 2 and size > 7 else 4):
        return []
    low, mid = (3 if size >= 13 else 2), size // 2
    high = size - 1 - low
    ring = [(high, low), (low, high), (low, low), (high, high)]
    ring += [(mid, low), (mid, high), (high, mid), (low, mid)]
    points = [*ring[: count - 1], (mid, mid)] if count in (5, 7, 9) else ring[:count]
    return [Point(*point) for point in points]
