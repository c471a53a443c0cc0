"""Drawing and clicking. A panel describes a scene; the canvas and the saved picture paint it."""
