"""Paint a sheet as SVG. This needs no library, and text stays text, in the reader's own fonts."""

from html import escape

from ..shapes import INK, PAPER, Shape, Tile, pixel_box
from ..sheet import Box, Cell, Sheet, Text, printable

_STYLES = {
    "plain": "",
    "bold": ' font-weight="bold"',
    "code": ' font-family="Roboto Mono, Menlo, Consolas, monospace"',
}


def _paint(part: str, colour: str) -> str:
    """Not every program reads the last two digits of #rrggbbaa."""
    if colour.startswith("#") and len(colour) == 9:
        return f'{part}="{escape(colour[:7])}" {part}-opacity="{int(colour[7:], 16) / 255:.2f}"'
    return f'{part}="{escape(colour)}"'


def _box(box: Box) -> str:
    return (
        f'<rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" '
        f'{_paint("fill", box.colour)} shape-rendering="crispEdges"/>'
    )


def _text(text: Text, colour: str = INK) -> str:
    anchor = ' text-anchor="middle"' if text.centred else ""
    return (
        f'<text x="{text.x}" y="{text.baseline}" font-size="{text.size}" {_paint("fill", colour)}'
        f'{_STYLES[text.style]}{anchor} xml:space="preserve">{escape(printable(text.text))}</text>'
    )


def _shape(shape: Shape, side: int) -> str:
    at = [round(length * side, 1) for length in shape.at]
    if shape.kind == "box":
        left, top, right, bottom = pixel_box(shape, side)
        return _box(Box(left, top, right - left, bottom - top, shape.colour))
    if shape.kind == "text":
        return _text(Text.of(shape, side), shape.colour)
    paint = _paint("fill", shape.colour)
    if shape.kind in ("ring", "line"):
        width = shape.width * side
        paint = f'fill="none" {_paint("stroke", shape.colour)} stroke-width="{width:.1f}"'
    if shape.kind in ("disc", "ring"):
        return f'<circle cx="{at[0]}" cy="{at[1]}" r="{at[2]}" {paint}/>'
    tag = "polygon" if shape.kind == "polygon" else "polyline"
    return f'<{tag} points="{" ".join(map(str, at))}" {paint}/>'


def svg(sheet: Sheet, title: str) -> str:
    """Tiles are written out in full: ids would clash when two pictures share a web page."""
    drawn: dict[tuple[Tile, int], str] = {}
    parts = [_box(Box(0, 0, sheet.width, sheet.height, PAPER))]
    for item in sheet.items:
        if isinstance(item, Cell):
            if (key := (item.tile, item.side)) not in drawn:
                drawn[key] = "".join(_shape(shape, item.side) for shape in item.tile)
            parts.append(f'<g transform="translate({item.x} {item.y})">{drawn[key]}</g>')
        else:
            parts.append(_box(item) if isinstance(item, Box) else _text(item))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {sheet.width} {sheet.height}" '
        f'width="{sheet.width / 2:g}" height="{sheet.height / 2:g}" role="img" '
        'font-family="Roboto, Helvetica, Arial, sans-serif">'
    )
    title = escape(printable(" ".join(title.split())))
    return "\n".join([head, f"<title>{title}</title>", *parts, "</svg>\n"])
