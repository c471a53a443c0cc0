"""What a board looks like. A scene says what to show, art gives it shapes, and a painter paints."""
