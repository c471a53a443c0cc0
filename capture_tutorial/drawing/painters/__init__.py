"""Turn a laid-out picture into a PNG, an SVG or a GIF."""
